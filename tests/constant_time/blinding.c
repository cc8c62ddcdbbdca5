/* Blinding, with its random bytes and the unblinded sums marked as undefined memory. Valgrind then
 * reports every branch and every address that depends on them. */
#include <valgrind/memcheck.h>

#include "faults/faults.h"
#include "groth16/blind.h"
#include "groth16/key.h"
#include "support/groth16.h"

static unsigned zero_tests;

/* One fact about each blinding scalar is made public: that it is not zero. */
WRAP(bool, wz_fe_is_zero, const wz_field *f, const uint64_t *a)
{
    bool zero = real_wz_fe_is_zero(f, a);
    VALGRIND_MAKE_MEM_DEFINED(&zero, sizeof zero);
    zero_tests++;
    return zero;
}

static bool secret_bytes(void *seed, void *out, size_t length)
{
    test_random_bytes(seed, out, length);
    VALGRIND_MAKE_MEM_UNDEFINED(out, length);
    return true;
}

/* This fails without Valgrind, or if it has lost track of the secrets on the way. */
static void publish(const uint8_t *point, size_t length)
{
    uint8_t undefined_bits = 0;
    assert_int_equal(VALGRIND_GET_VBITS(point, &undefined_bits, 1), 1);
    assert_int_equal(undefined_bits, 0xff);
    VALGRIND_MAKE_MEM_DEFINED(point, length);
}

static void blind_a_proof(wezk_context *ctx, const char *folder, bool with_b1)
{
    test_prover p = test_prover_load(ctx, folder, test_file(folder, "circuit.zkey"), NULL);
    wz_point sums[WZ_QUERIES];
    assert_ok(ctx, wz_key_sum(ctx, sums, p.key,
                              &(wz_assignment){.witness = p.witness.scalars, .with_b1 = with_b1}));
    VALGRIND_MAKE_MEM_UNDEFINED(sums, sizeof sums);

    wezk_proof proof;
    uint64_t seed = 1;
    wezk_set_random(ctx, secret_bytes, &seed);
    zero_tests = 0;
    assert_ok(ctx, wz_blind(ctx, &proof, p.vkey, sums, with_b1));
    assert_int_equal(zero_tests, 2);
    wezk_set_random(ctx, NULL, NULL);

    publish(proof.a, sizeof proof.a);
    publish(proof.b, sizeof proof.b);
    publish(proof.c, sizeof proof.c);
    assert_ok(ctx,
              wezk_verify(ctx, p.vkey, &proof, p.witness.scalars + 1, wezk_vkey_publics(p.vkey)));
    test_prover_free(&p);
}

static void blind_on_both_curves(void **state)
{
    for (int with_b1 = 0; with_b1 < 2; with_b1++) {
        blind_a_proof(*state, TEST_DATA "poly-bn254", with_b1);
        blind_a_proof(*state, TEST_DATA "poly-bls12381", with_b1);
    }
}

#if defined(__x86_64__) && (__GNUC__ >= 11 || __clang_major__ >= 19)
/* Valgrind runs the ADX instructions of src/field/mul.c, but says that the processor has none. So
 * this turns them on in the compiler's table behind __builtin_cpu_supports. */
static void blind_with_adx(void **state)
{
    extern volatile unsigned later_features[] __asm__("__cpu_features2");
    later_features[0] = later_features[1] = ~0U;
    __asm__ volatile("" ::: "memory");
    assert_true(__builtin_cpu_supports("adx") && __builtin_cpu_supports("bmi2"));
    blind_on_both_curves(state);
}
#define X86_TESTS ON_CPU(blind_with_adx)
#else
#define X86_TESTS
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {ON_CPU(blind_on_both_curves), X86_TESTS};
    return RUN_TESTS(tests);
}
