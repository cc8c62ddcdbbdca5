/* The signals of a template and of all its components, in pages. Those of a called program are
 * mostly whole pages that it hides, and these take no memory. */
#include "base/memory.h"
#include "witness/specialise/builder.h"

static wz_value *page_at(const wz_builder *b, uint32_t signal)
{
    uint32_t index = signal / WZ_PAGE_SIGNALS;
    return index < b->pages.count ? b->pages.items[index] : NULL;
}

/* The page's place in the list; NULL after a failure. */
static wz_value **slot_for(wz_builder *b, uint32_t signal)
{
    const wz_layout *layout = &b->calculator->layout;
    uint32_t index = signal / WZ_PAGE_SIGNALS;
    if (!wz_insist(b, signal < wz_cells_in(layout->tree - layout->signals))) return NULL;
    while (b->pages.count <= index)
        if (!wz_afford(b, 1) || !wz_allocated(b, wz_list_push(&b->pages, NULL))) return NULL;
    return &b->pages.items[index];
}

/* NULL after a failure. */
static wz_value *entry_for(wz_builder *b, uint32_t signal)
{
    wz_value *page = page_at(b, signal);
    if (!page || page == b->hidden_page) {
        wz_value **slot = slot_for(b, signal);
        if (!slot || !wz_afford(b, WZ_PAGE_SIGNALS / 2)) return NULL;
        page = wz_resize(NULL, WZ_PAGE_SIGNALS, sizeof *page);
        if (!page) return wz_allocated(b, false), NULL;
        wz_value before = *slot ? WZ_HIDDEN_SIGNAL : WZ_UNSET_SIGNAL;
        for (size_t i = 0; i < WZ_PAGE_SIGNALS; i++) page[i] = before;
        *slot = page;
    }
    return page + signal % WZ_PAGE_SIGNALS;
}

wz_value wz_peek_signal(const wz_builder *b, uint32_t signal)
{
    const wz_value *page = page_at(b, signal);
    if (page == b->hidden_page) return WZ_HIDDEN_SIGNAL;
    return page ? page[signal % WZ_PAGE_SIGNALS] : WZ_UNSET_SIGNAL;
}

void wz_write_signal(wz_builder *b, uint32_t signal, wz_value value)
{
    wz_value *entry = entry_for(b, signal);
    if (!entry) return;
    *entry = wz_keep(b, value);
    if (signal >= b->footprint.signals) b->footprint.signals = signal + 1;
}

wz_value wz_read_signal(wz_builder *b, uint32_t signal)
{
    wz_value value = wz_peek_signal(b, signal);
    if (value == WZ_UNSET_SIGNAL) {
        value = wz_add_node(b, WZ_NODE_PARAMETER, 0, wz_small(signal), 0);
        wz_write_signal(b, signal, value);
    }
    return wz_insist(b, value != WZ_HIDDEN_SIGNAL) ? value : WZ_UNKNOWN_VALUE;
}

/* Unless the called program is sure to set them, none may have a value that would then be lost. */
static void hide(wz_builder *b, uint32_t signal, uint32_t end, bool all_are_set)
{
    while (signal < end && b->status == WEZK_OK) {
        uint32_t stop = (uint32_t)wz_min(end, wz_round_up((uint64_t)signal + 1, WZ_PAGE_SIGNALS));
        const wz_value *page = page_at(b, signal);
        if (!page && stop - signal == WZ_PAGE_SIGNALS) {
            wz_value **slot = slot_for(b, signal);
            if (slot) *slot = b->hidden_page;
        } else if (page != b->hidden_page) {
            wz_value *entry = entry_for(b, signal);
            b->arithmetic.fuel -= (stop - signal) / 4;
            for (; entry && signal < stop; signal++, entry++) {
                if (wz_is_published(b, signal, *entry))
                    wz_insist(b, all_are_set);
                else if (wz_is_node(*entry))
                    wz_named_node(b, *entry)->a = wz_small(1);
                *entry = WZ_HIDDEN_SIGNAL;
            }
        }
        b->arithmetic.fuel--;
        signal = stop;
    }
}

void wz_hide_signals(wz_builder *b, const wz_program *program, uint32_t first)
{
    uint32_t called = (uint32_t)wz_min(program->footprint.first_called, program->footprint.signals);
    b->footprint.first_called = (uint32_t)wz_min(b->footprint.first_called, first);
    for (uint32_t i = 0; i < program->spans.count; i++) {
        wz_signal_span span = program->spans.items[i];
        hide(b, first + span.signal, first + span.signal + span.count, true);
    }
    hide(b, first + called, first + program->footprint.signals, false);
}

void wz_forget_signals(wz_builder *b)
{
    for (uint32_t i = 0; i < b->pages.count; i++)
        if (b->pages.items[i] != b->hidden_page) wz_free(b->pages.items[i]);
    b->pages.count = 0;
}
