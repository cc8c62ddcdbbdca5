/* Transforms are checked against Horner's rule, one point at a time. */
#include <stdlib.h>

#include "base/bits.h"
#include "ntt/ntt.h"
#include "support/arithmetic.h"

static const wz_field *const FIELDS[] = {&wz_bn254_fr, &wz_bls12_381_fr};

static wz_domain make_domain(const wz_field *f, unsigned log_n, uint64_t shift)
{
    wz_domain d = {f, log_n};
    wz_fe_root_of_unity(f, d.root.limb, 5, log_n);
    wz_fe_from_u64(f, d.shift.limb, shift);
    return d;
}

static wz_scalar point_of(const wz_domain *d, uint64_t j)
{
    wz_scalar x;
    wz_fe_pow(d->field, x.limb, d->root.limb, &j, 1);
    wz_fe_mul(d->field, x.limb, x.limb, d->shift.limb);
    return x;
}

static size_t position(const wz_domain *d, size_t i, bool reversed)
{
    return reversed ? wz_reverse_bits((uint32_t)i, d->log_n) : i;
}

static wz_scalar evaluate(const wz_domain *d, const wz_scalar *coefficients, bool reversed,
                          wz_scalar x)
{
    wz_scalar sum = {0};
    for (size_t i = wz_pow2(d->log_n); i-- > 0;) {
        wz_fe_mul(d->field, sum.limb, sum.limb, x.limb);
        wz_fe_add(d->field, sum.limb, sum.limb, coefficients[position(d, i, reversed)].limb);
    }
    return sum;
}

static wz_scalar *duplicate(const wz_scalar *data, size_t count)
{
    return memcpy(test_alloc(count, sizeof *data), data, count * sizeof *data);
}

/* A value depends on every coefficient, so a few points check all of an inverse transform. The
 * forward one must then undo it, which checks all of that. */
static void check_transform(wezk_context *ctx, wz_domain d, bool values_reversed,
                            bool coefficients_reversed, size_t batch)
{
    size_t n = wz_pow2(d.log_n);
    uint64_t seed = n;
    wz_scalar *values = test_random_scalars(&seed, d.field, batch * n);
    wz_scalar *data = duplicate(values, batch * n);

    wz_transform back = {d, true, values_reversed, coefficients_reversed};
    assert_ok(ctx, wz_ntt_cpu(ctx, &back, data, batch));
    for (size_t first = 0; first < batch * n; first += n) {
        for (size_t i = 0; i < wz_min(n, d.log_n < 12 ? 16 : 2); i++) {
            size_t j = n <= 16 ? i : test_random(&seed) % n;
            wz_scalar value = evaluate(&d, data + first, coefficients_reversed, point_of(&d, j));
            assert_memory_equal(&value, &values[first + position(&d, j, values_reversed)], 32);
        }
    }
    wz_transform forward = {d, false, coefficients_reversed, values_reversed};
    assert_ok(ctx, wz_ntt_cpu(ctx, &forward, data, batch));
    assert_true(memcmp(data, values, batch * n * sizeof *data) == 0);
    free(values);
    free(data);
}

/* From Python's integers: 1 + 2x + 3x^2 + 4x^3 at 7 times the fourth roots of unity from 5. */
static void known_values(void **state)
{
    const char *const expected[] = {
        "5fe",
        "3b99e2fc4324ef9d906614a1a413b6ca3f40f1129aa3ac07248",
        "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593effffb2b",
        "30644e72e1319c701a20818432877f56c6e9ce073e4ccc9d34d0cbe9b53f8c95",
    };
    wz_scalar data[] = {{{1}}, {{2}}, {{3}}, {{4}}}, value;
    wz_transform t = {make_domain(&wz_bn254_fr, 2, 7)};
    assert_ok(*state, wz_ntt_cpu(*state, &t, data, 1));
    for (size_t i = 0; i < WZ_COUNT(data); i++) {
        test_from_hex(value.limb, 4, expected[i]);
        assert_memory_equal(&data[i], &value, sizeof value);
    }
}

/* Tables of powers hold 2^8 elements, tiles 2^10 and tasks 2^11. */
static void every_order_at_every_small_size(void **state)
{
    (void)state;
    for (unsigned portable = 0; portable < 2; portable++) {
        wezk_context *ctx = test_cpu_context(1 + 2 * portable, portable);
        for (unsigned log_n = 0; log_n <= 12; log_n++) {
            for (unsigned order = 0; order < 4; order++) {
                const wz_field *f = FIELDS[(log_n + portable) % 2];
                wz_domain d = make_domain(f, log_n, (order + portable) % 2 ? 7 : 1);
                check_transform(ctx, d, order & 1, order & 2, 1 + (order + log_n) % 3);
            }
        }
        wezk_context_destroy(ctx);
    }
}

static void batches_that_are_empty_or_span_tasks(void **state)
{
    check_transform(*state, make_domain(FIELDS[0], 3, 7), false, false, 0);
    check_transform(*state, make_domain(FIELDS[0], 0, 7), false, true, 2049);
    check_transform(*state, make_domain(FIELDS[1], 3, 7), true, true, 257);
}

/* 2^17 is the largest size with two passes. */
static void two_and_three_passes(void **state)
{
    check_transform(*state, make_domain(FIELDS[0], 17, 7), false, false, 1);
    check_transform(*state, make_domain(FIELDS[1], 18, 1), false, true, 1);
}

/* a * b - c at x, plain, for the polynomials with these values on the subgroup. */
static wz_scalar numerator_at(wezk_context *ctx, const wz_domain *subgroup, const wz_scalar *abc,
                              wz_scalar x)
{
    const wz_field *f = subgroup->field;
    size_t n = wz_pow2(subgroup->log_n);
    wz_scalar *coefficients = duplicate(abc, 3 * n), at[3];
    assert_ok(ctx, wz_ntt_cpu(ctx, &(wz_transform){*subgroup, true}, coefficients, 3));
    for (size_t i = 0; i < 3; i++) at[i] = evaluate(subgroup, coefficients + i * n, false, x);
    free(coefficients);
    wz_fe_mul(f, at[0].limb, at[0].limb, at[1].limb);
    wz_fe_sub(f, at[0].limb, at[0].limb, at[2].limb);
    wz_fe_to_plain(f, at[0].limb, at[0].limb);
    return at[0];
}

static void check_quotient(wezk_context *ctx, const wz_field *f, unsigned log_n, bool divide)
{
    uint64_t n = wz_pow2(log_n), seed = n;
    wz_domain subgroup = make_domain(f, log_n, 1), coset = make_domain(f, log_n, 7);
    wz_scalar *abc = test_random_scalars(&seed, f, 3 * n);
    for (size_t i = 0; i < n; i++) wz_fe_mul(f, abc[2 * n + i].limb, abc[i].limb, abc[n + i].limb);
    wz_scalar *h = duplicate(abc, 3 * n);
    assert_ok(ctx, wz_quotient_cpu(ctx, &(wz_quotient){coset, divide}, h, h + n, h + 2 * n));

    for (size_t i = 0; i < 3; i++) {
        size_t j = (n - 1) * i / 2;
        wz_scalar x = point_of(&coset, j), got = h[j], vanishing;
        if (divide) {
            test_random_element(&seed, f, x.limb);
            got = evaluate(&subgroup, h, false, x);
            wz_fe_pow(f, vanishing.limb, x.limb, &n, 1);
            wz_fe_sub(f, vanishing.limb, vanishing.limb, f->one);
            wz_fe_mul(f, got.limb, got.limb, vanishing.limb);
        }
        wz_scalar expected = numerator_at(ctx, &subgroup, abc, x);
        assert_memory_equal(&got, &expected, sizeof got);
    }
    free(abc);
    free(h);
}

static void quotients(void **state)
{
    const unsigned sizes[] = {0, 1, 2, 9, 10, 12};
    for (size_t i = 0; i < 4 * WZ_COUNT(sizes); i++)
        check_quotient(*state, FIELDS[i % 2], sizes[i / 4], i & 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(known_values),
        cmocka_unit_test(every_order_at_every_small_size),
        ON_CPU(batches_that_are_empty_or_span_tasks),
        ON_CPU(two_and_three_passes),
        ON_CPU(quotients),
    };
    return RUN_TESTS(tests);
}
