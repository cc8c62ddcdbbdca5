/* Checking the points of keys and proofs, with messages that name them. */
#ifndef WZ_GROTH16_POINT_CHECKS_H
#define WZ_GROTH16_POINT_CHECKS_H

#include <wezk/groth16.h>

#include "base/error.h"
#include "curve/curve.h"

enum { WZ_PI_A, WZ_PI_B, WZ_PI_C, WZ_PROOF_POINTS };

static inline const wz_group *wz_proof_group(const wz_curve *curve, int point)
{
    return point == WZ_PI_B ? curve->g2 : curve->g1;
}

/* As snarkjs's JSON has it: "pi_a". */
const char *wz_proof_name(int point);

/* Where a point starts in a wezk_proof. */
size_t wz_proof_offset(int point);

/* WEZK_ERR_INVALID for one of a proof's points that is not a finite point of its group. */
wezk_status wz_proof_point(wz_error *error, const wz_curve *curve, wz_affine *out,
                           const wezk_proof *proof, int point);

/* WEZK_ERR_FORMAT, under the given name, for a point that is not in its group. */
wezk_status wz_check_point(wz_error *error, const wz_group *g, const uint64_t *affine,
                           const char *name);

#endif
