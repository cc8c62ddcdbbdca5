#include "ceremony/runs.h"

#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "gpu/shader/shader.h"

enum { GRAIN = 2048 };

wezk_status wz_runner_begin(wezk_context *ctx, wz_runner *runner, const wz_points_work *work,
                            uint64_t longest)
{
    uint64_t slice =
        wz_pow2(wz_tuned(&ctx->tuning, &wz_knob_slice_log, wz_log2_floor(WZ_POINTS_RUN)));
    size_t capacity = (size_t)wz_min(wz_min(slice, WZ_POINTS_RUN), wz_max(longest, 1));
    size_t point_bytes = wz_affine_bytes(work->curve->g2);
    *runner = (wz_runner){.ctx = ctx,
                          .curve = work->curve,
                          .capacity = capacity,
                          .points = wz_alloc(capacity, point_bytes),
                          .bytes = wz_alloc(capacity, point_bytes),
                          .high = wz_alloc(capacity, 1),
                          .weights = wz_alloc(capacity, sizeof(wz_scalar))};
    if (!runner->points || !runner->bytes || !runner->high || !runner->weights)
        return wz_out_of_memory(&ctx->error, "a run of points");
    return wz_points_begin(ctx, &runner->job, work);
}

void wz_runner_end(wz_runner *runner)
{
    wz_points_end(runner->job);
    wz_free(runner->points);
    wz_free(runner->bytes);
    wz_free(runner->high);
    wz_free(runner->weights);
    *runner = (wz_runner){0};
}

/* ---- Reading ---- */

typedef struct {
    wz_runner *runner;
    const wz_point_list *list;
    const wz_run *run;
} reading;

static wezk_status refuse_point(wz_error *error, const reading *r, wz_bad_point bad)
{
    return wz_fail(error, WEZK_ERR_FORMAT, "point %" PRIu64 " of %s %s",
                   r->list->skipped + r->run->first + bad.index, r->list->name, bad.fault);
}

static wezk_status decode_range(void *user, wz_error *error, size_t begin, size_t end)
{
    const reading *r = user;
    const wz_group *g = r->run->g;
    size_t size = wz_encoded_bytes(g, r->list->encoding);
    for (size_t i = begin; i < end; i++) {
        uint64_t *point = r->run->points + i * wz_affine_words(g);
        const uint8_t *bytes = r->runner->bytes + i * size;
        const char *fault = NULL;
        if (r->list->encoding == WZ_COMPRESSED)
            fault = wz_decode_x(g, point, &r->runner->high[i], bytes);
        else
            wz_decode_point(g, point, bytes);
        if (fault) return refuse_point(error, r, (wz_bad_point){.index = i, .fault = fault});
    }
    return WEZK_OK;
}

static wezk_status read_run(wz_runner *runner, const wz_point_list *list, const wz_run *run)
{
    wezk_context *ctx = runner->ctx;
    reading r = {.runner = runner, .list = list, .run = run};
    bool stored = list->encoding == WZ_STORED;
    uint64_t size = wz_encoded_bytes(run->g, list->encoding);
    wz_source part = wz_source_part(&list->source, run->first * size, run->count * size);
    wezk_status status = wz_source_read_all(&part, &ctx->error, ctx->pool,
                                            stored ? (void *)run->points : runner->bytes);
    if (status == WEZK_OK && !stored)
        status = wz_parallel_try(ctx->pool, &ctx->error, run->count, GRAIN, decode_range, &r);

    wz_bad_point bad = {0};
    if (status == WEZK_OK && list->encoding == WZ_COMPRESSED)
        status =
            wz_points_decompress(runner->job, &bad, run->g, run->points, runner->high, run->count);
    if (status == WEZK_OK && !list->tested)
        status = wz_points_check(runner->job, &bad, run->g, run->points, run->count, list->finite);
    return status == WEZK_ERR_FORMAT && bad.fault ? refuse_point(&ctx->error, &r, bad) : status;
}

wezk_status wz_for_each_run(wz_runner *runner, const wz_point_list *list, wz_run_fn take,
                            void *user)
{
    wezk_status status = WEZK_OK;
    wz_run run = {.g = list->g, .points = runner->points};
    for (uint64_t total = wz_list_length(list); run.first < total && status == WEZK_OK;
         run.first += run.count) {
        run.count = (size_t)wz_min(runner->capacity, total - run.first);
        status = read_run(runner, list, &run);
        if (status == WEZK_OK) status = take(user, &run);
    }
    return status;
}

wezk_status wz_split_into_runs(const wz_runner *runner, const wz_group *g, uint64_t *points,
                               uint64_t count, wz_run_fn take, void *user)
{
    wezk_status status = WEZK_OK;
    for (wz_run run = {.g = g}; run.first < count && status == WEZK_OK; run.first += run.count) {
        run.count = (size_t)wz_min(runner->capacity, count - run.first);
        run.points = points + run.first * wz_affine_words(g);
        status = take(user, &run);
    }
    return status;
}

static wezk_status fill_run(void *user, const wz_run *run)
{
    const reading *r = user;
    return read_run(r->runner, r->list, run);
}

wezk_status wz_read_list(wz_runner *runner, uint64_t *points, const wz_point_list *list)
{
    return wz_split_into_runs(runner, list->g, points, wz_list_length(list), fill_run,
                              &(reading){.runner = runner, .list = list});
}

/* ---- Writing ---- */

wezk_status wz_check_own_run(wz_runner *runner, const wz_run *run)
{
    wz_bad_point bad = {0};
    wezk_status status = wz_points_check(runner->job, &bad, run->g, run->points, run->count, false);
    if (status != WEZK_ERR_FORMAT) return status;
    return wz_fail(&runner->ctx->error, WEZK_ERR_DEVICE,
                   "a point that was just computed %s, so the device or its memory is faulty",
                   bad.fault);
}

typedef struct {
    const wz_run *run;
    wz_encoding encoding;
    uint8_t *bytes;
} writing;

static void encode_range(void *user, size_t begin, size_t end)
{
    const writing *w = user;
    const wz_group *g = w->run->g;
    for (size_t i = begin; i < end; i++)
        wz_encode_point(g, w->encoding, w->bytes + i * wz_encoded_bytes(g, w->encoding),
                        w->run->points + i * wz_affine_words(g));
}

void wz_encode_run_to(const wz_runner *runner, uint8_t *bytes, const wz_run *run,
                      wz_encoding encoding)
{
    writing w = {.run = run, .encoding = encoding, .bytes = bytes};
    wz_parallel_ranges(runner->ctx->pool, run->count, GRAIN, encode_range, &w);
}

const uint8_t *wz_encode_run(wz_runner *runner, const wz_run *run, wz_encoding encoding)
{
    if (encoding == WZ_STORED) return (const uint8_t *)run->points;
    wz_encode_run_to(runner, runner->bytes, run, encoding);
    return runner->bytes;
}
