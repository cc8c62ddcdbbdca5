/* What the FFT's test programs share. */
#ifndef TESTS_FFT_SIGNALS_H
#define TESTS_FFT_SIGNALS_H

#include <complex.h>

#include "support/support.h"

/* Seeded samples with both parts uniform in [-1, 1), for free(). */
float complex *random_signal(size_t samples);

/* Transform host rows with a plan of their own. The result is for free(). */
float complex *transformed(wezk_context *ctx, const float complex *in, size_t length, size_t count,
                           wezk_fft_direction direction, const wezk_fft_options *options);

/* Transform rows in place in a device buffer. The result is for free(). */
float complex *transformed_in_buffer(wezk_context *ctx, wezk_fft_plan *plan,
                                     const float complex *in, size_t length, size_t count,
                                     wezk_fft_direction direction);

/* FFTW's transform in double precision, for free(). */
double complex *exact_transform(const float complex *in, size_t length, size_t count,
                                wezk_fft_direction direction);

/* Free what FFTW keeps between transforms. */
void forget_exact_transforms(void);

/* The sum of the squared magnitudes. */
double energy_of(const double complex *samples, size_t count);

/* The rows together are within the stated error of FFTW's. Returns their relative error. */
double assert_accurate(const float complex *out, const float complex *in, size_t length,
                       size_t count, wezk_fft_direction direction);

#endif
