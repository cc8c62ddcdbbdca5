/* Which of a device's fields and groups use the f64 tier. Each is a *subject*, known by its name.
 *
 * Tiers have different Montgomery radices, so all the kernels over a subject must have the same
 * one. A subject's tier is therefore settled once for the life of the device: by a race, or else by
 * its first kernel. No data passes from one subject to another in Montgomery form. */
#ifndef WZ_GPU_TIERS_H
#define WZ_GPU_TIERS_H

#include "gpu/gpu.h"

/* The values of the `tier` override. The last races where a software adapter would not. */
typedef enum { WZ_TIER_PORTABLE = 1, WZ_TIER_WIDE, WZ_TIER_F64, WZ_TIER_RACE } wz_tier;
extern const wz_knob wz_knob_tier;

/* Whether the subject's tier is still for a race to settle. That needs a device that has passed the
 * known-answer test of its f64 arithmetic, in this process. */
bool wz_gpu_tier_is_open(const wz_gpu *gpu, const char *subject);

/* This does nothing if it is settled already. `subject` is not copied. */
void wz_gpu_settle_tier(wz_gpu *gpu, const char *subject, bool f64);

/* wz_gpu_target, but with `f64` set if that is the subject's tier. */
const wz_target *wz_gpu_target_for(const wz_gpu *gpu, const char *subject);

/* The tiers so far, such as "portable" or "wide, and f64 for bn254-g1, bn254-fr". */
const char *wz_gpu_tiers(const wz_gpu *gpu);

#endif
