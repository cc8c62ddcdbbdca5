/* Running a program's steps. */
#include "witness/program/program.h"

enum { STEPS_IN_A_STRETCH = 4096 };

wz_value *wz_begin_program(wz_run *run, const wz_program *program)
{
    wz_value *frame = run->registers.items + run->registers.count;
    for (uint32_t i = 0; i < program->constants.count; i++) frame[i] = program->constants.items[i];
    run->registers.count += program->constants.count + program->parameters.count;
    return frame + program->constants.count;
}

/* ---- Calls ---- */

static wezk_status call_program(wz_run *run, wz_value *results, const wz_call *call,
                                const wz_value *frame, const uint32_t *arguments, wz_site site)
{
    const wz_program *callee = call->program;
    const wz_value *callee_frame = run->registers.items + run->registers.count;
    wz_value *parameters = wz_begin_program(run, callee);
    for (uint32_t i = 0; i < call->argument_count; i++) parameters[i] = frame[arguments[i]];
    site.signal += call->signal;
    site.stack += call->stack * WZ_CELL_BYTES;
    wezk_status status = wz_execute(run, callee, site);
    for (uint32_t i = 0; i < call->results && status == WEZK_OK; i++)
        results[i] = callee_frame[callee->outputs.items[i].reg];
    return status;
}

static wezk_status call_function(wz_run *run, wz_value *results, const wz_call *call,
                                 const wz_value *frame, const uint32_t *arguments, wz_site site)
{
    wz_value wanted = frame[*arguments++];
    for (uint32_t i = 0; i < call->results; i++) results[i] = frame[*arguments++];
    if (wanted == WZ_UNKNOWN_VALUE) return WZ_GIVE_UP;
    if (wanted == 0) return WEZK_OK;

    wz_window *stack = &run->machine->other_stack;
    uint32_t count = call->argument_count - call->results - 1;
    if (!wz_list_reserve_secret(stack, count)) return wz_run_out_of_memory(run);
    for (stack->count = 0; stack->count < count; stack->count++)
        stack->items[stack->count] = frame[*arguments++];
    stack->start = site.stack + call->stack * WZ_CELL_BYTES;
    uint32_t origin = call->results_on_stack
                          ? site.stack
                          : run->calculator->layout.signals + site.signal * WZ_CELL_BYTES;
    wz_window window = {
        .items = results, .count = call->results, .start = origin + call->signal * WZ_CELL_BYTES};
    return wz_machine_call_confined(run->machine, call->function, window);
}

/* The results go at the end of the run's registers. */
static wezk_status make_call(wz_run *run, const wz_program *program, const wz_call *call,
                             const wz_value *frame, wz_site site)
{
    wz_value *results = run->registers.items + run->registers.count;
    memset(results, 0, call->results * sizeof *results);
    run->registers.count += call->results;
    run->arithmetic.fuel -= call->argument_count + call->results;
    const uint32_t *arguments = program->arguments.items + call->first_argument;
    return (call->program ? call_program : call_function)(run, results, call, frame, arguments,
                                                          site);
}

/* ---- Signals ---- */

static uint32_t first_wire_from(const wezk_calculator *calculator, uint32_t signal)
{
    uint32_t low = 0, high = calculator->wires;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (wz_signal_of_wire(&calculator->layout, middle) < signal)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static wezk_status write_wires(wz_run *run, const wz_value *frame, const uint32_t *sources,
                               wz_signal_span span)
{
    const wz_layout layout = run->calculator->layout;
    const wz_field *field = run->arithmetic.field;
    wezk_scalar *wires = run->wires;
    uint32_t count = run->calculator->wires;
    for (uint32_t wire = first_wire_from(run->calculator, span.signal); wire < count; wire++) {
        uint32_t at = wz_signal_of_wire(&layout, wire) - span.signal;
        if (at >= span.count) break;
        if (!wz_store_plain(field, &wires[wire], frame[sources[at]])) return WZ_GIVE_UP;
    }
    return WEZK_OK;
}

static wezk_status publish(wz_run *run, const wz_program *program, const wz_value *frame,
                           wz_site site)
{
    const uint32_t *sources = program->sources.items;
    for (uint32_t s = 0; s < program->spans.count; s++) {
        wz_signal_span span = program->spans.items[s];
        span.signal += site.signal;
        if (run->writes_wires) {
            wezk_status status = write_wires(run, frame, sources, span);
            if (status != WEZK_OK) return status;
        } else {
            wz_value *cells = run->machine->signals.items + span.signal;
            for (uint32_t i = 0; i < span.count; i++) cells[i] = frame[sources[i]];
        }
        sources += span.count;
    }
    return wz_run_spend(run, 1 + program->spans.count + program->sources.count / 4);
}

/* ---- Steps ---- */

static void split(const wz_field *field, wz_value *bits, wz_value value, uint32_t first,
                  uint32_t count)
{
    if (value == WZ_UNKNOWN_VALUE) {
        for (uint32_t i = 0; i < count; i++) bits[i] = value;
        return;
    }
    wz_scalar plain = wz_plain_of(field, value);
    for (uint32_t i = 0, at = first; i < count; i++, at++)
        bits[i] = wz_small((int64_t)(plain.limb[at / 64] >> at % 64 & 1));
}

/* Run steps up to `end`, adding their results to the run's registers. */
static wezk_status run_stretch(wz_run *run, const wz_program *program, const wz_value *frame,
                               const wz_step *step, const wz_step *end, wz_site site)
{
    wz_arithmetic *arithmetic = &run->arithmetic;
    wz_value *next = run->registers.items + run->registers.count;
    for (; step < end; step++) {
        switch (step->kind) {
        case WZ_ADD: *next++ = wz_add(arithmetic, frame[step->a], frame[step->b]); break;
        case WZ_SUBTRACT: *next++ = wz_subtract(arithmetic, frame[step->a], frame[step->b]); break;
        case WZ_MULTIPLY: *next++ = wz_multiply(arithmetic, frame[step->a], frame[step->b]); break;
        case WZ_STEP_MULTIPLY_ADD:
            *next++ = wz_add(arithmetic, frame[step->c],
                             wz_multiply(arithmetic, frame[step->a], frame[step->b]));
            break;
        case WZ_STEP_MULTIPLY_SUBTRACT:
            *next++ = wz_subtract(arithmetic, frame[step->c],
                                  wz_multiply(arithmetic, frame[step->a], frame[step->b]));
            break;
        case WZ_STEP_SELECT:
            *next++ = frame[step->c] == WZ_UNKNOWN_VALUE
                          ? WZ_UNKNOWN_VALUE
                          : frame[frame[step->c] ? step->a : step->b];
            break;
        case WZ_STEP_LOW_BITS: *next++ = wz_low_bits(arithmetic, frame[step->a], step->b); break;
        case WZ_STEP_BITS:
            split(arithmetic->field, next, frame[step->a], step->b, step->c);
            next += step->c;
            break;
        case WZ_STEP_REQUIRE_EQUAL:
            if (wz_operate(arithmetic, WZ_EQUAL, frame[step->a], frame[step->b]) != wz_small(1))
                return WZ_GIVE_UP;
            break;
        case WZ_STEP_CALL: {
            const wz_call *call = &program->calls.items[step->a];
            run->registers.count = (uint32_t)(next - run->registers.items);
            wezk_status status = make_call(run, program, call, frame, site);
            if (status != WEZK_OK) return status;
            next += call->results;
            break;
        }
        default: *next++ = wz_operate(arithmetic, step->kind, frame[step->a], frame[step->b]);
        }
    }
    run->registers.count = (uint32_t)(next - run->registers.items);
    return WEZK_OK;
}

wezk_status wz_execute(wz_run *run, const wz_program *program, wz_site site)
{
    const wz_value *frame = run->registers.items + run->registers.count -
                            program->parameters.count - program->constants.count;
    for (uint32_t done = 0, count; done < program->steps.count; done += count) {
        const wz_step *first = program->steps.items + done;
        count = (uint32_t)wz_min(program->steps.count - done, STEPS_IN_A_STRETCH);
        wezk_status status = run_stretch(run, program, frame, first, first + count, site);
        if (status == WEZK_OK) status = wz_run_spend(run, count);
        if (status != WEZK_OK) return status;
    }
    run->arithmetic.fuel -= program->constants.count / 4;
    return publish(run, program, frame, site);
}
