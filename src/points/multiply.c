/* Cutting multiplications and transforms into pieces. */
#include "points/cpu/engine.h"
#include "points/gpu/engine.h"

static size_t piece_length(const wz_points_job *job, const wz_group *g)
{
    return job->gpu ? wz_points_gpu_piece_length(job, g) : (size_t)wz_pow2(WZ_MOST_PIECE_LOG);
}

static wezk_status run_piece(wz_points_job *job, const wz_piece *piece)
{
    if (wz_points_use_gpu(job, WZ_MULTIPLYING, piece->g, piece->counts[0] + piece->counts[1])) {
        bool changed;
        wezk_status status = wz_points_gpu_run(job, piece, &changed);
        if (changed || !wz_points_fall_back(job, status)) return status;
    }
    return wz_points_cpu_run(job, piece);
}

static wz_factors factors_in(const wz_group *g, const wz_powers *powers, uint64_t start)
{
    return (wz_factors){.fr = g->fr, .glv = &g->curve->glv, .powers = powers, .start = start};
}

/* ---- Multiples ---- */

static wezk_status multiply(wz_points_job *job, const wz_group *g, uint64_t *points, size_t count,
                            wz_factors factors)
{
    wezk_status status = WEZK_OK;
    size_t most = piece_length(job, g);
    for (size_t first = 0; first < count && status == WEZK_OK; first += most) {
        size_t length = (size_t)wz_min(most, count - first);
        wz_piece piece = {.g = g,
                          .points = {points + first * wz_affine_words(g)},
                          .counts = {length},
                          .steps = {{.rows = 1, .columns = length, .factors = factors}},
                          .step_count = 1};
        status = run_piece(job, &piece);
        factors.start += length;
        if (factors.listed) factors.listed += length;
    }
    return status;
}

wezk_status wz_points_multiply(wz_points_job *job, const wz_group *g, uint64_t *points,
                               size_t count, const wz_powers *powers, uint64_t start)
{
    wz_factors factors = factors_in(g, powers, start);
    factors.secret = true;
    return multiply(job, g, points, count, factors);
}

wezk_status wz_points_multiply_each(wz_points_job *job, const wz_group *g, uint64_t *points,
                                    size_t count, const wz_scalar *scalars)
{
    wz_factors factors = factors_in(g, NULL, 0);
    factors.listed = scalars;
    return multiply(job, g, points, count, factors);
}

/* ---- Transforms ----
 *
 * The points of a transform are put in bit-reversed order, and stage s then makes butterflies
 * between those that are 2^s apart. Points have *positions*, by which a block of length d lies from
 * d up to 2d. A stage is then the same for all blocks that are long enough to have it. */

typedef struct {
    const wz_group *g;
    uint64_t *points;
    uint64_t begin, end; /* the positions */
    bool inverse;
    wz_powers halving;      /* number s is 1 / 2^s */
    wz_powers twiddles[64]; /* for each stage */
} transform;

static uint64_t *point_at(const transform *t, uint64_t position)
{
    return t->points + (size_t)(position - t->begin) * wz_affine_words(t->g);
}

static void reverse_range(void *user, size_t begin, size_t end)
{
    const transform *t = user;
    size_t bytes = wz_affine_bytes(t->g);
    for (uint64_t position = t->begin + begin; position < t->begin + end; position++) {
        unsigned log = wz_log2_floor(position);
        uint64_t partner = wz_pow2(log) + wz_reverse_bits((uint32_t)(position - wz_pow2(log)), log);
        if (partner <= position) continue;
        wz_affine kept;
        memcpy(kept.word, point_at(t, position), bytes);
        memcpy(point_at(t, position), point_at(t, partner), bytes);
        memcpy(point_at(t, partner), kept.word, bytes);
    }
}

/* The scaling, and the stages whose butterflies lie within these positions. */
static wezk_status run_inner_stages(wz_points_job *job, const transform *t, uint64_t begin,
                                    uint64_t end)
{
    size_t count = (size_t)(end - begin);
    wz_piece piece = {.g = t->g, .points = {point_at(t, begin)}, .counts = {count}};
    if (t->inverse) {
        wz_step *scaling = &piece.steps[piece.step_count++];
        *scaling =
            (wz_step){.rows = 1, .columns = count, .factors = factors_in(t->g, &t->halving, begin)};
        scaling->factors.by_logarithm = true;
    }
    for (unsigned stage = 0;; stage++) {
        uint64_t row = wz_pow2(stage + 1), first = wz_max(begin, row);
        if (first + row > end) return run_piece(job, &piece);
        piece.steps[piece.step_count++] =
            (wz_step){.first = (size_t)(first - begin),
                      .rows = (size_t)((end - first) / row),
                      .columns = (size_t)row / 2,
                      .butterflies = true,
                      .skipped = 1,
                      .factors = factors_in(t->g, &t->twiddles[stage], 0)};
    }
}

/* A stage whose rows are longer than a piece, which takes `columns` from each half of one. */
static wezk_status run_outer_stage(wz_points_job *job, const transform *t, unsigned stage,
                                   size_t columns)
{
    uint64_t half = wz_pow2(stage);
    wezk_status status = WEZK_OK;
    for (uint64_t at = wz_max(t->begin, 2 * half); at < t->end && status == WEZK_OK;
         at += columns) {
        if (at & half) continue;
        wz_piece piece = {.g = t->g,
                          .points = {point_at(t, at), point_at(t, at + half)},
                          .counts = {columns, columns},
                          .steps = {{.rows = 1,
                                     .columns = columns,
                                     .butterflies = true,
                                     .skipped = at % half == 0,
                                     .factors = factors_in(t->g, &t->twiddles[stage], at % half)}},
                          .step_count = 1};
        status = run_piece(job, &piece);
    }
    return status;
}

static void find_powers(transform *t, const wz_domain *domain)
{
    const wz_field *fr = domain->field;
    wz_fe_copy(fr, t->halving.first.limb, fr->one);
    wz_fe_from_u64(fr, t->halving.ratio.limb, 2);
    wz_fe_invert(fr, t->halving.ratio.limb, t->halving.ratio.limb);

    wz_scalar root = domain->root;
    if (t->inverse) wz_fe_invert(fr, root.limb, root.limb);
    for (unsigned stage = domain->log_n; stage-- > 0;) {
        t->twiddles[stage] = (wz_powers){.first = t->halving.first, .ratio = root};
        wz_fe_mul(fr, root.limb, root.limb, root.limb);
    }
}

/* The caller has set all but the end and the powers. */
static wezk_status run_transform(wz_points_job *job, transform *t, const wz_domain *domain)
{
    enum { GRAIN = 1 << 12 };
    t->end = wz_pow2(domain->log_n + 1);
    find_powers(t, domain);
    wz_parallel_ranges(job->ctx->pool, (size_t)(t->end - t->begin), GRAIN, reverse_range, t);

    size_t most = piece_length(job, t->g);
    wezk_status status = WEZK_OK;
    for (uint64_t at = t->begin, end; at < t->end && status == WEZK_OK; at = end) {
        end = wz_min(wz_round_up(at + 1, most), t->end);
        status = run_inner_stages(job, t, at, end);
    }
    for (unsigned stage = wz_log2_floor(most); stage < domain->log_n && status == WEZK_OK; stage++)
        status = run_outer_stage(job, t, stage, most / 2);
    return status;
}

wezk_status wz_points_transform(wz_points_job *job, const wz_group *g, uint64_t *points,
                                const wz_domain *domain, bool inverse)
{
    transform t = {.g = g, .points = points, .begin = wz_pow2(domain->log_n), .inverse = inverse};
    return run_transform(job, &t, domain);
}

wezk_status wz_points_invert_blocks(wz_points_job *job, const wz_group *g, uint64_t *points,
                                    const wz_domain *domain)
{
    transform t = {.g = g, .points = points, .begin = 1, .inverse = true};
    return run_transform(job, &t, domain);
}
