/* Many multiples of the generator. A table holds every digit's multiple for every window, so each
 * result is a sum of table entries, gathered in a bucket of its own. */
#include <stdlib.h>

#include "base/bits.h"
#include "base/memory.h"
#include "msm/cpu/buckets.h"
#include "msm/msm.h"

enum {
    CHUNK = 1024,   /* results in a task */
    MAX_WIDTH = 13, /* bits in a window; a larger table falls out of the cache */
    ENTRY_COST = 4, /* of making the table, in affine additions */
    RUN = 32        /* table entries that share an inversion */
};

typedef struct {
    const wz_group *g;
    const wz_scalar *scalars;
    uint64_t *points;
    size_t count;
    unsigned width;
    uint64_t *table; /* d * 2^(width * window) times the generator, for d from 1 to 2^(width - 1) */
    wz_buckets *buckets;
} job;

static unsigned window_count(const wz_group *g, unsigned width)
{
    return g->fr->bits / width + 1;
}

static uint64_t cost(const wz_group *g, size_t count, unsigned width)
{
    return window_count(g, width) * (count + ENTRY_COST * wz_pow2(width - 1));
}

static unsigned choose_width(const wz_group *g, size_t count)
{
    unsigned best = 4;
    for (unsigned width = best + 1; width <= MAX_WIDTH; width++)
        if (cost(g, count, width) < cost(g, count, best)) best = width;
    return best;
}

static uint64_t *table_row(const job *j, size_t window)
{
    return j->table + (window << (j->width - 1)) * wz_affine_words(j->g);
}

static void start_rows(const job *j)
{
    wz_point base;
    wz_point_from_affine(j->g, &base, j->g->generator.word);
    for (unsigned window = 0; window < window_count(j->g, j->width); window++) {
        wz_point_to_affine(j->g, table_row(j, window), &base);
        for (unsigned i = 0; i < j->width; i++) wz_point_double(j->g, &base, &base);
    }
}

static void fill_row(void *user, size_t window, unsigned worker)
{
    (void)worker;
    const job *j = user;
    uint64_t *row = table_row(j, window);
    size_t length = wz_pow2(j->width - 1), run = wz_min(RUN, length);
    wz_point multiples[RUN], sum = {0};
    for (size_t first = 0; first < length; first += run) {
        for (size_t i = 0; i < run; i++) {
            wz_point_add_affine(j->g, &sum, &sum, row);
            multiples[i] = sum;
        }
        wz_points_to_affine(j->g, row + first * wz_affine_words(j->g), multiples, run);
    }
}

static void multiply_chunk(void *user, size_t chunk, unsigned worker)
{
    const job *j = user;
    size_t first = chunk * CHUNK, count = wz_min(CHUNK, j->count - first);
    wz_buckets *buckets = wz_buckets_start(j->buckets, worker, j->g, count);
    wz_entry entries[CHUNK];
    for (unsigned window = 0; window < window_count(j->g, j->width); window++) {
        size_t listed = 0;
        for (uint32_t i = 0; i < count; i++) {
            int32_t digit = wz_signed_digit(&j->scalars[first + i], window * j->width, j->width);
            if (digit != 0)
                entries[listed++] = (wz_entry){
                    .bucket = i, .point = (uint16_t)(abs(digit) - 1), .negate = digit < 0};
        }
        wz_buckets_add(buckets, table_row(j, window), entries, listed);
    }
    wz_wipe(entries, sizeof entries);
    wz_buckets_settle(buckets);
    for (size_t i = 0; i < count; i++)
        memcpy(j->points + (first + i) * wz_affine_words(j->g), wz_buckets_get(buckets, i),
               wz_affine_bytes(j->g));
}

wezk_status wz_fixed_base_cpu(wezk_context *ctx, const wz_group *g, uint64_t *points,
                              const wz_scalar *scalars, size_t count)
{
    wz_group_room room;
    job j = {.g = wz_group_copy(&room, g, wz_plain_cpu(&ctx->tuning)),
             .scalars = scalars,
             .points = points,
             .count = count};
    j.width = choose_width(g, count);
    unsigned windows = window_count(g, j.width), threads = wz_pool_threads(ctx->pool);
    j.table = wz_alloc(windows * wz_pow2(j.width - 1), wz_affine_bytes(g));
    j.buckets = wz_buckets_create(threads, CHUNK, wz_affine_bytes(g));

    wezk_status status = WEZK_OK;
    if (j.table && j.buckets) {
        start_rows(&j);
        wz_parallel(ctx->pool, windows, fill_row, &j);
        wz_parallel(ctx->pool, wz_div_up(count, CHUNK), multiply_chunk, &j);
    } else {
        status = wz_out_of_memory(&ctx->error, "multiples of the generator");
    }
    wz_buckets_destroy(j.buckets, threads);
    wz_free(j.table);
    return status;
}
