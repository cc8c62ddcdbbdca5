/* Writing a challenge, and answering one. */
#include "base/memory.h"
#include "ceremony/powers/challenge.h"
#include "ceremony/powers/step.h"
#include "formats/circom/ptau_exchange.h"
#include "groth16/circuit/circuit.h"
#include "jobs/ceremony/ptau_job.h"

static wezk_status put_bytes(void *output, const uint8_t *bytes, size_t length)
{
    wz_output *out = output;
    wz_put(out, bytes, length);
    return out->status;
}

static wezk_status export_challenge(wz_ptau_job *job, wezk_sink sink)
{
    const wz_powers_record *last = wz_last_record(job);
    wz_output_open(&job->out, job->ctx, sink, job->file.reader.access);
    wezk_ceremony_hash hash;
    wezk_status status = put_bytes(&job->out, last->response.bytes, sizeof last->response);
    if (status == WEZK_OK)
        status = wz_hash_challenge(job->ctx, &hash, &last->response, &job->powers,
                                   &(wz_byte_taker){.take = put_bytes, .user = &job->out});
    if (status != WEZK_OK || wz_same_hash(&hash, &last->next_challenge)) return status;
    return wz_fail(&job->ctx->error, WEZK_ERR_INVALID,
                   "its points do not give the challenge hash that its history calls for");
}

wezk_status wezk_ptau_export_challenge(wezk_context *ctx, wezk_sink out, wezk_contribution *last,
                                       wezk_source ptau)
{
    wz_ptau_job job;
    wezk_status status = wz_ptau_job_open(&job, ctx, ptau, WZ_NEEDS_POINTS | WZ_NEEDS_WHOLE);
    if (status == WEZK_OK) status = export_challenge(&job, out);
    if (status == WEZK_OK && last) *last = wz_describe_last(&job);
    return wz_ptau_job_finish(&job, status);
}

/* ---- Responding ---- */

static wezk_status hash_file(wezk_context *ctx, wezk_ceremony_hash *digest, const wz_source *source)
{
    enum { PIECE = 1 << 20 };
    static const char stage[] = "hash the challenge";
    uint8_t *piece = wz_alloc(wz_min(PIECE, source->length), 1);
    if (!piece) return wz_out_of_memory(&ctx->error, "a piece of the challenge");
    wz_stage(ctx, stage);
    wz_blake2b hash;
    wz_blake2b_start(&hash);
    wezk_status status = WEZK_OK;
    while (hash.length < source->length && status == WEZK_OK) {
        size_t length = (size_t)wz_min(PIECE, source->length - hash.length);
        status = wz_source_read(source, &ctx->error, piece, hash.length, length);
        wz_blake2b_update(&hash, piece, length);
        if (status == WEZK_OK) status = wz_progress(ctx, stage, hash.length, source->length);
    }
    wz_blake2b_finish(&hash, digest->bytes);
    wz_free(piece);
    return status;
}

static wezk_status put_compressed(void *output, wz_power_list list, const wz_run *run,
                                  const uint8_t *compressed)
{
    (void)list;
    return put_bytes(output, compressed, wz_run_bytes(run, WZ_COMPRESSED));
}

static wezk_status respond(wz_output *out, wezk_contribution *made,
                           const wz_ptau_exchange *challenge, const wz_source *source,
                           const wezk_contribution_options *options)
{
    wz_powers_record before = {.response = challenge->previous}, record = {0};
    wz_powers_step step = {
        .powers = &challenge->powers, .before = &before, .put = put_compressed, .user = out};
    wezk_status status = hash_file(out->ctx, &before.next_challenge, source);
    if (status == WEZK_OK)
        status = put_bytes(out, before.next_challenge.bytes, sizeof before.next_challenge);
    if (status == WEZK_OK) status = wz_contribute_to_powers(out->ctx, &record, step, options);
    if (status != WEZK_OK) return status;
    wz_put_response_key(out, challenge->powers.curve, &record.key);
    if (made) *made = wz_describe_powers_record(&record, &before, 0);
    return WEZK_OK;
}

wezk_status wezk_ptau_respond(wezk_context *ctx, wezk_sink out, wezk_contribution *made,
                              wezk_curve curve, wezk_source challenge,
                              const wezk_contribution_options *options)
{
    wz_error *error = &ctx->error;
    const wz_curve *found;
    if (wz_known_curve(error, &found, curve) != WEZK_OK) return WEZK_ERR_ARGUMENT;
    wezk_contribution_options chosen;
    wz_origin unused;
    wezk_status status = wz_read_contribution_options(error, &chosen, &unused, options, false);
    if (status != WEZK_OK) return status;

    wz_file file;
    wz_output output = {0};
    wz_ptau_exchange exchange;
    status = wz_file_open(&file, error, challenge, WZ_ANY_KIND, "");
    if (status == WEZK_OK) status = wz_challenge_read(&exchange, error, &file, found);
    if (status == WEZK_OK) {
        wz_output_open(&output, ctx, out, file.reader.access);
        status = output.status;
    }
    if (status == WEZK_OK) status = respond(&output, made, &exchange, &file.reader.source, &chosen);
    return wz_finish_files(ctx, &output, &file, status);
}
