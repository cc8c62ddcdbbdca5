#include "formats/circom/wtns.h"

#include "base/memory.h"
#include "formats/counts.h"
#include "formats/file.h"

enum { HEADER = 1, VALUES = 2 };

wezk_status wz_wtns_read(wz_wtns *wtns, wz_error *error, const wz_source *source)
{
    wz_container container;
    wezk_status status = wz_container_read(&container, error, source);
    if (status != WEZK_OK) return status;

    wz_cursor header;
    wz_section_start(&header, error, &container, HEADER);
    wtns->curve = wz_take_curve(&header, WZ_SCALAR_FIELD);
    wtns->count = wz_take32(&header);
    if (header.status != WEZK_OK) return header.status;
    status = wz_check_limit(error, wtns->count, "values");
    if (status != WEZK_OK) return status;
    return wz_section(&wtns->values, error, &container, VALUES,
                      (uint64_t)wtns->count * sizeof(wezk_scalar));
}

static wezk_status load(wezk_context *ctx, wezk_values *witness, const wz_curve *curve,
                        const wz_source *source)
{
    wz_wtns wtns;
    wezk_status status = wz_wtns_read(&wtns, &ctx->error, source);
    if (status != WEZK_OK) return status;
    if (wtns.curve != curve)
        return wz_fail(&ctx->error, WEZK_ERR_FORMAT,
                       "the witness is for %s, but the circuit is for %s", wtns.curve->name,
                       curve->name);

    *witness = (wezk_values){wz_alloc(wtns.count, sizeof(wezk_scalar)), wtns.count};
    if (!witness->scalars) return wz_out_of_memory(&ctx->error, "the witness");
    return wz_source_read_all(&wtns.values, &ctx->error, ctx->pool, witness->scalars);
}

wezk_status wezk_witness_load(wezk_context *ctx, wezk_values *witness, wezk_curve curve,
                              wezk_source source)
{
    *witness = (wezk_values){0};
    const wz_curve *known;
    wezk_status status = wz_known_curve(&ctx->error, &known, curve);
    if (status != WEZK_OK) return status;

    wz_stage(ctx, "read the witness");
    wz_file file;
    status = wz_file_open(&file, &ctx->error, source, WZ_KIND(WZ_WTNS), wz_kind_name(WZ_WTNS));
    if (status == WEZK_OK) status = load(ctx, witness, known, &file.reader.source);
    if (status != WEZK_OK) wezk_values_destroy(witness);
    wz_stage(ctx, NULL);
    return wz_file_finish(&file, &ctx->error, status);
}

wezk_status wezk_witness_write(wezk_context *ctx, wezk_sink out, wezk_curve curve,
                               const wezk_scalar *witness, size_t count)
{
    const wz_curve *known;
    wezk_status status = wz_known_curve(&ctx->error, &known, curve);
    if (status != WEZK_OK) return status;
    if (!witness || count > WZ_MAX_WIRES)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "the witness is NULL or has more than 2^31 - 1 values");

    wz_output output;
    wz_output_open(&output, ctx, out);
    wz_put_container(&output, "wtns", 2, 2);
    wz_put_section(&output, HEADER, wz_prime_bytes(known->fr) + sizeof(uint32_t));
    wz_put_prime(&output, known->fr);
    wz_put32(&output, (uint32_t)count);
    wz_put_section(&output, VALUES, (uint64_t)count * sizeof *witness);
    wz_put(&output, witness, count * sizeof *witness);
    return wz_output_close(&output);
}
