/* A proof in two halves: an engine's sums, and then blinding and checking on the CPU. Between
 * them the sums may travel, as the partial sums of a key's shares. */
#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "groth16/blind.h"
#include "groth16/circuit/witness.h"
#include "groth16/verify.h"

_Static_assert(WZ_COUNT((wezk_partial){0}.sums) == WZ_QUERIES, "a sum for each query");

/* Sets `with_b1` if blinding will need that sum: a caller's own generator is promised the usual
 * formula. Only the whole of A can show the other need. */
static wezk_status make_sums(wezk_context *ctx, wz_point sums[WZ_QUERIES], wezk_key *key,
                             wz_assignment *assignment, size_t count)
{
    if (!key) return wz_null_argument(&ctx->error, "the key");
    if (ctx != key->ctx)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the key belongs to another context");
    if (key->needs_rows && !assignment->a_rows)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "the key was loaded without its circuit, so it needs wezk_prove_rows");
    wezk_status status =
        wz_check_witness(&ctx->error, key->parts.wires, assignment->witness, count);
    assignment->with_b1 |= ctx->random != NULL;
    if (status == WEZK_OK) status = wz_key_sum(ctx, sums, key, assignment);
    if (status != WEZK_OK || assignment->with_b1 || key->parts.share.count > 1) return status;
    assignment->with_b1 = wz_blinding_needs_b1(key->vkey, &sums[WZ_QUERY_A]);
    return assignment->with_b1 ? wz_key_sum(ctx, sums, key, assignment) : WEZK_OK;
}

static wezk_status finish(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                          const wz_point sums[WZ_QUERIES], bool with_b1, const wz_affine *signals,
                          const char *device)
{
    wezk_proof made;
    wz_stage(ctx, "blind");
    wezk_status status = wz_blind(ctx, &made, vkey, sums, with_b1);
    wz_stage(ctx, "verify");
    if (status == WEZK_OK) status = wz_check_equation(ctx, vkey, &made, signals);
    if (status == WEZK_OK) *proof = made;
    if (status != WEZK_ERR_INVALID) return status;
    return wz_fail(&ctx->error, status,
                   "the proof does not verify: the witness breaks a constraint, the key is damaged "
                   "or for another circuit, or the device (%s) made an error",
                   device);
}

static const char *device_name(const wezk_key *key)
{
    return wezk_key_engine(key) == WEZK_ENGINE_CPU ? "the CPU"
                                                   : wezk_adapter_in_use(key->ctx)->name;
}

/* ---- Whole proofs ---- */

/* The part of the proof's check that does not need the proof. */
typedef struct {
    wezk_context *ctx;
    const wezk_key *key;
    const wezk_scalar *witness;
    wz_affine sum;
    wezk_status status;
} early_signals;

static void sum_signals_early(void *user)
{
    early_signals *s = user;
    s->status =
        wz_sum_signals(s->ctx, &s->sum, s->key->vkey, s->witness + 1, s->key->parts.publics);
}

static wezk_status prove(wezk_context *ctx, wezk_proof *proof, wezk_key *key,
                         wz_assignment assignment, size_t count)
{
    if (key && key->parts.share.count > 1)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "this is only a share of the key, so it needs wezk_prove_partial");
    early_signals signals = {.ctx = ctx, .key = key, .witness = assignment.witness};
    assignment.meanwhile = sum_signals_early;
    assignment.user = &signals;
    wz_point sums[WZ_QUERIES];
    wezk_status status = make_sums(ctx, sums, key, &assignment, count);
    if (status == WEZK_OK) status = signals.status;
    if (status == WEZK_OK)
        status =
            finish(ctx, proof, key->vkey, sums, assignment.with_b1, &signals.sum, device_name(key));
    wz_wipe(sums, sizeof sums);
    wz_stage(ctx, NULL);
    return status;
}

wezk_status wezk_prove(wezk_context *ctx, wezk_proof *proof, wezk_key *key,
                       const wezk_scalar *witness, size_t count)
{
    return prove(ctx, proof, key, (wz_assignment){.witness = witness}, count);
}

wezk_status wezk_prove_rows(wezk_context *ctx, wezk_proof *proof, wezk_key *key,
                            const wezk_scalar *witness, size_t count, const wezk_scalar *a,
                            const wezk_scalar *b, size_t rows)
{
    if (!key) return wz_null_argument(&ctx->error, "the key");
    uint64_t least = key->parts.publics + 1, most = wz_pow2(key->parts.quotient.coset.log_n);
    if (!a || !b) return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the rows are NULL");
    if (rows < least || rows > most)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "the number of rows is %zu, but the key takes from %" PRIu64 " to %" PRIu64,
                       rows, least, most);
    return prove(ctx, proof, key,
                 (wz_assignment){.witness = witness, .a_rows = a, .b_rows = b, .row_count = rows},
                 count);
}

/* ---- Partial sums ---- */

wezk_status wezk_prove_partial(wezk_context *ctx, wezk_partial *partial, wezk_key *key,
                               const wezk_scalar *witness, size_t count, bool with_b1)
{
    wz_point sums[WZ_QUERIES];
    wz_assignment assignment = {.witness = witness, .with_b1 = with_b1};
    wezk_status status = make_sums(ctx, sums, key, &assignment, count);
    if (status == WEZK_OK) {
        *partial = (wezk_partial){.curve = key->parts.curve->id,
                                  .share = key->parts.share,
                                  .with_b1 = assignment.with_b1};
        strncpy(partial->device, device_name(key), sizeof partial->device);
        for (wz_query query = 0; query < WZ_QUERIES; query++)
            wz_point_to_plain(wz_query_group(key->parts.curve, query), partial->sums[query],
                              &sums[query]);
    }
    wz_wipe(sums, sizeof sums);
    wz_stage(ctx, NULL);
    return status;
}

static wezk_status add_partial(wz_error *error, wz_point sums[WZ_QUERIES], const wz_curve *curve,
                               const wezk_partial *partial, size_t index, size_t shares)
{
    if (partial->curve != curve->id || partial->share.index != index ||
        partial->share.count != shares)
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "partial sums %zu of %zu are for another curve or another share", index,
                       shares);
    wz_affine affine;
    wz_point_fault fault = WZ_POINT_VALID;
    for (wz_query query = 0; query < WZ_QUERIES && fault == WZ_POINT_VALID; query++) {
        const wz_group *g = wz_query_group(curve, query);
        fault = wz_affine_from_plain(g, affine.word, partial->sums[query], false);
        if (fault == WZ_POINT_VALID)
            wz_point_add_affine(g, &sums[query], &sums[query], affine.word);
    }
    wz_wipe(&affine, sizeof affine);
    if (fault == WZ_POINT_VALID) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT, "a sum of share %zu %s", index,
                   wz_point_fault_text(fault));
}

static wezk_status add_partials(wz_error *error, wz_point sums[WZ_QUERIES], bool *with_b1,
                                const wz_curve *curve, const wezk_partial *partials, size_t shares)
{
    wezk_status status = WEZK_OK;
    *with_b1 = true;
    for (size_t i = 0; i < shares && status == WEZK_OK; i++) {
        status = add_partial(error, sums, curve, &partials[i], i, shares);
        *with_b1 &= partials[i].with_b1;
    }
    return status;
}

bool wezk_partials_need_b1(const wezk_vkey *vkey, const wezk_partial *partials, size_t shares)
{
    wz_error ignored; /* wezk_prove_finish will report it. */
    wz_point sums[WZ_QUERIES] = {0};
    bool with_b1;
    bool needed =
        add_partials(&ignored, sums, &with_b1, vkey->curve, partials, shares) == WEZK_OK &&
        !with_b1 && wz_blinding_needs_b1(vkey, &sums[WZ_QUERY_A]);
    wz_wipe(sums, sizeof sums);
    return needed;
}

wezk_status wezk_prove_finish(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                              const wezk_partial *partials, size_t shares,
                              const wezk_scalar *publics, size_t count)
{
    if (!vkey) return wz_null_argument(&ctx->error, "the verifying key");
    if (wz_affine_is_infinity(vkey->curve->g1, vkey->fixed[WZ_DELTA_1].word))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "blinding needs the verifying key of a proving key");
    if (shares == 0 || count != vkey->publics || (count && !publics))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "a proof needs some partial sums and %" PRIu32 " public signals",
                       vkey->publics);
    wz_point sums[WZ_QUERIES] = {0};
    bool with_b1;
    wezk_status status = add_partials(&ctx->error, sums, &with_b1, vkey->curve, partials, shares);
    wz_affine signals;
    if (status == WEZK_OK) status = wz_sum_signals(ctx, &signals, vkey, publics, count);
    if (status == WEZK_OK) {
        char device[sizeof partials->device + 1] = "that of any share";
        if (shares == 1) memcpy(device, partials->device, sizeof partials->device);
        status = finish(ctx, proof, vkey, sums, with_b1, &signals, device);
    }
    wz_wipe(sums, sizeof sums);
    wz_stage(ctx, NULL);
    return status;
}
