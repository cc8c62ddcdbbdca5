/* The interpreter of translated code, and the memory that it works on.
 *
 * For literal code memory is one area of bytes. For native code it is the parts of layout.h, some
 * areas of bytes and some windows of cells, and any access that does not suit its part gives up. */
#ifndef WZ_WITNESS_MACHINE_MACHINE_H
#define WZ_WITNESS_MACHINE_MACHINE_H

#include "witness/machine/run.h"

enum { WZ_MAX_CALL_DEPTH = 1 << 16 };

/* Literal code has only the first, for all of memory. */
enum {
    WZ_TREE_AREA,
    WZ_TABLES_AREA,
    WZ_INPUT_TABLE_AREA,
    WZ_FLAGS_AREA,
    WZ_WIRE_LIST_AREA,
    WZ_MESSAGE_AREA,
    WZ_TEXTS_AREA,
    WZ_MAX_AREAS
};

typedef struct {
    uint64_t start, length;
    uint8_t *bytes;
    bool writable; /* then the bytes are the machine's own */
} wz_area;

/* A list of cells that grows as they are reached, and the address of its first. */
typedef struct {
    wz_value *items;
    uint32_t count, capacity;
    uint32_t start;
} wz_window;

/* Where a call returns to. */
typedef struct {
    const wz_op *call;
    uint32_t base; /* of the caller's registers */
} wz_return;

struct wz_machine {
    wz_run *run;
    WZ_LIST(uint64_t) registers;
    WZ_LIST(wz_return) returns;
    uint32_t first_free; /* register, for a call from the host */
    bool in_import;

    wz_area areas[WZ_MAX_AREAS];
    uint64_t quick_bytes; /* the length of the first, or 0 if its accesses need more checks */
    uint64_t capacity;    /* of literal memory */
    uint64_t *globals;

    uint32_t stack_pointer;
    wz_window stack, constants, signals;
    uint32_t most_signals; /* that the window may grow to */
    wz_value untouched;    /* what the stack holds past its window */

    bool *skipped; /* for each byte of the tree, whether a program has left it unwritten */
    /* In a confined call, the windows that it has set aside. Otherwise the stack for the next. */
    wz_window other_stack, other_signals;
    bool is_confined;
};

/* Destroy it after a failure too. */
wezk_status wz_machine_create(wz_run *run, wz_machine **machine);
void wz_machine_destroy(wz_machine *machine);

/* Run ops up to a WZ_OP_STOP, with the registers from `base` on. */
wezk_status wz_interpret(wz_machine *machine, const wz_op *op, uint32_t base);

/* ---- In calls.c ---- */

/* Make room for a call whose registers end there, and for the arguments of any that it makes. */
wezk_status wz_machine_make_room(wz_machine *machine, uint64_t end);

/* Run a function that takes up to three i32. `result` may be NULL. */
wezk_status wz_machine_call(wz_machine *machine, uint32_t *result, uint32_t function, uint32_t a,
                            uint32_t b, uint32_t c);

static inline wezk_status wz_machine_export(wz_machine *machine, uint32_t *result, wz_export export,
                                            uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t function = machine->run->calculator->module.exports[export];
    return wz_machine_call(machine, result, function, a, b, c);
}

/* Run one of the circuit's functions for a program. It can reach its results, `other_stack` with
 * its arguments, and what never changes. It gives up on reaching more, and on any error of its own.
 */
wezk_status wz_machine_call_confined(wz_machine *machine, uint32_t function, wz_window results);

/* ---- In memory.c ---- */

wezk_status wz_machine_bytes(wz_machine *machine, uint8_t **bytes, uint64_t address,
                             uint64_t length, bool writing);

/* Do a WZ_OP_MEMORY. */
wezk_status wz_machine_memory(wz_machine *machine, uint64_t *to, uint8_t opcode, uint32_t a,
                              uint32_t b, uint32_t c);

/* The first of `count` >= 1 cells if they lie within a window as it is now, and otherwise NULL. */
WZ_INLINE wz_value *wz_machine_cells(const wz_machine *machine, uint32_t address, uint32_t count,
                                     bool writing)
{
    uint64_t at = wz_cells_in(address - machine->stack.start);
    if (WZ_LIKELY(at + count <= machine->stack.count)) return machine->stack.items + at;
    at = wz_cells_in(address - machine->constants.start);
    if (!writing && at + count <= machine->constants.count) return machine->constants.items + at;
    at = wz_cells_in(address - machine->signals.start);
    return at + count <= machine->signals.count ? machine->signals.items + at : NULL;
}

/* Grow a window so that wz_machine_cells finds them. That may move its other cells. */
wezk_status wz_machine_reach(wz_machine *machine, uint32_t address, uint32_t count, bool writing);

/* Write the wires whose signals are in the window. The others have never been set. */
wezk_status wz_machine_write_wires(wz_machine *machine);

/* ---- In host.c ---- */

wezk_status wz_machine_import(wz_machine *machine, wz_import import, uint32_t argument);

wezk_status wz_machine_read_shared(wz_machine *machine, wz_scalar *number);
wezk_status wz_machine_write_shared(wz_machine *machine, const wz_scalar *number);

#endif
