/* What wgsl_limbs.c and wgsl_products.c both need to generate a field's WGSL. */
#ifndef WZ_FIELD_WGSL_LIMBS_H
#define WZ_FIELD_WGSL_LIMBS_H

#include "field/kernel.h"

enum { WZ_MAX_DEVICE_LIMBS = 40 };

typedef struct {
    wz_text *out;
    unsigned count, bits;
    uint32_t mask;
    bool wide;        /* columns are u64 and not u32 */
    const char *cast; /* from a limb to a column: "u64" or "" */
    uint32_t p[WZ_MAX_DEVICE_LIMBS];
} wz_limb_writer;

/* Write fp_mul, fp_sqr and fp_dot, with `unroll` rows to each turn of their loops. */
void wz_write_products(const wz_limb_writer *w, unsigned unroll);

#endif
