/* The known-answer test that a device must pass before it is used. */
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

void wz_gpu_list_kernels(wz_catalogue *catalogue)
{
    catalogue->add(catalogue, &shader, &variant);
    catalogue->add(catalogue, &wz_fetch_shader, NULL);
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

wezk_status wz_gpu_self_test(wz_gpu *gpu)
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
