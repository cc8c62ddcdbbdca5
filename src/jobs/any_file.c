/* What front ends ask about a file of any kind. */
#include <wezk/unstable.h>

#include "base/bits.h"
#include "base/decoder.h"
#include "base/memory.h"
#include "formats/circom/ptau.h"
#include "formats/circom/ptau_exchange.h"
#include "formats/circom/zkey.h"
#include "formats/file.h"

enum { MOST_TEXT_BYTES = 1 << 30 };

static const struct {
    unsigned kinds;
    const char *name;
} roles[] = {
    [WEZK_FILE_OTHER] = {WZ_KIND(WZ_OTHER_BINARY), "binary data"},
    [WEZK_FILE_CIRCUIT] = {WZ_KIND(WZ_R1CS), "a circuit (.r1cs)"},
    [WEZK_FILE_CALCULATOR] = {WZ_KIND(WZ_WASM), "a witness calculator (.wasm)"},
    [WEZK_FILE_INPUTS] = {WZ_KIND(WZ_JSON_OBJECT), "a JSON object of inputs"},
    [WEZK_FILE_WITNESS] = {WZ_KIND(WZ_WTNS), "a witness (.wtns)"},
    [WEZK_FILE_KEY] = {WZ_KEY_KINDS, "a proving key"},
    [WEZK_FILE_VKEY] = {WZ_VKEY_KINDS, "a verifying key"},
    [WEZK_FILE_PTAU] = {WZ_KIND(WZ_PTAU), "powers of tau (.ptau)"},
};

static wezk_status check_role(wz_error *error, wezk_file_kind kind)
{
    if ((unsigned)kind < WZ_COUNT(roles)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_ARGUMENT, "%d is not a kind of file", (int)kind);
}

wezk_status wezk_expect_kind(wezk_context *ctx, wezk_source source, wezk_file_kind kind)
{
    if (check_role(&ctx->error, kind) != WEZK_OK) return WEZK_ERR_ARGUMENT;
    wz_file file;
    wezk_status status =
        wz_file_open(&file, &ctx->error, source, roles[kind].kinds, roles[kind].name);
    return wz_file_finish(&file, &ctx->error, status);
}

/* ---- Replacing a file ---- */

/* NULL, or what makes the file impossible to make again. One that cannot be read may be anything.
 */
static const char *why_unique(const wz_file *file)
{
    static const char contributed[] = "has contributions that cannot be made again";
    static const char unknown[] = "may have contributions that cannot be made again";
    const wz_source *source = &file->reader.source;
    wz_error ignored;
    wz_zkey_history history;
    wz_ptau ptau;
    switch (file->is.kind) {
    case WZ_BELLMAN_PARAMETERS: return "cannot be made again";
    case WZ_BN254_PARAMETERS:
    case WZ_ZKEY_CHUNK: return unknown;
    case WZ_PTAU:
        if (wz_ptau_read(&ptau, &ignored, source) != WEZK_OK) return unknown;
        return ptau.contributions ? contributed : NULL;
    case WZ_ZKEY:
        if (wz_zkey_read_history(&history, &ignored, source) != WEZK_OK) return unknown;
        if (!history.is_groth16) return "is for another protocol";
        return history.contributions ? contributed : history.is_recorded ? NULL : unknown;
    default: return NULL;
    }
}

static wezk_status judge(wz_error *error, const wz_file *file, wezk_file_kind kind)
{
    static const unsigned guarded = WZ_KEY_KINDS | WZ_VKEY_KINDS | WZ_KIND(WZ_PTAU) |
                                    WZ_KIND(WZ_R1CS) | WZ_KIND(WZ_WASM) | WZ_KIND(WZ_CIRCOM) |
                                    WZ_KIND(WZ_WTNS) | WZ_KIND(WZ_BARE_WITNESS);
    if (wz_is_response(&file->reader.source))
        return wz_fail(
            error, WEZK_ERR_INVALID,
            "writing it would replace a ceremony's response, which cannot be made again");
    int name_length = (int)strcspn(file->is.name, ",;"); /* without any advice */
    const char *why = why_unique(file);
    if (why)
        return wz_fail(error, WEZK_ERR_INVALID, "writing it would replace %.*s, which %s",
                       name_length, file->is.name, why);
    if (!wz_file_is(file, guarded & ~roles[kind].kinds)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID,
                   "writing it would replace %.*s with another kind of file", name_length,
                   file->is.name);
}

wezk_status wezk_check_replaceable(wezk_context *ctx, const char *path, wezk_file_kind kind)
{
    if (check_role(&ctx->error, kind) != WEZK_OK) return WEZK_ERR_ARGUMENT;
    if (!path) return wz_null_argument(&ctx->error, "the path");
    wz_node node;
    if (!wz_node_at(&node, path) || node.type != WZ_NODE_FILE || node.size == 0) return WEZK_OK;
    wz_file file;
    wezk_status status = wz_file_open(&file, &ctx->error, wezk_source_file(path), WZ_ANY_KIND, "");
    if (status == WEZK_OK) status = judge(&ctx->error, &file, kind);
    return wz_file_finish(&file, &ctx->error, status);
}

/* ---- Text ---- */

static wezk_status decode_all(wz_error *error, wezk_sink out, const wz_source *source)
{
    if (source->length >= MOST_TEXT_BYTES)
        return wz_fail(error, WEZK_ERR_FORMAT, "a text file must be under 1 GiB");
    wz_decoder text;
    wezk_status status = wz_decoder_open(&text, error, source);
    while (status == WEZK_OK && (status = wz_decoder_next(&text, error)) == WEZK_OK &&
           text.length) {
        if (memchr(text.piece, 0, text.length))
            status = wz_fail(error, WEZK_ERR_FORMAT, "not a text file: it holds a NUL byte");
        else if (!out.write(out.user, text.piece, text.length))
            status = wz_out_of_memory(error, "the text");
    }
    wz_decoder_close(&text);
    return status;
}

wezk_status wezk_read_text(wezk_context *ctx, wezk_write_fn take, void *user, wezk_source source)
{
    static const unsigned texts = WZ_OBJECT_KINDS | WZ_KIND(WZ_JSON_ARRAY) | WZ_KIND(WZ_CIRCOM) |
                                  WZ_KIND(WZ_EMPTY) | WZ_KIND(WZ_OTHER_TEXT) |
                                  WZ_KIND(WZ_OTHER_BINARY);
    wz_file file;
    wezk_status status = wz_file_open(&file, &ctx->error, source, texts, "a text file");
    if (status == WEZK_OK)
        status = decode_all(&ctx->error, wezk_sink_callback(take, user), &file.reader.source);
    return wz_file_finish(&file, &ctx->error, status);
}

wezk_status wezk_write(wezk_context *ctx, wezk_sink out, const void *data, size_t length)
{
    return wz_write_bytes(&ctx->error, out, data, length);
}
