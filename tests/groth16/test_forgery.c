/* Each key that is refused as forgeable, with the forgery that shows it. */
#include <stdlib.h>

#include "base/bits.h"
#include "groth16/circuit/circuit.h"
#include "groth16/point_checks.h"
#include "groth16/vkey.h"
#include "support/arithmetic.h"
#include "support/groth16.h"

/* The points of a key with two public signals, and then both generators. */
enum { ALPHA, IC0, IC1, IC2, G1, BETA, GAMMA, DELTA, G2, POINTS };

/* A forger has only a key's points, and small multiples of them to add up. */
typedef int combination[POINTS];

typedef struct {
    const char *words;        /* of the refusal */
    int point, factor, other; /* the flaw: point = factor * other */
    /* A proof for these signals; all zero where the forger also needs the proving key. */
    int signals[2];
    combination a, b, c;
} flaw;

static const flaw flaws[] = {
    {"delta equals its gamma",
     DELTA,
     1,
     GAMMA,
     {5, 7},
     {[ALPHA] = 1},
     {[BETA] = 1},
     {[IC0] = -1, [IC1] = -5, [IC2] = -7}},
    {"delta equals its gamma",
     DELTA,
     -1,
     GAMMA,
     {5, 7},
     {[ALPHA] = 1},
     {[BETA] = 1},
     {[IC0] = 1, [IC1] = 5, [IC2] = 7}},
    {"delta equals its gamma",
     GAMMA,
     16,
     DELTA,
     {1, 0},
     {[ALPHA] = 1},
     {[BETA] = 1},
     {[IC0] = -16, [IC1] = -16}},
    {"beta equals its gamma",
     BETA,
     3,
     GAMMA,
     {2, 0},
     {[ALPHA] = 3, [IC0] = 1, [IC1] = 2},
     {[GAMMA] = 1, [DELTA] = 1},
     {[ALPHA] = 3, [IC0] = 1, [IC1] = 2}},
    {"delta equals its beta",
     BETA,
     -2,
     DELTA,
     {0, 9},
     {[IC0] = 1, [IC2] = 9},
     {[GAMMA] = 1},
     {[ALPHA] = 2}},
    {"IC[0] is the point at infinity",
     IC0,
     0,
     G1,
     {0, 0},
     {[ALPHA] = 1},
     {[BETA] = 1, [DELTA] = 1},
     {[ALPHA] = 1}},
    {"IC[0] equals alpha",
     IC0,
     1,
     ALPHA,
     {0, 0},
     {[ALPHA] = 1},
     {[BETA] = 1, [GAMMA] = 1, [DELTA] = 1},
     {[ALPHA] = 1}},
    {"IC[2] equals IC[0]",
     IC0,
     -4,
     IC2,
     {0, 4},
     {[ALPHA] = 1},
     {[BETA] = 1, [DELTA] = 1},
     {[ALPHA] = 1}},
    {"IC[1] is the point at infinity", IC1, 0, G1},
    {"IC[2] equals IC[1]", IC2, 1, IC1},
    {"alpha is no secret", ALPHA, 1, G1},
    {"beta is no secret", BETA, -1, G2},
    {"delta is no secret", DELTA, 2, G2},
};

static const wz_group *group_of(const wz_curve *curve, int point)
{
    return point <= G1 ? curve->g1 : curve->g2;
}

static wz_point combine(const wz_curve *curve, const wz_group *g, const wz_point *points,
                        const int *factors)
{
    wz_point sum = {{0}}, term;
    for (int i = 0; i < POINTS; i++) {
        if (group_of(curve, i) != g) continue;
        wezk_scalar bytes = wezk_scalar_from_int(curve->id, factors[i]);
        wz_scalar factor = wz_scalar_load(&bytes);
        wz_point_mul(g, &term, &points[i], &factor);
        wz_point_add(g, &sum, &sum, &term);
    }
    return sum;
}

static void draw_points(uint64_t *seed, const wz_curve *curve, wz_point *points)
{
    for (int i = 0; i < POINTS; i++) {
        wz_scalar k = {{1}};
        if (i != G1 && i != G2) test_random_element(seed, curve->fr, k.limb);
        points[i] = test_multiple(group_of(curve, i), &k);
    }
}

static wezk_vkey *make_key(wezk_context *ctx, const wz_curve *curve, const wz_point *points)
{
    uint64_t ic[3 * 2 * WZ_MAX_LIMBS] = {0};
    wz_key_data data = {.parts = {.curve = curve, .publics = 2},
                        .ic = wz_source_memory(ic, 3 * wz_affine_bytes(curve->g1))};
    for (int i = 0; i < 3; i++)
        wz_point_to_affine(curve->g1, ic + i * wz_affine_words(curve->g1), &points[IC0 + i]);
    wz_point_to_affine(curve->g1, data.fixed[WZ_ALPHA_1].word, &points[ALPHA]);
    wz_point_to_affine(curve->g2, data.fixed[WZ_BETA_2].word, &points[BETA]);
    wz_point_to_affine(curve->g2, data.fixed[WZ_GAMMA_2].word, &points[GAMMA]);
    wz_point_to_affine(curve->g2, data.fixed[WZ_DELTA_2].word, &points[DELTA]);
    wezk_vkey *vkey;
    assert_ok(ctx, wz_vkey_create(ctx, &vkey, &data));
    return vkey;
}

static wezk_status verify_forgery(wezk_context *ctx, const wz_curve *curve, const wz_point *points,
                                  const flaw *f)
{
    wezk_proof proof = {.curve = curve->id};
    const int *factors[] = {f->a, f->b, f->c};
    for (int i = 0; i < WZ_PROOF_POINTS; i++) {
        wz_point point = combine(curve, wz_proof_group(curve, i), points, factors[i]);
        wz_point_to_plain(wz_proof_group(curve, i), (uint8_t *)&proof + wz_proof_offset(i), &point);
    }
    wezk_scalar signals[] = {wezk_scalar_from_int(curve->id, f->signals[0]),
                             wezk_scalar_from_int(curve->id, f->signals[1])};
    wezk_vkey *vkey = make_key(ctx, curve, points);
    wezk_status status = wezk_verify(ctx, vkey, &proof, signals, 2);
    test_bytes text = {0};
    assert_int_equal(wezk_vkey_write(ctx, test_sink(&text), WEZK_FORMAT_JSON, vkey),
                     status == WEZK_ERR_INSECURE ? status : WEZK_OK);
    free(text.data);
    wezk_vkey_destroy(vkey);
    return status;
}

static void forgeable_keys_are_refused(void **state)
{
    wezk_context *ctx = *state;
    uint64_t seed = 1;
    for (const wz_curve *const *curve = wz_curves; *curve; curve++) {
        for (const flaw *f = flaws; f < flaws + WZ_COUNT(flaws); f++) {
            wz_point points[POINTS];
            draw_points(&seed, *curve, points);
            assert_int_equal(verify_forgery(ctx, *curve, points, f), WEZK_ERR_INVALID);

            combination multiple = {0};
            multiple[f->other] = f->factor;
            points[f->point] = combine(*curve, group_of(*curve, f->point), points, multiple);
            assert_fails(ctx, verify_forgery(ctx, *curve, points, f), WEZK_ERR_INSECURE, f->words);
            wezk_set_insecure(ctx, true);
            bool has_forgery = f->a[ALPHA] || f->a[IC0];
            assert_int_equal(verify_forgery(ctx, *curve, points, f),
                             has_forgery ? WEZK_OK : WEZK_ERR_INVALID);
            wezk_set_insecure(ctx, false);
        }
    }
}

static void a_ceremony_of_beacons_alone_is_refused(void **state)
{
    wezk_context *ctx = *state;
    enum { FIRST_RECORD = 64 + 4, RECORD_KIND = 3 * 64 + 128 + 64 };
    test_bytes zkey = test_load(TEST_DATA "poly-bn254", "circuit.zkey"), text = {0};
    for (uint8_t kind = 0; kind <= 1; kind++) {
        wezk_vkey *vkey;
        test_section(zkey, 10).data[FIRST_RECORD + RECORD_KIND] = kind;
        assert_ok(ctx, wezk_vkey_load(ctx, &vkey, test_source(zkey)));
        assert_int_equal(wezk_vkey_write(ctx, test_sink(&text), WEZK_FORMAT_JSON, vkey),
                         kind ? WEZK_ERR_INSECURE : WEZK_OK);
        wezk_vkey_destroy(vkey);
    }
    free(text.data);
    free(zkey.data);
}

/* The limits on JSON must leave room for a real key of any size, however it is laid out. */
static void a_key_with_many_signals_goes_through_json(void **state)
{
    wezk_context *ctx = *state;
    enum { SIGNALS = 9000 };
    const wz_curve *curve = &wz_bn254;
    wz_point points[POINTS], *multiples = test_alloc(SIGNALS + 1, sizeof *multiples);
    draw_points(&(uint64_t){2}, curve, points);
    wezk_vkey *vkey = make_key(ctx, curve, points), *read;
    multiples[0] = points[IC0];
    for (size_t i = 1; i <= SIGNALS; i++)
        wz_point_add(curve->g1, &multiples[i], &multiples[i - 1], &points[IC1]);
    wezk_vkey large = *vkey;
    large.publics = SIGNALS;
    large.ic = test_alloc(SIGNALS + 1, wz_affine_bytes(curve->g1));
    wz_points_to_affine(curve->g1, large.ic, multiples, SIGNALS + 1);

    test_bytes text = {0};
    assert_ok(ctx, wezk_vkey_write(ctx, test_sink(&text), WEZK_FORMAT_JSON, &large));
    size_t compact = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] > ' ') text.data[compact++] = text.data[i];
    assert_ok(ctx, wezk_vkey_load(ctx, &read, wezk_source_memory(text.data, compact)));
    assert_int_equal(read->publics, SIGNALS);
    assert_memory_equal(read->ic, large.ic, (SIGNALS + 1) * wz_affine_bytes(curve->g1));
    assert_string_equal(read->weakness, "");

    wezk_values signals;
    for (size_t i = 0; i < SIGNALS; i++) memcpy(text.data + 2 * i, i ? ",0" : "[0", 2);
    text.data[2 * SIGNALS] = ']';
    wezk_source zeros = wezk_source_memory(text.data, 2 * SIGNALS + 1);
    assert_ok(ctx, wezk_publics_load_for(ctx, &signals, read, zeros));
    assert_int_equal(signals.count, SIGNALS);
    wezk_values_destroy(&signals);
    assert_fails(ctx, wezk_publics_load_for(ctx, &signals, vkey, zeros), WEZK_ERR_FORMAT,
                 "the limit is 2 items");

    free(text.data);
    free(large.ic);
    free(multiples);
    wezk_vkey_destroy(read);
    wezk_vkey_destroy(vkey);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(forgeable_keys_are_refused),
        ON_CPU(a_ceremony_of_beacons_alone_is_refused),
        ON_CPU(a_key_with_many_signals_goes_through_json),
    };
    return RUN_TESTS(tests);
}
