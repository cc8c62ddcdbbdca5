#include "support/arithmetic.h"

#include <string.h>

const wz_group *test_group(size_t index)
{
    return wz_group_find(index < 2 ? WEZK_BN254 : WEZK_BLS12_381, index % 2 ? WEZK_G2 : WEZK_G1);
}

void test_random_element(uint64_t *seed, const wz_field *f, uint64_t *out)
{
    do {
        test_random_bytes(seed, out, 8 * f->limbs);
        out[f->limbs - 1] >>= 64 * f->limbs - f->bits;
    } while (wz_fe_find_unreduced(f, out, 1) == 0);
}

wz_scalar *test_random_scalars(uint64_t *seed, const wz_field *fr, size_t count)
{
    wz_scalar *scalars = test_alloc(count, sizeof *scalars);
    for (size_t i = 0; i < count; i++) test_random_element(seed, fr, scalars[i].limb);
    return scalars;
}

void test_from_hex(uint64_t *out, size_t words, const char *hex)
{
    size_t length = strlen(hex);
    assert_true(length <= 16 * words);
    memset(out, 0, 8 * words);
    for (size_t i = 0; i < length; i++) {
        char digit = hex[length - 1 - i];
        out[i / 16] |= (uint64_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10) << 4 * (i % 16);
    }
}

wz_scalar test_inner_product(const wz_field *fr, const wz_scalar *a, const wz_scalar *b,
                             size_t count)
{
    wz_scalar sum = {0}, term;
    for (size_t i = 0; i < count; i++) {
        wz_fe_mul(fr, term.limb, a[i].limb, b[i].limb);
        wz_fe_add(fr, sum.limb, sum.limb, term.limb);
    }
    wz_fe_from_plain(fr, sum.limb, sum.limb);
    return sum;
}

wz_point test_multiple(const wz_group *g, const wz_scalar *k)
{
    wz_point point;
    wz_point_from_affine(g, &point, g->generator.word);
    wz_point_mul(g, &point, &point, k);
    return point;
}

wezk_context *test_cpu_context(unsigned threads, bool portable)
{
    wezk_context *ctx = test_context(TEST_CPU);
    wz_pool_destroy(ctx->pool);
    ctx->pool = wz_pool_create(threads);
    assert_non_null(ctx->pool);
    wz_tune(&ctx->tuning, &wz_knob_plain_cpu, portable);
    return ctx;
}
