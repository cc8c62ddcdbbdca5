/* The exports that read, check and convert a project's files. */
#include "../exports.h"

/* NOLINTBEGIN(misc-use-internal-linkage) */

wezk_status EXPORT(export_json)(void *out, void *source)
{
    return wezk_export_json(ctx, to_host(out), from_host(source));
}

/* As snarkjs's JSON, or as a Solidity contract. */
wezk_status EXPORT(export_vkey)(void *out, void *key, bool as_contract, bool insecure)
{
    wezk_vkey *vkey;
    wezk_set_insecure(ctx, insecure);
    wezk_status status = wezk_vkey_load(ctx, &vkey, from_host(key));
    if (status == WEZK_OK)
        status = as_contract ? wezk_solidity_write(ctx, to_host(out), vkey)
                             : wezk_vkey_write(ctx, to_host(out), WEZK_FORMAT_JSON, vkey);
    wezk_set_insecure(ctx, false);
    wezk_vkey_destroy(vkey);
    return status;
}

wezk_status EXPORT(check_witness)(void *r1cs, void *wtns)
{
    wezk_circuit *circuit;
    wezk_values witness = {0};
    wezk_status status = wezk_circuit_load(ctx, &circuit, from_host(r1cs));
    if (status == WEZK_OK)
        status = wezk_witness_load(ctx, &witness, wezk_circuit_curve(circuit), from_host(wtns));
    if (status == WEZK_OK)
        status = wezk_circuit_check(ctx, circuit, witness.scalars, witness.count);
    wezk_values_destroy(&witness);
    wezk_circuit_destroy(circuit);
    /* A witness of another length is a wrong one too. */
    return status == WEZK_ERR_ARGUMENT ? WEZK_ERR_INVALID : status;
}

/* NOLINTEND(misc-use-internal-linkage) */
