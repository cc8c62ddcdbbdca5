/* Where a module keeps things, and what they are at first. In order of address:
 *
 *   the stack pointer    a word
 *   the library's data
 *   the input table      a hash table from names to signals          read-only bytes
 *   the input flags      which have been set                         bytes
 *   the wire list        the signal that each wire is                read-only bytes
 *   the signals                                                      cells
 *   the tree             a record for each component                 bytes
 *   tables                                                           read-only bytes
 *   the message buffer                                               bytes
 *   texts                                                            read-only bytes
 *   the constants                                                    read-only cells
 *   the stack            variables and temporaries, to the end       cells
 *
 * The boundaries are guessed from the code and the data. A wrong guess costs only time, because the
 * native machine gives up at any access that does not suit the part it falls in. */
#ifndef WZ_WITNESS_CIRCOM_LAYOUT_H
#define WZ_WITNESS_CIRCOM_LAYOUT_H

#include "base/bits.h"
#include "witness/circom/library.h"

typedef struct {
    const wz_curve *curve; /* NULL unless the module is recognised, and the rest is valid */

    /* Where each part starts. */
    uint32_t flags, wire_list, signals, tree, tables, message, texts, constants, stack;

    uint8_t *low, *high; /* the bytes before the signals, and from the tables to the constants */
    uint32_t input_table_bytes;
    wz_value *constant_values, first_signal;
    wz_constant *boxes;
} wz_layout;

/* Returns WEZK_OK, also for a module that it does not recognise, or WEZK_ERR_MEMORY. */
wezk_status wz_layout_find(wz_error *error, wz_layout *layout, const wz_module *module);

/* Leaves it as for a module that is not recognised. */
void wz_layout_free(wz_layout *layout);

/* The first contents of that range of memory, over `bytes` that are zero. */
void wz_initial_bytes(const wz_module *module, uint8_t *bytes, uint32_t address, uint64_t length);

/* Whether the list has that many wires, and they are signals in rising order, as circom has them.
 */
bool wz_wires_are_in_order(const wz_layout *layout, uint32_t wires);

static inline uint32_t wz_signal_of_wire(const wz_layout *layout, uint32_t wire)
{
    return wz_load32(layout->low + layout->wire_list + (size_t)4 * wire);
}

/* The number of cells in that many bytes, or over 2^32 / 40 if it is not a whole number. Times the
 * inverse of 5, a multiple of 40 becomes a multiple of 8. */
static inline uint32_t wz_cells_in(uint32_t bytes)
{
    uint32_t fifth = bytes * 0xcccccccd;
    return fifth >> 3 | fifth << 29;
}

#endif
