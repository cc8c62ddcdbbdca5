#include "witness/circom/input_table.h"

/* An entry is a hash, the first signal's number, and the size if the table has those. */
enum { FIRST_AT = 8, SIZE_AT = 12, OLD_ENTRY_BYTES = 12, ENTRY_BYTES = 16 };

static uint32_t entry_bytes(wz_input_table table)
{
    return table.has_sizes ? ENTRY_BYTES : OLD_ENTRY_BYTES;
}

static uint32_t slots(wz_input_table table)
{
    return table.layout->input_table_bytes / entry_bytes(table);
}

static const uint8_t *slot(wz_input_table table, uint64_t index)
{
    return table.layout->low + WZ_LIBRARY_DATA_END + index % slots(table) * entry_bytes(table);
}

/* The lowest signal past `signal` at which an entry starts; UINT32_MAX if there is none. */
static uint32_t next_start(wz_input_table table, uint32_t signal)
{
    uint32_t next = UINT32_MAX;
    for (uint32_t i = 0; i < slots(table); i++) {
        uint32_t first = wz_load32(slot(table, i) + FIRST_AT);
        if (first > signal && first < next) next = first;
    }
    return next;
}

uint32_t wz_first_input(wz_input_table table)
{
    return next_start(table, 0);
}

/* Without sizes, a signal ends where the next starts, and the last ends the inputs. */
static wz_input_entry read_entry(wz_input_table table, const uint8_t *bytes)
{
    wz_input_entry entry = {.hash = wz_load64(bytes), .first = wz_load32(bytes + FIRST_AT)};
    if (table.has_sizes) {
        entry.size = wz_load32(bytes + SIZE_AT);
    } else {
        uint32_t next = next_start(table, entry.first);
        entry.size =
            (next < UINT32_MAX ? next : wz_first_input(table) + table.inputs) - entry.first;
    }
    return entry;
}

wz_input_entry wz_input_named(wz_input_table table, uint64_t hash)
{
    for (uint32_t i = 0; i < slots(table); i++) {
        const uint8_t *bytes = slot(table, hash + i);
        if (wz_load64(bytes) == 0) break;
        if (wz_load64(bytes) == hash) return read_entry(table, bytes);
    }
    return (wz_input_entry){0};
}

wz_input_entry wz_input_at(wz_input_table table, uint32_t first, uint32_t most)
{
    wz_input_entry largest = {0};
    for (uint32_t i = 0; i < slots(table); i++) {
        if (wz_load32(slot(table, i) + FIRST_AT) != first) continue;
        wz_input_entry entry = read_entry(table, slot(table, i));
        if (entry.size <= most && entry.size > largest.size) largest = entry;
        if (!table.has_sizes) break; /* They would all be alike. */
    }
    return largest;
}
