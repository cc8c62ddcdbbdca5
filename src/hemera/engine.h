/* Choosing an engine and running jobs on it. Wherever a `gpu` is taken, NULL stands for the CPU. */
#ifndef WZ_HEMERA_ENGINE_H
#define WZ_HEMERA_ENGINE_H

#include "hemera/cpu.h"
#include "hemera/gpu/jobs.h"

/* The size of a public call, from which its time on each engine is estimated. */
typedef struct {
    const char *what;
    double permutations;
    double chain;      /* the most of them that must follow one another */
    double host_bytes; /* that the GPU would have to be sent or send back */
    bool needs_gpu;
} wz_hemera_cost;

/* Choose the engine for a public call, which then ends with wz_hemera_end on every path. */
wezk_status wz_hemera_begin(wezk_hemera *hemera, wz_gpu **gpu, wz_hemera_cost cost);

/* Each waits for downloads, and returns `status` or else the GPU's failure. */
wezk_status wz_hemera_send(wezk_hemera *hemera, wz_gpu *gpu, wezk_status status);
wezk_status wz_hemera_end(wezk_hemera *hemera, wz_gpu *gpu, wezk_status status);

/* Whether the CPU is to take over the call, after wz_hemera_send has returned `status`. If so,
 * `*gpu` becomes NULL. */
bool wz_hemera_fall_back(wezk_hemera *hemera, wz_gpu **gpu, wezk_status status);

/* The log of how many chunks to work on at a time. */
unsigned wz_hemera_slice_log(const wezk_hemera *hemera, const wz_gpu *gpu);

/* Do a job slice by slice, or on the GPU queue it. Progress is reported if there is a `stage`. */
wezk_status wz_hemera_run(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job,
                          const char *stage);

/* Run a job and wait for its downloads. If its arrays are in host memory, it may fall back. */
wezk_status wz_hemera_complete(wezk_hemera *hemera, wz_gpu **gpu, const wz_hemera_job *job,
                               const char *stage);

#endif
