/* The known-answer tests: one that a device must pass before it is used, and one for f64. */
#include "base/bits.h"
#include "gpu/device.h"
#include "wgsl.h"

/* Some software drivers silently leave a loop after 65535 turns. */
enum { WORKGROUP = 32, COUNT = 2 * WORKGROUP, STEPS = 100000 };

static const wz_shader shader = {.name = "self-test", .source = wz_wgsl_gpu_self_test};

static void write_product(wz_text *out, const wz_target *target, const void *unused)
{
    (void)unused;
    wz_text_printf(out, "fn fold_product(a: u32, b: u32) -> u32 {\n    return %s;\n}\n",
                   target->wide ? "u32((u64(a) * u64(b)) >> 32u) ^ (a * b)" : "a * b");
}

static const wz_variant variant = {.name = "product", .write = write_product};

static void write_f64(wz_text *out, const wz_target *target, const void *unused)
{
    (void)target, (void)unused;
    wz_text_append(out, wz_wgsl_gpu_shader_f64);
}

static const wz_shader f64_shader = {.name = "self-test", .source = wz_wgsl_gpu_fused};
static const wz_variant f64_variant = {.name = "f64", .write = write_f64};

void wz_gpu_list_kernels(wz_catalogue *catalogue)
{
    catalogue->add(catalogue, &shader, &variant);
    catalogue->add(catalogue, &wz_fetch_shader, NULL);
    wz_gpu_list_gauges(catalogue);
    if (catalogue->target->f64) catalogue->add(catalogue, &f64_shader, &f64_variant);
}

static bool results_are_right(const uint32_t *results, const uint32_t *seeds, bool wide)
{
    /* All the steps together are one map x -> scale * x + shift. */
    uint32_t scale = 1, shift = 0, sum = 0;
    for (unsigned step = 0; step < STEPS; step++) {
        scale *= 0x9e3779b1;
        shift = shift * 0x9e3779b1 + 1;
    }
    for (unsigned i = 0; i < COUNT; i++) {
        uint32_t x = scale * seeds[i] + shift;
        uint64_t product = (uint64_t)x * seeds[i];
        if (results[1 + (i ^ (WORKGROUP - 1))] != (uint32_t)(product ^ (wide ? product >> 32 : 0)))
            return false;
        sum += x;
    }
    return results[0] == sum;
}

static wezk_status test_integers(wz_gpu *gpu)
{
    uint32_t steps = STEPS, seeds[COUNT], results[1 + COUNT] = {0};
    for (uint32_t i = 0; i < COUNT; i++) seeds[i] = ~(i * 0x85ebca6b);

    wz_kernel *kernel = wz_gpu_kernel(gpu, &shader, &variant);
    wz_span in = wz_gpu_alloc(gpu, sizeof seeds, "the self-test");
    wz_span out = wz_gpu_alloc(gpu, sizeof results, "the self-test");
    wz_gpu_write(gpu, in, seeds, sizeof seeds);
    wz_gpu_run(gpu, kernel, COUNT / WORKGROUP, WZ_PARAMS(steps), {in, out});
    wz_gpu_download(gpu, results, sizeof results, out);
    wz_gpu_free(gpu, &in);
    wz_gpu_free(gpu, &out);

    wezk_status status = wz_gpu_finish(gpu, WEZK_OK);
    if (status != WEZK_OK || results_are_right(results, seeds, gpu->facts.target.wide))
        return status;
    return wz_fail(gpu->options.error, WEZK_ERR_DEVICE,
                   "%s (%s) gave wrong results in the known-answer test; update its driver",
                   gpu->facts.adapter.name, gpu->facts.adapter.driver);
}

/* x y = high 2^52 - low, with high rounded to nearest, and to even after a tie. */
static void multiply_exactly(uint64_t halves[2], uint64_t x, uint64_t y)
{
    __extension__ typedef unsigned __int128 u128;
    u128 product = (u128)x * y;
    halves[0] = (uint64_t)((product + wz_pow2(51) - 1 + (product >> 52 & 1)) >> 52);
    halves[1] = (halves[0] << 52) - (uint64_t)product;
}

/* The pairs include the largest product, ties that round each way, and both kinds of near tie. A
 * multiplication that is rounded before the addition spoils nearly all the rest. */
static bool fma_is_fused(wz_gpu *gpu)
{
    const uint64_t values[] = {
        0, 1, 3, wz_pow2(51) - 1, wz_pow2(51), wz_pow2(51) + 1, 0x9e3779b97f4a7, wz_pow2(52) - 1};
    uint32_t count = WZ_COUNT(values) * WZ_COUNT(values);
    uint64_t pairs[WZ_COUNT(values) * WZ_COUNT(values)][2], expected[WZ_COUNT(pairs)][2],
        results[WZ_COUNT(pairs)][2] = {{0}};
    for (size_t i = 0; i < count; i++) {
        pairs[i][0] = values[i / WZ_COUNT(values)];
        pairs[i][1] = values[i % WZ_COUNT(values)];
        multiply_exactly(expected[i], pairs[i][0], pairs[i][1]);
    }
    wz_span in = wz_gpu_alloc(gpu, sizeof pairs, "the self-test");
    wz_span out = wz_gpu_alloc(gpu, sizeof results, "the self-test");
    wz_gpu_write(gpu, in, pairs, sizeof pairs);
    wz_gpu_run(gpu, wz_gpu_kernel(gpu, &f64_shader, &f64_variant), 1, WZ_PARAMS(count), {in, out});
    wz_gpu_download(gpu, results, sizeof results, out);
    wz_gpu_free(gpu, &in);
    wz_gpu_free(gpu, &out);
    return wz_gpu_finish(gpu, WEZK_OK) == WEZK_OK && memcmp(results, expected, sizeof results) == 0;
}

wezk_status wz_gpu_self_test(wz_gpu *gpu, bool *fused)
{
    bool wanted = wz_gpu_wants_f64(gpu);
    if (wanted) wz_gpu_kernel(gpu, &f64_shader, &f64_variant); /* The two compile side by side. */
    wezk_status status = test_integers(gpu);
    *fused = status == WEZK_OK && wanted && fma_is_fused(gpu);
    return wz_gpu_lost(gpu) ? WEZK_ERR_DEVICE : status;
}
