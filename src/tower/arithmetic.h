/* Single tower elements on the CPU.
 *
 * An element of width 2h is low + high * X, with halves of width h and X^2 = u X + v. In kuro's
 * tower u is 1 and v is the product of the earlier X's; in Binius's v is 1 and u is the previous X.
 * Call the one that is not 1 the constant of width h. */
#ifndef WZ_TOWER_ARITHMETIC_H
#define WZ_TOWER_ARITHMETIC_H

#include <wezk/tower.h>

/* Bits above the field's width are zero. */
typedef struct {
    uint64_t low, high;
} wz_tower_value;

/* A field, with tables for its subfield of 8 bits. */
typedef struct {
    bool kuro;
    unsigned bits;
    uint16_t log[256]; /* zero's is so large that any sum with it finds 0 in `exp` */
    uint8_t exp[1024], times_constant[256];
} wz_tower_field;

void wz_tower_field_init(wz_tower_field *field, wezk_tower tower);

/* What an element takes in an array. */
static inline size_t wz_tower_bytes(unsigned bits)
{
    return (bits + 7) / 8;
}

wz_tower_value wz_tower_mul(const wz_tower_field *field, wz_tower_value a, wz_tower_value b);

/* Zero gives zero. */
wz_tower_value wz_tower_invert(const wz_tower_field *field, wz_tower_value a);

wz_tower_value wz_tower_pow(const wz_tower_field *field, wz_tower_value a, wz_tower_value exponent);
wz_tower_value wz_tower_frobenius(const wz_tower_field *field, wz_tower_value a, unsigned times);

/* Up to its highest set bit. */
unsigned wz_tower_bit_length(wz_tower_value a);

#endif
