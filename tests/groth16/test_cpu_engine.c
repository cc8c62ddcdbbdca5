/* The CPU engine on made-up keys, whose points are known multiples of the generators. */
#include <stdlib.h>

#include "base/bits.h"
#include "groth16/engine.h"
#include "msm/msm.h"
#include "support/arithmetic.h"

/* Rows and terms both span several tasks, and the last rows have no terms. */
enum {
    LOG_ROWS = 11,
    ROWS = 1 << LOG_ROWS,
    USED_ROWS = 1500,
    TERMS = 9000,
    WIRES = 40,
    PUBLICS = 3
};

static const size_t POINTS[WZ_QUERIES] = {WIRES, WIRES, WIRES, WIRES - PUBLICS - 1, ROWS};

typedef struct {
    wezk_context *ctx;
    wz_key_parts parts;
    wz_term terms[TERMS];
    wz_scalar logs[ROWS], witness[WIRES];
    uint64_t points[WZ_QUERIES][ROWS * 2 * WZ_MAX_LIMBS];
} example;

static example *make_example(wezk_context *ctx, const wz_curve *curve, bool ascending)
{
    const wz_field *fr = curve->fr;
    uint64_t seed = 1;
    example *e = test_alloc(1, sizeof *e);
    e->ctx = ctx;
    e->parts = (wz_key_parts){curve, WIRES, PUBLICS, {{fr, LOG_ROWS}}};
    e->parts.with_b1 = true;
    wz_fe_root_of_unity(fr, e->parts.quotient.coset.root.limb, 5, LOG_ROWS);
    wz_fe_root_of_unity(fr, e->parts.quotient.coset.shift.limb, 5, LOG_ROWS + 1);
    e->parts.terms = wz_source_memory(e->terms, sizeof e->terms);
    for (uint32_t i = 0; i < TERMS; i++) {
        wz_scalar k;
        test_random_element(&seed, fr, k.limb);
        uint32_t row = ascending ? i * USED_ROWS / TERMS : (uint32_t)(k.limb[0] % USED_ROWS);
        e->terms[i] = (wz_term){k.limb[1] % 2, row, (uint32_t)(k.limb[2] % WIRES)};
        memcpy(e->terms[i].coefficient, &k, sizeof k);
    }
    for (size_t i = 0; i < WIRES; i++) test_random_element(&seed, fr, e->witness[i].limb);
    for (size_t i = 0; i < ROWS; i++) test_random_element(&seed, fr, e->logs[i].limb);
    for (wz_query q = 0; q < WZ_QUERIES; q++) {
        const wz_group *g = wz_query_group(curve, q);
        const wz_scalar *logs = e->logs + (WZ_QUERY_H - q);
        assert_ok(ctx, wz_fixed_base_cpu(ctx, g, e->points[q], logs, POINTS[q]));
        e->parts.queries[q] = wz_source_memory(e->points[q], POINTS[q] * wz_affine_bytes(g));
    }
    return e;
}

static wezk_status run(const example *e, wz_point sums[WZ_QUERIES], wz_assignment assignment)
{
    void *prover = NULL;
    assignment.with_b1 = true;
    wezk_status status = wz_cpu_engine.create(e->ctx, &prover, &e->parts);
    if (status == WEZK_OK) status = wz_engine_sum(&wz_cpu_engine, prover, sums, &assignment);
    wz_cpu_engine.destroy(prover);
    return status;
}

/* a, b and c, in Montgomery form, for free(). */
static wz_scalar *evaluate_rows(const example *e)
{
    const wz_field *fr = e->parts.curve->fr;
    wz_scalar *rows = test_alloc(3 * ROWS, sizeof *rows), k;
    for (const wz_term *term = e->terms; term < e->terms + TERMS; term++) {
        uint64_t *sum = rows[term->matrix * ROWS + term->row].limb;
        memcpy(&k, term->coefficient, sizeof k);
        wz_fe_mul(fr, k.limb, k.limb, e->witness[term->wire].limb);
        wz_fe_add(fr, sum, sum, k.limb);
    }
    for (size_t i = 0; i < ROWS; i++)
        wz_fe_mul(fr, rows[2 * ROWS + i].limb, rows[i].limb, rows[ROWS + i].limb);
    return rows;
}

static void check_sums(const example *e, wz_assignment assignment)
{
    const wz_field *fr = e->parts.curve->fr;
    wz_point sums[WZ_QUERIES];
    assert_ok(e->ctx, run(e, sums, assignment));
    wz_scalar *h = evaluate_rows(e);
    assert_ok(e->ctx, wz_quotient_cpu(e->ctx, &e->parts.quotient, h, h + ROWS, h + 2 * ROWS));
    for (wz_query q = 0; q < WZ_QUERIES; q++) {
        const wz_scalar *scalars = q == WZ_QUERY_H ? h : e->witness + WIRES - POINTS[q];
        const wz_group *g = wz_query_group(e->parts.curve, q);
        wz_scalar log = test_inner_product(fr, e->logs + (WZ_QUERY_H - q), scalars, POINTS[q]);
        wz_point expected = test_multiple(g, &log);
        assert_true(wz_point_equal(g, &sums[q], &expected));
    }
    free(h);
}

static void terms_in_any_order(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 4; i++) {
        wezk_context *ctx = test_cpu_context(1 + i, i == 1 || i == 2);
        example *e = make_example(ctx, i < 2 ? &wz_bn254 : &wz_bls12_381, i % 2);
        check_sums(e, (wz_assignment){e->witness});
        free(e);
        wezk_context_destroy(ctx);
    }
}

static void rows_given_in_place_of_terms(void **state)
{
    example *e = make_example(*state, &wz_bls12_381, true);
    const wz_field *fr = e->parts.curve->fr;
    wz_scalar *rows = evaluate_rows(e);
    for (size_t i = 0; i < 2 * ROWS; i++) wz_fe_to_plain(fr, rows[i].limb, rows[i].limb);
    e->parts.terms = (wz_source){0};
    e->parts.quotient.divide = true;
    wz_assignment given = {e->witness, rows, rows + ROWS, USED_ROWS};
    check_sums(e, given);

    wz_point sums[WZ_QUERIES];
    wz_fe_copy(fr, rows[ROWS + 1499].limb, fr->modulus);
    assert_fails(*state, run(e, sums, given), WEZK_ERR_FORMAT, "row value 1499 is not below");
    free(rows);
    free(e);
}

static void assert_refused(const example *e, const char *words)
{
    wz_point sums[WZ_QUERIES];
    assert_fails(e->ctx, run(e, sums, (wz_assignment){e->witness}), WEZK_ERR_FORMAT, words);
}

/* Each fault is found before those made earlier, so they can pile up. */
static void bad_items_are_named(void **state)
{
    example *e = make_example(*state, &wz_bn254, true);
    const uint64_t *r = wz_bn254_fr.modulus;
    memcpy(&e->witness[39], r, sizeof(wz_scalar));
    assert_refused(e, "witness value 39 is not below");
    e->points[WZ_QUERY_H][2047 * 8]++;
    assert_refused(e, "point 2047 of the key's H section is not on the curve");
    memset(&e->points[WZ_QUERY_B2][5 * 16], 0, 16 * sizeof(uint64_t));
    wz_fe_copy(&wz_bn254_fq, &e->points[WZ_QUERY_B2][5 * 16], wz_bn254_fq.modulus);
    assert_refused(e, "point 5 of the key's B2 section");
    memcpy(e->terms[8999].coefficient, r, sizeof(wz_scalar));
    assert_refused(e, "coefficient 8999 is not below");
    e->terms[8192].wire = WIRES;
    assert_refused(e, "coefficient 8192 names wire 40, but the key has 40 wires");
    e->terms[8191].row = ROWS;
    assert_refused(e, "coefficient 8191 names row 2048, but the key has 2048 rows");
    e->terms[0].matrix = 2;
    assert_refused(e, "coefficient 0 names matrix 2");
    free(e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_in_any_order),
        ON_CPU(rows_given_in_place_of_terms),
        ON_CPU(bad_items_are_named),
    };
    return RUN_TESTS(tests);
}
