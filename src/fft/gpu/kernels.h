/* The FFT's kernels. */
#ifndef WZ_FFT_GPU_KERNELS_H
#define WZ_FFT_GPU_KERNELS_H

#include "fft/gpu/schedule.h"
#include "gpu/gpu.h"

enum { WZ_FFT_GROUP = 256 }; /* invocations in a workgroup of a stage kernel, or of the survey */

/* The uniforms of pass.wgsl, stage.wgsl and survey.wgsl, which describe their members. */
typedef struct {
    wz_complex load_scale, store_scale;
    uint32_t columns, length, records;
} wz_fft_pass_params;

typedef struct {
    wz_complex load_scale, store_scale;
    uint32_t butterflies, length, done, is_last;
} wz_fft_stage_params;

typedef struct {
    uint32_t invocations, per_row, length;
} wz_fft_survey_params;

/* A kernel that works in place reads its output binding and has no input. */
wz_kernel *wz_fft_pass_kernel(wz_gpu *gpu, const wz_fft_pass *pass, bool in_place);

/* What finds the rows' bands before the first stage kernel. */
wz_kernel *wz_fft_survey_kernel(wz_gpu *gpu);

/* Our own stage of radix 2 or 4. */
wz_kernel *wz_fft_stage_kernel(wz_gpu *gpu, uint32_t radix);

/* A caller's stage, for wz_gpu_release. */
wezk_status wz_fft_compile_stage(wz_gpu *gpu, wz_kernel **kernel, const char *wgsl);

/* Each length has kernels of its own, so this lists one length of each kind. */
void wz_fft_list_kernels(wz_catalogue *catalogue);

#endif
