/* ceremony CURVE POWER LOG_N CHAIN OUT.ptau OUT.r1cs: write prepared powers of tau with known
 * secrets, and a circuit with a domain of 2^LOG_N rows, of which CHAIN are not empty. snarkjs takes
 * minutes to make such a ptau. */
#include <stdlib.h>

#include "base/bits.h"
#include "formats/circom/container.h"
#include "groth16/key.h"
#include "msm/msm.h"
#include "support/arithmetic.h"

enum { TAU = 0x1234567, ALPHA = 0x2345678, BETA = 0x3456789 };

/* Put factor * tau^i for i < count, or with `lagrange` the Lagrange points that they transform to.
 * No power from `limit` on exists, and zero stands in for it. */
static void put_points(wz_output *out, const wz_group *g, uint64_t factor, size_t count,
                       size_t limit, bool lagrange)
{
    const wz_field *fr = g->fr;
    wz_scalar *scalars = test_alloc(count, sizeof *scalars), tau;
    uint64_t *points = test_alloc(count, wz_affine_bytes(g));
    wz_fe_from_u64(fr, tau.limb, TAU);
    scalars[0].limb[0] = factor;
    for (size_t i = 1; i < wz_min(count, limit); i++)
        wz_fe_mul(fr, scalars[i].limb, scalars[i - 1].limb, tau.limb);
    if (lagrange) {
        wz_transform inverse = {wz_snarkjs_quotient(fr, wz_log2_floor(count)).coset, true};
        wz_fe_copy(fr, inverse.domain.shift.limb, fr->one);
        assert_ok(out->ctx, wz_ntt_cpu(out->ctx, &inverse, scalars, 1));
    }
    assert_ok(out->ctx, wz_fixed_base_cpu(out->ctx, g, points, scalars, count));
    wz_put(out, points, count * wz_affine_bytes(g));
    free(points);
    free(scalars);
}

static void write_ptau(wezk_context *ctx, const char *path, const wz_curve *curve, unsigned power)
{
    size_t n = wz_pow2(power);
    const struct {
        unsigned id;
        const wz_group *g;
        uint64_t factor;
        size_t count;
    } sections[] = {
        {2, curve->g1, 1, 2 * n - 1},     {3, curve->g2, 1, n},
        {4, curve->g1, ALPHA, n},         {5, curve->g1, BETA, n},
        {6, curve->g2, BETA, 1},          {12, curve->g1, 1, 4 * n - 1},
        {13, curve->g2, 1, 2 * n - 1},    {14, curve->g1, ALPHA, 2 * n - 1},
        {15, curve->g1, BETA, 2 * n - 1},
    };
    wz_output out;
    wz_output_open(&out, ctx, wezk_sink_file(path), WZ_ACCESS_USUAL);
    wz_put_container(&out, "ptau", 1, WZ_COUNT(sections) + 2);
    wz_put_section(&out, 1, wz_prime_bytes(curve->fq) + 8);
    wz_put_prime(&out, curve->fq);
    wz_put32(&out, power);
    wz_put32(&out, power);
    for (size_t i = 0; i < WZ_COUNT(sections); i++) {
        size_t count = sections[i].count;
        bool lagrange = sections[i].id >= 12;
        wz_put_section(&out, sections[i].id, count * wz_affine_bytes(sections[i].g));
        for (size_t size = lagrange ? 1 : count; size <= count; size *= 2)
            put_points(&out, sections[i].g, sections[i].factor, size, 2 * n - 1, lagrange);
    }
    wz_put_section(&out, 7, 4);
    wz_put32(&out, 0);
    assert_ok(ctx, wz_output_close(&out));
}

/* A chain like a hash's rounds: (x + constant) * (3y - x) = z, with constants of full width. */
static void write_circuit(wezk_context *ctx, const char *path, const wz_curve *curve, size_t rows,
                          size_t chain)
{
    uint64_t seed = 1;
    wezk_builder *builder;
    wezk_scalar one = {{1}}, three = {{3}}, minus_one = wezk_scalar_from_int(curve->id, -1);
    assert_ok(ctx, wezk_builder_create(ctx, &builder, curve->id));
    wezk_variable x = wezk_builder_public(builder, one), y = wezk_builder_private(builder, three);
    for (size_t row = 0; row < wz_min(chain, rows - 2); row++) {
        wezk_term a[] = {{x, one}, {WEZK_ONE}}, b[] = {{y, three}, {x, minus_one}};
        wz_scalar constant;
        test_random_element(&seed, curve->fr, constant.limb);
        memcpy(&a[1].coefficient, &constant, sizeof constant);
        wezk_term c = {wezk_builder_private(builder, one), one};
        wezk_builder_enforce(builder, (wezk_sum){a, 2}, (wezk_sum){b, 2}, (wezk_sum){&c, 1});
        x = y;
        y = c.variable;
    }
    for (size_t row = chain; row < rows - 2; row++)
        wezk_builder_enforce(builder, (wezk_sum){0}, (wezk_sum){0}, (wezk_sum){0});

    wezk_circuit *circuit;
    assert_ok(ctx, wezk_builder_finish(ctx, &circuit, NULL, builder));
    assert_ok(ctx, wezk_circuit_write(ctx, wezk_sink_file(path), circuit));
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
}

int main(int argc, char **argv)
{
    if (argc != 7) return 2;
    const wz_curve *curve = strcmp(argv[1], "bn254") == 0 ? &wz_bn254 : &wz_bls12_381;
    wezk_context *ctx = test_context(TEST_CPU);
    write_ptau(ctx, argv[5], curve, (unsigned)strtoul(argv[2], NULL, 10));
    write_circuit(ctx, argv[6], curve, wz_pow2((unsigned)strtoul(argv[3], NULL, 10)),
                  strtoul(argv[4], NULL, 10));
    wezk_context_destroy(ctx);
    return 0;
}
