/* Which tier each of a device's fields and groups uses. Each is a *subject*, known by its name.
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

const char *wz_tier_name(wz_tier tier);

static inline wz_tier wz_target_tier(const wz_target *target)
{
    return target->f64 ? WZ_TIER_F64 : target->wide ? WZ_TIER_WIDE : WZ_TIER_PORTABLE;
}

/* Whether a tier may still race against the wide one for the subject. The f64 tier needs a device
 * that has passed the known-answer test of its arithmetic, in this process. The portable tier needs
 * to have come near in the device's speeds, as it does where 64-bit products are slow. */
bool wz_gpu_may_challenge(const wz_gpu *gpu, const char *subject, wz_tier tier);

/* This does nothing if it is settled already. `subject` is not copied. */
void wz_gpu_settle_tier(wz_gpu *gpu, const char *subject, wz_tier tier);

/* wz_gpu_target, but in the subject's tier. */
const wz_target *wz_gpu_target_for(const wz_gpu *gpu, const char *subject);

/* The same target in another tier. */
wz_target wz_target_in(wz_target target, wz_tier tier);

/* The tiers so far, such as "portable" or "wide, and f64 for bn254-g1, bn254-fr". */
const char *wz_gpu_tiers(const wz_gpu *gpu);

#endif
