/* A circuit's matrices by column: for each wire, where it occurs. */
#ifndef WZ_GROTH16_CIRCUIT_COLUMNS_H
#define WZ_GROTH16_CIRCUIT_COLUMNS_H

#include "groth16/circuit/circuit.h"

typedef struct {
    uint32_t row;
    uint32_t term; /* its position among the matrix's terms */
} wz_column_entry;

/* Wire i has the entries from starts[i] to starts[i + 1], by ascending row. */
typedef struct {
    const wezk_term *terms;
    uint32_t *starts;
    wz_column_entry *entries;
} wz_columns;

/* They work as long as the circuit lives. Free them after a failure too. */
wezk_status wz_columns_make(wezk_context *ctx, wz_columns columns[WZ_MATRICES],
                            const wezk_circuit *circuit);
void wz_columns_free(wz_columns columns[WZ_MATRICES]);

/* To save memory: hold the columns of only those matrices whose bits are set in `wanted`. */
wezk_status wz_columns_keep(wezk_context *ctx, wz_columns columns[WZ_MATRICES],
                            const wezk_circuit *circuit, unsigned wanted);

static inline wz_scalar wz_entry_coefficient(const wz_columns *columns, uint32_t entry)
{
    return wz_scalar_load(&columns->terms[columns->entries[entry].term].coefficient);
}

/* Whether a wire's column is not zero, once its terms in the same row are added up. */
bool wz_column_is_used(const wz_field *fr, const wz_columns *columns, uint32_t wire);

#endif
