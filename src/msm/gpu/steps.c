#include "msm/gpu/steps.h"

#include "msm/gpu/kernels.h"

enum {
    TEAM_PRODUCTS = 16,  /* of an addition in team.wgsl */
    AFFINE_PRODUCTS = 6, /* and in runs.wgsl */
    /* No more than the largest GPUs run at once, since each invocation makes its own inversions. */
    RUN_GROUPS = 256
};

static wz_span part_of(const wz_msm_steps *s, unsigned part)
{
    return wz_workspace_span(s->workspace, part);
}

static wz_span sort_part(const wz_msm_steps *s, unsigned part)
{
    return part_of(s, wz_bench_part(s->shape->bench, part));
}

static wz_span buckets_of(const wz_msm_steps *s, size_t sum)
{
    unsigned part = s->given_buckets ? s->given_buckets : wz_buckets_part(s->shape, sum);
    uint64_t count = wz_bucket_count(s->shape->windows);
    return wz_span_part(part_of(s, part), 0, count * wz_bucket_bytes(s->shape->sums[sum].group));
}

void wz_msm_clear_counters(const wz_msm_steps *s)
{
    uint64_t words = 1 + wz_bucket_count(s->shape->windows);
    wz_gpu_clear(s->gpu, wz_span_part(sort_part(s, WZ_PART_COUNTERS), 0, words * sizeof(uint32_t)));
}

void wz_msm_clear_buckets(const wz_msm_steps *s, size_t sum)
{
    wz_gpu_clear(s->gpu, buckets_of(s, sum));
}

/* ---- Sorting ---- */

static void find_offsets(const wz_msm_steps *s)
{
    uint32_t buckets = wz_bucket_count(s->shape->windows);
    for (wz_sort_step step = WZ_SORT_TOTALS; step <= WZ_SORT_OFFSETS; step++)
        wz_gpu_run(s->gpu, wz_msm_sort_kernel(s->gpu, step), wz_div_up(buckets, WZ_OFFSETS_BLOCK),
                   WZ_PARAMS(buckets),
                   {sort_part(s, WZ_PART_COUNTERS), sort_part(s, WZ_PART_BLOCK_TOTALS)});
}

static void go_through_digits(const wz_msm_steps *s, const wz_sort_input *input, wz_sort_step step,
                              unsigned windows_at_once)
{
    wz_windows windows = s->shape->windows;
    uint32_t count = (uint32_t)(input->scalars.length / sizeof(wz_scalar));
    struct {
        uint32_t first, count, blocks, windows, windows_at_once, width, wide_windows, masked;
        uint32_t window_buckets, window_bases;
    } params = {.first = (uint32_t)input->first,
                .count = count,
                .blocks = (uint32_t)wz_div_up(count, WZ_SORT_WORKGROUP),
                .windows = windows.count,
                .windows_at_once = windows_at_once,
                .width = windows.width,
                .wide_windows = windows.wide,
                .masked = input->report.length > 0,
                .window_buckets = windows.tabled ? 0 : 1U << (windows.width - 1),
                .window_bases = windows.tabled ? (uint32_t)input->row_length : 0};
    wz_gpu_run(s->gpu, wz_msm_sort_kernel(s->gpu, step),
               params.blocks * wz_div_up(windows.count, windows_at_once), WZ_PARAMS(params),
               {input->scalars, input->report, sort_part(s, WZ_PART_COUNTERS),
                sort_part(s, WZ_PART_ENTRIES)});
}

/* Counting reads each scalar once if a workgroup takes all its windows, but then needs many scalars
 * to fill the device. */
void wz_msm_sort(const wz_msm_steps *s, const wz_sort_input *input)
{
    enum { MANY_SCALARS = 1 << 17 };
    bool large = input->scalars.length >= MANY_SCALARS * sizeof(wz_scalar);
    go_through_digits(s, input, WZ_SORT_COUNT, large ? s->shape->windows.count : 1);
    find_offsets(s);
    go_through_digits(s, input, WZ_SORT_SCATTER, 1);
}

/* ---- Accumulating ---- */

/* What accumulate.wgsl adds to the buckets. */
typedef struct {
    wz_span count, entries, points;
    uint64_t most; /* entries; the device has the true count */
} sorted_list;

static void accumulate(const wz_msm_steps *s, size_t sum, sorted_list list)
{
    wz_gpu *gpu = s->gpu;
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = s->shape->sums[sum].group;
    /* A list may be shorter than a slice's. */
    uint64_t enough = wz_choose_threads(gpu, g, list.most, list.most, &wz_msm_unlimited);
    bool whole = list.most == wz_slice_digits(s->shape);
    struct {
        uint32_t threads, least_quota, fresh;
    } params = {.threads =
                    (uint32_t)wz_min(s->shape->sums[sum].threads, whole ? UINT32_MAX : enough),
                .least_quota = WZ_LEAST_QUOTA,
                .fresh = s->fresh};
    uint64_t workgroup = wz_recipe_workgroup(target, &wz_msm_accumulate);
    uint64_t additions = workgroup * wz_div_up(list.most, params.threads);
    wz_segmented_sum job = {
        .add = {.kernel = wz_group_kernel(gpu, &wz_msm_accumulate, g),
                .groups = wz_div_up(params.threads, workgroup),
                .params = WZ_PARAMS(params),
                .bindings = {[2] = buckets_of(s, sum), list.count, list.entries, list.points},
                .cost = wz_group_cost(target, g, WZ_MIXED_ADDITION_PRODUCTS * additions),
                .idle = s->idle},
        .threads = params.threads,
        .first_part = wz_leftovers_part(s->shape, sum),
        .merge = wz_group_kernel(gpu, &wz_msm_fold, g),
        .addition_cost = wz_group_cost(target, g, TEAM_PRODUCTS),
    };
    wz_segmented_queue(gpu, s->workspace, job);
}

void wz_msm_add_bases(const wz_msm_steps *s, size_t sum, wz_span bases, uint64_t terms)
{
    if (terms == 0) return;
    accumulate(s, sum,
               (sorted_list){.count = sort_part(s, WZ_PART_COUNTERS),
                             .entries = sort_part(s, WZ_PART_ENTRIES),
                             .points = bases,
                             .most = terms * s->shape->windows.count});
}

void wz_msm_add_runs(const wz_msm_steps *s, size_t sum, wz_span bases, uint64_t terms)
{
    wz_gpu *gpu = s->gpu;
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = s->shape->sums[sum].group;
    const wz_recipe *recipe = &wz_msm_runs[g->degree - 1];
    uint64_t groups = target->software ? 1 : RUN_GROUPS;
    uint64_t digits = terms * s->shape->windows.count;
    struct {
        uint32_t first_run, most_runs, run_length, threads;
    } params = {.most_runs = wz_choose_runs(gpu, g, wz_slice_digits(s->shape), s->shape->windows),
                .run_length = wz_run_length(g),
                .threads = (uint32_t)(groups * WZ_RUN_LANES)};
    sorted_list pieces = {.count = part_of(s, WZ_PART_SLOTS_USED),
                          .entries = part_of(s, WZ_PART_PIECE_ENTRIES),
                          .points = part_of(s, WZ_PART_PIECES),
                          .most = params.most_runs + wz_bucket_count(s->shape->windows)};
    uint64_t additions = wz_run_length(g) * wz_div_up(params.most_runs, groups);
    wz_msm_steps part = *s;
    for (; params.first_run < wz_div_up(digits, wz_run_length(g));
         params.first_run += params.most_runs) {
        wz_gpu_clear(gpu, pieces.count);
        wz_gpu_clear(gpu, pieces.entries);
        wz_gpu_run(gpu, wz_group_kernel(gpu, recipe, g), groups, WZ_PARAMS(params),
                   {sort_part(s, WZ_PART_COUNTERS), sort_part(s, WZ_PART_ENTRIES), bases,
                    pieces.count, pieces.entries, pieces.points, part_of(s, WZ_PART_RUN_STATES)},
                   wz_group_cost(target, g, AFFINE_PRODUCTS * additions), s->idle);
        accumulate(&part, sum, pieces);
        part.fresh = false;
    }
}

/* ---- Folding ---- */

typedef struct {
    uint32_t no_merge[3], first_step, end_step, tile_bits;
} fold_params;

/* Where there are workgroups to spare, the first dispatch has large tiles and stops before any team
 * would be idle. The others take as many steps as begin with two turns of the teams. */
static fold_params next_fold(wz_windows windows, unsigned first_step)
{
    enum { MANY_BUCKETS = 1 << 16, LARGE_TILE_BITS = 8, BUSY_STEPS = 5, TWO_TURNS = 64 };
    unsigned bits = windows.width - 1;
    if (first_step == 0 && wz_bucket_count(windows) >= MANY_BUCKETS)
        return (fold_params){.end_step = BUSY_STEPS, .tile_bits = LARGE_TILE_BITS};
    unsigned steps = 1 + wz_log2_floor(TWO_TURNS / (first_step + 1));
    unsigned end = (unsigned)wz_min(first_step + steps, bits);
    return (fold_params){.first_step = first_step, .end_step = end, .tile_bits = end};
}

void wz_msm_fold_buckets(const wz_msm_steps *s, size_t sum)
{
    const wz_group *g = s->shape->sums[sum].group;
    wz_windows windows = s->shape->windows;
    unsigned leftovers = wz_leftovers_part(s->shape, sum);
    for (fold_params params = {0}; params.end_step < windows.width - 1;) {
        params = next_fold(windows, params.end_step);
        wz_gpu_run(
            s->gpu, wz_group_kernel(s->gpu, &wz_msm_fold, g),
            wz_bucket_count(windows) >> params.tile_bits, WZ_PARAMS(params),
            {part_of(s, leftovers + WZ_PART_LEFTOVER_KEYS),
             part_of(s, leftovers + WZ_PART_LEFTOVERS), buckets_of(s, sum)},
            wz_group_cost(wz_gpu_target(s->gpu), g, wz_pow2(params.tile_bits + 1) * TEAM_PRODUCTS));
    }
}

void wz_msm_export_buckets(const wz_msm_steps *s, size_t sum, uint64_t offset)
{
    wz_gpu *gpu = s->gpu;
    const wz_group *g = s->shape->sums[sum].group;
    wz_windows windows = s->shape->windows;
    uint32_t points = wz_bucket_sets(windows) * windows.width, per_point = 4 * g->degree;
    struct {
        uint32_t elements, per_point, bucket_bits;
    } params = {
        .elements = points * per_point, .per_point = per_point, .bucket_bits = windows.width - 1};
    wz_span out =
        wz_span_part(part_of(s, WZ_PART_WINDOW_SUMS), offset, points * wz_bucket_bytes(g));
    wz_gpu_run(gpu, wz_group_kernel(gpu, &wz_msm_export, g),
               wz_div_up(params.elements, wz_field_workgroup(wz_gpu_target(gpu))),
               WZ_PARAMS(params), {buckets_of(s, sum), out});
}
