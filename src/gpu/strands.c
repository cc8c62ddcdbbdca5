/* Running chains of dispatches side by side.
 *
 * WebGPU has one queue, and a barrier there waits for all earlier work. But the barriers for a
 * buffer's first use in a pass come before the whole pass, so a pass of dispatches that write
 * different buffers has none inside it. Each turn of the strands is such a pass. */
#include "gpu/device.h"

void wz_gpu_strand(wz_gpu *gpu)
{
    gpu->strands.open = true;
    gpu->strands.turn = 0;
}

void wz_gpu_hold(wz_gpu *gpu, const wz_dispatch *dispatch)
{
    wz_strands *strands = &gpu->strands;
    if (strands->count == WZ_HELD_DISPATCHES) {
        wz_gpu_join_strands(gpu);
        wz_gpu_strand(gpu);
    }
    wz_held_dispatch *held = &strands->held[strands->count++];
    *held = (wz_held_dispatch){.dispatch = *dispatch, .turn = strands->turn++};
    held->dispatch.params = held->params;
    if (dispatch->params_size) memcpy(held->params, dispatch->params, dispatch->params_size);
}

static unsigned dispatches_in_turn(const wz_strands *strands, unsigned turn)
{
    unsigned count = 0;
    for (unsigned i = 0; i < strands->count; i++) count += strands->held[i].turn == turn;
    return count;
}

void wz_gpu_join_strands(wz_gpu *gpu)
{
    wz_strands *strands = &gpu->strands;
    strands->open = false;
    for (unsigned turn = 0, count; (count = dispatches_in_turn(strands, turn)) > 0; turn++) {
        if (count > 1 && !wz_gpu_failed(gpu)) wz_backend_end_pass(gpu->backend);
        for (unsigned i = 0; i < strands->count; i++)
            if (strands->held[i].turn == turn) wz_gpu_dispatch(gpu, &strands->held[i].dispatch);
    }
    strands->count = 0;
}
