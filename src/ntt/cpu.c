/* Transforms on the CPU.
 *
 * Going from natural to bit-reversed order, each stage splits every block, a polynomial modulo
 * x^2m - t^2, into its remainders modulo x^m - t and x^m + t. So a block has one twiddle t, and the
 * twiddle of block k is the same at every stage. The transposed butterflies, with the stages in the
 * opposite order, go from bit-reversed order to natural. Stages are grouped into passes over tiles
 * that fit the first-level cache. */
#include "ntt/ntt.h"

#include "base/bits.h"
#include "base/memory.h"
#include "field/limbs.h"

enum {
    TILE_LOG = 10,
    TILE = 1 << TILE_LOG,
    MAX_STRIDED_STAGES = 7, /* so that a tile's rows are at least four cache lines long */
    MAX_LOG_N = 32,
    GRAIN = 2 * TILE /* elements in a task */
};

/* Consecutive arrays of 2^log_n elements. */
typedef struct {
    wz_pool *pool;
    const wz_field *f;
    unsigned log_n;
    wz_scalar *data;
    size_t batch;
} arrays;

static size_t element_count(const arrays *a)
{
    return a->batch << a->log_n;
}

static void mul(const wz_field *f, wz_scalar *out, const wz_scalar *a, const wz_scalar *b)
{
    wz_fe_mul(f, out->limb, a->limb, b->limb);
}

static wz_scalar one(const wz_field *f)
{
    wz_scalar out;
    wz_fe_copy(f, out.limb, f->one);
    return out;
}

static wz_scalar inverse(const wz_field *f, wz_scalar a)
{
    wz_fe_invert(f, a.limb, a.limb);
    return a;
}

static wz_scalar one_over_n(const arrays *a)
{
    wz_scalar n;
    wz_fe_from_u64(a->f, n.limb, wz_pow2(a->log_n));
    return inverse(a->f, n);
}

/* ---- Powers ---- */

/* first * base^i for i < 2^log_n, perhaps in bit-reversed order. Each bit of a position contributes
 * a factor, and the products for the low bits are kept in a table. */
typedef struct {
    const wz_field *f;
    unsigned log_n, low_bits;
    wz_scalar factor[MAX_LOG_N], low[TILE / 4];
    wz_scalar *data;
} powers;

static void prepare_powers(powers *p, const wz_field *f, unsigned log_n, wz_scalar first,
                           wz_scalar base, bool reversed)
{
    p->f = f;
    p->log_n = log_n;
    p->low_bits = (unsigned)wz_min(log_n, wz_log2_floor(WZ_COUNT(p->low)));
    for (unsigned bit = 0; bit < log_n; bit++) {
        p->factor[reversed ? log_n - 1 - bit : bit] = base;
        mul(f, &base, &base, &base);
    }
    p->low[0] = first;
    for (unsigned bit = 0; bit < p->low_bits; bit++)
        for (size_t i = 0; i < wz_pow2(bit); i++)
            mul(f, &p->low[wz_pow2(bit) + i], &p->low[i], &p->factor[bit]);
}

/* Store the powers for a range of whole tables, or multiply the data by them. */
static void apply_powers(const powers *p, size_t begin, size_t end, bool multiply)
{
    size_t length = wz_pow2(p->low_bits);
    for (size_t start = begin; start < end; start += length) {
        wz_scalar high = one(p->f), power, *data = p->data + start;
        for (unsigned bit = p->low_bits; bit < p->log_n; bit++)
            if (start >> bit & 1) mul(p->f, &high, &high, &p->factor[bit]);
        for (size_t i = 0; i < length; i++) {
            mul(p->f, multiply ? &power : &data[i], &high, &p->low[i]);
            if (multiply) mul(p->f, &data[i], &power, &data[i]);
        }
    }
}

static void store_powers(void *user, size_t begin, size_t end)
{
    apply_powers(user, begin, end, false);
}

static void multiply_by_powers(void *user, size_t begin, size_t end)
{
    apply_powers(user, begin, end, true);
}

/* Multiply coefficient i of each array by first * base^i. */
static void scale(const arrays *a, wz_scalar first, wz_scalar base, bool reversed)
{
    if (wz_fe_equal(a->f, first.limb, a->f->one) && wz_fe_equal(a->f, base.limb, a->f->one)) return;
    powers p = {.data = a->data};
    prepare_powers(&p, a->f, a->log_n, first, base, reversed);
    wz_parallel_ranges(a->pool, element_count(a), GRAIN, multiply_by_powers, &p);
}

static size_t twiddle_count(unsigned log_n)
{
    return wz_div_up(wz_pow2(log_n), 2);
}

/* The first half of the root's powers, in bit-reversed order. */
static void make_twiddles(const arrays *a, wz_scalar *twiddles, wz_scalar root)
{
    size_t count = twiddle_count(a->log_n);
    powers p = {.data = twiddles};
    prepare_powers(&p, a->f, wz_log2_floor(count), one(a->f), root, true);
    wz_parallel_ranges(a->pool, count, GRAIN, store_powers, &p);
}

/* ---- Butterflies ---- */

/* The stages that pair positions differing in bits low to low + stages - 1. A tile has a row for
 * each value of those bits, and 2^log_columns neighbouring positions in each row. */
typedef struct {
    const arrays *arrays;
    const wz_scalar *twiddles;
    bool to_reversed;
    unsigned low, stages, log_columns;
} pass;

/* Between `half` elements and as many after them. A NULL twiddle is one. */
static void butterflies(const pass *p, wz_scalar *x, size_t half, const wz_scalar *twiddle)
{
    const wz_field *f = p->arrays->f;
    wz_scalar *y = x + half;
    /* The products have a loop of their own, where none waits for another. */
    for (size_t i = 0; twiddle && p->to_reversed && i < half; i++) mul(f, &y[i], twiddle, &y[i]);
    for (size_t i = 0; i < half; i++) {
        wz_scalar difference;
        wz_limbs_sub(4, f, difference.limb, x[i].limb, y[i].limb);
        wz_limbs_add(4, f, x[i].limb, x[i].limb, y[i].limb);
        wz_words_copy(4, y[i].limb, difference.limb);
    }
    for (size_t i = 0; twiddle && !p->to_reversed && i < half; i++) mul(f, &y[i], twiddle, &y[i]);
}

/* `high` is the part of the tile's positions, within their array, above the pass's bits. */
static void transform_tile(const pass *p, wz_scalar *tile, size_t high)
{
    for (unsigned step = 0; step < p->stages; step++) {
        unsigned stage = p->to_reversed ? p->stages - 1 - step : step;
        size_t half = wz_pow2(p->log_columns + stage), blocks = wz_pow2(p->stages - 1 - stage);
        for (size_t i = 0; i < blocks; i++) {
            size_t k = high * blocks + i;
            butterflies(p, tile + 2 * half * i, half, k == 0 ? NULL : &p->twiddles[k]);
        }
    }
}

/* For the lowest bits, where a tile's elements are adjacent. */
static void transform_adjacent(void *user, size_t begin, size_t end)
{
    const pass *p = user;
    size_t highs = wz_pow2(p->arrays->log_n - p->stages);
    for (size_t index = begin; index < end; index++)
        transform_tile(p, p->arrays->data + (index << p->stages), index % highs);
}

/* Rows a power of two apart would compete for the same cache sets, so they are gathered. */
static void transform_strided(void *user, size_t begin, size_t end)
{
    const pass *p = user;
    size_t rows = wz_pow2(p->stages), columns = wz_pow2(p->log_columns), stride = wz_pow2(p->low);
    size_t highs = wz_pow2(p->arrays->log_n - p->low - p->stages);
    wz_scalar tile[TILE] = {0};
    for (size_t index = begin; index < end; index++) {
        size_t high = index * columns / stride;
        wz_scalar *corner = p->arrays->data + high * rows * stride + index * columns % stride;
        for (size_t i = 0; i < rows; i++)
            memcpy(tile + i * columns, corner + i * stride, columns * sizeof *tile);
        transform_tile(p, tile, high % highs);
        for (size_t i = 0; i < rows; i++)
            memcpy(corner + i * stride, tile + i * columns, columns * sizeof *tile);
    }
    wz_wipe(tile, sizeof tile);
}

/* The plain transform, which turns natural order into bit-reversed or the other way round. */
static void run_passes(const arrays *a, const wz_scalar *twiddles, bool to_reversed)
{
    unsigned adjacent = (unsigned)wz_min(a->log_n, TILE_LOG), rest = a->log_n - adjacent;
    unsigned strided = (unsigned)wz_div_up(rest, MAX_STRIDED_STAGES);
    for (unsigned step = 0; step <= strided; step++) {
        unsigned index = to_reversed ? strided - step : step;
        pass p = {
            .arrays = a, .twiddles = twiddles, .to_reversed = to_reversed, .stages = adjacent};
        if (index > 0) {
            p.low = adjacent + rest * (index - 1) / strided;
            p.stages = adjacent + rest * index / strided - p.low;
            p.log_columns = TILE_LOG - p.stages;
        }
        unsigned tile_log = p.stages + p.log_columns;
        wz_parallel_ranges(a->pool, element_count(a) >> tile_log, TILE >> tile_log,
                           index > 0 ? transform_strided : transform_adjacent, &p);
    }
}

static void swap_reversed(void *user, size_t begin, size_t end)
{
    const arrays *a = user;
    size_t mask = wz_pow2(a->log_n) - 1;
    for (size_t i = begin; i < end; i++) {
        size_t j = (i & ~mask) | wz_reverse_bits((uint32_t)(i & mask), a->log_n);
        if (j <= i) continue;
        wz_scalar held = a->data[i];
        a->data[i] = a->data[j];
        a->data[j] = held;
    }
}

/* ---- Whole transforms ---- */

static void run_transform(arrays *a, const wz_transform *t, wz_scalar *twiddles)
{
    const wz_field *f = a->f;
    wz_scalar root = t->domain.root, shift = t->domain.shift;
    make_twiddles(a, twiddles, t->inverse ? inverse(f, root) : root);
    if (!t->inverse) scale(a, one(f), shift, t->input_reversed);
    run_passes(a, twiddles, !t->input_reversed);
    if (t->input_reversed == t->output_reversed)
        wz_parallel_ranges(a->pool, element_count(a), GRAIN, swap_reversed, a);
    if (t->inverse) scale(a, one_over_n(a), inverse(f, shift), t->output_reversed);
}

wezk_status wz_ntt_cpu(wezk_context *ctx, const wz_transform *transform, wz_scalar *data,
                       size_t batch)
{
    wz_field f = wz_field_copy(transform->domain.field, wz_plain_cpu(&ctx->tuning));
    wz_scalar *twiddles = wz_alloc(twiddle_count(transform->domain.log_n), sizeof *twiddles);
    if (!twiddles) return wz_out_of_memory(&ctx->error, "the transform");
    arrays all = {
        .pool = ctx->pool, .f = &f, .log_n = transform->domain.log_n, .data = data, .batch = batch};
    run_transform(&all, transform, twiddles);
    wz_free(twiddles);
    return WEZK_OK;
}

/* a = (a * b - c) * factor. The factor is plain, and so the result is. */
typedef struct {
    const wz_field *f;
    wz_scalar *a;
    const wz_scalar *b, *c;
    wz_scalar factor;
} pointwise;

static void combine(void *user, size_t begin, size_t end)
{
    const pointwise *p = user;
    for (size_t i = begin; i < end; i++) {
        mul(p->f, &p->a[i], &p->a[i], &p->b[i]);
        wz_limbs_sub(4, p->f, p->a[i].limb, p->a[i].limb, p->c[i].limb);
        mul(p->f, &p->a[i], &p->a[i], &p->factor);
    }
}

/* The plain inverse of x^n - 1, which has one value on the whole coset. */
static wz_scalar over_vanishing(const wz_field *f, const wz_domain *coset)
{
    wz_scalar value = coset->shift;
    for (unsigned i = 0; i < coset->log_n; i++) mul(f, &value, &value, &value);
    wz_fe_sub(f, value.limb, value.limb, f->one);
    value = inverse(f, value);
    wz_fe_to_plain(f, value.limb, value.limb);
    return value;
}

wezk_status wz_extend_cpu(wezk_context *ctx, const wz_domain *coset, wz_scalar *const *data,
                          size_t count, wz_stretch stretch)
{
    wz_field f = wz_field_copy(coset->field, wz_plain_cpu(&ctx->tuning));
    wz_scalar *twiddles = wz_alloc(twiddle_count(coset->log_n), sizeof *twiddles);
    if (!twiddles) return wz_out_of_memory(&ctx->error, "the transforms");

    /* The coefficients stay in bit-reversed order between the two transforms. */
    arrays each = {.pool = ctx->pool, .f = &f, .log_n = coset->log_n, .batch = 1};
    wezk_status status = WEZK_OK;
    double transforms = 2 * (double)count;
    make_twiddles(&each, twiddles, inverse(&f, coset->root));
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        each.data = data[i];
        run_passes(&each, twiddles, true);
        scale(&each, one_over_n(&each), coset->shift, true);
        status = wz_progress_in(ctx, stretch, (double)(i + 1) / transforms);
    }
    make_twiddles(&each, twiddles, coset->root);
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        each.data = data[i];
        run_passes(&each, twiddles, false);
        status = wz_progress_in(ctx, stretch, (double)(count + i + 1) / transforms);
    }
    wz_free(twiddles);
    return status;
}

wezk_status wz_extended_quotient_cpu(wezk_context *ctx, const wz_quotient *quotient, wz_scalar *a,
                                     const wz_scalar *b, const wz_scalar *c)
{
    const wz_domain *coset = &quotient->coset;
    wz_field f = wz_field_copy(coset->field, wz_plain_cpu(&ctx->tuning));
    pointwise p = {.f = &f,
                   .a = a,
                   .b = b,
                   .c = c,
                   .factor = quotient->divide ? over_vanishing(&f, coset) : (wz_scalar){{1}}};
    wz_parallel_ranges(ctx->pool, wz_pow2(coset->log_n), GRAIN, combine, &p);
    if (!quotient->divide) return WEZK_OK;
    return wz_ntt_cpu(ctx, &(wz_transform){.domain = *coset, .inverse = true}, a, 1);
}

wezk_status wz_quotient_cpu(wezk_context *ctx, const wz_quotient *quotient, wz_scalar *a,
                            wz_scalar *b, wz_scalar *c)
{
    wezk_status status =
        wz_extend_cpu(ctx, &quotient->coset, (wz_scalar *[]){a, b, c}, 3, (wz_stretch){0});
    return status == WEZK_OK ? wz_extended_quotient_cpu(ctx, quotient, a, b, c) : status;
}
