/* The generator from which a contribution draws its secrets and points: ChaCha20 with a zero nonce,
 * read as snarkjs reads it. Wipe one that has a secret seed. */
#ifndef WZ_CEREMONY_GENERATOR_H
#define WZ_CEREMONY_GENERATOR_H

#include <wezk/ceremony.h>

#include "curve/curve.h"

enum { WZ_SEED_BYTES = 32 };

typedef struct {
    uint32_t input[16], output[16];
    unsigned used; /* words of the output */
} wz_generator;

void wz_generator_start(wz_generator *generator, const uint8_t seed[WZ_SEED_BYTES]);

uint32_t wz_draw_word(wz_generator *generator);

/* A uniform element, in Montgomery form. The time tells only of the candidates that it rejects. */
void wz_draw_element(wz_generator *generator, const wz_field *f, uint64_t *out);

/* A uniform point of the group, whose logarithm nobody knows. The time depends on the point. */
void wz_draw_point(wz_generator *generator, const wz_group *g, wz_affine *out);

/* The first point of G2 from a generator that is seeded with the hash. */
void wz_hash_to_g2(const wz_curve *curve, wz_affine *out, const wezk_ceremony_hash *hash);

#endif
