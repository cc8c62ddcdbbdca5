/* The generated field layer against the CPU, at the limits of every bound in field.wgsl. */
#include <stdlib.h>

#include "base/bits.h"
#include "field/fq2.h"
#include "field/kernel.h"
#include "support/support.h"

/* Each operand is its value plus one less than `bound` times p. */
typedef struct {
    wz_fe value[4];
    uint32_t bound[4];
} field_case;

typedef enum { ZERO, MINUS_ONE, FULL, RANDOM, ONE, MINUS_TWO, TIE, LATER_TIE, VALUES } edge;

static wz_fe edge_value(const wz_field *f, edge which, uint64_t *seed)
{
    wz_fe x = {{0}};
    if (which == ONE || which == MINUS_ONE || which == MINUS_TWO)
        x.limb[0] = which == MINUS_TWO ? 2 : 1;
    if (which == MINUS_ONE || which == MINUS_TWO) wz_fe_neg(f, x.limb, x.limb);
    if (which == FULL) { /* The fullest limbs that are still below p. */
        memset(x.limb, 0xff, 8 * f->limbs);
        x.limb[f->limbs - 1] = f->modulus[f->limbs - 1] - 1;
    }
    if (which == RANDOM) {
        test_random_bytes(seed, x.limb, 8 * f->limbs);
        wz_fe_from_plain(f, x.limb, x.limb);
    }
    /* Times anything odd, these make the f64 tier round a tie in its first or fourth row. */
    if (which == TIE) x.limb[0] = wz_pow2(51);
    if (which == LATER_TIE) x.limb[3] = wz_pow2(51 + 3 * 52 - 3 * 64);
    return x;
}

static void write_fq2(wz_text *out, const wz_target *target, const wz_field *f)
{
    wz_write_extension(out, target, f, 2, (wz_code_size){0});
}

/* Run the probe of a degree. Returns `each` elements for every case, for free(). */
static uint64_t *run_probe(wezk_context *ctx, const wz_field *f, unsigned degree,
                           const field_case *cases, uint32_t count, size_t each)
{
    wz_gpu *gpu = test_gpu(ctx);
    char *frame = test_read_file("field/operand.wgsl", NULL);
    char *source = test_read_file(degree == 2 ? "field/probe2.wgsl" : "field/probe.wgsl", NULL);
    const wz_recipe probe = {.shader = {.name = degree == 2 ? "probe2" : "probe", .source = source},
                             .includes = {frame},
                             .write = degree == 2 ? write_fq2 : NULL};
    size_t stride = f->limbs + 2, in_bytes = (size_t)count * 4 * stride * 8;
    size_t out_bytes = count * each * f->limbs * 8;
    uint64_t *words = test_alloc(in_bytes, 1), *results = test_alloc(out_bytes, 1);
    for (size_t i = 0; i < (size_t)count * 4; i++) {
        memcpy(words + i * stride, cases[i / 4].value[i % 4].limb, 8 * f->limbs);
        words[i * stride + f->limbs] = wz_max(cases[i / 4].bound[i % 4], 1) - 1;
    }

    wz_span in = wz_gpu_alloc(gpu, in_bytes, "in"), out = wz_gpu_alloc(gpu, out_bytes, "out");
    wz_gpu_write(gpu, in, words, in_bytes);
    wz_gpu_run(gpu, wz_field_kernel(gpu, &probe, f),
               wz_div_up(count, wz_field_workgroup(wz_gpu_target(gpu))), WZ_PARAMS(count),
               {in, out});
    wz_gpu_download(gpu, results, out_bytes, out);
    wz_gpu_free(gpu, &in);
    wz_gpu_free(gpu, &out);
    assert_ok(ctx, wz_gpu_finish(gpu, WEZK_OK));
    free(words);
    free(source);
    free(frame);
    return results;
}

/* What takes the host's a * b / R to the kernels' a * b / radix. */
static wz_fe change_of_radix(const wezk_context *ctx, const wz_field *f)
{
    wz_fe factor;
    wz_device_radix(wz_field_target(ctx->gpu, f), f, factor.limb);
    wz_fe_invert(f, factor.limb, factor.limb);
    wz_fe_from_plain(f, factor.limb, factor.limb);
    return factor;
}

/* ---- Prime fields ---- */

enum { MUL, SQR, DOT, REDUCE, ADD, SUB, SUB4, LOOSE_SUB, LOOSE_SUB4, LOOSE_MUL, FLAGS, RESULTS };

/* Between them these reach every limit. An operand with 0 is zero. */
static const uint32_t bounds[][4] = {{1, 1, 1, 1},  {64, 1, 0, 0}, {1, 64, 0, 0},  {8, 8, 0, 0},
                                     {32, 2, 0, 0}, {60, 4, 0, 0}, {32, 1, 32, 1}, {2, 16, 2, 16},
                                     {8, 4, 8, 4},  {62, 2, 0, 0}, {61, 2, 0, 0},  {59, 4, 0, 0},
                                     {1, 2, 0, 0},  {1, 4, 0, 0},  {10, 1, 0, 0}};
enum { CASES = WZ_COUNT(bounds) * VALUES * VALUES };

static void check_case(const wz_field *f, const wz_fe *unradix, const field_case *c,
                       const uint64_t *results)
{
    const uint64_t *a = c->value[0].limb, *b = c->value[1].limb;
    wz_fe expected[RESULTS], cd, six;
    wz_fe_mul(f, expected[MUL].limb, a, b);
    wz_fe_mul(f, expected[SQR].limb, a, a);
    wz_fe_mul(f, cd.limb, c->value[2].limb, c->value[3].limb);
    wz_fe_add(f, expected[DOT].limb, expected[MUL].limb, cd.limb);
    for (int op = MUL; op <= DOT; op++)
        wz_fe_mul(f, expected[op].limb, expected[op].limb, unradix->limb);
    expected[REDUCE] = c->value[0];
    wz_fe_add(f, expected[ADD].limb, a, b);
    wz_fe_sub(f, expected[SUB].limb, a, b);
    expected[SUB4] = expected[LOOSE_SUB] = expected[LOOSE_SUB4] = expected[SUB];
    wz_fe_from_u64(f, six.limb, 6);
    wz_fe_mul(f, expected[LOOSE_MUL].limb, expected[MUL].limb, six.limb);

    uint32_t A = c->bound[0], B = c->bound[1], CD = c->bound[2] * c->bound[3];
    const bool promised[] = {[MUL] = A * B <= 64,
                             [SQR] = A <= 8,
                             [DOT] = A * B + CD <= 64 && B + c->bound[3] <= 32,
                             [REDUCE] = true,
                             [ADD] = A + B <= 64,
                             [SUB] = A <= 62 && B <= 2,
                             [SUB4] = A <= 60 && B <= 4,
                             [LOOSE_SUB] = A <= 61 && B <= 2,
                             [LOOSE_SUB4] = A <= 59 && B <= 4,
                             [LOOSE_MUL] = 6 * A * B <= 64};
    for (int op = MUL; op < FLAGS; op++)
        if (promised[op])
            assert_memory_equal(results + op * f->limbs, expected[op].limb, 8 * f->limbs);
    if (A <= 8) assert_int_equal(results[FLAGS * f->limbs], wz_fe_is_zero(f, a));
    assert_int_equal(results[FLAGS * f->limbs + 1], A == 1);
}

static void check_field(wezk_context *ctx, const wz_field *f)
{
    field_case *cases = test_alloc(CASES, sizeof *cases);
    uint64_t seed = 1;
    for (unsigned i = 0; i < CASES; i++) {
        for (unsigned k = 0; k < 4; k++) {
            uint32_t bound = cases[i].bound[k] = bounds[i / (VALUES * VALUES)][k];
            cases[i].value[k] =
                edge_value(f, bound ? (k % 2 ? i : i / VALUES) % VALUES : ZERO, &seed);
        }
    }
    uint64_t *results = run_probe(ctx, f, 1, cases, CASES, RESULTS);
    wz_fe unradix = change_of_radix(ctx, f);
    for (size_t i = 0; i < CASES; i++)
        check_case(f, &unradix, &cases[i], results + i * RESULTS * f->limbs);
    free(results);
    free(cases);
}

static void every_field_holds_at_its_bounds(void **state)
{
    const wz_field *fields[] = {&wz_bn254_fq, &wz_bn254_fr, &wz_bls12_381_fq, &wz_bls12_381_fr};
    for (size_t i = 0; i < WZ_COUNT(fields); i++) check_field(*state, fields[i]);
}

static void bn254_holds_at_its_bounds(void **state)
{
    check_field(*state, &wz_bn254_fq);
    check_field(*state, &wz_bn254_fr);
    assert_string_equal(wezk_tiers_in_use(*state), "wide, and f64 for bn254-fq, bn254-fr");
}

static void check_plan(const wezk_context *like, const wz_field *f, uint32_t unroll, uint32_t bits)
{
    wezk_context *ctx = test_tuned_context(like, "unroll", unroll);
    assert_ok(ctx, wezk_tune(ctx, "limb-bits", bits));
    check_field(ctx, f);
    wezk_context_destroy(ctx);
}

/* A software adapter gets loops of one row. Hardware gets the first three of these, mostly. */
static void so_do_other_limb_plans(void **state)
{
    check_plan(*state, &wz_bn254_fq, 64, 0);
    check_plan(*state, &wz_bls12_381_fq, 64, 0);
    check_plan(*state, &wz_bls12_381_fq, 7, 0);
    check_plan(*state, &wz_bls12_381_fr, 3, 13);
}

/* The portable tier's flat products, as NVIDIA's cards get them. */
static void so_do_products_for_a_full_multiplier(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "unroll", 64);
    ((wz_target *)wz_gpu_target(test_gpu(ctx)))->full_multiplier = true;
    check_field(ctx, &wz_bn254_fq);
    wezk_context_destroy(ctx);
}

/* ---- Fq2 ---- */

enum { EDGES = RANDOM + 1, FQ2_CASES = 16 * EDGES * EDGES * EDGES * EDGES, FQ2_RESULTS = 3 };

static void join(const wz_field *f, wz_fq2 out, const field_case *c, unsigned real, unsigned other)
{
    wz_fe_copy(f, out, c->value[real].limb);
    wz_fe_copy(f, out + f->limbs, c->value[other].limb);
}

/* Each part of each operand takes every edge value, both below p and just below 4 p. */
static void check_fq2(wezk_context *ctx, const wz_field *f)
{
    field_case *cases = test_alloc(FQ2_CASES, sizeof *cases);
    uint64_t seed = 2;
    for (unsigned i = 0; i < FQ2_CASES; i++) {
        for (unsigned k = 0, rest = i; k < 4; k++, rest /= 2 * EDGES) {
            cases[i].value[k] = edge_value(f, rest / 2 % EDGES, &seed);
            cases[i].bound[k] = rest % 2 ? 4 : 1;
        }
    }
    uint64_t *results = run_probe(ctx, f, 2, cases, FQ2_CASES, (size_t)2 * FQ2_RESULTS);
    wz_fe unradix = change_of_radix(ctx, f);
    for (size_t i = 0; i < FQ2_CASES; i++) {
        wz_fq2 a, b, c, d, expected[FQ2_RESULTS];
        join(f, a, &cases[i], 0, 1);
        join(f, b, &cases[i], 2, 3);
        join(f, c, &cases[i], 1, 2);
        join(f, d, &cases[i], 3, 0);
        wz_fq2_mul(f, expected[0], a, b);
        wz_fq2_square(f, expected[1], a);
        wz_fq2_mul(f, c, c, d);
        wz_fq2_sub(f, expected[2], expected[0], c);
        for (size_t op = 0; op < FQ2_RESULTS; op++) {
            wz_fq2_scale(f, expected[op], expected[op], unradix.limb);
            assert_memory_equal(results + (i * FQ2_RESULTS + op) * 2 * f->limbs, expected[op],
                                16 * f->limbs);
        }
    }
    free(results);
    free(cases);
}

static void fq2_holds_at_its_bounds(void **state)
{
    check_fq2(*state, &wz_bn254_fq);
}

static void so_does_karatsubas_form_on_loose_operands(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "unroll", 64);
    check_fq2(ctx, &wz_bn254_fq);
    assert_int_equal(
        wz_field_product_form(wz_gpu_target(ctx->gpu), &wz_bn254_fq, (wz_code_size){0}),
        WZ_PRODUCTS_IN_COLUMNS);
    wezk_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(every_field_holds_at_its_bounds),
        ON_F64(bn254_holds_at_its_bounds),
        ON_GPU(so_do_other_limb_plans),
        ON_GPU(fq2_holds_at_its_bounds),
        ON_F64(fq2_holds_at_its_bounds),
        ON_WIDE(so_does_karatsubas_form_on_loose_operands),
        {"so_do_products_for_a_full_multiplier (portable)", so_do_products_for_a_full_multiplier,
         test_use_portable},
    };
    return RUN_TESTS(tests);
}
