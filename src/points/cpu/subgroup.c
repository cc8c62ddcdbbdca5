/* Testing many points for the subgroup at a few additions each.
 *
 * In each of several rounds every point is added to a bucket of random choice, and the buckets are
 * tested. Wherever the other points have gone, there is at most one bucket in which a stray point
 * leaves them all in the subgroup. So with 2^b buckets a round misses it at most once in 2^b,
 * however small the factors of the cofactor are, and the rounds together at most once in 2^128.
 *
 * If the cofactor has no factor up to 2^b, the same holds when a round tests only one *weighed*
 * point, the sum of i times bucket i. Buckets are then cheap, and more of them need fewer rounds.
 */
#include <stdatomic.h>

#include "base/memory.h"
#include "base/os/system.h"
#include "msm/cpu/buckets.h"
#include "points/cpu/engine.h"

enum {
    SECURITY_BITS = 128,
    POINTS_PER_BUCKET_LOG = 9, /* at which the buckets' tests add about a third to the time */
    LEAST_BUCKETS_LOG = 4,     /* with fewer, testing each point is faster */
    WEIGHED_POINTS_LOG = 2,    /* the same for weighing them */
    MOST_BUCKETS_LOG = 13,     /* The least factor of BN254's cofactor is 10069. */
    LEAST_POINTS = 1 << 10,
    BLOCK = 1 << 10
};

typedef struct {
    bool (*test)(const void *user, size_t i);
    const void *user;
    atomic_size_t found;
} search;

static void search_range(void *user, size_t begin, size_t end)
{
    search *s = user;
    for (size_t i = begin, found; i < end && i < (found = s->found); i++) {
        if (!s->test(s->user, i)) continue;
        while (i < found && !atomic_compare_exchange_weak(&s->found, &found, i)) continue;
    }
}

size_t wz_find_first(wz_pool *pool, size_t count, size_t grain,
                     bool (*test)(const void *user, size_t i), const void *user)
{
    search s = {.test = test, .user = user, .found = count};
    wz_parallel_ranges(pool, count, grain, search_range, &s);
    return s.found;
}

typedef struct {
    const wz_group *g;
    const uint64_t *points;
    size_t count;
    unsigned log_buckets;
    bool weighs;
    wz_buckets *buckets;
    atomic_bool in_doubt;
} trial;

static bool is_stray(const void *user, size_t i)
{
    const trial *t = user;
    return !wz_affine_in_subgroup(t->g, t->points + i * wz_affine_words(t->g));
}

/* The choices are the system's even if the caller has given a generator, since they must not be
 * predictable, and nothing that we write depends on them. */
static bool passes_round(const trial *t, wz_buckets *buckets)
{
    for (size_t first = 0; first < t->count; first += BLOCK) {
        const uint64_t *points = t->points + first * wz_affine_words(t->g);
        uint16_t choices[BLOCK];
        wz_entry entries[BLOCK];
        size_t count = 0;
        if (t->in_doubt || !wz_system_random(choices, sizeof choices)) return false;
        for (size_t i = 0; i < wz_min(BLOCK, t->count - first); i++)
            if (!wz_affine_is_infinity(t->g, points + i * wz_affine_words(t->g)))
                entries[count++] =
                    (wz_entry){.bucket = (uint32_t)(choices[i] % wz_pow2(t->log_buckets)),
                               .point = (uint16_t)i};
        wz_buckets_add(buckets, points, entries, count);
    }
    if (t->weighs) {
        wz_point sum;
        wz_affine affine;
        wz_buckets_weigh(buckets, &sum, t->log_buckets);
        wz_point_to_affine(t->g, affine.word, &sum);
        return wz_affine_in_subgroup(t->g, affine.word);
    }
    wz_buckets_settle(buckets);
    for (size_t i = 0; i < wz_pow2(t->log_buckets); i++)
        if (!wz_affine_in_subgroup(t->g, wz_buckets_get(buckets, i))) return false;
    return true;
}

static void run_round(void *user, size_t round, unsigned worker)
{
    (void)round;
    trial *t = user;
    if (!passes_round(
            t, wz_buckets_start(t->buckets, worker, t->g, wz_buckets_for_weighing(t->log_buckets))))
        t->in_doubt = true;
}

wezk_status wz_points_cpu_find_stray(wezk_context *ctx, size_t *stray, const wz_group *g,
                                     const uint64_t *points, size_t count)
{
    trial t = {.g = g, .points = points, .count = count, .in_doubt = count < LEAST_POINTS};
    if (!t.in_doubt) {
        unsigned threads = wz_pool_threads(ctx->pool);
        t.weighs = g->curve->id == WEZK_BN254;
        unsigned log =
            wz_log2_floor(count) - (t.weighs ? WEIGHED_POINTS_LOG : POINTS_PER_BUCKET_LOG);
        t.log_buckets = (unsigned)wz_min(wz_max(log, LEAST_BUCKETS_LOG), MOST_BUCKETS_LOG);
        t.buckets =
            wz_buckets_create(threads, wz_buckets_for_weighing(t.log_buckets), wz_affine_bytes(g));
        if (!t.buckets) return wz_out_of_memory(&ctx->error, "the test of the subgroup");
        wz_parallel(ctx->pool, (size_t)wz_div_up(SECURITY_BITS, t.log_buckets), run_round, &t);
        wz_buckets_destroy(t.buckets, threads);
    }
    *stray = t.in_doubt ? wz_find_first(ctx->pool, count, 16, is_stray, &t) : count;
    return WEZK_OK;
}
