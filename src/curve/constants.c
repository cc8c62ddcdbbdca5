/* The curves, a row of data each. Field elements are in Montgomery form, least significant limb
 * first. */
#include "curve/curve.h"

/* ---- BN254 ---- */

static const wz_group bn254_g1 = {
    .name = "bn254-g1",
    .curve = &wz_bn254,
    .fq = &wz_bn254_fq,
    .fr = &wz_bn254_fr,
    .degree = 1,
    /* 3 */
    .b = {0x7a17caa950ad28d7, 0x1f6ac17ae15521b9, 0x334bea4e696bd284, 0x2a1f6744ce179d8e},
    .generator = {{0xd35d438dc58f0d9d, 0x0a78eb28f5c70b3d, 0x666ea36f7879462c, 0x0e0a77c19a07df2f,
                   0xa6ba871b8b1e1b3a, 0x14f1d651eb8e167b, 0xccdd46def0f28c58, 0x1c14ef83340fbe5e}},
    /* The cube root of unity that multiplies by 36z^3 + 18z^2 + 6z + 1, and 1 */
    .endo_x = {0x71930c11d782e155, 0xa6bb947cffbe3323, 0xaa303344d4741444, 0x2c3b3f0d26594943},
    .endo_y = {0xd35d438dc58f0d9d, 0x0a78eb28f5c70b3d, 0x666ea36f7879462c, 0x0e0a77c19a07df2f},
    .cofactor = {1},
};

static const wz_group bn254_g2 = {
    .name = "bn254-g2",
    .curve = &wz_bn254,
    .fq = &wz_bn254_fq,
    .fr = &wz_bn254_fr,
    .degree = 2,
    /* 3 / (9 + u) */
    .b = {0x3bf938e377b802a8, 0x020b1b273633535d, 0x26b7edf049755260, 0x2514c6324384a86d,
          0x38e7ecccd1dcff67, 0x65f0b37d93ce0d3e, 0xd749d0dd22ac00aa, 0x0141b9ce4a688d4d},
    .generator = {{0x8e83b5d102bc2026, 0xdceb1935497b0172, 0xfbb8264797811adf, 0x19573841af96503b,
                   0xafb4737da84c6140, 0x6043dd5a5802d8c4, 0x09e950fc52a02f86, 0x14fef0833aea7b6b,
                   0x619dfa9d886be9f6, 0xfe7fd297f59e9b78, 0xff9e1a62231b7dfe, 0x28fd7eebae9e4206,
                   0x64095b56c71856ee, 0xdc57f922327d3cbb, 0x55f935be33351076, 0x0da4a0e693fd6482}},
    /* (9 + u)^((q - 1) / 3), and (9 + u)^((q - 1) / 2) */
    .endo_x = {0xb5773b104563ab30, 0x347f91c8a9aa6454, 0x7a007127242e0991, 0x1956bcd8118214ec,
               0x6e849f1ea0aa4757, 0xaa1c7b6d89f89141, 0xb6e713cdfae0ca3a, 0x26694fbb4e82ebc3},
    .endo_y = {0xe4bbdd0c2936b629, 0xbb30f162e133bacb, 0x31a9d1b6f9645366, 0x253570bea500f8dd,
               0xa1d77ce45ffe77c7, 0x07affd117826d1db, 0x6d16bd27bb7edc6b, 0x2c87200285defecc},
    .cofactor = {0x345f2299c0f9fa8d, 0x06ceecda572a2489, 0xb85045b68181585e, 0x30644e72e131a029},
};

const wz_curve wz_bn254 = {
    .id = WEZK_BN254,
    .name = "bn254",
    .snarkjs_name = "bn128",
    .spellings = {"bn128", "bn254", "altbn128"},
    .fq = &wz_bn254_fq,
    .fr = &wz_bn254_fr,
    .g1 = &bn254_g1,
    .g2 = &bn254_g2,
    .family = WZ_FAMILY_BN,
    .twist = WZ_TWIST_D,
    .z = 0x44e992b44a6909f1,
    .xi = 9,
    .frobenius = {{0xaf9ba69633144907, 0xca6b1d7387afb78a, 0x11bded5ef08a2087, 0x02f34d751a1f3a7c,
                   0xa222ae234c492d72, 0xd00f02a4565de15b, 0xdc2ff3a253dfc926, 0x10a75716b3899551},
                  {0xb5773b104563ab30, 0x347f91c8a9aa6454, 0x7a007127242e0991, 0x1956bcd8118214ec,
                   0x6e849f1ea0aa4757, 0xaa1c7b6d89f89141, 0xb6e713cdfae0ca3a, 0x26694fbb4e82ebc3},
                  {0xe4bbdd0c2936b629, 0xbb30f162e133bacb, 0x31a9d1b6f9645366, 0x253570bea500f8dd,
                   0xa1d77ce45ffe77c7, 0x07affd117826d1db, 0x6d16bd27bb7edc6b, 0x2c87200285defecc},
                  {0x7361d77f843abe92, 0xa5bb2bd3273411fb, 0x9c941f314b3e2399, 0x15df9cddbb9fd3ec,
                   0x5dddfd154bd8c949, 0x62cb29a5a4445b60, 0x37bc870a0c7dd2b9, 0x24830a9d3171f0fd},
                  {0xc970692f41690fe7, 0xe240342127694b0b, 0x32bee66b83c459e8, 0x12aabced0ab08841,
                   0x0d485d2340aebfa9, 0x05193418ab2fcc57, 0xd3b0a40b8a4910f5, 0x2f21ebb535d2925a}},
    .glv = {.lambda = {{0x8b17ea66b99c90dd, 0x5bfc41088d8daaa7, 0xb3c4d79d41a91758,
                        0x0000000000000000}},
            .basis = {{{0xf41b1eabeddedaf5, 0x90b27db71147a602},
                       {0x762cda976b2dec1d, 0xffffffffffffffff}},
                      {{0x762cda976b2dec1d, 0xffffffffffffffff},
                       {0x8211bbeb7d4f1128, 0x6f4d8248eeb859fc}}},
            .rounder = {{0x7a7bd9d4391eb18e, 0x4ccef014a773d2cf, 0x0000000000000002},
                        {0xd91d232ec7e0b3d7, 0x0000000000000002, 0x0000000000000000}}},
};

/* ---- BLS12-381 ---- */

static const wz_group bls12_381_g1 = {
    .name = "bls12-381-g1",
    .curve = &wz_bls12_381,
    .fq = &wz_bls12_381_fq,
    .fr = &wz_bls12_381_fr,
    .degree = 1,
    /* 4 */
    .b = {0xaa270000000cfff3, 0x53cc0032fc34000a, 0x478fe97a6b0a807f, 0xb1d37ebee6ba24d7,
          0x8ec9733bbf78ab2f, 0x09d645513d83de7e},
    .generator = {{0x5cb38790fd530c16, 0x7817fc679976fff5, 0x154f95c7143ba1c1, 0xf0ae6acdf3d0e747,
                   0xedce6ecc21dbf440, 0x120177419e0bfb75, 0xbaac93d50ce72271, 0x8c22631a7918fd8e,
                   0xdd595f13570725ce, 0x51ac582950405194, 0x0e1c8c3fad0059c0, 0x0bbc3efc5008a26a}},
    /* The cube root of unity that multiplies by -z^2, and 1 */
    .endo_x = {0x30f1361b798a64e8, 0xf3b8ddab7ece5a2a, 0x16a8ca3ac61577f7, 0xc26a2ff874fd029b,
               0x3636b76660701c6e, 0x051ba4ab241b6160},
    .endo_y = {0x760900000002fffd, 0xebf4000bc40c0002, 0x5f48985753c758ba, 0x77ce585370525745,
               0x5c071a97a256ec6d, 0x15f65ec3fa80e493},
    .cofactor = {0x8c00aaab0000aaab, 0x396c8c005555e156},
};

static const wz_group bls12_381_g2 = {
    .name = "bls12-381-g2",
    .curve = &wz_bls12_381,
    .fq = &wz_bls12_381_fq,
    .fr = &wz_bls12_381_fr,
    .degree = 2,
    /* 4 (1 + u) */
    .b = {0xaa270000000cfff3, 0x53cc0032fc34000a, 0x478fe97a6b0a807f, 0xb1d37ebee6ba24d7,
          0x8ec9733bbf78ab2f, 0x09d645513d83de7e, 0xaa270000000cfff3, 0x53cc0032fc34000a,
          0x478fe97a6b0a807f, 0xb1d37ebee6ba24d7, 0x8ec9733bbf78ab2f, 0x09d645513d83de7e},
    .generator = {{0xf5f28fa202940a10, 0xb3f5fb2687b4961a, 0xa1a893b53e2ae580, 0x9894999d1a3caee9,
                   0x6f67b7631863366b, 0x058191924350bcd7, 0xa5a9c0759e23f606, 0xaaa0c59dbccd60c3,
                   0x3bb17e18e2867806, 0x1b1ab6cc8541b367, 0xc2b6ed0ef2158547, 0x11922a097360edf3,
                   0x4c730af860494c4a, 0x597cfa1f5e369c5a, 0xe7e6856caa0a635a, 0xbbefb5e96e0d495f,
                   0x07d3a975f0ef25a2, 0x0083fd8e7e80dae5, 0xadc0fc92df64b05d, 0x18aa270a2b1461dc,
                   0x86adac6a3be4eba0, 0x79495c4ec93da33a, 0xe7175850a43ccaed, 0x0b2bc2a163de1bf2}},
    /* (1 + u)^(-(q - 1) / 3), and (1 + u)^(-(q - 1) / 2) */
    .endo_x = {0x0000000000000000, 0x0000000000000000, 0x0000000000000000, 0x0000000000000000,
               0x0000000000000000, 0x0000000000000000, 0x890dc9e4867545c3, 0x2af322533285a5d5,
               0x50880866309b7e2c, 0xa20d1b8c7e881024, 0x14e4f04fe2db9068, 0x14e56d3f1564853a},
    .endo_y = {0x3e2f585da55c9ad1, 0x4294213d86c18183, 0x382844c88b623732, 0x92ad2afd19103e18,
               0x1d794e4fac7cf0b9, 0x0bd592fc7d825ec8, 0x7bcfa7a25aa30fda, 0xdc17dec12a927e7c,
               0x2f088dd86b4ebef1, 0xd1ca2087da74d4a7, 0x2da2596696cebc1d, 0x0e2b7eedbbfd87d2},
    .cofactor = {0xcf1c38e31c7238e5, 0x1616ec6e786f0c70, 0x21537e293a6691ae, 0xa628f1cb4d9e82ef,
                 0xa68a205b2e5a7ddf, 0xcd91de4547085aba, 0x091d50792876a202, 0x05d543a95414e7f1},
};

const wz_curve wz_bls12_381 = {
    .id = WEZK_BLS12_381,
    .name = "bls12-381",
    .snarkjs_name = "bls12381",
    .spellings = {"bls12381"},
    .fq = &wz_bls12_381_fq,
    .fr = &wz_bls12_381_fr,
    .g1 = &bls12_381_g1,
    .g2 = &bls12_381_g2,
    .family = WZ_FAMILY_BLS12,
    .twist = WZ_TWIST_M,
    .z = 0xd201000000010000,
    .z_is_negative = true,
    .xi = 1,
    .frobenius = {{0x07089552b319d465, 0xc6695f92b50a8313, 0x97e83cccd117228f, 0xa35baecab2dc29ee,
                   0x1ce393ea5daace4d, 0x08f2220fb0fb66eb, 0xb2f66aad4ce5d646, 0x5842a06bfc497cec,
                   0xcf4895d42599d394, 0xc11b9cba40a8e8d0, 0x2e3813cbe5a0de89, 0x110eefda88847faf},
                  {0x0000000000000000, 0x0000000000000000, 0x0000000000000000, 0x0000000000000000,
                   0x0000000000000000, 0x0000000000000000, 0xcd03c9e48671f071, 0x5dab22461fcda5d2,
                   0x587042afd3851b95, 0x8eb60ebe01bacb9e, 0x03f97d6e83d050d2, 0x18f0206554638741},
                  {0x7bcfa7a25aa30fda, 0xdc17dec12a927e7c, 0x2f088dd86b4ebef1, 0xd1ca2087da74d4a7,
                   0x2da2596696cebc1d, 0x0e2b7eedbbfd87d2, 0x7bcfa7a25aa30fda, 0xdc17dec12a927e7c,
                   0x2f088dd86b4ebef1, 0xd1ca2087da74d4a7, 0x2da2596696cebc1d, 0x0e2b7eedbbfd87d2},
                  {0x890dc9e4867545c3, 0x2af322533285a5d5, 0x50880866309b7e2c, 0xa20d1b8c7e881024,
                   0x14e4f04fe2db9068, 0x14e56d3f1564853a, 0x0000000000000000, 0x0000000000000000,
                   0x0000000000000000, 0x0000000000000000, 0x0000000000000000, 0x0000000000000000},
                  {0x82d83cf50dbce43f, 0xa2813e53df9d018f, 0xc6f0caa53c65e181, 0x7525cf528d50fe95,
                   0x4a85ed50f4798a6b, 0x171da0fd6cf8eebd, 0x3726c30af242c66c, 0x7c2ac1aad1b6fe70,
                   0xa04007fbba4b14a2, 0xef517c3266341429, 0x0095ba654ed2226b, 0x02e370eccc86f7dd}},
    .glv = {.lambda = {{0xfffffffe00000001, 0xa7780001fffcb7fc, 0x3339d80809a1d804,
                        0x73eda753299d7d48}},
            .basis = {{{0xffffffff00000000, 0x53ba5bfefffe5bfd},
                       {0xffffffffffffffff, 0xffffffffffffffff}},
                      {{0xffffffffffffffff, 0xffffffffffffffff},
                       {0x00000000ffffffff, 0xac45a4010001a402}}},
            .rounder = {{0x63f6e522f6cfee2e, 0x7c6becf1e01faadd, 0x0000000000000001},
                        {0x0000000000000002, 0x0000000000000000, 0x0000000000000000}}},
};

const wz_curve *const wz_curves[] = {&wz_bn254, &wz_bls12_381, NULL};
