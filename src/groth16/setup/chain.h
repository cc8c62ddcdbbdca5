/* Short sums of multiples on the CPU. A *chain* adds up several with one series of doublings. */
#ifndef WZ_GROTH16_SETUP_CHAIN_H
#define WZ_GROTH16_SETUP_CHAIN_H

#include "curve/curve.h"

enum { WZ_CHAIN_TERMS = 64 }; /* that share their doublings */

/* A base times k, where k or -k is the coefficient, whichever is smaller: most are near 0 or r.
 * Digit i of k in non-adjacent form is bit i + 1 of 3k less bit i + 1 of k, and 3k < 2^256. */
typedef struct {
    const uint64_t *base;
    wz_scalar once, thrice;
    bool negated;
} wz_chain_term;

/* Zero it and set the group. */
typedef struct {
    const wz_group *g;
    wz_chain_term terms[WZ_CHAIN_TERMS];
    unsigned count, bits;
    wz_point total;
} wz_chain;

/* The coefficient is plain, and the base stays where it is until the sum is taken. */
void wz_chain_add(wz_chain *c, const uint64_t *base, wz_scalar coefficient);

/* Take the sum, and leave the chain empty. */
wz_point wz_chain_take(wz_chain *c);

/* The bits of a coefficient or of its negative, whichever has fewer. */
unsigned wz_coefficient_bits(const wz_field *fr, wz_scalar coefficient);

#endif
