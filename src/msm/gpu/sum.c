/* Pippenger's method on the GPU. For each slice of the bases, the scalars' signed digits are sorted
 * by bucket and the bases added to their buckets; then the buckets are folded, and the host
 * combines the few hundred points that are left. This file puts those steps in a schedule's order.
 */
#include "msm/gpu/sum.h"

#include "msm/gpu/kernels.h"
#include "msm/gpu/schedule.h"
#include "msm/gpu/steps.h"

/* ---- What both orders of work need ---- */

/* One call's sums. */
typedef struct {
    wz_gpu *gpu;
    const wz_workspace *workspace;
    wz_msm_schedule schedule;
    const wz_msm_rules *rules;
    char *room; /* for the window sums that are still to come */
} sums_job;

static wz_msm_steps steps_of(const sums_job *job, const wz_sort_group *group)
{
    wz_msm_steps s = {.gpu = job->gpu, .workspace = job->workspace, .shape = &group->shape};
    const wz_sort_group *before = group > job->schedule.groups ? group - 1 : NULL;
    if (before && before->hands_on)
        s.given_buckets = wz_buckets_part(&before->shape, before->shape.count - 1);
    s.fresh = !s.given_buckets;
    s.idle = 1 - group->sums[0]->scalars->density;
    return s;
}

static void sort_portion(const wz_msm_steps *s, const wz_sort_group *group, wz_span scalars,
                         uint64_t first)
{
    const wz_gpu_bases *bases = group->sums[0]->bases;
    uint64_t step = wz_pow2(bases->points.shape.slice_log);
    wz_sort_input input = {.scalars = scalars, .first = first % step, .row_length = bases->count};
    if (group->masked) input.report = wz_array_part(&bases->reports, first / step, 1);
    wz_msm_sort(s, &input);
}

static wz_span points_of(const wz_msm_steps *s, const wz_gpu_bases *bases, uint64_t slice)
{
    if (s->shape->windows.tabled) return bases->table;
    return wz_gpu_bases_slice(s->gpu, s->workspace, bases, slice);
}

/* Put a folded sum at an offset of the next download, and return the offset after it. */
static uint64_t export_sum(const sums_job *job, const wz_sort_group *group, size_t index,
                           uint64_t offset)
{
    wz_msm_steps s = steps_of(job, group);
    wz_gpu_msm *sum = group->sums[index];
    sum->windows = group->shape.windows;
    sum->window_sums = job->room + offset;
    wz_msm_export_buckets(&s, index, offset);
    return offset + wz_window_sums_bytes(sum->bases->group, sum->windows);
}

static uint64_t download(sums_job *job, uint64_t length)
{
    job->room += length;
    return wz_gpu_download(job->gpu, job->room - length, length,
                           wz_workspace_span(job->workspace, WZ_PART_WINDOW_SUMS));
}

/* ---- One group after another ---- */

static bool may_proceed(const sums_job *job, const wz_gpu_bases *bases, uint64_t slice)
{
    return slice < bases->points.slice_count || !job->rules ||
           job->rules->proceed(job->rules->user);
}

/* Add a portion that has been sorted to each sum, and finish them if it is the last. Finishing each
 * at once lets the host combine it while the device does the next. */
static bool add_portion(sums_job *job, const wz_sort_group *group, wz_portion p, bool last)
{
    wz_msm_steps s = steps_of(job, group);
    if (p.first > 0) s.fresh = false;
    for (size_t i = 0; i < group->shape.count; i++) {
        const wz_gpu_bases *bases = group->sums[i]->bases;
        uint64_t slice = p.first >> bases->points.shape.slice_log;
        if (i > 0 && p.first == 0) wz_msm_clear_buckets(&s, i);
        if (p.count > 0) {
            if (!may_proceed(job, bases, slice)) return false;
            /* A short last slice has too few additions for each inversion. */
            bool in_runs = group->shape.sums[i].in_runs && 2 * p.count >= group->shape.slice_terms;
            (in_runs ? wz_msm_add_runs : wz_msm_add_bases)(&s, i, points_of(&s, bases, slice),
                                                           p.count);
        }
        if (!last || (group->hands_on && i + 1 == group->shape.count)) continue;
        wz_msm_fold_buckets(&s, i);
        group->sums[i]->ticket = download(job, export_sum(job, group, i, 0));
    }
    return true;
}

/* Nothing hides the first portion's upload. So once there have been sums to make the staging for
 * it, a long sum starts with part of a slice: just enough to cover the upload of the rest. */
static wz_portion first_portion(const wz_msm_steps *s, const wz_sort_group *group)
{
    const wz_gpu_msm *sum = group->sums[0];
    uint64_t terms = group->shape.slice_terms;
    bool split = !sum->scalars->array && wz_gpu_can_prefetch(s->gpu) && sum->bases->sums > 1 &&
                 2 * terms >= wz_pow2(sum->bases->points.shape.slice_log) &&
                 !group->shape.sums[0].in_runs;
    return (wz_portion){.count = split ? wz_round_up(terms * 3 / 8, 2) : terms};
}

/* False if the rules have said to abandon the sums. */
static bool queue_group(sums_job *job, const wz_sort_group *group)
{
    wz_msm_steps s = steps_of(job, group);
    const wz_gpu_scalars *scalars = group->sums[0]->scalars;
    uint64_t step = wz_pow2(group->sums[0]->bases->points.shape.slice_log);
    if (!s.given_buckets) wz_msm_clear_buckets(&s, 0);
    wz_portion next = first_portion(&s, group);
    do {
        wz_portion p = next;
        uint64_t end = p.first + p.count;
        next = (wz_portion){.first = end, .count = wz_min(step - end % step, scalars->count - end)};
        wz_msm_clear_counters(&s);
        sort_portion(&s, group, wz_bring_scalars(&s, scalars, p), p.first);
        wz_prefetch_scalars(&s, scalars, &next);
        if (!add_portion(job, group, p, next.count == 0)) return false;
    } while (next.count > 0 && !wz_gpu_failed(s.gpu));
    return true;
}

/* ---- All sums side by side ---- */

static void clear_sum(const wz_msm_steps *s, const wz_sort_group *group, size_t sum)
{
    (void)group;
    if (sum == 0) wz_msm_clear_counters(s);
    wz_msm_clear_buckets(s, sum);
}

static void sort_in_strand(const wz_msm_steps *s, const wz_sort_group *group, size_t sum)
{
    const wz_gpu_scalars *scalars = group->sums[0]->scalars;
    wz_gpu_strand(s->gpu);
    if (sum == 0) sort_portion(s, group, wz_array_part(scalars->array, 0, scalars->count), 0);
}

static void add_in_strand(const wz_msm_steps *s, const wz_sort_group *group, size_t sum)
{
    wz_gpu_strand(s->gpu);
    wz_msm_add_bases(s, sum, points_of(s, group->sums[sum]->bases, 0), s->shape->slice_terms);
}

static void fold_in_strand(const wz_msm_steps *s, const wz_sort_group *group, size_t sum)
{
    (void)group;
    wz_gpu_strand(s->gpu);
    wz_msm_fold_buckets(s, sum);
}

static void queue_side_by_side(sums_job *job, wz_gpu_msm *sums, size_t count)
{
    static void (*const stages[])(const wz_msm_steps *, const wz_sort_group *, size_t) = {
        clear_sum, sort_in_strand, add_in_strand, fold_in_strand};
    const wz_sort_group *groups = job->schedule.groups, *end = groups + job->schedule.count;
    for (size_t stage = 0; stage < WZ_COUNT(stages); stage++) {
        for (const wz_sort_group *group = groups; group < end; group++) {
            wz_msm_steps s = steps_of(job, group);
            for (size_t i = 0; i < group->shape.count; i++) stages[stage](&s, group, i);
        }
        wz_gpu_join_strands(job->gpu);
    }
    uint64_t length = 0;
    for (const wz_sort_group *group = groups; group < end; group++)
        for (size_t i = 0; i < group->shape.count; i++) length = export_sum(job, group, i, length);
    uint64_t ticket = download(job, length);
    for (size_t i = 0; i < count; i++) sums[i].ticket = ticket;
}

/* ---- Whole sums ---- */

void wz_gpu_msm_prepare(wz_gpu *gpu, const wz_group *g)
{
    wz_group_kernel(gpu, &wz_msm_import, g);
    wz_group_kernel(gpu, &wz_msm_accumulate, g);
    wz_group_kernel(gpu, &wz_msm_fold, g);
    wz_group_kernel(gpu, &wz_msm_export, g);
    for (wz_sort_step step = 0; step < WZ_SORT_STEPS; step++) wz_msm_sort_kernel(gpu, step);
}

static void count_uses(const wz_msm_schedule *schedule)
{
    for (const wz_sort_group *g = schedule->groups; g < schedule->groups + schedule->count; g++) {
        for (size_t i = 0; i < g->shape.count; i++) {
            g->sums[i]->bases->sums++;
            g->sums[i]->bases->long_sums += g->is_long[i];
        }
    }
}

void wz_gpu_msm_queue(wz_gpu *gpu, wz_workspace *workspace, wz_gpu_msm *sums, wz_window_sums *room,
                      size_t count, const wz_msm_rules *rules)
{
    sums_job job = {.gpu = gpu, .workspace = workspace, .rules = rules, .room = (char *)room};
    for (size_t i = 0; i < count; i++) {
        sums[i].windows = (wz_windows){0};
        sums[i].ticket = 0;
    }
    wz_msm_schedule *schedule = &job.schedule;
    wz_schedule_sums(gpu, schedule, workspace, sums, count,
                     rules ? &rules->limits : &wz_msm_unlimited);
    wz_workspace_fit(gpu, workspace, schedule->layout);
    count_uses(schedule);
    if (schedule->groups[0].shape.order == WZ_SIDE_BY_SIDE) {
        queue_side_by_side(&job, sums, count);
        return;
    }
    for (size_t i = 0; i < schedule->count && queue_group(&job, &schedule->groups[i]); i++)
        continue;
}
