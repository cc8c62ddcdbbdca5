#include "groth16/gpu/plan.h"

#include <inttypes.h>

#include "base/bits.h"
#include "groth16/gpu/matrix.h"
#include "ntt/gpu/transform.h"

/* A plan is drafted at a *scale*: the log of its longest slices, and of what its working memory is
 * in proportion to. Smaller scales take less memory and more time. */
enum {
    /* Down to slices of 2^20, or of a quarter of the rows if that is less, the sums lose little
     * speed. A key is streamed only if it does not fit whole at that scale. */
    MODEST_SCALE = 20,
    MODEST_SLICES_LOG = 2,
    /* Slices under a 256th of the rows would cost much time and save under 5% of the room. */
    MOST_SLICES_LOG = 8
};

/* A plan at one scale, before it is known which slices are streamed. */
typedef struct {
    wz_gpu_plan plan;
    wz_shape sections[WZ_SECTIONS];
    uint64_t key_bytes;            /* of all the sections */
    uint64_t fixed_bytes;          /* of what else stays on the device */
    wz_workspace_layout streaming; /* plan.working, with room to stream any section */
} draft;

static wz_gpu_plan unlimited_plan(const wz_gpu *gpu, const wz_key_parts *parts)
{
    return (wz_gpu_plan){.witness = wz_ntt_shape(gpu, parts->wires),
                         .rows = wz_ntt_shape(gpu, wz_pow2(parts->quotient.coset.log_n)),
                         .slice_log = wz_msm_slice_log(gpu),
                         .term_slice_log = wz_gpu_matrix_slice_log(gpu),
                         .limits = wz_msm_unlimited};
}

static wz_gpu_plan plan_at(const wz_gpu *gpu, const wz_key_parts *parts, unsigned scale)
{
    const wz_curve *curve = parts->curve;
    wz_gpu_plan plan = unlimited_plan(gpu, parts);
    plan.term_slice_log = plan.slice_log = (unsigned)wz_min(plan.slice_log, scale);
    uint64_t count = wz_max(wz_share_count(parts, WZ_QUERY_A), wz_share_count(parts, WZ_QUERY_H));
    wz_msm_size size = {.group = curve->g2,
                        .count = count,
                        .live = (double)count,
                        .bits = curve->fr->bits,
                        .slice_log = plan.slice_log};
    plan.limits = wz_msm_limits_at(gpu, &size, scale);

    /* At worst the witness's four sums use one sort, with G2's first as the prover has it. */
    wz_sort_shape sort = {.count = WZ_SUMS_PER_SORT,
                          .sums = {{.group = curve->g2},
                                   {.group = curve->g1},
                                   {.group = curve->g1},
                                   {.group = curve->g1}},
                          .order = wz_msm_slice_terms(&size) == count ? WZ_ONE_BY_ONE
                                                                      : WZ_SLICE_BY_SLICE,
                          .slice_terms = wz_msm_slice_terms(&size),
                          .copies_scalars = parts->share.index > 0};
    plan.working = wz_largest_sort_layout(gpu, sort, size.bits, &plan.limits);
    wz_layout_cover(&plan.working,
                    wz_gpu_matrix_layout(wz_terms_shape(parts, plan.term_slice_log), 0));
    return plan;
}

static draft draft_at(const wz_gpu *gpu, const wz_key_parts *parts, unsigned scale)
{
    draft d = {.plan = plan_at(gpu, parts, scale)};
    d.fixed_bytes = wz_shape_bytes(d.plan.witness) + WZ_ROW_ARRAYS * wz_shape_bytes(d.plan.rows) +
                    wz_gpu_quotient_table_bytes(gpu, &parts->quotient);
    d.sections[WZ_TERMS] = wz_terms_shape(parts, d.plan.term_slice_log);
    for (wz_query query = 0; query < WZ_QUERIES; query++) {
        d.sections[query] = wz_bases_shape(wz_query_group(parts->curve, query),
                                           wz_share_count(parts, query), d.plan.slice_log);
        /* B1 may come later, and a budget that takes the key must take it then too. */
        d.fixed_bytes +=
            wz_shape_bytes(wz_reports_shape(d.sections[query == WZ_QUERY_B1 ? WZ_QUERY_A : query]));
    }
    d.streaming = d.plan.working;
    for (size_t i = 0; i < WZ_SECTIONS; i++) {
        d.key_bytes += wz_shape_bytes(d.sections[i]);
        wz_layout_cover(&d.streaming, wz_stream_layout(d.sections[i]));
    }
    return d;
}

/* What the draft takes if every section is streamed. */
static uint64_t least_bytes(const draft *d)
{
    return d->fixed_bytes + wz_layout_bytes(&d->streaming);
}

static bool fits_whole(const draft *d, uint64_t room)
{
    return d->fixed_bytes + wz_layout_bytes(&d->plan.working) + d->key_bytes <= room;
}

/* Once the key must be streamed, working memory may take half of what is not fixed. */
static bool is_balanced(const draft *d, uint64_t room)
{
    return d->fixed_bytes + 2 * wz_layout_bytes(&d->streaming) <= room;
}

/* Keep as many slices on the device as there is room for, and return the bytes that are streamed.
 * The terms come first, since the host has to check them each time they are read. */
static uint64_t keep_what_fits(draft *d, uint64_t room)
{
    uint64_t spare = room - least_bytes(d), streamed = 0;
    d->plan.working = d->streaming;
    for (int which = WZ_TERMS; which >= 0; which--) {
        wz_shape all = d->sections[which];
        if (wz_shape_bytes(all) > spare)
            d->plan.streamed[which] = wz_shape_slices(all) - spare / wz_shape_slice_bytes(all);
        uint64_t kept = wz_shape_bytes(wz_shape_drop_last(all, d->plan.streamed[which]));
        spare -= kept;
        streamed += wz_shape_bytes(all) - kept;
    }
    return streamed;
}

/* The largest scale at which the key fits whole, or else the largest that is modest and balanced.
 */
static draft choose_scale(const wz_gpu *gpu, const wz_key_parts *parts, uint64_t room)
{
    unsigned log_n = parts->quotient.coset.log_n;
    for (unsigned scale = WZ_FULL_SCALE;; scale--) {
        draft d = draft_at(gpu, parts, scale);
        bool modest = scale <= MODEST_SCALE && scale + MODEST_SLICES_LOG <= log_n;
        bool last = scale == WZ_LEAST_SCALE || scale + MOST_SLICES_LOG <= log_n;
        if (last || fits_whole(&d, room) || (modest && is_balanced(&d, room))) return d;
    }
}

static uint64_t mebibytes(uint64_t bytes)
{
    return wz_div_up(bytes, wz_pow2(20));
}

static wezk_status refuse(wezk_context *ctx, const wz_key_parts *parts, uint64_t least)
{
    uint64_t budget = wz_gpu_budget(ctx->gpu);
    const char *what = parts->share.count > 1 ? "share of the key" : "key";
    if (budget != ctx->options.gpu_memory)
        return wz_fail(&ctx->error, WEZK_ERR_MEMORY,
                       "%s has %" PRIu64 " MiB to spare, and this %s needs %" PRIu64
                       " MiB even when it is streamed",
                       wz_gpu_adapter(ctx->gpu)->name, budget >> 20, what, mebibytes(least));
    return wz_fail(&ctx->error, WEZK_ERR_MEMORY,
                   "the GPU memory budget of %" PRIu64 " bytes is too small for this %s; the "
                   "least that would do is %" PRIu64 " bytes (%" PRIu64 " MiB)",
                   budget, what, least, mebibytes(least));
}

wezk_status wz_gpu_plan_key(wezk_context *ctx, wz_gpu_plan *plan, const wz_key_parts *parts)
{
    wz_gpu *gpu = ctx->gpu;
    uint64_t budget = wz_gpu_budget(gpu), taken = wz_gpu_committed(gpu);
    *plan = unlimited_plan(gpu, parts);
    if (!budget) return WEZK_OK;

    uint64_t room = budget - wz_min(taken, budget);
    draft d = choose_scale(gpu, parts, room);
    /* With room twice over, no limit is needed unless one was asked for. */
    if (!ctx->options.gpu_memory && fits_whole(&d, room / 2)) return WEZK_OK;
    if (taken + least_bytes(&d) > budget) return refuse(ctx, parts, taken + least_bytes(&d));
    uint64_t streamed = fits_whole(&d, room) ? 0 : keep_what_fits(&d, room);
    if (streamed)
        wz_log(ctx, "the key: %" PRIu64 " of its %" PRIu64 " MiB are streamed for each proof",
               mebibytes(streamed), mebibytes(d.key_bytes));
    *plan = d.plan;
    return WEZK_OK;
}
