/* Proofs and public signals as files. */
#include "formats/bellman/bellman.h"
#include "formats/json/groth16.h"
#include "formats/json/parse.h"
#include "formats/solidity/calldata.h"
#include "groth16/verify.h"
#include "jobs/exchange.h"

/* ---- Reading ---- */

wezk_status wz_proof_read(wz_error *error, wezk_proof *proof, const wz_curve *curve,
                          const wz_file *file)
{
    const wz_source *source = &file->reader.source;
    wezk_status status = file->is.kind == WZ_BELLMAN_PROOF
                             ? wz_bellman_read_proof(error, proof, source)
                             : wz_json_read_proof(error, proof, curve ? curve : &wz_bn254, source);
    if (status != WEZK_OK || !curve || proof->curve == curve->id) return status;
    return wz_fail(error, WEZK_ERR_FORMAT, "the proof is for %s, but the key is for %s",
                   wezk_curve_name(proof->curve), curve->name);
}

wezk_status wezk_proof_load(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                            wezk_source source)
{
    wz_file file;
    wezk_proof read;
    wezk_status status = wz_file_open_within(&file, &ctx->error, source, wz_json_most_bytes(0),
                                             WZ_PROOF_KINDS | WZ_KIND(WZ_JSON_OBJECT), "a proof");
    if (status == WEZK_OK)
        status = wz_proof_read(&ctx->error, &read, vkey ? vkey->curve : NULL, &file);
    if (status == WEZK_OK) *proof = read;
    return wz_file_finish(&file, &ctx->error, status);
}

wezk_status wezk_publics_load_for(wezk_context *ctx, wezk_values *publics, const wezk_vkey *vkey,
                                  wezk_source source)
{
    *publics = (wezk_values){0};
    wz_error *error = &ctx->error;
    uint64_t most = vkey ? vkey->publics : WZ_JSON_MOST_PUBLICS;
    wz_file file;
    wezk_status status =
        wz_file_open_within(&file, error, source, wz_json_most_bytes(most), WZ_KIND(WZ_JSON_ARRAY),
                            "a JSON array of public signals");
    if (status == WEZK_OK) status = wz_json_read_publics(error, publics, most, &file.reader.source);
    if (status == WEZK_OK && vkey)
        status = wz_check_publics(error, vkey, publics->scalars, publics->count);
    if (status != WEZK_OK) wezk_values_destroy(publics);
    return wz_file_finish(&file, error, status);
}

wezk_status wezk_publics_load(wezk_context *ctx, wezk_values *publics, wezk_source source)
{
    return wezk_publics_load_for(ctx, publics, NULL, source);
}

/* ---- Writing ---- */

/* Check what a caller gives to be written, and look up its curve. */
static wezk_status check_arguments(wz_error *error, const wz_curve **curve, const wezk_proof *proof,
                                   const wezk_scalar *publics, size_t count)
{
    wezk_status status = wz_known_curve(error, curve, proof->curve);
    if (status != WEZK_OK) return status;
    if (!publics && count > 0)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the public signals are NULL");
    size_t bad = wz_fe_find_unreduced((*curve)->fr, publics, count);
    if (bad == count) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT, "public signal %zu is not below r", bad);
}

wezk_status wezk_proof_write(wezk_context *ctx, wezk_sink proof_out, wezk_sink publics_out,
                             wezk_format format, const wezk_proof *proof,
                             const wezk_scalar *publics, size_t count)
{
    wz_error *error = &ctx->error;
    const wz_curve *curve;
    uint8_t bytes[WZ_BELLMAN_PROOF_BYTES];
    bool binary = format == WEZK_FORMAT_BELLMAN;
    wezk_status status = check_arguments(error, &curve, proof, publics, count);
    if (status == WEZK_OK) status = wz_check_format(error, format);
    if (status == WEZK_OK && binary) status = wz_bellman_has_curve(error, curve);
    if (status == WEZK_OK && binary) status = wz_bellman_encode_proof(error, bytes, proof);
    if (status != WEZK_OK) return status;

    wz_text text = {0}, signals = {0};
    wz_json_print_proof(&text, curve, proof);
    wz_json_print_publics(&signals, publics, count);
    const wz_content pair[] = {
        {.sink = proof_out,
         .data = binary ? (const void *)bytes : text.data,
         .length = binary ? sizeof bytes : text.length},
        {.sink = publics_out, .data = signals.data, .length = signals.length},
    };
    if (text.failed || signals.failed)
        status = wz_out_of_memory(error, "the output text");
    else if (publics_out.path || publics_out.write)
        status = wz_write_pair(error, pair);
    else
        status = wz_write_bytes(error, proof_out, pair[0].data, pair[0].length);
    wz_text_free(&text);
    wz_text_free(&signals);
    return status;
}

wezk_status wezk_calldata_write(wezk_context *ctx, wezk_sink out, const wezk_proof *proof,
                                const wezk_scalar *publics, size_t count)
{
    const wz_curve *curve;
    wz_text text = {0};
    wezk_status status = check_arguments(&ctx->error, &curve, proof, publics, count);
    if (status == WEZK_OK)
        status = wz_calldata_print(&ctx->error, &text, curve, proof, publics, count);
    if (status == WEZK_OK) status = wz_write_text(&ctx->error, out, &text);
    wz_text_free(&text);
    return status;
}
