/* The exports for witnesses, keys and proofs. */
#include <string.h>

#include "exports.h"

/* NOLINTBEGIN(misc-use-internal-linkage) */

/* ---- Witnesses ---- */

wezk_status EXPORT(expect_calculator)(void *source)
{
    return wezk_expect_kind(ctx, from_host(source), WEZK_FILE_CALCULATOR);
}

/* The result is the calculator's address and curve, and whether it is recognised. */
wezk_status EXPORT(calculator_load)(void *source, uint32_t witnesses)
{
    wezk_calculator *calculator;
    wezk_calculator_options options = {
        .size = sizeof options, .witnesses = witnesses, .log = host_print};
    wezk_status status = wezk_calculator_load(ctx, &calculator, from_host(source), &options);
    if (status != WEZK_OK) return status;
    size_t facts[] = {(size_t)calculator, wezk_calculator_curve(calculator),
                      wezk_calculator_is_recognised(calculator)};
    host_result(facts, sizeof facts);
    return WEZK_OK;
}

wezk_status EXPORT(calculator_destroy)(wezk_calculator *calculator)
{
    wezk_calculator_destroy(calculator);
    return WEZK_OK;
}

/* The signals come with only their counts. Their names lie end to end, as do their scalars. The
 * result is the witness's address and length, since it stays here until witness_destroy. */
wezk_status EXPORT(witness_compute)(const wezk_calculator *calculator, wezk_signal *signals,
                                    size_t count, const char *names, const wezk_scalar *scalars)
{
    for (size_t i = 0; i < count; i++) {
        signals[i].name = names;
        signals[i].scalars = scalars;
        names += strlen(names) + 1;
        scalars += signals[i].count;
    }
    wezk_values witness;
    wezk_status status = wezk_witness_compute(ctx, &witness, calculator, signals, count);
    size_t facts[] = {(size_t)witness.scalars, witness.count};
    host_result(facts, sizeof facts);
    /* Such a fault is in the caller's object of inputs, and not in any file. */
    return status == WEZK_ERR_FORMAT ? WEZK_ERR_ARGUMENT : status;
}

wezk_status EXPORT(witness_destroy)(wezk_scalar *witness, size_t count)
{
    wezk_values_destroy(&(wezk_values){.scalars = witness, .count = count});
    return WEZK_OK;
}

/* ---- Keys and proofs ---- */

/* The result is the key's address, curve, wires and public signals. */
wezk_status EXPORT(key_load)(void *source, uint32_t proofs)
{
    wezk_key *key;
    wezk_key_options options = {.size = sizeof options, .proofs = proofs};
    wezk_status status = wezk_key_load(ctx, &key, from_host(source), &options);
    if (status != WEZK_OK) return status;
    const wezk_vkey *vkey = wezk_key_vkey(key);
    size_t facts[] = {(size_t)key, wezk_vkey_curve(vkey), wezk_key_wires(key),
                      wezk_vkey_publics(vkey)};
    host_result(facts, sizeof facts);
    return WEZK_OK;
}

wezk_engine EXPORT(key_engine)(const wezk_key *key)
{
    return wezk_key_engine(key);
}

wezk_status EXPORT(key_destroy)(wezk_key *key)
{
    wezk_key_destroy(key);
    return WEZK_OK;
}

/* The results are the proof's three points and the public signals. */
wezk_status EXPORT(prove)(wezk_key *key, const wezk_scalar *witness, size_t count)
{
    const wezk_vkey *vkey = wezk_key_vkey(key);
    wezk_curve curve = wezk_vkey_curve(vkey);
    wezk_proof proof;
    wezk_status status = wezk_prove(ctx, &proof, key, witness, count);
    if (status != WEZK_OK) return status;
    host_result(proof.a, wezk_point_bytes(curve, WEZK_G1));
    host_result(proof.b, wezk_point_bytes(curve, WEZK_G2));
    host_result(proof.c, wezk_point_bytes(curve, WEZK_G1));
    host_result(witness + 1, wezk_vkey_publics(vkey) * sizeof *witness);
    return WEZK_OK;
}

wezk_status EXPORT(prove_file)(wezk_key *key, void *wtns)
{
    wezk_curve curve = wezk_vkey_curve(wezk_key_vkey(key));
    wezk_values witness;
    wezk_status status = wezk_witness_load(ctx, &witness, curve, from_host(wtns));
    if (status == WEZK_OK) status = web_prove(key, witness.scalars, witness.count);
    wezk_values_destroy(&witness);
    return status;
}

static wezk_status verify_under(const wezk_vkey *vkey, void *publics_json, void *proof_json,
                                bool insecure)
{
    /* A forgeable key is refused even if the proof cannot be read, so ask with an empty one first.
     */
    wezk_proof proof = {0};
    wezk_set_insecure(ctx, insecure);
    if (wezk_verify(ctx, vkey, &proof, NULL, 0) == WEZK_ERR_INSECURE) return WEZK_ERR_INSECURE;

    wezk_values publics = {0};
    wezk_status status = wezk_proof_load(ctx, &proof, vkey, from_host(proof_json));
    if (status == WEZK_OK)
        status = wezk_publics_load_for(ctx, &publics, vkey, from_host(publics_json));
    if (status == WEZK_OK) status = wezk_verify(ctx, vkey, &proof, publics.scalars, publics.count);
    wezk_values_destroy(&publics);
    /* A malformed proof or signal makes the answer false. Only a malformed key is an error. */
    return status == WEZK_ERR_FORMAT ? WEZK_ERR_INVALID : status;
}

wezk_status EXPORT(key_verify)(const wezk_key *key, void *publics_json, void *proof_json,
                               bool insecure)
{
    return verify_under(wezk_key_vkey(key), publics_json, proof_json, insecure);
}

wezk_status EXPORT(verify)(void *vkey_json, void *publics_json, void *proof_json, bool insecure)
{
    wezk_vkey *vkey;
    wezk_status status = wezk_vkey_load(ctx, &vkey, from_host(vkey_json));
    if (status == WEZK_OK) status = verify_under(vkey, publics_json, proof_json, insecure);
    wezk_vkey_destroy(vkey);
    return status;
}

/* NOLINTEND(misc-use-internal-linkage) */
