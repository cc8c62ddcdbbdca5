#include "curve/glv.h"

#include "field/limbs.h"

static const wz_glv bn254 = {
    .lambda = {{0x8b17ea66b99c90dd, 0x5bfc41088d8daaa7, 0xb3c4d79d41a91758, 0x0000000000000000}},
    .basis = {{{0xf41b1eabeddedaf5, 0x90b27db71147a602}, {0x762cda976b2dec1d, 0xffffffffffffffff}},
              {{0x762cda976b2dec1d, 0xffffffffffffffff}, {0x8211bbeb7d4f1128, 0x6f4d8248eeb859fc}}},
    .rounder = {{0x7a7bd9d4391eb18e, 0x4ccef014a773d2cf, 0x0000000000000002},
                {0xd91d232ec7e0b3d7, 0x0000000000000002, 0x0000000000000000}},
};

static const wz_glv bls12_381 = {
    .lambda = {{0xfffffffe00000001, 0xa7780001fffcb7fc, 0x3339d80809a1d804, 0x73eda753299d7d48}},
    .basis = {{{0xffffffff00000000, 0x53ba5bfefffe5bfd}, {0xffffffffffffffff, 0xffffffffffffffff}},
              {{0xffffffffffffffff, 0xffffffffffffffff}, {0x00000000ffffffff, 0xac45a4010001a402}}},
    .rounder = {{0x63f6e522f6cfee2e, 0x7c6becf1e01faadd, 0x0000000000000001},
                {0x0000000000000002, 0x0000000000000000, 0x0000000000000000}},
};

const wz_glv *wz_glv_of(const wz_curve *curve)
{
    return curve->id == WEZK_BN254 ? &bn254 : &bls12_381;
}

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
        wz_u128 magnitude = negative ? -h[j] : h[j];
        halves[j] = (wz_half){{(uint64_t)magnitude, (uint64_t)(magnitude >> 64)}, negative};
    }
}
