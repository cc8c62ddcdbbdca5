/* The CPU engine: the key in host memory, and a proof's sums on the context's threads. If
 * the context has a crew, that holds the points and makes the sums. */
#include "base/bits.h"
#include "base/memory.h"
#include "field/values.h"
#include "groth16/crew/crew.h"
#include "msm/cpu/sum.h"

enum { GRAIN = 1024 }; /* items in a task */

typedef struct {
    wezk_context *ctx;
    wz_key_parts parts;
    size_t rows, term_count;
    wz_term *terms; /* by ascending row */
    uint64_t *queries[WZ_QUERIES];
    wz_crew_key *crew_key; /* instead of the queries, or NULL */
    wz_field fr;

    /* From queue to collect: the witness and the rows of A w, B w and C w, all in one block. */
    wz_scalar *witness, *a, *b, *c;
    bool with_b1;
} prover;

/* ---- Loading ---- */

static wezk_status load(wezk_context *ctx, void **out, const wz_source *source)
{
    *out = wz_alloc(source->length, 1);
    if (!*out) return wz_out_of_memory(&ctx->error, "the key");
    return wz_source_read_all(source, &ctx->error, ctx->pool, *out);
}

typedef struct {
    const prover *prover;
    _Atomic bool out_of_order;
} term_check;

static wezk_status check_terms(void *user, wz_error *error, size_t begin, size_t end)
{
    term_check *check = user;
    const wz_term *terms = check->prover->terms;
    bool ascending = true;
    for (size_t i = wz_max(begin, 1); i < end; i++) ascending &= terms[i - 1].row <= terms[i].row;
    if (!ascending) check->out_of_order = true;
    return wz_check_terms(error, &check->prover->parts, terms + begin, begin, end - begin);
}

static wezk_status sort_terms(prover *p)
{
    size_t *next = wz_alloc((uint64_t)p->rows + 1, sizeof *next);
    wz_term *sorted = next ? wz_alloc(p->term_count, sizeof *sorted) : NULL;
    if (sorted) {
        for (size_t i = 0; i < p->term_count; i++) next[(size_t)p->terms[i].row + 1]++;
        for (size_t row = 0; row < p->rows; row++) next[row + 1] += next[row];
        for (size_t i = 0; i < p->term_count; i++) sorted[next[p->terms[i].row]++] = p->terms[i];
    }
    wz_free(next);
    wz_free(p->terms);
    p->terms = sorted;
    return sorted ? WEZK_OK : wz_out_of_memory(&p->ctx->error, "the key");
}

static wezk_status load_terms(prover *p)
{
    wezk_context *ctx = p->ctx;
    void *terms = NULL;
    wezk_status status = load(ctx, &terms, &p->parts.terms);
    p->terms = terms;
    if (status != WEZK_OK) return status;

    p->term_count = (size_t)(p->parts.terms.length / sizeof(wz_term));
    term_check check = {.prover = p};
    status = wz_parallel_try(ctx->pool, &ctx->error, p->term_count, 8 * GRAIN, check_terms, &check);
    return status == WEZK_OK && check.out_of_order ? sort_terms(p) : status;
}

typedef struct {
    const wz_key_parts *parts;
    const wz_group *group;
    wz_query query;
    const uint64_t *points;
} point_check;

static wezk_status check_points(void *user, wz_error *error, size_t begin, size_t end)
{
    const point_check *check = user;
    const wz_group *g = check->group;
    for (size_t i = begin; i < end; i++)
        if (wz_affine_check(g, check->points + i * wz_affine_words(g), false) != WZ_POINT_VALID)
            return wz_bad_key_point(error, check->parts, check->query, i);
    return WEZK_OK;
}

static wezk_status load_query(prover *p, wz_query query)
{
    wezk_context *ctx = p->ctx;
    void *points = NULL;
    wz_source source = wz_share_points(&p->parts, query);
    wezk_status status = load(ctx, &points, &source);
    p->queries[query] = points;
    if (status != WEZK_OK) return status;

    wz_group_room room;
    const wz_group *g = wz_query_group(p->parts.curve, query);
    point_check check = {.parts = &p->parts,
                         .group = wz_group_copy(&room, g, wz_plain_cpu(&ctx->tuning)),
                         .query = query,
                         .points = points};
    return wz_parallel_try(ctx->pool, &ctx->error, (size_t)wz_share_count(&p->parts, query), GRAIN,
                           check_points, &check);
}

static void destroy(void *state)
{
    prover *p = state;
    if (!p) return;
    for (wz_query query = 0; query < WZ_QUERIES; query++) wz_free(p->queries[query]);
    wz_crew_key_destroy(p->crew_key);
    wz_free(p->terms);
    wz_free(p);
}

static wezk_status create(wezk_context *ctx, void **out, const wz_key_parts *parts)
{
    static const char stage[] = "load the key";
    *out = NULL;
    prover *p = wz_alloc(1, sizeof *p);
    if (!p) return wz_out_of_memory(&ctx->error, "the key");
    *p =
        (prover){.ctx = ctx, .parts = *parts, .rows = (size_t)wz_pow2(parts->quotient.coset.log_n)};

    wz_stage(ctx, stage);
    wezk_status status = wz_progress(ctx, stage, 0, WZ_QUERIES);
    if (status == WEZK_OK) status = load_terms(p);
    if (status == WEZK_OK) status = wz_crew_key_load(ctx, &p->crew_key, &p->parts);
    for (wz_query query = 0; query < WZ_QUERIES && status == WEZK_OK && !p->crew_key; query++) {
        status = load_query(p, query);
        if (status == WEZK_OK) status = wz_progress(ctx, stage, query + 1, WZ_QUERIES);
    }
    if (status == WEZK_OK)
        *out = p;
    else
        destroy(p);
    return status;
}

/* ---- Proving ---- */

static wezk_status copy_values(const prover *p, const char *what, wz_scalar *to, const void *from,
                               size_t count)
{
    wezk_context *ctx = p->ctx;
    wz_values values = {.field = &p->fr, .what = what, .data = from, .count = count};
    wz_source source = wz_values_source(&values);
    return wz_source_read_all(&source, &ctx->error, ctx->pool, to);
}

static size_t first_term_from(const prover *p, size_t row)
{
    size_t low = 0, high = p->term_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (p->terms[middle].row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void evaluate_rows(void *user, size_t begin, size_t end)
{
    enum { LOOK_AHEAD = 8 };
    const prover *p = user;
    for (size_t i = first_term_from(p, begin), stop = first_term_from(p, end); i < stop; i++) {
        const wz_term *term = &p->terms[i];
        if (i + LOOK_AHEAD < stop) __builtin_prefetch(&p->witness[term[LOOK_AHEAD].wire]);
        uint64_t product[4], *sum = (term->matrix == 0 ? p->a : p->b)[term->row].limb;
        memcpy(product, term->coefficient, sizeof product);
        wz_fe_mul(&p->fr, product, product, p->witness[term->wire].limb);
        wz_fe_add(&p->fr, sum, sum, product);
    }
}

static void convert_rows(void *user, size_t begin, size_t end)
{
    const prover *p = user;
    for (size_t i = begin; i < end; i++) {
        wz_fe_from_plain(&p->fr, p->a[i].limb, p->a[i].limb);
        wz_fe_from_plain(&p->fr, p->b[i].limb, p->b[i].limb);
    }
}

static void multiply_rows(void *user, size_t begin, size_t end)
{
    const prover *p = user;
    for (size_t i = begin; i < end; i++)
        wz_fe_mul(&p->fr, p->c[i].limb, p->a[i].limb, p->b[i].limb);
}

/* Fill in the witness and the rows, which start as zeros. */
static wezk_status assign(prover *p, const wz_assignment *given)
{
    wz_pool *pool = p->ctx->pool;
    wezk_status status = copy_values(p, "witness", p->witness, given->witness, p->parts.wires);
    if (status != WEZK_OK) return status;
    if (given->a_rows) {
        status = copy_values(p, "row", p->a, given->a_rows, given->row_count);
        if (status == WEZK_OK)
            status = copy_values(p, "row", p->b, given->b_rows, given->row_count);
        if (status != WEZK_OK) return status;
        wz_parallel_ranges(pool, given->row_count, GRAIN, convert_rows, p);
    } else {
        wz_parallel_ranges(pool, p->rows, GRAIN, evaluate_rows, p);
    }
    wz_parallel_ranges(pool, p->rows, GRAIN, multiply_rows, p);
    return WEZK_OK;
}

static wezk_status sum_queries(const prover *p, wz_point sums[WZ_QUERIES], double done_before)
{
    wz_msm_job jobs[WZ_QUERIES];
    for (wz_query query = 0; query < WZ_QUERIES; query++) {
        const wz_scalar *scalars = query == WZ_QUERY_H ? p->a : p->witness;
        jobs[query] = (wz_msm_job){.group = wz_query_group(p->parts.curve, query),
                                   .bases = p->queries[query],
                                   .scalars = scalars + wz_share_start(&p->parts, query),
                                   .count = (size_t)wz_share_count(&p->parts, query)};
    }
    if (!p->with_b1) jobs[WZ_QUERY_B1].count = 0;
    return wz_msm_cpu_many(p->ctx, sums, jobs, WZ_QUERIES,
                           (wz_stretch){.stage = "prove", .from = done_before, .to = 1});
}

static void wipe_values(void *user, size_t begin, size_t end)
{
    wz_wipe((wz_scalar *)user + begin, (end - begin) * sizeof(wz_scalar));
}

static uint64_t secret_values(const prover *p)
{
    return p->parts.wires + 3 * (uint64_t)p->rows;
}

static void forget_witness(prover *p)
{
    wz_parallel_ranges(p->ctx->pool, (size_t)secret_values(p), 32 * GRAIN, wipe_values, p->witness);
    wz_free(p->witness);
    p->witness = p->a = p->b = p->c = NULL;
}

/* Nothing runs in the background here, so this does only the work that reads the assignment. */
static wezk_status queue(void *state, const wz_assignment *assignment)
{
    prover *p = state;
    wezk_context *ctx = p->ctx;
    p->fr = wz_field_copy(p->parts.curve->fr, wz_plain_cpu(&ctx->tuning));
    p->witness = wz_alloc(secret_values(p), sizeof *p->witness);
    if (!p->witness) return wz_out_of_memory(&ctx->error, "the witness");
    p->with_b1 = assignment->with_b1;
    p->a = p->witness + p->parts.wires;
    p->b = p->a + p->rows;
    p->c = p->b + p->rows;

    wz_stage(ctx, "sparse products");
    wezk_status status = wz_progress_fraction(ctx, "prove", 0);
    if (status == WEZK_OK) status = assign(p, assignment);
    if (status != WEZK_OK) forget_witness(p);
    return status;
}

/* For progress. Each level of the six transforms costs a row about a thirtieth of its term in H. */
static double transforms_fraction(const prover *p)
{
    double transforms = (double)p->rows * p->parts.quotient.coset.log_n / 30;
    double sums = (double)p->rows + wz_witness_work(p->witness, p->parts.wires);
    return transforms / (transforms + sums / (double)wz_max(p->parts.share.count, 1));
}

static wezk_status sum_alone(const prover *p, wz_point sums[WZ_QUERIES])
{
    wezk_context *ctx = p->ctx;
    const wz_quotient *quotient = &p->parts.quotient;
    wz_stretch transforms = {.stage = "prove", .to = transforms_fraction(p)};
    wz_stage(ctx, "transforms");
    wezk_status status =
        wz_extend_cpu(ctx, &quotient->coset, (wz_scalar *[]){p->a, p->b, p->c}, 3, transforms);
    if (status == WEZK_OK) status = wz_extended_quotient_cpu(ctx, quotient, p->a, p->b, p->c);
    if (status != WEZK_OK) return status;
    wz_stage(ctx, "MSMs");
    return sum_queries(p, sums, transforms.to);
}

static wezk_status collect(void *state, wz_point sums[WZ_QUERIES])
{
    prover *p = state;
    wz_scalar *const rows[] = {p->a, p->b, p->c};
    wezk_status status = p->crew_key ? wz_crew_sum(p->crew_key, sums, p->witness, rows, p->with_b1)
                                     : sum_alone(p, sums);
    forget_witness(p);
    return status;
}

const wz_engine wz_cpu_engine = {
    .create = create, .queue = queue, .collect = collect, .destroy = destroy};
