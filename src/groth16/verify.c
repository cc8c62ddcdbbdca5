#include "groth16/verify.h"

#include <inttypes.h>

#include "base/memory.h"
#include "groth16/circuit/circuit.h"
#include "groth16/point_checks.h"
#include "msm/msm.h"

/* ---- The public signals ---- */

/* Up to this many, a task for each beats the buckets of an MSM. */
enum { FEW_SIGNALS = 8 };

typedef struct {
    const wezk_vkey *vkey;
    const wezk_scalar *publics;
    wz_point terms[FEW_SIGNALS]; /* zeroed, they are infinity */
} signal_terms;

static void multiply_signal(void *user, size_t i, unsigned worker)
{
    (void)worker;
    signal_terms *s = user;
    const wz_group *g1 = s->vkey->curve->g1;
    wz_scalar signal = wz_scalar_load(&s->publics[i]);
    wz_point_from_affine(g1, &s->terms[i], s->vkey->ic + (i + 1) * wz_affine_words(g1));
    wz_point_mul(g1, &s->terms[i], &s->terms[i], &signal);
}

static wezk_status sum_many_signals(wezk_context *ctx, signal_terms *s)
{
    const wezk_vkey *vkey = s->vkey;
    const wz_group *g1 = vkey->curve->g1;
    wz_scalar *aligned = wz_alloc(vkey->publics, sizeof *aligned);
    if (!aligned) return wz_out_of_memory(&ctx->error, "the public signals");
    memcpy(aligned, s->publics, vkey->publics * sizeof *aligned);
    wezk_status status =
        wz_msm_cpu(ctx, g1, &s->terms[0], vkey->ic + wz_affine_words(g1), aligned, vkey->publics);
    wz_free(aligned);
    return status;
}

wezk_status wz_sum_signals(wezk_context *ctx, wz_affine *out, const wezk_vkey *vkey,
                           const wezk_scalar *publics, size_t count)
{
    const wz_group *g1 = vkey->curve->g1;
    signal_terms s = {.vkey = vkey, .publics = publics};
    wezk_status status = wz_check_publics(&ctx->error, vkey, publics, count);
    if (status != WEZK_OK) return status;
    if (count > FEW_SIGNALS)
        status = sum_many_signals(ctx, &s);
    else
        wz_parallel(ctx->pool, count, multiply_signal, &s);

    wz_point sum;
    wz_point_from_affine(g1, &sum, vkey->ic);
    for (int i = 0; i < FEW_SIGNALS; i++) wz_point_add(g1, &sum, &sum, &s.terms[i]);
    wz_point_to_affine(g1, out->word, &sum);
    return status;
}

wezk_status wz_check_publics(wz_error *error, const wezk_vkey *vkey, const wezk_scalar *publics,
                             size_t count)
{
    if (count != vkey->publics)
        return wz_fail(error, WEZK_ERR_INVALID,
                       "the number of public signals is %zu, but the key takes %" PRIu32, count,
                       vkey->publics);
    size_t bad = wz_fe_find_unreduced(vkey->curve->fr, publics, count);
    if (bad == count) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID, "public signal %zu is not below r", bad);
}

wezk_status wz_check_statement(wz_error *error, const wezk_vkey *vkey, const wezk_proof *proof,
                               const wezk_scalar *publics, size_t count)
{
    if (count && !publics) return wz_fail(error, WEZK_ERR_ARGUMENT, "the public signals are NULL");
    if (proof->curve == vkey->curve->id) return wz_check_publics(error, vkey, publics, count);
    const char *name = wezk_curve_name(proof->curve);
    return wz_fail(error, WEZK_ERR_INVALID, "the proof is for %s, but the key is for %s",
                   name ? name : "no known curve", vkey->curve->name);
}

/* ---- e(pi_a, pi_b) * e(signals, -gamma) * e(pi_c, -delta) = e(alpha, beta) ---- */

enum { PAIRS = 3 };

/* The first tasks are Miller loops, and the rest check a point each. The loops need not wait for
 * the checks, because their values are used only if those pass. */
typedef struct {
    const wz_curve *curve;
    const wezk_proof *proof;
    wz_pair pairs[PAIRS];
    size_t loop_count; /* one for all the pairs, which is less work, or one for each */
    wz_fq12 loops[PAIRS];
} equation;

static wezk_status run_task(void *user, wz_error *error, size_t task, size_t end)
{
    (void)end;
    equation *e = user;
    if (task >= e->loop_count) {
        wz_affine point;
        return wz_proof_point(error, e->curve, &point, e->proof, (int)(task - e->loop_count));
    }
    wz_miller_loop(e->curve, &e->loops[task], &e->pairs[task], PAIRS / e->loop_count);
    return WEZK_OK;
}

wezk_status wz_check_equation(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                              const wz_affine *signals)
{
    const wz_curve *curve = vkey->curve;
    wz_affine points[WZ_PROOF_POINTS] = {0};
    for (int i = 0; i < WZ_PROOF_POINTS; i++)
        wz_affine_from_plain(wz_proof_group(curve, i), points[i].word,
                             (const uint8_t *)proof + wz_proof_offset(i), false);
    equation e = {.curve = curve,
                  .proof = proof,
                  .pairs = {{.g1 = points[WZ_PI_A].word, .g2 = points[WZ_PI_B].word},
                            {.g1 = signals->word, .lines = &vkey->minus_gamma},
                            {.g1 = points[WZ_PI_C].word, .lines = &vkey->minus_delta}},
                  .loop_count = wz_pool_threads(ctx->pool) > 1 ? PAIRS : 1};
    wezk_status status =
        wz_parallel_try(ctx->pool, &ctx->error, e.loop_count + WZ_PROOF_POINTS, 1, run_task, &e);
    if (status != WEZK_OK) return status;

    wz_fq12 *product = &e.loops[0];
    for (size_t i = 1; i < e.loop_count; i++) wz_fq12_mul(curve, product, product, &e.loops[i]);
    wz_fq12_final_power(curve, product);
    if (wz_fq12_equal(curve, product, &vkey->alpha_beta)) return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_INVALID,
                   "the pairing check fails: this is not a proof of these public signals under "
                   "this key");
}

wezk_status wz_check_proof(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                           const wezk_scalar *publics, size_t count)
{
    wz_affine signals;
    wz_stage(ctx, "verify");
    wezk_status status = wz_check_statement(&ctx->error, vkey, proof, publics, count);
    if (status == WEZK_OK) status = wz_sum_signals(ctx, &signals, vkey, publics, count);
    if (status == WEZK_OK) status = wz_check_equation(ctx, vkey, proof, &signals);
    wz_stage(ctx, NULL);
    return status;
}

wezk_status wezk_verify(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                        const wezk_scalar *publics, size_t count)
{
    if (!vkey) return wz_null_argument(&ctx->error, "the verifying key");
    wezk_status status = wz_vkey_check_sound(ctx, vkey);
    return status == WEZK_OK ? wz_check_proof(ctx, vkey, proof, publics, count) : status;
}
