/* The field of a group's coordinates, so that each formula serves both G1 and G2. */
#ifndef WZ_CURVE_COORDINATE_H
#define WZ_CURVE_COORDINATE_H

#include <string.h>

#include "curve/curve.h"

static inline size_t co_words(const wz_group *g)
{
    return (size_t)g->degree * g->fq->limbs;
}

static inline void co_add(const wz_group *g, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    (g->degree == 1 ? wz_fe_add : wz_fq2_add)(g->fq, out, a, b);
}

static inline void co_sub(const wz_group *g, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    (g->degree == 1 ? wz_fe_sub : wz_fq2_sub)(g->fq, out, a, b);
}

static inline void co_mul(const wz_group *g, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    (g->degree == 1 ? wz_fe_mul : wz_fq2_mul)(g->fq, out, a, b);
}

static inline void co_square(const wz_group *g, uint64_t *out, const uint64_t *a)
{
    g->degree == 1 ? wz_fe_mul(g->fq, out, a, a) : wz_fq2_square(g->fq, out, a);
}

static inline void co_triple(const wz_group *g, uint64_t *out, const uint64_t *a)
{
    wz_fq2 twice;
    co_add(g, twice, a, a);
    co_add(g, out, twice, a);
}

static inline void co_neg(const wz_group *g, uint64_t *out, const uint64_t *a)
{
    (g->degree == 1 ? wz_fe_neg : wz_fq2_neg)(g->fq, out, a);
}

static inline void co_invert(const wz_group *g, uint64_t *out, const uint64_t *a)
{
    (g->degree == 1 ? wz_fe_invert : wz_fq2_invert)(g->fq, out, a);
}

static inline void co_copy(const wz_group *g, uint64_t *out, const uint64_t *a)
{
    (g->degree == 1 ? wz_fe_copy : wz_fq2_copy)(g->fq, out, a);
}

static inline void co_set_one(const wz_group *g, uint64_t *out)
{
    memset(out, 0, 8 * co_words(g));
    wz_fe_copy(g->fq, out, g->fq->one);
}

static inline bool co_is_zero(const wz_group *g, const uint64_t *a)
{
    uint64_t any = 0;
    for (size_t i = 0; i < co_words(g); i++) any |= a[i];
    return any == 0;
}

static inline bool co_equal(const wz_group *g, const uint64_t *a, const uint64_t *b)
{
    return memcmp(a, b, 8 * co_words(g)) == 0;
}

/* The coordinates of a wz_point, where `g` is its group. */
#define X(point) ((point)->word)
#define Y(point) ((point)->word + co_words(g))
#define ZZ(point) ((point)->word + 2 * co_words(g))
#define ZZZ(point) ((point)->word + 3 * co_words(g))

#endif
