/* The host's part of a sum on the GPU: from a point for each bit of the scalars to their total. */
#include "base/memory.h"
#include "msm/gpu/sum.h"

/* The threads for one sum. Each has some of the windows, but the top one must do every doubling. */
enum { MOST_PARTS = 4 };

typedef struct {
    const wz_gpu_msm *sums;
    size_t count;
    unsigned parts;
    wz_point totals[MOST_PARTS * WZ_MOST_SUMS]; /* by part, and then by sum */
} combination;

/* Horner's rule over one window's bits, or only its doublings. Slot 0 has the sum of all its
 * buckets, which weighs 1, and slot j + 1 has the sum that weighs 2^j. A window of w bits has
 * 2^(w - 1) buckets, so its top bit has no sum and is only a doubling. */
static void take_window(wz_point *total, const wz_gpu_msm *sum, unsigned window, bool adding)
{
    const wz_group *g = sum->bases->group;
    size_t bytes = wz_bucket_bytes(g);
    const char *slots = (const char *)sum->window_sums + window * sum->windows.width * bytes;
    wz_point term = {{0}};
    wz_point_double(g, total, total);
    for (unsigned slot = wz_window_width(sum->windows, window); slot-- > 0;) {
        if (slot > 0) wz_point_double(g, total, total);
        if (!adding) continue;
        memcpy(&term, slots + slot * bytes, bytes);
        wz_point_add(g, total, total, &term);
    }
    wz_wipe(&term, sizeof term);
}

static void combine_part(void *user, size_t task, unsigned worker)
{
    (void)worker;
    combination *c = user;
    const wz_gpu_msm *sum = &c->sums[task % c->count];
    unsigned sets = wz_bucket_sets(sum->windows), left = c->parts - (unsigned)(task / c->count);
    unsigned first = sets * (left - 1) / c->parts, end = sets * left / c->parts;
    for (unsigned window = end; window-- > 0;)
        take_window(&c->totals[task], sum, window, window >= first);
}

wezk_status wz_gpu_msm_results(wezk_context *ctx, wz_point *out, const wz_gpu_msm *sums,
                               size_t count)
{
    if (count == 0) return WEZK_OK;
    for (size_t i = 0; i < count; i++) {
        wezk_status status = wz_gpu_await(ctx->gpu, sums[i].ticket);
        if (status != WEZK_OK) return status;
    }
    unsigned parts = (unsigned)wz_min(wz_max(wz_pool_threads(ctx->pool) / count, 1), MOST_PARTS);
    combination c = {.sums = sums, .count = count, .parts = parts};
    wz_parallel(ctx->pool, parts * count, combine_part, &c);
    memcpy(out, c.totals, count * sizeof *out);
    for (size_t i = count; i < parts * count; i++)
        wz_point_add(sums[i % count].bases->group, &out[i % count], &out[i % count], &c.totals[i]);
    wz_wipe(&c, sizeof c);
    return WEZK_OK;
}
