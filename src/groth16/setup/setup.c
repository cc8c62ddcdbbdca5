/* Setup from a ceremony, where tau is unknown: a wire's point is the sum, over its terms, of the
 * coefficient times the Lagrange point of the term's row. */
#include "groth16/setup/setup.h"

#include <inttypes.h>

#include "base/memory.h"
#include "groth16/circuit/columns.h"
#include "msm/msm.h"

enum {
    WIRE_GRAIN = 64,       /* wires that share an inversion */
    WIRE_BATCH = 1 << 16,  /* wires between reports of progress */
    CHAIN_TERMS = 64,      /* terms that share their doublings */
    LONG_COLUMN = 1 << 10, /* terms from which a column is worth an MSM on all threads */
};

wezk_status wz_setup_start(wz_error *error, wz_key_data *key, const wezk_circuit *circuit)
{
    if (!circuit) return wz_null_argument(error, "the circuit");
    const wz_curve *curve = circuit->curve;
    /* snarkjs's smallest domain has two rows. */
    unsigned log_n = (unsigned)wz_max(wz_circuit_log_n(circuit), 1);
    if (log_n >= curve->fr->two_adicity)
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "the circuit has %" PRIu32 " rows, but a key on %s holds at most 2^%u",
                       circuit->matrices[WZ_A].rows, curve->name, curve->fr->two_adicity - 1);
    *key = (wz_key_data){.parts = {.curve = curve,
                                   .wires = circuit->wires,
                                   .publics = circuit->publics,
                                   .quotient = wz_snarkjs_quotient(curve->fr, log_n),
                                   .terms = wz_circuit_terms(circuit)}};
    return WEZK_OK;
}

/* ---- Short sums ---- */

/* A chain adds up several multiples with one series of doublings. This is one of them: a base times
 * k, where k or -k is the coefficient, whichever is smaller: most are near 0 or r. Digit i of k in
 * non-adjacent form is bit i + 1 of 3k less bit i + 1 of k, and 3k < 2^256. */
typedef struct {
    const uint64_t *base;
    wz_scalar once, thrice;
    bool negated;
} chain_term;

typedef struct {
    const wz_group *g;
    chain_term terms[CHAIN_TERMS];
    unsigned count, bits;
    wz_point total;
} chain;

static int bit_of(const wz_scalar *k, unsigned i)
{
    return (int)(k->limb[i / 64] >> i % 64 & 1);
}

static unsigned bit_length(const wz_scalar *k)
{
    for (unsigned i = WZ_COUNT(k->limb); i-- > 0;)
        if (k->limb[i]) return 64 * i + wz_log2_floor(k->limb[i]) + 1;
    return 0;
}

static bool is_less(const wz_scalar *a, const wz_scalar *b)
{
    unsigned i = WZ_COUNT(a->limb) - 1;
    while (i > 0 && a->limb[i] == b->limb[i]) i--;
    return a->limb[i] < b->limb[i];
}

static wz_scalar tripled(const wz_scalar *k)
{
    wz_scalar out;
    uint64_t carry = 0;
    for (size_t i = 0; i < WZ_COUNT(k->limb); i++) {
        uint64_t low = 3 * (k->limb[i] & UINT32_MAX) + carry;
        uint64_t high = 3 * (k->limb[i] >> 32) + (low >> 32);
        out.limb[i] = high << 32 | (low & UINT32_MAX);
        carry = high >> 32;
    }
    return out;
}

static void chain_flush(chain *c)
{
    wz_point sum = {{0}};
    for (unsigned bit = c->bits; bit-- > 1;) {
        wz_point_double(c->g, &sum, &sum);
        for (const chain_term *term = c->terms; term < c->terms + c->count; term++) {
            int digit = bit_of(&term->thrice, bit) - bit_of(&term->once, bit);
            if (digit == 0) continue;
            wz_affine negated;
            bool subtract = (digit < 0) != term->negated;
            if (subtract) wz_affine_neg(c->g, negated.word, term->base);
            wz_point_add_affine(c->g, &sum, &sum, subtract ? negated.word : term->base);
        }
    }
    wz_point_add(c->g, &c->total, &c->total, &sum);
    c->count = c->bits = 0;
}

static void chain_add(chain *c, const uint64_t *base, wz_scalar coefficient)
{
    if (c->count == CHAIN_TERMS) chain_flush(c);
    wz_scalar opposite;
    wz_fe_neg(c->g->fr, opposite.limb, coefficient.limb);
    bool negated = is_less(&opposite, &coefficient);
    wz_scalar k = negated ? opposite : coefficient;
    chain_term *term = &c->terms[c->count++];
    *term = (chain_term){.base = base, .once = k, .thrice = tripled(&k), .negated = negated};
    c->bits = (unsigned)wz_max(c->bits, bit_length(&term->thrice));
}

/* ---- A point for every wire ---- */

typedef struct {
    const wz_group *g;
    const wz_columns *columns;
    const uint64_t *bases[WZ_MATRICES]; /* NULL for a matrix that has no part in these points */
    uint64_t *points;
    size_t first; /* of the wires in hand */
} combination;

static uint32_t column_length(const combination *job, int matrix, size_t wire)
{
    const uint32_t *starts = job->columns[matrix].starts;
    return job->bases[matrix] ? starts[wire + 1] - starts[wire] : 0;
}

static const uint64_t *base_of(const combination *job, int matrix, uint32_t entry)
{
    return job->bases[matrix] + job->columns[matrix].entries[entry].row * wz_affine_words(job->g);
}

static void sum_short_columns(void *user, size_t begin, size_t end)
{
    const combination *job = user;
    wz_point sums[WIRE_GRAIN];
    chain c = {.g = job->g};
    for (size_t i = begin; i < end; i++) {
        size_t wire = job->first + i;
        c.total = (wz_point){{0}};
        for (int m = 0; m < WZ_MATRICES; m++) {
            uint32_t start = job->columns[m].starts[wire], length = column_length(job, m, wire);
            if (length >= LONG_COLUMN) continue;
            for (uint32_t entry = start; entry < start + length; entry++)
                chain_add(&c, base_of(job, m, entry),
                          wz_entry_coefficient(&job->columns[m], entry));
        }
        chain_flush(&c);
        sums[i - begin] = c.total;
    }
    wz_points_to_affine(job->g, job->points + (job->first + begin) * wz_affine_words(job->g), sums,
                        end - begin);
}

static wezk_status add_long_column(wezk_context *ctx, const combination *job, int matrix,
                                   size_t wire)
{
    const wz_group *g = job->g;
    uint32_t start = job->columns[matrix].starts[wire], length = column_length(job, matrix, wire);
    wz_scalar *scalars = wz_alloc(length, sizeof *scalars + wz_affine_bytes(g));
    if (!scalars) return wz_out_of_memory(&ctx->error, "a column of the circuit");
    uint64_t *bases = (uint64_t *)(scalars + length);
    for (uint32_t i = 0; i < length; i++) {
        scalars[i] = wz_entry_coefficient(&job->columns[matrix], start + i);
        memcpy(bases + i * wz_affine_words(g), base_of(job, matrix, start + i), wz_affine_bytes(g));
    }

    wz_point sum;
    wezk_status status = wz_msm_cpu(ctx, g, &sum, bases, scalars, length);
    wz_free(scalars);
    if (status != WEZK_OK) return status;
    uint64_t *point = job->points + wire * wz_affine_words(g);
    wz_point_add_affine(g, &sum, &sum, point);
    wz_point_to_affine(g, point, &sum);
    return WEZK_OK;
}

static wezk_status combine(wezk_context *ctx, const combination *job, size_t count)
{
    wz_parallel_ranges(ctx->pool, count, WIRE_GRAIN, sum_short_columns, (void *)job);
    wezk_status status = WEZK_OK;
    for (size_t wire = job->first; wire < job->first + count && status == WEZK_OK; wire++)
        for (int m = 0; m < WZ_MATRICES && status == WEZK_OK; m++)
            if (column_length(job, m, wire) >= LONG_COLUMN)
                status = add_long_column(ctx, job, m, wire);
    return status;
}

static wezk_status combine_all(wezk_context *ctx, combination *jobs, size_t count, size_t wires)
{
    wezk_status status = WEZK_OK;
    for (size_t first = 0; first < wires && status == WEZK_OK; first += WIRE_BATCH) {
        status = wz_progress(ctx, "sum the columns", first, wires);
        for (size_t i = 0; i < count && status == WEZK_OK; i++) {
            jobs[i].first = first;
            status = combine(ctx, &jobs[i], (size_t)wz_min(WIRE_BATCH, wires - first));
        }
    }
    return status;
}

wezk_status wz_setup_from_lagrange(wezk_context *ctx, uint64_t **points, wz_key_data *key,
                                   const wezk_circuit *circuit, const wz_lagrange *lagrange)
{
    wz_key_parts *parts = &key->parts;
    const wz_group *g1 = parts->curve->g1, *g2 = parts->curve->g2;
    *points = wz_alloc(parts->wires, 3 * wz_affine_bytes(g1) + wz_affine_bytes(g2));
    if (!*points) return wz_out_of_memory(&ctx->error, "the key's points");
    size_t stride = parts->wires * wz_affine_words(g1);
    uint64_t *a = *points, *b1 = a + stride, *k = b1 + stride, *b2 = k + stride;

    size_t bound = (size_t)parts->publics + 1;
    key->ic = wz_source_memory(k, bound * wz_affine_bytes(g1));
    const uint64_t *queries[] = {a, b1, b2, k + bound * wz_affine_words(g1)};
    for (wz_query query = 0; query < WZ_COUNT(queries); query++)
        parts->queries[query] = wz_source_memory(queries[query], wz_query_bytes(parts, query));
    key->fixed[WZ_DELTA_1] = g1->generator;
    key->fixed[WZ_GAMMA_2] = key->fixed[WZ_DELTA_2] = g2->generator;

    wz_stage(ctx, "sum the columns");
    wz_columns columns[WZ_MATRICES];
    combination jobs[] = {
        {.g = g1, .columns = columns, .bases = {[WZ_A] = lagrange->g1}, .points = a},
        {.g = g1, .columns = columns, .bases = {[WZ_B] = lagrange->g1}, .points = b1},
        {.g = g2, .columns = columns, .bases = {[WZ_B] = lagrange->g2}, .points = b2},
        {.g = g1,
         .columns = columns,
         .bases = {[WZ_A] = lagrange->beta_g1, [WZ_B] = lagrange->alpha_g1, [WZ_C] = lagrange->g1},
         .points = k},
    };
    wezk_status status = wz_columns_make(ctx, columns, circuit);
    if (status == WEZK_OK) status = combine_all(ctx, jobs, WZ_COUNT(jobs), parts->wires);
    wz_columns_free(columns);
    return status;
}
