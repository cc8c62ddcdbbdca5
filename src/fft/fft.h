/* A plan, and the two engines that run one.
 *
 * Both engines know only the forward transform. The inverse is the conjugate of the forward
 * transform of the conjugate, divided by the length. A job's load_scale and store_scale do that.
 *
 * Bluestein's method turns any length n into a cyclic convolution of a power-of-two size:
 *     out[k] = chirp[k] * the sum of (in[j] chirp[j]) conjugate(chirp[k - j]). */
#ifndef WZ_FFT_FFT_H
#define WZ_FFT_FFT_H

#include <wezk/fft.h>

#include "context/context.h"
#include "fft/gpu/kernels.h"
#include "fft/range.h"

typedef struct wz_fft_device wz_fft_device;

struct wezk_fft_plan {
    wezk_context *ctx;
    uint32_t length;
    uint32_t size; /* of the transforms that do the work: `length`, or Bluestein's */

    /* For Bluestein's method only. */
    wz_complex *chirp;    /* exp(-pi i k^2 / length) for k < length */
    wz_complex *response; /* the transform of the conjugate chirp, divided by `size` */

    /* For one dispatch per stage only. */
    uint32_t stage_radix;
    wz_kernel *stage_kernel; /* the caller's, or NULL */

    /* Each engine makes its own on first use. */
    wz_complex *roots; /* all those of order `size` */
    wz_fft_device *device;
    wz_workspace workspace;

    wezk_engine engine; /* of the latest transform */
};

/* A checked call. An array is on the device if its span has a buffer, and on the host if not. */
typedef struct {
    wezk_fft_plan *plan;
    size_t count;
    const char *in;
    char *out;
    wz_span in_span, out_span;
    wz_complex load_scale, store_scale; /* factors for the real and the imaginary part */
    wz_fft_bands
        *bands; /* gets those of each input row if `out` is on the host, and else is NULL */
} wz_fft_job;

wezk_status wz_fft_cpu(const wz_fft_job *job);

/* The forward transform of plan->size samples, in place. */
wezk_status wz_fft_cpu_in_place(wezk_fft_plan *plan, wz_complex *samples);

/* For an estimate: the seconds that this CPU takes for a butterfly of radix 2, on one thread. */
double wz_fft_butterfly_seconds(wezk_context *ctx);

/* How much of a failed job's result has reached the host, with its bands. */
typedef struct {
    size_t rows;
    bool part_of_a_row; /* and some of the next */
} wz_fft_progress;

wezk_status wz_fft_gpu(wz_gpu *gpu, const wz_fft_job *job, wz_fft_progress *arrived);
void wz_fft_device_free(wz_gpu *gpu, wz_fft_device *device);

#endif
