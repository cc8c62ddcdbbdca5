#include "field/fq2.h"

#include "base/bits.h"
#include "field/limbs.h"

WZ_INLINE void add(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a,
                   const uint64_t *b)
{
    wz_limbs_add(n, f, out, a, b);
    wz_limbs_add(n, f, out + n, a + n, b + n);
}

void wz_fq2_add(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    WZ_WITH_LIMBS(f, add, f, out, a, b);
}

WZ_INLINE void sub(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a,
                   const uint64_t *b)
{
    wz_limbs_sub(n, f, out, a, b);
    wz_limbs_sub(n, f, out + n, a + n, b + n);
}

void wz_fq2_sub(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    WZ_WITH_LIMBS(f, sub, f, out, a, b);
}

void wz_fq2_neg(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    static const wz_fq2 zero;
    wz_fq2_sub(f, out, zero, a);
}

void wz_fq2_copy(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    wz_fe_copy(f, out, a);
    wz_fe_copy(f, out + f->limbs, a + f->limbs);
}

void wz_fq2_conjugate(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    wz_fe_copy(f, out, a);
    wz_fe_neg(f, out + f->limbs, a + f->limbs);
}

/* Four products and two reductions cost what Karatsuba's three of each do, less its additions. */
WZ_INLINE void mul(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a,
                   const uint64_t *b)
{
    uint64_t minus_a1[WZ_MAX_LIMBS], c0[WZ_MAX_LIMBS];
    wz_words_sub(n, minus_a1, f->modulus, a + n);
    wz_fe_dot(f, c0, a, b, minus_a1, b + n);
    wz_fe_dot(f, out + n, a, b + n, a + n, b);
    wz_words_copy(n, out, c0);
}

void wz_fq2_mul(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    WZ_WITH_LIMBS(f, mul, f, out, a, b);
}

/* (a0 - a1)(a0 + a1) + a0 * 2 a1 u. The second factor of a product need not be reduced. */
WZ_INLINE void square(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a)
{
    uint64_t sum[WZ_MAX_LIMBS], difference[WZ_MAX_LIMBS], twice[WZ_MAX_LIMBS];
    wz_words_add(n, sum, a, a + n);
    wz_words_add(n, twice, a + n, a + n);
    wz_limbs_sub(n, f, difference, a, a + n);
    wz_fe_mul(f, out + n, a, twice);
    wz_fe_mul(f, out, difference, sum);
}

void wz_fq2_square(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    WZ_WITH_LIMBS(f, square, f, out, a);
}

void wz_fq2_scale(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *k)
{
    wz_fe_mul(f, out, a, k);
    wz_fe_mul(f, out + f->limbs, a + f->limbs, k);
}

WZ_INLINE void mul_xi(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a, unsigned k)
{
    wz_fq2 multiple;
    wz_words_copy(2 * n, multiple, a);
    for (unsigned bit = wz_log2_floor(k); bit-- > 0;) {
        wz_fq2_add(f, multiple, multiple, multiple);
        if (k >> bit & 1) wz_fq2_add(f, multiple, multiple, a);
    }
    wz_limbs_sub(n, f, multiple, multiple, a + n);
    wz_limbs_add(n, f, out + n, multiple + n, a);
    wz_words_copy(n, out, multiple);
}

void wz_fq2_mul_xi(const wz_field *f, uint64_t *out, const uint64_t *a, unsigned k)
{
    WZ_WITH_LIMBS(f, mul_xi, f, out, a, k);
}

static void norm(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    wz_fe_dot(f, out, a, a, a + f->limbs, a + f->limbs);
}

void wz_fq2_invert(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    wz_fe scale;
    norm(f, scale.limb, a);
    wz_fe_invert(f, scale.limb, scale.limb);
    wz_fq2_conjugate(f, out, a);
    wz_fq2_scale(f, out, out, scale.limb);
}

/* With n a root of the norm and t = a0 + n, (t + a1 u)^2 = 2t * a. As -1 is no square in Fq, one of
 * 2t and -2t has a root s there, and the answer is (t + a1 u) / s or u times that. */
bool wz_fq2_sqrt(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    wz_fe n, s;
    norm(f, n.limb, a);
    if (!wz_fe_sqrt(f, n.limb, n.limb)) return false;

    wz_fq2 root;
    wz_fq2_copy(f, root, a);
    wz_fe_add(f, root, a, n.limb);
    if (wz_fe_is_zero(f, root)) wz_fe_sub(f, root, a, n.limb);
    wz_fe_add(f, s.limb, root, root);
    if (!wz_fe_sqrt(f, s.limb, s.limb)) {
        wz_fq2 u = {0};
        wz_fe_copy(f, u + f->limbs, f->one);
        wz_fq2_mul(f, root, root, u);
    }
    wz_fe_invert(f, s.limb, s.limb);
    wz_fq2_scale(f, out, root, s.limb);
    return true;
}
