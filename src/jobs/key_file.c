/* Loading a proving key of either format. */
#include <inttypes.h>

#include "base/memory.h"
#include "formats/bellman/bellman.h"
#include "formats/circom/zkey.h"
#include "formats/file.h"

/* What stays open for as long as the key lives. */
typedef struct {
    wz_file file;
    wz_bellman bellman;
} key_origin;

static void release(void *state)
{
    key_origin *origin = state;
    wz_bellman_free(&origin->bellman);
    wz_file_close(&origin->file);
    wz_free(origin);
}

static wezk_status read_key(wezk_context *ctx, key_origin *origin, wz_key_data *data,
                            const wezk_key_options *options)
{
    const wz_source *source = &origin->file.reader.source;
    if (origin->file.is.kind == WZ_ZKEY) return wz_zkey_read(data, &ctx->error, source);
    wezk_status status = wz_bellman_read_parameters(&origin->bellman, &ctx->error, data, source);
    return status == WEZK_OK ? wz_bellman_attach(ctx, &origin->bellman, data, options) : status;
}

wezk_status wezk_key_load_share(wezk_context *ctx, wezk_key **key, wezk_source source,
                                const wezk_key_options *options, wezk_share share)
{
    *key = NULL;
    if (share.index >= share.count)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "there is no share %" PRIu32 " of %" PRIu32,
                       share.index, share.count);
    wezk_key_options chosen;
    wezk_status status = wz_read_options(&ctx->error, &chosen, sizeof chosen, options);
    if (status != WEZK_OK) return status;
    key_origin *origin = wz_alloc(1, sizeof *origin);
    if (!origin) return wz_out_of_memory(&ctx->error, "a key");

    wz_stage(ctx, "open the key");
    wz_key_data data;
    status = wz_file_open(&origin->file, &ctx->error, source, WZ_KEY_KINDS, "a proving key");
    if (status == WEZK_OK) status = read_key(ctx, origin, &data, &chosen);
    data.parts.share = share;
    if (status == WEZK_OK) status = wz_key_create(ctx, key, &data, chosen.proofs);
    wz_stage(ctx, NULL);

    if (status != WEZK_OK) {
        wz_file_blame(&origin->file, &ctx->error, status);
        release(origin);
        return status;
    }
    (*key)->origin =
        (wz_key_origin){.state = origin, .release = release, .path = origin->file.reader.path};
    (*key)->needs_rows = origin->file.is.kind == WZ_BELLMAN_PARAMETERS && !chosen.circuit;
    return WEZK_OK;
}

wezk_status wezk_key_load(wezk_context *ctx, wezk_key **key, wezk_source source,
                          const wezk_key_options *options)
{
    return wezk_key_load_share(ctx, key, source, options, (wezk_share){.index = 0, .count = 1});
}
