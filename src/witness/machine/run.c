#include "witness/machine/run.h"

#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "witness/machine/machine.h"

/* Reports come a few milliseconds apart. */
enum { STEPS_BETWEEN_PAUSES = 1 << 16, PAUSES_BETWEEN_REPORTS = 16 };

wezk_status wz_run_create(wezk_context *ctx, wz_run **run, const wezk_calculator *calculator,
                          wz_method method)
{
    wz_run *made = *run = wz_alloc(1, sizeof *made);
    if (!made) return wz_out_of_memory(&ctx->error, "computing a witness");
    made->ctx = ctx;
    made->calculator = calculator;
    made->method = method;
    made->code = &calculator->code;
    made->arithmetic.field = method == WZ_LITERAL ? NULL : calculator->layout.curve->fr;
    made->arithmetic.fuel = STEPS_BETWEEN_PAUSES;
    made->memory_bytes = (uint64_t)calculator->module.pages * WZ_PAGE_BYTES;
    if (method == WZ_LITERAL && calculator->method != WZ_LITERAL) {
        made->code = &made->own_code;
        wezk_status status = wz_translate(ctx, &made->own_code, &calculator->module, false);
        if (status != WEZK_OK) return status;
    }
    return wz_machine_create(made, &made->machine);
}

void wz_run_destroy(wz_run *run)
{
    if (!run) return;
    wz_machine_destroy(run->machine);
    wz_code_free(&run->own_code);
    wz_heap_free(&run->arithmetic.heap);
    wz_list_free_secret(&run->line);
    wz_list_free_secret(&run->registers);
    wz_free_secret(run, 1, sizeof *run);
}

static void collect_garbage(wz_run *run)
{
    const wz_machine *machine = run->machine;
    const wz_roots roots[] = {
        {machine->stack.items, machine->stack.count},
        /* No value may be listed twice, and a confined call's results are among the registers. */
        {machine->signals.items, machine->is_confined ? 0 : machine->signals.count},
        {machine->other_stack.items, machine->other_stack.count},
        {machine->other_signals.items, machine->other_signals.count},
        {run->registers.items, run->registers.count},
    };
    wz_heap_collect(&run->arithmetic.heap, roots, WZ_COUNT(roots));
}

wezk_status wz_run_pause(wz_run *run)
{
    wz_arithmetic *arithmetic = &run->arithmetic;
    run->steps += (uint64_t)(STEPS_BETWEEN_PAUSES - arithmetic->fuel);
    arithmetic->fuel = STEPS_BETWEEN_PAUSES;
    uint64_t most = run->calculator->options.max_steps;
    if (run->steps > most)
        return wz_fail(&run->ctx->error, WEZK_ERR_ARGUMENT,
                       "the circuit's code has not finished within the limit of %" PRIu64 " steps",
                       most);
    if (wz_heap_is_crowded(&arithmetic->heap)) collect_garbage(run);
    if (arithmetic->heap.failed) return wz_run_out_of_memory(run);
    if (++run->pauses % PAUSES_BETWEEN_REPORTS != 0) return WEZK_OK;
    return wz_progress(run->ctx, WZ_COMPUTING, 0, 1);
}

wezk_status wz_run_grow_memory(wz_run *run, uint64_t bytes)
{
    bytes = wz_round_up(bytes, WZ_PAGE_BYTES);
    uint64_t most = run->calculator->options.max_memory;
    if (bytes > most)
        return wz_fail(
            &run->ctx->error, WEZK_ERR_ARGUMENT,
            "the circuit's code asks for more memory than the limit of %" PRIu64 " bytes", most);
    run->memory_bytes = wz_max(run->memory_bytes, bytes);
    return WEZK_OK;
}
