/* Where the machine hands a component to its template's program. */
#include "base/memory.h"
#include "witness/program/program.h"

/* Whether the component's record, the tree, its signals and the stack are where the program takes
 * them to be: apart, aligned and within their parts of memory. */
static bool find_site(wz_machine *machine, wz_site *site, const wz_footprint *footprint,
                      uint32_t component)
{
    const wz_layout *layout = &machine->run->calculator->layout;
    uint64_t free_part = wz_load32(machine->areas[WZ_TREE_AREA].bytes);
    uint8_t *address;
    if (component < layout->tree + 4 || (uint64_t)component + footprint->record_bytes > free_part ||
        free_part + footprint->tree_bytes > layout->tables ||
        wz_machine_bytes(machine, &address, component + WZ_RECORD_SIGNALS_AT, 4, false) != WEZK_OK)
        return false;
    *site = (wz_site){.signal = wz_cells_in(wz_load32(address) - layout->signals),
                      .stack = machine->stack_pointer};
    return (uint64_t)site->signal + footprint->signals <= machine->most_signals &&
           site->stack >= layout->stack && (site->stack - layout->stack) % WZ_CELL_BYTES == 0;
}

/* The program leaves the tree and the stack alone, so the machine must forget what it has there. */
static bool skip_memory(wz_machine *machine, const wz_footprint *footprint, uint32_t component)
{
    const wz_area *tree = &machine->areas[WZ_TREE_AREA];
    if (!machine->skipped) machine->skipped = wz_alloc(tree->length, sizeof *machine->skipped);
    if (!machine->skipped) return false;
    machine->quick_bytes = 0;
    uint32_t free_part = wz_load32(tree->bytes);
    memset(machine->skipped + (component - tree->start) + WZ_RECORD_COMPONENTS_AT, true,
           footprint->record_bytes - WZ_RECORD_COMPONENTS_AT);
    memset(machine->skipped + (free_part - tree->start), true, footprint->tree_bytes);
    free_part += footprint->tree_bytes;
    memcpy(tree->bytes, &free_part, sizeof free_part);

    wz_window *stack = &machine->stack;
    stack->count =
        (uint32_t)wz_min(stack->count, wz_cells_in(machine->stack_pointer - stack->start));
    machine->untouched = WZ_UNKNOWN_VALUE;
    return true;
}

/* The main component's program writes the witness itself, and its signals never need cells. What
 * the cells hold goes there first, and any later use of them gives up. */
static wezk_status make_way(wz_machine *machine, const wz_footprint *footprint, wz_site site)
{
    wz_window *signals = &machine->signals;
    bool is_main = machine->returns.count == 1;
    if (!is_main)
        return wz_machine_reach(machine, signals->start, site.signal + footprint->signals, true);
    wezk_status status = wz_machine_write_wires(machine);
    machine->most_signals = signals->count = 0;
    machine->run->writes_wires = true;
    return status;
}

wezk_status wz_run_component(wz_machine *machine, bool *done, const wz_program *program,
                             uint32_t component)
{
    wz_run *run = machine->run;
    const wz_footprint *footprint = &program->footprint;
    wz_site site;
    *done = false;
    if (run->writes_wires || machine->is_confined ||
        !find_site(machine, &site, footprint, component))
        return WEZK_OK;
    uint64_t reserved = site.stack + (uint64_t)footprint->stack_reserved * WZ_CELL_BYTES;
    uint64_t touched = site.stack + (uint64_t)footprint->stack_touched * WZ_CELL_BYTES;
    if (wz_run_grow_memory(run, reserved) != WEZK_OK || touched > run->memory_bytes) return WEZK_OK;

    *done = true;
    if (!skip_memory(machine, footprint, component) ||
        !wz_list_reserve_secret(&run->registers, program->all_registers))
        return wz_run_out_of_memory(run);
    run->arithmetic.fuel -= footprint->tree_bytes / 16;
    const wz_window *signals = &machine->signals;
    wz_value *parameters = wz_begin_program(run, program);
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        uint32_t signal = site.signal + program->parameters.items[i];
        parameters[i] = signal < signals->count ? signals->items[signal] : 0;
    }
    wezk_status status = make_way(machine, footprint, site);
    if (status == WEZK_OK) status = wz_execute(run, program, site);
    run->registers.count = 0;
    return status;
}
