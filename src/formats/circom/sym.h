/* circom's .sym files: a line "label,wire,component,name" for each signal, whose wire is -1 if the
 * optimiser has removed it. */
#ifndef WZ_FORMATS_CIRCOM_SYM_H
#define WZ_FORMATS_CIRCOM_SYM_H

#include "base/source.h"

typedef struct {
    uint32_t wire;
    char name[160]; /* cut short if need be; empty until it is found */
} wz_symbol;

/* Fill in the names, reading only as far as is needed and at least the first line. The circuit has
 * that many `wires`. */
wezk_status wz_sym_look_up(wz_error *error, wz_symbol *symbols, size_t count, uint32_t wires,
                           const wz_source *source);

#endif
