#include "base/bits.h"
#include "curve/glv.h"
#include "support/arithmetic.h"

#define assert_same_point(g, a, b)                                                                 \
    assert_memory_equal(affine(g, a).word, affine(g, b).word, sizeof(wz_affine))

static wz_affine affine(const wz_group *g, const wz_point *a)
{
    wz_affine out = {0};
    wz_point_to_affine(g, out.word, a);
    return out;
}

static wz_scalar order(const wz_group *g)
{
    wz_scalar r;
    wz_fe_copy(g->fr, r.limb, g->fr->modulus);
    return r;
}

static wz_scalar small(const wz_group *g, int value)
{
    wz_scalar k = {{value < 0 ? -value : value}};
    if (value < 0) wz_fe_neg(g->fr, k.limb, k.limb);
    return k;
}

static wz_point small_multiple(const wz_group *g, int value)
{
    wz_scalar k = small(g, value);
    return test_multiple(g, &k);
}

static void names_and_sizes(void **state)
{
    (void)state;
    assert_string_equal(wezk_curve_name(WEZK_BN254), "bn254");
    assert_string_equal(wezk_curve_name(WEZK_BLS12_381), "bls12-381");
    assert_int_equal(wezk_point_bytes(WEZK_BN254, WEZK_G1), 64);
    assert_int_equal(wezk_point_bytes(WEZK_BN254, WEZK_G2), 128);
    assert_int_equal(wezk_point_bytes(WEZK_BLS12_381, WEZK_G1), WEZK_MAX_G1_BYTES);
    assert_int_equal(wezk_point_bytes(WEZK_BLS12_381, WEZK_G2), WEZK_MAX_G2_BYTES);

    struct {
        wezk_curve curve;
        wezk_group group;
    } unset;
    memset(&unset, 0, sizeof unset);
    assert_null(wezk_curve_name(unset.curve));
    assert_int_equal(wezk_point_bytes(unset.curve, WEZK_G1), 0);
    assert_int_equal(wezk_point_bytes(WEZK_BN254, unset.group), 0);
}

static void generators_begin_as_in_a_zkey(void **state)
{
    (void)state;
    assert_memory_equal(wz_bn254.g1->generator.word, "\x9d\x0d\x8f\xc5\x8d\x43\x5d\xd3", 8);
    assert_memory_equal(wz_bls12_381.g1->generator.word, "\x16\x0c\x53\xfd\x90\x87\xb3\x5c", 8);
}

/* From affine arithmetic on Python's integers: (2^256 - 1) times each generator. */
static void known_multiples(void **state)
{
    (void)state;
    static const char *const known[TEST_GROUPS][4] = {
        {"2f588cffe99db877a4434b598ab28f81e0522910ea52b45f0adaa772b2d5d352",
         "12f42fa8fd34fb1b33d8c6a718b6590198389b26fc9d8808d971f8b009777a97"},
        {"2fca16fc43f7283679e062bfc2bbf54f708772c60b0f4b45358613c3eca37113",
         "18c1beedba41ddf9af588015b878aca9dc39ab7c42f25492229ae1796076ab3f",
         "1edc0a927e4e6907abe201f714d3d89d7f0dbb7001293d37ff1233d208208404",
         "2c64a7dba9f4202c9a4bd4089bcf281c4c7c90c80efa266bbb36256e82047ceb"},
        {"16ea601ca88f7d3489479129b258960b4c1df37194d30803"
         "627c30c34252679a0ada1a51bc7a4006a4f0564050d31746",
         "39e394a6f95c4a2f27bf38f950b2af8d2aa8e0c4a1ffbe9"
         "ca518d1bedb573e310fba8f436aec3a3c8f2655fad5e2013"},
        {"1894914549a2c52cf2780a07ca06db9147bf7b6a8ca3bc54"
         "915a6b3173986be41448500d2f103b6b51c59d71cb8ffcff",
         "103fce7f3245b093eb614cb59dadb177f3462b162204f785"
         "dda90bdc1b5a34bf93ad1b41289bea4a9a944887974cfda2",
         "a37200b9f3309d4c123ef920f20424e10d075f130057e3d"
         "4e7390b4eaca02d59e46171ef74907370b6277418252ff88",
         "170fc445500aeebc2a728d9c10a760f94e40760914934302"
         "84434c67e1bd5561516c1ad102430cd7c115fe7903e95e96"},
    };
    wz_scalar k;
    memset(&k, 0xff, sizeof k);
    for (size_t i = 0; i < 2 * TEST_GROUPS; i++) {
        wz_group_room room;
        const wz_group *g = wz_group_copy(&room, test_group(i / 2), i % 2);
        wz_affine expected, plain;
        for (size_t j = 0; j < 2 * g->degree; j++)
            test_from_hex(expected.word + j * g->fq->limbs, g->fq->limbs, known[i / 2][j]);

        wz_point open = test_multiple(g, &k), secret = small_multiple(g, 1);
        wz_point_mul_secret(g, &secret, &secret, &k);
        assert_same_point(g, &secret, &open);
        wz_affine_to_plain(g, plain.word, affine(g, &open).word);
        assert_memory_equal(plain.word, expected.word, wz_affine_bytes(g));
    }
}

/* All sums of -2P .. 2P, so with infinite, equal and opposite operands, in every formula. */
static void small_multiples_add_as_integers(void **state)
{
    (void)state;
    for (size_t index = 0; index < TEST_GROUPS; index++) {
        const wz_group *g = test_group(index);
        wz_point table[9], *multiple = table + 4, sum;
        for (int i = -4; i <= 4; i++) multiple[i] = small_multiple(g, i);
        for (int i = -2; i <= 2; i++) {
            /* The same point in other coordinates. */
            wz_point a = small_multiple(g, i + 7), back = small_multiple(g, -7);
            wz_point_add(g, &a, &a, &back);
            for (int j = -2; j <= 2; j++) {
                wz_point_add(g, &sum, &a, &multiple[j]);
                assert_same_point(g, &sum, &multiple[i + j]);
                wz_point_add_affine(g, &sum, &a, affine(g, &multiple[j]).word);
                assert_same_point(g, &sum, &multiple[i + j]);
                wz_point_add_secret(g, &sum, &a, &multiple[j]);
                assert_same_point(g, &sum, &multiple[i + j]);
                assert_int_equal(wz_point_equal(g, &a, &multiple[j]), i == j);

                wz_scalar k = small(g, j);
                wz_point_mul_secret(g, &sum, &a, &k);
                assert_same_point(g, &sum, &multiple[i * j]);
            }
            wz_point_double(g, &sum, &a);
            assert_same_point(g, &sum, &multiple[2 * i]);
            wz_point_neg(g, &sum, &a);
            assert_same_point(g, &sum, &multiple[-i]);
            assert_int_equal(wz_affine_is_infinity(g, affine(g, &a).word), i == 0);
        }
    }
}

static void many_points_become_affine_at_once(void **state)
{
    (void)state;
    const int logs[] = {0, 5, -1, 0, 0, 5, 9, 0};
    for (size_t index = 0; index < TEST_GROUPS; index++) {
        const wz_group *g = test_group(index);
        wz_point points[WZ_COUNT(logs)];
        uint64_t packed[WZ_COUNT(logs) * 4 * WZ_MAX_LIMBS];
        for (size_t i = 0; i < WZ_COUNT(logs); i++) points[i] = small_multiple(g, logs[i]);
        for (size_t count = 0; count <= WZ_COUNT(logs); count++) {
            wz_points_to_affine(g, packed, points, count);
            for (size_t i = 0; i < count; i++)
                assert_memory_equal(packed + i * wz_affine_words(g), affine(g, &points[i]).word,
                                    wz_affine_bytes(g));
        }
    }
}

static wz_affine random_point_of_the_curve(const wz_group *g, uint64_t *seed)
{
    wz_affine p = {0};
    do {
        for (size_t i = 0; i < g->degree; i++)
            test_random_element(seed, g->fq, p.word + i * g->fq->limbs);
    } while (!wz_affine_solve_y(g, p.word));
    return p;
}

static void check_membership(const wz_group *g, const wz_point *p)
{
    wz_scalar r = order(g);
    wz_point multiple;
    wz_point_mul(g, &multiple, p, &r);
    assert_true(wz_affine_on_curve(g, affine(g, p).word));
    assert_int_equal(wz_affine_in_subgroup(g, affine(g, p).word),
                     wz_point_is_infinity(g, &multiple));
}

static void subgroup_tests_agree_with_multiplying_by_r(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (size_t i = 0; i < 6 * TEST_GROUPS; i++) {
        const wz_group *g = test_group(i % TEST_GROUPS);
        wz_scalar k, r = order(g);
        test_random_element(&seed, g->fr, k.limb);
        wz_point member = test_multiple(g, &k), any, cofactor_part;
        wz_point_from_affine(g, &any, random_point_of_the_curve(g, &seed).word);
        wz_point_mul(g, &cofactor_part, &any, &r);
        assert_int_equal(wz_point_is_infinity(g, &cofactor_part), g == wz_bn254.g1);
        check_membership(g, &member);
        check_membership(g, &any);
        check_membership(g, &cofactor_part);
    }

    /* (0, 2) has order three, and the endomorphism fixes it. */
    const wz_group *g = wz_bls12_381.g1;
    wz_affine third = {0};
    assert_true(wz_affine_solve_y(g, third.word));
    assert_int_equal(wz_affine_check(g, third.word, true), WZ_POINT_OUTSIDE_SUBGROUP);
}

static wz_point_fault fault_of(const wz_group *g, const wz_affine *plain, bool subgroup)
{
    uint8_t bytes[1 + sizeof *plain];
    memcpy(bytes + 1, plain, sizeof *plain);
    wz_affine point, back;
    wz_point_fault fault = wz_affine_from_plain(g, point.word, bytes + 1, subgroup);
    if (fault != WZ_POINT_VALID) return fault;
    wz_affine_to_plain(g, back.word, point.word);
    assert_memory_equal(back.word, plain->word, wz_affine_bytes(g));
    return fault;
}

static void each_refusal_has_its_reason(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (size_t index = 0; index < TEST_GROUPS; index++) {
        const wz_group *g = test_group(index);
        wz_affine good = {0}, bad;
        assert_int_equal(fault_of(g, &good, true), WZ_POINT_VALID);
        wz_affine_to_plain(g, good.word, g->generator.word);
        assert_int_equal(fault_of(g, &good, true), WZ_POINT_VALID);

        for (size_t i = 0; i < wz_affine_words(g); i += g->fq->limbs) {
            bad = good;
            bad.word[i]++;
            assert_int_equal(fault_of(g, &bad, false), WZ_POINT_OFF_CURVE);
            bad = (wz_affine){0};
            wz_fe_copy(g->fq, bad.word + i, g->fq->modulus);
            assert_int_equal(fault_of(g, &bad, false), WZ_POINT_UNREDUCED);
            assert_int_equal(wz_affine_check(g, bad.word, false), WZ_POINT_UNREDUCED);
        }
        wz_affine_to_plain(g, bad.word, random_point_of_the_curve(g, &seed).word);
        assert_int_equal(fault_of(g, &bad, false), WZ_POINT_VALID);
        assert_int_equal(fault_of(g, &bad, true),
                         index == 0 ? WZ_POINT_VALID : WZ_POINT_OUTSIDE_SUBGROUP);
    }
    assert_string_equal(wz_point_fault_text(WZ_POINT_OFF_CURVE), "is not on the curve");
}

static void check_split(const wz_curve *curve, const wz_scalar *k)
{
    const wz_field *fr = curve->fr;
    wz_half halves[2];
    wz_glv_split(&curve->glv, halves, k);
    wz_scalar h[2];
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(halves[i].magnitude[1] >> (WZ_GLV_BITS - 64), 0);
        h[i] = (wz_scalar){{halves[i].magnitude[0], halves[i].magnitude[1]}};
        if (halves[i].negative) wz_fe_neg(fr, h[i].limb, h[i].limb);
    }
    wz_fe_from_plain(fr, h[1].limb, h[1].limb);
    wz_fe_mul(fr, h[1].limb, h[1].limb, curve->glv.lambda.limb);
    wz_fe_add(fr, h[0].limb, h[0].limb, h[1].limb);
    assert_memory_equal(&h[0], k, sizeof *k);
}

static void scalars_split_into_short_halves(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (size_t index = 0; index < TEST_GROUPS; index += 2) {
        const wz_group *g = test_group(index);
        const wz_scalar *lambda = &g->curve->glv.lambda;
        wz_point image = small_multiple(g, 1), multiple = test_multiple(g, lambda);
        wz_point_endomorphism(g, &image, &image);
        assert_same_point(g, &image, &multiple);
        assert_memory_equal(g->endo_y, g->fq->one, 8 * g->fq->limbs);

        check_split(g->curve, lambda);
        wz_scalar k, power = {{1}};
        for (int i = -10000; i < 10000; i++) {
            k = small(g, i);
            check_split(g->curve, &k);
            test_random_element(&seed, g->fr, k.limb);
            check_split(g->curve, &k);
            wz_fe_add(g->fr, power.limb, power.limb, power.limb);
            check_split(g->curve, &power);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_sizes),
        cmocka_unit_test(generators_begin_as_in_a_zkey),
        cmocka_unit_test(known_multiples),
        cmocka_unit_test(small_multiples_add_as_integers),
        cmocka_unit_test(many_points_become_affine_at_once),
        cmocka_unit_test(subgroup_tests_agree_with_multiplying_by_r),
        cmocka_unit_test(each_refusal_has_its_reason),
        cmocka_unit_test(scalars_split_into_short_halves),
    };
    return RUN_TESTS(tests);
}
