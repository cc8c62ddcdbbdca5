#include "hemera/gpu/layout.h"

static const wz_workspace_kind kind = {.labels = {
                                           [WZ_HEMERA_INPUT] = "Hemera's input",
                                           [WZ_HEMERA_OUTPUT] = "Hemera's output",
                                           [WZ_HEMERA_STATES] = "Hemera's states",
                                           [WZ_HEMERA_LIST] = "Hemera's list",
                                           [WZ_HEMERA_LEVELS] = "Hemera's tree",
                                           [WZ_HEMERA_LEVELS + 1] = "Hemera's tree",
                                       }};

wz_workspace_layout wz_hemera_job_layout(const wezk_hemera *hemera, const wz_hemera_job *job)
{
    uint64_t in = job->in_length, out = job->count * job->out_size;
    bool lone = job->count == 1, resumes = false;
    if (job->kind == WZ_JOB_SPONGE) {
        uint64_t longest = lone ? job->in_length : job->in_size;
        resumes = job->start.length % WZ_HEMERA_BLOCK + longest >= WZ_HEMERA_CHAIN_BYTES;
        if (lone) in = wz_min(in, WZ_HEMERA_CHAIN_BYTES);
    } else if (job->kind == WZ_JOB_SQUEEZE) {
        uint64_t each_dispatch = WZ_HEMERA_MAX_CHAIN * hemera->digest_size;
        resumes = job->out_size > each_dispatch;
        if (lone) out = wz_min(out, each_dispatch);
    }
    /* A copy from a device buffer starts at the binding boundary before its first byte. */
    if (job->in.span.buffer) in += lone ? WZ_BINDING_ALIGN : job->in.offset % WZ_BINDING_ALIGN;
    return (wz_workspace_layout){
        .kind = &kind,
        .bytes = {
            [WZ_HEMERA_INPUT] = wz_hemera_binds_input(job) ? 0 : in,
            [WZ_HEMERA_OUTPUT] = job->out.span.buffer ? 0 : out,
            [WZ_HEMERA_STATES] = resumes ? job->count * WEZK_HEMERA_STATE_BYTES : 0,
        }};
}

uint64_t wz_hemera_node_list_bytes(const wz_hemera_lists *lists)
{
    uint64_t nodes = 0;
    for (size_t i = 0; i < WZ_COUNT(lists->nodes); i++) nodes += lists->nodes[i].count;
    return nodes * sizeof(wz_listed_node);
}

wz_workspace_layout wz_hemera_lists_layout(const wezk_hemera *hemera, const wz_hemera_lists *lists)
{
    uint64_t leaves = (uint64_t)lists->leaves.count * sizeof(wz_listed_leaf);
    return (wz_workspace_layout){
        .kind = &kind,
        .bytes = {
            [WZ_HEMERA_INPUT] = lists->bytes.count,
            [WZ_HEMERA_OUTPUT] = (uint64_t)lists->digests.count * hemera->digest_size,
            [WZ_HEMERA_LIST] = wz_max(leaves, wz_hemera_node_list_bytes(lists)),
        }};
}

wz_workspace_layout wz_hemera_levels_layout(const wezk_hemera *hemera, uint64_t count)
{
    return (wz_workspace_layout){
        .kind = &kind,
        .bytes = {
            [WZ_HEMERA_LEVELS] = count * hemera->digest_size,
            [WZ_HEMERA_LEVELS + 1] = wz_div_up(count, 2) * hemera->digest_size,
        }};
}
