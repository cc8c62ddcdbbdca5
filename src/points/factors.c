#include "points/factors.h"

#include "base/memory.h"

/* The magnitude m has digits that add up to m + c, which is odd. Their nibbles are those of
 * 2^127 + (m + c - 1) / 2. */
static void recode(uint64_t out[2], const wz_half *half)
{
    uint64_t odd = half->magnitude[0] & 1;
    uint64_t low = half->magnitude[0] >> 1 | half->magnitude[1] << 63, sum = low + odd;
    uint64_t carry = (low & ~sum) >> 63;
    out[0] = sum;
    out[1] = ((half->magnitude[1] >> 1) + carry) | odd << 62 | (uint64_t)half->negative << 63;
}

static uint64_t exponent_of(const wz_factors *factors, size_t i)
{
    return factors->by_logarithm ? wz_log2_floor(factors->start + i) : factors->start + i;
}

void wz_make_factors(wz_factor *out, const wz_factors *factors, size_t first, size_t count)
{
    const wz_field *fr = factors->fr;
    const wz_powers *powers = factors->powers;
    struct {
        wz_scalar k; /* plain */
        wz_half halves[2];
    } s = {0};
    if (!factors->listed) {
        wz_fe_pow(fr, s.k.limb, powers->ratio.limb, &(uint64_t){exponent_of(factors, first)}, 1);
        wz_fe_mul(fr, s.k.limb, s.k.limb, powers->first.limb);
        wz_fe_to_plain(fr, s.k.limb, s.k.limb);
    }
    for (size_t i = first; i < first + count; i++, out++) {
        if (factors->listed)
            s.k = factors->listed[i];
        else if (i > first && exponent_of(factors, i) != exponent_of(factors, i - 1))
            wz_fe_mul(fr, s.k.limb, powers->ratio.limb, s.k.limb);
        wz_glv_split(factors->glv, s.halves, &s.k);
        for (size_t j = 0; j < 2; j++) recode(out->halves[j], &s.halves[j]);
    }
    wz_wipe(&s, sizeof s);
    if (factors->secret) wz_wipe_stack();
}

/* The map has the two cube roots of unity in Fr as its eigenvalues, one on G1 and one on G2. */
void wz_group_beta(const wz_group *g, uint64_t *beta)
{
    wz_fe_copy(g->fq, beta, g->curve->g1->endo_x);
    if (g->degree == 2) wz_fe_mul(g->fq, beta, beta, beta);
}
