/* Four permutations at once. */
#include "hemera/hemera.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef uint64_t word __attribute__((vector_size(32)));
#define INLINE static inline __attribute__((always_inline, target("avx2")))
#define BIAS (UINT64_C(1) << 63)

INLINE word wrap_if_below(word a, word b)
{
    return (word)_mm256_srli_epi64(_mm256_cmpgt_epi64((__m256i)b, (__m256i)a), 32);
}

INLINE word mul_halves(word a, word b)
{
    return (word)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

#include "hemera/permute/rounds.h"

__attribute__((target("avx2"))) void
wz_hemera_permute_avx2(const wezk_hemera *hemera, wz_hemera_state *const *states, size_t count)
{
    permute_states(hemera, states, count);
}
#endif
