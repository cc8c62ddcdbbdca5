/* Computing a witness: each method in turn, until one does not give up. */
#include "base/bits.h"
#include "base/memory.h"
#include "witness/inputs.h"

static wezk_status read_wires_literally(wz_run *run)
{
    wz_scalar number;
    wezk_status status = WEZK_OK;
    for (uint32_t i = 0; i < run->calculator->wires && status == WEZK_OK; i++) {
        status = wz_machine_export(run->machine, NULL, WZ_GET_WITNESS, i, 0, 0);
        if (status == WEZK_OK) status = wz_machine_read_shared(run->machine, &number);
        memcpy(&run->wires[i], &number, sizeof number);
    }
    wz_wipe(&number, sizeof number);
    return status;
}

static wezk_status compute(wz_run *run, wezk_values *witness, const wezk_signal *signals,
                           size_t count)
{
    wezk_status status = wz_check_inputs(run, signals, count);
    if (status != WEZK_OK) return status;
    witness->scalars = wz_alloc(run->calculator->wires, sizeof *witness->scalars);
    if (!witness->scalars) return wz_run_out_of_memory(run);
    witness->count = run->calculator->wires;
    run->wires = witness->scalars;

    status = wz_set_inputs(run, signals, count);
    if (status == WEZK_OK && run->method == WZ_LITERAL)
        status = read_wires_literally(run);
    else if (status == WEZK_OK)
        status = wz_machine_write_wires(run->machine);
    return run->arithmetic.heap.failed ? wz_run_out_of_memory(run) : status;
}

/* Try the methods from `first` to `last`. */
static wezk_status attempt(wezk_context *ctx, wezk_values *witness,
                           const wezk_calculator *calculator, const wezk_signal *signals,
                           size_t count, wz_method first, wz_method last)
{
    wezk_status status = WZ_GIVE_UP;
    uint64_t lines_passed_on = 0;
    for (wz_method method = first; method <= last && status == WZ_GIVE_UP; method++) {
        if (method == WZ_LITERAL && method > first)
            wz_log(ctx, "the circuit's code does something unusual with these inputs, such as "
                        "indexing out of range, so it is run again and slowly");
        wz_run *run;
        status = wz_run_create(ctx, &run, calculator, method);
        if (status == WEZK_OK) {
            run->lines_passed_on = lines_passed_on;
            status = compute(run, witness, signals, count);
            lines_passed_on = run->lines_passed_on;
        }
        wz_run_destroy(run);
        if (status == WEZK_OK) status = wz_progress(ctx, WZ_COMPUTING, 1, 1);
        if (status == WEZK_OK) break;
        wz_free_sparse_secret(witness->scalars, witness->count * sizeof *witness->scalars);
        *witness = (wezk_values){0};
    }
    return status;
}

wezk_status wz_witness_compute_by(wezk_context *ctx, wezk_values *witness,
                                  const wezk_calculator *calculator, const wezk_signal *signals,
                                  size_t count, wz_method method)
{
    *witness = (wezk_values){0};
    return attempt(ctx, witness, calculator, signals, count, method, method);
}

wezk_status wezk_witness_compute(wezk_context *ctx, wezk_values *witness,
                                 const wezk_calculator *calculator, const wezk_signal *signals,
                                 size_t count)
{
    *witness = (wezk_values){0};
    if (!calculator) return wz_null_argument(&ctx->error, "the calculator");
    if (!signals && count > 0) return wz_null_argument(&ctx->error, "the array of signals");
    wz_stage(ctx, WZ_COMPUTING);
    wezk_status status =
        attempt(ctx, witness, calculator, signals, count, calculator->method, WZ_LITERAL);
    wz_stage(ctx, NULL);
    return status;
}
