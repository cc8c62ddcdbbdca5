#include "ceremony/generator.h"

#include "base/bits.h"
#include "ceremony/encoding.h"
#include "curve/coordinate.h"

enum { WORDS = 16, ROUNDS = 20, FIRST_KEY_WORD = 4, COUNTER = 12 };

static uint32_t rotate(uint32_t x, unsigned bits)
{
    return x << bits | x >> (32 - bits);
}

static void quarter_round(uint32_t *a, uint32_t *b, uint32_t *c, uint32_t *d)
{
    *d = rotate(*d ^ (*a += *b), 16);
    *b = rotate(*b ^ (*c += *d), 12);
    *d = rotate(*d ^ (*a += *b), 8);
    *b = rotate(*b ^ (*c += *d), 7);
}

static void next_block(wz_generator *generator)
{
    uint32_t *v = generator->output;
    memcpy(v, generator->input, sizeof generator->input);
    /* The columns of a 4 by 4 matrix in even rounds, and its diagonals in odd ones. */
    for (unsigned round = 0; round < ROUNDS; round++)
        for (unsigned i = 0, slant = round % 2; i < 4; i++)
            quarter_round(&v[i], &v[4 + (i + slant) % 4], &v[8 + (i + 2 * slant) % 4],
                          &v[12 + (i + 3 * slant) % 4]);
    for (unsigned i = 0; i < WORDS; i++) v[i] += generator->input[i];
    generator->input[COUNTER]++;
    generator->used = 0;
}

void wz_generator_start(wz_generator *generator, const uint8_t seed[WZ_SEED_BYTES])
{
    *generator = (wz_generator){.used = WORDS};
    for (unsigned i = 0; i < FIRST_KEY_WORD; i++)
        generator->input[i] = wz_load32(&"expand 32-byte k"[4 * i]);
    /* Unlike RFC 8439, snarkjs reads the key as big-endian words. */
    for (unsigned i = 0; i < WZ_SEED_BYTES / 4; i++)
        generator->input[FIRST_KEY_WORD + i] = __builtin_bswap32(wz_load32(seed + 4 * i));
}

uint32_t wz_draw_word(wz_generator *generator)
{
    if (generator->used == WORDS) next_block(generator);
    return generator->output[generator->used++];
}

void wz_draw_element(wz_generator *generator, const wz_field *f, uint64_t *out)
{
    do {
        for (unsigned i = 0; i < f->limbs; i++) {
            uint64_t high = wz_draw_word(generator);
            out[i] = high << 32 | wz_draw_word(generator);
        }
        out[f->limbs - 1] &= UINT64_MAX >> (64 * f->limbs - f->bits);
    } while (wz_fe_find_unreduced(f, out, 1) == 0);
}

/* The faster maps into the subgroup would give another point than snarkjs's. */
static void multiply_by_cofactor(const wz_group *g, uint64_t *affine)
{
    wz_point sum = {{0}};
    for (size_t bit = 64 * WZ_COUNT(g->cofactor); bit-- > 0;) {
        wz_point_double(g, &sum, &sum);
        if (g->cofactor[bit / 64] >> bit % 64 & 1) wz_point_add_affine(g, &sum, &sum, affine);
    }
    wz_point_to_affine(g, affine, &sum);
}

void wz_draw_point(wz_generator *generator, const wz_group *g, wz_affine *out)
{
    *out = (wz_affine){{0}};
    bool high;
    do {
        for (size_t i = 0; i < co_words(g); i += g->fq->limbs)
            wz_draw_element(generator, g->fq, out->word + i);
        high = wz_draw_word(generator) & 1;
    } while (!wz_affine_solve_y(g, out->word));
    if (wz_y_is_high(g, out->word) != high) wz_affine_neg(g, out->word, out->word);
    multiply_by_cofactor(g, out->word);
}

void wz_hash_to_g2(const wz_curve *curve, wz_affine *out, const wezk_ceremony_hash *hash)
{
    wz_generator generator;
    wz_generator_start(&generator, hash->bytes);
    wz_draw_point(&generator, curve->g2, out);
}
