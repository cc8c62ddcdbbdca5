/* Prime fields on the CPU.
 *
 * An element is `limbs` little-endian 64-bit words, below the modulus p. Unless a function says
 * "plain" it is in Montgomery form, x * R mod p with R = 2^(64 * limbs), which is also how a zkey
 * stores coordinates. Outputs may alias inputs. Time does not depend on the value of an element,
 * except in wz_fe_find_unreduced. */
#ifndef WZ_FIELD_FIELD_H
#define WZ_FIELD_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WZ_MAX_LIMBS = 6 };

/* Room for an element of any field. */
typedef struct {
    uint64_t limb[WZ_MAX_LIMBS];
} wz_fe;

/* An element of either scalar field. Arrays of them have the layout of a wtns file. */
typedef struct {
    uint64_t limb[4];
} wz_scalar;

typedef struct {
    const char *name; /* "bn254-fq" */
    unsigned limbs, bits;
    uint64_t modulus[WZ_MAX_LIMBS];
    uint64_t one[WZ_MAX_LIMBS];       /* R mod p */
    uint64_t r_squared[WZ_MAX_LIMBS]; /* R^2 mod p */
    uint64_t minus_inverse;           /* -1/p mod 2^64 */
    unsigned two_adicity;             /* the largest s with 2^s dividing p - 1 */
    bool portable; /* set in a copy, to keep to portable C whatever the processor has */
} wz_field;

extern const wz_field wz_bn254_fq, wz_bn254_fr, wz_bls12_381_fq, wz_bls12_381_fr;

static inline wz_field wz_field_copy(const wz_field *f, bool portable)
{
    wz_field copy = *f;
    copy.portable = portable;
    return copy;
}

void wz_fe_add(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b);
void wz_fe_sub(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b);
void wz_fe_neg(const wz_field *f, uint64_t *out, const uint64_t *a);
void wz_fe_copy(const wz_field *f, uint64_t *out, const uint64_t *a);

/* a * b / R. So a Montgomery element times a plain one is plain. b need not be below p. */
void wz_fe_mul(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b);

/* (a * b + c * d) / R with one reduction, in a base field only. Operands may equal p. */
void wz_fe_dot(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b,
               const uint64_t *c, const uint64_t *d);

/* a to the power of a plain integer of `words` words. Time depends on the exponent. */
void wz_fe_pow(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *exponent,
               unsigned words);

/* 1/a, and 0 for 0, in constant time. */
void wz_fe_invert(const wz_field *f, uint64_t *out, const uint64_t *a);

/* In a base field only, where p = 3 mod 4: a square root of a, or else false and one of -a. */
bool wz_fe_sqrt(const wz_field *f, uint64_t *out, const uint64_t *a);

/* A plain integer may fill its limbs; it is reduced. */
void wz_fe_from_u64(const wz_field *f, uint64_t *out, uint64_t value);
void wz_fe_from_plain(const wz_field *f, uint64_t *out, const uint64_t *plain);
void wz_fe_to_plain(const wz_field *f, uint64_t *plain, const uint64_t *a);

bool wz_fe_is_zero(const wz_field *f, const uint64_t *a);
bool wz_fe_equal(const wz_field *f, const uint64_t *a, const uint64_t *b);

/* The position of the first of `count` packed integers, at any alignment, that is not below p;
 * `count` if all of them are. */
size_t wz_fe_find_unreduced(const wz_field *f, const void *values, size_t count);

/* generator^((p - 1) / 2^log_n), for log_n <= two_adicity: a primitive 2^log_n-th root of unity
 * when the generator is not a square. */
void wz_fe_root_of_unity(const wz_field *f, uint64_t *out, uint64_t generator, unsigned log_n);

#endif
