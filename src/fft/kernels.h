/* The FFT's kernels. */
#ifndef WZ_FFT_KERNELS_H
#define WZ_FFT_KERNELS_H

#include "fft/schedule.h"
#include "gpu/gpu.h"

enum { WZ_FFT_STAGE_GROUP = 256 }; /* butterflies in a workgroup of a stage kernel */

/* The uniform of pass.wgsl and stage.wgsl. */
typedef struct {
    wz_complex load_scale, store_scale;
    uint32_t items; /* columns or butterflies */
    uint32_t length, done;
} wz_fft_params;

/* A kernel that works in place reads its output binding and has no input. */
wz_kernel *wz_fft_pass_kernel(wz_gpu *gpu, const wz_fft_pass *pass, bool in_place);

/* Our own stage of radix 2 or 4. */
wz_kernel *wz_fft_stage_kernel(wz_gpu *gpu, uint32_t radix);

wezk_status wz_fft_compile_stage(wz_gpu *gpu, wz_kernel **kernel, const char *wgsl);

/* Each length has kernels of its own, so this lists one length of each kind. */
void wz_fft_list_kernels(wz_catalogue *catalogue);

#endif
