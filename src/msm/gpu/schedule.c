#include "msm/gpu/schedule.h"

#include "curve/kernel.h"

typedef struct {
    const wz_gpu *gpu;
    const wz_msm_limits *limits;
    bool lavish; /* memory may be spent on speed, beyond what the limits were chosen for */
    wz_msm_schedule *schedule;
} scheduler;

/* Of a sum alone, or of a group by its first, which is of the largest points. */
static wz_msm_size size_of(const wz_gpu_msm *sum)
{
    const wz_gpu_scalars *scalars = sum->scalars;
    uint64_t finite = wz_min(scalars->count, sum->bases->finite);
    return (wz_msm_size){.group = sum->bases->group,
                         .count = scalars->count,
                         .live = scalars->density * (double)finite,
                         .bits = scalars->bits,
                         .slice_log = sum->bases->points.shape.slice_log};
}

/* ---- Sort groups ---- */

/* Once it is in the sorted list, an infinite base costs as much as any other, because its
 * invocation waits for its neighbours' additions. Costs are in additions in G1. */
static bool is_worth_a_sort(const wz_gpu *gpu, const wz_gpu_msm *sum)
{
    const double windows = 20, dispatching = wz_gpu_target(gpu)->software ? 0 : 20000;
    const wz_gpu_bases *bases = sum->bases;
    double finite = (double)bases->finite, infinite = (double)(bases->count - bases->finite);
    double digits = 1 + windows * sum->scalars->density;
    double sorting = 0.05 * windows * (double)bases->count + 0.15 * digits * finite + dispatching;
    return digits * infinite * (bases->group->degree == 2 ? 3 : 1) > sorting;
}

static bool sort_alike(const wz_gpu *gpu, const wz_gpu_msm *a, const wz_gpu_msm *b)
{
    if (a->scalars != b->scalars) return false;
    return (!is_worth_a_sort(gpu, a) && !is_worth_a_sort(gpu, b)) ||
           wz_gpu_bases_alike(a->bases, b->bases);
}

static void add_to_a_group(const scheduler *s, wz_gpu_msm *sum)
{
    wz_sort_group *group = s->schedule->groups, *end = group + s->schedule->count;
    while (group < end && !sort_alike(s->gpu, group->sums[0], sum)) group++;
    if (group == end) {
        group->masked = sum->bases->finite < sum->bases->count;
        s->schedule->count++;
    }
    group->shape.sums[group->shape.count].group = sum->bases->group;
    group->sums[group->shape.count++] = sum;
    group->masked = group->masked && wz_gpu_bases_alike(group->sums[0]->bases, sum->bases);
}

static void choose_shape(const scheduler *s, wz_sort_group *group)
{
    const wz_gpu_msm *first = group->sums[0];
    wz_msm_size size = size_of(first);
    wz_sort_shape *shape = &group->shape;
    shape->slice_terms = wz_msm_slice_terms(&size);
    shape->order = shape->slice_terms == size.count ? WZ_ONE_BY_ONE : WZ_SLICE_BY_SLICE;
    shape->copies_scalars = !wz_bound_in_place(first->scalars);
    shape->windows = shape->count == 1 && first->bases->table.buffer
                         ? first->bases->table_windows
                         : wz_choose_windows(s->gpu, &size, s->limits);
}

/* About how many entries the sort of a slice makes. */
static uint64_t likely_digits(const wz_sort_group *group)
{
    const wz_sort_shape *shape = &group->shape;
    const wz_gpu_msm *first = group->sums[0];
    double windows = shape->windows.count;
    double each =
        first->scalars->density < 1 - 1 / windows ? 1 + windows * first->scalars->density : windows;
    if (group->masked) each *= (double)first->bases->finite / (double)first->bases->count;
    return (uint64_t)(each * (double)shape->slice_terms);
}

/* ---- The order of the groups ---- */

static bool can_run_beside_others(const wz_sort_group *group)
{
    for (size_t i = 0; i < group->shape.count; i++)
        if (wz_gpu_bases_streamed(group->sums[i]->bases)) return false;
    return group->shape.order == WZ_ONE_BY_ONE && !group->shape.copies_scalars;
}

/* A short sum is mostly chains of additions, which leave the device nearly idle. So if all sums but
 * the last are short, they run side by side. */
static bool put_side_by_side(const scheduler *s)
{
    enum { SHORT_DIGITS = 1 << 21 };
    wz_sort_group *groups = s->schedule->groups, *last = groups + s->schedule->count - 1;
    if (!s->lavish) return false;
    for (const wz_sort_group *group = groups; group <= last; group++)
        if (!can_run_beside_others(group) || (group < last && likely_digits(group) > SHORT_DIGITS))
            return false;
    unsigned bench = 0;
    for (wz_sort_group *group = groups; group <= last; group++) {
        group->shape.order = WZ_SIDE_BY_SIDE;
        group->shape.bench = bench;
        bench += (unsigned)group->shape.count;
    }
    return true;
}

/* The last sum goes on in the buckets of one that may join it, unless that one's windows would cost
 * it more than the folding that is saved. */
static void share_buckets(const scheduler *s)
{
    wz_sort_group *giver = s->schedule->groups, *last = giver + s->schedule->count - 1;
    while (giver < last && !giver->sums[giver->shape.count - 1]->may_join) giver++;
    if (giver == last) return;
    wz_windows given = giver->shape.windows;
    wz_msm_size size = size_of(last->sums[0]);
    wz_windows own = last->shape.windows;
    if (!wz_entries_fit(s->gpu, &size, given) ||
        wz_adding_cost(&size, given) > wz_adding_cost(&size, own) + wz_folding_cost(own))
        return;
    last->shape.windows = given;
    wz_sort_group moved = *giver;
    for (; giver + 1 < last; giver++) giver[0] = giver[1];
    *giver = moved;
    giver->hands_on = true;
}

/* ---- Each sum's method ---- */

/* Runs need many additions for each inversion. With 64-bit integers, a four-limb G1 has too little
 * arithmetic for its bytes to gain from them, whatever the device. */
static bool suits_runs(const scheduler *s, const wz_sort_group *group, const wz_group *g)
{
    enum { LONG_DIGITS = 1 << 23 };
    const wz_target *target = wz_group_target(s->gpu, g);
    if (target->wide && g->degree == 1 && g->fq->limbs == 4) return false;
    return !target->software && likely_digits(group) >= LONG_DIGITS;
}

static void choose_methods(const scheduler *s, wz_sort_group *group)
{
    wz_sort_shape *shape = &group->shape;
    uint32_t forced = wz_tuned(wz_gpu_target(s->gpu)->tuning, &wz_knob_runs, 0);
    bool may_use_runs = s->lavish && shape->order != WZ_SIDE_BY_SIDE && shape->slice_terms > 0;
    /* Beside others, a sum needs more and shorter workgroups to finish evenly. */
    uint64_t likely = likely_digits(group) * (shape->order == WZ_SIDE_BY_SIDE ? 2 : 1);
    for (size_t i = 0; i < shape->count; i++) {
        wz_sum_shape *sum = &shape->sums[i];
        sum->threads =
            wz_choose_threads(s->gpu, sum->group, wz_slice_digits(shape), likely, s->limits);
        group->is_long[i] = may_use_runs && !forced && suits_runs(s, group, sum->group);
        sum->in_runs = (group->is_long[i] && group->sums[i]->bases->runs == WZ_RUNS_WON) ||
                       (may_use_runs && (forced == WZ_ALWAYS || group->sums[i]->in_runs));
    }
}

static void draft(const scheduler *s, wz_gpu_msm *sums, size_t count)
{
    wz_msm_schedule *schedule = s->schedule;
    *schedule = (wz_msm_schedule){0};
    for (size_t i = 0; i < count; i++) {
        add_to_a_group(s, &sums[i]);
        wz_layout_cover(&schedule->layout, wz_gpu_bases_layout(sums[i].bases));
    }
    for (size_t i = 0; i < schedule->count; i++) choose_shape(s, &schedule->groups[i]);
    if (schedule->count > 1 && !put_side_by_side(s)) share_buckets(s);
    for (size_t i = 0; i < schedule->count; i++) {
        choose_methods(s, &schedule->groups[i]);
        wz_layout_cover(&schedule->layout, wz_sort_layout(s->gpu, &schedule->groups[i].shape));
    }
}

void wz_schedule_sums(const wz_gpu *gpu, wz_msm_schedule *schedule, const wz_workspace *workspace,
                      wz_gpu_msm *sums, size_t count, const wz_msm_limits *limits)
{
    scheduler s = {.gpu = gpu, .limits = limits, .lavish = true, .schedule = schedule};
    draft(&s, sums, count);
    s.lavish = wz_workspace_can_afford(gpu, workspace, &schedule->layout);
    if (!s.lavish) draft(&s, sums, count);
}
