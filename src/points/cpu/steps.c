/* A piece's steps on the CPU, where its points stay in the caller's memory. */
#include "base/memory.h"
#include "points/cpu/engine.h"
#include "points/cpu/lanes.h"

enum {
    LEAST_LANES = 16,       /* fewer would spend most of their time inverting */
    BATCHES_PER_REPORT = 8, /* for each thread */
    BUTTERFLY_GRAIN = 64    /* that share an inversion */
};

/* Products are numbered column by column, so that those of a batch share their factors. */
typedef struct {
    const wz_piece *piece;
    const wz_step *step;
    size_t begin, end; /* the products in hand */
    size_t lanes;      /* in a batch */
    char *memory;
    size_t worker_bytes;
} stepping;

static uint64_t *point_at(const stepping *s, size_t row, size_t column)
{
    const wz_piece *piece = s->piece;
    size_t i = s->step->first + row * 2 * s->step->columns + column;
    bool second = i >= piece->counts[0];
    return piece->points[second] + (second ? i - piece->counts[0] : i) * wz_affine_words(piece->g);
}

static void multiply_batch(void *user, size_t batch, unsigned worker)
{
    const stepping *s = user;
    const wz_step *step = s->step;
    size_t begin = s->begin + batch * s->lanes, end = (size_t)wz_min(begin + s->lanes, s->end);
    size_t first_column = begin / step->rows, count = 0;
    wz_factor of_columns[WZ_MOST_LANES], factors[WZ_MOST_LANES];
    uint64_t *points[WZ_MOST_LANES];
    wz_make_factors(of_columns, &step->factors, step->skipped + first_column,
                    (end - 1) / step->rows + 1 - first_column);
    for (size_t i = begin; i < end; i++) {
        size_t column = i / step->rows, upper = step->butterflies ? step->columns : 0;
        points[count] = point_at(s, i % step->rows, upper + step->skipped + column);
        factors[count] = of_columns[column - first_column];
        count += !wz_affine_is_infinity(s->piece->g, points[count]);
    }
    wz_lanes_multiply(s->piece->g, s->memory + worker * s->worker_bytes, points, factors, count);
    wz_wipe(of_columns, sizeof of_columns);
    wz_wipe(factors, sizeof factors);
}

static void add_and_subtract(void *user, size_t begin, size_t end)
{
    const stepping *s = user;
    const wz_group *g = s->piece->g;
    size_t columns = s->step->columns, words = wz_affine_words(g);
    wz_point results[2 * BUTTERFLY_GRAIN], *next = results;
    wz_affine room[2 * BUTTERFLY_GRAIN];
    if (begin >= end) return;
    for (size_t i = begin; i < end; i++) {
        const uint64_t *upper = point_at(s, i / columns, columns + i % columns);
        wz_point lower;
        wz_affine negated;
        wz_point_from_affine(g, &lower, point_at(s, i / columns, i % columns));
        wz_affine_neg(g, negated.word, upper);
        wz_point_add_affine(g, next++, &lower, upper);
        wz_point_add_affine(g, next++, &lower, negated.word);
    }
    uint64_t *affine = (uint64_t *)room;
    wz_points_to_affine(g, affine, results, 2 * (end - begin));
    for (size_t i = begin; i < end; i++)
        for (size_t half = 0; half < 2; half++, affine += words)
            memcpy(point_at(s, i / columns, half * columns + i % columns), affine,
                   wz_affine_bytes(g));
}

static wezk_status take_step(wz_points_job *job, stepping *s)
{
    wz_pool *pool = job->ctx->pool;
    size_t products = wz_step_products(s->step), threads = wz_pool_threads(pool);
    size_t most = threads * BATCHES_PER_REPORT * WZ_MOST_LANES;
    for (s->begin = 0; s->begin < products; s->begin = s->end) {
        size_t count = (size_t)wz_min(most, products - s->begin);
        size_t batches = (size_t)wz_round_up(wz_div_up(count, WZ_MOST_LANES), threads);
        s->end = s->begin + count;
        s->lanes = (size_t)wz_max(wz_div_up(count, batches), LEAST_LANES);
        wz_parallel(pool, (size_t)wz_div_up(count, s->lanes), multiply_batch, s);
        wezk_status status = wz_points_advance(job, WZ_MULTIPLYING, s->piece->g, count);
        if (status != WEZK_OK) return status;
    }
    if (s->step->butterflies)
        wz_parallel_ranges(pool, s->step->rows * s->step->columns, BUTTERFLY_GRAIN,
                           add_and_subtract, s);
    return WEZK_OK;
}

wezk_status wz_points_cpu_run(wz_points_job *job, const wz_piece *piece)
{
    unsigned threads = wz_pool_threads(job->ctx->pool);
    size_t lanes = (size_t)wz_min(piece->counts[0] + piece->counts[1], WZ_MOST_LANES);
    stepping s = {.piece = piece, .worker_bytes = wz_lanes_bytes(piece->g, lanes)};
    s.memory = wz_alloc(threads, s.worker_bytes);
    if (!s.memory) return wz_out_of_memory(&job->ctx->error, "multiplying points");
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < piece->step_count && status == WEZK_OK; i++) {
        s.step = &piece->steps[i];
        status = take_step(job, &s);
    }
    wz_free_secret(s.memory, threads, s.worker_bytes);
    return status;
}
