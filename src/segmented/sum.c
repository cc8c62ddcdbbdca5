#include "segmented/sum.h"

enum { BLOCK = 128 }; /* as in merge.wgsl */

uint32_t wz_segmented_max_threads(const wz_gpu *gpu, size_t stored_bytes)
{
    return (uint32_t)wz_min(wz_gpu_target(gpu)->max_binding / stored_bytes, INT32_MAX);
}

wz_workspace_layout wz_segmented_layout(unsigned first_part, uint64_t threads, size_t stored_bytes)
{
    wz_workspace_layout layout = {0};
    layout.bytes[first_part + WZ_PART_LEFTOVER_KEYS] = threads * sizeof(uint32_t);
    layout.bytes[first_part + WZ_PART_LEFTOVERS] = threads * stored_bytes;
    return layout;
}

void wz_segmented_queue(wz_gpu *gpu, const wz_workspace *workspace, wz_segmented_sum sum)
{
    sum.add.bindings[0] = wz_workspace_span(workspace, sum.first_part + WZ_PART_LEFTOVER_KEYS);
    sum.add.bindings[1] = wz_workspace_span(workspace, sum.first_part + WZ_PART_LEFTOVERS);
    wz_gpu_dispatch(gpu, &sum.add);

    struct {
        uint32_t count, stride, reach;
    } params = {.count = sum.threads, .stride = 1};
    wz_dispatch merge = {
        .kernel = sum.merge, .params = WZ_PARAMS(params), .cost = BLOCK * sum.addition_cost};
    memcpy(merge.bindings, sum.add.bindings, sizeof merge.bindings);
    for (uint64_t items = sum.threads; items > 1; items = merge.groups) {
        merge.groups = wz_div_up(items, BLOCK);
        wz_gpu_dispatch(gpu, &merge);
        params.reach += params.stride;
        params.stride *= BLOCK;
    }
}
