/* Laws of the fields on whole arrays; lengths, places and slices; refusals. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "values.h"

static void every_inverse_multiplies_to_one(void **state)
{
    wezk_context *ctx = *state;
    for (wezk_tower field = FIRST_FIELD; field.bits; field = next_field(field)) {
        /* Element 0 is zero; up to 16 bits the rest are all the others. */
        size_t size = element_bytes(field), count = field.bits <= 16 ? 1U << field.bits : 1001;
        uint8_t *a = random_bytes(count * size, field.bits), *result = test_alloc(count, size);
        for (size_t i = 0; i < count && field.bits <= 16; i++) memcpy(a + i * size, &i, size);
        memset(a, 0, size);

        const uint8_t zero[16] = {0}, one[16] = {1};
        assert_ok(ctx, wezk_tower_invert(ctx, TO_HOST(result), field, HOST(a), count));
        assert_memory_equal(result, zero, size);
        assert_ok(ctx, wezk_tower_mul(ctx, TO_HOST(result), field, HOST(result), HOST(a), count));
        for (size_t i = 1; i < count; i++) assert_memory_equal(result + i * size, one, size);
        free(a);
        free(result);
    }
}

enum { COUNT = 67, ROOM = 16 * COUNT };

static void conversion_keeps_products(void **state)
{
    wezk_context *ctx = *state;
    uint8_t *a = random_bytes(ROOM, 1), *b = random_bytes(ROOM, 2);
    for (wezk_tower f = FIRST_FIELD; f.bits; f = next_field(f)) {
        wezk_tower g = {f.basis == WEZK_TOWER_KURO ? WEZK_TOWER_BINIUS : WEZK_TOWER_KURO, f.bits};
        uint8_t x[ROOM] = {0}, y[ROOM] = {0}, expected[ROOM] = {0};
        assert_ok(ctx, wezk_tower_mul(ctx, TO_HOST(expected), f, HOST(a), HOST(b), COUNT));
        assert_ok(ctx, wezk_tower_convert(ctx, TO_HOST(x), f, g.basis, HOST(a), COUNT));
        assert_ok(ctx, wezk_tower_convert(ctx, TO_HOST(y), f, g.basis, HOST(b), COUNT));
        assert_ok(ctx, wezk_tower_mul(ctx, TO_HOST(x), g, HOST(x), HOST(y), COUNT));
        assert_ok(ctx, wezk_tower_convert(ctx, TO_HOST(x), g, f.basis, HOST(x), COUNT));
        assert_ok(ctx, wezk_tower_convert(ctx, TO_HOST(y), f, f.basis, HOST(x), COUNT));
        assert_memory_equal(y, expected, ROOM);
    }
    free(a);
    free(b);
}

static void assert_power(wezk_context *ctx, wezk_tower field, const uint8_t *a, uint64_t high,
                         uint64_t low, const uint8_t *expected)
{
    uint8_t result[ROOM];
    const uint64_t exponent[] = {low, high};
    assert_ok(ctx, wezk_tower_pow(ctx, TO_HOST(result), field, (const uint8_t *)exponent, HOST(a),
                                  COUNT));
    assert_memory_equal(result, expected, COUNT * element_bytes(field));
}

static void powers_agree_with_the_other_operations(void **state)
{
    wezk_context *ctx = *state;
    uint8_t *a = random_bytes(ROOM, 3);
    memset(a, 0, 16);
    for (wezk_tower f = FIRST_FIELD; f.bits; f = next_field(f)) {
        uint8_t expected[ROOM] = {0};
        wezk_output out = TO_HOST(expected);
        for (size_t i = 0; i < COUNT; i++) expected[i * element_bytes(f)] = 1;
        assert_power(ctx, f, a, 0, 0, expected);

        assert_ok(ctx, wezk_tower_frobenius(ctx, out, f, 3 * 128 + 69, HOST(a), COUNT));
        assert_power(ctx, f, a, 1 << 5, 0, expected);
        assert_ok(ctx, wezk_tower_mul(ctx, out, f, HOST(expected), HOST(a), COUNT));
        assert_power(ctx, f, a, 1 << 5, 1, expected);

        /* The order of every one of the groups divides 2^128 - 1. */
        assert_ok(ctx, wezk_tower_invert(ctx, out, f, HOST(a), COUNT));
        assert_power(ctx, f, a, UINT64_MAX, UINT64_MAX - 1, expected);
        assert_ok(ctx, wezk_tower_mul(ctx, out, f, HOST(expected), HOST(a), COUNT));
        assert_power(ctx, f, a, UINT64_MAX, UINT64_MAX, expected);
    }
    free(a);
}

static void bits_above_a_narrow_width_are_ignored(void **state)
{
    const wezk_tower field = {WEZK_TOWER_KURO, 4};
    const uint8_t a[] = {0xf4, 0x12}, b[] = {0xa4, 0x33};
    uint8_t out[2];
    assert_ok(*state, wezk_tower_mul(*state, TO_HOST(out), field, HOST(a), HOST(b), 2));
    assert_memory_equal(out, "\6\1", 2);
    assert_ok(*state, wezk_tower_add(*state, TO_HOST(out), field, HOST(a), HOST(b), 2));
    assert_memory_equal(out, "\0\1", 2);
    assert_ok(*state, wezk_tower_square(*state, TO_HOST(out), field, HOST(a), 2));
    assert_memory_equal(out, "\6\3", 2);
}

static bool bit(const uint8_t *bytes, size_t i)
{
    return bytes[i / 8] >> i % 8 & 1;
}

static void check_packed(wezk_context *ctx, size_t bits)
{
    size_t bytes = wz_div_up(bits, 8);
    uint8_t *a = random_bytes(bytes, 4), *b = random_bytes(bytes, 5);
    uint8_t *sum = test_alloc(bytes, 1), *both = test_alloc(bytes, 1), *flip = test_alloc(bytes, 1);
    uint64_t ones, shared;
    assert_ok(ctx, wezk_packed_xor(ctx, TO_HOST(sum), HOST(a), HOST(b), bits));
    assert_ok(ctx, wezk_packed_and(ctx, TO_HOST(both), HOST(a), HOST(b), bits));
    assert_ok(ctx, wezk_packed_not(ctx, TO_HOST(flip), HOST(a), bits));
    assert_ok(ctx, wezk_packed_popcount(ctx, &ones, HOST(a), bits));
    assert_ok(ctx, wezk_packed_inner_product(ctx, &shared, HOST(a), HOST(b), bits));
    for (size_t i = 0; i < 8 * bytes; i++) {
        bool x = i < bits && bit(a, i), y = i < bits && bit(b, i);
        if (bit(sum, i) != (x != y) || bit(both, i) != (x && y) || bit(flip, i) != (i < bits && !x))
            fail_msg("bit %zu of %zu", i, bits);
        ones -= x;
        shared -= x && y;
    }
    assert_int_equal(ones, 0);
    assert_int_equal(shared, 0);
    free(a), free(b), free(sum), free(both), free(flip);
}

static void packed_vectors_have_any_length(void **state)
{
    for (size_t bits = 0; bits <= 130; bits++) check_packed(*state, bits);
    /* Around a workgroup of each kernel, and a task of the CPU. */
    for (unsigned log = 15; log <= 21; log += 2)
        for (size_t bits = wz_pow2(log) - 1; bits <= wz_pow2(log) + 1; bits++)
            check_packed(*state, bits);
    wezk_context *sliced = test_tuned_context(*state, "slice-log", 3);
    check_packed(sliced, 50001);
    wezk_context_destroy(sliced);
}

/* More set bits than 32 bits can count take half a gigabyte, so this waits for WEZK_TEST_LONG. */
static void totals_have_64_bits(void **state)
{
    const uint64_t bits = wz_pow2(32) + 12345;
    uint8_t *ones = test_alloc(bits / 8 + 1, 1);
    uint64_t total;
    memset(ones, 0xff, bits / 8 + 1);
    assert_ok(*state, wezk_packed_popcount(*state, &total, HOST(ones), bits));
    assert_int_equal(total, bits);
    free(ones);
}

enum { BYTES = 5003, STRIDE = 5120, PLACES = 4 };

/* a, b and the result each in one of: host memory, two parts of a buffer, another buffer. */
static void check_places(wezk_context *ctx, wezk_context *cpu, const unsigned choice[3])
{
    wezk_buffer *first, *second;
    assert_ok(ctx, wezk_buffer_create(ctx, &first, 2 * STRIDE));
    assert_ok(ctx, wezk_buffer_create(ctx, &second, STRIDE));
    uint8_t *host = random_bytes(STRIDE, 6), *model = random_bytes(PLACES * STRIDE, 6);
    assert_ok(ctx, wezk_buffer_write(ctx, first, 0, model + STRIDE, 2 * STRIDE));
    assert_ok(ctx, wezk_buffer_write(ctx, second, 0, model + 3 * STRIDE, STRIDE));
    const wezk_output places[] = {TO_HOST(host), wezk_to_buffer(first, 0),
                                  wezk_to_buffer(first, STRIDE), wezk_to_buffer(second, 0)};
    wezk_input in[2], model_in[2];
    for (unsigned i = 0; i < 2; i++) {
        wezk_output place = places[choice[i]];
        in[i] = (wezk_input){place.host, place.buffer, place.offset};
        model_in[i] = HOST(model + choice[i] * STRIDE);
    }

    const wezk_tower field = {WEZK_TOWER_BINIUS, 8};
    uint64_t total, expected;
    assert_ok(ctx, wezk_packed_inner_product(ctx, &total, in[0], in[1], 8 * BYTES - 3));
    assert_ok(cpu,
              wezk_packed_inner_product(cpu, &expected, model_in[0], model_in[1], 8 * BYTES - 3));
    assert_int_equal(total, expected);
    assert_ok(ctx, wezk_tower_mul(ctx, places[choice[2]], field, in[0], in[1], BYTES));
    assert_ok(cpu, wezk_tower_mul(cpu, TO_HOST(model + choice[2] * STRIDE), field, model_in[0],
                                  model_in[1], BYTES));
    for (unsigned i = 0; i < PLACES; i++) {
        if (i)
            assert_ok(ctx, wezk_buffer_read(ctx, host, STRIDE, places[i].buffer, places[i].offset));
        assert_memory_equal(host, model + i * STRIDE, STRIDE);
    }
    free(host);
    free(model);
    wezk_buffer_destroy(first);
    wezk_buffer_destroy(second);
}

static void arrays_may_lie_anywhere_and_be_sliced(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "slice-log", 3), *cpu = test_context(TEST_CPU);
    for (unsigned i = 0; i < PLACES * PLACES * PLACES; i++)
        check_places(ctx, cpu, (unsigned[]){i % PLACES, i / PLACES % PLACES, i / PLACES / PLACES});
    wezk_context_destroy(cpu);
    wezk_context_destroy(ctx);
}

static bool cancel(void *calls, const char *stage, uint64_t done, uint64_t total)
{
    assert_string_equal(stage, "tower");
    assert_uint_in_range(done, 1, total);
    return ++*(unsigned *)calls == 0;
}

static void bad_calls_are_refused(void **state)
{
    wezk_context *ctx = *state;
    uint8_t data[64] = {0};
    wezk_output out = TO_HOST(data);
    wezk_input in = HOST(data);
    const wezk_tower field = {WEZK_TOWER_KURO, 128};
    const uint32_t widths[] = {0, 3, 24, 256};
    for (size_t i = 0; i < WZ_COUNT(widths); i++) {
        wezk_tower bad = {WEZK_TOWER_KURO, widths[i]};
        assert_fails(ctx, wezk_tower_mul(ctx, out, bad, in, in, 1), WEZK_ERR_ARGUMENT, "128 bits");
        assert_fails(ctx, wezk_tower_square(ctx, out, bad, in, 1), WEZK_ERR_ARGUMENT, "128 bits");
        assert_fails(ctx, wezk_tower_pow(ctx, out, bad, data, in, 1), WEZK_ERR_ARGUMENT,
                     "128 bits");
    }
    assert_fails(ctx, wezk_tower_add(ctx, out, field, in, HOST(NULL), 1), WEZK_ERR_ARGUMENT,
                 "b is NULL");
    assert_fails(ctx, wezk_tower_invert(ctx, out, field, HOST(data + 16), 2), WEZK_ERR_ARGUMENT,
                 "overlaps a");
    assert_fails(ctx, wezk_tower_invert(ctx, TO_HOST(data + 16), field, in, 2), WEZK_ERR_ARGUMENT,
                 "overlaps a");
    assert_fails(ctx, wezk_tower_invert(ctx, out, field, in, SIZE_MAX / 2), WEZK_ERR_ARGUMENT,
                 "cannot fit");
    assert_ok(ctx, wezk_tower_invert(ctx, TO_HOST(NULL), field, HOST(NULL), 0));

    unsigned calls = 0;
    wezk_set_progress(ctx, cancel, &calls);
    assert_fails(ctx, wezk_packed_not(ctx, out, in, 8), WEZK_ERR_CANCELLED, "tower");
    wezk_set_progress(ctx, NULL, NULL);
    assert_int_equal(calls, 1);
}

int main(void)
{
    const struct CMUnitTest quick[] = {
        ON_ALL(every_inverse_multiplies_to_one),
        ON_ALL(conversion_keeps_products),
        ON_CPU(powers_agree_with_the_other_operations),
        /* Both tiers have the same text, and these kernels are slow to build. */
        {"powers (portable)", powers_agree_with_the_other_operations, test_use_portable},
        ON_ALL(bits_above_a_narrow_width_are_ignored),
        ON_ALL(packed_vectors_have_any_length),
        ON_GPU(arrays_may_lie_anywhere_and_be_sliced),
        ON_ALL(bad_calls_are_refused),
    };
    const struct CMUnitTest slow[] = {ON_ALL(totals_have_64_bits)};
    return RUN_TESTS(quick) + (getenv("WEZK_TEST_LONG") ? RUN_TESTS(slow) : 0);
}
