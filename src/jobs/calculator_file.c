/* Loading a witness calculator. */
#include <wezk/unstable.h>

#include "base/memory.h"
#include "formats/file.h"
#include "witness/calculator.h"

static wezk_status read_module(wezk_context *ctx, wezk_calculator **calculator,
                               const wz_source *source, const wezk_calculator_options *options)
{
    wezk_status status = wz_check_module_length(&ctx->error, source->length);
    if (status != WEZK_OK) return status;
    uint8_t *bytes = wz_alloc(source->length, 1);
    if (!bytes) return wz_out_of_memory(&ctx->error, "a witness calculator");
    status = wz_source_read(source, &ctx->error, bytes, 0, (size_t)source->length);
    if (status == WEZK_OK)
        status = wz_calculator_create(ctx, calculator, bytes, (size_t)source->length, options);
    wz_free(bytes);
    return status;
}

wezk_status wezk_calculator_load(wezk_context *ctx, wezk_calculator **calculator,
                                 wezk_source source, const wezk_calculator_options *options)
{
    *calculator = NULL;
    wz_file file;
    wezk_status status = wz_file_open(&file, &ctx->error, source, WZ_KIND(WZ_WASM),
                                      "a witness calculator (circuit.wasm)");
    if (status == WEZK_OK) status = read_module(ctx, calculator, &file.reader.source, options);
    return wz_file_finish(&file, &ctx->error, status);
}

bool wezk_calculator_is_recognised(const wezk_calculator *calculator)
{
    return calculator->method != WZ_LITERAL;
}
