/* Complex numbers, roots of unity and factors. */
#ifndef WZ_FFT_NUMBERS_H
#define WZ_FFT_NUMBERS_H

#include "base/pool.h"

/* A length with a larger prime factor goes through Bluestein's convolution. */
enum { WZ_FFT_MAX_PRIME = 13 };

typedef struct {
    float re, im;
} wz_complex;

static inline wz_complex wz_complex_mul(wz_complex a, wz_complex b)
{
    return (wz_complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline wz_complex wz_conjugate(wz_complex a)
{
    return (wz_complex){a.re, -a.im};
}

/* exp(-2 pi i k / order), worked out in double precision and rounded once. */
wz_complex wz_fft_root(uint64_t k, uint32_t order);

/* The roots for all k < order, for wz_free; NULL when memory runs out. */
wz_complex *wz_fft_roots(wz_pool *pool, uint32_t order);

/* The least prime factor of n >= 2, or 0 if that is over WZ_FFT_MAX_PRIME. */
uint32_t wz_fft_least_prime(uint32_t n);

/* Write n as `count` >= 1 factors of at most `most`, as nearly equal as can be and the largest
 * first. False if there is no way to. */
bool wz_fft_split(uint32_t *factors, unsigned count, uint32_t n, uint32_t most);

#endif
