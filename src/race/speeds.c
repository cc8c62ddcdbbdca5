/* The speed of a product on this CPU, and that beside the GPU's speeds for a report. */
#include <wezk/unstable.h>

#include "race/race.h"

enum { GAUGE_PRODUCTS = 128 };

static void multiply(const void *unused)
{
    (void)unused;
    const wz_field *f = wz_curve_find(WEZK_BN254)->fq;
    wz_fe x;
    wz_fe_from_u64(f, x.limb, 3);
    for (unsigned i = 1; i < GAUGE_PRODUCTS; i++) wz_fe_mul(f, x.limb, x.limb, x.limb);
}

double wz_product_seconds(wezk_context *ctx)
{
    return wz_gauge_cpu(ctx, multiply, NULL) / (double)GAUGE_PRODUCTS;
}

wezk_status wezk_measure_speeds(wezk_context *ctx, wezk_speeds *speeds)
{
    wz_gpu *gpu;
    wz_estimate estimate = {.what = "measuring", .gpu_bytes = UINT64_MAX, .needs_gpu = true};
    wezk_status status = wz_choose_engine(ctx, &gpu, estimate);
    if (status == WEZK_OK) status = wz_gpu_finish(gpu, WEZK_OK);
    if (status == WEZK_OK) status = wz_gpu_measure_again(gpu);
    if (status != WEZK_OK) return status;
    const wz_speeds *measured = wz_gpu_speeds(gpu);
    *speeds = (wezk_speeds){.products = measured->products,
                            .portable_products = measured->portable_products,
                            .cpu_products = (double)GAUGE_PRODUCTS / wz_time_gauge(multiply, NULL),
                            .bytes = measured->bytes,
                            .wait = 1 / measured->waits,
                            .lanes = wz_gpu_lanes(gpu),
                            .room = wz_gpu_budget(gpu)};
    return WEZK_OK;
}
