/* What the wgsl_*.c files here share, to generate a field's WGSL. */
#ifndef WZ_FIELD_WGSL_LIMBS_H
#define WZ_FIELD_WGSL_LIMBS_H

#include "field/kernel.h"

enum {
    WZ_MAX_DIGITS = 40,
    WZ_SPARE_BITS = 6 /* above the modulus, for lazy reduction */
};

typedef struct {
    wz_text *out;
    const wz_field *field;
    wz_limbs limbs;
    unsigned column_bits; /* 32 or 64; WGSL calls the type Column */
    uint64_t digit_mask;
    /* Whether a compiler must be able to see that every factor is small and not negative. AMD's
     * then uses its 24-bit multiply-add, which is four times as fast as a full product. */
    bool narrow;
    uint64_t p[WZ_MAX_DIGITS]; /* in digits */
} wz_limb_writer;

wz_limb_writer wz_limb_writer_for(wz_text *out, const wz_target *target, const wz_field *f);

/* Write the types, the constants, and all that field.wgsl describes but the products. */
void wz_write_linear_part(const wz_limb_writer *w, const wz_target *target);

/* The most that a column can hold. */
static inline uint64_t wz_column_limit(const wz_limb_writer *w)
{
    return UINT64_MAX >> (64 - w->column_bits);
}

/* Write an expression for `width` bits from bit `start` of the Fp called `name`. Bits above the
 * width may be set. */
void wz_write_bits(const wz_limb_writer *w, char name, unsigned start, unsigned width);

/* Each of these writes fp_mul, fp_sqr and fp_dot. */
void wz_write_looped_products(const wz_limb_writer *w, unsigned rows_per_turn);
void wz_write_flat_products(const wz_limb_writer *w);
void wz_write_f64_products(const wz_limb_writer *w); /* and the functions on FpColumns */

/* Whether a column can hold all of its reduction, which flat products need. */
bool wz_reduction_fits(const wz_limb_writer *w);

/* Write the functions on FpColumns, for integer columns that never need a sweep. */
void wz_write_column_functions(const wz_limb_writer *w);

/* Begin a function by taking its FpColumns t apart into t0, t1, ...; end one by returning those. */
void wz_open_columns(const wz_limb_writer *w, const char *heading);
void wz_return_columns(const wz_limb_writer *w);

#endif
