/* Verifying keys as files. */
#include "base/memory.h"
#include "formats/bellman/bellman.h"
#include "formats/circom/zkey.h"
#include "formats/json/groth16.h"
#include "formats/solidity/contract.h"
#include "jobs/exchange.h"

wezk_status wz_vkey_read(wezk_context *ctx, wezk_vkey **vkey, const wz_file *file)
{
    wz_error *error = &ctx->error;
    const wz_source *source = &file->reader.source;
    wz_key_data data;
    wz_bellman bellman;
    uint64_t *ic = NULL;
    wezk_status status =
        wz_file_is(file, WZ_OBJECT_KINDS) ? wz_json_read_vkey(error, &data, &ic, source)
        : file->is.kind == WZ_ZKEY        ? wz_zkey_read(&data, error, source)
                                          : wz_bellman_read_vkey(&bellman, error, &data, source);
    if (status == WEZK_OK) status = wz_vkey_create(ctx, vkey, &data);
    wz_free(ic);
    return status;
}

wezk_status wezk_vkey_load(wezk_context *ctx, wezk_vkey **vkey, wezk_source source)
{
    *vkey = NULL;
    wz_file file;
    wezk_status status =
        wz_file_open(&file, &ctx->error, source,
                     WZ_VKEY_KINDS | WZ_KEY_KINDS | WZ_KIND(WZ_JSON_OBJECT), "a verifying key");
    if (status == WEZK_OK) status = wz_vkey_read(ctx, vkey, &file);
    return wz_file_finish(&file, &ctx->error, status);
}

wezk_status wezk_vkey_write(wezk_context *ctx, wezk_sink out, wezk_format format,
                            const wezk_vkey *vkey)
{
    if (!vkey) return wz_null_argument(&ctx->error, "the verifying key");
    wezk_status status = wz_check_format(&ctx->error, format);
    if (status == WEZK_OK) status = wz_vkey_check_sound(ctx, vkey);
    if (status != WEZK_OK) return status;
    if (format == WEZK_FORMAT_BELLMAN) return wz_bellman_write_vkey(ctx, out, vkey);
    wz_text text = {0};
    wz_json_print_vkey(&text, vkey);
    status = wz_write_text(&ctx->error, out, &text);
    wz_text_free(&text);
    return status;
}

wezk_status wezk_solidity_write(wezk_context *ctx, wezk_sink out, const wezk_vkey *vkey)
{
    if (!vkey) return wz_null_argument(&ctx->error, "the verifying key");
    wezk_status status = wz_vkey_check_sound(ctx, vkey);
    if (status != WEZK_OK) return status;
    const char *warning = *vkey->weakness ? "anyone can forge proofs for this key"
                          : vkey->no_ceremony
                              ? "this key had no ceremony, so its maker can forge proofs"
                              : NULL;
    if (warning && !ctx->options.insecure)
        return wz_fail(&ctx->error, WEZK_ERR_INSECURE,
                       "%s; make one from a ptau, or for development use the insecure option",
                       warning);
    wz_text text = {0};
    wz_contract_print(&text, vkey, warning);
    status = wz_write_text(&ctx->error, out, &text);
    wz_text_free(&text);
    return status;
}
