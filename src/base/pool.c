#include "base/pool.h"

#include <stdatomic.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/process.h"
#include "base/os/system.h"
#include "base/os/thread.h"

typedef struct {
    wz_task task;
    void *user;
    size_t count;
    atomic_size_t next;
} batch;

struct wz_pool {
    wz_process owner;
    wz_mutex lock;
    wz_condition work, idle;
    batch *job;       /* open for workers to join, or NULL */
    unsigned seats;   /* workers that may still join it; also numbers them */
    unsigned working; /* workers inside a job */
    atomic_bool busy; /* a wz_parallel call is under way */
    bool stopping;
    unsigned threads, started;
    wz_thread workers[];
};

wz_pool *wz_pool_create(unsigned threads)
{
    if (threads == 0) threads = wz_processor_count();
    wz_pool *pool = wz_alloc(1, sizeof *pool + threads * sizeof(wz_thread));
    if (!pool) return NULL;
    pool->owner = wz_this_process();
    pool->lock = WZ_MUTEX_INIT;
    pool->work = WZ_CONDITION_INIT;
    pool->idle = WZ_CONDITION_INIT;
    pool->threads = threads;
    return pool;
}

/* A child of fork has none of the workers, and its copy of the lock may be held for ever. */
static bool is_inherited(const wz_pool *pool)
{
    return pool->owner != wz_this_process();
}

void wz_pool_destroy(wz_pool *pool)
{
    if (pool && !is_inherited(pool)) {
        wz_lock(&pool->lock);
        pool->stopping = true;
        wz_wake_all(&pool->work);
        wz_unlock(&pool->lock);
        for (unsigned i = 0; i < pool->started; i++) wz_thread_join(pool->workers[i]);
    }
    wz_free(pool);
}

unsigned wz_pool_threads(const wz_pool *pool)
{
    return pool ? pool->threads : 1;
}

static void drain(batch *job, unsigned worker)
{
    for (size_t i; (i = atomic_fetch_add(&job->next, 1)) < job->count;)
        job->task(job->user, i, worker);
}

static void *worker_main(void *argument)
{
    wz_pool *pool = argument;
    wz_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->seats == 0) {
            wz_wait(&pool->work, &pool->lock);
            continue;
        }
        batch *job = pool->job;
        unsigned worker = pool->seats--;
        pool->working++;
        wz_unlock(&pool->lock);
        drain(job, worker);
        wz_lock(&pool->lock);
        pool->seats = 0; /* Every task has been taken. */
        if (--pool->working == 0) wz_wake_one(&pool->idle);
    }
    wz_unlock(&pool->lock);
    return NULL;
}

void wz_parallel(wz_pool *pool, size_t count, wz_task task, void *user)
{
    batch job = {.task = task, .user = user, .count = count};
    if (count < 2 || wz_pool_threads(pool) == 1 || is_inherited(pool) ||
        atomic_exchange(&pool->busy, true)) {
        drain(&job, 0);
        return;
    }

    unsigned helpers = (unsigned)wz_min(count, pool->threads) - 1;
    wz_lock(&pool->lock);
    pool->job = &job;
    pool->seats = helpers;
    wz_unlock(&pool->lock);
    wz_wake_all(&pool->work);
    while (pool->started < helpers &&
           wz_thread_start(&pool->workers[pool->started], worker_main, pool))
        pool->started++;

    drain(&job, 0);

    /* Workers that have not woken by now are not waited for. */
    wz_lock(&pool->lock);
    pool->seats = 0;
    pool->job = NULL;
    while (pool->working > 0) wz_wait(&pool->idle, &pool->lock);
    wz_unlock(&pool->lock);
    atomic_store(&pool->busy, false);
}

typedef struct {
    wz_range_task task;
    void *user;
    size_t count, grain;
} ranges;

static void run_range(void *user, size_t index, unsigned worker)
{
    (void)worker;
    const ranges *r = user;
    size_t begin = index * r->grain;
    r->task(r->user, begin, begin + wz_min(r->grain, r->count - begin));
}

void wz_parallel_ranges(wz_pool *pool, size_t count, size_t grain, wz_range_task task, void *user)
{
    ranges r = {.task = task, .user = user, .count = count, .grain = grain};
    wz_parallel(pool, wz_div_up(count, grain), run_range, &r);
}

typedef struct {
    wz_fallible_task task;
    void *user;
    wz_mutex lock;
    atomic_size_t failed_at;
    wezk_status status;
    wz_error *error;
} attempt;

static void try_range(void *user, size_t begin, size_t end)
{
    attempt *a = user;
    if (begin > atomic_load(&a->failed_at)) return;
    wz_error error;
    wezk_status status = a->task(a->user, &error, begin, end);
    if (status == WEZK_OK) return;
    wz_lock(&a->lock);
    if (begin < atomic_load(&a->failed_at)) {
        atomic_store(&a->failed_at, begin);
        a->status = status;
        *a->error = error;
    }
    wz_unlock(&a->lock);
}

wezk_status wz_parallel_try(wz_pool *pool, wz_error *error, size_t count, size_t grain,
                            wz_fallible_task task, void *user)
{
    attempt a = {
        .task = task, .user = user, .lock = WZ_MUTEX_INIT, .failed_at = SIZE_MAX, .error = error};
    wz_parallel_ranges(pool, count, grain, try_range, &a);
    return a.status;
}
