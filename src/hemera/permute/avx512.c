/* Eight permutations at once. */
#include "hemera/hemera.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef uint64_t word __attribute__((vector_size(64)));
#define INLINE static inline __attribute__((always_inline, target("avx512f")))
#define BIAS UINT64_C(0)

INLINE word wrap_if_below(word a, word b)
{
    __mmask8 below = _mm512_cmplt_epu64_mask((__m512i)a, (__m512i)b);
    return (word)_mm512_maskz_mov_epi64(below, _mm512_set1_epi64(UINT32_MAX));
}

INLINE word mul_halves(word a, word b)
{
    return (word)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

#include "hemera/permute/rounds.h"

__attribute__((target("avx512f"))) void
wz_hemera_permute_avx512(const wezk_hemera *hemera, wz_hemera_state *const *states, size_t count)
{
    permute_states(hemera, states, count);
}
#endif
