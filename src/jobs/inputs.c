/* From a circuit's inputs to a witness, and on to a proof. */
#include "formats/json/inputs.h"
#include "base/memory.h"
#include "formats/file.h"
#include "formats/json/parse.h"
#include "groth16/key.h"
#include "witness/calculator.h"

static wezk_status compute(wezk_context *ctx, wezk_values *witness,
                           const wezk_calculator *calculator, const wz_file *file)
{
    wz_json_inputs inputs;
    wezk_status status = wz_json_read_inputs(&ctx->error, &inputs, calculator->curve->fr,
                                             calculator->inputs, &file->reader.source);
    if (status == WEZK_OK)
        status = wezk_witness_compute(ctx, witness, calculator, inputs.signals, inputs.count);
    wz_json_inputs_free(&inputs);
    /* A signal may be named like a member of a proof or key, so that counts only once it fails. */
    if (status == WEZK_ERR_FORMAT && file->is.kind != WZ_JSON_OBJECT)
        wz_error_set(&ctx->error, "%s; this looks like %s", ctx->error.message, file->is.name);
    return status;
}

wezk_status wezk_witness_from_json(wezk_context *ctx, wezk_values *witness,
                                   const wezk_calculator *calculator, wezk_source inputs)
{
    *witness = (wezk_values){0};
    if (!calculator) return wz_null_argument(&ctx->error, "the calculator");
    wz_stage(ctx, "read the inputs");
    wz_file file;
    wezk_status status =
        wz_file_open_within(&file, &ctx->error, inputs, wz_json_most_bytes(calculator->inputs),
                            WZ_OBJECT_KINDS, "a JSON object of inputs");
    if (status == WEZK_OK) status = compute(ctx, witness, calculator, &file);
    wz_stage(ctx, NULL);
    return wz_file_finish(&file, &ctx->error, status);
}

wezk_status wezk_calculator_fits(wezk_context *ctx, const wezk_calculator *calculator,
                                 const wezk_key *key)
{
    if (!calculator || !key) return wz_null_argument(&ctx->error, "the calculator or the key");
    if (calculator->curve != key->parts.curve)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "the calculator is for %s, but the key is for %s", calculator->curve->name,
                       key->parts.curve->name);
    if (calculator->wires == key->parts.wires) return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                   "the calculator makes %u wires, but the key has %u: they are for different "
                   "circuits, or were compiled with different options",
                   calculator->wires, key->parts.wires);
}

wezk_status wezk_fullprove(wezk_context *ctx, wezk_proof *proof, wezk_scalar *publics,
                           wezk_key *key, const wezk_calculator *calculator, wezk_source inputs)
{
    wezk_values witness = {0};
    wezk_status status = wezk_calculator_fits(ctx, calculator, key);
    if (status == WEZK_OK) status = wezk_witness_from_json(ctx, &witness, calculator, inputs);
    if (status == WEZK_OK) status = wezk_prove(ctx, proof, key, witness.scalars, witness.count);
    if (status == WEZK_OK && publics && witness.count > 1)
        memcpy(publics, witness.scalars + 1, key->parts.publics * sizeof *publics);
    wezk_values_destroy(&witness);
    return status;
}
