/* Setup from a ceremony, where tau is unknown: a wire's point is the sum, over its terms, of the
 * coefficient times the Lagrange point of the term's row. */
#include "groth16/setup/setup.h"

#include <inttypes.h>

#include "base/memory.h"
#include "groth16/setup/combine.h"

enum {
    COMBINATIONS = 4,     /* A, B1, B2, and IC with C */
    BATCH_TERMS = 1 << 20 /* between reports of progress; a wire counts as one more */
};

static const char STAGE[] = "sum the columns";

wezk_status wz_setup_start(wz_error *error, wz_key_data *key, const wezk_circuit *circuit)
{
    if (!circuit) return wz_null_argument(error, "the circuit");
    const wz_curve *curve = circuit->curve;
    /* snarkjs's smallest domain has two rows. */
    unsigned log_n = (unsigned)wz_max(wz_circuit_log_n(circuit), 1);
    if (log_n >= curve->fr->two_adicity)
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "the circuit has %" PRIu32 " rows, but a key on %s holds at most 2^%u",
                       circuit->matrices[WZ_A].rows, curve->name, curve->fr->two_adicity - 1);
    *key = (wz_key_data){.parts = {.curve = curve,
                                   .wires = circuit->wires,
                                   .publics = circuit->publics,
                                   .quotient = wz_snarkjs_quotient(curve->fr, log_n),
                                   .terms = wz_circuit_terms(circuit)}};
    return WEZK_OK;
}

static wezk_status check_bases(wezk_context *ctx, wz_points_job *job, const wz_key_parts *parts,
                               const wz_lagrange *lagrange)
{
    const wz_curve *curve = parts->curve;
    const struct {
        const char *name;
        const wz_group *g;
        const uint64_t *points;
    } lists[] = {{"G1", curve->g1, lagrange->g1},
                 {"G2", curve->g2, lagrange->g2},
                 {"G1 times alpha", curve->g1, lagrange->alpha_g1},
                 {"G1 times beta", curve->g1, lagrange->beta_g1}};
    uint64_t rows = wz_pow2(parts->quotient.coset.log_n);
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < WZ_COUNT(lists) && status == WEZK_OK; i++) {
        wz_bad_point bad;
        status = wz_points_check(job, &bad, lists[i].g, lists[i].points, (size_t)rows, false);
        if (bad.fault)
            wz_error_set(&ctx->error, "Lagrange point %zu of %" PRIu64 " in %s %s", bad.index, rows,
                         lists[i].name, bad.fault);
    }
    return status;
}

static uint64_t terms_before(const wz_columns *columns, size_t wire)
{
    uint64_t terms = wire;
    for (int m = 0; m < WZ_MATRICES; m++) terms += columns[m].starts[wire];
    return terms;
}

static wezk_status combine_all(wezk_context *ctx, wz_points_job *job, const wz_combination *sums,
                               size_t wires)
{
    const wz_columns *columns = sums->columns;
    wezk_status status = WEZK_OK;
    for (size_t first = 0, end = 0; first < wires && status == WEZK_OK; first = end) {
        uint64_t done = terms_before(columns, first);
        while (end < wires && terms_before(columns, end) < done + BATCH_TERMS) end++;
        status = wz_progress(ctx, STAGE, done, terms_before(columns, wires));
        for (size_t i = 0; i < COMBINATIONS && status == WEZK_OK; i++)
            status = wz_combine(ctx, job, &sums[i], first, end);
    }
    return status;
}

static wezk_status make_points(wezk_context *ctx, const wz_combination *sums,
                               const wz_key_parts *parts, const wz_lagrange *lagrange)
{
    uint64_t rows = wz_pow2(parts->quotient.coset.log_n);
    wz_points_work work = {.stage = STAGE,
                           .curve = parts->curve,
                           .g1 = {.checked = 3 * rows},
                           .g2 = {.checked = rows},
                           .silent = true};
    for (const wz_combination *c = sums; c < sums + COMBINATIONS; c++)
        wz_count_combination(c->g->degree == 1 ? &work.g1 : &work.g2, c, parts->wires);
    wz_points_job *job;
    wezk_status status = wz_points_begin(ctx, &job, &work);
    if (status == WEZK_OK) status = check_bases(ctx, job, parts, lagrange);
    if (status == WEZK_OK) status = combine_all(ctx, job, sums, parts->wires);
    wz_points_end(job);
    return status;
}

wezk_status wz_setup_from_lagrange(wezk_context *ctx, uint64_t **points, wz_key_data *key,
                                   const wezk_circuit *circuit, const wz_lagrange *lagrange)
{
    wz_key_parts *parts = &key->parts;
    const wz_group *g1 = parts->curve->g1, *g2 = parts->curve->g2;
    *points = wz_alloc(parts->wires, 3 * wz_affine_bytes(g1) + wz_affine_bytes(g2));
    if (!*points) return wz_out_of_memory(&ctx->error, "the key's points");
    size_t stride = parts->wires * wz_affine_words(g1);
    uint64_t *a = *points, *b1 = a + stride, *k = b1 + stride, *b2 = k + stride;

    size_t bound = (size_t)parts->publics + 1;
    key->ic = wz_source_memory(k, bound * wz_affine_bytes(g1));
    const uint64_t *queries[] = {a, b1, b2, k + bound * wz_affine_words(g1)};
    for (wz_query query = 0; query < WZ_COUNT(queries); query++)
        parts->queries[query] = wz_source_memory(queries[query], wz_query_bytes(parts, query));
    key->fixed[WZ_DELTA_1] = g1->generator;
    key->fixed[WZ_GAMMA_2] = key->fixed[WZ_DELTA_2] = g2->generator;

    wz_stage(ctx, STAGE);
    wz_columns columns[WZ_MATRICES];
    const wz_combination sums[COMBINATIONS] = {
        {.g = g1, .columns = columns, .bases = {[WZ_A] = lagrange->g1}, .points = a},
        {.g = g1, .columns = columns, .bases = {[WZ_B] = lagrange->g1}, .points = b1},
        {.g = g2, .columns = columns, .bases = {[WZ_B] = lagrange->g2}, .points = b2},
        {.g = g1,
         .columns = columns,
         .bases = {[WZ_A] = lagrange->beta_g1, [WZ_B] = lagrange->alpha_g1, [WZ_C] = lagrange->g1},
         .points = k},
    };
    wezk_status status = wz_columns_make(ctx, columns, circuit);
    if (status == WEZK_OK) status = make_points(ctx, sums, parts, lagrange);
    wz_columns_free(columns);
    return status;
}
