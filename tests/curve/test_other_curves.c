/* The arithmetic on curves that the library does not have. In each family, these have the other
 * twist and the other sign of z, so no code may take one of the three for another. */
#include <string.h>

#include "base/bits.h"
#include "curve/pairing.h"
#include "support/arithmetic.h"

enum { LIMBS = 4 };

/* What defines a curve. Beta is the cube root of unity that is G1's endo_x. */
typedef struct {
    wz_family family;
    wz_twist twist;
    uint64_t z;
    bool z_is_negative;
    unsigned xi, b;
    const char *q, *r, *beta, *g1[2], *g2[4];
} definition;

static const definition definitions[] = {
    {.family = WZ_FAMILY_BN,
     .twist = WZ_TWIST_M,
     .z = 0x4080000000000001,
     .z_is_negative = true,
     .xi = 13,
     .b = 2,
     .q = "2523648240000001ba344d80000000086121000000000013a700000000000013",
     .r = "2523648240000001ba344d8000000007ff9f800000000010a10000000000000d",
     .beta = "49b36240000000024909000000000006cd80000000000007",
     .g1 = {"2", "250302ffebbba33010362e088263d297ea59c95d7f139facbda38e675b303cf7"},
     .g2 = {"1ff9b8f20c2ad7dc842ff20012300d05b0b68a7aaa462090d2f15c8954d7f18b",
            "19785277f0b31334636f8f9737b68161445be00e0b77fccc3683ad4cfdc63ce7",
            "ed95fe18145966948d721e50e08b50bf7693277c1196e63b1c5401861f72f83",
            "16f7234bb4fe47f128a0febd8d2b2fd650f67da8f69a6ade041e6f0ce5fb877c"}},
    {.family = WZ_FAMILY_BLS12,
     .twist = WZ_TWIST_D,
     .z = 0x20000100d9f,
     .xi = 14,
     .b = 6,
     .q = "15555958bd50887000705aa4d99bd4099467a1f39f84b96ef8dafeffdd5dcb",
     .r = "10000201b3f828eee61a139f86c95d52e4732618c1",
     .beta = "15555958bd30886afc2e8a1c6d1fcb86e07247cfa1eeb39d996d4569ca3d2f",
     .g1 = {"407055d8c65f3c5e3e6755da4ddaec670264726ccb85f0984858780869889",
            "be829ceec1a9440a60a27b1e8135b01d4bb7a5c57571c998a1c6128fe4716"},
     .g2 = {"fd4fd6cf7dc1d20c66ea81c46eac56a4feb10ce5d219777160ca678e497ab",
            "114528c9c77e7c6526d4b9a6bc5b4a99467997d487cc8dda3009d37a7713e",
            "2b3799aabf142bad649428733f5a920edb74606d2735702749f222605f9e8",
            "da08289bca154aa993b4cdc8ecf9975f2fa012cd732ec7e87641d888febd9"}},
};

typedef struct {
    wz_curve curve;
    wz_field fq;
    wz_group g1, g2;
    wz_scalar r;
} derived_curve;

static wz_field derive_field(const char *modulus)
{
    wz_field f = {.limbs = LIMBS, .r_squared = {1}, .minus_inverse = 1};
    test_from_hex(f.modulus, LIMBS, modulus);
    f.bits = 64 * (LIMBS - 1) + wz_log2_floor(f.modulus[LIMBS - 1]) + 1;
    for (unsigned i = 0; i < 2 * 64 * LIMBS; i++) {
        if (i == 64 * LIMBS) wz_fe_copy(&f, f.one, f.r_squared);
        wz_fe_add(&f, f.r_squared, f.r_squared, f.r_squared);
    }
    for (unsigned i = 0; i < 6; i++) f.minus_inverse *= 2 + f.modulus[0] * f.minus_inverse;
    return f;
}

static void read_elements(const wz_field *f, uint64_t *out, const char *const *hex, size_t count)
{
    for (size_t i = 0; i < count; i++, out += LIMBS) {
        test_from_hex(out, LIMBS, hex[i]);
        wz_fe_from_plain(f, out, out);
    }
}

/* a^((q - 1) / 6), where q is 1 modulo 6. */
static void frobenius_constant(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    memset(out, 0, sizeof(wz_fq2));
    wz_fe_copy(f, out, f->one);
    unsigned remainder = 0; /* Long division gives the exponent's bits from the top. */
    for (unsigned bit = f->bits; bit-- > 0; remainder %= 6) {
        remainder = 2 * remainder + (f->modulus[bit / 64] >> bit % 64 & 1);
        wz_fq2_square(f, out, out);
        if (remainder >= 6) wz_fq2_mul(f, out, out, a);
    }
}

static void derive(derived_curve *out, const definition *given)
{
    *out = (derived_curve){.fq = derive_field(given->q)};
    const wz_field *f = &out->fq;
    wz_curve *curve = &out->curve;
    *curve = (wz_curve){.fq = f,
                        .g1 = &out->g1,
                        .g2 = &out->g2,
                        .family = given->family,
                        .twist = given->twist,
                        .z = given->z,
                        .z_is_negative = given->z_is_negative,
                        .xi = given->xi};
    test_from_hex(out->r.limb, LIMBS, given->r);

    wz_fq2 xi = {0};
    wz_fe_from_u64(f, xi, given->xi);
    wz_fe_copy(f, xi + LIMBS, f->one);
    frobenius_constant(f, curve->frobenius[0], xi);
    for (size_t i = 1; i < WZ_COUNT(curve->frobenius); i++)
        wz_fq2_mul(f, curve->frobenius[i], curve->frobenius[i - 1], curve->frobenius[0]);

    out->g1 = (wz_group){.curve = curve, .fq = f, .degree = 1};
    wz_fe_from_u64(f, out->g1.b, given->b);
    read_elements(f, out->g1.generator.word, given->g1, 2);
    read_elements(f, out->g1.endo_x, &given->beta, 1);
    wz_fe_copy(f, out->g1.endo_y, f->one);

    out->g2 = (wz_group){.curve = curve, .fq = f, .degree = 2};
    read_elements(f, out->g2.generator.word, given->g2, 4);
    bool d_type = given->twist == WZ_TWIST_D;
    if (d_type) wz_fq2_invert(f, xi, xi);
    wz_fq2_scale(f, out->g2.b, xi, out->g1.b);
    (d_type ? wz_fq2_copy : wz_fq2_invert)(f, out->g2.endo_x, curve->frobenius[1]);
    (d_type ? wz_fq2_copy : wz_fq2_invert)(f, out->g2.endo_y, curve->frobenius[2]);
}

static wz_affine multiple(const wz_group *g, uint64_t k)
{
    wz_point point = test_multiple(g, &(wz_scalar){{k}});
    wz_affine out;
    wz_point_to_affine(g, out.word, &point);
    return out;
}

static void check_subgroup(const wz_group *g, const wz_scalar *r)
{
    assert_int_equal(wz_affine_check(g, multiple(g, 12345).word, true), WZ_POINT_VALID);
    for (uint64_t x = 1, found = 0; found < 4; x++) {
        wz_affine any = {0};
        wz_fe_from_u64(g->fq, any.word, x);
        if (!wz_affine_solve_y(g, any.word)) continue;
        wz_point point;
        wz_point_from_affine(g, &point, any.word);
        wz_point_mul(g, &point, &point, r);
        assert_int_equal(wz_affine_in_subgroup(g, any.word), wz_point_is_infinity(g, &point));
        found++;
    }
}

static void subgroup_checks_agree_with_the_order(void **state)
{
    (void)state;
    for (size_t i = 0; i < WZ_COUNT(definitions); i++) {
        derived_curve c;
        derive(&c, &definitions[i]);
        check_subgroup(&c.g1, &c.r);
        check_subgroup(&c.g2, &c.r);
    }
}

static wz_fq12 pair_multiples(const wz_curve *curve, uint64_t a, uint64_t b)
{
    wz_affine p = multiple(curve->g1, a), q = multiple(curve->g2, b);
    wz_fq12 value;
    wz_pairing(curve, &value, &(wz_pair){.g1 = p.word, .g2 = q.word}, 1);
    return value;
}

static void pairings_are_bilinear_and_not_trivial(void **state)
{
    (void)state;
    for (size_t i = 0; i < WZ_COUNT(definitions); i++) {
        derived_curve c;
        derive(&c, &definitions[i]);
        wz_fq12 product = pair_multiples(&c.curve, 6, 35), other = pair_multiples(&c.curve, 11, 13);
        assert_false(wz_fq12_equal(&c.curve, &product, &other));
        wz_fq12_mul(&c.curve, &product, &product, &other);
        wz_fq12 expected = pair_multiples(&c.curve, 6 * 35 + 11 * 13, 1);
        assert_true(wz_fq12_equal(&c.curve, &product, &expected));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(subgroup_checks_agree_with_the_order),
        cmocka_unit_test(pairings_are_bilinear_and_not_trivial),
    };
    return RUN_TESTS(tests);
}
