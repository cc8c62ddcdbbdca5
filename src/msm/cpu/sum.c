/* Pippenger's method with signed digits.
 *
 * A first pass divides each block of terms into those that add nothing, those with the scalar 1,
 * and the rest, which are "large". A task then sums one window of the large scalars, or the ones,
 * over a range of blocks. */
#include "msm/cpu/sum.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/memory.h"
#include "msm/cpu/buckets.h"

enum {
    BLOCK = 1024,
    MIN_WIDTH = 2,
    MAX_WIDTH = 17, /* bits in a window; more buckets than this fall out of the cache */
    BLOCKS_PER_REPORT = 64
};

/* Counted in affine additions. */
static const double BUCKET_COST = 2, TASK_COST = 400;

/* The terms of a block that add something. `position` lists the large ones from its front, and the
 * ones from its back. */
typedef struct {
    uint16_t large, ones;
    uint16_t position[BLOCK];
    wz_scalar any; /* the bits that are set in any of its scalars */
} block;

typedef struct {
    wz_msm_job job; /* with its group in `room` */
    wz_group_room room;
    block *blocks;
    size_t block_count, large, ones;
    unsigned digit_bits; /* of the longest scalar, and the zero above it that signed digits need */
    size_t windows, ranges, ranges_of_ones;
    wz_point *partial; /* for each range of each window, then of the ones */
} plan;

typedef struct {
    const plan *plan;
    size_t first_block, end_block;
    unsigned offset, width;          /* of the window; both 0 for the ones */
    uint64_t block_cost, final_cost; /* of each block, on average, and of weighing the buckets */
    wz_point *sum;
} task;

typedef struct {
    wezk_context *ctx;
    wz_stretch stretch;
    plan *plans;
    task *tasks;
    size_t plan_count, task_count;
    wz_buckets *buckets;
    wz_point *sums;

    uint64_t total; /* the tasks' costs */
    _Atomic uint64_t done;
    atomic_bool cancelled;
} run;

/* ---- Planning ---- */

static void classify_blocks(void *user, size_t begin, size_t end)
{
    const plan *p = user;
    const wz_group *g = p->job.group;
    size_t stride = wz_affine_words(g);
    for (size_t i = begin; i < end; i++) {
        const uint64_t *k = p->job.scalars[i].limb, *base = p->job.bases + i * stride;
        bool large = (k[0] >> 1 | k[1] | k[2] | k[3]) != 0;
        if ((!large && k[0] == 0) || (base[0] == 0 && wz_affine_is_infinity(g, base))) continue;
        block *b = &p->blocks[i / BLOCK];
        b->position[large ? b->large++ : BLOCK - ++b->ones] = i % BLOCK;
        for (unsigned j = 0; j < 4; j++) b->any.limb[j] |= k[j];
    }
}

static bool classify_terms(wezk_context *ctx, plan *p, const wz_msm_job *job)
{
    p->job = *job;
    p->job.group = wz_group_copy(&p->room, job->group, wz_plain_cpu(&ctx->tuning));
    p->block_count = wz_div_up(job->count, BLOCK);
    p->blocks = wz_alloc(p->block_count, sizeof *p->blocks);
    if (!p->blocks) return false;
    wz_parallel_ranges(ctx->pool, job->count, 16 * BLOCK, classify_blocks, p);
    for (size_t i = 0; i < p->block_count; i++) {
        p->large += p->blocks[i].large;
        p->ones += p->blocks[i].ones;
        for (unsigned j = 0; j < 4; j++) {
            uint64_t any = p->blocks[i].any.limb[j];
            if (any)
                p->digit_bits = (unsigned)wz_max(p->digit_bits, 64 * j + wz_log2_floor(any) + 2);
        }
    }
    return true;
}

/* Windows differ in width by one bit at most. */
static unsigned window_offset(const plan *p, size_t window)
{
    return (unsigned)(p->digit_bits * window / p->windows);
}

static double window_cost(const plan *p, size_t windows, size_t ranges)
{
    size_t width = p->digit_bits / windows, wider = p->digit_bits % windows;
    double buckets = (double)((windows + wider) << width) / (double)(2 * windows);
    return (double)p->large / (double)ranges + BUCKET_COST * buckets + TASK_COST;
}

/* Choose the windows and ranges that finish soonest on `threads`. A width of 0 leaves it open. */
static void choose_windows(plan *p, size_t threads, unsigned width)
{
    size_t fewest = wz_div_up(p->digit_bits, MAX_WIDTH), most = wz_div_up(p->digit_bits, MIN_WIDTH);
    if (width != 0) fewest = most = wz_min(most, wz_max(fewest, wz_div_up(p->digit_bits, width)));

    double best = 0;
    for (size_t windows = fewest; p->large > 0 && windows <= most; windows++) {
        for (size_t ranges = 1; ranges <= wz_min(threads, p->block_count); ranges++) {
            double rounds = (double)wz_div_up(windows * ranges, threads);
            double time = rounds * window_cost(p, windows, ranges);
            if (best != 0 && time >= best) continue;
            best = time;
            p->windows = windows;
            p->ranges = ranges;
        }
    }
    p->ranges_of_ones = wz_min(threads, wz_div_up(p->ones, 4 * BLOCK));
}

/* An addition in G2 takes about as long as this many in G1. */
static double weight(const plan *p)
{
    return p->job.group->degree == 1 ? 1 : 2.5;
}

static double rough_cost(const plan *p)
{
    uint64_t additions = p->large * wz_div_up(p->digit_bits, MAX_WIDTH) + p->ones;
    return weight(p) * (double)(additions + 1);
}

static size_t task_count(const plan *p)
{
    return p->windows * p->ranges + p->ranges_of_ones;
}

static task make_task(const plan *p, size_t index)
{
    task t = {.plan = p, .sum = &p->partial[index]};
    uint64_t range = index - p->windows * p->ranges, ranges = p->ranges_of_ones;
    if (index < p->windows * p->ranges) {
        range = index % p->ranges;
        ranges = p->ranges;
        t.offset = window_offset(p, index / ranges);
        t.width = window_offset(p, index / ranges + 1) - t.offset;
    }
    t.first_block = (size_t)(p->block_count * range / ranges);
    t.end_block = (size_t)(p->block_count * (range + 1) / ranges);
    double entries = (double)(t.width ? p->large : p->ones) / (double)p->block_count;
    t.block_cost = 1 + (uint64_t)(weight(p) * entries);
    t.final_cost = (uint64_t)(weight(p) * BUCKET_COST * (double)wz_pow2(t.width) / 2);
    return t;
}

static uint64_t task_cost(const task *t)
{
    return (t->end_block - t->first_block) * t->block_cost + t->final_cost;
}

static size_t bucket_count(const task *t)
{
    return t->width ? wz_buckets_for_weighing(t->width - 1) : 1;
}

static int longest_first(const void *a, const void *b)
{
    uint64_t first = task_cost(a), second = task_cost(b);
    return (first < second) - (first > second);
}

/* Each job is planned for a part of the threads, in proportion to its cost. */
static bool make_plans(run *r, const wz_msm_job *jobs)
{
    double total = 0;
    for (size_t i = 0; i < r->plan_count; i++) {
        if (!classify_terms(r->ctx, &r->plans[i], &jobs[i])) return false;
        total += rough_cost(&r->plans[i]);
    }
    for (plan *p = r->plans; p < r->plans + r->plan_count; p++) {
        double threads = wz_pool_threads(r->ctx->pool) * rough_cost(p) / total;
        choose_windows(p, wz_max(1, (size_t)(threads + 0.5)),
                       wz_tuned(&r->ctx->tuning, &wz_knob_window_bits, 0));
        p->partial = wz_alloc(task_count(p), sizeof *p->partial);
        if (!p->partial) return false;
        r->task_count += task_count(p);
    }
    return true;
}

static bool make_tasks(run *r)
{
    task *t = r->tasks = wz_alloc(r->task_count, sizeof *t);
    if (!t) return false;
    size_t buckets = 0, point_bytes = 0;
    for (const plan *p = r->plans; p < r->plans + r->plan_count; p++) {
        for (size_t i = 0; i < task_count(p); i++, t++) {
            *t = make_task(p, i);
            r->total += task_cost(t);
            buckets = wz_max(buckets, bucket_count(t));
            point_bytes = wz_max(point_bytes, wz_affine_bytes(p->job.group));
        }
    }
    qsort(r->tasks, r->task_count, sizeof *t, longest_first);
    r->buckets = wz_buckets_create(wz_pool_threads(r->ctx->pool), buckets, point_bytes);
    return r->buckets != NULL;
}

/* ---- Summing ---- */

/* What a task adds to its buckets from one block. Returns how many entries that is. */
static size_t list_entries(wz_entry *entries, const task *t, size_t index)
{
    const block *b = &t->plan->blocks[index];
    if (t->width == 0) {
        for (size_t i = 0; i < b->ones; i++)
            entries[i] = (wz_entry){.bucket = 0, .point = b->position[BLOCK - 1 - i]};
        return b->ones;
    }
    const wz_scalar *scalars = t->plan->job.scalars + index * BLOCK;
    size_t count = 0;
    for (size_t i = 0; i < b->large; i++) {
        int32_t digit = wz_signed_digit(&scalars[b->position[i]], t->offset, t->width);
        entries[count] =
            (wz_entry){.bucket = abs(digit) - 1, .point = b->position[i], .negate = digit < 0};
        count += digit != 0;
    }
    return count;
}

static void run_task(void *user, size_t index, unsigned worker)
{
    run *r = user;
    const task *t = &r->tasks[index];
    const wz_msm_job *job = &t->plan->job;
    wz_buckets *buckets = wz_buckets_start(r->buckets, worker, job->group, bucket_count(t));
    wz_entry entries[BLOCK];
    for (size_t i = t->first_block; i < t->end_block && !r->cancelled; i++) {
        const uint64_t *bases = job->bases + i * BLOCK * wz_affine_words(job->group);
        wz_buckets_add(buckets, bases, entries, list_entries(entries, t, i));
        uint64_t done = atomic_fetch_add(&r->done, t->block_cost);
        /* Worker 0 is the calling thread. */
        if (worker == 0 && (i - t->first_block) % BLOCKS_PER_REPORT == 0)
            r->cancelled =
                wz_progress_in(r->ctx, r->stretch, (double)done / (double)r->total) != WEZK_OK;
    }
    wz_wipe(entries, sizeof entries);
    if (t->width > 0) {
        wz_buckets_weigh(buckets, t->sum, t->width - 1);
    } else {
        wz_buckets_settle(buckets);
        wz_point_from_affine(job->group, t->sum, wz_buckets_get(buckets, 0));
    }
    r->done += t->final_cost;
}

static void join_partial_sums(void *user, size_t index, unsigned worker)
{
    (void)worker;
    const run *r = user;
    const plan *p = &r->plans[index];
    const wz_group *g = p->job.group;
    wz_point sum = {0};
    for (size_t window = p->windows; window-- > 0;) {
        for (unsigned bit = window_offset(p, window); bit < window_offset(p, window + 1); bit++)
            wz_point_double(g, &sum, &sum);
        for (size_t i = 0; i < p->ranges; i++)
            wz_point_add(g, &sum, &sum, &p->partial[window * p->ranges + i]);
    }
    for (size_t i = p->windows * p->ranges; i < task_count(p); i++)
        wz_point_add(g, &sum, &sum, &p->partial[i]);
    r->sums[index] = sum;
}

static void release(run *r)
{
    wz_buckets_destroy(r->buckets, wz_pool_threads(r->ctx->pool));
    for (size_t i = 0; r->plans && i < r->plan_count; i++) {
        const plan *p = &r->plans[i];
        wz_free_secret(p->blocks, p->block_count, sizeof *p->blocks);
        wz_free_secret(p->partial, task_count(p), sizeof *p->partial);
    }
    wz_free(r->tasks);
    wz_free(r->plans);
}

wezk_status wz_msm_cpu_many(wezk_context *ctx, wz_point *sums, const wz_msm_job *jobs, size_t count,
                            wz_stretch stretch)
{
    run r = {.ctx = ctx,
             .stretch = stretch,
             .plans = wz_alloc(count, sizeof(plan)),
             .plan_count = count,
             .sums = sums};
    wezk_status status;
    if (r.plans && make_plans(&r, jobs) && make_tasks(&r)) {
        wz_parallel(ctx->pool, r.task_count, run_task, &r);
        status = r.cancelled ? WEZK_ERR_CANCELLED : wz_progress_in(ctx, stretch, 1);
    } else {
        status = wz_out_of_memory(&ctx->error, "the MSM");
    }
    if (status == WEZK_OK) wz_parallel(ctx->pool, count, join_partial_sums, &r);
    release(&r);
    return status;
}

wezk_status wz_msm_cpu(wezk_context *ctx, const wz_group *g, wz_point *sum, const uint64_t *bases,
                       const wz_scalar *scalars, size_t count)
{
    return wz_msm_cpu_many(
        ctx, sum, &(wz_msm_job){.group = g, .bases = bases, .scalars = scalars, .count = count}, 1,
        (wz_stretch){0});
}
