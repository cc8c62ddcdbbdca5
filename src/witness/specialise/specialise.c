/* Specialising each template in turn, within a budget. */
#include "witness/specialise/specialise.h"

#include <inttypes.h>

#include "base/memory.h"
#include "witness/specialise/tracer.h"

/* The budgets of time and memory grow with the circuit, and real ones use a small part of them. A
 * module that spends them only leaves its other templates to the machine. */
enum { LEAST_FUEL = 1 << 24, FUEL_FOR_EACH_WIRE = 1 << 11 };
enum { LEAST_ROOM = 1 << 18, ROOM_FOR_EACH_WIRE = 1 << 5 };

/* Specialising a template takes about as long as the machine takes for three of its components. So
 * for a witness or two it is a gamble that there are more, and the stake is limited. */
enum { FUEL_FOR_EACH_WITNESS = 1 << 22 };

static void reset(wz_tracer *t)
{
    wz_builder *b = &t->builder;
    wz_forget_signals(b);
    b->status = WEZK_OK;
    b->used = 0;
    b->nodes.count = b->calls.count = b->arguments.count = 0;
    b->footprint = (wz_footprint){.first_called = UINT32_MAX};
    t->stack_pointer = t->stack.count = t->record.count = t->tree.count = 0;
    t->visits.count = t->branches.count = t->changes.count = t->saved.count = 0;
    t->path = wz_small(1);
}

/* Whether a function is to blame for giving up. The next try will leave it to the machine. */
static bool demote_function(wz_tracer *t)
{
    for (uint32_t i = t->visits.count; i-- > 0;) {
        const wz_visit *visit = &t->visits.items[i];
        if (visit->next_treatment == WZ_FOLLOWED) continue;
        t->treatments[visit->function] = (uint8_t)visit->next_treatment;
        return true;
    }
    return false;
}

static wz_program *specialise_template(wz_tracer *t, uint32_t function)
{
    wz_builder *b = &t->builder;
    int64_t stake = (int64_t)b->calculator->options.witnesses * FUEL_FOR_EACH_WITNESS;
    t->stop = stake > 0 && stake < b->arithmetic.fuel ? b->arithmetic.fuel - stake : 0;
    do {
        reset(t);
        if (wz_insist(b, b->arithmetic.fuel > t->stop)) wz_trace_template(t, function);
        wz_allocated(b, !b->arithmetic.heap.failed);
    } while (b->status == WZ_GIVE_UP && b->arithmetic.fuel > t->stop && demote_function(t));
    return b->status == WEZK_OK ? wz_finish_program(b) : NULL;
}

static void free_tracer(wz_tracer *t)
{
    wz_builder *b = &t->builder;
    wz_forget_signals(b);
    wz_heap_free(&b->arithmetic.heap);
    void *const blocks[] = {
        b->pool.items,    b->nodes.items, b->calls.items,     b->arguments.items, b->pages.items,
        b->scratch.items, t->treatments,  t->registers.items, t->visits.items,    t->stack.items,
        t->record.items,  t->tree.items,  t->branches.items,  t->changes.items,   t->saved.items,
    };
    for (size_t i = 0; i < WZ_COUNT(blocks); i++) wz_free(blocks[i]);
    wz_free(t);
}

/* The table lists each template after those of its components. */
static wezk_status specialise_all(wz_tracer *t, wezk_calculator *calculator)
{
    const wz_module *module = &calculator->module;
    uint32_t made = 0;
    for (; t->done < module->table.count; t->done++) {
        uint32_t function = module->table.items[t->done];
        if (function == WZ_NO_FUNCTION || calculator->programs[function]) continue;
        wz_signature signature = module->functions.items[function].signature;
        if (!wz_signature_is(signature, 1, signature.result != WASM_VOID)) continue;
        calculator->programs[function] = specialise_template(t, function);
        made += calculator->programs[function] != NULL;
        if (t->builder.status != WEZK_OK && t->builder.status != WZ_GIVE_UP)
            return t->builder.status;
    }
    if (made > 0) calculator->method = WZ_SPECIALISED;
    wz_log(t->ctx, "%" PRIu32 " of the circuit's %" PRIu32 " templates are specialised", made,
           module->table.count);
    return WEZK_OK;
}

wezk_status wz_specialise(wezk_context *ctx, wezk_calculator *calculator)
{
    uint32_t functions = calculator->module.functions.count;
    int64_t wires = calculator->wires;
    wz_tracer *t = wz_alloc(1, sizeof *t);
    if (!t) return wz_out_of_memory(&ctx->error, "a witness calculator");
    t->ctx = ctx;
    t->treatments = wz_alloc(functions, sizeof *t->treatments);
    calculator->programs = wz_alloc(functions, sizeof(wz_program *));
    wz_builder *b = &t->builder;
    b->calculator = calculator;
    b->boxes = &calculator->boxes;
    b->arithmetic.field = calculator->curve->fr;
    b->arithmetic.fuel = t->next_pause =
        (int64_t)wz_min(LEAST_FUEL + FUEL_FOR_EACH_WIRE * wires, calculator->options.max_steps);
    b->room = LEAST_ROOM + ROOM_FOR_EACH_WIRE * wires;

    wezk_status status =
        t->treatments && calculator->programs ? specialise_all(t, calculator) : WEZK_ERR_MEMORY;
    free_tracer(t);
    return status == WEZK_ERR_MEMORY ? wz_out_of_memory(&ctx->error, "a witness calculator")
                                     : status;
}

void wz_programs_free(wezk_calculator *calculator)
{
    for (uint32_t i = 0; calculator->programs && i < calculator->module.functions.count; i++)
        wz_program_free(calculator->programs[i]);
    wz_free(calculator->programs);
    wz_constant_blocks *boxes = &calculator->boxes;
    for (uint32_t i = 0; i < boxes->blocks.count; i++) wz_free(boxes->blocks.items[i]);
    wz_free(boxes->blocks.items);
}
