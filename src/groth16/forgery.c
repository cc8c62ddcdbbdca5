/* A proof holds if e(A, B) = e(alpha, beta) e(S, gamma) e(C, delta), where S is a sum over IC. That
 * binds the prover only while nobody knows one of these points as a multiple of another. A secret
 * that was never drawn leaves the ratio 1, and a hand-made key has small ones, so those are sought.
 */
#include "groth16/forgery.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/memory.h"

/* Ratios of two numbers up to this are found; among more than FEW_POINTS, only 1 and -1. */
enum { LARGEST_FACTOR = 16, FEW_POINTS = 32 };

/* A point and its negative share their x. */
typedef struct {
    const uint64_t *x;
    uint32_t x_bytes, point;
} multiple;

static int by_x(const void *left, const void *right)
{
    const multiple *a = left, *b = right;
    int order = memcmp(a->x, b->x, a->x_bytes);
    return order ? order : (a->point > b->point) - (a->point < b->point);
}

static void make_multiples(const wz_group *g, uint64_t *out, const uint64_t *point, size_t factors)
{
    wz_point multiples[LARGEST_FACTOR];
    wz_point_from_affine(g, &multiples[0], point);
    for (size_t i = 1; i < factors; i++)
        wz_point_add_affine(g, &multiples[i], &multiples[i - 1], point);
    if (factors > 1)
        wz_points_to_affine(g, out, multiples, factors);
    else
        memcpy(out, point, wz_affine_bytes(g));
}

/* Among `first` and then `count` packed points, all finite, look for two in a small ratio. `pair`
 * gets their positions in order, or two zeros if there are none. */
static wezk_status find_related(wz_error *error, size_t pair[2], const wz_group *g,
                                const uint64_t *first, const uint64_t *others, size_t count)
{
    size_t words = wz_affine_words(g), factors = count <= FEW_POINTS ? LARGEST_FACTOR : 1;
    size_t total = (count + 1) * factors;
    uint64_t *points = wz_alloc(total, wz_affine_bytes(g));
    multiple *sorted = wz_alloc(total, sizeof *sorted);
    wezk_status status = points && sorted ? WEZK_OK : wz_out_of_memory(error, "a verifying key");
    pair[0] = pair[1] = 0;
    if (status != WEZK_OK) goto done;

    for (size_t i = 0; i <= count; i++)
        make_multiples(g, points + i * factors * words, i ? others + (i - 1) * words : first,
                       factors);
    for (size_t i = 0; i < total; i++)
        sorted[i] = (multiple){.x = points + i * words,
                               .x_bytes = (uint32_t)wz_affine_bytes(g) / 2,
                               .point = (uint32_t)(i / factors)};
    qsort(sorted, total, sizeof *sorted, by_x);
    for (size_t i = 1; i < total && pair[1] == 0; i++) {
        if (memcmp(sorted[i - 1].x, sorted[i].x, sorted[i].x_bytes) != 0) continue;
        pair[0] = sorted[i - 1].point;
        pair[1] = sorted[i].point;
    }
done:
    wz_free(sorted);
    wz_free(points);
    return status;
}

#define NEEDS_PHASE_1 "make it again from a ptau with contributions"
#define NEEDS_PHASE_2 "add a contribution with `wezk zkey contribute`"

/* gamma is the generator in every key of snarkjs's, which does no harm. */
static wezk_status check_fixed_points(wz_error *error, wezk_vkey *vkey)
{
    enum { GENERATOR = WZ_FIXED_POINTS };
    static const struct {
        int point, other;
        const char *weakness;
    } pairs[] = {
        {WZ_ALPHA_1, GENERATOR, "its alpha is no secret; " NEEDS_PHASE_1},
        {WZ_BETA_2, GENERATOR, "its beta is no secret; " NEEDS_PHASE_1},
        {WZ_BETA_2, WZ_GAMMA_2, "its beta equals its gamma, up to a small factor; " NEEDS_PHASE_1},
        {WZ_DELTA_2, WZ_GAMMA_2,
         "its delta equals its gamma, up to a small factor; " NEEDS_PHASE_2},
        {WZ_DELTA_2, WZ_BETA_2, "its delta equals its beta, up to a small factor; " NEEDS_PHASE_2},
        {WZ_DELTA_2, GENERATOR, "its delta is no secret; " NEEDS_PHASE_2},
    };
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < WZ_COUNT(pairs) && status == WEZK_OK && !*vkey->weakness; i++) {
        const wz_group *g = wz_fixed_group(vkey->curve, pairs[i].point);
        const wz_affine *other =
            pairs[i].other == GENERATOR ? &g->generator : &vkey->fixed[pairs[i].other];
        size_t pair[2];
        status = find_related(error, pair, g, vkey->fixed[pairs[i].point].word, other->word, 1);
        if (pair[1]) snprintf(vkey->weakness, sizeof vkey->weakness, "%s", pairs[i].weakness);
    }
    return status;
}

/* Every setup that we know gives each public signal a row of its own, which rules these out. */
static wezk_status check_signal_points(wz_error *error, wezk_vkey *vkey)
{
    static const char advice[] = "so public signals are not bound; make the key again";
    const wz_group *g1 = vkey->curve->g1;
    size_t count = (size_t)vkey->publics + 1, pair[2];
    for (size_t i = 0; i < count; i++) {
        if (!wz_affine_is_infinity(g1, vkey->ic + i * wz_affine_words(g1))) continue;
        snprintf(vkey->weakness, sizeof vkey->weakness, "IC[%zu] is the point at infinity, %s", i,
                 advice);
        return WEZK_OK;
    }
    wezk_status status =
        find_related(error, pair, g1, vkey->fixed[WZ_ALPHA_1].word, vkey->ic, count);
    if (pair[1] == 0) return status;
    char other[32] = "alpha";
    if (pair[0] > 0) snprintf(other, sizeof other, "IC[%zu]", pair[0] - 1);
    snprintf(vkey->weakness, sizeof vkey->weakness, "IC[%zu] equals %s, up to a small factor, %s",
             pair[1] - 1, other, advice);
    return WEZK_OK;
}

wezk_status wz_find_weakness(wz_error *error, wezk_vkey *vkey, bool only_beacons)
{
    if (only_beacons)
        snprintf(vkey->weakness, sizeof vkey->weakness,
                 "its ceremony had only public beacons, so its delta is no secret; " NEEDS_PHASE_2);
    wezk_status status = check_fixed_points(error, vkey);
    return status != WEZK_OK || *vkey->weakness ? status : check_signal_points(error, vkey);
}
