/* Runs steps between calls of `boundary`, each twice with other secrets, for a trace of the
 * instructions to be cut up and compared. Valgrind does this job on x86, but cannot run under qemu.
 */
#include "groth16/blind.h"
#include "groth16/vkey.h"
#include "support/groth16.h"

__attribute__((noinline)) static void boundary(void)
{
    __asm__ volatile("" ::: "memory");
}

static bool seeded_bytes(void *seed, void *out, size_t length)
{
    test_random_bytes(seed, out, length);
    return true;
}

/* The sums need not be a proof's, since blinding does not check them. */
static void blind_twice(wezk_context *ctx, const char *folder)
{
    wezk_vkey *vkey;
    wz_point sums[WZ_QUERIES];
    assert_ok(ctx, wezk_vkey_load(ctx, &vkey, test_file(folder, "verification_key.json")));
    for (wz_query i = 0; i < WZ_QUERIES; i++) {
        const wz_group *g = wz_query_group(vkey->curve, i);
        wz_point_from_affine(g, &sums[i], g->generator.word);
    }
    for (int turn = 0; turn < 2; turn++) {
        for (wz_query i = 0; i < WZ_QUERIES; i++)
            wz_point_double(wz_query_group(vkey->curve, i), &sums[i], &sums[i]);
        wezk_proof proof;
        boundary();
        wezk_status status = wz_blind(ctx, &proof, vkey, sums, false);
        boundary();
        assert_ok(ctx, status);
    }
    wezk_vkey_destroy(vkey);
}

int main(void)
{
    wezk_context *ctx;
    uint64_t seed = 1;
    wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_CPU, .threads = 1};
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    wezk_set_random(ctx, seeded_bytes, &seed);
    blind_twice(ctx, TEST_DATA "multiplier-bn254");
    blind_twice(ctx, TEST_DATA "multiplier-bls12381");

    /* This one does branch on its exponent, which shows that the comparison can tell. */
    for (int turn = 0; turn < 2; turn++) {
        wz_fe power;
        uint64_t exponent = test_random(&seed);
        boundary();
        wz_fe_pow(&wz_bn254_fr, power.limb, wz_bn254_fr.one, &exponent, 1);
        boundary();
    }
    wezk_context_destroy(ctx);
    return 0;
}
