/* A contribution to a key, in a .zkey or in bellman's exchange file. */
#include "base/bits.h"
#include "base/memory.h"
#include "groth16/circuit/circuit.h"
#include "jobs/ceremony/zkey_files.h"

typedef struct {
    wezk_contribution_options options;
    wz_origin origin;
    wz_division division;
    wz_list_writer writer;
} contribution;

/* Open the output, extend the chain, bring the header's deltas up to date, and plan the division of
 * two lists of these lengths. */
static wezk_status start(wezk_context *ctx, contribution *c, wezk_sink out, wz_chain *chain,
                         wz_affine *fixed, uint64_t c_points, uint64_t h_points)
{
    const wz_field *fr = chain->curve->fr;
    wz_output_open(&c->writer.output, ctx, out, WZ_ACCESS_USUAL);
    if (c->writer.output.status != WEZK_OK) return c->writer.output.status;

    c->division.delta_before = chain->delta_2;
    wz_fe_copy(fr, c->division.inverse.ratio.limb, fr->one);
    wezk_status status =
        wz_chain_extend(ctx, chain, &c->division.inverse.first, &c->origin, &c->options);
    if (status != WEZK_OK) return status;
    fixed[WZ_DELTA_1] = chain->delta_1;
    fixed[WZ_DELTA_2] = c->division.delta_after = chain->delta_2;

    uint64_t points = c_points + h_points;
    wz_points_work work = {
        .stage = "apply the secret",
        .curve = chain->curve,
        .g1 = {.checked = 2 * points, .multiplied = points, .summed = 2 * points}};
    return wz_runner_begin(ctx, &c->writer.runner, &work, wz_max(c_points, h_points));
}

static wezk_status divide(contribution *c, const wz_point_list *list)
{
    return wz_divide_list(&c->writer.runner, list, &c->division, wz_write_run, &c->writer);
}

static wezk_status finish(wezk_context *ctx, contribution *c, wezk_contribution *made,
                          const wz_chain *chain, wezk_status status)
{
    wz_wipe(&c->division, sizeof c->division);
    status = wz_list_writer_finish(ctx, &c->writer, status);
    if (status == WEZK_OK && made) *made = wz_chain_describe(chain, chain->count);
    return status;
}

/* ---- In a .zkey ---- */

static wezk_status write_key(contribution *c, const wz_key_input *key)
{
    wz_output *output = &c->writer.output;
    wezk_status status = WEZK_OK;
    wz_zkey_put_start(output, &key->data);
    for (wz_zkey_section id = WZ_ZKEY_IC; id < WZ_ZKEY_C && status == WEZK_OK; id++)
        status = wz_write_section_copy(&c->writer, &key->data, id);
    for (wz_zkey_section id = WZ_ZKEY_C; id <= WZ_ZKEY_H && status == WEZK_OK; id++) {
        wz_point_list list = wz_zkey_list(&key->data, id);
        wz_zkey_put_heading(output, &key->data, id);
        status = divide(c, &list);
    }
    if (status == WEZK_OK) wz_zkey_put_chain(output, &key->chain);
    return wz_blame_input(&c->writer, &key->file, status);
}

wezk_status wezk_zkey_contribute(wezk_context *ctx, wezk_sink out, wezk_contribution *made,
                                 wezk_source old, const wezk_contribution_options *options)
{
    contribution c = {.writer.encoding = WZ_STORED};
    wz_key_input key = {0};
    const wz_key_parts *parts = &key.data.parts;
    wezk_status status =
        wz_read_contribution_options(&ctx->error, &c.options, &c.origin, options, true);
    if (status == WEZK_OK) status = wz_key_input_open(ctx, &key, old);
    if (status == WEZK_OK)
        status = start(ctx, &c, out, &key.chain, key.data.fixed, parts->wires - parts->publics - 1,
                       wz_pow2(parts->quotient.coset.log_n));
    if (status == WEZK_OK) status = write_key(&c, &key);
    status = finish(ctx, &c, made, &key.chain, status);
    wz_key_input_close(&key);
    return status;
}

/* ---- In an exchange file ---- */

static wezk_status write_response(contribution *c, const wz_exchange_input *challenge)
{
    const wz_exchange *data = &challenge->data;
    wz_output *output = &c->writer.output;
    wezk_status status = WEZK_OK;
    wz_exchange_put_fixed(output, data->chain.curve, data->fixed);
    for (int i = 0; i < WZ_EXCHANGE_LISTS && status == WEZK_OK; i++) {
        const wz_point_list *list = &data->lists[i];
        wz_exchange_put_count(output, wz_list_length(list));
        status = i == WZ_LIST_H || i == WZ_LIST_L ? divide(c, list)
                                                  : wz_write_copy(&c->writer, &list->source);
    }
    if (status == WEZK_OK) wz_exchange_put_chain(output, &data->chain);
    return wz_blame_input(&c->writer, &challenge->file, status);
}

wezk_status wezk_zkey_respond(wezk_context *ctx, wezk_sink out, wezk_contribution *made,
                              wezk_curve curve, wezk_source challenge,
                              const wezk_contribution_options *options)
{
    contribution c = {.writer.encoding = WZ_UNCOMPRESSED};
    wz_exchange_input input = {0};
    wz_exchange *data = &input.data;
    const wz_curve *known;
    wezk_status status = wz_known_curve(&ctx->error, &known, curve);
    if (status == WEZK_OK)
        status = wz_read_contribution_options(&ctx->error, &c.options, &c.origin, options, false);
    if (status == WEZK_OK) status = wz_exchange_input_open(ctx, &input, known, challenge);
    if (status == WEZK_OK)
        status =
            start(ctx, &c, out, &data->chain, data->fixed, wz_list_length(&data->lists[WZ_LIST_L]),
                  wz_list_length(&data->lists[WZ_LIST_H]));
    if (status == WEZK_OK) status = write_response(&c, &input);
    status = finish(ctx, &c, made, &data->chain, status);
    wz_exchange_input_close(&input);
    return status;
}
