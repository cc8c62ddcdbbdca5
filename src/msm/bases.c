/* Checking a caller's points and bringing them to an engine. */
#include "msm/bases.h"

#include "base/bits.h"
#include "base/memory.h"
#include "race/race.h"

enum { MAX_POINTS = 1 << 30, GRAIN = 1 << 10, A_GREAT_MANY = 1000 };

typedef struct {
    const wz_group *group;
    const char *points;
    bool montgomery;
    bool subgroup; /* check that too */
    uint64_t *out; /* or NULL, only to check */
} read_job;

static wezk_status read_points(void *user, wz_error *error, size_t begin, size_t end)
{
    const read_job *job = user;
    const wz_group *g = job->group;
    for (size_t i = begin; i < end; i++) {
        wz_affine own;
        uint64_t *point = job->out ? job->out + i * wz_affine_words(g) : own.word;
        const char *bytes = job->points + i * wz_affine_bytes(g);
        if (job->montgomery) memcpy(point, bytes, wz_affine_bytes(g));
        wz_point_fault fault = job->montgomery
                                   ? wz_affine_check(g, point, job->subgroup)
                                   : wz_affine_from_plain(g, point, bytes, job->subgroup);
        if (fault != WZ_POINT_VALID)
            return wz_fail(error, WEZK_ERR_FORMAT, "base %zu %s", i, wz_point_fault_text(fault));
    }
    return WEZK_OK;
}

static wezk_status load_on_cpu(wezk_bases *bases, read_job given)
{
    wezk_context *ctx = bases->ctx;
    given.out = bases->points = wz_alloc(bases->count, wz_affine_bytes(bases->group));
    if (!bases->points) return wz_out_of_memory(&ctx->error, "the bases");
    return wz_parallel_try(ctx->pool, &ctx->error, bases->count, GRAIN, read_points, &given);
}

static wezk_status upload(wezk_bases *bases, const void *points, uint64_t count, bool plain)
{
    wezk_context *ctx = bases->ctx;
    wz_gpu_msm_prepare(ctx->gpu, bases->group);
    wz_bases_request request = {
        .group = bases->group,
        .points = wz_source_memory(points, count * wz_affine_bytes(bases->group)),
        .plain = plain,
        .slice_log = wz_msm_slice_log(ctx->gpu),
    };
    return wz_gpu_finish(ctx->gpu, wz_gpu_bases_load(ctx, NULL, &bases->resident, &request));
}

static wezk_status load_on_gpu(wezk_bases *bases, read_job given)
{
    wezk_status status = upload(bases, given.points, bases->count, !given.montgomery);
    if (status != WEZK_OK) return status;
    size_t bad = (size_t)wz_gpu_bases_review(&bases->resident);
    if (bad == bases->count) return WEZK_OK;
    /* The host says what is wrong with it. */
    status = read_points(&given, &bases->ctx->error, bad, bad + 1);
    if (status != WEZK_OK) return status;
    return wz_fail(&bases->ctx->error, WEZK_ERR_DEVICE, "the GPU refused base %zu wrongly", bad);
}

/* ---- GLV: twice the points and half the windows, which halves the buckets to fold ---- */

static bool glv_pays(const wezk_bases *bases, const wezk_bases_options *options)
{
    /* GLV hardly changes the GPU's time, but halves the host's work of combining windows. From
     * about a thousand points on, splitting the scalars costs the host more than that saves. */
    enum { MOST_POINTS = 1 << 9, LEAST_SUMS = 100 };
    uint32_t forced = wz_tuned(&bases->ctx->tuning, &wz_knob_glv, 0);
    if (bases->group->degree != 1 || forced == WZ_NEVER) return false;
    return forced == WZ_ALWAYS || (bases->count <= MOST_POINTS && options->sums >= LEAST_SUMS);
}

typedef struct {
    const wezk_bases *bases;
    uint64_t *pairs; /* each point, and then its image under the endomorphism */
} image_job;

static void append_images(void *user, size_t begin, size_t end)
{
    const image_job *job = user;
    const wz_group *g = job->bases->group;
    size_t words = wz_affine_words(g);
    for (size_t i = begin; i < end; i++) {
        const uint64_t *point = job->bases->points + i * words;
        wz_point image; /* Its first two coordinates are affine, as its ZZ stays 1. */
        wz_point_from_affine(g, &image, point);
        wz_point_endomorphism(g, &image, &image);
        memcpy(job->pairs + 2 * i * words, point, wz_affine_bytes(g));
        if (!wz_affine_is_infinity(g, point))
            memcpy(job->pairs + (2 * i + 1) * words, &image, wz_affine_bytes(g));
    }
}

/* Leaves bases->glv false if a point is outside the subgroup, or is not valid at all. */
static wezk_status try_glv(wezk_bases *bases, read_job given, bool in_subgroup)
{
    given.subgroup = !in_subgroup;
    wezk_status status = load_on_cpu(bases, given);
    image_job job = {.bases = bases};
    if (status == WEZK_OK) {
        job.pairs = wz_alloc(bases->count, 2 * wz_affine_bytes(bases->group));
        if (!job.pairs) status = wz_out_of_memory(&bases->ctx->error, "the bases");
    }
    if (status == WEZK_OK) {
        wz_parallel_ranges(bases->ctx->pool, bases->count, GRAIN, append_images, &job);
        status = upload(bases, job.pairs, 2 * (uint64_t)bases->count, false);
    }
    bases->glv = status == WEZK_OK;
    if (bases->glv && wz_gpu_bases_review(&bases->resident) != 2 * (uint64_t)bases->count)
        status = wz_fail(&bases->ctx->error, WEZK_ERR_DEVICE, "the GPU refused a base wrongly");
    wz_free(job.pairs);
    wz_free(bases->points);
    bases->points = NULL;
    return status == WEZK_ERR_FORMAT ? WEZK_OK : status;
}

static wz_estimate estimate(const wezk_bases *bases, uint32_t sums)
{
    /* The cost of an addition, relative to one in G1 over four limbs. */
    double weight = bases->group->fq->limbs == 4 ? 1 : 2;
    if (bases->group->degree == 2) weight *= 2.5;
    double points = weight * (double)bases->count;
    uint64_t bytes = (uint64_t)bases->count * wz_affine_bytes(bases->group);
    return (wz_estimate){
        .what = "the bases",
        .cpu_seconds = sums * points * 160 * wz_product_seconds(bases->ctx),
        .gpu = {.products = sums * points * 250,
                .chain = sums * weight * 1500,
                .bytes = (double)bytes + (double)sums * (double)bases->count * sizeof(wz_scalar),
                .waits = 1.0 + sums},
        .gpu_bytes = 4 * bytes};
}

static void leave_gpu(wezk_bases *bases)
{
    wz_workspace_destroy(bases->ctx->gpu, &bases->workspace);
    wz_gpu_bases_free(bases->ctx->gpu, &bases->resident);
    wz_free(bases->copy);
    bases->given = bases->copy = NULL;
    bases->glv = false;
}

wezk_status wz_bases_move_to_cpu(wezk_bases *bases)
{
    wezk_status status = load_on_cpu(
        bases,
        (read_job){.group = bases->group, .points = bases->given, .montgomery = bases->montgomery});
    if (status == WEZK_OK) leave_gpu(bases);
    return status;
}

static wezk_status keep_given(wezk_bases *bases, read_job given, bool once)
{
    bases->given = given.points;
    bases->montgomery = given.montgomery;
    if (once) return WEZK_OK;
    bases->given = bases->copy = wz_alloc(bases->count, wz_affine_bytes(bases->group));
    if (!bases->copy) return wz_out_of_memory(&bases->ctx->error, "the bases");
    wz_source source = wz_source_memory(given.points, bases->count * wz_affine_bytes(bases->group));
    return wz_source_read_all(&source, &bases->ctx->error, bases->ctx->pool, bases->copy);
}

static wezk_status load(wezk_bases *bases, const void *points, const wezk_bases_options *options,
                        bool once)
{
    wz_gpu *gpu;
    wezk_status status = wz_choose_curve_engine(bases->ctx, &gpu, bases->group->curve,
                                                estimate(bases, options->sums));
    if (status != WEZK_OK) return status;
    read_job given = {.group = bases->group, .points = points, .montgomery = options->montgomery};
    if (!gpu) return load_on_cpu(bases, given);
    if (glv_pays(bases, options)) status = try_glv(bases, given, options->in_subgroup);
    if (status == WEZK_OK && !bases->glv) status = load_on_gpu(bases, given);
    if (status == WEZK_OK && bases->ctx->options.device == WEZK_DEVICE_AUTO)
        return keep_given(bases, given, once);
    if (!wz_fall_back(bases->ctx, "the bases", status)) return status;
    leave_gpu(bases);
    return load_on_cpu(bases, given);
}

wezk_status wz_bases_create(wezk_context *ctx, wezk_bases **bases, wezk_curve curve,
                            wezk_group group, const void *points, size_t count,
                            const wezk_bases_options *options, bool once)
{
    *bases = NULL;
    const wz_group *g = wz_group_find(curve, group);
    if (!g)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "there is no group %d on curve %d",
                       (int)group, (int)curve);
    if (count > MAX_POINTS)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%zu bases are over the limit of 2^30",
                       count);
    if (count > 0 && !points) return wz_null_argument(&ctx->error, "points");
    wezk_bases_options chosen;
    wezk_status status = wz_read_options(&ctx->error, &chosen, sizeof chosen, options);
    if (status != WEZK_OK) return status;
    if (once) chosen.sums = 1;
    if (chosen.sums == 0) chosen.sums = A_GREAT_MANY;

    wezk_bases *made = wz_alloc(1, sizeof *made);
    if (!made) return wz_out_of_memory(&ctx->error, "the bases");
    *made = (wezk_bases){.ctx = ctx, .group = g, .count = count};
    wz_stage(ctx, "loading bases");
    status = load(made, points, &chosen, once);
    wz_stage(ctx, NULL);
    if (status == WEZK_OK)
        *bases = made;
    else
        wezk_bases_destroy(made);
    return status;
}

wezk_status wezk_bases_create(wezk_context *ctx, wezk_bases **bases, wezk_curve curve,
                              wezk_group group, const void *points, size_t count,
                              const wezk_bases_options *options)
{
    return wz_bases_create(ctx, bases, curve, group, points, count, options, false);
}

void wezk_bases_destroy(wezk_bases *bases)
{
    if (!bases) return;
    if (bases->resident.group) wz_release_working_memory(bases->ctx, &bases->workspace);
    leave_gpu(bases);
    wz_free(bases->points);
    wz_free(bases);
}

wezk_engine wezk_bases_engine(const wezk_bases *bases)
{
    return bases->points ? WEZK_ENGINE_CPU : WEZK_ENGINE_GPU;
}
