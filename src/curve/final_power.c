/* The final exponentiation of the pairing. */
#include "curve/digits.h"
#include "curve/fq12.h"

/* a / b, in the cyclotomic subgroup. */
static void divide(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a, const wz_fq12 *b)
{
    wz_fq12 inverse;
    wz_fq12_conjugate(curve, &inverse, b);
    wz_fq12_mul(curve, out, a, &inverse);
}

/* a^z, in the cyclotomic subgroup. A table of odd powers pays only if many bits of z are set. */
static void pow_z(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a)
{
    bool dense = __builtin_popcountll(curve->z) > 16;
    int digits[WZ_MAX_DIGITS] = {0}, largest = dense ? 7 : 1;
    unsigned length = wz_signed_digits(digits, curve->z, largest);
    wz_fq12 odd[4] = {*a}, power;
    if (dense) wz_fq12_cyclotomic_square(curve, &power, a);
    for (int i = 1; i <= largest / 2; i++) wz_fq12_mul(curve, &odd[i], &odd[i - 1], &power);

    for (unsigned i = length; i-- > 0;) {
        if (i == length - 1) {
            power = odd[digits[i] / 2];
            continue;
        }
        wz_fq12_cyclotomic_square(curve, &power, &power);
        if (digits[i] > 0) wz_fq12_mul(curve, &power, &power, &odd[digits[i] / 2]);
        if (digits[i] < 0) divide(curve, &power, &power, &odd[-digits[i] / 2]);
    }
    if (curve->z_is_negative) wz_fq12_conjugate(curve, &power, &power);
    *out = power;
}

/* f^q * a */
static void horner_step(const wz_curve *curve, wz_fq12 *f, const wz_fq12 *a)
{
    wz_fq12_frobenius(curve, f, f);
    wz_fq12_mul(curve, f, f, a);
}

/* Fuentes-Castaneda, Knapp and Rodriguez-Henriquez (2011). With a = 12z^3 + 6z^2 + 6z and
 * b = a - 2z, the exponent is (b - 1) q^3 + a q^2 + b q + a + 6z^2 + 1. */
static void hard_part_bn(const wz_curve *curve, wz_fq12 *f)
{
    wz_fq12 f_2z, f_6z, f_6zz, a, b, last;
    pow_z(curve, &f_2z, f);
    wz_fq12_cyclotomic_square(curve, &f_2z, &f_2z);
    wz_fq12_cyclotomic_square(curve, &f_6z, &f_2z);
    wz_fq12_mul(curve, &f_6z, &f_6z, &f_2z);
    pow_z(curve, &f_6zz, &f_6z);
    wz_fq12_cyclotomic_square(curve, &a, &f_6zz);
    pow_z(curve, &a, &a);
    wz_fq12_mul(curve, &a, &a, &f_6zz);
    wz_fq12_mul(curve, &a, &a, &f_6z);
    divide(curve, &b, &a, &f_2z);
    wz_fq12_mul(curve, &last, &a, &f_6zz);
    wz_fq12_mul(curve, &last, &last, f);

    divide(curve, f, &b, f);
    horner_step(curve, f, &a);
    horner_step(curve, f, &b);
    horner_step(curve, f, &last);
}

/* Hayashida, Hayasaka and Teruya (2020): the exponent is (z - 1)^2 (z + q)(z^2 + q^2 - 1) + 3. */
static void hard_part_bls12(const wz_curve *curve, wz_fq12 *f)
{
    wz_fq12 a = *f, t;
    for (unsigned i = 0; i < 2; i++) {
        pow_z(curve, &t, &a);
        divide(curve, &a, &t, &a);
    }
    pow_z(curve, &t, &a);
    horner_step(curve, &a, &t);
    pow_z(curve, &t, &a);
    pow_z(curve, &t, &t);
    divide(curve, &t, &t, &a);
    wz_fq12_frobenius(curve, &a, &a);
    horner_step(curve, &a, &t);

    wz_fq12_cyclotomic_square(curve, &t, f);
    wz_fq12_mul(curve, f, f, &t);
    wz_fq12_mul(curve, f, f, &a);
}

void wz_fq12_final_power(const wz_curve *curve, wz_fq12 *f)
{
    /* The power (q^6 - 1)(q^2 + 1) lands in the cyclotomic subgroup. */
    wz_fq12 t;
    wz_fq12_invert(curve, &t, f);
    wz_fq12_conjugate(curve, f, f);
    wz_fq12_mul(curve, &t, &t, f);
    wz_fq12_frobenius(curve, f, &t);
    horner_step(curve, f, &t);
    (curve->family == WZ_FAMILY_BN ? hard_part_bn : hard_part_bls12)(curve, f);
}
