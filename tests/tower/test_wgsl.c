/* The caller's own WGSL. */
#include <string.h>

#include "values.h"

#define A "F2_128(0x89abcdefu, 0x01234567u, 0xdeadbeefu, 0xfedcba98u)"
#define B "F2_128(0x9e3779b9u, 0x7f4a7c15u, 0xf39cc060u, 0x5cedc834u)"
static const uint32_t a[] = {0x89abcdef, 0x01234567, 0xdeadbeef, 0xfedcba98};
static const uint32_t b[] = {0x9e3779b9, 0x7f4a7c15, 0xf39cc060, 0x5cedc834};

/* Width 2^i leaves its sum at word 8 i and its product at word 8 i + 4. The operands come through
 * `out`, so that the compiler cannot work out the answers, and keep their high bits. */
static const char every_width[] =
    "var a = " A "; var b = " B ";\n"
    "for (var i = 0; i < 4; i++) { a[i] ^= out[i]; b[i] ^= out[i]; }\n"
    "out[0] = f2_add(a[0], b[0]); out[4] = f2_mul(a[0], b[0]);\n"
    "out[8] = f2_2_add(a[0], b[0]); out[12] = f2_2_mul(a[0], b[0]);\n"
    "out[16] = f2_4_add(a[0], b[0]); out[20] = f2_4_mul(a[0], b[0]);\n"
    "out[24] = f2_8_add(a[0], b[0]); out[28] = f2_8_mul(a[0], b[0]);\n"
    "out[32] = f2_16_add(a[0], b[0]); out[36] = f2_16_mul(a[0], b[0]);\n"
    "out[40] = f2_32_add(a[0], b[0]); out[44] = f2_32_mul(a[0], b[0]);\n"
    "let c: array<u32, 2> = F2_64(a[0], a[1]); let d = F2_64(b[0], b[1]);\n"
    "var s64 = f2_64_add(c, d); var p64 = f2_64_mul(c, d);\n"
    "var s128: array<u32, 4> = f2_128_add(a, b); var p128: Packed128 = f2_128_mul(a, b);\n"
    "for (var i = 0; i < 2; i++) { out[48 + i] = s64[i]; out[52 + i] = p64[i]; }\n"
    "for (var i = 0; i < 4; i++) { out[56 + i] = s128[i]; out[60 + i] = p128[i]; }";

static void field_names_match_the_cpu(void **state)
{
    wezk_context *cpu = test_context(TEST_CPU);
    for (wezk_tower_basis basis = WEZK_TOWER_KURO; basis <= WEZK_TOWER_BINIUS; basis++) {
        uint32_t out[64], expected[64] = {0};
        for (size_t i = 0; i < 8; i++) {
            wezk_tower f = {basis, 1U << i};
            assert_ok(cpu, wezk_tower_add(cpu, TO_HOST(&expected[8 * i]), f, HOST(a), HOST(b), 1));
            assert_ok(cpu,
                      wezk_tower_mul(cpu, TO_HOST(&expected[8 * i + 4]), f, HOST(a), HOST(b), 1));
        }
        assert_ok(*state, wezk_tower_run_wgsl(*state, out, 64, basis, every_width));
        assert_memory_equal(out, expected, sizeof out);
    }
    wezk_context_destroy(cpu);
}

static void assert_value(wezk_context *ctx, const char *expression, const uint32_t expected[4])
{
    uint8_t out[16];
    assert_ok(ctx, wezk_tower_eval_wgsl(ctx, out, WEZK_TOWER_KURO, expression));
    assert_memory_equal(out, expected, sizeof out);
}

static void expressions_give_four_words(void **state)
{
    assert_value(*state, "packed128_add(" A ", " B ")",
                 (uint32_t[]){a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]});
    assert_value(*state, "packed128_mul(" A ",\npacked128_not(" B ")) // a comment",
                 (uint32_t[]){a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2], a[3] & ~b[3]});
    assert_value(*state,
                 "vec4u(popcount_u32(0xf00fu), packed128_popcount(" A
                 "), packed128_inner_product(" A
                 ", Packed128(0xffu, 0u, 0u, 0xf0000000u)), f2_8_mul(0x14u, 0x15u))",
                 (uint32_t[]){8, 76, 11, 0x0a});
}

static void out_starts_as_zeros_and_has_the_length_asked(void **state)
{
    wezk_context *ctx = *state;
    uint32_t out[4] = {9, 9, 9, 9};
    assert_ok(ctx, wezk_tower_run_wgsl(ctx, out, 3, 0, "out[1] = arrayLength(&out); // done"));
    assert_memory_equal(out, ((uint32_t[]){0, 3, 0, 9}), sizeof out);
    assert_ok(ctx, wezk_tower_run_wgsl(ctx, out, 4, 0, "let unused = 1u;"));
    assert_memory_equal(out, ((uint32_t[]){0, 0, 0, 0}), sizeof out);
    assert_ok(ctx, wezk_tower_run_wgsl(ctx, out, 1, 0, ""));
    assert_ok(ctx, wezk_tower_run_wgsl(ctx, NULL, 0, 0, "out[0] = 1u;"));
}

static void bad_text_is_reported_with_its_own_lines(void **state)
{
    static const struct {
        const char *body, *message;
    } cases[] = {
        {"out[0] = nope;",
         "body, line 1, column 10: no definition in scope for identifier: `nope`"},
        {"out[0] = 1u;\r\n\r\n  out[1] = $;", "body, line 3, column 12: expected expression"},
        {"\nout[0] = f2_128_mul(1u, 2u)[0];", "body, line 2, column 10: "},
        {"out[0] = 1u", "body, at its end: expected `;`"},
    };
    wezk_context *ctx = *state;
    uint32_t out[4] = {7};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(ctx, wezk_tower_run_wgsl(ctx, out, i, 0, cases[i].body), WEZK_ERR_ARGUMENT,
                     cases[i].message);
        assert_null(strchr(wezk_last_error(ctx), '\n'));
    }
    assert_fails(ctx, wezk_tower_eval_wgsl(ctx, (uint8_t *)out, 0, "  nope"), WEZK_ERR_ARGUMENT,
                 "expression, line 1, column 3: ");
    assert_fails(ctx, wezk_tower_eval_wgsl(ctx, (uint8_t *)out, 0, "F2_64(1u, 2u)"),
                 WEZK_ERR_ARGUMENT, "bounds");
    assert_int_equal(out[0], 7);
    assert_value(ctx, A, a);
}

static void bad_calls_are_refused(void **state)
{
    wezk_context *ctx = *state;
    uint32_t out;
    assert_fails(ctx, wezk_tower_run_wgsl(ctx, &out, 1, 0, NULL), WEZK_ERR_ARGUMENT,
                 "body is NULL");
    assert_fails(ctx, wezk_tower_run_wgsl(ctx, NULL, 1, 0, ""), WEZK_ERR_ARGUMENT, "out is NULL");
    assert_fails(ctx, wezk_tower_run_wgsl(ctx, &out, (1 << 25) + 1, 0, ""), WEZK_ERR_ARGUMENT,
                 "2^25");
    assert_fails(ctx, wezk_tower_run_wgsl(ctx, &out, 1, 0, ""), WEZK_ERR_ARGUMENT, "needs a GPU");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(field_names_match_the_cpu),
        ON_GPU(expressions_give_four_words),
        ON_GPU(out_starts_as_zeros_and_has_the_length_asked),
        ON_GPU(bad_text_is_reported_with_its_own_lines),
        ON_CPU(bad_calls_are_refused),
    };
    return RUN_TESTS(tests);
}
