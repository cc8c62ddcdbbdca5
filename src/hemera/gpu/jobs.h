/* The GPU engine. These calls queue work, as in gpu/gpu.h, with a download for any result that
 * belongs on the host. */
#ifndef WZ_HEMERA_GPU_JOBS_H
#define WZ_HEMERA_GPU_JOBS_H

#include "hemera/gpu/kernels.h"
#include "hemera/gpu/layout.h"

/* The log of how many chunks' worth of bytes to have on the GPU at a time. */
unsigned wz_hemera_gpu_slice_log(const wz_gpu *gpu);

/* The most items of such a job that wz_hemera_gpu_job takes at once. */
uint64_t wz_hemera_gpu_items(const wz_gpu *gpu, const wz_hemera_job *job);

void wz_hemera_gpu_job(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job);
void wz_hemera_gpu_lists(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_lists *lists);

#endif
