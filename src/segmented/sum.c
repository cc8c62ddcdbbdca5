#include "segmented/sum.h"

uint32_t wz_segmented_max_threads(const wz_gpu *gpu, size_t stored_bytes)
{
    return (uint32_t)wz_min(wz_gpu_target(gpu)->max_binding / stored_bytes, INT32_MAX);
}

wz_workspace_layout wz_segmented_layout(uint64_t threads, size_t stored_bytes)
{
    return (wz_workspace_layout){.bytes = {[WZ_PART_LEFTOVER_KEYS] = threads * sizeof(uint32_t),
                                           [WZ_PART_LEFTOVERS] = threads * stored_bytes}};
}

void wz_bind_leftovers(wz_dispatch *dispatch, const wz_workspace *workspace)
{
    dispatch->bindings[0] = wz_workspace_span(workspace, WZ_PART_LEFTOVER_KEYS);
    dispatch->bindings[1] = wz_workspace_span(workspace, WZ_PART_LEFTOVERS);
}

void wz_segmented_queue(wz_gpu *gpu, const wz_workspace *workspace, wz_segmented_sum sum)
{
    wz_bind_leftovers(&sum.add, workspace);
    wz_gpu_dispatch(gpu, &sum.add);

    struct {
        uint32_t leftovers, step;
    } params = {.leftovers = sum.threads};
    wz_dispatch merge = {.kernel = sum.merge, .params = WZ_PARAMS(params)};
    memcpy(merge.bindings, sum.add.bindings, sizeof merge.bindings);
    for (; wz_pow2(params.step) < sum.threads; params.step++) {
        merge.groups = wz_div_up(wz_div_up(sum.threads, wz_pow2(params.step)), sum.merge_workgroup);
        wz_gpu_dispatch(gpu, &merge);
    }
}
