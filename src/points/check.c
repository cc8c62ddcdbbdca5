/* Points from outside. The host makes the cheap tests, for less than it would take to send the
 * points anywhere, and leaves subgroups and square roots to the engines. */
#include "curve/coordinate.h"
#include "points/cpu/engine.h"
#include "points/gpu/engine.h"

static wezk_status refuse(wz_points_job *job, wz_bad_point *bad, size_t index, const char *fault)
{
    *bad = (wz_bad_point){.index = index, .fault = fault};
    return wz_fail(&job->ctx->error, WEZK_ERR_FORMAT, "point %zu %s", index, fault);
}

/* The points that are dealt with between two reports of progress. */
static size_t portion_length(const wz_points_job *job, const wz_group *g, size_t for_each_thread)
{
    return job->gpu ? wz_points_gpu_piece_length(job, g)
                    : for_each_thread * wz_pool_threads(job->ctx->pool);
}

/* ---- Checking ---- */

typedef struct {
    const wz_group *g;
    const uint64_t *points;
    bool finite;
} checking;

static const char *cheap_fault(const checking *c, size_t i)
{
    const uint64_t *point = c->points + i * wz_affine_words(c->g);
    if (c->finite && wz_affine_is_infinity(c->g, point)) return "is the point at infinity";
    wz_point_fault fault = wz_affine_check(c->g, point, false);
    return fault ? wz_point_fault_text(fault) : NULL;
}

static bool has_cheap_fault(const void *user, size_t i)
{
    return cheap_fault(user, i);
}

/* `*stray` gets the index of the first point outside the subgroup, or `count`. */
static wezk_status find_stray(wz_points_job *job, size_t *stray, const wz_group *g,
                              const uint64_t *points, size_t count)
{
    *stray = count;
    if (!wz_has_cofactor(g) || count == 0) return WEZK_OK;
    if (wz_points_use_gpu(job, WZ_CHECKING, g, count)) {
        wezk_status status = wz_points_gpu_find_stray(job, stray, g, points, count);
        if (status == WEZK_OK && *stray < count &&
            wz_affine_in_subgroup(g, points + *stray * wz_affine_words(g)))
            status = wz_fail(&job->ctx->error, WEZK_ERR_DEVICE, "the GPU refused a point wrongly");
        if (!wz_points_fall_back(job, status)) return status;
    }
    return wz_points_cpu_find_stray(job->ctx, stray, g, points, count);
}

wezk_status wz_points_check(wz_points_job *job, wz_bad_point *bad, const wz_group *g,
                            const uint64_t *points, size_t count, bool finite)
{
    *bad = (wz_bad_point){0};
    size_t most = portion_length(job, g, WZ_POINTS_RUN / 2);
    wezk_status status = WEZK_OK;
    for (size_t first = 0; first < count && status == WEZK_OK; first += most) {
        checking c = {.g = g, .points = points + first * wz_affine_words(g), .finite = finite};
        size_t length = (size_t)wz_min(most, count - first), stray;
        size_t good = wz_find_first(job->ctx->pool, length, 1024, has_cheap_fault, &c);
        status = find_stray(job, &stray, g, c.points, good);
        if (status != WEZK_OK) return status;
        if (stray < good)
            return refuse(job, bad, first + stray, wz_point_fault_text(WZ_POINT_OUTSIDE_SUBGROUP));
        if (good < length) return refuse(job, bad, first + good, cheap_fault(&c, good));
        status = wz_points_advance(job, WZ_CHECKING, g, length);
    }
    return status;
}

/* ---- Decompressing ---- */

typedef struct {
    const wz_group *g;
    uint64_t *points;
    const uint8_t *high;
    bool solved; /* the GPU has filled in a root for each x that has one */
} decompression;

/* Complete a point, or else return true. No curve of ours has a point whose y is zero. */
static bool lacks_root(const void *user, size_t i)
{
    const decompression *d = user;
    const wz_group *g = d->g;
    uint64_t *point = d->points + i * wz_affine_words(g), *y = point + co_words(g);
    if (!(d->solved ? wz_affine_on_curve(g, point) : wz_affine_solve_y(g, point))) return true;
    if (wz_y_is_high(g, point) != (d->high[i] != 0)) co_neg(g, y, y);
    return co_is_zero(g, y);
}

/* `*good` gets the index of the first x that has no point, or `count`. */
static wezk_status decompress(wz_points_job *job, size_t *good, decompression *d, size_t count)
{
    wz_pool *pool = job->ctx->pool;
    if (wz_points_use_gpu(job, WZ_DECOMPRESSING, d->g, count)) {
        wezk_status status = wz_points_gpu_solve(job, d->g, d->points, count);
        d->solved = true;
        if (status == WEZK_OK) *good = wz_find_first(pool, count, 1024, lacks_root, d);
        d->solved = false;
        if (status == WEZK_OK && *good < count && !lacks_root(d, *good))
            status = wz_fail(&job->ctx->error, WEZK_ERR_DEVICE, "the GPU missed a square root");
        if (!wz_points_fall_back(job, status)) return status;
    }
    *good = wz_find_first(pool, count, 64, lacks_root, d);
    return WEZK_OK;
}

wezk_status wz_points_decompress(wz_points_job *job, wz_bad_point *bad, const wz_group *g,
                                 uint64_t *points, const uint8_t *high, size_t count)
{
    *bad = (wz_bad_point){0};
    size_t most = portion_length(job, g, 1 << 13);
    wezk_status status = WEZK_OK;
    for (size_t first = 0; first < count && status == WEZK_OK; first += most) {
        decompression d = {
            .g = g, .points = points + first * wz_affine_words(g), .high = high + first};
        size_t length = (size_t)wz_min(most, count - first), good = 0;
        status = decompress(job, &good, &d, length);
        if (status != WEZK_OK) return status;
        if (good < length)
            return refuse(job, bad, first + good, wz_point_fault_text(WZ_POINT_OFF_CURVE));
        status = wz_points_advance(job, WZ_DECOMPRESSING, g, length);
    }
    return status;
}
