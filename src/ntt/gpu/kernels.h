/* The kernels of src/ntt/, and what the files that dispatch them share. */
#ifndef WZ_NTT_GPU_KERNELS_H
#define WZ_NTT_GPU_KERNELS_H

#include "field/kernel.h"
#include "ntt/gpu/transform.h"

/* The pointwise step, if any, that a pass does on its way in or out: see pass.wgsl. */
typedef enum { WZ_PLAIN, WZ_PRODUCT, WZ_SCALED, WZ_QUOTIENT, WZ_FUSED_STEPS } wz_fused_step;

extern const wz_recipe wz_ntt_passes[WZ_FUSED_STEPS], wz_ntt_powers, wz_ntt_cross;
extern const wz_shader wz_ntt_reverse;

/* A pass does at most this many stages. */
unsigned wz_ntt_tile_log(const wz_target *target, const wz_field *f);

/* The log of the part of a transform that lies in one slice. */
unsigned wz_ntt_local_log(const wz_gpu *gpu, const wz_domain *domain);

/* The points that a transform evaluates on: an inverse one uses 1/root and no shift. */
wz_domain wz_ntt_points(const wz_domain *domain, bool inverse);

wz_scalar wz_scalar_pow(const wz_field *f, wz_scalar base, uint64_t exponent);

/* The twiddles for stages that go down through the bits of an index, from natural order to
 * bit-reversed, or that ascend, the other way. Going down there is a table for each slice of a
 * transform. Going up there is one for all slices, and then the powers that each stage between
 * slices needs. */
const wz_array *wz_ntt_twiddles(wz_gpu *gpu, wz_gpu_ntt *ntt, bool inverse, bool ascending);

/* shift^-k for the coefficients k in the first slice of an inverse transform's output. */
const wz_array *wz_ntt_unshift(wz_gpu *gpu, wz_gpu_ntt *ntt, bool reversed);

#endif
