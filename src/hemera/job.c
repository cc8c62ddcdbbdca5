#include "hemera/job.h"

wz_hemera_job wz_hemera_leaf_job(const wezk_hemera *hemera, uint64_t length, uint64_t piece_size,
                                 uint64_t counter, bool is_root)
{
    return (wz_hemera_job){.kind = WZ_JOB_SPONGE,
                           .count = wz_max(wz_div_up(length, piece_size), 1),
                           .out_size = hemera->digest_size,
                           .in_size = wz_max(wz_min(piece_size, length), 1),
                           .in_length = length,
                           .leaf_flags = WZ_FLAG_CHUNK | is_root,
                           .counter = counter};
}

wz_hemera_job wz_hemera_node_job(const wezk_hemera *hemera, uint64_t count, bool is_root)
{
    return (wz_hemera_job){.kind = WZ_JOB_NODE,
                           .count = count,
                           .out_size = hemera->digest_size,
                           .in_size = 2 * hemera->digest_size,
                           .in_length = 2 * hemera->digest_size * count,
                           .start.state.lane[WZ_LANE_FLAGS] = WZ_FLAG_PARENT | is_root};
}

uint64_t wz_hemera_job_permutations(const wezk_hemera *hemera, const wz_hemera_job *job)
{
    switch (job->kind) {
    case WZ_JOB_SQUEEZE: return job->out_size / hemera->digest_size;
    case WZ_JOB_SPONGE: return job->in_size / WZ_HEMERA_BLOCK + 1 + (job->leaf_flags != 0);
    case WZ_JOB_NODE: return wz_hemera_node_permutations(hemera);
    default: return 1;
    }
}
