/* Setup from a ceremony, where tau is unknown: a wire's point is the sum, over its terms, of the
 * coefficient times the Lagrange point of the term's row. */
#include "groth16/setup/setup.h"

#include <inttypes.h>

#include "base/memory.h"
#include "groth16/setup/combine.h"

enum { BATCH_LOG = 18 }; /* of the terms that are summed at a time; a wire counts as one more */

/* Which list is combined by which matrix, and for which query. Each list is read once. */
static const struct {
    wz_lagrange_list list;
    int matrix;
    wz_query query;
} plan[] = {{.list = WZ_LAGRANGE_ALPHA, .matrix = WZ_B, .query = WZ_QUERY_C},
            {.list = WZ_LAGRANGE_BETA, .matrix = WZ_A, .query = WZ_QUERY_C},
            {.list = WZ_LAGRANGE_G1, .matrix = WZ_C, .query = WZ_QUERY_C},
            {.list = WZ_LAGRANGE_G1, .matrix = WZ_A, .query = WZ_QUERY_A},
            {.list = WZ_LAGRANGE_G1, .matrix = WZ_B, .query = WZ_QUERY_B1},
            {.list = WZ_LAGRANGE_G2, .matrix = WZ_B, .query = WZ_QUERY_B2}};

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
    key->ic.length = ((uint64_t)circuit->publics + 1) * wz_affine_bytes(curve->g1);
    for (wz_query query = 0; query < WZ_QUERIES; query++)
        key->parts.queries[query].length = wz_query_bytes(&key->parts, query);
    return WEZK_OK;
}

typedef struct {
    wezk_context *ctx;
    const wz_curve *curve;
    const wezk_circuit *circuit;
    const wz_lagrange_setup *io;
    size_t rows, wires, batch;
    wz_columns columns[WZ_MATRICES];
    uint64_t *bases;
    uint64_t *points; /* of every wire for C, which takes several steps, and otherwise of a batch */
    wz_points_job *job;
    uint64_t done, total; /* terms and wires */
} summing;

static wz_combination combination_of(const summing *s, size_t step)
{
    return (wz_combination){.g = wz_query_group(s->curve, plan[step].query),
                            .columns = &s->columns[plan[step].matrix],
                            .bases = s->bases,
                            .points = s->points};
}

static uint64_t terms_before(const wz_combination *c, size_t wire)
{
    return (uint64_t)c->columns->starts[wire] + wire;
}

static wezk_status begin(summing *s)
{
    wz_points_work work = {.stage = STAGE,
                           .curve = s->curve,
                           .g1 = {.checked = 3 * (uint64_t)s->rows},
                           .g2 = {.checked = s->rows},
                           .silent = true};
    for (size_t step = 0; step < WZ_COUNT(plan); step++) {
        wz_combination c = combination_of(s, step);
        wz_count_combination(c.g->degree == 1 ? &work.g1 : &work.g2, &c, s->wires);
        s->total += terms_before(&c, s->wires);
    }
    return wz_points_begin(s->ctx, &s->job, &work);
}

static wezk_status read_bases(summing *s, wz_lagrange_list list)
{
    static const char *const names[WZ_LAGRANGE_KINDS] = {[WZ_LAGRANGE_G2] = "G2",
                                                         [WZ_LAGRANGE_G1] = "G1",
                                                         [WZ_LAGRANGE_ALPHA] = "G1 times alpha",
                                                         [WZ_LAGRANGE_BETA] = "G1 times beta"};
    const wz_group *g = list == WZ_LAGRANGE_G2 ? s->curve->g2 : s->curve->g1;
    wz_free(s->bases);
    s->bases = wz_alloc(s->rows, wz_affine_bytes(g));
    if (!s->bases) return wz_out_of_memory(&s->ctx->error, "the powers of tau");
    wz_bad_point bad = {0};
    wezk_status status = s->io->read(s->io->user, s->bases, list);
    if (status == WEZK_OK) status = wz_points_check(s->job, &bad, g, s->bases, s->rows, false);
    if (!bad.fault) return status;
    return wz_fail(&s->ctx->error, status, "Lagrange point %zu of %zu in %s %s", bad.index, s->rows,
                   names[list], bad.fault);
}

/* Free what the step does not use before making what it does. */
static wezk_status prepare_step(summing *s, size_t step)
{
    wz_query query = plan[step].query;
    wezk_status status = wz_columns_keep(s->ctx, s->columns, s->circuit, 1U << plan[step].matrix);
    if (status == WEZK_OK && (step == 0 || query != plan[step - 1].query)) {
        wz_free(s->points);
        s->points = wz_alloc(query == WZ_QUERY_C ? s->wires : wz_min(s->wires, s->batch),
                             wz_affine_bytes(wz_query_group(s->curve, query)));
        if (!s->points) return wz_out_of_memory(&s->ctx->error, "the key's points");
    }
    bool has_bases = step > 0 && plan[step].list == plan[step - 1].list;
    return status != WEZK_OK || has_bases ? status : read_bases(s, plan[step].list);
}

static wezk_status sum_batch(const summing *s, wz_combination *c, wz_query query, size_t first,
                             size_t end)
{
    if (query == WZ_QUERY_C) return wz_combine(s->ctx, s->job, c, first, end);
    c->first_wire = first;
    memset(s->points, 0, (end - first) * wz_affine_bytes(c->g));
    wezk_status status = wz_combine(s->ctx, s->job, c, first, end);
    return status == WEZK_OK ? s->io->take(s->io->user, query, s->points, first, end - first)
                             : status;
}

static wezk_status take_step(summing *s, size_t step)
{
    wz_query query = plan[step].query;
    wezk_status status = prepare_step(s, step);
    if (status != WEZK_OK) return status;
    wz_combination c = combination_of(s, step);
    for (size_t first = 0, end = 0; first < s->wires && status == WEZK_OK; first = end) {
        uint64_t before = terms_before(&c, first);
        while (end < s->wires && terms_before(&c, end) < before + s->batch) end++;
        wz_stage(s->ctx, STAGE);
        status = wz_progress(s->ctx, STAGE, s->done + before, s->total);
        if (status == WEZK_OK) status = sum_batch(s, &c, query, first, end);
    }
    s->done += terms_before(&c, s->wires);
    if (status != WEZK_OK || query != WZ_QUERY_C || plan[step + 1].query == query) return status;
    return s->io->take(s->io->user, query, s->points, 0, s->wires);
}

wezk_status wz_setup_from_lagrange(wezk_context *ctx, const wz_key_parts *parts,
                                   const wezk_circuit *circuit, const wz_lagrange_setup *io)
{
    wz_stage(ctx, STAGE);
    summing s = {.ctx = ctx,
                 .curve = parts->curve,
                 .circuit = circuit,
                 .io = io,
                 .rows = (size_t)wz_pow2(parts->quotient.coset.log_n),
                 .wires = parts->wires,
                 .batch = wz_pow2((unsigned)wz_min(
                     wz_tuned(&ctx->tuning, &wz_knob_slice_log, BATCH_LOG), BATCH_LOG))};
    wezk_status status = wz_columns_make(ctx, s.columns, circuit);
    if (status == WEZK_OK) status = begin(&s);
    for (size_t step = 0; step < WZ_COUNT(plan) && status == WEZK_OK; step++)
        status = take_step(&s, step);
    wz_points_end(s.job);
    wz_free(s.points);
    wz_free(s.bases);
    wz_columns_free(s.columns);
    return status;
}
