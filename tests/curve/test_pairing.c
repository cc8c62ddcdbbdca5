#include "base/bits.h"
#include "curve/pairing.h"
#include "support/arithmetic.h"

static const wz_curve *const CURVES[] = {&wz_bn254, &wz_bls12_381};

/* vk_alpha_1, vk_beta_2 and vk_alphabeta_12 of two keys that snarkjs 0.7.6 exported. */
static const struct {
    const char *alpha[2], *beta[4], *value[12];
} KNOWN[] = {
    {{"2a16fa374c6014174117a83858c7fff94647c9fde17cd76bf8fb4f79cea26b13",
      "158bb50488a007d701d8d89f37d3fb633d3a826c2f0feef019230cd6ae3243e4"},
     {"2a0ec658ef16bf1c741ba99ed12344884cbc042b4746c92100eab2ba2b1591c0",
      "c82de5c17a350fa89ada2ae7834de150a3fe41419ccf287d7389bb8917224c0",
      "c431d0a0820573fbe88b7ad9e3c68dbca13e1a709f12795889a58999aafd86",
      "192fa250240ff2f6352c82e397e7eed079b75c91bb39b64b76e71facef34872d"},
     {"2c06b0e0164f8260cb920e90760cf6a7b96cc6fd7c700f53b2684c3891f0a8ac",
      "2f6d7a9147f932f6ad13047b3d7da437499bbec85053cc8c98c38981b7ab46dd",
      "24c2c6e30db8199e5879b89dcd08cd33e3431c7f76968cf46fe3ed6a416f49dc",
      "1487dc761e56f1f6f97c9dac77fcd7980818de36c971290d7ff08e6f709374a8",
      "b1f52d62709bfe91e1c2f28be306c457c3df53e4097710c1e5d80cb7dfa68a3",
      "20efe27a1bb890c20849a26f34aebd295fc1f195c6bef0176a96b162dd5558b9",
      "a410b8ee318dfa84bf1353ae36b1f205900054a73cf99c503bda5046e1f1083",
      "2b9741017613d7e94af5c86c80996e5a1b3ceb8d84b21d8c6cb95ae93cccbe1",
      "16cbe044c7a6c99f092465b06249ffa67d92ef4b59d684677264482c49068a96",
      "8ccdb9162eee2fe5f197973ba7aa05e9aa436f2905b0fa1bf06d700d5cc2e92",
      "22e48f89d46363049b170df4e698f1055a5e0cf1c108dafcb974808e439b91aa",
      "1ef058dc1187e349e09cb577ad31a10174557c949f23548fa9451b7d88e7ebb3"}},
    {{"189eac0943204a8d8e3814f9dd7272e2bce50aa37765d919"
      "ac16058beb45daf13da93f4267a1dde3963d1a8be315268c",
      "4cecd6aac1040d855aa8be4f265b9531de51d0c1c825a6"
      "6329c6570482d6de5dc96e8c333d1007a2c379e4714efec3"},
     {"631ecfbc498604a9a772c10dfa9f6abf3aadf98f4c91993"
      "37f7a63eeb9fa5b613e0f8b5bb414120ea85ff45641fa336",
      "920498dfc1a8b3294c03cfad720041959bf5c4cdf211c4c"
      "b41ff0414a712c85895e200b4c23a904f5504798bc6220be",
      "17bb80dafcf9c40e2f3726293058e32565acca39dd6d99f8"
      "c80688519567d7b7ab2c6fc07824ae5b170ab75765d81261",
      "4b25b469c6e0f57d2eee33b043ad66222bebb1245e4060d"
      "8ca05f74fd392241d66cf78f2d4b2d459ba07ba7f56fb6eb"},
     {"271cd59f90a05bd4239f134ea04565713d879c32fd87404"
      "290f683e80e9a79c8b82fe6bacbfbe1cd941b59661f19bf8",
      "e05456c6e219d2335cc589b52eef82485230ea920c519e6"
      "ddc4b5bf7be0e5142e74144beb93e586fa1c977603d6511c",
      "121b0fa8126d102ff57ab6c22dca99323df250a860b7005c"
      "648591633bcfc14470ddeec0b06fcf4ff14f0e468145ef7b",
      "913eec2812c840689086020200fa6dbbd00f9dbee0b86bb"
      "811014fdad4ed992f833b839128a87f137bdb7d6425503a3",
      "89902dcca83544461d2b9211d1b42378b5b1c602eab7192"
      "639f026cb6fdaaf07adc23940e4024fa0c2c692defc9c39b",
      "93c2be121f926346982cd964a8fea1709288c66abf89d2d"
      "b16cfc69e8fd97ff01af0aeca906e38aa56a858af1eb42ed",
      "d359c9c2ae3d6e011410ca40ffcd0c3e11d1e2b8bbe5b1e"
      "940df602f5be23c6b09c8f784d7161dcd8f3fcb0e207d08c",
      "a9812c8210b798d76064707070b7e13e78285b90b56c4a6"
      "e3f775f6914f0f157d9a8fc7bccf1236c62a19279bf52f05",
      "11ac5bac321f6f529b4840d23f9f736514c8c266f1b181e3"
      "54340c03050fc7d9c3313207c0cdb5eb4af1bcc503e3ec63",
      "4fcc51329852f700ed7680ba4588a624918a4f3cd3e7ff"
      "074ae5ffa1094ac962fb15457e963937608a03ab5dfd7464",
      "3cd71f38d872518bc328e7dea3bd4f5a6b3872e3189d1fe"
      "99c4a6ed8b583bf91d4f7a53026231232a2cae976cf171cb",
      "b7c160c5e263a27f64daef62f416e8c24f94d349b5c47d8"
      "81ade8a29256cf9264d4394e014337c55ebfb6d5b1b6c2f1"}},
};

static bool pairs_to(const wz_curve *curve, const wz_pair *pairs, size_t count,
                     const wz_fq12 *expected)
{
    wz_fq12 value;
    wz_pairing(curve, &value, pairs, count);
    return wz_fq12_equal(curve, &value, expected);
}

static void read_numbers(const wz_curve *curve, uint64_t *out, const char *const *hex, size_t count)
{
    size_t limbs = curve->fq->limbs;
    for (size_t i = 0; i < count; i++) test_from_hex(out + i * limbs, limbs, hex[i]);
}

static wz_affine read_point(const wz_group *g, const char *const *hex)
{
    wz_affine point;
    read_numbers(g->curve, point.word, hex, 2 * g->degree);
    assert_int_equal(wz_affine_from_plain(g, point.word, point.word, true), WZ_POINT_VALID);
    return point;
}

static void values_are_those_of_snarkjs(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * WZ_COUNT(CURVES); i++) {
        wz_curve curve = *CURVES[i / 2];
        wz_group_room room;
        curve.g2 = wz_group_copy(&room, curve.g2, i % 2);
        curve.fq = curve.g2->fq;
        wz_affine alpha = read_point(curve.g1, KNOWN[i / 2].alpha);
        wz_affine beta = read_point(curve.g2, KNOWN[i / 2].beta);
        uint64_t got[12 * WZ_MAX_LIMBS], expected[12 * WZ_MAX_LIMBS];
        read_numbers(&curve, expected, KNOWN[i / 2].value, 12);

        wz_fq12 value;
        wz_pairing(&curve, &value, &(wz_pair){alpha.word, beta.word}, 1);
        wz_fq12_to_plain(&curve, got, &value);
        assert_memory_equal(got, expected, 12 * 8 * curve.fq->limbs);

        wz_lines lines;
        wz_lines_prepare(&curve, &lines, beta.word);
        wz_pair prepared = {alpha.word, .lines = &lines};
        assert_true(pairs_to(&curve, &prepared, 1, &value));
        assert_false(wz_pairing_is_one(&curve, &prepared, 1));
    }
}

static wz_affine multiple(const wz_group *g, const wz_scalar *k)
{
    wz_point point = test_multiple(g, k);
    wz_affine out;
    wz_point_to_affine(g, out.word, &point);
    return out;
}

/* The product of e(a_i P, b_i Q) is e(sum of a_i b_i P, Q). */
static void check_products(const wz_curve *curve)
{
    enum { PAIRS = WZ_PAIRS_AT_ONCE };
    const wz_field *fr = curve->fr;
    uint64_t seed = 1;
    wz_affine p[PAIRS], q[PAIRS];
    wz_pair pairs[PAIRS];
    wz_scalar a, b, sum = {0};
    wz_lines lines;
    assert_true(wz_pairing_is_one(curve, NULL, 0));
    for (size_t i = 0; i < PAIRS; i++) {
        test_random_element(&seed, fr, a.limb);
        test_random_element(&seed, fr, b.limb);
        p[i] = multiple(curve->g1, &a);
        q[i] = multiple(curve->g2, &b);
        pairs[i] = (wz_pair){p[i].word, q[i].word, i == 1 ? &lines : NULL};
        if (i == 1) wz_lines_prepare(curve, &lines, q[i].word);
        wz_fe_from_plain(fr, a.limb, a.limb);
        wz_fe_mul(fr, a.limb, a.limb, b.limb);
        wz_fe_add(fr, sum.limb, sum.limb, a.limb);

        wz_fq12 expected;
        wz_affine total = multiple(curve->g1, &sum);
        wz_pairing(curve, &expected, &(wz_pair){total.word, curve->g2->generator.word}, 1);
        assert_true(pairs_to(curve, pairs, i + 1, &expected));
        assert_false(pairs_to(curve, pairs, i, &expected));
    }
}

static void products_are_bilinear(void **state)
{
    (void)state;
    for (size_t i = 0; i < WZ_COUNT(CURVES); i++) check_products(CURVES[i]);
}

static void infinity_and_opposites_give_one(void **state)
{
    (void)state;
    for (size_t i = 0; i < WZ_COUNT(CURVES); i++) {
        const wz_curve *curve = CURVES[i];
        const uint64_t *p = curve->g1->generator.word, *q = curve->g2->generator.word;
        wz_affine infinity = {0}, minus_q;
        wz_affine_neg(curve->g2, minus_q.word, q);
        wz_lines none;
        wz_lines_prepare(curve, &none, infinity.word);
        wz_pair pairs[] = {
            {infinity.word, q}, {p, infinity.word}, {p, NULL, &none}, {p, q}, {p, minus_q.word}};
        for (size_t count = 1; count <= WZ_COUNT(pairs); count++)
            assert_int_equal(wz_pairing_is_one(curve, pairs, count), count != 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_those_of_snarkjs),
        cmocka_unit_test(products_are_bilinear),
        cmocka_unit_test(infinity_and_opposites_give_one),
    };
    return RUN_TESTS(tests);
}
