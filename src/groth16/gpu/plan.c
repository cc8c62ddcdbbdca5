#include "groth16/gpu/plan.h"

#include <inttypes.h>

#include "base/bits.h"
#include "groth16/gpu/matrix.h"
#include "ntt/gpu/transform.h"

enum {
    /* Slices of a quarter of the rows, or of 2^20, cost the sums little speed. A key is
     * streamed only if it does not fit whole at that scale. */
    MODEST_SLICES_LOG = 2,
    MODEST_SCALE = 20,
    /* Slices under a 256th of the rows would cost much time and save under 5% of the room. */
    MOST_SLICES_LOG = 8
};

typedef struct {
    uint64_t bytes, slice_bytes;
} section;

/* A plan at one scale, before any section has been given room. */
typedef struct {
    wz_gpu_plan plan;
    section sections[WZ_SECTIONS];
    uint64_t fixed;      /* what stays on the device besides the sections */
    uint64_t key, slice; /* all of the sections, and the longest slice of any */
} draft;

static void add_section(draft *d, int which, uint64_t count, size_t item_bytes, unsigned slice_log)
{
    section *s = &d->sections[which];
    *s = (section){count * item_bytes, wz_min(count, wz_pow2(slice_log)) * item_bytes};
    d->key += s->bytes;
    d->slice = wz_max(d->slice, s->slice_bytes);
}

static draft draft_at(const wz_gpu *gpu, const wz_key_parts *parts, unsigned scale)
{
    unsigned slice_log = (unsigned)wz_min(wz_msm_slice_log(gpu), scale);
    uint64_t count = wz_max(wz_share_count(parts, WZ_QUERY_A), wz_share_count(parts, WZ_QUERY_H));
    uint64_t terms = parts->terms.length / sizeof(wz_term);
    uint64_t rows = wz_pow2(parts->quotient.coset.log_n);
    wz_msm_size size = {parts->curve->g2, count, (double)count, parts->curve->fr->bits, slice_log};

    draft d = {{slice_log, slice_log, wz_msm_limits_at(gpu, &size, scale)}};
    d.plan.scratch = wz_msm_working_bytes(gpu, &size, WZ_MAX_SHARED_SUMS - 1, &d.plan.limits) +
                     wz_gpu_matrix_working_bytes(wz_min(terms, wz_pow2(slice_log)));
    d.fixed = (parts->wires + 3 * rows) * sizeof(wz_scalar) +
              wz_gpu_quotient_table_bytes(gpu, &parts->quotient);
    add_section(&d, WZ_TERMS, terms, sizeof(wz_term), slice_log);
    for (wz_query query = 0; query < WZ_QUERIES; query++) {
        size_t point_bytes = wz_affine_bytes(wz_query_group(parts->curve, query));
        add_section(&d, (int)query, wz_share_count(parts, query), point_bytes, slice_log);
        d.fixed += wz_gpu_bases_overhead(wz_share_count(parts, query), slice_log);
    }
    return d;
}

static uint64_t least_bytes(const draft *d)
{
    return d->fixed + d->plan.scratch + d->slice;
}

static bool fits_whole(const draft *d, uint64_t room)
{
    return d->fixed + d->plan.scratch + d->key <= room;
}

/* Once the key must be streamed, working memory may take half of what is not fixed. */
static bool is_balanced(const draft *d, uint64_t room)
{
    return least_bytes(d) + d->plan.scratch + d->slice <= room;
}

/* The terms stay first, since the host has to check them each time they are read. Returns the bytes
 * that are streamed. */
static uint64_t share_out(draft *d, uint64_t room)
{
    uint64_t spare = room - least_bytes(d), streamed = 0;
    d->plan.scratch += d->slice;
    for (int which = WZ_TERMS; which >= 0; which--) {
        section s = d->sections[which];
        uint64_t kept = s.bytes <= spare ? s.bytes : spare / s.slice_bytes * s.slice_bytes;
        if (kept < s.bytes) d->plan.streamed[which] = wz_div_up(s.bytes - kept, s.slice_bytes);
        spare -= kept;
        streamed += s.bytes - kept;
    }
    return streamed;
}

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

wezk_status wz_gpu_plan_key(wezk_context *ctx, wz_gpu_plan *plan, const wz_key_parts *parts)
{
    wz_gpu *gpu = ctx->gpu;
    uint64_t budget = ctx->options.gpu_memory, taken = wz_gpu_committed(gpu);
    *plan = (wz_gpu_plan){wz_msm_slice_log(gpu), wz_gpu_matrix_slice_log(gpu), wz_msm_unlimited};
    if (!budget) return WEZK_OK;

    uint64_t room = budget - wz_min(taken, budget);
    draft d = choose_scale(gpu, parts, room);
    uint64_t least = taken + least_bytes(&d);
    if (least > budget)
        return wz_fail(&ctx->error, WEZK_ERR_MEMORY,
                       "the GPU memory budget of %" PRIu64 " bytes is too small for this %s; the "
                       "least that would do is %" PRIu64 " bytes (%" PRIu64 " MiB)",
                       budget, parts->share.count > 1 ? "share of the key" : "key", least,
                       mebibytes(least));
    uint64_t streamed = fits_whole(&d, room) ? 0 : share_out(&d, room);
    if (streamed)
        wz_log(ctx, "the key: %" PRIu64 " of its %" PRIu64 " MiB are streamed for each proof",
               mebibytes(streamed), mebibytes(d.key));
    *plan = d.plan;
    return WEZK_OK;
}
