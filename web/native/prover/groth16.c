/* The exports for witnesses, keys and proofs. */
#include <string.h>

#include "../exports.h"

/* NOLINTBEGIN(misc-use-internal-linkage) */

/* ---- Witnesses ---- */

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

wezk_status EXPORT(witness_write)(void *sink, wezk_curve curve, const wezk_scalar *witness,
                                  size_t count)
{
    return wezk_witness_write(ctx, to_host(sink), curve, witness, count);
}

wezk_status EXPORT(witness_destroy)(wezk_scalar *witness, size_t count)
{
    wezk_values_destroy(&(wezk_values){.scalars = witness, .count = count});
    return WEZK_OK;
}

/* ---- The crew ---- */

void EXPORT(use_workers)(uint32_t members)
{
    static wezk_crew crew = {.send = host_send, .receive = host_receive};
    crew.members = members;
    wezk_set_crew(ctx, &crew);
}

size_t EXPORT(crew_serve)(void *message)
{
    return wezk_crew_serve(ctx, message);
}

/* ---- Keys and proofs ---- */

/* bellman's parameters come with `r1cs` or with the two bitmaps. The result is the key's address,
 * curve, wires and public signals. */
wezk_status EXPORT(key_load)(void *source, uint32_t proofs, void *r1cs, const uint8_t *a_density,
                             const uint8_t *b_density, size_t density_bits)
{
    wezk_circuit *circuit = NULL;
    wezk_status status = r1cs ? wezk_circuit_load(ctx, &circuit, from_host(r1cs)) : WEZK_OK;
    if (status != WEZK_OK) return status;
    wezk_key *key;
    wezk_key_options options = {.size = sizeof options,
                                .proofs = proofs,
                                .circuit = circuit,
                                .a_density = a_density,
                                .b_density = b_density,
                                .density_bits = density_bits};
    status = wezk_key_load(ctx, &key, from_host(source), &options);
    wezk_circuit_destroy(circuit);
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

/* `a` and `b` are the evaluated rows, or NULL. The two files are the proof, in `format`, and the
 * JSON of its public signals. */
wezk_status EXPORT(prove)(void *proof_out, void *publics_out, wezk_format format, wezk_key *key,
                          const wezk_scalar *witness, size_t count, const wezk_scalar *a,
                          const wezk_scalar *b, size_t rows)
{
    wezk_proof proof;
    wezk_status status = a ? wezk_prove_rows(ctx, &proof, key, witness, count, a, b, rows)
                           : wezk_prove(ctx, &proof, key, witness, count);
    if (status != WEZK_OK) return status;
    return wezk_proof_write(ctx, to_host(proof_out), to_host(publics_out), format, &proof,
                            witness + 1, wezk_vkey_publics(wezk_key_vkey(key)));
}

wezk_status EXPORT(prove_file)(void *proof_out, void *publics_out, wezk_format format,
                               wezk_key *key, void *wtns)
{
    wezk_curve curve = wezk_vkey_curve(wezk_key_vkey(key));
    wezk_values witness;
    wezk_status status = wezk_witness_load(ctx, &witness, curve, from_host(wtns));
    if (status == WEZK_OK)
        status = web_prove(proof_out, publics_out, format, key, witness.scalars, witness.count,
                           NULL, NULL, 0);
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
