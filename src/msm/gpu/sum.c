/* Pippenger's method on the GPU. For each slice of the bases, the scalars' signed digits are sorted
 * by bucket and the bases added to their buckets; then the buckets are folded, and the host
 * combines the few hundred points that are left. */
#include "msm/gpu/sum.h"

#include "base/bits.h"
#include "base/memory.h"
#include "msm/gpu/kernels.h"
#include "segmented/sum.h"

/* Sums that share a sort. */
typedef struct {
    wz_gpu *gpu;
    const wz_gpu_scalars *scalars;
    const wz_msm_limits *limits;
    wz_gpu_msm *sums[WZ_MAX_SHARED_SUMS];
    wz_span buckets[WZ_MAX_SHARED_SUMS];
    size_t count;
    wz_windows windows;
    wz_span counters, entries;
} party;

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

static wz_windows choose_windows(const party *p)
{
    const wz_gpu_bases *bases = p->sums[0]->bases;
    const wz_gpu_scalars *scalars = p->scalars;
    wz_msm_size size = {bases->group, scalars->count,
                        scalars->density * (double)wz_min(scalars->count, bases->finite),
                        scalars->bits, bases->points.shape.slice_log};
    for (size_t i = 1; i < p->count; i++)
        if (p->sums[i]->bases->group->degree > size.group->degree)
            size.group = p->sums[i]->bases->group;
    return wz_choose_windows(p->gpu, &size, p->limits);
}

static void sort_digits(party *p, wz_span scalars, wz_span notes)
{
    wz_gpu *gpu = p->gpu;
    uint32_t count = (uint32_t)(scalars.length / sizeof(wz_scalar));
    uint32_t buckets = wz_bucket_count(p->windows);
    struct {
        uint32_t count, blocks, width, wide_windows, masked;
    } params = {count, (uint32_t)wz_div_up(count, WZ_SORT_WORKGROUP), p->windows.width,
                p->windows.wide, notes.length > 0};
    uint64_t groups = (uint64_t)params.blocks * p->windows.count;

    p->counters = wz_gpu_scratch(gpu, 4 * (1 + (uint64_t)buckets), "bucket counters", 0);
    p->entries = wz_gpu_scratch(gpu, (uint64_t)count * p->windows.count * WZ_DIGIT_BYTES,
                                "sorted digits", 0);
    wz_gpu_clear(gpu, p->counters);
    wz_gpu_run(gpu, wz_msm_sort_kernel(gpu, WZ_SORT_COUNT), groups, WZ_PARAMS(params),
               {scalars, notes, p->counters});
    wz_gpu_run(gpu, wz_msm_sort_kernel(gpu, WZ_SORT_OFFSETS), wz_div_up(buckets, WZ_SORT_WORKGROUP),
               WZ_PARAMS(buckets), {p->counters});
    wz_gpu_run(gpu, wz_msm_sort_kernel(gpu, WZ_SORT_SCATTER), groups, WZ_PARAMS(params),
               {scalars, notes, p->counters, p->entries});
}

static void accumulate(const party *p, const wz_group *g, wz_span buckets, wz_span bases)
{
    wz_gpu *gpu = p->gpu;
    const wz_target *target = wz_gpu_target(gpu);
    uint64_t entries = p->entries.length / WZ_DIGIT_BYTES; /* at most; the device has the count */
    if (entries == 0) return;
    struct {
        uint32_t threads, least_share;
    } params = {wz_choose_threads(gpu, g, entries, p->limits), WZ_LEAST_SHARE};
    uint64_t workgroup = wz_recipe_workgroup(target, &wz_msm_accumulate);
    uint64_t additions = workgroup * wz_div_up(entries, params.threads);
    wz_dispatch first = {wz_group_kernel(gpu, &wz_msm_accumulate, g),
                         wz_div_up(params.threads, workgroup),
                         WZ_PARAMS(params),
                         {[2] = buckets, p->counters, p->entries, bases},
                         wz_group_cost(target, g, 10 * additions)};
    wz_merge merge = {wz_group_kernel(gpu, &wz_msm_fold, g), wz_bucket_bytes(g),
                      wz_field_workgroup(target)};
    wz_gpu_sum_runs(gpu, first, params.threads, &merge);
    wz_gpu_submit(gpu);
}

static wz_span reduce(const party *p, wz_span given)
{
    wz_gpu *gpu = p->gpu;
    uint32_t count = (uint32_t)(given.length / sizeof(wz_scalar));
    wz_span span = wz_gpu_scratch(gpu, given.length, "scalars", 0);
    wz_gpu_run(gpu, wz_field_kernel(gpu, &wz_msm_reduce, p->sums[0]->bases->group->fr),
               wz_div_up(count, wz_field_workgroup(wz_gpu_target(gpu))), WZ_PARAMS(count),
               {given, span});
    return span;
}

/* Scalars that start anywhere may straddle the array's slices, and could not be bound in place. */
static wz_span gather(const party *p, uint64_t first, uint64_t count)
{
    wz_span span = wz_gpu_scratch(p->gpu, count * sizeof(wz_scalar), "scalars", 0);
    for (uint64_t done = 0; done < count && !wz_gpu_failed(p->gpu);) {
        wz_span part = wz_array_part(p->scalars->array, first + done, count - done);
        wz_gpu_copy(p->gpu, wz_span_part(span, done * sizeof(wz_scalar), part.length), part);
        done += part.length / sizeof(wz_scalar);
    }
    return span;
}

static wz_span slice_of_scalars(const party *p, uint64_t first, uint64_t count)
{
    if (p->scalars->first) return gather(p, p->scalars->first + first, count);
    if (p->scalars->array) {
        wz_span part = wz_array_part(p->scalars->array, first, count);
        return p->scalars->unreduced ? reduce(p, part) : part;
    }
    wz_source part =
        wz_source_part(p->scalars->source, first * sizeof(wz_scalar), count * sizeof(wz_scalar));
    wz_span span = wz_gpu_scratch(p->gpu, part.length, "scalars", 0);
    wz_gpu_upload(p->gpu, span, &part, 2 * sizeof(wz_scalar)); /* Split scalars come in pairs. */
    return span;
}

static void fold(wz_gpu *gpu, wz_gpu_msm *sum, wz_span buckets)
{
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = sum->bases->group;
    unsigned workgroup = wz_field_workgroup(target), bucket_bits = sum->windows.width - 1;
    struct {
        uint32_t heads, step, additions, bucket_bits;
    } halving = {.bucket_bits = bucket_bits};
    wz_dispatch dispatch = {wz_group_kernel(gpu, &wz_msm_fold, g),
                            0,
                            WZ_PARAMS(halving),
                            {[2] = buckets},
                            wz_group_cost(target, g, 14 * workgroup)};
    wz_bind_heads(gpu, &dispatch, 1, wz_bucket_bytes(g)); /* Unused, but too wide to leave empty. */
    for (; halving.step < bucket_bits; halving.step++) {
        halving.additions =
            (wz_bucket_count(sum->windows) >> (halving.step + 1)) * (halving.step + 1);
        dispatch.groups = wz_div_up(halving.additions, workgroup);
        wz_gpu_dispatch(gpu, &dispatch);
    }

    uint32_t points = sum->windows.count * sum->windows.width, per_point = 4 * g->degree;
    uint32_t params[] = {points * per_point, per_point, bucket_bits};
    wz_span out = wz_gpu_scratch(gpu, sizeof sum->window_sums, "window sums", 0);
    wz_gpu_run(gpu, wz_field_kernel(gpu, &wz_msm_export, g->fq), wz_div_up(params[0], workgroup),
               WZ_PARAMS(params), {buckets, out});
    sum->ticket = wz_gpu_download(gpu, sum->window_sums, points * wz_bucket_bytes(g), out);
}

static bool may_proceed(const wz_gpu_msm *sum, uint64_t slice)
{
    return slice < sum->bases->points.slice_count || !sum->rules ||
           sum->rules->proceed(sum->rules->user);
}

static bool queue_party(party *p)
{
    p->windows = choose_windows(p);
    for (unsigned i = 0; i < p->count; i++) {
        uint64_t bytes =
            (uint64_t)wz_bucket_count(p->windows) * wz_bucket_bytes(p->sums[i]->bases->group);
        p->sums[i]->windows = p->windows;
        p->buckets[i] = wz_gpu_scratch(p->gpu, bytes, "buckets", i);
        wz_gpu_clear(p->gpu, p->buckets[i]);
    }

    const wz_gpu_bases *leader = p->sums[0]->bases;
    uint64_t total = p->scalars->count, step = wz_pow2(leader->points.shape.slice_log);
    uint64_t slices = wz_max(wz_div_up(total, step), 1);
    for (uint64_t slice = 0; slice < slices && !wz_gpu_failed(p->gpu); slice++) {
        uint64_t first = slice * step, count = wz_min(step, total - first);
        sort_digits(p, slice_of_scalars(p, first, count),
                    wz_array_part(&leader->notes, slice, wz_gpu_bases_sparse(leader)));
        for (size_t i = 0; i < p->count; i++) {
            const wz_gpu_bases *bases = p->sums[i]->bases;
            if (count > 0) {
                if (!may_proceed(p->sums[i], slice)) return false;
                accumulate(p, bases->group, p->buckets[i],
                           wz_gpu_bases_slice(p->gpu, bases, slice));
            }
            /* At once, so that the host can combine this sum while the device does the next. */
            if (slice + 1 == slices) fold(p->gpu, p->sums[i], p->buckets[i]);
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

void wz_gpu_msm_queue(wz_gpu *gpu, wz_gpu_msm *sums, size_t count, const wz_gpu_scalars *scalars)
{
    bool queued[WZ_MAX_SHARED_SUMS] = {0};
    for (size_t leader = 0; leader < count; leader++) {
        if (queued[leader]) continue;
        const wz_msm_rules *rules = sums[leader].rules;
        party p = {
            gpu, scalars, rules ? &rules->limits : &wz_msm_unlimited, {&sums[leader]}, .count = 1};
        for (size_t i = leader + 1; i < count; i++) {
            if (queued[i] || !wz_gpu_bases_share_sort(sums[leader].bases, sums[i].bases)) continue;
            p.sums[p.count++] = &sums[i];
            queued[i] = true;
        }
        if (!queue_party(&p)) return;
    }
}

/* Horner's rule over the bits. A window of w bits has 2^(w - 1) buckets, so its top bit has no sum,
 * and the sum of all its buckets counts once, at its lowest bit. */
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
