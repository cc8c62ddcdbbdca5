/* A component within a program. Taking in its steps removes its copies and folds its constant
 * inputs. Calling it keeps programs short enough for the cache, and quick to make. */
#include "base/memory.h"
#include "witness/specialise/builder.h"

/* A program's size is its steps and signals. One that is small beside what a call would copy is
 * taken in. So is a larger one that has constant inputs, while the caller is not too large itself.
 */
enum { ALWAYS_TAKEN = 64, TAKEN_FOR_EACH_COPY = 16, TAKEN_FOR_CONSTANTS = 1 << 17 };
enum { LARGE_CALLER = 1 << 20 };

void wz_add_argument(wz_builder *b, wz_value value)
{
    value = wz_keep(b, value);
    if (wz_afford(b, 1)) wz_allocated(b, wz_list_push(&b->arguments, value));
}

wz_value wz_add_call(wz_builder *b, wz_call call)
{
    call.first_argument = b->arguments.count - call.argument_count;
    wz_value node = wz_add_node(b, WZ_STEP_CALL, 0, wz_small(b->calls.count), 0);
    wz_allocated(b, wz_list_push(&b->calls, call));
    for (uint32_t i = 0; i < call.results && b->status == WEZK_OK; i++)
        wz_add_node(b, WZ_NODE_RESULT, 0, 0, 0);
    if (call.program) wz_hide_signals(b, call.program, call.signal);
    return wz_nth_result(node, 1);
}

static void place(wz_builder *b, wz_value *outputs, const wz_program *program, wz_value *values,
                  wz_call site);

/* `values` are those of the program's registers so far. Gives the end of the step's results. */
static wz_value *take_in_call(wz_builder *b, wz_value *next, const wz_program *program,
                              wz_call call, const wz_value *values, wz_call site)
{
    const uint32_t first_argument = call.first_argument;
    call.signal += call.results_on_stack ? site.stack : site.signal;
    call.stack += site.stack;
    if (call.program) {
        /* Its inputs may have become constants, so it is weighed again. */
        wz_value *inner = next + call.results, *parameters = inner + call.program->constants.count;
        for (uint32_t i = 0; i < call.argument_count; i++)
            parameters[i] = values[program->arguments.items[first_argument + i]];
        place(b, next, call.program, inner, call);
    } else {
        for (uint32_t i = 0; i < call.argument_count; i++)
            wz_add_argument(b, values[program->arguments.items[first_argument + i]]);
        wz_value first = wz_add_call(b, call);
        for (uint32_t i = 0; i < call.results; i++) next[i] = wz_nth_result(first, i);
    }
    return next + call.results;
}

static wz_value *take_in_step(wz_builder *b, wz_value *next, wz_step step, const wz_value *values)
{
    wz_value x = values[step.a];
    switch (step.kind) {
    case WZ_STEP_MULTIPLY_ADD:
    case WZ_STEP_MULTIPLY_SUBTRACT:
        x = wz_build(b, WZ_MULTIPLY, x, values[step.b]);
        *next++ = wz_build(b, step.kind == WZ_STEP_MULTIPLY_ADD ? WZ_ADD : WZ_SUBTRACT,
                           values[step.c], x);
        break;
    case WZ_STEP_SELECT: *next++ = wz_build_select(b, values[step.c], x, values[step.b]); break;
    case WZ_STEP_LOW_BITS: *next++ = wz_build_low_bits(b, x, step.b); break;
    case WZ_STEP_BITS:
        for (uint32_t i = 0; i < step.c; i++) *next++ = wz_build_bit(b, x, step.b + i);
        break;
    case WZ_STEP_REQUIRE_EQUAL: wz_require_equal(b, x, values[step.b]); break;
    default: *next++ = wz_build(b, step.kind, x, values[step.b]);
    }
    return next;
}

static void take_in(wz_builder *b, const wz_program *program, wz_value *values, wz_call site)
{
    wz_value *next = values + program->constants.count + program->parameters.count;
    b->arithmetic.fuel -= program->registers + program->sources.count;
    for (uint32_t i = 0; i < program->steps.count && wz_insist(b, b->arithmetic.fuel > 0); i++) {
        wz_step step = program->steps.items[i];
        next = step.kind == WZ_STEP_CALL
                   ? take_in_call(b, next, program, program->calls.items[step.a], values, site)
                   : take_in_step(b, next, step, values);
    }
    const uint32_t *source = program->sources.items;
    for (uint32_t s = 0; s < program->spans.count && b->status == WEZK_OK; s++) {
        wz_signal_span span = program->spans.items[s];
        for (uint32_t i = 0; i < span.count; i++)
            wz_write_signal(b, site.signal + span.signal + i, values[*source++]);
    }
}

static bool is_worth_taking_in(const wz_builder *b, const wz_program *program,
                               const wz_value *parameters)
{
    uint64_t size = (uint64_t)program->steps.count + program->sources.count;
    uint64_t copies = (uint64_t)program->parameters.count + program->outputs.count;
    if (size <= ALWAYS_TAKEN) return true;
    if (b->used > LARGE_CALLER) return false;
    bool has_constants = program->parameters.count == 0;
    for (uint32_t i = 0; i < program->parameters.count; i++)
        has_constants |= !wz_is_node(parameters[i]);
    return size <= (has_constants ? TAKEN_FOR_CONSTANTS : TAKEN_FOR_EACH_COPY * copies);
}

/* `values` has room for all the program's registers, and holds its parameters. */
static void place(wz_builder *b, wz_value *outputs, const wz_program *program, wz_value *values,
                  wz_call site)
{
    const wz_value *parameters = values + program->constants.count;
    b->arithmetic.fuel -= program->parameters.count + program->outputs.count;
    if (is_worth_taking_in(b, program, parameters)) {
        for (uint32_t i = 0; i < program->constants.count; i++)
            values[i] = program->constants.items[i];
        take_in(b, program, values, site);
        for (uint32_t i = 0; i < program->outputs.count && b->status == WEZK_OK; i++)
            outputs[i] = values[program->outputs.items[i].reg];
        return;
    }
    for (uint32_t i = 0; i < program->parameters.count; i++) wz_add_argument(b, parameters[i]);
    site.program = program;
    site.argument_count = program->parameters.count;
    site.results = program->outputs.count;
    wz_value first = wz_add_call(b, site);
    for (uint32_t i = 0; i < site.results && b->status == WEZK_OK; i++) {
        outputs[i] = wz_nth_result(first, i);
        wz_write_signal(b, site.signal + program->outputs.items[i].signal, outputs[i]);
    }
}

/* Numbers of signals and cells are below 2^27, so these sums cannot wrap. */
static void widen(uint32_t *bound, uint32_t origin, uint32_t extent)
{
    *bound = (uint32_t)wz_max(*bound, origin + extent);
}

void wz_build_component(wz_builder *b, const wz_program *program, uint32_t signal, uint32_t stack)
{
    widen(&b->footprint.signals, signal, program->footprint.signals);
    widen(&b->footprint.stack_reserved, stack, program->footprint.stack_reserved);
    widen(&b->footprint.stack_touched, stack, program->footprint.stack_touched);
    if (!wz_insist(b, b->footprint.signals < WZ_MAX_CELLS &&
                          b->footprint.stack_reserved < WZ_MAX_CELLS &&
                          b->footprint.stack_touched < WZ_MAX_CELLS) ||
        !wz_allocated(
            b, wz_list_reserve(&b->scratch, program->outputs.count + program->all_registers)))
        return;

    wz_value *values = b->scratch.items + program->outputs.count;
    for (uint32_t i = 0; i < program->parameters.count; i++)
        values[program->constants.count + i] =
            wz_read_signal(b, signal + program->parameters.items[i]);
    place(b, b->scratch.items, program, values, (wz_call){.signal = signal, .stack = stack});
}
