/* The hashes with which every ceremony of a curve and power starts. */
#ifndef WZ_CEREMONY_POWERS_FIRST_CHALLENGE_H
#define WZ_CEREMONY_POWERS_FIRST_CHALLENGE_H

#include <wezk/ceremony.h>

#include "curve/curve.h"

/* The hash of nothing, which stands for the response before the first. */
wezk_ceremony_hash wz_no_response(void);

/* The hash of that and of a generator for each point, for a power from 1 to 28. It comes from a
 * table, because at power 28 it takes over 100 GB of hashing. */
wezk_ceremony_hash wz_first_challenge(const wz_curve *curve, unsigned power);

#endif
