/* The race between the tiers, which settles that of each field and group. */
#ifndef WZ_RACE_RACE_H
#define WZ_RACE_RACE_H

#include "context/context.h"
#include "curve/curve.h"

/* wz_choose_engine, for a job over a curve's scalar field or groups. On a GPU this also settles the
 * tiers of all three, from the device's record, or else by a race that it adds to the record. A
 * device that the race finds wrong is refused like one that fails its known-answer test. */
wezk_status wz_choose_curve_engine(wezk_context *ctx, wz_gpu **gpu, const wz_curve *curve,
                                   wz_estimate estimate);

/* For an estimate: the seconds that this CPU takes for a product of four limbs, on one thread. */
double wz_product_seconds(wezk_context *ctx);

void wz_race_list_kernels(wz_catalogue *catalogue);

#endif
