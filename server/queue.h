/* The queue of jobs for the prover. A request's own thread waits in it for a lane, sends the job,
 * and waits for the result. It keeps the body meanwhile, so if the prover dies it queues again. */
#ifndef SERVER_QUEUE_H
#define SERVER_QUEUE_H

#include "base/os/thread.h"
#include "server/channel.h"

typedef struct {
    channel_job header;
    const void *body;
    uint64_t witness_bytes; /* what it will hold in the prover */
    int client;             /* a socket; the job is dropped if that closes */

    channel_result result;
    wezk_scalar *publics; /* the caller's, with room for public_count */
    size_t public_count;
} queue_job;

typedef enum {
    PROVER_STARTING, /* jobs wait */
    PROVER_READY,
    PROVER_DOWN /* it cannot be started, and jobs are refused */
} prover_state;

typedef struct {
    prover_state state;
    unsigned gpus;
    size_t waiting, running;
    uint64_t provers, retries; /* that have been ready, and jobs that were sent again */
} queue_figures;

typedef struct queue_place queue_place;

typedef struct {
    wz_mutex lock;
    wz_condition all_back;
    queue_figures now;
    queue_place *first; /* in order of arrival */
    uint64_t arrivals;

    int *lanes; /* the first `idle` are free */
    size_t idle;
    uint64_t witness_bytes; /* of the running jobs */
    bool one_runs_alone;
} job_queue;

void queue_create(job_queue *queue);

/* Fill in the job's result. Any thread may call this. */
void queue_prove(job_queue *queue, queue_job *job);

queue_figures queue_look(job_queue *queue);

/* ---- For the supervisor ---- */

/* Lend the sockets of a prover that is ready. The queue reorders them. */
void queue_open(job_queue *queue, int *lanes, size_t count, unsigned gpus);

/* Wait until all lanes are back, as they soon are once their prover is dead. */
void queue_close(job_queue *queue, prover_state next);

#endif
