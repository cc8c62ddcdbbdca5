/* Fq2 = Fq[u]/(u^2 + 1) over either base field. An element is c0 then c1, packed in 2 * limbs
 * words. Outputs may alias inputs, and all but the square root run in constant time. */
#ifndef WZ_FIELD_FQ2_H
#define WZ_FIELD_FQ2_H

#include "field/field.h"

/* Room for an element of Fq or Fq2. */
typedef uint64_t wz_fq2[2 * WZ_MAX_LIMBS];

void wz_fq2_add(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b);
void wz_fq2_sub(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b);
void wz_fq2_neg(const wz_field *f, uint64_t *out, const uint64_t *a);
void wz_fq2_copy(const wz_field *f, uint64_t *out, const uint64_t *a);

/* c0 - c1 * u, which is also a^q. */
void wz_fq2_conjugate(const wz_field *f, uint64_t *out, const uint64_t *a);

void wz_fq2_mul(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b);
void wz_fq2_square(const wz_field *f, uint64_t *out, const uint64_t *a);

/* a times k, an element of Fq that is no part of `out`. */
void wz_fq2_scale(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *k);

/* a * (k + u), for a small public k >= 1. */
void wz_fq2_mul_xi(const wz_field *f, uint64_t *out, const uint64_t *a, unsigned k);

/* 1/a, and 0 for 0. */
void wz_fq2_invert(const wz_field *f, uint64_t *out, const uint64_t *a);

/* Either square root. False, leaving `out` undefined, if a has none. */
bool wz_fq2_sqrt(const wz_field *f, uint64_t *out, const uint64_t *a);

#endif
