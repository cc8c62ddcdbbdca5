/* A .zkey as bellman's exchange file. */
#include "base/bits.h"
#include "base/memory.h"
#include "jobs/ceremony/zkey_files.h"

static wezk_status begin(wezk_context *ctx, wz_runner *runner, const wz_key_parts *parts)
{
    uint64_t n = wz_pow2(parts->quotient.coset.log_n);
    wz_points_work work = {.stage = "export the key",
                           .curve = parts->curve,
                           .g1 = wz_convert_h_work(&parts->quotient.coset),
                           .g2.checked = parts->wires};
    work.g1.checked += n + 3 * (uint64_t)parts->wires;
    return wz_runner_begin(ctx, runner, &work, wz_max(n, parts->wires));
}

static wezk_status write_h(wz_list_writer *writer, const wz_point_list *values,
                           const wz_domain *coset)
{
    wz_runner *runner = &writer->runner;
    uint64_t *points = wz_alloc(values->source.length, 1), powers = wz_list_length(values) - 1;
    wezk_status status = points ? wz_read_list(runner, points, values)
                                : wz_out_of_memory(&runner->ctx->error, "the H query");
    if (status == WEZK_OK) status = wz_convert_h(runner, points, coset, WZ_TO_POWERS);
    if (status == WEZK_OK)
        status = wz_split_into_runs(runner, values->g, points, powers, wz_write_run, writer);
    wz_free(points);
    return status;
}

static wezk_status write_exchange(wz_list_writer *writer, const wz_key_input *key)
{
    wz_output *output = &writer->output;
    wz_exchange_put_fixed(output, key->chain.curve, key->data.fixed);
    wezk_status status = output->status;
    for (int i = 0; i < WZ_EXCHANGE_LISTS && status == WEZK_OK; i++) {
        wz_point_list list = wz_zkey_list(&key->data, wz_exchange_sections[i]);
        wz_exchange_put_count(output, wz_list_length(&list) - (i == WZ_LIST_H));
        status = i == WZ_LIST_H ? write_h(writer, &list, &key->data.parts.quotient.coset)
                                : wz_for_each_run(&writer->runner, &list, wz_write_run, writer);
    }
    if (status == WEZK_OK) wz_exchange_put_chain(output, &key->chain);
    return wz_blame_input(writer, &key->file, status);
}

wezk_status wezk_zkey_export_bellman(wezk_context *ctx, wezk_sink out, wezk_source key)
{
    wz_key_input input;
    wz_list_writer writer = {.encoding = WZ_UNCOMPRESSED};
    wezk_status status = wz_key_input_open(ctx, &input, key);
    if (status == WEZK_OK) status = begin(ctx, &writer.runner, &input.data.parts);
    if (status == WEZK_OK) {
        wz_output_open(&writer.output, ctx, out, WZ_ACCESS_USUAL);
        status = write_exchange(&writer, &input);
    }
    status = wz_list_writer_finish(ctx, &writer, status);
    wz_key_input_close(&input);
    return status;
}
