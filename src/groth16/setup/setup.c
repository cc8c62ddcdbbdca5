/* Setup from a ceremony, where tau is unknown: a wire's point is the sum, over its terms, of the
 * coefficient times the Lagrange point of the term's row. */
#include "groth16/setup/setup.h"

#include <inttypes.h>

#include "base/memory.h"
#include "groth16/setup/combine.h"

enum { BATCH_TERMS = 1 << 19 }; /* between reports of progress; a wire counts as one more */

/* The key's points for each wire. K is IC and then C. */
enum { A, B1, K, B2, RESULTS };

/* Which list is combined by which matrix, and what the sums are added to. The longest list comes
 * first, while most of the results take no memory yet. */
static const struct {
    wz_lagrange_list list;
    int matrix, result;
} plan[] = {{.list = WZ_LAGRANGE_G2, .matrix = WZ_B, .result = B2},
            {.list = WZ_LAGRANGE_G1, .matrix = WZ_A, .result = A},
            {.list = WZ_LAGRANGE_G1, .matrix = WZ_B, .result = B1},
            {.list = WZ_LAGRANGE_G1, .matrix = WZ_C, .result = K},
            {.list = WZ_LAGRANGE_ALPHA, .matrix = WZ_B, .result = K},
            {.list = WZ_LAGRANGE_BETA, .matrix = WZ_A, .result = K}};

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

typedef struct {
    wezk_context *ctx;
    const wz_curve *curve;
    const wz_lagrange *lagrange;
    size_t rows, wires;
    wz_columns columns[WZ_MATRICES];
    uint64_t *results[RESULTS], *bases;
    wz_points_job *job;
    uint64_t done, total; /* terms and wires */
} summing;

static wz_combination combination_of(const summing *s, size_t step)
{
    return (wz_combination){.g = plan[step].list == WZ_LAGRANGE_G2 ? s->curve->g2 : s->curve->g1,
                            .columns = &s->columns[plan[step].matrix],
                            .bases = s->bases,
                            .points = s->results[plan[step].result]};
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
    wezk_status status = s->lagrange->read(s->ctx, s->lagrange->user, s->bases, list);
    if (status == WEZK_OK) status = wz_points_check(s->job, &bad, g, s->bases, s->rows, false);
    if (!bad.fault) return status;
    return wz_fail(&s->ctx->error, status, "Lagrange point %zu of %zu in %s %s", bad.index, s->rows,
                   names[list], bad.fault);
}

static wezk_status take_step(summing *s, size_t step)
{
    wezk_status status = WEZK_OK;
    if (step == 0 || plan[step].list != plan[step - 1].list)
        status = read_bases(s, plan[step].list);
    wz_combination c = combination_of(s, step);
    for (size_t first = 0, end = 0; first < s->wires && status == WEZK_OK; first = end) {
        uint64_t before = terms_before(&c, first);
        while (end < s->wires && terms_before(&c, end) < before + BATCH_TERMS) end++;
        status = wz_progress(s->ctx, STAGE, s->done + before, s->total);
        if (status == WEZK_OK) status = wz_combine(s->ctx, s->job, &c, first, end);
    }
    s->done += terms_before(&c, s->wires);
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
    summing s = {.ctx = ctx,
                 .curve = parts->curve,
                 .lagrange = lagrange,
                 .rows = (size_t)wz_pow2(parts->quotient.coset.log_n),
                 .wires = parts->wires,
                 .results = {[A] = a, [B1] = b1, [K] = k, [B2] = b2}};
    wezk_status status = wz_columns_make(ctx, s.columns, circuit);
    if (status == WEZK_OK) status = begin(&s);
    for (size_t step = 0; step < WZ_COUNT(plan) && status == WEZK_OK; step++)
        status = take_step(&s, step);
    wz_points_end(s.job);
    wz_free(s.bases);
    wz_columns_free(s.columns);
    return status;
}
