/* The file with which a ceremony starts: a generator for every point. */
#include <inttypes.h>

#include "base/memory.h"
#include "formats/circom/ptau_ceremony.h"
#include "groth16/circuit/circuit.h"

enum { BATCH = 1 << 14 };

static void put_generators(wz_output *out, uint8_t *batch, const wz_curve *curve, unsigned power,
                           wz_power_list list)
{
    const wz_group *g = wz_list_group(curve, list);
    size_t size = wz_affine_bytes(g);
    uint64_t left = wz_list_points(list, power);
    uint64_t total = wz_ptau_list_offset(curve, power, WZ_POWER_LISTS);
    for (size_t i = 0; i < wz_min(left, BATCH); i++) memcpy(batch + i * size, &g->generator, size);
    wz_put_list_start(out, curve, power, list);
    for (; left > 0 && out->status == WEZK_OK; left -= wz_min(left, BATCH)) {
        wz_put(out, batch, (size_t)wz_min(left, BATCH) * size);
        if (out->status == WEZK_OK)
            out->status = wz_progress(out->ctx, "write the generators", out->writer.written, total);
    }
}

wezk_status wezk_ptau_new(wezk_context *ctx, wezk_sink out, wezk_contribution *start,
                          wezk_curve curve, uint32_t power)
{
    const wz_curve *found;
    if (wz_known_curve(&ctx->error, &found, curve) != WEZK_OK) return WEZK_ERR_ARGUMENT;
    if (power < 1 || power > WEZK_MAX_PTAU_POWER)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the power is from 1 to %d, not %" PRIu32,
                       WEZK_MAX_PTAU_POWER, power);
    uint8_t *batch = wz_alloc(BATCH, wz_affine_bytes(found->g2));
    if (!batch) return wz_out_of_memory(&ctx->error, "a batch of points");

    wz_powers_record first = wz_first_record(found, power);
    if (start) *start = wz_describe_powers_record(&first, NULL, 0);
    wz_output output;
    wz_output_open(&output, ctx, out, WZ_ACCESS_USUAL);
    wz_put_ptau_header(&output, found, power, power, WZ_PTAU_UNPREPARED);
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++)
        put_generators(&output, batch, found, power, list);
    wz_put_ptau_history(&output, found, &(wz_powers_history){.records = &first});
    wz_free(batch);
    return wz_output_close(&output);
}
