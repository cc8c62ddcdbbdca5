/* Matching bellman's parameters to a circuit, which says what wires their lists leave out. */
#include <inttypes.h>

#include "base/memory.h"
#include "formats/bellman/bellman.h"
#include "groth16/circuit/columns.h"

/* snarkjs exports this layout for ceremony tools, but over another domain. It keeps the points at
 * infinity, as zeros, where bellman would leave them out. */
static wezk_status refuse_snarkjs_export(const wz_bellman *file, wz_error *error, uint32_t wires)
{
    static const uint8_t zeros[WEZK_MAX_G1_BYTES];
    const wz_bellman_list *b = &file->queries[WZ_QUERY_B1];
    if (file->queries[WZ_QUERY_A].count != wires || b->count != wires) return WEZK_OK;
    wz_cursor cursor;
    wz_cursor_start(&cursor, error, &b->stored);
    for (uint32_t i = 0; i < wires && cursor.status == WEZK_OK; i++) {
        uint8_t point[sizeof zeros];
        wz_take(&cursor, point, sizeof point);
        if (cursor.status == WEZK_OK && memcmp(point, zeros, sizeof point) == 0)
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "this comes from `zkey export bellman`, which makes a ceremony "
                           "file and not a proving key; prove with the .zkey");
    }
    return cursor.status;
}

static wezk_status expect_count(wz_error *error, const char *what, uint64_t ours, uint64_t theirs)
{
    if (ours == theirs) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "the parameters are for another circuit: they have %" PRIu64
                   " %s, but it has %" PRIu64,
                   ours, what, theirs);
}

static wezk_status match_circuit(wz_error *error, const wz_key_parts *parts,
                                 const wezk_circuit *circuit)
{
    if (circuit->curve != parts->curve)
        return wz_fail(error, WEZK_ERR_FORMAT, "the parameters are for %s, but the circuit for %s",
                       parts->curve->name, circuit->curve->name);
    wezk_status status = expect_count(error, "public signals", parts->publics, circuit->publics);
    if (status == WEZK_OK) status = expect_count(error, "wires", parts->wires, circuit->wires);
    if (status != WEZK_OK) return status;
    return expect_count(error, "rows in the domain", wz_pow2(parts->quotient.coset.log_n),
                        wz_pow2(wz_circuit_log_n(circuit)));
}

static wezk_status attach_circuit(wezk_context *ctx, wz_bellman *file, wz_key_parts *parts,
                                  const wezk_circuit *circuit)
{
    wezk_status status = match_circuit(&ctx->error, parts, circuit);
    if (status != WEZK_OK) return status;

    wz_columns columns[WZ_MATRICES];
    status = wz_columns_make(ctx, columns, circuit);
    for (int m = WZ_A; m <= WZ_B && status == WEZK_OK; m++)
        for (uint32_t wire = 0, *rank = file->ranks[m]; wire < parts->wires; wire++)
            rank[wire + 1] = rank[wire] + wz_column_is_used(parts->curve->fr, &columns[m], wire);
    wz_columns_free(columns);
    if (status != WEZK_OK) return status;

    wz_source terms = wz_circuit_terms(circuit);
    file->terms = wz_alloc(terms.length, 1);
    if (!file->terms) return wz_out_of_memory(&ctx->error, "the circuit's terms");
    parts->terms = wz_source_memory(file->terms, terms.length);
    return wz_source_read_items(&terms, &ctx->error, ctx->pool, file->terms, sizeof(wz_term));
}

static wezk_status attach_densities(wz_error *error, wz_bellman *file, const wz_key_parts *parts,
                                    const wezk_key_options *options)
{
    const uint8_t *bitmaps[] = {options->a_density, options->b_density};
    if (!bitmaps[WZ_A] || !bitmaps[WZ_B])
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "bellman's parameters hold no constraints, so they need their circuit "
                       "(an .r1cs file) as well");
    wezk_status status = expect_count(error, "wires", parts->wires, options->density_bits);
    for (int m = WZ_A; m <= WZ_B && status == WEZK_OK; m++) {
        for (uint32_t wire = 0, *rank = file->ranks[m]; wire < parts->wires; wire++) {
            bool bound = m == WZ_A && wire <= parts->publics;
            rank[wire + 1] = rank[wire] + (bound || (bitmaps[m][wire / 8] >> wire % 8 & 1));
        }
    }
    return status;
}

wezk_status wz_bellman_attach(wezk_context *ctx, wz_bellman *file, wz_key_data *key,
                              const wezk_key_options *options)
{
    wz_key_parts *parts = &key->parts;
    wezk_status status = refuse_snarkjs_export(file, &ctx->error, parts->wires);
    if (status != WEZK_OK) return status;
    for (int m = WZ_A; m <= WZ_B; m++) {
        file->ranks[m] = wz_alloc((uint64_t)parts->wires + 1, sizeof(uint32_t));
        if (!file->ranks[m]) return wz_out_of_memory(&ctx->error, "the key's densities");
    }
    parts->terms = wz_source_memory(NULL, 0);
    status = options->circuit ? attach_circuit(ctx, file, parts, options->circuit)
                              : attach_densities(&ctx->error, file, parts, options);

    for (wz_query query = 0; query < WZ_QUERIES && status == WEZK_OK; query++) {
        wz_bellman_list *list = &file->queries[query];
        parts->queries[query] = wz_bellman_source(list, wz_query_bytes(parts, query));
        if (query == WZ_QUERY_C || query == WZ_QUERY_H) continue;
        list->rank = file->ranks[query == WZ_QUERY_A ? WZ_A : WZ_B];
        status = expect_count(&ctx->error, query == WZ_QUERY_A ? "wires in A" : "wires in B",
                              list->count, list->rank[parts->wires]);
    }
    return status;
}

void wz_bellman_free(wz_bellman *file)
{
    wz_free(file->ranks[WZ_A]);
    wz_free(file->ranks[WZ_B]);
    wz_free(file->terms);
}
