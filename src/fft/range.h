/* Keeping a transform within the range of single precision.
 *
 * Sums on the way can be 2^25 times a row's largest part, and products 2^-24 times, and a GPU may
 * treat anything below 2^-126 as zero. So each row is sorted by its largest part into a band. A
 * huge row is multiplied by 2^-96 on the way in and by 2^96 on the way out, and a tiny row the
 * other way about. Powers of two change no digits, so only the result itself can fail to fit.
 *
 * gpu/range.wgsl does the same on the GPU. */
#ifndef WZ_FFT_RANGE_H
#define WZ_FFT_RANGE_H

#include "base/error.h"
#include "fft/numbers.h"

/* A set of bands, in which the highest decides. It is empty for a row of zeros. */
typedef uint32_t wz_fft_bands;

enum {
    WZ_FFT_TINY = 1,      /* below 2^-64 */
    WZ_FFT_ORDINARY = 2,  /* left as it is */
    WZ_FFT_HUGE = 4,      /* 2^64 or more */
    WZ_FFT_NOT_FINITE = 8 /* an infinity or a NaN */
};

wz_fft_bands wz_fft_band_of(const wz_complex *row, size_t length);

/* What such a row is multiplied by on the way in. */
float wz_fft_band_factor(wz_fft_bands bands);

/* The least root mean square of a row that can be rounded to floats and keep the stated accuracy.
 */
double wz_fft_least_rms(size_t length);

/* Whether a row, at any alignment, reaches that. */
bool wz_fft_is_large_enough(const void *row, size_t length);

/* Refuse the first of `count` results that does not fit, given the bands of their inputs. */
wezk_status wz_fft_check_results(wz_error *error, const void *results, const wz_fft_bands *bands,
                                 size_t length, size_t count);

#endif
