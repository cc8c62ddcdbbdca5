/* The permutation in plain C, and the choice of a faster one. */
#include "hemera/hemera.h"

typedef uint64_t word;
#define INLINE static inline __attribute__((always_inline))
#define BIAS UINT64_C(0)
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
#define WHOLE_PRODUCT
#endif

INLINE word wrap_if_below(word a, word b)
{
    return 0 - (uint32_t)(a < b);
}

INLINE word mul_halves(word a, word b)
{
    return (word)(uint32_t)a * (uint32_t)b;
}

#include "hemera/permute/rounds.h"

void wz_hemera_permute(const wezk_hemera *hemera, wz_hemera_state *state)
{
#ifdef __aarch64__
    if (!wz_plain_cpu(&hemera->ctx->tuning)) {
        wz_hemera_permute_aarch64(hemera, state);
        return;
    }
#endif
    permute_states(hemera, &state, 1);
}

/* Permute the first of the states, as many as suit the processor, and return how many. */
static size_t permute_some(const wezk_hemera *hemera, wz_hemera_state *const *states, size_t count)
{
#ifdef __x86_64__
    bool vectors = !wz_plain_cpu(&hemera->ctx->tuning);
    if (vectors && count > 4 && __builtin_cpu_supports("avx512f")) {
        wz_hemera_permute_avx512(hemera, states, wz_min(count, 8));
        return wz_min(count, 8);
    }
    if (vectors && count > 1 && __builtin_cpu_supports("avx2")) {
        wz_hemera_permute_avx2(hemera, states, wz_min(count, 4));
        return wz_min(count, 4);
    }
#endif
    (void)count;
    wz_hemera_permute(hemera, states[0]);
    return 1;
}

void wz_hemera_permute_many(const wezk_hemera *hemera, wz_hemera_state *const *states, size_t count)
{
    for (size_t done = 0; done < count;) done += permute_some(hemera, states + done, count - done);
}
