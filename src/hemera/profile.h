/* What tells one version of Hemera from another. The table is in a header so that the compiler can
 * fold it into the rounds. */
#ifndef WZ_HEMERA_PROFILE_H
#define WZ_HEMERA_PROFILE_H

#include <wezk/hemera.h>

#define WZ_GOLDILOCKS UINT64_C(0xffffffff00000001)

enum {
    WZ_HEMERA_LANES = 16,
    WZ_HEMERA_RATE = 8,       /* lanes that take input */
    WZ_HEMERA_BLOCK = 56,     /* message bytes, seven to a lane */
    WZ_HEMERA_CONSTANTS = 256 /* room for 16 for each full round and one for each partial round */
};

typedef enum { WZ_SBOX_SEVENTH_POWER, WZ_SBOX_INVERSE } wz_hemera_sbox;

typedef struct {
    const char *name;
    unsigned digest_lanes; /* 4 or 8 */
    unsigned full_rounds, partial_rounds;
    wz_hemera_sbox partial_sbox;
    uint8_t matrix[4][4];     /* of the outer layer; no row adds up to more than 48 */
    const uint64_t *diagonal; /* of the inner layer */
} wz_hemera_profile;

static const uint64_t wz_hemera_diagonal[WZ_HEMERA_LANES] = {
    0xde9b91a467d6afc0, 0xc5f16b9c76a9be17, 0x0ab0fef2d540ac55, 0x3001d27009d05773,
    0xed23b1f906d3d9eb, 0x5ce73743cba97054, 0x1c3bab944af4ba24, 0x2faa105854dbafae,
    0x53ffb3ae6d421a10, 0xbcda9df8884ba396, 0xfc1273e4a31807bb, 0xc77952573d5142c0,
    0x56683339a819b85e, 0x328fcbd8f0ddc8eb, 0xb5101e303fce9cb7, 0x774487b8c40089bb,
};

static const wz_hemera_profile wz_hemera_profiles[] = {
    [WEZK_HEMERA_64] = {.name = "64",
                        .digest_lanes = 8,
                        .full_rounds = 8,
                        .partial_rounds = 64,
                        .partial_sbox = WZ_SBOX_SEVENTH_POWER,
                        .matrix = {{2, 3, 1, 1}, {1, 2, 3, 1}, {1, 1, 2, 3}, {3, 1, 1, 2}},
                        .diagonal = wz_hemera_diagonal},
    [WEZK_HEMERA_32] = {.name = "32",
                        .digest_lanes = 4,
                        .full_rounds = 8,
                        .partial_rounds = 16,
                        .partial_sbox = WZ_SBOX_INVERSE,
                        .matrix = {{2, 3, 1, 1}, {1, 2, 3, 1}, {1, 1, 2, 3}, {3, 1, 1, 2}},
                        .diagonal = wz_hemera_diagonal},
};

#endif
