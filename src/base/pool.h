/* A fork-join pool. The calling thread works too, so a pool of one thread starts none. */
#ifndef WZ_BASE_POOL_H
#define WZ_BASE_POOL_H

#include "base/error.h"

typedef struct wz_pool wz_pool;

/* `threads` of 0 is one for each processor that we may run on. NULL when memory runs out.
 * Workers start on first use; if the system refuses some, the others do their work.
 * In a child of fork, a pool made before it works on the calling thread alone. */
wz_pool *wz_pool_create(unsigned threads);
void wz_pool_destroy(wz_pool *pool);

/* In every call below, a NULL pool stands for the calling thread alone. A task that uses its own
 * pool gets the same, with worker 0. */
unsigned wz_pool_threads(const wz_pool *pool);

/* Run task(user, i, worker) for each i < count, started in order, and wait for all of them.
 * `worker` is below wz_pool_threads and is not shared by tasks running at the same time. */
typedef void (*wz_task)(void *user, size_t index, unsigned worker);
void wz_parallel(wz_pool *pool, size_t count, wz_task task, void *user);

/* Cover 0..count with ranges of `grain` items, the last perhaps shorter. */
typedef void (*wz_range_task)(void *user, size_t begin, size_t end);
void wz_parallel_ranges(wz_pool *pool, size_t count, size_t grain, wz_range_task task, void *user);

/* The same for work that can fail. The status and message are those of the earliest range that
 * failed, whatever the timing; ranges after it may be skipped. */
typedef wezk_status (*wz_fallible_task)(void *user, wz_error *error, size_t begin, size_t end);
wezk_status wz_parallel_try(wz_pool *pool, wz_error *error, size_t count, size_t grain,
                            wz_fallible_task task, void *user);

#endif
