/* Writing a prepared .ptau. Preparing computes every Lagrange block, converting computes the one
 * that a file of 2020 lacks, and truncating copies the first few. */
#include <inttypes.h>

#include "base/memory.h"
#include "jobs/ceremony/ptau_job.h"

/* Blocks up to this size are computed together, since each alone would leave a GPU partly idle. */
enum { TOGETHER_LOG = 18 };

typedef struct {
    wz_ptau_job job;
    bool copies_blocks;
    wz_audit audit;
    uint64_t *room; /* for the most points to compute at a time */
} preparation;

static bool is_copied(const preparation *p, wz_power_list list, unsigned log_size)
{
    return p->copies_blocks && log_size < wz_ptau_blocks(&p->job.ptau, list);
}

static wezk_status begin(preparation *p, const char *stage)
{
    const wz_powers_of_tau *powers = &p->job.powers;
    wz_points_work work = {.stage = stage};
    uint64_t largest = 0;
    for (wz_power_list list = 0; list < WZ_LAGRANGE_LISTS; list++) {
        const wz_group *g = powers->lists[list].g;
        for (unsigned log = 0; log <= wz_top_block(list, powers->power); log++) {
            if (is_copied(p, list, log)) continue;
            (g == powers->curve->g1 ? &work.g1 : &work.g2)->transformed += wz_pow2(log) * log;
            largest = wz_max(largest, wz_pow2(log + (log <= TOGETHER_LOG)) * wz_affine_bytes(g));
        }
    }
    p->room = wz_alloc(largest, 1);
    if (!p->room) return wz_out_of_memory(&p->job.ctx->error, "the largest block of points");
    return wz_ptau_job_audit(&p->job, &p->audit, work, true);
}

static wezk_status put_powers(preparation *p)
{
    wz_ptau_job *job = &p->job;
    const wz_curve *curve = job->ptau.curve;
    wezk_status status = job->out.status;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS && status == WEZK_OK; list++) {
        wz_put_list_start(&job->out, curve, job->powers.power, list);
        status = wz_audit_list(&p->audit, list, wz_put_stored_run, &job->out);
    }
    return status == WEZK_OK ? wz_audit_finish(&p->audit, &wz_last_record(job)->heads) : status;
}

static wezk_status put_blocks(preparation *p, wz_power_list list)
{
    wz_ptau_job *job = &p->job;
    wz_put_blocks_start(&job->out, job->ptau.curve, job->powers.power, list);
    wz_block block = {.list = list, .also = wz_put_stored_run, .user = &job->out};
    unsigned top = wz_top_block(list, job->powers.power);
    wezk_status status = WEZK_OK;
    if (!p->copies_blocks) {
        block.log_size = (unsigned)wz_min(top, TOGETHER_LOG);
        status = wz_audit_first_new_blocks(&p->audit, block, p->room);
        block.log_size++;
    }
    for (; block.log_size <= top && status == WEZK_OK; block.log_size++) {
        if (is_copied(p, list, block.log_size)) {
            wz_point_list stored = wz_ptau_block(&job->ptau, list, block.log_size);
            status = wz_audit_stored_block(&p->audit, block, &stored);
        } else {
            status = wz_audit_new_block(&p->audit, block, p->room);
        }
    }
    return status;
}

static wezk_status write_prepared(preparation *p, wezk_sink sink, const char *stage)
{
    wz_ptau_job *job = &p->job;
    const wz_curve *curve = job->ptau.curve;
    unsigned power = job->powers.power;
    if (wz_top_block(WZ_TAU_G1, power) > curve->fr->two_adicity)
        return wz_fail(&job->ctx->error, WEZK_ERR_FORMAT,
                       "power %u cannot be prepared on %s, which has no domain of 2^%u points",
                       power, curve->name, power + 1);
    wz_output_open(&job->out, job->ctx, sink, job->file.reader.access);
    wz_put_ptau_header(&job->out, curve, power, job->ptau.ceremony_power, WZ_PTAU_PREPARED);
    wezk_status status = job->out.status;
    if (status == WEZK_OK) status = begin(p, stage);
    if (status == WEZK_OK) status = put_powers(p);
    if (status == WEZK_OK) wz_put_ptau_history(&job->out, curve, &job->history);
    for (wz_power_list list = 0; list < WZ_LAGRANGE_LISTS && status == WEZK_OK; list++)
        status = put_blocks(p, list);
    return status;
}

static wezk_status cut_down(wz_ptau_job *job, uint32_t power)
{
    wz_error *error = &job->ctx->error;
    if (power >= 1 && power < job->ptau.power)
        return wz_ptau_find_powers(&job->powers, error, &job->ptau, power);
    return wz_fail(error, WEZK_ERR_ARGUMENT,
                   "its power is %" PRIu32 ", so it cannot be cut down to %" PRIu32,
                   job->ptau.power, power);
}

/* `lower_power` is NULL to keep the file's own. */
static wezk_status run(wezk_context *ctx, wezk_sink out, wezk_source ptau, bool copies_blocks,
                       const uint32_t *lower_power)
{
    preparation *p = wz_alloc(1, sizeof *p);
    if (!p) return wz_out_of_memory(&ctx->error, "the powers of tau");
    p->copies_blocks = copies_blocks;
    wezk_status status = wz_ptau_job_open(
        &p->job, ctx, ptau, WZ_NEEDS_POINTS | (copies_blocks ? WZ_NEEDS_PREPARED : 0));
    if (status == WEZK_OK && lower_power) status = cut_down(&p->job, *lower_power);
    if (status == WEZK_OK)
        status =
            write_prepared(p, out, lower_power ? "copy the points" : "make the Lagrange points");
    wz_free(p->room);
    status = wz_ptau_job_finish(&p->job, status);
    wz_free(p);
    return status;
}

wezk_status wezk_ptau_prepare(wezk_context *ctx, wezk_sink out, wezk_source ptau)
{
    return run(ctx, out, ptau, false, NULL);
}

wezk_status wezk_ptau_convert(wezk_context *ctx, wezk_sink out, wezk_source ptau)
{
    return run(ctx, out, ptau, true, NULL);
}

wezk_status wezk_ptau_truncate(wezk_context *ctx, wezk_sink out, wezk_source ptau, uint32_t power)
{
    return run(ctx, out, ptau, true, &power);
}
