/* Known answers from kuro's library and from Binius. */
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "values.h"

enum { MAX_ROWS = 256 };

static json_t *vectors;

typedef struct {
    uint8_t bytes[16 * MAX_ROWS];
} column;

static void read_hex(uint8_t *out, const json_t *string)
{
    static const char digits[] = "0123456789abcdef";
    const char *text = json_string_value(string);
    for (size_t i = 0, length = strlen(text); i < length; i++)
        out[i / 2] |= (uint8_t)((strchr(digits, text[length - 1 - i]) - digits) << 4 * (i % 2));
}

/* Operands a and perhaps b, and the result. */
typedef struct {
    size_t count, bytes;
    column a, b, expected;
} table;

static table read_table(const json_t *rows, wezk_tower field)
{
    size_t size = element_bytes(field);
    table t = {json_array_size(rows), json_array_size(rows) * size};
    assert_uint_in_range(t.count, 1, MAX_ROWS);
    for (size_t i = 0; i < t.count; i++) {
        const json_t *row = json_array_get(rows, i);
        read_hex(t.a.bytes + i * size, json_array_get(row, 0));
        read_hex(t.b.bytes + i * size, json_array_get(row, 1));
        read_hex(t.expected.bytes + i * size, json_array_get(row, json_array_size(row) - 1));
    }
    return t;
}

static void compute(wezk_context *ctx, uint8_t *result, wezk_tower f, const char *op,
                    const table *t)
{
    wezk_output out = TO_HOST(result);
    wezk_input a = HOST(t->a.bytes), so_far = HOST(result);
    if (strcmp(op, "mul") == 0) {
        assert_ok(ctx, wezk_tower_mul(ctx, out, f, a, HOST(t->b.bytes), t->count));
    } else if (strcmp(op, "square") == 0) {
        assert_ok(ctx, wezk_tower_square(ctx, out, f, a, t->count));
    } else if (strcmp(op, "inverse") == 0) {
        assert_ok(ctx, wezk_tower_invert(ctx, out, f, a, t->count));
    } else if (strcmp(op, "sqrt") == 0) {
        assert_ok(ctx, wezk_tower_frobenius(ctx, out, f, f.bits - 1, a, t->count));
    } else if (strcmp(op, "norm") == 0) {
        assert_ok(ctx, wezk_tower_frobenius(ctx, out, f, f.bits / 2, a, t->count));
        assert_ok(ctx, wezk_tower_mul(ctx, out, f, so_far, a, t->count));
    } else {
        assert_string_equal(op, "trace");
        for (unsigned i = 0; i < f.bits; i++) {
            assert_ok(ctx, wezk_tower_square(ctx, out, f, so_far, t->count));
            assert_ok(ctx, wezk_tower_add(ctx, out, f, so_far, a, t->count));
        }
    }
}

static json_t *operations_of(wezk_tower field)
{
    char bits[12];
    snprintf(bits, sizeof bits, "%u", field.bits);
    const char *basis = field.basis == WEZK_TOWER_KURO ? "kuro" : "binius";
    json_t *found =
        json_object_get(json_object_get(json_object_get(vectors, "towers"), basis), bits);
    assert_int_equal(json_object_size(found), field.bits == 1 ? 3 : 6);
    return found;
}

static void field_operations(void **state)
{
    for (wezk_tower field = FIRST_FIELD; field.bits; field = next_field(field)) {
        json_t *operations = operations_of(field);
        for (void *at = json_object_iter(operations); at;
             at = json_object_iter_next(operations, at)) {
            table t = read_table(json_object_iter_value(at), field);
            column result = {0};
            compute(*state, result.bytes, field, json_object_iter_key(at), &t);
            if (memcmp(&result, &t.expected, sizeof result) != 0)
                fail_msg("%s, basis %d, %u bits", json_object_iter_key(at), field.basis,
                         field.bits);
        }
    }
}

static void change_of_basis(void **state)
{
    const wezk_tower kuro = {WEZK_TOWER_KURO, 128}, binius = {WEZK_TOWER_BINIUS, 128};
    table t = read_table(json_object_get(vectors, "kuro_to_binius"), kuro);
    column result = {0};
    wezk_output out = TO_HOST(result.bytes);
    assert_ok(*state, wezk_tower_convert(*state, out, kuro, binius.basis, HOST(&t.a), t.count));
    assert_memory_equal(&result, &t.expected, t.bytes);
    assert_ok(*state, wezk_tower_convert(*state, out, binius, kuro.basis, HOST(&result), t.count));
    assert_memory_equal(&result, &t.a, t.bytes);
}

static void assert_member(const json_t *row, const char *name, const void *got)
{
    uint8_t expected[16] = {0};
    read_hex(expected, json_object_get(row, name));
    assert_memory_equal(got, expected, sizeof expected);
}

static void packed_bits(void **state)
{
    wezk_context *ctx = *state;
    const json_t *rows = json_object_get(vectors, "packed");
    assert_true(json_array_size(rows) > 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        uint8_t a[16] = {0}, b[16] = {0}, out[16];
        uint64_t total;
        read_hex(a, json_object_get(row, "a"));
        read_hex(b, json_object_get(row, "b"));
        assert_ok(ctx, wezk_packed_xor(ctx, TO_HOST(out), HOST(a), HOST(b), 128));
        assert_member(row, "add", out);
        assert_ok(ctx, wezk_packed_and(ctx, TO_HOST(out), HOST(a), HOST(b), 128));
        assert_member(row, "mul", out);
        assert_ok(ctx, wezk_packed_not(ctx, TO_HOST(out), HOST(a), 128));
        assert_member(row, "not_a", out);
        assert_ok(ctx, wezk_packed_popcount(ctx, &total, HOST(a), 128));
        assert_int_equal(total, json_integer_value(json_object_get(row, "popcount_a")));
        assert_ok(ctx, wezk_packed_inner_product(ctx, &total, HOST(a), HOST(b), 128));
        assert_int_equal(total, json_integer_value(json_object_get(row, "inner_product")));
    }
}

int main(void)
{
    vectors = json_load_file("data/tower/vectors.json", 0, NULL);
    const struct CMUnitTest tests[] = {
        ON_ALL(field_operations),
        ON_ALL(change_of_basis),
        ON_ALL(packed_bits),
    };
    int failed = RUN_TESTS(tests);
    json_decref(vectors);
    return failed;
}
