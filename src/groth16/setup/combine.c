/* A long column is one sum for the engine. The short ones are added up on the host, where most
 * terms take a single addition. If there is a GPU, it first multiplies out their *wide* terms:
 * those whose coefficients would take the host many doublings. */
#include "groth16/setup/combine.h"

#include <limits.h>

#include "base/memory.h"
#include "groth16/setup/chain.h"

enum {
    WIRE_GRAIN = 64,       /* wires that share an inversion */
    LONG_COLUMN = 1 << 10, /* terms from which a column is worth an MSM */
    WIDE_BITS = 16
};

/* The wires in hand, in grains. */
typedef struct {
    const wz_combination *c;
    size_t first;
    unsigned wide_bits; /* from which a term is wide */
    size_t *wide_start; /* for each grain, the number of wide terms before it */
    uint64_t *products; /* of the wide terms, which start as their bases */
    wz_scalar *coefficients;
} batch;

static uint32_t column_length(const wz_combination *c, size_t wire)
{
    return c->columns->starts[wire + 1] - c->columns->starts[wire];
}

static const uint64_t *base_of(const wz_combination *c, uint32_t entry)
{
    return c->bases + c->columns->entries[entry].row * wz_affine_words(c->g);
}

static uint64_t *point_of(const wz_combination *c, size_t wire)
{
    return c->points + (wire - c->first_wire) * wz_affine_words(c->g);
}

void wz_count_combination(wz_points_counts *counts, const wz_combination *c, size_t wires)
{
    enum { STRIDE = 61 };
    uint64_t bits = 0;
    for (size_t wire = 0; wire < wires; wire++) {
        uint64_t start = c->columns->starts[wire], length = column_length(c, wire);
        if (length >= LONG_COLUMN) {
            counts->summed += length;
            continue;
        }
        for (uint64_t i = wz_round_up(start, STRIDE); i < start + length; i += STRIDE) {
            wz_scalar coefficient = wz_entry_coefficient(c->columns, (uint32_t)i);
            unsigned own = wz_coefficient_bits(c->g->fr, coefficient);
            if (own >= WIDE_BITS) bits += own;
        }
    }
    counts->multiplied += wz_div_up(bits * STRIDE, c->g->fr->bits);
}

/* ---- Short columns ---- */

/* What one pass over a grain's terms keeps. */
typedef struct {
    const batch *b;
    size_t wide; /* the number of the next wide term */
    wz_chain *chain;
} pass;

typedef void (*term_visitor)(pass *p, const uint64_t *base, wz_scalar coefficient, bool wide);

static void visit_terms(pass *p, size_t wire, term_visitor visit)
{
    const wz_combination *c = p->b->c;
    uint32_t start = c->columns->starts[wire], length = column_length(c, wire);
    for (uint32_t entry = start; length < LONG_COLUMN && entry < start + length; entry++) {
        wz_scalar coefficient = wz_entry_coefficient(c->columns, entry);
        bool wide = wz_coefficient_bits(c->g->fr, coefficient) >= p->b->wide_bits;
        if (visit) visit(p, base_of(c, entry), coefficient, wide);
        p->wide += wide;
    }
}

static uint64_t *product_of(const pass *p)
{
    return p->b->products + p->wide * wz_affine_words(p->b->c->g);
}

static void count_wide_terms(void *user, size_t begin, size_t end)
{
    pass p = {.b = user};
    for (size_t i = begin; i < end; i++) visit_terms(&p, p.b->first + i, NULL);
    p.b->wide_start[begin / WIRE_GRAIN + 1] = p.wide;
}

static void gather_term(pass *p, const uint64_t *base, wz_scalar coefficient, bool wide)
{
    if (!wide) return;
    memcpy(product_of(p), base, wz_affine_bytes(p->b->c->g));
    p->b->coefficients[p->wide] = coefficient;
}

static void gather_wide_terms(void *user, size_t begin, size_t end)
{
    const batch *b = user;
    pass p = {.b = b, .wide = b->wide_start[begin / WIRE_GRAIN]};
    for (size_t i = begin; i < end; i++) visit_terms(&p, b->first + i, gather_term);
}

static void add_term(pass *p, const uint64_t *base, wz_scalar coefficient, bool wide)
{
    wz_chain_add(p->chain, wide ? product_of(p) : base, wide ? (wz_scalar){{1}} : coefficient);
}

static void sum_short_columns(void *user, size_t begin, size_t end)
{
    const batch *b = user;
    const wz_group *g = b->c->g;
    wz_point sums[WIRE_GRAIN];
    wz_chain chain = {.g = g};
    pass p = {.b = b, .wide = b->wide_start[begin / WIRE_GRAIN], .chain = &chain};
    for (size_t i = begin; i < end; i++) {
        visit_terms(&p, b->first + i, add_term);
        wz_point sum = wz_chain_take(&chain);
        wz_point_add_affine(g, &sums[i - begin], &sum, point_of(b->c, b->first + i));
    }
    wz_points_to_affine(g, point_of(b->c, b->first + begin), sums, end - begin);
}

static wezk_status multiply_wide_terms(wezk_context *ctx, wz_points_job *job, batch *b,
                                       size_t wires)
{
    size_t grains = (size_t)wz_div_up(wires, WIRE_GRAIN);
    b->wide_bits = WIDE_BITS;
    wz_parallel_ranges(ctx->pool, wires, WIRE_GRAIN, count_wide_terms, b);
    for (size_t i = 0; i < grains; i++) b->wide_start[i + 1] += b->wide_start[i];

    size_t count = b->wide_start[grains];
    b->coefficients = wz_alloc(count, sizeof *b->coefficients + wz_affine_bytes(b->c->g));
    if (!b->coefficients) return wz_out_of_memory(&ctx->error, "the circuit's terms");
    b->products = (uint64_t *)(b->coefficients + count);
    wz_parallel_ranges(ctx->pool, wires, WIRE_GRAIN, gather_wide_terms, b);
    return wz_points_multiply_each(job, b->c->g, b->products, count, b->coefficients);
}

/* ---- Long columns ---- */

static wezk_status add_long_column(wezk_context *ctx, wz_points_job *job, const wz_combination *c,
                                   size_t wire)
{
    const wz_group *g = c->g;
    uint32_t start = c->columns->starts[wire], length = column_length(c, wire);
    wz_scalar *scalars = wz_alloc(length, sizeof *scalars + wz_affine_bytes(g));
    if (!scalars) return wz_out_of_memory(&ctx->error, "a column of the circuit");
    uint64_t *bases = (uint64_t *)(scalars + length);
    for (uint32_t i = 0; i < length; i++) {
        scalars[i] = wz_entry_coefficient(c->columns, start + i);
        memcpy(bases + i * wz_affine_words(g), base_of(c, start + i), wz_affine_bytes(g));
    }

    uint64_t *point = point_of(c, wire);
    wz_point sum;
    wz_point_from_affine(g, &sum, point);
    wezk_status status = wz_points_sum(job, g, &sum, bases, length, scalars);
    wz_point_to_affine(g, point, &sum);
    wz_free(scalars);
    return status;
}

wezk_status wz_combine(wezk_context *ctx, wz_points_job *job, const wz_combination *c, size_t first,
                       size_t end)
{
    batch b = {.c = c, .first = first, .wide_bits = UINT_MAX};
    b.wide_start = wz_alloc(wz_div_up(end - first, WIRE_GRAIN) + 1, sizeof *b.wide_start);
    if (!b.wide_start) return wz_out_of_memory(&ctx->error, "the circuit's terms");
    wezk_status status = WEZK_OK;
    if (wz_points_on_gpu(job)) status = multiply_wide_terms(ctx, job, &b, end - first);
    if (status == WEZK_OK)
        wz_parallel_ranges(ctx->pool, end - first, WIRE_GRAIN, sum_short_columns, &b);
    wz_free(b.coefficients);
    wz_free(b.wide_start);

    for (size_t wire = first; wire < end && status == WEZK_OK; wire++)
        if (column_length(c, wire) >= LONG_COLUMN) status = add_long_column(ctx, job, c, wire);
    return status;
}
