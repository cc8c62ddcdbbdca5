/* The checks that both engines make on a key. */
#include <inttypes.h>

#include "base/bits.h"
#include "groth16/engine.h"

static wezk_status bad_term(wz_error *error, const wz_key_parts *parts, const void *bytes,
                            uint64_t index)
{
    wz_term term;
    memcpy(&term, bytes, sizeof term);
    uint64_t rows = wz_pow2(parts->quotient.coset.log_n);
    if (term.matrix > 1)
        wz_error_set(error, "names matrix %" PRIu32 ", but there are only 0 and 1", term.matrix);
    else if (term.row >= rows)
        wz_error_set(error, "names row %" PRIu32 ", but the key has %" PRIu64 " rows", term.row,
                     rows);
    else if (term.wire >= parts->wires)
        wz_error_set(error, "names wire %" PRIu32 ", but the key has %" PRIu32 " wires", term.wire,
                     parts->wires);
    else
        wz_error_set(error, "is not below the field's modulus");
    wz_error cause = *error;
    return wz_fail(error, WEZK_ERR_FORMAT, "coefficient %" PRIu64 " %s", index, cause.message);
}

wezk_status wz_check_terms(wz_error *error, const wz_key_parts *parts, const void *terms,
                           uint64_t first, size_t count)
{
    const wz_field *fr = parts->curve->fr;
    uint64_t rows = wz_pow2(parts->quotient.coset.log_n), wires = parts->wires;
    const uint8_t *term = terms;
    for (size_t i = 0; i < count; i++, term += sizeof(wz_term)) {
        const uint8_t *coefficient = term + offsetof(wz_term, coefficient);
        bool reduced = wz_load64(coefficient + 24) < fr->modulus[3] ||
                       wz_fe_find_unreduced(fr, coefficient, 1) == 1;
        if (!reduced || wz_load32(term + offsetof(wz_term, matrix)) > 1 ||
            wz_load32(term + offsetof(wz_term, row)) >= rows ||
            wz_load32(term + offsetof(wz_term, wire)) >= wires)
            return bad_term(error, parts, term, first + i);
    }
    return WEZK_OK;
}

wezk_status wz_bad_key_point(wz_error *error, const wz_key_parts *parts, wz_query query,
                             uint64_t index)
{
    static const char *const names[WZ_QUERIES] = {"A", "B1", "B2", "C", "H"};
    index += wz_share_start(parts, query);
    if (query == WZ_QUERY_C) index -= (uint64_t)parts->publics + 1;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "point %" PRIu64 " of the key's %s section is not on the curve", index,
                   names[query]);
}
