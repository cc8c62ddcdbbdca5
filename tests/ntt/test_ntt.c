/* The public transforms on every engine, against evaluation by Horner's rule. */
#include <stdlib.h>

#include "base/bits.h"
#include "curve/curve.h"
#include "ntt/plan.h"
#include "support/support.h"

enum { ALL_FLAGS = 8, SAMPLES = 48 };

typedef struct {
    wezk_context *ctx;
    wezk_ntt_plan *plan;
    const wz_domain *domain;
    size_t n;
} fixture;

static fixture open_plan(wezk_context *ctx, wezk_curve curve, unsigned log_n, bool coset)
{
    wezk_scalar root, shift = {{7}};
    assert_ok(ctx, wezk_ntt_root(ctx, &root, curve, 7, log_n));
    wezk_ntt_options options = {sizeof options, &root, &shift};
    wezk_ntt_plan *plan;
    assert_ok(ctx, wezk_ntt_plan_create(ctx, &plan, curve, log_n, coset ? &options : NULL));
    return (fixture){ctx, plan, &plan->ntt.domain, wz_pow2(log_n)};
}

/* Random, with 0, 1 and r - 1 among them. */
static wz_scalar *random_scalars(const wz_field *f, size_t count, uint64_t seed)
{
    wz_scalar *values = test_alloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        uint64_t kind = test_random(&seed) % 8;
        values[i].limb[0] = kind > 0;
        if (kind == 2) wz_fe_neg(f, values[i].limb, values[i].limb);
        if (kind <= 2) continue;
        test_random_bytes(&seed, &values[i], sizeof *values);
        wz_fe_from_plain(f, values[i].limb, values[i].limb);
    }
    return values;
}

static size_t place(const fixture *x, size_t index, bool reversed)
{
    return reversed ? wz_reverse_bits((uint32_t)index, x->domain->log_n) : index;
}

static wz_scalar point(const fixture *x, uint64_t j)
{
    wz_scalar out;
    wz_fe_pow(x->domain->field, out.limb, x->domain->root.limb, &j, 1);
    wz_fe_mul(x->domain->field, out.limb, out.limb, x->domain->shift.limb);
    return out;
}

static wz_scalar evaluate(const fixture *x, const wz_scalar *coefficients, bool reversed,
                          wz_scalar at)
{
    wz_scalar value = {{0}};
    for (size_t k = x->n; k-- > 0;) {
        wz_fe_mul(x->domain->field, value.limb, value.limb, at.limb);
        wz_fe_add(x->domain->field, value.limb, value.limb,
                  coefficients[place(x, k, reversed)].limb);
    }
    return value;
}

/* All points of a small domain, and a sample of a large one. */
static void assert_transform(const fixture *x, unsigned flags, const wz_scalar *out,
                             const wz_scalar *in)
{
    bool inverse = flags & WEZK_NTT_INVERSE;
    bool in_reversed = flags & WEZK_NTT_INPUT_REVERSED,
         out_reversed = flags & WEZK_NTT_OUTPUT_REVERSED;
    for (size_t i = 0; i < wz_min(x->n, SAMPLES); i++) {
        size_t j = i * 2654435761U % x->n;
        wz_scalar value =
            evaluate(x, inverse ? out : in, inverse ? out_reversed : in_reversed, point(x, j));
        const wz_scalar *listed =
            inverse ? &in[place(x, j, in_reversed)] : &out[place(x, j, out_reversed)];
        assert_memory_equal(&value, listed, sizeof value);
    }
}

static void check_size(wezk_context *ctx, wezk_curve curve, unsigned log_n, size_t batch)
{
    wezk_context *cpu = test_context(TEST_CPU);
    for (int coset = 0; coset < 2; coset++) {
        fixture x = open_plan(ctx, curve, log_n, coset),
                oracle = open_plan(cpu, curve, log_n, coset);
        size_t count = batch * x.n;
        wz_scalar *in = random_scalars(x.domain->field, count, log_n);
        wz_scalar *out = test_alloc(2 * count, sizeof *out), *expected = out + count;
        for (unsigned flags = 0; flags < ALL_FLAGS; flags++) {
            assert_ok(ctx,
                      wezk_ntt(ctx, wezk_to_host(out), x.plan, flags, wezk_from_host(in), batch));
            assert_transform(&x, flags, out + count - x.n, in + count - x.n);
            assert_ok(cpu, wezk_ntt(cpu, wezk_to_host(expected), oracle.plan, flags,
                                    wezk_from_host(in), batch));
            assert_true(memcmp(out, expected, count * sizeof *out) == 0);
        }
        free(out);
        free(in);
        wezk_ntt_plan_destroy(oracle.plan);
        wezk_ntt_plan_destroy(x.plan);
    }
    wezk_context_destroy(cpu);
}

static void every_kind_of_transform_at_every_small_size(void **state)
{
    for (unsigned log_n = 0; log_n <= 12; log_n++) {
        check_size(*state, WEZK_BN254, log_n, log_n < 8 ? 1030 >> log_n | 1 : 1);
        check_size(*state, WEZK_BLS12_381, log_n, log_n < 11 ? 3 : 1);
    }
}

static void small_tiles_make_many_passes(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "tile-log", 3);
    check_size(ctx, WEZK_BN254, 10, 1);
    check_size(ctx, WEZK_BN254, 7, 2);
    wezk_context_destroy(ctx);
}

/* Ten stages in one pass let values and their limbs grow the most. */
static void check_largest_tile(const wezk_context *like, uint32_t unroll)
{
    wezk_context *ctx = test_tuned_context(like, "tile-log", 10);
    assert_ok(ctx, wezk_tune(ctx, "unroll", unroll));
    check_size(ctx, WEZK_BN254, 10, 1);
    check_size(ctx, WEZK_BN254, 11, 1);
    wezk_context_destroy(ctx);
}

static void the_largest_tile(void **state)
{
    check_largest_tile(*state, 0);
}

static void the_largest_tile_with_flat_products(void **state)
{
    check_largest_tile(*state, 64);
}

static void transforms_cross_slices(void **state)
{
    wezk_context *ctx = *state;
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 3);
    for (unsigned log_n = 2; log_n <= 7; log_n++)
        check_size(ctx, log_n % 2 ? WEZK_BN254 : WEZK_BLS12_381, log_n, 3);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 0);
}

static void transform_in_place(const fixture *x, unsigned flags, wz_scalar *data, size_t batch)
{
    assert_ok(x->ctx,
              wezk_ntt(x->ctx, wezk_to_host(data), x->plan, flags, wezk_from_host(data), batch));
}

static void check_h(wezk_context *ctx, wezk_curve curve, unsigned log_n)
{
    fixture x = open_plan(ctx, curve, log_n, true);
    const wz_field *f = x.domain->field;
    size_t n = x.n;
    wz_scalar *a = random_scalars(f, 5 * n, 9), *b = a + n, *c = b + n, *values = c + n,
              *h = values + n;
    for (size_t i = 0; i < n; i++) {
        wz_fe_from_plain(f, c[i].limb, a[i].limb);
        wz_fe_mul(f, c[i].limb, c[i].limb, b[i].limb);
    }
    for (wezk_h_form form = 0; form <= WEZK_H_COEFFICIENTS; form++)
        assert_ok(ctx, wezk_h_polynomial(ctx, wezk_to_host(form ? h : values), x.plan, form,
                                         wezk_from_host(a), wezk_from_host(b), wezk_from_host(c)));

    /* With a shift of one, the same plan interpolates a, b and c. */
    wezk_scalar root;
    fixture subgroup = x;
    assert_ok(ctx, wezk_ntt_root(ctx, &root, curve, 7, log_n));
    wezk_ntt_options options = {sizeof options, &root};
    assert_ok(ctx, wezk_ntt_plan_create(ctx, &subgroup.plan, curve, log_n, &options));
    transform_in_place(&subgroup, WEZK_NTT_INVERSE, a, 3);

    for (size_t i = 0; i < wz_min(n, SAMPLES); i++) {
        size_t j = i * 2654435761U % n;
        wz_scalar at = point(&x, j), product = evaluate(&x, a, false, at), vanishing;
        wz_fe_from_plain(f, product.limb, product.limb);
        wz_fe_mul(f, product.limb, product.limb, evaluate(&x, b, false, at).limb);
        wz_fe_sub(f, product.limb, product.limb, evaluate(&x, c, false, at).limb);
        assert_memory_equal(&values[j], &product, sizeof product);

        wz_fe_pow(f, vanishing.limb, at.limb, &(uint64_t){n}, 1);
        wz_fe_sub(f, vanishing.limb, vanishing.limb, f->one);
        wz_fe_mul(f, vanishing.limb, vanishing.limb, evaluate(&x, h, false, at).limb);
        assert_memory_equal(&vanishing, &product, sizeof product);
    }
    free(a);
    wezk_ntt_plan_destroy(subgroup.plan);
    wezk_ntt_plan_destroy(x.plan);
}

static void the_h_polynomial_in_both_forms(void **state)
{
    wezk_context *ctx = *state;
    static const unsigned logs[] = {0, 1, 5, 11};
    for (size_t i = 0; i < WZ_COUNT(logs); i++) {
        check_h(ctx, WEZK_BN254, logs[i]);
        check_h(ctx, WEZK_BLS12_381, logs[i]);
    }
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 3);
    check_h(ctx, WEZK_BLS12_381, 6);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 0);
}

static void calls_chain_through_device_buffers(void **state)
{
    wezk_context *ctx = *state;
    fixture x = open_plan(ctx, WEZK_BLS12_381, 10, true);
    size_t bytes = x.n * sizeof(wz_scalar);
    wz_scalar *in = test_alloc(2, bytes), *out = in + x.n;
    memset(in, 0xff, bytes); /* The largest input, and the furthest from reduced. */
    wezk_buffer *one, *two;
    assert_ok(ctx, wezk_buffer_create(ctx, &one, 2 * bytes));
    assert_ok(ctx, wezk_buffer_create(ctx, &two, bytes));
    assert_ok(ctx, wezk_buffer_write(ctx, two, 0, in, bytes));

    /* Between buffers, within one, in place, and out to the host. */
    const wezk_output outs[] = {wezk_to_buffer(one, bytes), wezk_to_buffer(one, 0),
                                wezk_to_buffer(one, 0), wezk_to_host(out)};
    wezk_input from = wezk_from_buffer(two, 0);
    for (unsigned i = 0; i < WZ_COUNT(outs); i++) {
        assert_ok(ctx, wezk_ntt(ctx, outs[i], x.plan, i % 2, from, 1));
        from = wezk_from_buffer(outs[i].buffer, outs[i].offset);
    }
    wz_fe_from_plain(x.domain->field, in->limb, in->limb);
    wz_fe_to_plain(x.domain->field, in->limb, in->limb);
    for (size_t i = 0; i < x.n; i++) assert_memory_equal(&out[i], in, sizeof *in);

    /* Constant polynomials, a = b = c = in, give in^2 - in everywhere. */
    assert_ok(ctx, wezk_h_polynomial(ctx, wezk_to_buffer(two, 0), x.plan, WEZK_H_VALUES,
                                     wezk_from_buffer(two, 0), wezk_from_host(out),
                                     wezk_from_buffer(two, 0)));
    assert_ok(ctx, wezk_buffer_read(ctx, out, bytes, two, 0));
    wz_scalar expected;
    wz_fe_from_plain(x.domain->field, expected.limb, in->limb);
    wz_fe_mul(x.domain->field, expected.limb, expected.limb, in->limb);
    wz_fe_sub(x.domain->field, expected.limb, expected.limb, in->limb);
    for (size_t i = 0; i < x.n; i++) assert_memory_equal(&out[i], &expected, sizeof expected);

    assert_fails(ctx, wezk_ntt(ctx, wezk_to_buffer(two, 0), x.plan, 0, wezk_from_buffer(one, 0), 2),
                 WEZK_ERR_ARGUMENT, "do not fit");
    wezk_buffer_destroy(two);
    wezk_buffer_destroy(one);
    free(in);
    wezk_ntt_plan_destroy(x.plan);
}

static void bad_input_is_named_and_spoils_nothing(void **state)
{
    wezk_context *ctx = *state;
    wezk_ntt_plan *plan;
    wezk_scalar two = {{2}}, zero = {{0}}, root;
    wezk_ntt_options wrong_root = {sizeof wrong_root, &two},
                     no_shift = {sizeof no_shift, NULL, &zero};
    assert_fails(ctx, wezk_ntt_plan_create(ctx, &plan, WEZK_BN254, 29, NULL), WEZK_ERR_ARGUMENT,
                 "28");
    assert_fails(ctx, wezk_ntt_plan_create(ctx, &plan, 0, 3, NULL), WEZK_ERR_ARGUMENT, "curve");
    assert_fails(ctx, wezk_ntt_plan_create(ctx, &plan, WEZK_BN254, 3, &wrong_root),
                 WEZK_ERR_ARGUMENT, "order 2^3");
    assert_fails(ctx, wezk_ntt_plan_create(ctx, &plan, WEZK_BN254, 3, &no_shift), WEZK_ERR_ARGUMENT,
                 "shift");
    assert_fails(ctx, wezk_ntt_root(ctx, &root, WEZK_BN254, 4, 3), WEZK_ERR_ARGUMENT, "order 2^3");

    fixture x = open_plan(ctx, WEZK_BN254, 3, false);
    wz_scalar in[8] = {{{5}}, {{6}}};
    uint8_t unaligned[1 + sizeof in];
    wezk_output out = wezk_to_host(unaligned + 1);
    wezk_input from = wezk_from_host(in);
    assert_fails(ctx, wezk_ntt(ctx, out, x.plan, 8, from, 1), WEZK_ERR_ARGUMENT, "flags");
    assert_fails(ctx, wezk_ntt(ctx, out, x.plan, 0, from, SIZE_MAX), WEZK_ERR_ARGUMENT, "too many");
    assert_fails(ctx, wezk_h_polynomial(ctx, out, x.plan, 0, from, from, from), WEZK_ERR_ARGUMENT,
                 "shift");
    assert_ok(ctx, wezk_ntt(ctx, wezk_to_host(NULL), x.plan, 0, wezk_from_host(NULL), 0));
    memcpy(&in[6], x.domain->field->modulus, sizeof *in);
    assert_fails(ctx, wezk_ntt(ctx, out, x.plan, 0, from, 1), WEZK_ERR_FORMAT, "input value 6");

    in[6].limb[0]--;
    assert_ok(ctx, wezk_ntt(ctx, out, x.plan, 0, from, 1));
    wz_scalar result[8];
    memcpy(result, unaligned + 1, sizeof result);
    assert_transform(&x, 0, result, in);
    wezk_ntt_plan_destroy(x.plan);
}

static void working_memory_is_given_back_and_auto_does_without(void **state)
{
    (void)state;
    wezk_context *ctx;
    wezk_options options = {sizeof options, WEZK_DEVICE_GPU, .threads = 1, .gpu_memory = 3 << 20};
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    wz_scalar *in = random_scalars(&wz_bn254_fr, 1 << 17, 3),
              *out = test_alloc(1 << 17, sizeof *out);
    fixture x = open_plan(ctx, WEZK_BN254, 10, false);
    assert_ok(ctx, wezk_ntt(ctx, wezk_to_host(out), x.plan, 0, wezk_from_host(in), 64));
    wezk_ntt_plan_destroy(x.plan);
    wezk_buffer *buffer;
    assert_ok(ctx, wezk_buffer_create(ctx, &buffer, 2 << 20));
    wezk_buffer_destroy(buffer);

    x = open_plan(ctx, WEZK_BN254, 17, false);
    assert_fails(ctx, wezk_ntt(ctx, wezk_to_host(out), x.plan, 0, wezk_from_host(in), 1),
                 WEZK_ERR_MEMORY, "budget");
    ctx->options.device = WEZK_DEVICE_AUTO; /* With the adapter already open, it tries that. */
    assert_ok(ctx, wezk_ntt(ctx, wezk_to_host(out), x.plan, 0, wezk_from_host(in), 1));
    assert_transform(&x, 0, out, in);
    wezk_ntt_plan_destroy(x.plan);
    wezk_context_destroy(ctx);
    free(out);
    free(in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_ALL(every_kind_of_transform_at_every_small_size),
        ON_GPU(small_tiles_make_many_passes),
        ON_GPU(the_largest_tile),
        ON_F64(the_largest_tile),
        ON_WIDE(the_largest_tile_with_flat_products),
        ON_GPU(transforms_cross_slices),
        ON_F64(transforms_cross_slices),
        ON_ALL(the_h_polynomial_in_both_forms),
        ON_GPU(calls_chain_through_device_buffers),
        ON_ALL(bad_input_is_named_and_spoils_nothing),
        cmocka_unit_test(working_memory_is_given_back_and_auto_does_without),
    };
    return RUN_TESTS(tests);
}
