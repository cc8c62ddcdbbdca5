#include "jobs/ceremony/ptau_job.h"

#include <inttypes.h>

#include "base/memory.h"

static wezk_status open_ptau(wz_file *file, wz_error *error, wezk_source source)
{
    return wz_file_open(file, error, source, WZ_KIND(WZ_PTAU), "powers of tau (.ptau)");
}

wezk_status wz_ptau_job_open(wz_ptau_job *job, wezk_context *ctx, wezk_source source,
                             unsigned needs)
{
    *job = (wz_ptau_job){.ctx = ctx};
    wz_error *error = &ctx->error;
    wz_ptau *ptau = &job->ptau;
    wz_stage(ctx, "read the contributions");
    wezk_status status = open_ptau(&job->file, error, source);
    if (status == WEZK_OK)
        status = (needs & WZ_NEEDS_POINTS ? wz_ptau_read : wz_ptau_read_header)(
            ptau, error, &job->file.reader.source);
    if (status == WEZK_OK) status = wz_ptau_read_history(ctx, &job->history, ptau);
    if (status == WEZK_OK) status = wz_verify_powers_records(ctx, ptau->curve, &job->history);
    if (status != WEZK_OK) return status;

    if (needs & WZ_NEEDS_WHOLE && ptau->power < ptau->ceremony_power)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "it was cut down from power %" PRIu32
                       ", so its ceremony cannot go on from it",
                       ptau->ceremony_power);
    if (needs & WZ_NEEDS_PREPARED && !ptau->prepared)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "it is not prepared for phase 2; run `wezk powersoftau prepare phase2`");
    return needs & WZ_NEEDS_POINTS ? wz_ptau_find_powers(&job->powers, error, ptau, ptau->power)
                                   : WEZK_OK;
}

wezk_contribution wz_describe_last(const wz_ptau_job *job)
{
    const wz_powers_record *last = wz_last_record(job);
    return wz_describe_powers_record(last, job->history.count ? last - 1 : NULL,
                                     job->history.count);
}

wezk_status wz_ptau_job_audit(wz_ptau_job *job, wz_audit *audit, wz_points_work work,
                              bool with_blocks)
{
    const wz_powers_of_tau *powers = &job->powers;
    work.curve = powers->curve;
    /* The blocks have twice as many points as the lists. */
    uint64_t times = with_blocks ? 3 : 1;
    work.g1.checked = work.g1.summed = times * wz_points_in_group(powers, work.curve->g1);
    work.g2.checked = work.g2.summed = times * wz_points_in_group(powers, work.curve->g2);
    wezk_status status = wz_runner_begin(job->ctx, &job->runner, &work, wz_pow2(powers->power + 1));
    return status == WEZK_OK ? wz_audit_start(audit, &job->runner, powers, with_blocks) : status;
}

wezk_status wz_finish_files(wezk_context *ctx, wz_output *out, wz_file *input, wezk_status status)
{
    wz_stage(ctx, NULL);
    if (out->status == WEZK_OK) {
        wz_file_blame(input, &ctx->error, status);
        out->status = status;
    }
    wz_file_close(input);
    return out->ctx ? wz_output_close(out) : status;
}

wezk_status wz_ptau_job_finish(wz_ptau_job *job, wezk_status status)
{
    wz_runner_end(&job->runner);
    wz_free(job->history.records);
    return wz_finish_files(job->ctx, &job->out, &job->file, status);
}

wezk_status wezk_ptau_power(wezk_context *ctx, uint32_t *power, wezk_source ptau)
{
    if (!power) return wz_null_argument(&ctx->error, "the place for the power");
    wz_file file;
    wz_ptau header;
    wezk_status status = open_ptau(&file, &ctx->error, ptau);
    if (status == WEZK_OK) status = wz_ptau_read_header(&header, &ctx->error, &file.reader.source);
    if (status == WEZK_OK) *power = header.power;
    return wz_file_finish(&file, &ctx->error, status);
}
