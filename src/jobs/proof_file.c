/* Proofs and public signals as files. */
#include <string.h>

#include "base/memory.h"
#include "formats/bellman/bellman.h"
#include "formats/exchange.h"
#include "formats/json/json.h"
#include "groth16/verify.h"

/* ---- Reading ---- */

static wezk_status read_bellman(wz_error *error, wezk_proof *proof, const wz_source *source)
{
    uint8_t bytes[WZ_BELLMAN_PROOF_BYTES];
    wezk_status status = wz_source_read(source, error, bytes, 0, sizeof bytes);
    return status == WEZK_OK ? wz_bellman_decode_proof(error, proof, bytes) : status;
}

wezk_status wz_proof_read(wz_error *error, wezk_proof *proof, const wz_curve *curve,
                          const wz_file *file)
{
    const wz_curve *stated = &wz_bls12_381;
    wezk_status status = file->json ? wz_json_get_scheme(error, &stated, file->json) : WEZK_OK;
    if (status != WEZK_OK) return status;
    if (curve && stated && stated != curve)
        return wz_fail(error, WEZK_ERR_FORMAT, "the proof is for %s, but the key is for %s",
                       stated->name, curve->name);
    if (!file->json) return read_bellman(error, proof, &file->reader.source);

    if (!curve) curve = stated ? stated : &wz_bn254;
    *proof = (wezk_proof){curve->id};
    for (int i = 0; i < WZ_PROOF_POINTS && status == WEZK_OK; i++)
        status = wz_json_get_point(error, wz_proof_group(curve, i),
                                   (uint8_t *)proof + wz_proof_offset(i),
                                   json_object_get(file->json, wz_proof_name(i)), wz_proof_name(i));
    return status;
}

wezk_status wezk_proof_load(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                            wezk_source source)
{
    wz_file file;
    wezk_proof read;
    wezk_status status = wz_file_open(&file, &ctx->error, source, WZ_PROOF_KINDS, "a proof");
    if (status == WEZK_OK)
        status = wz_proof_read(&ctx->error, &read, vkey ? vkey->curve : NULL, &file);
    if (status == WEZK_OK) *proof = read;
    return wz_file_finish(&file, &ctx->error, status);
}

static wezk_status read_publics(wz_error *error, wezk_values *publics, const json_t *array)
{
    size_t count = json_array_size(array);
    *publics = (wezk_values){wz_alloc(count, sizeof(wezk_scalar)), count};
    if (!publics->scalars) return wz_out_of_memory(error, "the public signals");
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        char name[40];
        snprintf(name, sizeof name, "public signal %zu", i);
        status = wz_json_get_number(error, publics->scalars[i].bytes, WEZK_SCALAR_BYTES,
                                    json_array_get(array, i), name);
    }
    return status;
}

wezk_status wezk_publics_load(wezk_context *ctx, wezk_values *publics, wezk_source source)
{
    *publics = (wezk_values){0};
    wz_file file;
    wezk_status status = wz_file_open(&file, &ctx->error, source, WZ_KIND(WZ_JSON_ARRAY),
                                      "a JSON array of public signals");
    if (status == WEZK_OK) status = read_publics(&ctx->error, publics, file.json);
    if (status != WEZK_OK) wezk_values_destroy(publics);
    return wz_file_finish(&file, &ctx->error, status);
}

/* ---- Writing ---- */

wezk_status wz_check_proof_arguments(wz_error *error, const wz_curve **curve,
                                     const wezk_proof *proof, const wezk_scalar *publics,
                                     size_t count)
{
    wezk_status status = wz_known_curve(error, curve, proof->curve);
    if (status != WEZK_OK || publics || count == 0) return status;
    return wz_fail(error, WEZK_ERR_ARGUMENT, "the public signals are NULL");
}

static json_t *proof_json(const wz_curve *curve, const wezk_proof *proof)
{
    json_t *root = json_object();
    for (int i = 0; i < WZ_PROOF_POINTS; i++) {
        const uint8_t *point = (const uint8_t *)proof + wz_proof_offset(i);
        root = wz_json_set(root, wz_proof_name(i), wz_json_point(wz_proof_group(curve, i), point));
    }
    root = wz_json_set(root, "protocol", json_string("groth16"));
    return wz_json_set(root, "curve", json_string(curve->snarkjs_name));
}

typedef struct {
    wezk_sink sink;
    const void *data;
    size_t length;
} content;

/* Each step is taken for both before the next, so that only a rename can fail for one alone. */
static wezk_status write_together(wz_error *error, const content *contents, size_t count)
{
    wz_writer writers[2] = {0};
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < count && status == WEZK_OK; i++)
        status = wz_writer_open(&writers[i], error, contents[i].sink);
    const char *first = writers[0].target.data, *second = writers[1].target.data;
    if (status == WEZK_OK && first && second && strcmp(first, second) == 0)
        status = wz_fail(error, WEZK_ERR_ARGUMENT, "%s: it is named for both outputs", first);
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        status = wz_writer_write(&writers[i], error, contents[i].data, contents[i].length);
        if (status == WEZK_OK) status = wz_writer_flush(&writers[i], error);
    }
    for (size_t i = 0; i < count && status == WEZK_OK; i++)
        status = wz_writer_commit(&writers[i], error);
    for (size_t i = 0; i < count; i++) wz_writer_close(&writers[i]);
    return status;
}

wezk_status wezk_proof_write(wezk_context *ctx, wezk_sink proof_out, wezk_sink publics_out,
                             wezk_format format, const wezk_proof *proof,
                             const wezk_scalar *publics, size_t count)
{
    wz_error *error = &ctx->error;
    const wz_curve *curve;
    uint8_t bytes[WZ_BELLMAN_PROOF_BYTES];
    bool binary = format == WEZK_FORMAT_BELLMAN;
    wezk_status status = wz_check_proof_arguments(error, &curve, proof, publics, count);
    if (status == WEZK_OK) status = wz_check_format(error, format);
    if (status == WEZK_OK && binary) status = wz_bellman_has_curve(error, curve);
    if (status == WEZK_OK && binary) status = wz_bellman_encode_proof(error, bytes, proof);
    if (status != WEZK_OK) return status;

    wz_text text = {0}, signals = {0};
    wz_json_print(&text, proof_json(curve, proof));
    wz_json_print(&signals, wz_json_numbers((const uint8_t *)publics, sizeof *publics, count));
    const content contents[] = {
        binary ? (content){proof_out, bytes, sizeof bytes}
               : (content){proof_out, text.data, text.length},
        {publics_out, signals.data, signals.length},
    };
    status = text.failed || signals.failed
                 ? wz_out_of_memory(error, "the output text")
                 : write_together(error, contents, publics_out.path || publics_out.write ? 2 : 1);
    wz_text_free(&text);
    wz_text_free(&signals);
    return status;
}
