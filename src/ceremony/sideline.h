/* Hashing is a chain that no second thread can share. So it goes on a *sideline*: a thread that
 * takes one run's bytes while the others get on with the next run. */
#ifndef WZ_CEREMONY_SIDELINE_H
#define WZ_CEREMONY_SIDELINE_H

#include "base/os/thread.h"
#include "ceremony/runs.h"

/* Zero it and set the first three members. It must not move until it has ended. */
typedef struct {
    wz_encoding encoding; /* any but WZ_STORED */
    /* Called for each run in order. The run's own points may have changed by then. */
    void (*take)(void *user, const wz_run *run, const uint8_t *bytes);
    void *user;

    uint8_t *bytes; /* of the latest run; others may read them until the next */
    wz_run run;
    wz_thread thread;
    bool busy;
} wz_sideline;

/* Wait until the run before has been taken, encode this one, and start on it. */
wezk_status wz_sideline_give(wz_sideline *line, const wz_runner *runner, const wz_run *run);

/* Wait until the last run has been taken. Do that after a failure too. */
void wz_sideline_end(wz_sideline *line);

/* A sideline that adds its bytes to a hash, which is the caller's again once the line has ended. */
typedef struct {
    wz_sideline line;
    wz_blake2b hash;
} wz_hashing_line;

void wz_hashing_line_start(wz_hashing_line *h, wz_blake2b hash, wz_encoding encoding);

#endif
