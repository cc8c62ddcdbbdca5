/* Pieces on the GPU: their memory, and the dispatches that work on them. */
#include "field/limbs.h"
#include "points/gpu/engine.h"
#include "points/gpu/kernels.h"

enum { AFFINE, POINTS, FACTORS, REPORT };

static const wz_workspace_kind kind = {.labels = {[AFFINE] = "affine points",
                                                  [POINTS] = "points",
                                                  [FACTORS] = "scalars",
                                                  [REPORT] = "a report on points"}};

static wz_workspace_layout layout_of(const wz_group *g, size_t count, bool for_steps)
{
    uint64_t stepped = for_steps ? count : 0;
    return (wz_workspace_layout){.kind = &kind,
                                 .bytes = {[AFFINE] = (uint64_t)count * wz_affine_bytes(g),
                                           [POINTS] = stepped * 2 * wz_affine_bytes(g),
                                           [FACTORS] = stepped * sizeof(wz_factor),
                                           [REPORT] = sizeof(uint32_t)}};
}

/* A workspace's parts do not shrink, so under a budget both groups keep to the length of G2. */
size_t wz_points_gpu_piece_length(const wz_points_job *job, const wz_group *g)
{
    unsigned log = wz_gpu_slice_log(job->gpu, 2 * wz_affine_bytes(g), WZ_MOST_PIECE_LOG);
    size_t length = (size_t)wz_pow2((unsigned)wz_min(wz_max(log, 1), WZ_MOST_PIECE_LOG));
    for (; length > 2; length /= 2) {
        wz_workspace_layout layout = layout_of(g->curve->g2, length, true);
        if (wz_layout_bytes(&layout) <= wz_points_gpu_room(job)) break;
    }
    return length;
}

static wz_span span_of(const wz_points_job *job, unsigned part)
{
    return wz_workspace_span(&job->pieces, part);
}

/* Queue a kernel on two parts. Its parameters start with the count of its invocations. */
static void run(const wz_points_job *job, wz_points_kernel which, const wz_group *g,
                const uint32_t *params, size_t params_size, unsigned first, unsigned second)
{
    wz_dispatch dispatch = wz_points_dispatch(job->gpu, which, g, params[0]);
    dispatch.params = params;
    dispatch.params_size = params_size;
    dispatch.bindings[0] = span_of(job, first);
    dispatch.bindings[1] = span_of(job, second);
    wz_gpu_dispatch(job->gpu, &dispatch);
}

/* ---- Steps ---- */

/* The factors are made straight into the staging buffers, so the host has no other copy. */
static wezk_status read_factors(const wz_source *source, wz_error *error, void *out,
                                uint64_t offset, size_t length)
{
    (void)error;
    wz_make_factors(out, source->state, (size_t)(offset / sizeof(wz_factor)),
                    length / sizeof(wz_factor));
    return WEZK_OK;
}

static void queue_step(const wz_points_job *job, const wz_group *g, const wz_step *step)
{
    wz_source factors = {.read = read_factors,
                         .state = &step->factors,
                         .start = step->skipped * sizeof(wz_factor),
                         .length = (step->columns - step->skipped) * sizeof(wz_factor),
                         .concurrent = true};
    wz_gpu_upload(job->gpu, span_of(job, FACTORS), &factors, sizeof(wz_factor));
    size_t upper = step->butterflies ? step->columns : 0;
    const uint32_t products[] = {
        (uint32_t)wz_step_products(step), (uint32_t)(step->first + upper + step->skipped),
        (uint32_t)step->rows, (uint32_t)(2 * step->columns), step->factors.secret};
    run(job, WZ_MULTIPLY, g, products, sizeof products, FACTORS, POINTS);

    const uint32_t pairs[] = {(uint32_t)(step->rows * step->columns), (uint32_t)step->first,
                              (uint32_t)step->columns};
    if (step->butterflies) run(job, WZ_BUTTERFLIES, g, pairs, sizeof pairs, POINTS, POINTS);
}

static void convert(const wz_points_job *job, const wz_piece *piece, bool to_host)
{
    const uint32_t params[] = {(uint32_t)(piece->counts[0] + piece->counts[1]), to_host};
    run(job, WZ_CONVERT, piece->g, params, sizeof params, AFFINE, POINTS);
}

static wz_span stretch(const wz_points_job *job, const wz_piece *piece, size_t which)
{
    size_t bytes = wz_affine_bytes(piece->g);
    return wz_span_part(span_of(job, AFFINE), which * piece->counts[0] * bytes,
                        piece->counts[which] * bytes);
}

/* Each step is waited for once the next has been queued, so that the device is never idle, and yet
 * progress is true and a cancellation soon takes effect. */
static wezk_status queue_steps(wz_points_job *job, const wz_piece *piece, uint32_t *marker)
{
    wezk_status status = WEZK_OK;
    uint64_t ticket = 0;
    for (size_t i = 0; i < piece->step_count && status == WEZK_OK; i++) {
        queue_step(job, piece->g, &piece->steps[i]);
        if (i > 0) status = wz_gpu_await(job->gpu, ticket);
        if (i > 0 && status == WEZK_OK)
            status = wz_points_advance(job, WZ_MULTIPLYING, piece->g,
                                       wz_step_products(&piece->steps[i - 1]));
        if (i + 1 < piece->step_count)
            ticket = wz_gpu_download(job->gpu, marker, sizeof *marker, span_of(job, REPORT));
    }
    return status;
}

wezk_status wz_points_gpu_run(wz_points_job *job, const wz_piece *piece, bool *changed)
{
    wz_gpu *gpu = job->gpu;
    *changed = false;
    if (piece->step_count == 0) return WEZK_OK;
    size_t stretches = piece->counts[1] ? 2 : 1, bytes = wz_affine_bytes(piece->g);
    wz_workspace_fit(gpu, &job->pieces,
                     layout_of(piece->g, piece->counts[0] + piece->counts[1], true));
    for (size_t i = 0; i < stretches; i++)
        wz_gpu_write(gpu, stretch(job, piece, i), piece->points[i], piece->counts[i] * bytes);
    convert(job, piece, false);

    uint32_t marker;
    wezk_status status = queue_steps(job, piece, &marker);
    if (status != WEZK_OK) return wz_gpu_finish(gpu, status);

    convert(job, piece, true);
    uint64_t arrivals = wz_gpu_arrivals(gpu);
    for (size_t i = 0; i < stretches; i++)
        wz_gpu_download(gpu, piece->points[i], piece->counts[i] * bytes, stretch(job, piece, i));
    status = wz_gpu_finish(gpu, WEZK_OK);
    *changed = wz_gpu_arrivals(gpu) != arrivals;
    if (status != WEZK_OK) return status;
    return wz_points_advance(job, WZ_MULTIPLYING, piece->g,
                             wz_step_products(&piece->steps[piece->step_count - 1]));
}

/* ---- Points from outside ---- */

static void upload_affine(wz_points_job *job, const wz_group *g, const uint64_t *points,
                          size_t count)
{
    wz_workspace_fit(job->gpu, &job->pieces, layout_of(g, count, false));
    wz_gpu_write(job->gpu, span_of(job, AFFINE), points, count * wz_affine_bytes(g));
}

/* The words of subgroup.wgsl's parameters, and its instructions. */
enum { COUNT, LENGTH, PROGRAM = 4, PARAMS_WORDS = PROGRAM + 12 };
enum { DOUBLE, ADD, SUBTRACT, MAP_TERM };

static void append(uint32_t *params, uint32_t instruction)
{
    params[PROGRAM + params[LENGTH] / 16] |= instruction << 2 * (params[LENGTH] % 16);
    params[LENGTH]++;
}

/* With f the endomorphism, the points of the subgroup are those where one of these is infinity:
 *     z^2 P + f(P)                              in G1 of a BLS12 curve (Scott, 2021)
 *     -z P + f(P)                               in its G2 (the same)
 *     (6z + 2) P + f(P) - f^2(P) + f^3(P)       in G2 of a BN curve
 * The last holds if that map's degree has no factor in common with the cofactor (Dai, Lin, Zhao and
 * Zhou, 2023), as on BN254. A negative multiple is made positive by negating the other terms. */
static void write_program(uint32_t *params, const wz_group *g)
{
    const wz_curve *curve = g->curve;
    wz_u128 z = curve->z, multiple = g->degree == 1 ? z * z : z;
    bool bn = curve->family == WZ_FAMILY_BN, subtract = g->degree == 2 && !curve->z_is_negative;
    if (bn) {
        subtract = curve->z_is_negative;
        multiple = subtract ? 6 * z - 2 : 6 * z + 2;
    }

    int digits[129], top = -1; /* in non-adjacent form */
    for (; multiple > 1; multiple /= 2) {
        digits[++top] = multiple % 2 ? 2 - (int)(multiple % 4) : 0;
        multiple -= digits[top];
    }
    for (; top >= 0; top--) {
        append(params, DOUBLE);
        if (digits[top]) append(params, digits[top] > 0 ? ADD : SUBTRACT);
    }
    for (unsigned terms = bn ? 3 : 1; terms > 0; terms--, subtract = !subtract) {
        append(params, MAP_TERM);
        append(params, subtract ? SUBTRACT : ADD);
    }
}

wezk_status wz_points_gpu_find_stray(wz_points_job *job, size_t *stray, const wz_group *g,
                                     const uint64_t *points, size_t count)
{
    uint32_t params[PARAMS_WORDS] = {[COUNT] = (uint32_t)count}, report = 0;
    write_program(params, g);
    upload_affine(job, g, points, count);
    wz_gpu_clear(job->gpu, span_of(job, REPORT));
    run(job, WZ_SUBGROUP, g, params, sizeof params, AFFINE, REPORT);
    wz_gpu_download(job->gpu, &report, sizeof report, span_of(job, REPORT));
    wezk_status status = wz_gpu_finish(job->gpu, WEZK_OK);
    *stray = report ? (uint32_t)~report : count;
    return status;
}

wezk_status wz_points_gpu_solve(wz_points_job *job, const wz_group *g, uint64_t *points,
                                size_t count)
{
    const uint32_t params[] = {(uint32_t)count};
    upload_affine(job, g, points, count);
    run(job, WZ_SOLVE, g, params, sizeof params, AFFINE, AFFINE);
    wz_gpu_download(job->gpu, points, count * wz_affine_bytes(g), span_of(job, AFFINE));
    return wz_gpu_finish(job->gpu, WEZK_OK);
}
