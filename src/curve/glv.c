#include "curve/glv.h"

#include "field/limbs.h"

static wz_u128 low_128(const uint64_t *words)
{
    return (wz_u128)words[1] << 64 | words[0];
}

/* (k * rounder + 2^255) / 2^256 mod 2^128 */
static wz_u128 rounded_product(const wz_scalar *k, const uint64_t rounder[3])
{
    uint64_t product[7] = {[3] = (uint64_t)1 << 63};
    for (unsigned i = 0; i < 3; i++) {
        wz_u128 carry = 0;
        for (unsigned j = 0; j < 4; j++) {
            carry += (wz_u128)rounder[i] * k->limb[j] + product[i + j];
            product[i + j] = (uint64_t)carry;
            carry >>= 64;
        }
        product[i + 4] = (uint64_t)carry;
    }
    return low_128(product + 4);
}

void wz_glv_split(const wz_glv *glv, wz_half halves[2], const wz_scalar *k)
{
    wz_u128 h[2] = {low_128(k->limb), 0};
    for (unsigned i = 0; i < 2; i++) {
        wz_u128 c = rounded_product(k, glv->rounder[i]);
        for (unsigned j = 0; j < 2; j++) h[j] += c * low_128(glv->basis[i][j]);
    }
    for (unsigned j = 0; j < 2; j++) {
        bool negative = h[j] >> 127;
        uint64_t mask = wz_mask(negative);
        wz_u128 magnitude = (h[j] ^ ((wz_u128)mask << 64 | mask)) + (mask & 1);
        halves[j] = (wz_half){.magnitude = {(uint64_t)magnitude, (uint64_t)(magnitude >> 64)},
                              .negative = negative};
    }
}
