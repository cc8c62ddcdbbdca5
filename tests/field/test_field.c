#include "base/bits.h"
#include "field/fq2.h"
#include "field/limbs.h"
#include "support/arithmetic.h"

static const wz_field *const FIELDS[] = {&wz_bn254_fq, &wz_bls12_381_fq, &wz_bn254_fr,
                                         &wz_bls12_381_fr};

/* Each field on each instruction set, the base fields first. */
enum { BASE_VARIANTS = 4, VARIANTS = 8, SAMPLES = 24 };

static wz_field variant(size_t index)
{
    return wz_field_copy(FIELDS[index / 2], index % 2);
}

static wz_fe from_hex(const char *hex)
{
    wz_fe out;
    test_from_hex(out.limb, WZ_MAX_LIMBS, hex);
    return out;
}

#define assert_same(f, a, b) assert_memory_equal(a, b, 8 * (f)->limbs)

/* The limits of the range and of the carries, then random elements. */
static wz_fe sample(const wz_field *f, size_t index)
{
    wz_fe a = {{index % 3}};
    uint64_t seed = (uint64_t)index << 32;
    if (index >= 3 && index < 5)
        wz_words_sub(f->limbs, a.limb, f->modulus, (wz_fe){{index - 2}}.limb);
    if (index == 5) wz_fe_copy(f, a.limb, f->one);
    if (index == 6 || index == 7) memset(a.limb, index == 6 ? 0xff : 0, 8 * (f->limbs - 1));
    if (index == 6 || index == 7) a.limb[f->limbs - 1] = f->modulus[f->limbs - 1] - 7 + index;
    if (index >= 8) test_random_element(&seed, f, a.limb);
    return a;
}

/* From Python's integers, with a = 3^1000 and b = 5^1000. */
static void known_answers(void **state)
{
    (void)state;
    static const struct {
        const char *modulus, *a, *sum, *difference, *product, *inverse;
    } known[] = {
        {"30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
         "2aad41e5a39de7660d52110b48bd745a0f85018b8e0a90e6b280c99585d7cd",
         "1b66b6907444db35e00eb9d7cd0df1a5bdf73c6c08db6d31a78cf11482705c3b",
         "1552f266383400c2a45c3000cb04e1a08da9382876b2727d61f89c95811850a6",
         "16925f5a6030aaaba6b8fe9833055fbd0eed814a44c6e3f1d2f0c274dc74ab4f",
         "1c166f58ea2e17b09036c57b288bf293660f2deb051cc94b707080810abb2082"},
        {"1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
         "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
         "12f06df7e649e7aca70bde45f46e1a044ae52050438ee62f"
         "dc54097af2e9ec2d09e6a3ee1540c34efd6ad455b4ac07e2",
         "9c3a993507c490783fa37162a9e4a7943b44dc6511cb243"
         "4895b2319d1599718778691294dd49ceef6f346f31554ec3",
         "21c207242979fb77f01ddbf7af23cb7ed9ea755427c075d"
         "08e18e23520d48c46da8decae4503ccf5167743c38031656",
         "89eed9436a77d6c3678ddda4e55bdf77103fc2ee70a7277"
         "fe7be1ae0a8b780d8e5e0dda2e42bf9c1cb42bcec28ef903",
         "5bcc8d789d4e9af1193f6384c180624e5499842b81b5b9b"
         "aac25adceaed402d9621b90272ba3951e6fb2104af460748"},
        {"30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
         "26f44d61c24604a14cc59683a87d0046270a5d570ffa5a390178733f6f873601",
         "1b9896cf167fe818ad79e7022ff936ccd9e8d31211cbea4993fda56d9a0b9cbb",
         "1ebb5818cda810033c1004e9f7f71624bf7ff53946f59972b114b7d5502cf46",
         "27830e48dbd9e36a6af064b32c2b93fef5171277538f0f4490810aea3c11e4c8",
         "262c550950690b3f8e8750cb80dac0c2cde441878f04394a3a4dc4bccb24f2b2"},
        {"73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
         "355079530de0b426e90d0bf47d1da943e801921169ee82f42e6bba1bdd9dbd8e",
         "13d02229770ba48ef3153323214773ef269c698a5b40e7f0d27d2a5cf935c79f",
         "56d0d07ca4b5c3bedf04e4c5d8f3de98a966ba98789c1df78a5a49dac205b37d",
         "3fabcf7d4d53d35118f189fa26b85498e00a1875fac3fddd863bad8f348af1dd",
         "6d9c1d99807899516b3bb9bf0ce12c30f31255b454ab87b6fe3e0529be828ba5"},
    };
    const uint64_t thousand = 1000;
    for (size_t i = 0; i < VARIANTS; i++) {
        wz_field field = variant(i), *f = &field;
        wz_fe a, b, got[5];
        wz_fe_from_u64(f, a.limb, 3);
        wz_fe_from_u64(f, b.limb, 5);
        wz_fe_pow(f, a.limb, a.limb, &thousand, 1);
        wz_fe_pow(f, b.limb, b.limb, &thousand, 1);
        got[0] = a;
        wz_fe_add(f, got[1].limb, a.limb, b.limb);
        wz_fe_sub(f, got[2].limb, a.limb, b.limb);
        wz_fe_mul(f, got[3].limb, a.limb, b.limb);
        wz_fe_invert(f, got[4].limb, a.limb);
        const char *expected[] = {known[i / 2].a, known[i / 2].sum, known[i / 2].difference,
                                  known[i / 2].product, known[i / 2].inverse};
        for (size_t j = 0; j < WZ_COUNT(got); j++) {
            wz_fe_to_plain(f, got[j].limb, got[j].limb);
            assert_same(f, got[j].limb, from_hex(expected[j]).limb);
        }
        assert_same(f, f->modulus, from_hex(known[i / 2].modulus).limb);
        assert_int_equal(f->bits, 64 * f->limbs - 63 + wz_log2_floor(f->modulus[f->limbs - 1]));
        assert_int_equal(f->two_adicity, __builtin_ctzll(f->modulus[0] - 1));
    }
}

/* a * b as integers modulo p, by doubling and adding. */
static wz_fe slow_product(const wz_field *f, const wz_fe *a, const wz_fe *b)
{
    wz_fe product = {0};
    for (unsigned bit = 64 * f->limbs; bit-- > 0;) {
        wz_fe_add(f, product.limb, product.limb, product.limb);
        if (b->limb[bit / 64] >> bit % 64 & 1) wz_fe_add(f, product.limb, product.limb, a->limb);
    }
    return product;
}

static void check_product(const wz_field *f, const wz_fe *a, const wz_fe *b)
{
    wz_fe product = *a;
    wz_fe_mul(f, product.limb, product.limb, b->limb);
    assert_int_equal(wz_fe_find_unreduced(f, product.limb, 1), 1);
    wz_fe_from_plain(f, product.limb, product.limb);
    assert_same(f, product.limb, slow_product(f, a, b).limb);
}

static void sums_and_products_at_the_limits(void **state)
{
    (void)state;
    wz_fe largest;
    memset(&largest, 0xff, sizeof largest);
    for (size_t i = 0; i < VARIANTS * SAMPLES; i++) {
        wz_field field = variant(i / SAMPLES), *f = &field;
        wz_fe a = sample(f, i % SAMPLES), t;
        check_product(f, &a, &largest);
        for (size_t j = 0; j < SAMPLES; j++) {
            wz_fe b = sample(f, j);
            check_product(f, &a, &b);
            wz_fe_add(f, t.limb, a.limb, b.limb);
            assert_int_equal(wz_fe_find_unreduced(f, t.limb, 1), 1);
            wz_fe_sub(f, t.limb, t.limb, b.limb);
            assert_same(f, t.limb, a.limb);
            assert_int_equal(wz_fe_equal(f, a.limb, b.limb), i % SAMPLES == j);
        }
        wz_fe_neg(f, t.limb, a.limb);
        assert_int_equal(wz_fe_is_zero(f, t.limb), i % SAMPLES == 0);
        wz_fe_add(f, t.limb, t.limb, a.limb);
        assert_true(wz_fe_is_zero(f, t.limb));
    }
}

static void check_inverse(const wz_field *f, const wz_fe *a)
{
    wz_fe t = *a;
    wz_fe_invert(f, t.limb, t.limb);
    assert_int_equal(wz_fe_find_unreduced(f, t.limb, 1), 1);
    if (wz_fe_is_zero(f, a->limb)) {
        assert_true(wz_fe_is_zero(f, t.limb));
        return;
    }
    wz_fe_mul(f, t.limb, t.limb, a->limb);
    assert_same(f, t.limb, f->one);
}

static void inverses(void **state)
{
    (void)state;
    for (size_t i = 0; i < WZ_COUNT(FIELDS); i++) {
        const wz_field *f = FIELDS[i];
        wz_fe power = {{1}}, a;
        for (size_t j = 0; j < 2000; j++) {
            a = sample(f, j);
            check_inverse(f, &a);
            check_inverse(f, &power);
            wz_fe_add(f, power.limb, power.limb, power.limb);
        }
    }
}

static void unreduced_values_are_found_at_any_alignment(void **state)
{
    (void)state;
    for (size_t i = 0; i < WZ_COUNT(FIELDS); i++) {
        const wz_field *f = FIELDS[i];
        size_t size = 8 * f->limbs;
        uint8_t room[1 + SAMPLES * sizeof(wz_fe)], *values = room + 1;
        for (size_t j = 0; j < SAMPLES; j++) memcpy(values + j * size, sample(f, j).limb, size);
        assert_int_equal(wz_fe_find_unreduced(f, values, SAMPLES), SAMPLES);
        assert_int_equal(wz_fe_find_unreduced(f, NULL, 0), 0);
        memset(values + (SAMPLES - 1) * size, 0xff, size);
        assert_int_equal(wz_fe_find_unreduced(f, values, SAMPLES), SAMPLES - 1);
        memcpy(values + 9 * size, f->modulus, size);
        assert_int_equal(wz_fe_find_unreduced(f, values, SAMPLES), 9);
    }
}

static void roots_of_unity_are_those_of_snarkjs_and_bellman(void **state)
{
    (void)state;
    static const struct {
        const wz_field *f;
        uint64_t generator;
        const char *root;
    } known[] = {
        {&wz_bn254_fr, 5, "2a3c09f0a58a7e8500e0a7eb8ef62abc402d111e41112ed49bd61b6e725b19f0"},
        {&wz_bls12_381_fr, 5, "0212d79e5b416b6f0fd56dc8d168d6c0c4024ff270b3e0941b788f500b912f1f"},
        {&wz_bls12_381_fr, 7, "16a2a19edfe81f20d09b681922c813b4b63683508c2280b93829971f439f0d2b"},
    };
    for (size_t i = 0; i < WZ_COUNT(known); i++) {
        const wz_field *f = known[i].f;
        wz_fe expected = from_hex(known[i].root), root;
        wz_fe_from_plain(f, expected.limb, expected.limb);
        for (unsigned log_n = f->two_adicity + 1; log_n-- > 0;) {
            wz_fe_root_of_unity(f, root.limb, known[i].generator, log_n);
            assert_same(f, root.limb, expected.limb);
            wz_fe_mul(f, expected.limb, expected.limb, expected.limb);
        }
    }
}

static void sample_fq2(const wz_field *f, uint64_t *out, size_t index)
{
    wz_fe_copy(f, out, sample(f, index % 10).limb);
    wz_fe_copy(f, out + f->limbs, sample(f, index / 10).limb);
}

#define assert_same_fq2(f, a, b) assert_memory_equal(a, b, 16 * (f)->limbs)

static void schoolbook(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    size_t n = f->limbs;
    wz_fe t;
    wz_fe_mul(f, out, a, b);
    wz_fe_mul(f, t.limb, a + n, b + n);
    wz_fe_sub(f, out, out, t.limb);
    wz_fe_mul(f, out + n, a, b + n);
    wz_fe_mul(f, t.limb, a + n, b);
    wz_fe_add(f, out + n, out + n, t.limb);
}

static void fq2_products_at_the_limits(void **state)
{
    (void)state;
    for (size_t i = 0; i < BASE_VARIANTS * 100; i++) {
        wz_field field = variant(i / 100), *f = &field;
        wz_fq2 a, b, got, expected;
        sample_fq2(f, a, i % 100);
        for (size_t j = 0; j < 100; j++) {
            sample_fq2(f, b, j);
            schoolbook(f, expected, a, b);
            wz_fq2_mul(f, b, a, b);
            assert_same_fq2(f, b, expected);
        }
        schoolbook(f, expected, a, a);
        wz_fq2_square(f, got, a);
        assert_same_fq2(f, got, expected);

        unsigned k = 1 + (unsigned)(i % 9);
        wz_fe_from_u64(f, b, k);
        wz_fe_copy(f, b + f->limbs, f->one);
        schoolbook(f, expected, a, b);
        wz_fq2_mul_xi(f, got, a, k);
        assert_same_fq2(f, got, expected);

        wz_fq2_invert(f, got, a);
        wz_fq2_mul(f, got, got, a);
        wz_fq2_mul(f, got, got, a);
        assert_same_fq2(f, got, a);
    }
}

/* -1 is no square in Fq, and the twist's xi + u is none in Fq2. */
static void square_roots(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * 100; i++) {
        const wz_curve *curve = i < 100 ? &wz_bn254 : &wz_bls12_381;
        const wz_field *f = curve->fq;
        wz_fq2 a, square, root;
        sample_fq2(f, a, i % 100);
        wz_fe_mul(f, square, a, a);
        assert_true(wz_fe_sqrt(f, root, square));
        wz_fe_mul(f, root, root, root);
        assert_same(f, root, square);
        wz_fe_neg(f, square, square);
        assert_int_equal(wz_fe_sqrt(f, root, square), i % 10 == 0);

        wz_fq2_square(f, square, a);
        assert_true(wz_fq2_sqrt(f, root, square));
        wz_fq2_square(f, root, root);
        assert_same_fq2(f, root, square);
        wz_fq2_mul_xi(f, square, square, curve->xi);
        assert_int_equal(wz_fq2_sqrt(f, root, square), i % 100 == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(sums_and_products_at_the_limits),
        cmocka_unit_test(inverses),
        cmocka_unit_test(unreduced_values_are_found_at_any_alignment),
        cmocka_unit_test(roots_of_unity_are_those_of_snarkjs_and_bellman),
        cmocka_unit_test(fq2_products_at_the_limits),
        cmocka_unit_test(square_roots),
    };
    return RUN_TESTS(tests);
}
