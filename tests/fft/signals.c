#include "signals.h"

float complex *random_signal(size_t samples)
{
    uint64_t seed = samples;
    float *parts = test_alloc(2 * samples, sizeof *parts);
    for (size_t i = 0; i < 2 * samples; i++)
        parts[i] = 0x1p-31F * (float)(int32_t)test_random(&seed);
    return (float complex *)parts;
}

float complex *transformed(wezk_context *ctx, const float complex *in, size_t length, size_t count,
                           wezk_fft_direction direction, const wezk_fft_options *options)
{
    wezk_fft_plan *plan;
    float complex *out = test_alloc(length * count, sizeof *out);
    assert_ok(ctx, wezk_fft_plan_create(ctx, &plan, length, options));
    assert_ok(ctx, wezk_fft(ctx, wezk_to_host(out), plan, direction, wezk_from_host(in), count));
    wezk_fft_plan_destroy(plan);
    return out;
}
