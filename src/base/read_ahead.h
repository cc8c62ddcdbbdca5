/* Reading sources on a spare thread while their user waits for something else, so that the system
 * has them in its cache by the time that they are needed. */
#ifndef WZ_BASE_READ_AHEAD_H
#define WZ_BASE_READ_AHEAD_H

#include <stdatomic.h>

#include "base/os/thread.h"
#include "base/source.h"

/* Zero it and set the first two members. It must not move between the two calls. */
typedef struct {
    const wz_source *sources;
    size_t count;

    wz_thread thread;
    bool started;
    atomic_bool stopped;
} wz_read_ahead;

/* Reads those that allow other threads, in order. A failure is left for the real read to find. */
void wz_read_ahead_start(wz_read_ahead *job);

/* Also right if it was never started. */
void wz_read_ahead_stop(wz_read_ahead *job);

#endif
