/* A machine's memory. */
#include "base/memory.h"
#include "base/bits.h"
#include "witness/machine/machine.h"

enum { STACK_SLACK = 64, BYTES_IN_A_STEP = 16 };

static bool lay_out_literally(wz_machine *machine)
{
    const wz_module *module = &machine->run->calculator->module;
    uint64_t length = machine->capacity = machine->run->memory_bytes;
    machine->areas[0] = (wz_area){.length = length, .bytes = wz_alloc(length, 1), .writable = true};
    machine->globals = wz_alloc(module->globals.count, sizeof *machine->globals);
    if (!machine->areas[0].bytes || !machine->globals) return false;
    wz_initial_bytes(module, machine->areas[0].bytes, 0, length);
    for (uint32_t i = 0; i < module->globals.count; i++)
        machine->globals[i] = module->globals.items[i].value;
    return true;
}

static void add_read_only(wz_area *area, uint32_t start, uint32_t end, uint8_t *bytes)
{
    *area = (wz_area){.start = start, .length = end - start, .bytes = bytes};
}

/* It starts as a copy of `first`, or as zeros if that is NULL. */
static bool add_writable(wz_area *area, uint32_t start, uint32_t end, const uint8_t *first)
{
    *area = (wz_area){
        .start = start, .length = end - start, .bytes = wz_alloc(end - start, 1), .writable = true};
    if (area->bytes && first) memcpy(area->bytes, first, end - start);
    return area->bytes != NULL;
}

static bool lay_out_natively(wz_machine *machine)
{
    const wz_layout *l = &machine->run->calculator->layout;
    wz_area *areas = machine->areas;
    add_read_only(&areas[WZ_INPUT_TABLE_AREA], WZ_LIBRARY_DATA_END, l->flags,
                  l->low + WZ_LIBRARY_DATA_END);
    add_read_only(&areas[WZ_WIRE_LIST_AREA], l->wire_list, l->signals, l->low + l->wire_list);
    add_read_only(&areas[WZ_TABLES_AREA], l->tables, l->message, l->high);
    add_read_only(&areas[WZ_TEXTS_AREA], l->texts, l->constants, l->high + (l->texts - l->tables));
    if (!add_writable(&areas[WZ_FLAGS_AREA], l->flags, l->wire_list, l->low + l->flags) ||
        !add_writable(&areas[WZ_TREE_AREA], l->tree, l->tables, NULL) ||
        !add_writable(&areas[WZ_MESSAGE_AREA], l->message, l->texts,
                      l->high + (l->message - l->tables)))
        return false;

    machine->stack_pointer = machine->stack.start = l->stack;
    machine->constants = (wz_window){.items = l->constant_values,
                                     .count = wz_cells_in(l->stack - l->constants),
                                     .start = l->constants};
    machine->signals.start = l->signals;
    machine->most_signals = wz_cells_in(l->tree - l->signals);
    if (!wz_list_reserve_secret(&machine->signals, 1)) return false;
    machine->signals.items[machine->signals.count++] = l->first_signal;
    return true;
}

wezk_status wz_machine_create(wz_run *run, wz_machine **machine)
{
    wz_machine *made = *machine = wz_alloc(1, sizeof *made);
    if (!made) return wz_run_out_of_memory(run);
    made->run = run;
    bool done = run->method == WZ_LITERAL ? lay_out_literally(made) : lay_out_natively(made);
    made->quick_bytes = made->areas[0].length;
    return done ? WEZK_OK : wz_run_out_of_memory(run);
}

void wz_machine_destroy(wz_machine *machine)
{
    if (!machine) return;
    for (const wz_area *area = machine->areas; area < machine->areas + WZ_MAX_AREAS; area++)
        if (area->writable) wz_free_sparse_secret(area->bytes, (size_t)area->length);
    wz_free_secret(machine->globals, machine->run->calculator->module.globals.count,
                   sizeof *machine->globals);
    wz_list_free_secret(&machine->registers);
    wz_list_free_secret(&machine->returns);
    wz_list_free_secret(&machine->stack);
    wz_list_free_secret(&machine->signals);
    wz_list_free_secret(&machine->other_stack);
    wz_free(machine->skipped);
    wz_free(machine);
}

/* For an access that fits no part of memory, and whose first `length` bytes would be touched. */
static wezk_status miss(wz_run *run, uint64_t address, uint64_t length)
{
    if (run->method == WZ_SPECIALISED || address + length <= run->memory_bytes) return WZ_GIVE_UP;
    return wz_trap(run, "reaches outside its memory, as an index far out of range makes it do");
}

wezk_status wz_machine_bytes(wz_machine *machine, uint8_t **bytes, uint64_t address,
                             uint64_t length, bool writing)
{
    for (const wz_area *area = machine->areas; area < machine->areas + WZ_MAX_AREAS; area++) {
        if (!area->bytes || address < area->start || address + length > area->start + area->length)
            continue;
        *bytes = area->bytes + (address - area->start);
        bool is_tree = area == &machine->areas[WZ_TREE_AREA];
        if (is_tree && machine->skipped &&
            (machine->is_confined ||
             memchr(machine->skipped + (address - area->start), true, (size_t)length)))
            return WZ_GIVE_UP;
        return writing && !area->writable ? WZ_GIVE_UP : WEZK_OK;
    }
    return miss(machine->run, address, length);
}

static wezk_status grow(wz_machine *machine, uint64_t *old_pages, uint32_t more)
{
    wz_run *run = machine->run;
    wz_area *memory = &machine->areas[0];
    uint32_t most = run->calculator->module.max_pages;
    *old_pages = memory->length / WZ_PAGE_BYTES;
    uint64_t length = (*old_pages + more) * WZ_PAGE_BYTES;
    if (*old_pages + more > most && most < WZ_MAX_PAGES) {
        *old_pages = UINT32_MAX;
        return WEZK_OK;
    }
    wezk_status status = wz_run_grow_memory(run, length);
    if (status != WEZK_OK) return status;
    if (length > machine->capacity) {
        uint64_t capacity = wz_min(length + length / 4, run->calculator->options.max_memory);
        uint8_t *bytes = wz_alloc(capacity, 1);
        if (!bytes) return wz_run_out_of_memory(run);
        wz_move_sparse_secret(bytes, memory->bytes, (size_t)memory->length);
        memory->bytes = bytes;
        machine->capacity = capacity;
    }
    machine->quick_bytes = memory->length = length;
    return WEZK_OK;
}

wezk_status wz_machine_memory(wz_machine *machine, uint64_t *to, uint8_t opcode, uint32_t a,
                              uint32_t b, uint32_t c)
{
    if (machine->run->method != WZ_LITERAL) return WZ_GIVE_UP;
    if (opcode <= WASM_MEMORY_GROW) return grow(machine, to, opcode == WASM_MEMORY_GROW ? b : 0);

    uint8_t *target, *source = NULL;
    wezk_status status = wz_machine_bytes(machine, &target, a, c, true);
    if (status == WEZK_OK && opcode == WASM_MEMORY_COPY)
        status = wz_machine_bytes(machine, &source, b, c, false);
    if (status != WEZK_OK) return status;
    if (source)
        memmove(target, source, c);
    else
        memset(target, (uint8_t)b, c);
    machine->run->arithmetic.fuel -= c / BYTES_IN_A_STEP;
    return WEZK_OK;
}

wezk_status wz_machine_reach(wz_machine *machine, uint32_t address, uint32_t count, bool writing)
{
    if (wz_machine_cells(machine, address, count, writing)) return WEZK_OK;
    wz_run *run = machine->run;
    wz_window *stack = &machine->stack, *signals = &machine->signals;

    uint64_t wanted = (uint64_t)wz_cells_in(address - signals->start) + count;
    if (wanted <= machine->most_signals) {
        /* Programs keep their signals to themselves, so the inputs may be all that is ever here. */
        wanted = 16 * wanted > machine->most_signals ? machine->most_signals : 2 * wanted;
        if (!wz_list_reserve_secret(signals, wanted)) return wz_run_out_of_memory(run);
        signals->count = (uint32_t)wanted;
        return WEZK_OK;
    }

    uint64_t most = (run->memory_bytes - stack->start) / WZ_CELL_BYTES;
    wanted = (uint64_t)wz_cells_in(address - stack->start) + count;
    if (wanted > most) return miss(run, address, WZ_CELL_LONG_AT);
    wanted = wz_min(wanted + STACK_SLACK, most);
    if (!wz_list_reserve_secret(stack, wanted)) return wz_run_out_of_memory(run);
    run->arithmetic.fuel -= (int64_t)(wanted - stack->count) / 2;
    while (stack->count < wanted) stack->items[stack->count++] = machine->untouched;
    return WEZK_OK;
}

wezk_status wz_machine_write_wires(wz_machine *machine)
{
    wz_run *run = machine->run;
    const wz_window *signals = &machine->signals;
    for (uint32_t i = 0; i < run->calculator->wires; i++) {
        uint32_t signal = wz_signal_of_wire(&run->calculator->layout, i);
        if (signal >= signals->count) break;
        if (!wz_store_plain(run->arithmetic.field, &run->wires[i], signals->items[signal]))
            return WZ_GIVE_UP;
    }
    return WEZK_OK;
}
