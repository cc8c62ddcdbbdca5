/* Pippenger's method on the GPU. For each slice of the bases, the scalars' signed digits are sorted
 * by bucket and the bases added to their buckets; then the buckets are folded, and the host
 * combines the few hundred points that are left. */
#include "msm/gpu/sum.h"

#include "base/bits.h"
#include "base/memory.h"
#include "msm/gpu/kernels.h"

/* The sums that use one sort of the scalars. */
typedef struct {
    wz_gpu *gpu;
    wz_workspace *workspace;
    const wz_gpu_scalars *scalars;
    const wz_msm_rules *rules;
    wz_gpu_msm *sums[WZ_SUMS_PER_SORT];
    wz_sort_shape shape;
} sort_group;

static wz_span part_of(const sort_group *s, unsigned part)
{
    return wz_workspace_span(s->workspace, part);
}

double wz_scalar_density(const void *scalars, size_t count)
{
    enum { SAMPLES = 256 };
    size_t large = 0;
    for (uint64_t i = 0; i < SAMPLES && count > 0; i++) {
        size_t at = (size_t)((i * 0x9e3779b97f4a7c15 >> 24) % count);
        large += wz_load64((const char *)scalars + at * sizeof(wz_scalar) + 8) != 0;
    }
    return (double)(large + 1) / (SAMPLES + 1);
}

/* ---- A slice of the scalars ---- */

static bool is_bound_in_place(const wz_gpu_scalars *scalars)
{
    return scalars->array && !scalars->first && !scalars->unreduced;
}

static void reduce(const sort_group *s, wz_span to, wz_span given)
{
    wz_gpu *gpu = s->gpu;
    uint32_t count = (uint32_t)(given.length / sizeof(wz_scalar));
    wz_gpu_run(gpu, wz_field_kernel(gpu, &wz_msm_reduce, s->shape.groups[0]->fr),
               wz_div_up(count, wz_field_workgroup(wz_gpu_target(gpu))), WZ_PARAMS(count),
               {given, to});
}

/* Scalars that start anywhere in their array may straddle two of its slices. */
static void gather(const sort_group *s, wz_span to, uint64_t first, uint64_t count)
{
    for (uint64_t done = 0; done < count && !wz_gpu_failed(s->gpu);) {
        wz_span part = wz_array_part(s->scalars->array, first + done, count - done);
        wz_gpu_copy(s->gpu, wz_span_part(to, done * sizeof(wz_scalar), part.length), part);
        done += part.length / sizeof(wz_scalar);
    }
}

static wz_span slice_of_scalars(const sort_group *s, uint64_t first, uint64_t count)
{
    const wz_gpu_scalars *scalars = s->scalars;
    if (is_bound_in_place(scalars)) return wz_array_part(scalars->array, first, count);
    wz_span copy = wz_span_part(part_of(s, WZ_PART_SCALARS), 0, count * sizeof(wz_scalar));
    if (!scalars->array) {
        wz_source part = wz_source_part(scalars->source, first * sizeof(wz_scalar), copy.length);
        wz_gpu_upload(s->gpu, copy, &part, 2 * sizeof(wz_scalar)); /* GLV's halves come in pairs. */
    } else if (scalars->unreduced) {
        reduce(s, copy, wz_array_part(scalars->array, first, count));
    } else {
        gather(s, copy, scalars->first + first, count);
    }
    return copy;
}

/* ---- Sorting, accumulating and folding ---- */

/* With a report on the bases, the digits of infinite ones are left out. */
static void sort_digits(const sort_group *s, wz_span scalars, wz_span report)
{
    wz_gpu *gpu = s->gpu;
    wz_windows windows = s->shape.windows;
    uint32_t count = (uint32_t)(scalars.length / sizeof(wz_scalar));
    uint32_t buckets = wz_bucket_count(windows);
    struct {
        uint32_t count, blocks, width, wide_windows, masked;
    } params = {.count = count,
                .blocks = (uint32_t)wz_div_up(count, WZ_SORT_WORKGROUP),
                .width = windows.width,
                .wide_windows = windows.wide,
                .masked = report.length > 0};
    uint64_t groups = (uint64_t)params.blocks * windows.count;

    wz_span counters = part_of(s, WZ_PART_COUNTERS);
    wz_gpu_clear(gpu, counters);
    wz_gpu_run(gpu, wz_msm_sort_kernel(gpu, WZ_SORT_COUNT), groups, WZ_PARAMS(params),
               {scalars, report, counters});
    wz_gpu_run(gpu, wz_msm_sort_kernel(gpu, WZ_SORT_OFFSETS), wz_div_up(buckets, WZ_SORT_WORKGROUP),
               WZ_PARAMS(buckets), {counters});
    wz_gpu_run(gpu, wz_msm_sort_kernel(gpu, WZ_SORT_SCATTER), groups, WZ_PARAMS(params),
               {scalars, report, counters, part_of(s, WZ_PART_DIGITS)});
}

/* Add the bases of the slice that has just been sorted, `terms` of them, to the buckets of a sum.
 */
static void accumulate(const sort_group *s, unsigned sum, wz_span bases, uint64_t terms)
{
    wz_gpu *gpu = s->gpu;
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = s->shape.groups[sum];
    uint64_t digits = terms * s->shape.windows.count; /* at most; the device has the true count */
    struct {
        uint32_t threads, least_quota;
    } params = {.threads = wz_choose_threads(gpu, g, digits, s->shape.limits),
                .least_quota = WZ_LEAST_QUOTA};
    uint64_t workgroup = wz_recipe_workgroup(target, &wz_msm_accumulate);
    uint64_t additions = workgroup * wz_div_up(digits, params.threads);
    wz_dispatch add = {
        .kernel = wz_group_kernel(gpu, &wz_msm_accumulate, g),
        .groups = wz_div_up(params.threads, workgroup),
        .params = WZ_PARAMS(params),
        .bindings = {[2] = part_of(s, WZ_PART_BUCKETS + sum),
                     part_of(s, WZ_PART_COUNTERS),
                     part_of(s, WZ_PART_DIGITS),
                     bases},
        .cost = wz_group_cost(target, g, WZ_MIXED_ADDITION_PRODUCTS * additions),
    };
    wz_segmented_queue(gpu, s->workspace,
                       (wz_segmented_sum){.add = add,
                                          .threads = params.threads,
                                          .merge = wz_group_kernel(gpu, &wz_msm_fold, g),
                                          .merge_workgroup = wz_field_workgroup(target)});
    wz_gpu_submit(gpu);
}

/* Reduce a sum's buckets to one point for each bit: see fold.wgsl. */
static void fold(const sort_group *s, unsigned sum)
{
    wz_gpu *gpu = s->gpu;
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = s->shape.groups[sum];
    unsigned workgroup = wz_field_workgroup(target);
    struct {
        uint32_t leftovers, step, additions, bucket_bits;
    } params = {.bucket_bits = s->shape.windows.width - 1};
    wz_dispatch dispatch = {
        .kernel = wz_group_kernel(gpu, &wz_msm_fold, g),
        .params = WZ_PARAMS(params),
        .bindings = {[2] = part_of(s, WZ_PART_BUCKETS + sum)},
        .cost = wz_group_cost(target, g, WZ_ADDITION_PRODUCTS * workgroup),
    };
    wz_bind_leftovers(&dispatch, s->workspace);
    for (; params.step < params.bucket_bits; params.step++) {
        params.additions =
            (wz_bucket_count(s->shape.windows) >> (params.step + 1)) * (params.step + 1);
        dispatch.groups = wz_div_up(params.additions, workgroup);
        wz_gpu_dispatch(gpu, &dispatch);
    }
}

static void download_window_sums(const sort_group *s, unsigned sum)
{
    wz_gpu *gpu = s->gpu;
    wz_gpu_msm *msm = s->sums[sum];
    const wz_group *g = s->shape.groups[sum];
    uint32_t points = msm->windows.count * msm->windows.width, per_point = 4 * g->degree;
    struct {
        uint32_t elements, per_point, bucket_bits;
    } params = {.elements = points * per_point,
                .per_point = per_point,
                .bucket_bits = msm->windows.width - 1};
    wz_span out = part_of(s, WZ_PART_WINDOW_SUMS);
    wz_gpu_run(gpu, wz_field_kernel(gpu, &wz_msm_export, g->fq),
               wz_div_up(params.elements, wz_field_workgroup(wz_gpu_target(gpu))),
               WZ_PARAMS(params), {part_of(s, WZ_PART_BUCKETS + sum), out});
    msm->ticket = wz_gpu_download(gpu, msm->window_sums, points * wz_bucket_bytes(g), out);
}

/* ---- Whole sums ---- */

static void add_sum(sort_group *s, wz_gpu_msm *sum)
{
    s->shape.groups[s->shape.sums] = sum->bases->group;
    s->sums[s->shape.sums++] = sum;
}

/* Choose the windows, and get the working memory with empty buckets. */
static void start_group(sort_group *s)
{
    const wz_gpu_bases *bases = s->sums[0]->bases;
    const wz_gpu_scalars *scalars = s->scalars;
    wz_sort_shape *shape = &s->shape;
    wz_msm_size size = {.group = bases->group,
                        .count = scalars->count,
                        .live = scalars->density * (double)wz_min(scalars->count, bases->finite),
                        .bits = scalars->bits,
                        .slice_log = bases->points.shape.slice_log};
    for (size_t i = 1; i < shape->sums; i++)
        if (shape->groups[i]->degree > size.group->degree) size.group = shape->groups[i];
    shape->slice_terms = wz_msm_slice_terms(&size);
    shape->copies_scalars = !is_bound_in_place(scalars);
    shape->limits = s->rules ? &s->rules->limits : &wz_msm_unlimited;
    shape->windows = wz_choose_windows(s->gpu, &size, shape->limits);

    wz_workspace_layout layout = wz_sort_layout(s->gpu, shape);
    for (size_t i = 0; i < shape->sums; i++)
        wz_layout_cover(&layout, wz_gpu_bases_layout(s->sums[i]->bases));
    wz_workspace_fit(s->gpu, s->workspace, layout);
    for (unsigned i = 0; i < shape->sums; i++) {
        s->sums[i]->windows = shape->windows;
        wz_gpu_clear(s->gpu, part_of(s, WZ_PART_BUCKETS + i));
    }
}

static bool may_proceed(const sort_group *s, const wz_gpu_bases *bases, uint64_t slice)
{
    return slice < bases->points.slice_count || !s->rules || s->rules->proceed(s->rules->user);
}

/* False if the rules have said to abandon the sums. */
static bool queue_group(sort_group *s)
{
    start_group(s);
    const wz_gpu_bases *leader = s->sums[0]->bases;
    uint64_t total = s->scalars->count, step = wz_pow2(leader->points.shape.slice_log);
    uint64_t slices = wz_max(wz_div_up(total, step), 1);
    for (uint64_t slice = 0; slice < slices && !wz_gpu_failed(s->gpu); slice++) {
        uint64_t first = slice * step, terms = wz_min(step, total - first);
        sort_digits(s, slice_of_scalars(s, first, terms),
                    wz_gpu_bases_sparse(leader) ? wz_array_part(&leader->reports, slice, 1)
                                                : (wz_span){0});
        for (unsigned i = 0; i < s->shape.sums; i++) {
            const wz_gpu_bases *bases = s->sums[i]->bases;
            if (terms > 0) {
                if (!may_proceed(s, bases, slice)) return false;
                accumulate(s, i, wz_gpu_bases_slice(s->gpu, s->workspace, bases, slice), terms);
            }
            if (slice + 1 < slices) continue;
            /* Finishing each sum at once lets the host combine it while the device does the next.
             */
            fold(s, i);
            download_window_sums(s, i);
        }
    }
    return true;
}

void wz_gpu_msm_prepare(wz_gpu *gpu, const wz_group *g)
{
    wz_group_kernel(gpu, &wz_msm_import, g);
    wz_group_kernel(gpu, &wz_msm_accumulate, g);
    wz_group_kernel(gpu, &wz_msm_fold, g);
    wz_field_kernel(gpu, &wz_msm_export, g->fq);
    for (wz_sort_step step = 0; step < WZ_SORT_STEPS; step++) wz_msm_sort_kernel(gpu, step);
}

void wz_gpu_msm_queue(wz_gpu *gpu, wz_workspace *workspace, wz_gpu_msm *sums, size_t count,
                      const wz_gpu_scalars *scalars, const wz_msm_rules *rules)
{
    bool queued[WZ_SUMS_PER_SORT] = {0};
    for (size_t leader = 0; leader < count; leader++) {
        if (queued[leader]) continue;
        sort_group group = {.gpu = gpu, .workspace = workspace, .scalars = scalars, .rules = rules};
        add_sum(&group, &sums[leader]);
        for (size_t i = leader + 1; i < count; i++) {
            if (queued[i] || !wz_gpu_bases_sort_alike(sums[leader].bases, sums[i].bases)) continue;
            add_sum(&group, &sums[i]);
            queued[i] = true;
        }
        if (!queue_group(&group)) return;
    }
}

/* Horner's rule over the bits. A window's slot 0 has the sum of all its buckets, which weighs 1,
 * and slot j + 1 has the sum that weighs 2^j. A window of w bits has 2^(w - 1) buckets, so its top
 * bit has no sum and is only a doubling. */
static void combine_windows(wz_point *out, const wz_gpu_msm *sum)
{
    const wz_group *g = sum->bases->group;
    const wz_windows *windows = &sum->windows;
    wz_point term = {{0}};
    *out = term;
    for (unsigned window = windows->count; window-- > 0;) {
        unsigned width = windows->width - (window >= windows->wide);
        for (unsigned slot = width; slot-- > 0;) {
            size_t at = (size_t)window * windows->width + slot;
            if (slot == width - 1) wz_point_double(g, out, out);
            if (slot > 0) wz_point_double(g, out, out);
            memcpy(&term, (const char *)sum->window_sums + at * wz_bucket_bytes(g),
                   wz_bucket_bytes(g));
            wz_point_add(g, out, out, &term);
        }
    }
    wz_wipe(&term, sizeof term);
}

wezk_status wz_gpu_msm_result(wz_gpu *gpu, wz_point *out, wz_gpu_msm *sum)
{
    wezk_status status = wz_gpu_await(gpu, sum->ticket);
    if (status == WEZK_OK) combine_windows(out, sum);
    return status;
}
