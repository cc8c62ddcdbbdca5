/* What the tests of powers of tau share. */
#ifndef TESTS_POWERS_COMMON_H
#define TESTS_POWERS_COMMON_H

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "support/arithmetic.h"
#include "support/groth16.h"

#define BN254_DATA "data/ceremony/bn254"
#define BLS12_381_DATA "data/ceremony/bls12381"

/* The beacon that takes pot0.ptau to beacon_only.ptau. */
static inline wezk_contribution_options coffee_beacon(void)
{
    return (wezk_contribution_options){.size = sizeof(wezk_contribution_options),
                                       .beacon = "\xc0\xff\xee",
                                       .beacon_length = 3,
                                       .beacon_exponent = 11};
}

#endif
