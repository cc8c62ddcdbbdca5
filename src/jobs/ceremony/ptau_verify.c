/* Verifying a .ptau. */
#include <inttypes.h>

#include "base/memory.h"
#include "jobs/ceremony/ptau_job.h"

static wezk_status verify_blocks(const wz_ptau *ptau, const wz_audit *audit, wz_power_list list)
{
    wezk_status status = WEZK_OK;
    for (unsigned k = 0; k < wz_ptau_blocks(ptau, list) && status == WEZK_OK; k++) {
        wz_point_list stored = wz_ptau_block(ptau, list, k);
        wz_block block = {.list = list, .log_size = wz_log2_floor(wz_list_length(&stored))};
        status = wz_audit_stored_block(audit, block, &stored);
    }
    return status;
}

static wezk_status verify_points(wz_ptau_job *job)
{
    const wz_ptau *ptau = &job->ptau;
    wz_audit *audit = wz_alloc(1, sizeof *audit);
    if (!audit) return wz_out_of_memory(&job->ctx->error, "the sums of the points");
    wezk_status status = wz_ptau_job_audit(
        job, audit, (wz_points_work){.stage = "check the points"}, ptau->prepared);
    if (status == WEZK_OK)
        status = wz_verify_powers(audit, &job->history, ptau->power == ptau->ceremony_power);
    for (wz_power_list list = 0; ptau->prepared && list < WZ_LAGRANGE_LISTS && status == WEZK_OK;
         list++)
        status = verify_blocks(ptau, audit, list);
    wz_free(audit);
    return status;
}

static wezk_status verify(wz_ptau_job *job)
{
    const wz_ptau *ptau = &job->ptau;
    const wz_curve *curve = ptau->curve;
    if (ptau->prepared && !ptau->old_layout && ptau->power == curve->fr->two_adicity)
        return wz_fail(&job->ctx->error, WEZK_ERR_FORMAT,
                       "a prepared file of power %" PRIu32
                       " cannot be verified on %s, which has no "
                       "domain for its top block; truncate it, and verify the results",
                       ptau->power, curve->name);
    wezk_status status = wz_verify_powers_secrets(job->ctx, curve, &job->history);
    if (status == WEZK_OK) status = verify_points(job);
    return status == WEZK_OK ? wz_verify_powers_beacons(job->ctx, curve, &job->history) : status;
}

static wezk_status describe(const wz_ptau_job *job, wezk_history **out)
{
    wezk_history *history = *out = wz_history_create(job->history.count);
    if (!history) return wz_out_of_memory(&job->ctx->error, "the history");
    history->prepared = job->ptau.prepared;
    history->only_beacons = true;
    for (size_t i = 0; i < history->count; i++) {
        const wz_powers_record *before = &job->history.records[i], *record = before + 1;
        history->contributions[i] = wz_describe_powers_record(record, before, i + 1);
        history->only_beacons &= record->origin.is_beacon;
    }
    return WEZK_OK;
}

wezk_status wezk_ptau_verify(wezk_context *ctx, wezk_history **history, wezk_source ptau)
{
    if (history) *history = NULL;
    wz_ptau_job job;
    wezk_status status = wz_ptau_job_open(&job, ctx, ptau, WZ_NEEDS_POINTS);
    if (status == WEZK_OK) status = verify(&job);
    if (status == WEZK_OK && history) status = describe(&job, history);
    return wz_ptau_job_finish(&job, status);
}
