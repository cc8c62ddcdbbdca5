/* The public batch calls: their arguments, checked and made into jobs. */
#include <inttypes.h>

#include "base/memory.h"
#include "hemera/engine.h"

/* No array comes near this, and below it no sum of sizes overflows. */
static const uint64_t MOST_BYTES = SIZE_MAX / 2;

static wezk_status too_large(wezk_hemera *hemera, uint64_t count, uint64_t size)
{
    return wz_fail(&hemera->ctx->error, WEZK_ERR_ARGUMENT,
                   "%" PRIu64 " items of %" PRIu64 " bytes cannot fit in memory", count, size);
}

static bool overlaps(const wz_hemera_job *job, wezk_output out, wezk_input in)
{
    if (in.buffer != out.buffer) return false;
    uint64_t from = in.buffer ? in.offset : (uintptr_t)in.host;
    uint64_t to = out.buffer ? out.offset : (uintptr_t)out.host;
    if (from == to && job->kind == WZ_JOB_PERMUTE) return false;
    return from < to + job->count * job->out_size && to < from + job->in_length;
}

static wezk_status attach_arrays(wezk_hemera *hemera, wz_hemera_job *job, wezk_output out,
                                 wezk_input in)
{
    wezk_context *ctx = hemera->ctx;
    uint64_t size = wz_max(job->in_size, job->out_size);
    if (job->count > MOST_BYTES / size) return too_large(hemera, job->count, size);
    job->in.host = (uint8_t *)in.host;
    job->out.host = out.host;
    wezk_status status = wz_check_input(ctx, &job->in.span, in, job->in_length, "the input");
    if (status == WEZK_OK)
        status =
            wz_check_output(ctx, &job->out.span, out, job->count * job->out_size, "the output");
    if (status == WEZK_OK && overlaps(job, out, in))
        status = wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the output overlaps the input");
    return status;
}

static wezk_status run(wezk_hemera *hemera, wz_hemera_job *job, wezk_output out, wezk_input in,
                       const char *what)
{
    wezk_status status = attach_arrays(hemera, job, out, in);
    if (status != WEZK_OK || job->count == 0) return status;

    uint64_t permutations = wz_hemera_job_permutations(hemera, job);
    double count = (double)job->count;
    wz_hemera_cost cost = {
        .what = what,
        .permutations = count * (double)permutations,
        .chain = (double)permutations,
        .host_bytes = (double)job->in_length + count * (double)job->out_size,
        .needs_gpu = in.buffer || out.buffer,
    };
    /* Each slice of long items takes a whole chain's time, however few of them it holds. */
    cost.chain *= 1 + (permutations > WZ_HEMERA_MAX_CHAIN ? cost.host_bytes / (128 << 20) : 0);
    wz_gpu *gpu;
    status = wz_hemera_begin(hemera, &gpu, cost);
    if (status == WEZK_OK) status = wz_hemera_complete(hemera, &gpu, job, what);
    return wz_hemera_end(hemera, gpu, status);
}

static wz_hemera_job state_job(wz_hemera_job_kind kind, uint64_t count, uint64_t out_size)
{
    return (wz_hemera_job){.kind = kind,
                           .count = count,
                           .out_size = out_size,
                           .in_size = WEZK_HEMERA_STATE_BYTES,
                           .in_length = count * WEZK_HEMERA_STATE_BYTES};
}

wezk_status wezk_hemera_permute(wezk_hemera *hemera, wezk_output out, wezk_input states,
                                size_t count)
{
    wz_hemera_job job = state_job(WZ_JOB_PERMUTE, count, WEZK_HEMERA_STATE_BYTES);
    return run(hemera, &job, out, states, "the permutations");
}

wezk_status wezk_hemera_squeeze(wezk_hemera *hemera, wezk_output out, wezk_input states,
                                size_t count, size_t steps)
{
    if (steps == 0) return WEZK_OK;
    if (steps > MOST_BYTES / hemera->digest_size)
        return too_large(hemera, steps, hemera->digest_size);
    wz_hemera_job job = state_job(WZ_JOB_SQUEEZE, count, steps * hemera->digest_size);
    return run(hemera, &job, out, states, "the output streams");
}

static wezk_status piece_job(wezk_hemera *hemera, wz_hemera_job *job, uint64_t length,
                             uint64_t piece_size, uint64_t counter, bool is_root)
{
    if (piece_size == 0)
        return wz_fail(&hemera->ctx->error, WEZK_ERR_ARGUMENT, "the piece size is 0");
    *job = wz_hemera_leaf_job(hemera, length, piece_size, counter, is_root);
    if (length == 0) job->count = 0;
    return WEZK_OK;
}

wezk_status wezk_hemera_hash_pieces(wezk_hemera *hemera, wezk_output digests, wezk_input data,
                                    uint64_t length, uint64_t piece_size, wezk_hemera_mode mode,
                                    const void *key, size_t key_length)
{
    wz_hemera_job job;
    wezk_status status = piece_job(hemera, &job, length, piece_size, 0, false);
    job.leaf_flags = 0;
    if (status == WEZK_OK) status = wz_sponge_start(hemera, &job.start, mode, key, key_length);
    if (status == WEZK_OK) status = run(hemera, &job, digests, data, "the hashes");
    wz_wipe(&job.start, sizeof job.start);
    return status;
}

wezk_status wezk_hemera_leaves(wezk_hemera *hemera, wezk_output digests, wezk_input data,
                               uint64_t length, uint64_t piece_size, uint64_t first_counter,
                               bool is_root)
{
    wz_hemera_job job;
    wezk_status status = piece_job(hemera, &job, length, piece_size, first_counter, is_root);
    return status == WEZK_OK ? run(hemera, &job, digests, data, "the leaves") : status;
}

wezk_status wezk_hemera_namespace_nodes(wezk_hemera *hemera, wezk_output digests, wezk_input pairs,
                                        size_t count, uint64_t low, uint64_t high, bool is_root)
{
    wz_hemera_job job = wz_hemera_node_job(hemera, count, is_root);
    job.start.state.lane[WZ_LANE_LOW] = low;
    job.start.state.lane[WZ_LANE_HIGH] = high;
    return run(hemera, &job, digests, pairs, "the parents");
}

wezk_status wezk_hemera_nodes(wezk_hemera *hemera, wezk_output digests, wezk_input pairs,
                              size_t count, bool is_root)
{
    return wezk_hemera_namespace_nodes(hemera, digests, pairs, count, 0, 0, is_root);
}
