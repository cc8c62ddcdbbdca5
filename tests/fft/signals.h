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

#endif
