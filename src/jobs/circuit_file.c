/* Circuits and witnesses as files. */
#include "base/memory.h"
#include "formats/circom/r1cs.h"
#include "formats/circom/wtns.h"
#include "formats/file.h"

wezk_status wezk_circuit_load(wezk_context *ctx, wezk_circuit **circuit, wezk_source source)
{
    *circuit = wz_alloc(1, sizeof **circuit);
    if (!*circuit) return wz_out_of_memory(&ctx->error, "a circuit");

    wz_stage(ctx, "read the circuit");
    wz_file file;
    wezk_status status =
        wz_file_open(&file, &ctx->error, source, WZ_KIND(WZ_R1CS), "a circuit (.r1cs)");
    if (status == WEZK_OK)
        status = wz_r1cs_read_circuit(&ctx->error, *circuit, &file.reader.source);
    if (status == WEZK_OK) status = wz_circuit_finish(ctx, *circuit);
    if (status != WEZK_OK) {
        wezk_circuit_destroy(*circuit);
        *circuit = NULL;
    }
    wz_stage(ctx, NULL);
    return wz_file_finish(&file, &ctx->error, status);
}

wezk_status wezk_circuit_write(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit)
{
    if (!circuit) return wz_null_argument(&ctx->error, "the circuit");
    return wz_r1cs_write(ctx, out, circuit);
}

static wezk_status read_witness(wezk_context *ctx, wezk_values *witness, const wz_curve *curve,
                                const wz_source *source)
{
    wz_wtns wtns;
    wezk_status status = wz_wtns_read(&wtns, &ctx->error, source);
    if (status != WEZK_OK) return status;
    if (wtns.curve != curve)
        return wz_fail(&ctx->error, WEZK_ERR_FORMAT,
                       "the witness is for %s, but the circuit is for %s", wtns.curve->name,
                       curve->name);

    *witness =
        (wezk_values){.scalars = wz_alloc(wtns.count, sizeof(wezk_scalar)), .count = wtns.count};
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
    status = wz_file_open(&file, &ctx->error, source, WZ_KIND(WZ_WTNS), "a witness (.wtns)");
    if (status == WEZK_OK) status = read_witness(ctx, witness, known, &file.reader.source);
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
    return wz_wtns_write(ctx, out, known, witness, (uint32_t)count);
}
