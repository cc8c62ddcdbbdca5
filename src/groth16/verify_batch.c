/* Many proofs under one key, checked at once. With a random weight w for each,
 *
 *   product of e(w pi_a, pi_b) = e(sum w alpha, beta) e(sum w signals, gamma) e(sum w pi_c, delta)
 *
 * If any proof is false, at most one value of its weight satisfies that, given the others. So a
 * false batch passes with a chance of 2^-128, provided that every point is in its subgroup. */
#include <errno.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/system.h"
#include "groth16/circuit/circuit.h"
#include "groth16/point_checks.h"
#include "groth16/verify.h"
#include "msm/msm.h"

enum {
    BUNDLE = WZ_PAIRS_AT_ONCE, /* proofs that share a Miller loop */
    BUNDLES_PER_REPORT = 16,   /* for each thread */
    WEIGHT_BYTES = 16
};

typedef struct {
    wezk_context *ctx;
    const wezk_vkey *vkey;
    const wezk_proof *proofs;
    const wezk_scalar *publics;
    size_t count;
    bool *holds; /* until the end, whether nothing is known against a proof */

    wz_scalar *weights; /* plain; zero for a proof that fails the checks of its numbers */
    uint64_t *pi_c;
    wz_fq12 *loops;         /* each bundle's part of the left side, before the final power */
    wz_scalar *ic_factors;  /* one for each of the key's points in IC */
    size_t first_of_report; /* the bundle that task 0 stands for */
} batch;

static const wezk_scalar *publics_of(const batch *b, size_t proof)
{
    return b->vkey->publics ? b->publics + proof * b->vkey->publics : NULL;
}

/* ---- The left side ---- */

/* The checks that wezk_verify makes before its pairing. */
static bool read_proof(const batch *b, wz_affine points[WZ_PROOF_POINTS], size_t i)
{
    wz_error ignored;
    wezk_status status =
        wz_check_statement(&ignored, b->vkey, &b->proofs[i], publics_of(b, i), b->vkey->publics);
    for (int point = 0; point < WZ_PROOF_POINTS && status == WEZK_OK; point++)
        status = wz_proof_point(&ignored, b->vkey->curve, &points[point], &b->proofs[i], point);
    return status == WEZK_OK;
}

static void pair_bundle(void *user, size_t task, unsigned worker)
{
    (void)worker;
    batch *b = user;
    const wz_group *g1 = b->vkey->curve->g1;
    size_t bundle = b->first_of_report + task, words = wz_affine_words(g1), live = 0;
    wz_affine points[BUNDLE][WZ_PROOF_POINTS];
    wz_point weighted[BUNDLE];
    uint64_t pi_a[BUNDLE * 2 * WZ_MAX_LIMBS];
    wz_pair pairs[BUNDLE];
    for (size_t i = bundle * BUNDLE; i < wz_min(b->count, (bundle + 1) * BUNDLE); i++) {
        b->holds[i] = read_proof(b, points[live], i);
        if (!b->holds[i]) {
            b->weights[i] = (wz_scalar){{0}};
            continue;
        }
        memcpy(b->pi_c + i * words, points[live][WZ_PI_C].word, wz_affine_bytes(g1));
        wz_point_from_affine(g1, &weighted[live], points[live][WZ_PI_A].word);
        wz_point_mul(g1, &weighted[live], &weighted[live], &b->weights[i]);
        pairs[live] = (wz_pair){.g1 = pi_a + live * words, .g2 = points[live][WZ_PI_B].word};
        live++;
    }
    wz_points_to_affine(g1, pi_a, weighted, live);
    wz_miller_loop(b->vkey->curve, &b->loops[bundle], pairs, live);
}

static wezk_status pair_bundles(batch *b, size_t bundles)
{
    size_t step = (size_t)BUNDLES_PER_REPORT * wz_pool_threads(b->ctx->pool);
    for (b->first_of_report = 0; b->first_of_report < bundles; b->first_of_report += step) {
        wezk_status status = wz_progress(b->ctx, "verify", b->first_of_report * BUNDLE, b->count);
        if (status != WEZK_OK) return status;
        wz_parallel(b->ctx->pool, wz_min(step, bundles - b->first_of_report), pair_bundle, b);
    }
    return WEZK_OK;
}

/* ---- The right side, for the proofs from `first` up to `end` ---- */

static void weigh_signals(batch *b, size_t first, size_t end)
{
    const wz_field *fr = b->vkey->curve->fr;
    wz_scalar *factors = b->ic_factors;
    memset(factors, 0, ((size_t)b->vkey->publics + 1) * sizeof *factors);
    for (size_t i = first; i < end; i++) {
        wz_scalar weight;
        wz_fe_from_plain(fr, weight.limb, b->weights[i].limb);
        wz_fe_add(fr, factors[0].limb, factors[0].limb, b->weights[i].limb);
        for (size_t j = 0; j < b->vkey->publics; j++) {
            wz_scalar term = wz_scalar_load(&publics_of(b, i)[j]);
            wz_fe_mul(fr, term.limb, weight.limb, term.limb);
            wz_fe_add(fr, factors[j + 1].limb, factors[j + 1].limb, term.limb);
        }
    }
}

static wezk_status test_equation(batch *b, bool *holds, size_t first, size_t end)
{
    enum { MINUS_ALPHA, SIGNALS, PI_C, SUMS };
    const wezk_vkey *vkey = b->vkey;
    const wz_curve *curve = vkey->curve;
    const wz_group *g1 = curve->g1;
    size_t words = wz_affine_words(g1);
    wz_point sums[SUMS];
    weigh_signals(b, first, end);
    wezk_status status =
        wz_msm_cpu(b->ctx, g1, &sums[SIGNALS], vkey->ic, b->ic_factors, (size_t)vkey->publics + 1);
    if (status == WEZK_OK)
        status = wz_msm_cpu(b->ctx, g1, &sums[PI_C], b->pi_c + first * words, b->weights + first,
                            end - first);
    if (status != WEZK_OK) return status;
    wz_point_from_affine(g1, &sums[MINUS_ALPHA], vkey->fixed[WZ_ALPHA_1].word);
    wz_point_mul(g1, &sums[MINUS_ALPHA], &sums[MINUS_ALPHA], &b->ic_factors[0]);
    wz_point_neg(g1, &sums[MINUS_ALPHA], &sums[MINUS_ALPHA]);

    uint64_t affine[SUMS * 2 * WZ_MAX_LIMBS];
    wz_points_to_affine(g1, affine, sums, SUMS);
    const wz_pair pairs[SUMS] = {
        {.g1 = affine + MINUS_ALPHA * words, .g2 = vkey->fixed[WZ_BETA_2].word},
        {.g1 = affine + SIGNALS * words, .lines = &vkey->minus_gamma},
        {.g1 = affine + PI_C * words, .lines = &vkey->minus_delta},
    };
    wz_fq12 product, one;
    wz_miller_loop(curve, &product, pairs, SUMS);
    for (size_t i = first; i < end; i += BUNDLE)
        wz_fq12_mul(curve, &product, &product, &b->loops[i / BUNDLE]);
    wz_fq12_final_power(curve, &product);
    wz_fq12_set_one(curve, &one);
    *holds = wz_fq12_equal(curve, &product, &one);
    return WEZK_OK;
}

/* ---- Finding the false proofs ---- */

static wezk_status verify_one(const batch *b, size_t i)
{
    return wz_check_proof(b->ctx, b->vkey, &b->proofs[i], publics_of(b, i), b->vkey->publics);
}

/* A range that fails is halved, down to one bundle, whose proofs are then verified one by one.
 * `first` starts a bundle. */
static wezk_status sift(batch *b, size_t first, size_t end)
{
    bool holds = false;
    wezk_status status = wz_progress(b->ctx, "verify", b->count, b->count);
    if (status == WEZK_OK) status = test_equation(b, &holds, first, end);
    if (status != WEZK_OK || holds) return status;
    if (end - first > BUNDLE) {
        size_t middle = first + wz_div_up(end - first, BUNDLE) / 2 * BUNDLE;
        status = sift(b, first, middle);
        return status == WEZK_OK ? sift(b, middle, end) : status;
    }
    for (size_t i = first; i < end; i++) {
        status = verify_one(b, i);
        b->holds[i] = status == WEZK_OK;
        if (status != WEZK_OK && status != WEZK_ERR_INVALID) return status;
    }
    return WEZK_OK;
}

static wezk_status name_the_first_false(const batch *b)
{
    size_t first = 0;
    while (first < b->count && b->holds[first]) first++;
    if (first == b->count) return WEZK_OK;
    wezk_status status = verify_one(b, first);
    wz_error reason = b->ctx->error;
    return wz_fail(&b->ctx->error, status, "proof %zu: %s", first, reason.message);
}

/* ---- The call ---- */

/* Never from wezk_set_random: a generator that is fixed to make proofs repeatable would let false
 * proofs be made to cancel. */
static wezk_status draw_weights(batch *b)
{
    if (!wz_system_random(b->weights, b->count * sizeof *b->weights))
        return wz_fail(&b->ctx->error, WEZK_ERR_IO, "the system's random generator failed: %s",
                       strerror(errno));
    for (size_t i = 0; i < b->count; i++)
        memset((uint8_t *)&b->weights[i] + WEIGHT_BYTES, 0, sizeof *b->weights - WEIGHT_BYTES);
    return WEZK_OK;
}

static wezk_status judge(batch *b)
{
    size_t bundles = wz_div_up(b->count, BUNDLE);
    b->weights = wz_alloc(b->count, sizeof *b->weights);
    b->pi_c = wz_alloc(b->count, wz_affine_bytes(b->vkey->curve->g1));
    b->loops = wz_alloc(bundles, sizeof *b->loops);
    b->ic_factors = wz_alloc((uint64_t)b->vkey->publics + 1, sizeof *b->ic_factors);
    wezk_status status = b->weights && b->pi_c && b->loops && b->ic_factors
                             ? draw_weights(b)
                             : wz_out_of_memory(&b->ctx->error, "the batch");
    if (status == WEZK_OK) status = pair_bundles(b, bundles);
    if (status == WEZK_OK) status = sift(b, 0, b->count);
    if (status == WEZK_OK) status = name_the_first_false(b);
    wz_free(b->weights);
    wz_free(b->pi_c);
    wz_free(b->loops);
    wz_free(b->ic_factors);
    return status;
}

wezk_status wezk_verify_batch(wezk_context *ctx, bool *holds, const wezk_vkey *vkey,
                              const wezk_proof *proofs, const wezk_scalar *publics, size_t count)
{
    wz_error *error = &ctx->error;
    if (count && !holds) return wz_null_argument(error, "the array of verdicts");
    batch b = {.ctx = ctx,
               .vkey = vkey,
               .proofs = proofs,
               .publics = publics,
               .count = count,
               .holds = holds};
    wezk_status status =
        vkey ? wz_vkey_check_sound(ctx, vkey) : wz_null_argument(error, "the verifying key");
    if (status != WEZK_OK && count) memset(holds, 0, count * sizeof *holds);
    if (status != WEZK_OK || count == 0) return status;

    if (!proofs || (!publics && vkey->publics))
        status = wz_fail(error, WEZK_ERR_ARGUMENT, "the proofs or their public signals are NULL");
    else
        status = judge(&b);
    if (status != WEZK_OK && status != WEZK_ERR_INVALID) memset(holds, 0, count * sizeof *holds);
    return status;
}
