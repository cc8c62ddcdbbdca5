/* Writing a .ptau with one more record: our own contribution, or an imported response. */
#include "ceremony/powers/challenge.h"
#include "ceremony/powers/step.h"
#include "formats/circom/ptau_exchange.h"
#include "jobs/ceremony/ptau_job.h"

/* How snarkjs cuts up the points that it hashes. */
enum { CONTRIBUTION_PIECE = 1 << 20, IMPORT_PIECE = 1 << 24 };

/* What stands for the next challenge's hash in a file without points. */
static wezk_ceremony_hash unknown_challenge(void)
{
    wezk_ceremony_hash hash;
    memset(hash.bytes, 0xff, sizeof hash.bytes);
    return hash;
}

static wezk_status start_output(wz_ptau_job *job, wezk_sink sink, bool with_points)
{
    const wz_ptau *ptau = &job->ptau;
    wz_output *out = &job->out;
    wz_output_open(out, job->ctx, sink, job->file.reader.access);
    if (out->status == WEZK_OK && with_points)
        out->status = wz_writer_keep(&out->writer, &job->ctx->error,
                                     wz_ptau_list_offset(ptau->curve, ptau->power, WZ_POWER_LISTS));
    wz_put_ptau_header(out, ptau->curve, ptau->power, ptau->power,
                       with_points ? WZ_PTAU_UNPREPARED : WZ_PTAU_WITHOUT_POINTS);
    return out->status;
}

static wezk_status put_points(void *user, wz_power_list list, const wz_run *run,
                              const uint8_t *compressed)
{
    (void)compressed;
    wz_ptau_job *job = user;
    if (run->first == 0) wz_put_list_start(&job->out, job->ptau.curve, job->ptau.power, list);
    return wz_put_stored_run(&job->out, run);
}

/* The next challenge's hash begins with the response's, which covers every point. So it takes a
 * second pass, over what was written. */
static wezk_status hash_next_challenge(wz_ptau_job *job, wz_powers_record *record)
{
    const wz_curve *curve = job->ptau.curve;
    wz_powers_of_tau written = {.curve = curve, .power = job->ptau.power};
    wz_source file;
    wezk_status status = wz_writer_reread(&job->out.writer, &job->ctx->error, &file);
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
        const wz_group *g = wz_list_group(curve, list);
        written.lists[list] = (wz_point_list){
            .g = g,
            .source = wz_source_part(&file, wz_ptau_list_offset(curve, written.power, list),
                                     wz_list_points(list, written.power) * wz_affine_bytes(g)),
            .tested = true};
    }
    if (status == WEZK_OK)
        status =
            wz_hash_challenge(job->ctx, &record->next_challenge, &record->response, &written, NULL);
    return job->out.status = status;
}

static void add_record(wz_ptau_job *job, wezk_contribution *made)
{
    job->history.count++;
    wz_put_ptau_history(&job->out, job->ptau.curve, &job->history);
    if (made) *made = wz_describe_last(job);
}

static wezk_status contribute(wz_ptau_job *job, wezk_contribution *made, const wz_origin *origin,
                              const wezk_contribution_options *options)
{
    wz_powers_record *record = wz_last_record(job) + 1;
    record->origin = *origin;
    wz_powers_step step = {.powers = &job->powers,
                           .before = record - 1,
                           .heads_are_recorded = true,
                           .pieces = {.bytes = CONTRIBUTION_PIECE, .encoding = WZ_UNCOMPRESSED},
                           .put = put_points,
                           .user = job};
    wezk_status status = wz_contribute_to_powers(job->ctx, record, step, options);
    if (status == WEZK_OK) status = hash_next_challenge(job, record);
    if (status == WEZK_OK) add_record(job, made);
    return status;
}

wezk_status wezk_ptau_contribute(wezk_context *ctx, wezk_sink out, wezk_contribution *made,
                                 wezk_source old, const wezk_contribution_options *options)
{
    wezk_contribution_options chosen;
    wz_origin origin;
    wezk_status status = wz_read_contribution_options(&ctx->error, &chosen, &origin, options, true);
    if (status != WEZK_OK) return status;

    wz_ptau_job job;
    status = wz_ptau_job_open(&job, ctx, old, WZ_NEEDS_POINTS | WZ_NEEDS_WHOLE);
    if (status == WEZK_OK) status = start_output(&job, out, true);
    if (status == WEZK_OK) status = contribute(&job, made, &origin, &chosen);
    return wz_ptau_job_finish(&job, status);
}

/* ---- Importing ---- */

static wezk_status read_response(wz_ptau_job *job, wz_ptau_exchange *response, const wz_file *file)
{
    wz_error *error = &job->ctx->error;
    wezk_status status = wz_response_read(response, error, file, job->ptau.curve, job->ptau.power);
    if (status != WEZK_OK) return status;

    wezk_ceremony_hash *challenge = &wz_last_record(job)->next_challenge,
                       unknown = unknown_challenge();
    if (wz_same_hash(challenge, &unknown)) *challenge = response->previous;
    if (wz_same_hash(challenge, &response->previous)) return WEZK_OK;
    for (size_t number = 0; number < job->history.count; number++)
        if (wz_same_hash(&job->history.records[number].next_challenge, &response->previous))
            return wz_fail(error, WEZK_ERR_INVALID,
                           "it answers an old challenge, which contribution %zu has answered",
                           number + 1);
    return wz_fail(error, WEZK_ERR_INVALID,
                   "it answers another challenge than the one that these powers of tau give");
}

static wezk_status import(wz_ptau_job *job, wezk_contribution *made,
                          const wz_ptau_exchange *response, const wz_origin *origin,
                          bool with_points)
{
    wz_powers_record *record = wz_last_record(job) + 1;
    *record = (wz_powers_record){
        .key = response->key, .next_challenge = unknown_challenge(), .origin = *origin};
    wz_powers_step step = {.powers = &response->powers,
                           .before = record - 1,
                           .heads_are_recorded = true,
                           .pieces = {.bytes = IMPORT_PIECE,
                                      .encoding = with_points ? WZ_UNCOMPRESSED : WZ_COMPRESSED},
                           .put = with_points ? put_points : NULL,
                           .user = job};
    wezk_status status = wz_take_powers_step(job->ctx, record, &step);
    if (status == WEZK_OK && with_points) status = hash_next_challenge(job, record);
    if (status == WEZK_OK) add_record(job, made);
    if (made && !with_points) made->next_challenge = (wezk_ceremony_hash){{0}};
    return status;
}

wezk_status wezk_ptau_import_response(wezk_context *ctx, wezk_sink out, wezk_contribution *made,
                                      wezk_source old, wezk_source response,
                                      const wezk_contribution_options *options)
{
    wezk_contribution_options chosen;
    wz_origin origin;
    wezk_status status =
        wz_read_contribution_options(&ctx->error, &chosen, &origin, options, false);
    if (status != WEZK_OK) return status;
    wz_ptau_job job;
    status = wz_ptau_job_open(&job, ctx, old, WZ_NEEDS_WHOLE);
    if (status != WEZK_OK) return wz_ptau_job_finish(&job, status);

    /* From here on the response is the job's file, and takes the blame. */
    wz_access access = job.file.reader.access;
    wz_file_close(&job.file);
    wz_ptau_exchange exchange;
    status = wz_file_open(&job.file, &ctx->error, response, WZ_ANY_KIND, "");
    job.file.reader.access = access;
    if (status == WEZK_OK) status = read_response(&job, &exchange, &job.file);
    if (status == WEZK_OK) status = start_output(&job, out, !chosen.no_points);
    if (status == WEZK_OK) status = import(&job, made, &exchange, &origin, !chosen.no_points);
    return wz_ptau_job_finish(&job, status);
}
