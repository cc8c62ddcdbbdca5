/* Small transforms written out in WGSL. */
#ifndef WZ_FFT_GPU_BUTTERFLY_H
#define WZ_FFT_GPU_BUTTERFLY_H

#include "base/text.h"

/* Append `fn dftR(x: array<vec2f, R>) -> array<vec2f, R>` for R = radix, and those that it calls.
 * `written` has bit R set for each that is already there. */
void wz_fft_write_butterfly(wz_text *out, uint64_t *written, uint32_t radix);

#endif
