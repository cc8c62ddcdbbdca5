/* The field of a pairing's values: Fq12 = Fq6[w]/(w^2 - v) over Fq6 = Fq2[v]/(v^3 - xi - u).
 * Outputs may alias inputs. */
#ifndef WZ_CURVE_FQ12_H
#define WZ_CURVE_FQ12_H

#include "curve/curve.h"

typedef struct {
    wz_fq2 c[3];
} wz_fq6;

typedef struct {
    wz_fq6 c[2];
} wz_fq12;

void wz_fq12_set_one(const wz_curve *curve, wz_fq12 *out);
bool wz_fq12_equal(const wz_curve *curve, const wz_fq12 *a, const wz_fq12 *b);

/* Twelve plain little-endian numbers of Fq's width, in the order of snarkjs's vk_alphabeta_12. */
void wz_fq12_to_plain(const wz_curve *curve, void *bytes, const wz_fq12 *a);

void wz_fq12_mul(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a, const wz_fq12 *b);
void wz_fq12_square(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a);
void wz_fq12_invert(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a);

/* Multiply by a line's value: y + x w + k w^3 on a D-type twist, k + x w^2 + y w^3 on an M-type. */
void wz_fq12_mul_line(const wz_curve *curve, wz_fq12 *a, const uint64_t *x, const uint64_t *y,
                      const uint64_t *k);

/* a^q */
void wz_fq12_frobenius(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a);

/* a^(q^6), which is 1/a in the cyclotomic subgroup, of order q^4 - q^2 + 1. */
void wz_fq12_conjugate(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a);

/* a^2, for a in that subgroup. */
void wz_fq12_cyclotomic_square(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a);

/* f^((q^12 - 1) / r) in place, to the further fixed power that pairing.h states. */
void wz_fq12_final_power(const wz_curve *curve, wz_fq12 *f);

#endif
