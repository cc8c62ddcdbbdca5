#include "points/cpu/lanes.h"

#include "curve/coordinate.h"
#include "field/limbs.h"

/* A lane's coordinates, in order. The last holds two elements of Fq when it is in Fq2. */
enum {
    SUM_X,
    SUM_Y,
    OTHER_X, /* of the point that is being added */
    RUN,     /* the slope is RISE / RUN */
    RISE,
    PRODUCT, /* of the denominators of the lanes before; and in Fq2, then its own denominator */
    COORDINATES
};

/* The points in a lane's table: 2P, and then P, 3P, ... 15P. */
enum { TWICE, ODD, ENTRIES = ODD + WZ_ODD_MULTIPLES };

typedef struct {
    const wz_group *g;
    size_t words, count; /* of a coordinate, and of the lanes */
    uint64_t *state, *tables;
    const wz_factor *factors;
    wz_fe beta;
} lanes;

size_t wz_lanes_bytes(const wz_group *g, size_t count)
{
    return count * (COORDINATES + 2 * ENTRIES) * co_words(g) * sizeof(uint64_t);
}

static uint64_t *part(const lanes *l, size_t lane, unsigned which)
{
    return l->state + (lane * COORDINATES + which) * l->words;
}

static uint64_t *entry(const lanes *l, size_t lane, size_t which)
{
    return l->tables + (lane * ENTRIES + which) * 2 * l->words;
}

static void scale(const wz_group *g, uint64_t *a, const uint64_t *k)
{
    (g->degree == 1 ? wz_fe_mul : wz_fq2_scale)(g->fq, a, a, k);
}

/* ---- One operation on all lanes ---- */

/* What has to be inverted, in Fq. In Fq2 that is the norm of the run. */
static uint64_t *denominator(const lanes *l, size_t lane)
{
    return l->g->degree == 1 ? part(l, lane, RUN) : part(l, lane, PRODUCT) + l->g->fq->limbs;
}

/* Take in a lane's run and rise. */
static void gather(const lanes *l, size_t lane, uint64_t *product)
{
    const wz_field *fq = l->g->fq;
    if (l->g->degree == 2) {
        uint64_t *run = part(l, lane, RUN), *c1 = run + fq->limbs;
        wz_fe_dot(fq, denominator(l, lane), run, run, c1, c1);
        wz_fe_neg(fq, c1, c1);
        wz_fq2_mul(fq, part(l, lane, RISE), part(l, lane, RISE), run);
    }
    wz_fe_copy(fq, part(l, lane, PRODUCT), product);
    wz_fe_mul(fq, product, product, denominator(l, lane));
}

/* Replace each sum by the third point on its line, reflected. Each product here waits for the one
 * before, so the lanes take each in turn, which lets the processor overlap them. */
static void finish(const lanes *l, uint64_t *product, unsigned other_x)
{
    const wz_group *g = l->g;
    wz_fe_invert(g->fq, product, product);
    for (size_t i = l->count; i-- > 0;) {
        wz_fe_mul(g->fq, part(l, i, PRODUCT), part(l, i, PRODUCT), product);
        wz_fe_mul(g->fq, product, product, denominator(l, i));
        scale(g, part(l, i, RISE), part(l, i, PRODUCT));
    }
    for (size_t i = 0; i < l->count; i++) {
        uint64_t *x = part(l, i, SUM_X), *gap = part(l, i, RUN);
        wz_fq2 next_x;
        co_square(g, next_x, part(l, i, RISE));
        co_add(g, gap, x, part(l, i, other_x));
        co_sub(g, next_x, next_x, gap);
        co_sub(g, gap, x, next_x);
        co_copy(g, x, next_x);
    }
    for (size_t i = 0; i < l->count; i++) {
        co_mul(g, part(l, i, RUN), part(l, i, RUN), part(l, i, RISE));
        co_sub(g, part(l, i, SUM_Y), part(l, i, RUN), part(l, i, SUM_Y));
    }
}

static void double_sums(const lanes *l)
{
    const wz_group *g = l->g;
    wz_fe product;
    wz_fe_copy(g->fq, product.limb, g->fq->one);
    for (size_t i = 0; i < l->count; i++) {
        co_add(g, part(l, i, RUN), part(l, i, SUM_Y), part(l, i, SUM_Y));
        co_square(g, part(l, i, RISE), part(l, i, SUM_X));
        co_triple(g, part(l, i, RISE), part(l, i, RISE));
        gather(l, i, product.limb);
    }
    finish(l, product.limb, SUM_X);
}

/* Each lane has its term's x in OTHER_X, and its y in RUN. */
static void add_terms(const lanes *l)
{
    const wz_group *g = l->g;
    wz_fe product;
    wz_fe_copy(g->fq, product.limb, g->fq->one);
    for (size_t i = 0; i < l->count; i++) {
        co_sub(g, part(l, i, RISE), part(l, i, RUN), part(l, i, SUM_Y));
        co_sub(g, part(l, i, RUN), part(l, i, OTHER_X), part(l, i, SUM_X));
        gather(l, i, product.limb);
    }
    finish(l, product.limb, OTHER_X);
}

/* ---- Terms ---- */

static void copy_point(const lanes *l, uint64_t *out, const uint64_t *point)
{
    memcpy(out, point, 2 * l->words * sizeof *out);
}

/* Four words at a time, which a compiler turns into vector instructions. */
static void or_masked(uint64_t *restrict out, const uint64_t *restrict a, size_t words,
                      uint64_t mask)
{
    for (size_t i = 0; i < words; i += 4) {
        WZ_UNROLL
        for (size_t j = 0; j < 4; j++) out[i + j] |= a[i + j] & mask;
    }
}

/* Every entry is read, so the addresses do not depend on the digit. */
static void fetch_term(const lanes *l, size_t lane, uint64_t wanted, bool negate)
{
    uint64_t *x = part(l, lane, OTHER_X), *y = part(l, lane, RUN), *minus_y = part(l, lane, RISE);
    memset(x, 0, 2 * l->words * sizeof *x);
    for (uint64_t i = 0; i < ENTRIES; i++)
        or_masked(x, entry(l, lane, i), 2 * l->words, wz_mask(i == wanted));
    co_neg(l->g, minus_y, y);
    uint64_t mask = wz_mask(negate);
    for (size_t i = 0; i < l->words; i++) y[i] ^= (y[i] ^ minus_y[i]) & mask;
}

/* For a window of one half, or with WZ_FACTOR_WINDOWS for its correction. */
static void fetch_terms(const lanes *l, size_t half, unsigned window)
{
    for (size_t i = 0; i < l->count; i++) {
        const uint64_t *bits = l->factors[i].halves[half];
        uint64_t negative = bits[1] >> 63;
        if (window == WZ_FACTOR_WINDOWS) {
            fetch_term(l, i, ODD - (bits[1] >> 62 & 1), negative ^ 1);
        } else {
            uint64_t nibble = bits[window / 16] >> 4 * (window % 16) & 15;
            if (window == WZ_FACTOR_WINDOWS - 1) nibble = (nibble & 3) | 8;
            uint64_t below_zero = (nibble >> 3) ^ 1;
            fetch_term(l, i, ODD + ((nibble ^ -below_zero) & 7), negative ^ below_zero);
        }
        if (half == 1) scale(l->g, part(l, i, OTHER_X), l->beta.limb);
    }
}

static void add_window(const lanes *l, size_t half, unsigned window)
{
    fetch_terms(l, half, window);
    add_terms(l);
}

/* ---- Products ---- */

static void make_tables(const lanes *l, uint64_t *const *points)
{
    for (size_t i = 0; i < l->count; i++) copy_point(l, part(l, i, SUM_X), points[i]);
    double_sums(l);
    for (size_t i = 0; i < l->count; i++) {
        copy_point(l, entry(l, i, TWICE), part(l, i, SUM_X));
        copy_point(l, entry(l, i, ODD), points[i]);
        copy_point(l, part(l, i, SUM_X), points[i]);
    }
    for (size_t made = ODD + 1; made < ENTRIES; made++) {
        for (size_t i = 0; i < l->count; i++)
            copy_point(l, part(l, i, OTHER_X), entry(l, i, TWICE));
        add_terms(l);
        for (size_t i = 0; i < l->count; i++) copy_point(l, entry(l, i, made), part(l, i, SUM_X));
    }
}

/* All ones if the scalar is not zero. */
static uint64_t nonzero_mask(const wz_factor *k)
{
    return wz_mask((k->halves[0][0] | k->halves[0][1] | k->halves[1][0] | k->halves[1][1]) != 0);
}

/* A scalar of zero would end by adding opposite points, and a run of zero would spoil every lane.
 * So its last term gets another x, and its result is cleared. */
static void spare_zeros(const lanes *l)
{
    for (size_t i = 0; i < l->count; i++) {
        uint64_t zero = ~nonzero_mask(&l->factors[i]);
        wz_fq2 step = {0};
        for (size_t j = 0; j < l->g->fq->limbs; j++) step[j] = l->g->fq->one[j] & zero;
        co_add(l->g, part(l, i, OTHER_X), part(l, i, OTHER_X), step);
    }
}

void wz_lanes_multiply(const wz_group *g, void *memory, uint64_t *const *points,
                       const wz_factor *factors, size_t count)
{
    lanes l = {.g = g, .words = co_words(g), .count = count, .state = memory, .factors = factors};
    l.tables = l.state + count * COORDINATES * l.words;
    wz_group_beta(g, l.beta.limb);
    make_tables(&l, points);

    unsigned window = WZ_FACTOR_WINDOWS - 1;
    fetch_terms(&l, 0, window);
    for (size_t i = 0; i < count; i++) copy_point(&l, part(&l, i, SUM_X), part(&l, i, OTHER_X));
    add_window(&l, 1, window);
    while (window-- > 0) {
        for (unsigned bit = 0; bit < 4; bit++) double_sums(&l);
        add_window(&l, 0, window);
        add_window(&l, 1, window);
    }
    add_window(&l, 0, WZ_FACTOR_WINDOWS);
    fetch_terms(&l, 1, WZ_FACTOR_WINDOWS);
    spare_zeros(&l);
    add_terms(&l);

    for (size_t i = 0; i < count; i++) {
        uint64_t keep = nonzero_mask(&factors[i]);
        for (size_t j = 0; j < 2 * l.words; j++) points[i][j] = part(&l, i, SUM_X)[j] & keep;
    }
}
