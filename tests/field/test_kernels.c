/* The generated field layer against the CPU, at the limits of every bound in field.wgsl. */
#include <stdlib.h>

#include "base/bits.h"
#include "field/kernel.h"
#include "support/support.h"

enum { MUL, SQR, DOT, REDUCE, ADD, SUB, SUB4, FLAGS, RESULTS };
enum { VALUES = 8 };

/* Each operand is below this many times p. Between them they reach every limit. */
static const uint32_t bounds[][4] = {{1, 1, 1, 1},  {64, 1, 0, 0}, {1, 64, 0, 0},  {8, 8, 0, 0},
                                     {32, 2, 0, 0}, {60, 4, 0, 0}, {32, 1, 32, 1}, {2, 16, 2, 16},
                                     {8, 4, 8, 4},  {62, 2, 0, 0}};
enum { CASES = WZ_COUNT(bounds) * VALUES * VALUES };

typedef struct {
    wz_fe value[4];
    const uint32_t *bound;
} field_case;

static wz_fe edge_value(const wz_field *f, unsigned which, uint64_t *seed)
{
    wz_fe x = {{0}};
    if (which < 2) x.limb[0] = which;
    if (which == 2 || which == 3) {
        x.limb[0] = which - 1;
        wz_fe_neg(f, x.limb, x.limb);
    }
    if (which == 4) { /* The fullest limbs that are still below p. */
        memset(x.limb, 0xff, 8 * f->limbs);
        x.limb[f->limbs - 1] = f->modulus[f->limbs - 1] - 1;
    }
    if (which > 4) {
        test_random_bytes(seed, x.limb, 8 * f->limbs);
        wz_fe_from_plain(f, x.limb, x.limb);
    }
    return x;
}

static void make_cases(const wz_field *f, field_case *cases, uint64_t *words)
{
    uint64_t seed = 1;
    for (unsigned i = 0; i < CASES; i++) {
        cases[i].bound = bounds[i / (VALUES * VALUES)];
        for (unsigned k = 0; k < 4; k++, words += f->limbs + 2) {
            uint32_t bound = cases[i].bound[k];
            cases[i].value[k] = edge_value(f, bound ? (k % 2 ? i : i / VALUES) % VALUES : 0, &seed);
            memcpy(words, cases[i].value[k].limb, 8 * f->limbs);
            words[f->limbs] = bound ? bound - 1 : 0;
        }
    }
}

static void check_case(const wz_field *f, const wz_fe *unradix, const field_case *c,
                       const uint64_t *results)
{
    const uint64_t *a = c->value[0].limb, *b = c->value[1].limb;
    wz_fe expected[RESULTS], cd;
    wz_fe_mul(f, expected[MUL].limb, a, b);
    wz_fe_mul(f, expected[SQR].limb, a, a);
    wz_fe_mul(f, cd.limb, c->value[2].limb, c->value[3].limb);
    wz_fe_add(f, expected[DOT].limb, expected[MUL].limb, cd.limb);
    for (int op = MUL; op <= DOT; op++)
        wz_fe_mul(f, expected[op].limb, expected[op].limb, unradix->limb);
    expected[REDUCE] = c->value[0];
    wz_fe_add(f, expected[ADD].limb, a, b);
    wz_fe_sub(f, expected[SUB].limb, a, b);
    expected[SUB4] = expected[SUB];

    uint32_t A = c->bound[0], B = c->bound[1], CD = c->bound[2] * c->bound[3];
    const bool promised[] = {A * B <= 64,
                             A <= 8,
                             A * B + CD <= 64 && B + c->bound[3] <= 32,
                             true,
                             A + B <= 64,
                             A <= 62 && B <= 2,
                             A <= 60 && B <= 4};
    for (int op = MUL; op < FLAGS; op++)
        if (promised[op])
            assert_memory_equal(results + op * f->limbs, expected[op].limb, 8 * f->limbs);
    if (A <= 8) assert_int_equal(results[FLAGS * f->limbs], wz_fe_is_zero(f, a));
    assert_int_equal(results[FLAGS * f->limbs + 1], A == 1);
}

static void check_field(wezk_context *ctx, const wz_field *f)
{
    wz_gpu *gpu = test_gpu(ctx);
    char *source = test_read_file("field/probe.wgsl", NULL);
    const wz_recipe probe = {{"probe", source}, 4};
    size_t in_bytes = CASES * 4 * (f->limbs + 2) * 8, out_bytes = CASES * RESULTS * f->limbs * 8;
    field_case *cases = test_alloc(CASES, sizeof *cases);
    uint64_t *words = test_alloc(in_bytes, 1), *results = test_alloc(out_bytes, 1);
    make_cases(f, cases, words);

    uint32_t count = CASES;
    wz_span in = wz_gpu_alloc(gpu, in_bytes, "in"), out = wz_gpu_alloc(gpu, out_bytes, "out");
    wz_gpu_write(gpu, in, words, in_bytes);
    wz_gpu_run(gpu, wz_field_kernel(gpu, &probe, f),
               wz_div_up(CASES, wz_field_workgroup(wz_gpu_target(gpu))), WZ_PARAMS(count),
               {in, out});
    wz_gpu_download(gpu, results, out_bytes, out);
    wz_gpu_free(gpu, &in);
    wz_gpu_free(gpu, &out);
    assert_ok(ctx, wz_gpu_finish(gpu, WEZK_OK));

    /* Takes the host's a * b / R to the kernels' a * b / radix. */
    wz_fe unradix;
    wz_device_radix(wz_gpu_target(gpu), f, unradix.limb);
    wz_fe_invert(f, unradix.limb, unradix.limb);
    wz_fe_from_plain(f, unradix.limb, unradix.limb);
    for (size_t i = 0; i < CASES; i++)
        check_case(f, &unradix, &cases[i], results + i * RESULTS * f->limbs);
    free(results);
    free(words);
    free(cases);
    free(source);
}

static void every_field_holds_at_its_bounds(void **state)
{
    const wz_field *fields[] = {&wz_bn254_fq, &wz_bn254_fr, &wz_bls12_381_fq, &wz_bls12_381_fr};
    for (size_t i = 0; i < WZ_COUNT(fields); i++) check_field(*state, fields[i]);
}

static void check_plan(const wezk_context *like, const wz_field *f, uint32_t unroll, uint32_t bits)
{
    wezk_context *ctx = test_tuned_context(like, "unroll", unroll);
    assert_ok(ctx, wezk_tune(ctx, "limb-bits", bits));
    check_field(ctx, f);
    wezk_context_destroy(ctx);
}

static void so_do_other_limb_plans(void **state)
{
    check_plan(*state, &wz_bn254_fq, 64, 0);
    check_plan(*state, &wz_bls12_381_fq, 64, 0);
    check_plan(*state, &wz_bls12_381_fq, 3, 0);
    check_plan(*state, &wz_bls12_381_fr, 2, 13);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(every_field_holds_at_its_bounds),
        ON_GPU(so_do_other_limb_plans),
    };
    return RUN_TESTS(tests);
}
