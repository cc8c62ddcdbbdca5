/* The discrete Fourier transform of complex single-precision samples.
 *
 * A sample is two floats, real then imaginary, as in C's float complex and NumPy's complex64. A row
 * is `length` samples, and a batch is rows one after another. Threads: as for the context. */
#ifndef WEZK_FFT_H
#define WEZK_FFT_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wezk_fft_plan wezk_fft_plan;

typedef enum {
    WEZK_FFT_FORWARD = 0, /* out[k] = the sum of in[j] exp(-2 pi i jk / length) */
    WEZK_FFT_INVERSE = 1  /* the same with +2 pi i, divided by length */
} wezk_fft_direction;

typedef struct {
    size_t size;
    /* A power of two from 2 to 256 asks for one GPU dispatch per stage of that radix, in place of
     * the fused kernels. The length must then be a power of two as well. */
    uint32_t stage_radix;
    /* The kernel for such a stage, under the contract in docs/fft.md; not kept after the call.
     * NULL is the library's own, of radix 2 or 4. */
    const char *stage_wgsl;
} wezk_fft_options;

/* Make a plan for rows of `length` samples: a power of two up to 2^24, or any number from 1 to
 * 2^22. The first transform on an engine builds its tables and kernels, and later ones reuse them.
 *
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT (also when stage_wgsl does not compile, with the compiler's
 * message), WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_fft_plan_create(wezk_context *ctx, wezk_fft_plan **plan,
                                                        size_t length,
                                                        const wezk_fft_options *options);
WEZK_API void wezk_fft_plan_destroy(wezk_fft_plan *plan);

/* The engine of the plan's latest transform, since each chooses its own; WEZK_ENGINE_NONE before
 * the first. */
WEZK_API wezk_engine wezk_fft_plan_engine(const wezk_fft_plan *plan);

/* Transform each of `count` rows, which may be 0. Both sides are in natural order.
 *
 * out  the same array as `in`, or one that does not overlap it.
 *
 * Each row's relative L2 error is at most 5e-7 if the length is a power of two, and 2e-6 if not.
 * That holds at any scale, whatever the other rows hold, provided that the row is finite and its
 * result fits single precision: no part is above FLT_MAX, and the result is zero or has a root mean
 * square of at least 4e-39 (1e-39 if the length is not a power of two).
 *
 * A result that does not fit has infinities for the parts that are too large, and subnormal floats
 * or zeros for those that are too small. If `out` is host memory, the call then returns
 * WEZK_ERR_FORMAT and names the first such row; all the other rows are still right. If `out` is a
 * device buffer, the call does not wait for the result, and so cannot tell. A row that holds an
 * infinity or a NaN gives a meaningless result, and no error.
 *
 * Returns WEZK_OK, WEZK_ERR_FORMAT, WEZK_ERR_ARGUMENT, WEZK_ERR_MEMORY, WEZK_ERR_DEVICE or
 * WEZK_ERR_CANCELLED. After any of the last four, `out` is undefined. */
WEZK_API WEZK_MUST_USE wezk_status wezk_fft(wezk_context *ctx, wezk_output out, wezk_fft_plan *plan,
                                            wezk_fft_direction direction, wezk_input in,
                                            size_t count);

/* Transform a NumPy .npy file along its last axis. It holds complex64, complex128, float32 or
 * float64, in either byte order and in C or Fortran order. The result has the same shape, and is
 * little-endian complex64 in C order. The whole array is held in memory.
 *
 * Doubles are rounded to floats first. WEZK_ERR_FORMAT refuses one that is too large for a float,
 * and a row that loses digits because its root mean square is below the limit above.
 *
 * Returns what wezk_fft does, or WEZK_ERR_IO. Nothing is written after a failure. */
WEZK_API WEZK_MUST_USE wezk_status wezk_fft_npy(wezk_context *ctx, wezk_sink out,
                                                wezk_fft_direction direction, wezk_source in);

#ifdef __cplusplus
}
#endif

#endif
