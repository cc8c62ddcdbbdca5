#include "msm/cpu/buckets.h"

#include "base/bits.h"
#include "base/memory.h"
#include "curve/coordinate.h"
#include "field/limbs.h"

enum {
    BATCH = 512,    /* additions that share an inversion */
    LOOK_AHEAD = 8, /* entries between a prefetch and its use */
    MAX_COLUMNS = 256,
    CACHE_LINE = 64
};

/* For each addition the batch keeps its two points, and then two elements of Fq: the product of the
 * earlier additions' denominators, and its own. */
enum { X1, Y1, X2, Y2, SCRATCH };

static const uint32_t NO_BUCKET = UINT32_MAX;

struct wz_buckets {
    const wz_group *g;
    void *memory;
    size_t bytes;
    uint64_t *points, *batch;
    bool *full;
    size_t waiting;
    uint32_t bound_for[BATCH];
};

/* The hot loops are compiled once for each size of coordinate, with its shape as a constant. */
typedef struct {
    unsigned limbs, degree;
} shape;

#define WITH_SHAPE(g, function, ...)                                                               \
    ((g)->fq->limbs == 4 ? ((g)->degree == 1 ? function((shape){4, 1}, __VA_ARGS__)                \
                                             : function((shape){4, 2}, __VA_ARGS__))               \
                         : ((g)->degree == 1 ? function((shape){6, 1}, __VA_ARGS__)                \
                                             : function((shape){6, 2}, __VA_ARGS__)))

WZ_INLINE unsigned words(shape s)
{
    return s.limbs * s.degree;
}

WZ_INLINE uint64_t *part(shape s, const wz_buckets *b, size_t addition, unsigned which)
{
    return b->batch + addition * (SCRATCH * words(s) + 2 * s.limbs) + which * words(s);
}

WZ_INLINE void sub(shape s, const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    WZ_UNROLL
    for (unsigned i = 0; i < words(s); i += s.limbs)
        wz_limbs_sub(s.limbs, f, out + i, a + i, b + i);
}

WZ_INLINE void mul(shape s, const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    (s.degree == 1 ? wz_fe_mul : wz_fq2_mul)(f, out, a, b);
}

WZ_INLINE void square(shape s, const wz_field *f, uint64_t *out, const uint64_t *a)
{
    s.degree == 1 ? wz_fe_mul(f, out, a, a) : wz_fq2_square(f, out, a);
}

/* Where to write a point that arrives at a bucket: there, or in the batch beside its occupant. */
WZ_INLINE uint64_t *place_for(shape s, wz_buckets *b, uint32_t bucket)
{
    uint64_t *home = b->points + (size_t)bucket * 2 * words(s);
    b->full[bucket] = !b->full[bucket];
    if (b->full[bucket]) return home;
    b->bound_for[b->waiting] = bucket;
    memcpy(part(s, b, b->waiting, X1), home, 16 * words(s));
    return part(s, b, b->waiting++, X2);
}

/* Signs are random, so negating always and choosing between two addresses beats a branch. */
WZ_INLINE void copy_signed(shape s, const wz_field *f, uint64_t *out, const uint64_t *point,
                           bool negate)
{
    wz_fq2 minus_y;
    const uint64_t *y[2] = {point + words(s), minus_y};
    WZ_UNROLL
    for (unsigned i = 0; i < words(s); i += s.limbs)
        wz_limbs_neg(s.limbs, f, minus_y + i, y[0] + i);
    memcpy(out, point, 8 * words(s));
    wz_words_copy(words(s), out + words(s), y[negate]);
}

/* Two points with the same x. If they are equal, put the tangent's run and rise in place of the
 * chord's, and return true. */
static bool use_tangent(const wz_group *g, const uint64_t *point, uint64_t *run, uint64_t *rise)
{
    if (!co_is_zero(g, rise)) return false;
    co_add(g, run, point + co_words(g), point + co_words(g));
    co_square(g, rise, point);
    co_triple(g, rise, rise);
    return true;
}

/* The element of Fq that must be inverted for an addition. In Fq2 it is the norm of the run. */
WZ_INLINE uint64_t *denominator(shape s, const wz_buckets *b, size_t i)
{
    return part(s, b, i, SCRATCH) + s.limbs;
}

/* Leave the slope of each addition as a fraction, with its numerator in place of Y2, and beside it
 * the product of the denominators before. `product` gets that of them all. */
WZ_INLINE void find_fractions(shape s, wz_buckets *b, uint64_t *product)
{
    const wz_field *f = b->g->fq;
    wz_words_copy(s.limbs, product, f->one);
    for (size_t i = 0; i < b->waiting; i++) {
        wz_fq2 room;
        uint64_t *run = s.degree == 1 ? denominator(s, b, i) : room, *rise = part(s, b, i, Y2);
        sub(s, f, run, part(s, b, i, X2), part(s, b, i, X1));
        sub(s, f, rise, rise, part(s, b, i, Y1));
        if (wz_words_zero(words(s), run) && !use_tangent(b->g, part(s, b, i, X1), run, rise)) {
            b->bound_for[i] = NO_BUCKET;
            continue;
        }
        if (s.degree == 2) {
            wz_fe_dot(f, denominator(s, b, i), run, run, run + s.limbs, run + s.limbs);
            wz_limbs_neg(s.limbs, f, run + s.limbs, run + s.limbs);
            wz_fq2_mul(f, rise, rise, run);
        }
        wz_words_copy(s.limbs, part(s, b, i, SCRATCH), product);
        wz_fe_mul(f, product, product, denominator(s, b, i));
    }
}

/* Turn the fractions into slopes, from the inverse of that product. */
WZ_INLINE void find_slopes(shape s, wz_buckets *b, uint64_t *inverse)
{
    const wz_field *f = b->g->fq;
    for (size_t i = b->waiting; i-- > 0;) {
        if (b->bound_for[i] == NO_BUCKET) continue;
        uint64_t *scale = part(s, b, i, SCRATCH), *slope = part(s, b, i, Y2);
        wz_fe_mul(f, scale, scale, inverse);
        wz_fe_mul(f, inverse, inverse, denominator(s, b, i));
        for (unsigned j = 0; j < words(s); j += s.limbs) wz_fe_mul(f, slope + j, slope + j, scale);
    }
}

/* Make all the additions in the batch. Sums that find their bucket full begin the next batch. */
WZ_INLINE void flush_as(shape s, wz_buckets *b)
{
    const wz_field *f = b->g->fq;
    uint64_t product[WZ_MAX_LIMBS];
    find_fractions(s, b, product);
    wz_fe_invert(f, product, product);
    find_slopes(s, b, product);

    size_t count = b->waiting;
    b->waiting = 0;
    for (size_t i = 0; i < count; i++) {
        if (b->bound_for[i] == NO_BUCKET) continue;
        const uint64_t *x1 = part(s, b, i, X1), *slope = part(s, b, i, Y2);
        wz_affine sum;
        uint64_t *x = sum.word, *y = x + words(s);
        square(s, f, x, slope);
        sub(s, f, x, x, x1);
        sub(s, f, x, x, part(s, b, i, X2));
        sub(s, f, y, x1, x);
        mul(s, f, y, y, slope);
        sub(s, f, y, y, part(s, b, i, Y1));
        wz_words_copy(2 * words(s), place_for(s, b, b->bound_for[i]), sum.word);
    }
}

static void flush(wz_buckets *b)
{
    WITH_SHAPE(b->g, flush_as, b);
}

WZ_INLINE void prefetch(shape s, const uint64_t *points, size_t index)
{
    const char *point = (const char *)(points + index * 2 * words(s));
    WZ_UNROLL
    for (unsigned i = 0; i < 16 * words(s); i += CACHE_LINE) __builtin_prefetch(point + i);
}

WZ_INLINE void add_as(shape s, wz_buckets *b, const uint64_t *points, const wz_entry *entries,
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) {
            prefetch(s, b->points, entries[i + LOOK_AHEAD].bucket);
            prefetch(s, points, entries[i + LOOK_AHEAD].point);
        }
        wz_entry entry = entries[i];
        const uint64_t *point = points + (size_t)entry.point * 2 * words(s);
        copy_signed(s, b->g->fq, place_for(s, b, entry.bucket), point, entry.negate);
        while (b->waiting == BATCH) flush(b);
    }
}

void wz_buckets_add(wz_buckets *b, const uint64_t *points, const wz_entry *entries, size_t count)
{
    WITH_SHAPE(b->g, add_as, b, points, entries, count);
}

void wz_buckets_settle(wz_buckets *b)
{
    while (b->waiting > 0) flush(b);
}

const uint64_t *wz_buckets_get(const wz_buckets *b, size_t bucket)
{
    static const wz_affine infinity;
    return b->full[bucket] ? b->points + bucket * wz_affine_words(b->g) : infinity.word;
}

/* ---- Weighing ---- */

/* Weighing is the sum of (i + 1) * bucket i. Running sums would cost two full additions for each
 * bucket. Instead see the buckets as a grid, and add each to a bucket for its row and one for its
 * column; only those need running sums. */
typedef struct {
    unsigned log_columns;
    uint32_t rows, columns;
    uint32_t first_row, first_column; /* their buckets */
} grid;

static grid lay_out(unsigned log_count)
{
    unsigned log_columns = log_count / 2;
    uint32_t count = 1U << log_count, rows = count >> log_columns;
    return (grid){.log_columns = log_columns,
                  .rows = rows,
                  .columns = 1U << log_columns,
                  .first_row = count,
                  .first_column = count + rows};
}

size_t wz_buckets_for_weighing(unsigned log_count)
{
    grid layout = lay_out(log_count);
    return layout.first_column + layout.columns;
}

/* Add (i + 1) * bucket (first + i) over i < count. */
static void add_weighted(const wz_buckets *b, wz_point *sum, size_t first, size_t count)
{
    wz_point running = {0};
    for (size_t i = count; i-- > 0;) {
        wz_point_add_affine(b->g, &running, &running, wz_buckets_get(b, first + i));
        wz_point_add(b->g, sum, sum, &running);
    }
}

void wz_buckets_weigh(wz_buckets *b, wz_point *sum, unsigned log_count)
{
    grid layout = lay_out(log_count);
    wz_buckets_settle(b);
    for (uint32_t row = 0; row < layout.rows; row++) {
        wz_entry entries[2 * MAX_COLUMNS];
        size_t count = 0;
        for (uint32_t column = 0; column < layout.columns; column++) {
            uint16_t bucket = (uint16_t)(row * layout.columns + column);
            if (!b->full[bucket]) continue;
            entries[count++] = (wz_entry){.bucket = layout.first_column + column, .point = bucket};
            if (row > 0)
                entries[count++] = (wz_entry){.bucket = layout.first_row + row, .point = bucket};
        }
        wz_buckets_add(b, b->points, entries, count);
    }
    wz_buckets_settle(b);

    *sum = (wz_point){0};
    add_weighted(b, sum, layout.first_row + 1, layout.rows - 1);
    for (unsigned i = 0; i < layout.log_columns; i++) wz_point_double(b->g, sum, sum);
    add_weighted(b, sum, layout.first_column, layout.columns);
}

/* ---- Memory ---- */

wz_buckets *wz_buckets_create(unsigned workers, size_t count, size_t point_bytes)
{
    wz_buckets *sets = wz_alloc(workers, sizeof *sets);
    size_t batch_bytes = 3 * point_bytes * BATCH;
    for (unsigned i = 0; sets && i < workers; i++) {
        wz_buckets *b = &sets[i];
        b->bytes = CACHE_LINE + batch_bytes + count * (point_bytes + sizeof(bool));
        b->memory = wz_alloc(b->bytes, 1);
        if (!b->memory) {
            wz_buckets_destroy(sets, workers);
            return NULL;
        }
        b->batch = (uint64_t *)b->memory + -(uintptr_t)b->memory % CACHE_LINE / 8;
        b->points = b->batch + batch_bytes / 8;
        b->full = (bool *)(b->points + count * point_bytes / 8);
    }
    return sets;
}

void wz_buckets_destroy(wz_buckets *sets, unsigned workers)
{
    /* A set that was never started holds nothing, and its pages need not be touched. */
    for (unsigned i = 0; sets && i < workers; i++)
        wz_free_secret(sets[i].memory, sets[i].g ? sets[i].bytes : 0, 1);
    wz_free_secret(sets, workers, sizeof *sets);
}

wz_buckets *wz_buckets_start(wz_buckets *sets, unsigned worker, const wz_group *g, size_t count)
{
    wz_buckets *b = &sets[worker];
    b->g = g;
    b->waiting = 0;
    memset(b->full, 0, count * sizeof(bool));
    return b;
}
