#include "witness/circom/layout.h"

#include "base/memory.h"
#include "witness/circom/idioms.h"

/* A position, and then the text. */
enum { MESSAGE_BYTES = 4 + 256 };

void wz_initial_bytes(const wz_module *module, uint8_t *bytes, uint32_t address, uint64_t length)
{
    for (uint32_t i = 0; i < module->segments.count; i++) {
        wz_segment segment = module->segments.items[i];
        uint64_t begin = wz_max(address, segment.address);
        uint64_t end = wz_min(address + length, (uint64_t)segment.address + segment.length);
        if (begin < end)
            memcpy(bytes + (begin - address), segment.bytes + (begin - segment.address),
                   (size_t)(end - begin));
    }
}

/* The host passes values without calling these four, so they must be just what it expects. */
static bool find_interface(wz_layout *layout, const wz_module *module)
{
    const uint32_t *exports = module->exports;
    uint32_t holes[WZ_IDIOM_HOLES];
    if (!wz_function_is(module, exports[WZ_GET_PRIME], WZ_IDIOM_GET_PRIME, holes) ||
        !wz_function_is(module, exports[WZ_READ_SHARED], WZ_IDIOM_READ_SHARED, holes) ||
        !wz_function_is(module, exports[WZ_WRITE_SHARED], WZ_IDIOM_WRITE_SHARED, holes) ||
        !wz_function_is(module, exports[WZ_GET_WITNESS], WZ_IDIOM_GET_WITNESS, holes))
        return false;
    layout->wire_list = holes[0];
    layout->signals = holes[1];
    return true;
}

/* The constant that an export starts with. */
static uint32_t first_address(const wz_module *module, wz_export export)
{
    wz_cursor in = wz_code_of(module, module->exports[export]);
    return (uint32_t)wz_read_instruction(&in).operand;
}

/* The tree starts with a pointer to its free part, which init sets to the next word. */
static uint32_t find_tree(const wz_module *module)
{
    uint32_t tree = 0;
    wz_instruction before = {0}, next;
    for (wz_cursor in = wz_code_of(module, module->exports[WZ_INIT]); in.at < in.end;
         before = next) {
        next = wz_skip_instruction(&in);
        if (before.opcode == WASM_I32_CONST && next.opcode == WASM_I32_CONST &&
            next.operand == before.operand + 4)
            tree = (uint32_t)before.operand;
    }
    return tree;
}

/* Whether the signals after the first, the tree and the stack all start as zeros. */
static bool place_segments(wz_layout *layout, const wz_module *module)
{
    uint64_t second_signal = (uint64_t)layout->signals + WZ_CELL_BYTES;
    layout->tables = layout->message;
    layout->constants = module->segments.items[module->segments.count - 1].address;
    for (uint32_t i = 0; i < module->segments.count; i++) {
        wz_segment segment = module->segments.items[i];
        uint64_t end = (uint64_t)segment.address + segment.length;
        if (segment.address == WZ_LIBRARY_DATA_END) layout->input_table_bytes = segment.length;
        if (end <= second_signal) continue;
        if (segment.address < layout->tree || end > layout->stack) return false;
        layout->tables = (uint32_t)wz_min(layout->tables, segment.address);
    }
    return true;
}

static bool is_in_order(const wz_layout *l, const wz_module *module)
{
    const uint64_t starts[] = {
        (uint64_t)WZ_LIBRARY_DATA_END + l->input_table_bytes,
        l->flags,
        l->wire_list,
        l->signals,
        (uint64_t)l->signals + WZ_CELL_BYTES,
        l->tree,
        (uint64_t)l->tree + 4,
        l->tables,
        l->message,
        l->texts,
        l->constants,
        l->stack,
        (uint64_t)module->pages * WZ_PAGE_BYTES,
    };
    for (size_t i = 1; i < WZ_COUNT(starts); i++)
        if (starts[i] < starts[i - 1]) return false;
    /* What is copied or decoded here came from the module's data, give or take the gaps. */
    uint64_t copied = (uint64_t)l->signals + (l->stack - l->tables);
    return copied <= 64 * (uint64_t)module->length && (l->tree - l->signals) % WZ_CELL_BYTES == 0 &&
           (l->stack - l->constants) % WZ_CELL_BYTES == 0;
}

static bool read_contents(wz_layout *layout, const wz_module *module)
{
    const wz_field *field = layout->curve->fr;
    uint32_t count = wz_cells_in(layout->stack - layout->constants);
    layout->low = wz_alloc((uint64_t)layout->signals + WZ_CELL_BYTES, 1);
    layout->high = wz_alloc(layout->stack - layout->tables, 1);
    layout->constant_values = wz_alloc(count, sizeof *layout->constant_values);
    layout->boxes = wz_alloc((uint64_t)count + 1, sizeof *layout->boxes);
    if (!layout->low || !layout->high || !layout->constant_values || !layout->boxes) return false;

    wz_initial_bytes(module, layout->low, 0, (uint64_t)layout->signals + WZ_CELL_BYTES);
    wz_initial_bytes(module, layout->high, layout->tables, layout->stack - layout->tables);
    layout->first_signal =
        wz_decode_cell(field, &layout->boxes[count], layout->low + layout->signals);
    const uint8_t *cell = layout->high + (layout->constants - layout->tables);
    for (uint32_t i = 0; i < count; i++, cell += WZ_CELL_BYTES)
        layout->constant_values[i] = wz_decode_cell(field, &layout->boxes[i], cell);
    return true;
}

wezk_status wz_layout_find(wz_error *error, wz_layout *layout, const wz_module *module)
{
    *layout = (wz_layout){0};
    uint8_t start[WZ_LIBRARY_DATA_END] = {0};
    wz_initial_bytes(module, start, 0, sizeof start);
    const wz_curve *curve = wz_recognise_library(module, start);
    if (!curve || module->globals.count > 0 || module->max_pages < WZ_MAX_PAGES ||
        !find_interface(layout, module))
        return WEZK_OK;

    layout->flags = first_address(module, WZ_INIT);
    layout->tree = find_tree(module);
    layout->message = first_address(module, WZ_GET_MESSAGE_CHAR);
    layout->texts = layout->message + MESSAGE_BYTES;
    layout->stack = wz_load32(start);
    if (!place_segments(layout, module) || !is_in_order(layout, module)) return WEZK_OK;
    layout->curve = curve;
    return read_contents(layout, module) ? WEZK_OK
                                         : wz_out_of_memory(error, "a witness calculator");
}

bool wz_wires_are_in_order(const wz_layout *layout, uint32_t wires)
{
    if (wires > (layout->signals - layout->wire_list) / 4) return false;
    for (uint32_t i = 1; i < wires; i++)
        if (wz_signal_of_wire(layout, i) <= wz_signal_of_wire(layout, i - 1)) return false;
    return wz_signal_of_wire(layout, wires - 1) < wz_cells_in(layout->tree - layout->signals);
}

void wz_layout_free(wz_layout *layout)
{
    wz_free(layout->low);
    wz_free(layout->high);
    wz_free(layout->constant_values);
    wz_free(layout->boxes);
    *layout = (wz_layout){0};
}
