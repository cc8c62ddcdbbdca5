#include "groth16/verify.h"

#include <inttypes.h>

#include "base/memory.h"
#include "groth16/circuit/circuit.h"
#include "msm/msm.h"

/* Up to this many public signals, a task for each beats the buckets of an MSM. */
enum { FEW_SIGNALS = 8 };

const char *wz_proof_name(int point)
{
    static const char *const names[] = {"pi_a", "pi_b", "pi_c"};
    return names[point];
}

size_t wz_proof_offset(int point)
{
    static const size_t offsets[] = {offsetof(wezk_proof, a), offsetof(wezk_proof, b),
                                     offsetof(wezk_proof, c)};
    return offsets[point];
}

/* Solidity and bellman put c1 before c0, and points copied from them often stay that way. */
static bool halves_are_swapped(const wz_group *g, const uint64_t *affine)
{
    if (g->degree != 2) return false;
    wz_affine swapped;
    for (unsigned i = 0; i < 4; i++)
        wz_fe_copy(g->fq, swapped.word + i * g->fq->limbs, affine + (i ^ 1) * g->fq->limbs);
    return wz_affine_on_curve(g, swapped.word);
}

static wezk_status refuse(wz_error *error, wezk_status status, const wz_group *g,
                          const uint64_t *affine, const char *name, wz_point_fault fault)
{
    bool swapped = fault == WZ_POINT_OFF_CURVE && halves_are_swapped(g, affine);
    return wz_fail(error, status, "%s %s%s", name, wz_point_fault_text(fault),
                   swapped ? ": the halves of its coordinates are swapped, as in Solidity calldata"
                           : "");
}

wezk_status wz_check_point(wz_error *error, const wz_group *g, const uint64_t *affine,
                           const char *name)
{
    wz_point_fault fault = wz_affine_check(g, affine, true);
    return fault ? refuse(error, WEZK_ERR_FORMAT, g, affine, name, fault) : WEZK_OK;
}

wezk_status wz_proof_point(wz_error *error, const wz_curve *curve, wz_affine *out,
                           const wezk_proof *proof, int point)
{
    const wz_group *g = wz_proof_group(curve, point);
    const uint8_t *bytes = (const uint8_t *)proof + wz_proof_offset(point);
    wz_point_fault fault = wz_affine_from_plain(g, out->word, bytes, true);
    if (fault) return refuse(error, WEZK_ERR_INVALID, g, out->word, wz_proof_name(point), fault);
    if (!wz_affine_is_infinity(g, out->word)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID, "%s is the point at infinity", wz_proof_name(point));
}

/* The tasks before the pairing: one for each of the proof's points, then one for each signal. */
typedef struct {
    const wezk_vkey *vkey;
    const wezk_proof *proof;
    const wezk_scalar *publics;
    wz_affine points[WZ_PROOF_POINTS];
    wz_point shares[FEW_SIGNALS]; /* of the signals' sum; zeroed, they are infinity */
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
    wz_point_from_affine(curve->g1, &p->shares[i],
                         p->vkey->ic + (i + 1) * wz_affine_words(curve->g1));
    wz_point_mul(curve->g1, &p->shares[i], &p->shares[i], &signal);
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
        wz_msm_cpu(ctx, g1, &p->shares[0], vkey->ic + wz_affine_words(g1), aligned, vkey->publics);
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
    for (int i = 0; i < FEW_SIGNALS; i++) wz_point_add(g1, &sum, &sum, &p->shares[i]);
    wz_point_to_affine(g1, signals.word, &sum);

    const wz_pair pairs[] = {
        {p->points[WZ_PI_A].word, p->points[WZ_PI_B].word, NULL},
        {signals.word, NULL, &vkey->minus_gamma},
        {p->points[WZ_PI_C].word, NULL, &vkey->minus_delta},
    };
    return wz_pairing_check(vkey->curve, ctx->pool, pairs, WZ_COUNT(pairs), &vkey->alpha_beta);
}

static wezk_status check_statement(wz_error *error, const wezk_vkey *vkey, const wezk_proof *proof,
                                   const wezk_scalar *publics, size_t count)
{
    if (!vkey) return wz_null_argument(error, "the verifying key");
    if (count && !publics) return wz_fail(error, WEZK_ERR_ARGUMENT, "the public signals are NULL");
    if (proof->curve != vkey->curve->id) {
        const char *name = wezk_curve_name(proof->curve);
        return wz_fail(error, WEZK_ERR_INVALID, "the proof is for %s, but the key is for %s",
                       name ? name : "no known curve", vkey->curve->name);
    }
    if (count != vkey->publics)
        return wz_fail(error, WEZK_ERR_INVALID,
                       "the number of public signals is %zu, but the key takes %" PRIu32, count,
                       vkey->publics);
    size_t bad = wz_fe_find_unreduced(vkey->curve->fr, publics, count);
    if (bad == count) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID, "public signal %zu is not below r", bad);
}

wezk_status wezk_verify(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                        const wezk_scalar *publics, size_t count)
{
    wezk_status status = check_statement(&ctx->error, vkey, proof, publics, count);
    if (status != WEZK_OK) return status;

    wz_stage(ctx, "verify");
    preparation p = {vkey, proof, publics};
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
