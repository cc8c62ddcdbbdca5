/* Multi-scalar multiplication, the sum of scalars[i] * bases[i], on either engine.
 *
 * Bases are packed affine points as in curve.h; scalars are plain and below the group's order. Time
 * depends on the scalars. The GPU's sums are in msm/gpu/sum.h. */
#ifndef WZ_MSM_MSM_H
#define WZ_MSM_MSM_H

#include "context/context.h"
#include "curve/curve.h"

extern const wz_knob wz_knob_window_bits; /* the most bits in a digit, on either engine */
extern const wz_knob wz_knob_msm_threads; /* the GPU invocations that add digits to buckets */
/* These three choose a method. */
extern const wz_knob wz_knob_glv, wz_knob_runs, wz_knob_table;
enum { WZ_NEVER = 1, WZ_ALWAYS = 2 };

/* ---- On the CPU ---- */

/* For a sum within other work: it reports no progress, and so cannot be cancelled. */
wezk_status wz_msm_cpu(wezk_context *ctx, const wz_group *g, wz_point *sum, const uint64_t *bases,
                       const wz_scalar *scalars, size_t count);

/* ---- Multiples of the generator ---- */

/* points[i] = scalars[i] * g->generator, packed and affine. Each call stands alone and waits.
 * Secret scalars stay in the GPU's staging buffers until wz_gpu_drop_staging. */
wezk_status wz_fixed_base_cpu(wezk_context *ctx, const wz_group *g, uint64_t *points,
                              const wz_scalar *scalars, size_t count);
wezk_status wz_fixed_base_gpu(wezk_context *ctx, const wz_group *g, uint64_t *points,
                              const wz_scalar *scalars, size_t count);

void wz_msm_list_kernels(wz_catalogue *catalogue);

#endif
