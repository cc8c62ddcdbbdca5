/* The bounds on a circuit's wires, whichever file states them. */
#ifndef WZ_FORMATS_COUNTS_H
#define WZ_FORMATS_COUNTS_H

#include <inttypes.h>

#include "groth16/circuit/circuit.h"

static inline wezk_status wz_check_limit(wz_error *error, uint32_t count, const char *what)
{
    _Static_assert(WZ_MAX_WIRES == INT32_MAX && WZ_MAX_CONSTRAINTS == INT32_MAX, "one limit");
    if (count <= INT32_MAX) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT, "it claims %" PRIu32 " %s; the limit is 2^31 - 1", count,
                   what);
}

static inline wezk_status wz_check_wires(wz_error *error, uint32_t wires, uint64_t publics)
{
    if (publics < wires) return wz_check_limit(error, wires, "wires");
    return wz_fail(error, WEZK_ERR_FORMAT, "it has too few wires for its public signals");
}

#endif
