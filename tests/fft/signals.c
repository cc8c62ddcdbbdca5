#include "signals.h"

#include <fftw3.h> /* after complex.h, which makes its numbers C's own */
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"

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

float complex *transformed_in_buffer(wezk_context *ctx, wezk_fft_plan *plan,
                                     const float complex *in, size_t length, size_t count,
                                     wezk_fft_direction direction)
{
    size_t bytes = length * count * sizeof *in;
    float complex *out = test_alloc(bytes, 1);
    wezk_buffer *buffer;
    assert_ok(ctx, wezk_buffer_create(ctx, &buffer, bytes));
    assert_ok(ctx, wezk_buffer_write(ctx, buffer, 0, in, bytes));
    assert_ok(ctx, wezk_fft(ctx, wezk_to_buffer(buffer, 0), plan, direction,
                            wezk_from_buffer(buffer, 0), count));
    assert_ok(ctx, wezk_buffer_read(ctx, out, bytes, buffer, 0));
    wezk_buffer_destroy(buffer);
    return out;
}

double complex *exact_transform(const float complex *in, size_t length, size_t count,
                                wezk_fft_direction direction)
{
    bool inverse = direction == WEZK_FFT_INVERSE;
    int n = (int)length;
    double complex *exact = test_alloc(length * count, sizeof *exact);
    fftw_plan plan = fftw_plan_many_dft(1, &n, (int)count, exact, NULL, 1, n, exact, NULL, 1, n,
                                        inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
    for (size_t i = 0; i < length * count; i++)
        exact[i] = (double complex)in[i] / (inverse ? n : 1);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
    return exact;
}

void forget_exact_transforms(void)
{
    fftw_cleanup();
}

double energy_of(const double complex *samples, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += creal(samples[i]) * creal(samples[i]) + cimag(samples[i]) * cimag(samples[i]);
    return sum;
}

double assert_accurate(const float complex *out, const float complex *in, size_t length,
                       size_t count, wezk_fft_direction direction)
{
    size_t samples = length * count;
    double complex *exact = exact_transform(in, length, count, direction);
    double energy = energy_of(exact, samples);
    for (size_t i = 0; i < samples; i++) exact[i] -= out[i];
    double difference = energy_of(exact, samples);
    free(exact);

    double error = difference == 0 ? 0 : sqrt(difference / energy);
    if (!(error <= (wz_is_pow2(length) ? 5e-7 : 2e-6)))
        fail_msg("length %zu, direction %d, first sample %g: the relative error is %g", length,
                 direction, crealf(in[0]), error);
    return error;
}
