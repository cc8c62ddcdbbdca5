/* Hemera's kernels, put together for a profile and a tier. */
#ifndef WZ_HEMERA_GPU_KERNELS_H
#define WZ_HEMERA_GPU_KERNELS_H

#include "hemera/job.h"

/* The kernel for a kind of job, which starts compiling if it is new. */
wz_kernel *wz_hemera_kernel(const wezk_hemera *hemera, wz_gpu *gpu, wz_hemera_job_kind kind);
unsigned wz_hemera_workgroup(const wz_target *target);

void wz_hemera_list_kernels(wz_catalogue *catalogue);

#endif
