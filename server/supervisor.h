/* Keeping a prover running. Only the prover touches a GPU or runs a calculator, so whatever ends it
 * leaves the server, its connections and its queue as they were. All calls are the main thread's.
 */
#ifndef SERVER_SUPERVISOR_H
#define SERVER_SUPERVISOR_H

#include <sys/types.h>

#include "server/circuits.h"
#include "server/queue.h"

/* It marks a prover's arguments, which are otherwise the server's. */
extern const cli_option supervisor_as_prover;

typedef struct {
    cli_session *cli;
    circuit_list *circuits;
    job_queue *queue;
    char **argv; /* the prover's */

    pid_t prover; /* 0 while there is none */
    int control, *lanes;
    size_t lane_count;
    bool is_ready, has_been_ready;

    unsigned most_gpus; /* that any prover has had */
    double least_life;  /* for the next one's orders */

    unsigned failed_starts; /* in a row */
    double next_start;      /* not before this time */
} supervisor;

/* `argv` is the server's own. False if memory runs out; either way it may be destroyed. */
bool supervisor_create(supervisor *s, cli_session *cli, circuit_list *circuits, job_queue *queue,
                       char *const *argv);

/* Start a prover if one is due, and wait a moment for news of it. The first that is ready gives the
 * circuits their sizes. False, after saying why, if none has ever been ready and none will be. */
bool supervisor_attend(supervisor *s);

/* End the prover. No job may be running. */
void supervisor_destroy(supervisor *s);

#endif
