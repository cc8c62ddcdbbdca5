/* The memory that a template's run sees: cells, and the words of the tree. */
#include "witness/specialise/tracer.h"

static const wz_word unknown_word = {.origin = WZ_FROM_UNKNOWN};

/* ---- Cells ---- */

static bool touch_stack(wz_tracer *t, uint32_t index)
{
    wz_footprint *footprint = &t->builder.footprint;
    if (index >= footprint->stack_touched) footprint->stack_touched = index + 1;
    return wz_insist(&t->builder, index < WZ_MAX_CELLS);
}

wz_value wz_read_cell(wz_tracer *t, wz_word address)
{
    wz_builder *b = &t->builder;
    const wz_layout *layout = &b->calculator->layout;
    uint32_t index = wz_cells_in(address.offset);
    if (address.origin == WZ_FROM_STACK) {
        if (index < t->stack.count) return t->stack.items[index];
        touch_stack(t, index);
        return WZ_UNKNOWN_VALUE;
    }
    if (address.origin == WZ_FROM_SIGNALS) return wz_read_signal(b, index);
    index = wz_cells_in(address.offset - layout->constants);
    bool is_constant =
        address.origin == WZ_FROM_ZERO && index < wz_cells_in(layout->stack - layout->constants);
    return wz_insist(b, is_constant) ? layout->constant_values[index] : WZ_UNKNOWN_VALUE;
}

static bool extend_stack(wz_tracer *t, uint32_t index)
{
    wz_builder *b = &t->builder;
    b->arithmetic.fuel -= (index - t->stack.count) / 4;
    if (!wz_insist(b, index < b->room) || !touch_stack(t, index) ||
        !wz_allocated(b, wz_list_reserve(&t->stack, (uint64_t)index + 1)))
        return false;
    while (t->stack.count <= index) t->stack.items[t->stack.count++] = WZ_UNKNOWN_VALUE;
    return true;
}

void wz_set_cell(wz_tracer *t, wz_word address, wz_value value)
{
    uint32_t index = wz_cells_in(address.offset);
    if (address.origin == WZ_FROM_STACK) {
        if (index < t->stack.count || extend_stack(t, index)) t->stack.items[index] = value;
    } else if (wz_insist(&t->builder, address.origin == WZ_FROM_SIGNALS)) {
        wz_write_signal(&t->builder, index, value);
    }
}

void wz_write_cell(wz_tracer *t, wz_word address, wz_value value)
{
    wz_builder *b = &t->builder;
    /* The frames of functions that a branch calls are gone by its end. */
    if (t->branches.count > 0 &&
        (address.origin != WZ_FROM_STACK ||
         wz_cells_in(address.offset) < t->branches.items[0].stack_pointer)) {
        wz_change change = {.address = address, .before = wz_keep(b, wz_read_cell(t, address))};
        if (wz_afford(b, 1)) wz_allocated(b, wz_list_push(&t->changes, change));
    }
    wz_set_cell(t, address, value);
}

void wz_forget_free_stack(wz_tracer *t)
{
    if (t->stack.count > t->stack_pointer) t->stack.count = t->stack_pointer;
}

/* ---- The tree ---- */

static bool is_free_pointer(const wz_tracer *t, wz_word address)
{
    return address.origin == WZ_FROM_ZERO && address.offset == t->builder.calculator->layout.tree;
}

/* The list that a word of the tree is in, or NULL if the template has no business with it. */
static wz_words *words_at(wz_tracer *t, wz_word address)
{
    if (address.offset % 4 != 0) return NULL;
    if (address.origin == WZ_FROM_FREE) return &t->tree;
    bool is_own = address.origin == WZ_FROM_RECORD && address.offset >= WZ_RECORD_COMPONENTS_AT;
    return is_own ? &t->record : NULL;
}

wz_word wz_read_word(wz_tracer *t, wz_word address)
{
    const wz_layout *layout = &t->builder.calculator->layout;
    if (is_free_pointer(t, address))
        return (wz_word){t->builder.footprint.tree_bytes, WZ_FROM_FREE};
    if (address.origin == WZ_FROM_RECORD && address.offset == WZ_RECORD_SIGNALS_AT)
        return (wz_word){0, WZ_FROM_SIGNALS};
    if (address.origin == WZ_FROM_ZERO && address.offset >= layout->tables &&
        (uint64_t)address.offset + 4 <= layout->message)
        return (wz_word){wz_load32(layout->high + (address.offset - layout->tables)), WZ_FROM_ZERO};
    const wz_words *words = words_at(t, address);
    bool is_written = words && address.offset / 4 < words->count;
    return wz_insist(&t->builder, is_written) ? words->items[address.offset / 4] : unknown_word;
}

void wz_write_word(wz_tracer *t, wz_word address, wz_word value)
{
    wz_builder *b = &t->builder;
    const wz_layout *layout = &b->calculator->layout;
    uint32_t tree_bytes = layout->tables - layout->tree, index = address.offset / 4;
    if (!wz_insist(b, t->branches.count == 0)) return;
    if (is_free_pointer(t, address)) {
        wz_insist(b, value.origin == WZ_FROM_FREE && value.offset >= b->footprint.tree_bytes &&
                         value.offset <= tree_bytes);
        b->footprint.tree_bytes = value.offset;
        return;
    }
    wz_words *words = words_at(t, address);
    if (!wz_insist(b, words && address.offset < tree_bytes)) return;
    if (index >= words->count) {
        if (!wz_afford(b, (index - words->count) / 4 + 1) ||
            !wz_allocated(b, wz_list_reserve(words, (uint64_t)index + 1)))
            return;
        while (words->count <= index) words->items[words->count++] = unknown_word;
    }
    words->items[index] = value;
}

void wz_trace_component(wz_tracer *t, const wz_program *program, wz_word record)
{
    wz_builder *b = &t->builder;
    const wz_footprint *footprint = &program->footprint;
    uint32_t free_part = b->footprint.tree_bytes;
    wz_word signals =
        wz_read_word(t, (wz_word){record.offset + WZ_RECORD_SIGNALS_AT, record.origin});
    /* The component's record must lie before the part that it adds, and so must all that we know.
     */
    if (!wz_insist(b, signals.origin == WZ_FROM_SIGNALS && signals.offset % WZ_CELL_BYTES == 0 &&
                          (uint64_t)record.offset + footprint->record_bytes <= free_part &&
                          t->tree.count <= free_part / 4))
        return;
    uint32_t end = (uint32_t)wz_min((record.offset + footprint->record_bytes) / 4, t->tree.count);
    for (uint32_t i = (record.offset + WZ_RECORD_COMPONENTS_AT) / 4; i < end; i++)
        t->tree.items[i] = unknown_word;
    b->arithmetic.fuel -= footprint->record_bytes / 16;
    wz_write_word(t, (wz_word){b->calculator->layout.tree, WZ_FROM_ZERO},
                  (wz_word){free_part + footprint->tree_bytes, WZ_FROM_FREE});
    wz_build_component(b, program, signals.offset / WZ_CELL_BYTES, t->stack_pointer);
    wz_forget_free_stack(t);
}
