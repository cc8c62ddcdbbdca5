#include "groth16/verify.h"

#include <inttypes.h>

#include "base/memory.h"
#include "groth16/circuit/circuit.h"
#include "groth16/point_checks.h"
#include "msm/msm.h"

/* Up to this many public signals, a task for each beats the buckets of an MSM. */
enum { FEW_SIGNALS = 8 };

/* The tasks before the pairing: one for each of the proof's points, then one for each signal. */
typedef struct {
    const wezk_vkey *vkey;
    const wezk_proof *proof;
    const wezk_scalar *publics;
    wz_affine points[WZ_PROOF_POINTS];
    wz_point terms[FEW_SIGNALS]; /* of the signals' sum; zeroed, they are infinity */
} preparation;

static wezk_status prepare(void *user, wz_error *error, size_t task, size_t end)
{
    (void)end;
    preparation *p = user;
    const wz_curve *curve = p->vkey->curve;
    if (task < WZ_PROOF_POINTS)
        return wz_proof_point(error, curve, &p->points[task], p->proof, (int)task);

    size_t i = task - WZ_PROOF_POINTS;
    wz_scalar signal = wz_scalar_load(&p->publics[i]);
    wz_point_from_affine(curve->g1, &p->terms[i],
                         p->vkey->ic + (i + 1) * wz_affine_words(curve->g1));
    wz_point_mul(curve->g1, &p->terms[i], &p->terms[i], &signal);
    return WEZK_OK;
}

static wezk_status sum_many_signals(wezk_context *ctx, preparation *p)
{
    const wezk_vkey *vkey = p->vkey;
    const wz_group *g1 = vkey->curve->g1;
    wz_scalar *aligned = wz_alloc(vkey->publics, sizeof *aligned);
    if (!aligned) return wz_out_of_memory(&ctx->error, "the public signals");
    memcpy(aligned, p->publics, vkey->publics * sizeof *aligned);
    wezk_status status =
        wz_msm_cpu(ctx, g1, &p->terms[0], vkey->ic + wz_affine_words(g1), aligned, vkey->publics);
    wz_free(aligned);
    return status;
}

/* e(pi_a, pi_b) * e(signals, -gamma) * e(pi_c, -delta) = e(alpha, beta) */
static bool equation_holds(wezk_context *ctx, const preparation *p)
{
    const wezk_vkey *vkey = p->vkey;
    const wz_group *g1 = vkey->curve->g1;
    wz_point sum;
    wz_affine signals;
    wz_point_from_affine(g1, &sum, vkey->ic);
    for (int i = 0; i < FEW_SIGNALS; i++) wz_point_add(g1, &sum, &sum, &p->terms[i]);
    wz_point_to_affine(g1, signals.word, &sum);

    const wz_pair pairs[] = {
        {.g1 = p->points[WZ_PI_A].word, .g2 = p->points[WZ_PI_B].word},
        {.g1 = signals.word, .lines = &vkey->minus_gamma},
        {.g1 = p->points[WZ_PI_C].word, .lines = &vkey->minus_delta},
    };
    return wz_pairing_check(vkey->curve, ctx->pool, pairs, WZ_COUNT(pairs), &vkey->alpha_beta);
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

wezk_status wz_check_proof(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                           const wezk_scalar *publics, size_t count)
{
    wezk_status status = wz_check_statement(&ctx->error, vkey, proof, publics, count);
    if (status != WEZK_OK) return status;

    wz_stage(ctx, "verify");
    preparation p = {.vkey = vkey, .proof = proof, .publics = publics};
    size_t tasks = WZ_PROOF_POINTS + (count <= FEW_SIGNALS ? count : 0);
    status = wz_parallel_try(ctx->pool, &ctx->error, tasks, 1, prepare, &p);
    if (status == WEZK_OK && count > FEW_SIGNALS) status = sum_many_signals(ctx, &p);
    if (status == WEZK_OK && !equation_holds(ctx, &p))
        status = wz_fail(&ctx->error, WEZK_ERR_INVALID,
                         "the pairing check fails: this is not a proof of these public signals "
                         "under this key");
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
