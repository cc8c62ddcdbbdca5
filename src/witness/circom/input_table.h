/* A recognised module's hash table of its input signals. A bus has an entry, and so has each of its
 * fields. The numbers are the module's own, so they may be anything. */
#ifndef WZ_WITNESS_CIRCOM_INPUT_TABLE_H
#define WZ_WITNESS_CIRCOM_INPUT_TABLE_H

#include "witness/circom/layout.h"

typedef struct {
    const wz_layout *layout;
    bool has_sizes;  /* as since circom 2.0.4 */
    uint32_t inputs; /* values in all */
} wz_input_table;

/* The signals numbered from `first`, as in circuit.sym. Zeroed where there is no such entry. */
typedef struct {
    uint64_t hash;
    uint32_t first, size;
} wz_input_entry;

wz_input_entry wz_input_named(wz_input_table table, uint64_t hash);

/* The largest entry that starts at signal `first` and has at most `most` values. */
wz_input_entry wz_input_at(wz_input_table table, uint32_t first, uint32_t most);

/* The lowest number of any input signal. */
uint32_t wz_first_input(wz_input_table table);

#endif
