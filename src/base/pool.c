#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/bits.h"
#include "base/memory.h"

typedef struct {
    wz_task task;
    void *user;
    size_t count;
    atomic_size_t next;
} batch;

struct wz_pool {
    pthread_mutex_t lock;
    pthread_cond_t work, idle;
    batch *job;       /* open for workers to join, or NULL */
    unsigned seats;   /* workers that may still join it; also numbers them */
    unsigned working; /* workers inside a job */
    atomic_bool busy; /* a wz_parallel call is under way */
    bool stopping;
    unsigned threads, started;
    pthread_t workers[];
};

static unsigned processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

wz_pool *wz_pool_create(unsigned threads)
{
    if (threads == 0) threads = processor_count();
    wz_pool *pool = wz_alloc(1, sizeof *pool + threads * sizeof(pthread_t));
    if (!pool) return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work, NULL);
    pthread_cond_init(&pool->idle, NULL);
    pool->threads = threads;
    return pool;
}

void wz_pool_destroy(wz_pool *pool)
{
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->work);
    pthread_mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < pool->started; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->idle);
    pthread_cond_destroy(&pool->work);
    pthread_mutex_destroy(&pool->lock);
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
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->seats == 0) {
            pthread_cond_wait(&pool->work, &pool->lock);
            continue;
        }
        batch *job = pool->job;
        unsigned worker = pool->seats--;
        pool->working++;
        pthread_mutex_unlock(&pool->lock);
        drain(job, worker);
        pthread_mutex_lock(&pool->lock);
        pool->seats = 0; /* Every task has been taken. */
        if (--pool->working == 0) pthread_cond_signal(&pool->idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void wz_parallel(wz_pool *pool, size_t count, wz_task task, void *user)
{
    batch job = {task, user, count, 0};
    if (count < 2 || wz_pool_threads(pool) == 1 || atomic_exchange(&pool->busy, true)) {
        drain(&job, 0);
        return;
    }

    unsigned helpers = (unsigned)wz_min(count, pool->threads) - 1;
    pthread_mutex_lock(&pool->lock);
    pool->job = &job;
    pool->seats = helpers;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->work);
    while (pool->started < helpers &&
           pthread_create(&pool->workers[pool->started], NULL, worker_main, pool) == 0)
        pool->started++;

    drain(&job, 0);

    /* Workers that have not woken by now are not waited for. */
    pthread_mutex_lock(&pool->lock);
    pool->seats = 0;
    pool->job = NULL;
    while (pool->working > 0) pthread_cond_wait(&pool->idle, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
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
    ranges r = {task, user, count, grain};
    wz_parallel(pool, wz_div_up(count, grain), run_range, &r);
}

typedef struct {
    wz_fallible_task task;
    void *user;
    pthread_mutex_t lock;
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
    pthread_mutex_lock(&a->lock);
    if (begin < atomic_load(&a->failed_at)) {
        atomic_store(&a->failed_at, begin);
        a->status = status;
        *a->error = error;
    }
    pthread_mutex_unlock(&a->lock);
}

wezk_status wz_parallel_try(wz_pool *pool, wz_error *error, size_t count, size_t grain,
                            wz_fallible_task task, void *user)
{
    attempt a = {task, user, PTHREAD_MUTEX_INITIALIZER, SIZE_MAX, WEZK_OK, error};
    wz_parallel_ranges(pool, count, grain, try_range, &a);
    pthread_mutex_destroy(&a.lock);
    return a.status;
}
