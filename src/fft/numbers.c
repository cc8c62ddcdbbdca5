#include "fft/numbers.h"

#include <math.h>

#include "base/memory.h"

wz_complex wz_fft_root(uint64_t k, uint32_t order)
{
    /* Whole quarter turns are taken out in integers, which makes them exact. */
    uint64_t quarters = 4 * (k % order);
    double angle = M_PI_2 * (double)(quarters % order) / order;
    float c = (float)cos(angle), s = (float)sin(angle);
    switch (quarters / order) {
    case 0: return (wz_complex){c, -s};
    case 1: return (wz_complex){-s, -c};
    case 2: return (wz_complex){-c, s};
    default: return (wz_complex){s, c};
    }
}

typedef struct {
    wz_complex *roots;
    uint32_t order;
} circle;

static void fill_arc(void *user, size_t begin, size_t end)
{
    const circle *job = user;
    for (size_t k = begin; k < end; k++) job->roots[k] = wz_fft_root(k, job->order);
}

wz_complex *wz_fft_roots(wz_pool *pool, uint32_t order)
{
    circle job = {.roots = wz_alloc(order, sizeof(wz_complex)), .order = order};
    if (job.roots) wz_parallel_ranges(pool, order, 1 << 13, fill_arc, &job);
    return job.roots;
}

uint32_t wz_fft_least_prime(uint32_t n)
{
    for (uint32_t p = 2; p <= WZ_FFT_MAX_PRIME; p++)
        if (n % p == 0) return p;
    return 0;
}

bool wz_fft_split(uint32_t *factors, unsigned count, uint32_t n, uint32_t most)
{
    factors[0] = n;
    if (count == 1) return n <= most;
    for (uint32_t first = (uint32_t)pow(n, 1.0 / count); first <= most && first <= n; first++) {
        factors[0] = first;
        if (n % first == 0 && wz_fft_split(factors + 1, count - 1, n / first, first)) return true;
    }
    return false;
}
