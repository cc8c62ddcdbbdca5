#include "jobs/ceremony/zkey_files.h"

#include "base/bits.h"
#include "base/memory.h"

enum { COPIED_BYTES = 1 << 22 };

const wz_zkey_section wz_exchange_sections[] = {
    [WZ_LIST_IC] = WZ_ZKEY_IC, [WZ_LIST_H] = WZ_ZKEY_H,   [WZ_LIST_L] = WZ_ZKEY_C,
    [WZ_LIST_A] = WZ_ZKEY_A,   [WZ_LIST_B1] = WZ_ZKEY_B1, [WZ_LIST_B2] = WZ_ZKEY_B2,
};

/* ---- Inputs ---- */

static wezk_status check_start(wezk_context *ctx, const wz_affine *fixed, const wz_chain *chain)
{
    wezk_status status = WEZK_OK;
    for (int i = 0; i < WZ_FIXED_POINTS && status == WEZK_OK; i++)
        status = wz_check_finite_point(&ctx->error, wz_fixed_group(chain->curve, i), &fixed[i],
                                       wz_fixed_name(i));
    if (status != WEZK_OK) return status;
    if (memcmp(&chain->circuit_hash, &(wezk_ceremony_hash){{0}}, sizeof chain->circuit_hash) == 0)
        return wz_fail(&ctx->error, WEZK_ERR_INVALID,
                       "this is a one-party key, for which its maker can forge proofs whatever is "
                       "contributed; start from `wezk setup` with a .ptau file");
    return wz_chain_check(ctx, chain);
}

wezk_status wz_key_input_open(wezk_context *ctx, wz_key_input *key, wezk_source source)
{
    wz_error *error = &ctx->error;
    const wz_source *bytes = &key->file.reader.source;
    key->chain.links = NULL;
    wezk_status status =
        wz_file_open(&key->file, error, source, WZ_KIND(WZ_ZKEY), "a proving key (.zkey)");
    if (status == WEZK_OK) status = wz_zkey_read(&key->data, error, bytes);
    if (status == WEZK_OK) status = wz_zkey_read_chain(&key->chain, error, &key->data, bytes);
    if (status == WEZK_OK) status = check_start(ctx, key->data.fixed, &key->chain);
    return wz_blame_file(ctx, &key->file, status);
}

void wz_key_input_close(wz_key_input *key)
{
    wz_free(key->chain.links);
    wz_file_close(&key->file);
}

wezk_status wz_exchange_input_open(wezk_context *ctx, wz_exchange_input *exchange,
                                   const wz_curve *curve, wezk_source source)
{
    wz_error *error = &ctx->error;
    wz_file *file = &exchange->file;
    wz_exchange *data = &exchange->data;
    data->chain.links = NULL;
    wezk_status status = wz_file_open(file, error, source,
                                      WZ_KIND(WZ_BELLMAN_PARAMETERS) | WZ_KIND(WZ_BN254_PARAMETERS),
                                      "a key in bellman's exchange format (.mpcparams)");
    const wz_curve *found = file->is.kind == WZ_BN254_PARAMETERS ? &wz_bn254 : &wz_bls12_381;
    if (status == WEZK_OK && found != curve)
        status = wz_fail(error, WEZK_ERR_FORMAT, "it is for %s, not %s", found->name, curve->name);
    if (status == WEZK_OK) status = wz_exchange_read(data, error, curve, &file->reader.source);
    if (status == WEZK_OK) status = check_start(ctx, data->fixed, &data->chain);
    return wz_blame_file(ctx, file, status);
}

void wz_exchange_input_close(wz_exchange_input *exchange)
{
    wz_free(exchange->data.chain.links);
    wz_file_close(&exchange->file);
}

/* ---- The output ---- */

wezk_status wz_write_run(void *writer, const wz_run *run)
{
    wz_list_writer *w = writer;
    wz_put(&w->output, wz_encode_run(&w->runner, run, w->encoding), wz_run_bytes(run, w->encoding));
    return w->output.status;
}

wezk_status wz_write_copy(wz_list_writer *writer, const wz_source *source)
{
    wezk_context *ctx = writer->output.ctx;
    void *buffer = wz_alloc(wz_min(source->length, COPIED_BYTES), 1);
    wezk_status status = buffer ? WEZK_OK : wz_out_of_memory(&ctx->error, "copying the key");
    for (uint64_t done = 0; done < source->length && status == WEZK_OK;) {
        size_t length = (size_t)wz_min(source->length - done, COPIED_BYTES);
        status = wz_source_read(source, &ctx->error, buffer, done, length);
        if (status != WEZK_OK) break;
        wz_put(&writer->output, buffer, length);
        done += length;
        status = writer->output.status;
        if (status == WEZK_OK) status = wz_progress(ctx, "copy the key", done, source->length);
    }
    wz_free(buffer);
    return status == WEZK_OK ? writer->output.status : status;
}

wezk_status wz_write_section_copy(wz_list_writer *writer, const wz_key_data *key,
                                  wz_zkey_section section)
{
    wz_zkey_put_heading(&writer->output, key, section);
    return wz_write_copy(writer, wz_zkey_items(key, section));
}

wezk_status wz_blame_input(wz_list_writer *writer, const wz_file *input, wezk_status status)
{
    if (writer->output.status != WEZK_OK) return status;
    return wz_blame_file(writer->output.ctx, input, status);
}

wezk_status wz_list_writer_finish(wezk_context *ctx, wz_list_writer *writer, wezk_status status)
{
    wz_runner_end(&writer->runner);
    if (status != WEZK_OK) writer->output.status = status;
    status = wz_output_close(&writer->output);
    wz_stage(ctx, NULL);
    return status;
}
