/* The GPU engine. While the key fits the device, a proof is one upload of the witness. */
#include <math.h>

#include "base/bits.h"
#include "base/memory.h"
#include "field/values.h"
#include "groth16/gpu/matrix.h"
#include "groth16/gpu/plan.h"
#include "msm/gpu/reuse.h"
#include "ntt/gpu/transform.h"

/* The order of the sums. G2's comes first because it leaves the host the most to do, and C's just
 * before H's, which may go on in the same buckets. */
static const wz_query order[WZ_QUERIES] = {WZ_QUERY_B2, WZ_QUERY_B1, WZ_QUERY_A, WZ_QUERY_C,
                                           WZ_QUERY_H};

typedef struct {
    wezk_context *ctx;
    const wz_key_parts *parts;
    wz_gpu_plan plan;
    wz_gpu_matrix matrix;
    wz_gpu_ntt ntt;
    wz_gpu_bases bases[WZ_QUERIES];
    wz_array witness, a, b, c;
    wz_workspace workspace;
    wz_msm_rules rules;

    /* Of the proof under way. */
    double done, slice_work; /* fractions of it: reported so far, and for each streamed slice */
    size_t sum_count;
    wz_query queries[WZ_QUERIES]; /* those that it sums, in order */
    wz_gpu_msm sums[WZ_QUERIES];
    wz_window_sums room[WZ_QUERIES];
    wezk_status status;
} gpu_prover;

static void destroy(void *handle)
{
    gpu_prover *prover = handle;
    if (!prover) return;
    wz_gpu *gpu = prover->ctx->gpu;
    wz_gpu_matrix_free(gpu, &prover->matrix);
    wz_gpu_ntt_reset(gpu, &prover->ntt);
    for (size_t i = 0; i < WZ_QUERIES; i++) wz_gpu_bases_free(gpu, &prover->bases[i]);
    wz_array *arrays[] = {&prover->witness, &prover->a, &prover->b, &prover->c};
    for (size_t i = 0; i < WZ_COUNT(arrays); i++) wz_array_free(gpu, arrays[i]);
    wz_release_working_memory(prover->ctx, &prover->workspace);
    wz_free_secret(prover, 1, sizeof *prover);
}

/* Unless the proof has failed or been cancelled. */
static bool report(gpu_prover *prover, double done)
{
    prover->done = fmax(prover->done, done);
    if (prover->status == WEZK_OK)
        prover->status = wz_progress_fraction(prover->ctx, "proving", prover->done);
    return prover->status == WEZK_OK;
}

/* Before each streamed slice. The staging ring is short, so the device is never far behind. */
static bool proceed(void *handle)
{
    gpu_prover *prover = handle;
    return report(prover, prover->done + prover->slice_work);
}

/* ---- Loading ---- */

static wezk_status load_query(gpu_prover *prover, const wz_key_parts *parts, wz_query query)
{
    wz_bases_request request = {.group = wz_query_group(parts->curve, query),
                                .points = wz_share_points(parts, query),
                                .slice_log = prover->plan.slice_log,
                                .streamed = prover->plan.streamed[query]};
    return wz_gpu_bases_load(prover->ctx, &prover->workspace, &prover->bases[query], &request);
}

static wezk_status load(gpu_prover *prover, const wz_key_parts *parts)
{
    wezk_context *ctx = prover->ctx;
    wz_gpu *gpu = ctx->gpu;
    const wz_gpu_plan *plan = &prover->plan;
    if (plan->working.kind) {
        wz_gpu_empty_workspaces(gpu); /* The plan has counted their memory as free. */
        wz_workspace_reserve(gpu, &prover->workspace, plan->working);
    }
    wz_gpu_msm_prepare(gpu, parts->curve->g2);
    wz_gpu_msm_prepare(gpu, parts->curve->g1);
    wz_gpu_quotient_prepare(gpu, &parts->quotient);
    wz_gpu_matrix_prepare(gpu, parts->curve->fr);

    prover->witness = wz_array_alloc(gpu, plan->witness, "the witness");
    prover->a = wz_array_alloc(gpu, plan->rows, "the rows");
    prover->b = wz_array_alloc(gpu, plan->rows, "the rows");
    prover->c = wz_array_alloc(gpu, plan->rows, "the rows");

    wezk_status status = wz_gpu_matrix_load(ctx, &prover->workspace, &prover->matrix, parts,
                                            plan->term_slice_log, plan->streamed[WZ_TERMS]);
    for (wz_query query = 0; query < WZ_QUERIES && status == WEZK_OK; query++) {
        status = wz_progress(ctx, "loading the key", 1 + query, 1 + WZ_QUERIES);
        if (status == WEZK_OK) status = load_query(prover, parts, query);
    }
    if (status == WEZK_OK) wz_gpu_quotient_tables(gpu, &prover->ntt, parts->quotient.divide);
    status = wz_gpu_finish(gpu, status);

    for (wz_query query = 0; query < WZ_QUERIES && status == WEZK_OK; query++) {
        uint64_t bad = wz_gpu_bases_review(&prover->bases[query]);
        if (bad < prover->bases[query].count)
            status = wz_bad_key_point(&ctx->error, parts, query, bad);
    }
    return status == WEZK_OK ? wz_progress(ctx, "loading the key", 1, 1) : status;
}

static wezk_status create(wezk_context *ctx, void **handle, const wz_key_parts *parts)
{
    wz_gpu_plan plan;
    wezk_status status = wz_gpu_plan_key(ctx, &plan, parts);
    if (status != WEZK_OK) return status;
    gpu_prover *prover = wz_alloc(1, sizeof *prover);
    if (!prover) return wz_out_of_memory(&ctx->error, "the key");
    prover->ctx = ctx;
    prover->parts = parts;
    prover->plan = plan;
    prover->ntt.domain = parts->quotient.coset;
    prover->rules = (wz_msm_rules){.limits = plan.limits, .proceed = proceed, .user = prover};

    status = load(prover, parts);
    if (status == WEZK_OK)
        *handle = prover;
    else
        destroy(prover);
    return status;
}

/* ---- Proving ---- */

static void upload_values(const gpu_prover *prover, const wz_array *to, const char *what,
                          const void *values, size_t count)
{
    wz_values checked = {
        .field = prover->parts->curve->fr, .what = what, .data = values, .count = count};
    wz_source source = wz_values_source(&checked);
    wz_array_upload(prover->ctx->gpu, to, &source);
}

/* Returns the field element by which the rows are scaled. */
static wz_scalar queue_rows(gpu_prover *prover, const wz_assignment *assignment)
{
    wezk_context *ctx = prover->ctx;
    const wz_field *fr = prover->parts->curve->fr;
    wz_array_clear(ctx->gpu, &prover->a);
    wz_array_clear(ctx->gpu, &prover->b);
    if (assignment->a_rows) {
        upload_values(prover, &prover->a, "row", assignment->a_rows, assignment->row_count);
        upload_values(prover, &prover->b, "row", assignment->b_rows, assignment->row_count);
        wz_scalar one;
        wz_fe_from_u64(fr, one.limb, 1);
        return one;
    }
    wz_gpu_matrix *matrix = &prover->matrix;
    for (size_t i = 0; i < matrix->slice_count && prover->status == WEZK_OK; i++)
        if (!wz_gpu_matrix_streams(matrix, i) || proceed(prover))
            prover->status =
                wz_gpu_matrix_apply(ctx, matrix, i, &prover->a, &prover->b, &prover->witness);
    return wz_gpu_matrix_scale(ctx->gpu, fr);
}

static wz_gpu_scalars scalars_for(const gpu_prover *prover, wz_query query, const wz_array *array)
{
    return (wz_gpu_scalars){.array = array,
                            .count = prover->bases[query].count,
                            .bits = prover->parts->curve->fr->bits,
                            .density = 1,
                            .first = wz_share_start(prover->parts, query)};
}

static void queue_sums(gpu_prover *prover, const wezk_scalar *values)
{
    wz_gpu_scalars witness = scalars_for(prover, WZ_QUERY_A, &prover->witness);
    wz_gpu_scalars h = scalars_for(prover, WZ_QUERY_H, &prover->c);
    witness.density = wz_scalar_density(values + witness.first, (size_t)witness.count);
    for (size_t i = 0; i < prover->sum_count; i++) {
        wz_query query = prover->queries[i];
        prover->sums[i].bases = &prover->bases[query];
        prover->sums[i].scalars = query == WZ_QUERY_H ? &h : &witness;
        prover->sums[i].may_join = query == WZ_QUERY_C;
    }
    wz_gpu_msm_queue(prover->ctx->gpu, &prover->workspace, prover->sums, prover->room,
                     prover->sum_count, &prover->rules);
}

/* The transforms come first, and keep the device busy while the host records the sums. */
static void queue_proof(gpu_prover *prover, const wz_assignment *assignment)
{
    wezk_context *ctx = prover->ctx;
    wz_gpu *gpu = ctx->gpu;
    wz_stage(ctx, "witness upload");
    upload_values(prover, &prover->witness, "witness", assignment->witness, prover->parts->wires);

    wz_stage(ctx, "rows");
    wz_gpu_quotient job = {.a = &prover->a,
                           .b = &prover->b,
                           .c = &prover->c,
                           .scale = queue_rows(prover, assignment),
                           .multiply = true,
                           .divide = prover->parts->quotient.divide};
    if (prover->status != WEZK_OK) return;
    wz_stage(ctx, "transforms");
    wz_gpu_quotient_queue(gpu, &prover->ntt, &job);
    wz_gpu_submit(gpu);

    wz_stage(ctx, "sums");
    queue_sums(prover, assignment->witness);
}

static wezk_status queue(void *handle, const wz_assignment *assignment)
{
    gpu_prover *prover = handle;
    prover->status = WEZK_OK;
    prover->sum_count = 0;
    uint64_t slices = assignment->a_rows ? 0 : prover->matrix.slice_count;
    for (size_t i = 0; i < WZ_QUERIES; i++) {
        if (order[i] == WZ_QUERY_B1 && !assignment->with_b1) continue;
        prover->queries[prover->sum_count++] = order[i];
        slices += wz_div_up(prover->bases[order[i]].count, wz_pow2(prover->plan.slice_log));
    }
    prover->done = 0;
    prover->slice_work = 1 / (double)(slices + 1);
    if (!report(prover, 0)) return prover->status;
    queue_proof(prover, assignment);
    return prover->status == WEZK_OK ? WEZK_OK : wz_gpu_send(prover->ctx->gpu, prover->status);
}

static void improve_key(gpu_prover *prover)
{
    for (wz_query query = 0; query < WZ_QUERIES; query++)
        wz_race_runs_if_due(prover->ctx, &prover->workspace, &prover->bases[query],
                            &prover->rules.limits);
    /* H's scalars are always long, so its sum is most of a real circuit's proof. */
    wz_tabulate_if_due(prover->ctx, &prover->bases[WZ_QUERY_H], prover->parts->curve->fr->bits);
}

static wezk_status collect(void *handle, wz_point sums[WZ_QUERIES])
{
    gpu_prover *prover = handle;
    wz_gpu *gpu = prover->ctx->gpu;
    wz_stage(prover->ctx, "waiting for the GPU");
    for (double done; prover->status == WEZK_OK && wz_gpu_reach_milestone(gpu, &done);)
        report(prover, done);
    wz_point results[WZ_QUERIES] = {0};
    for (size_t first = 0, end = 0; first < prover->sum_count && prover->status == WEZK_OK;
         first = end) {
        while (end < prover->sum_count && prover->sums[end].ticket == prover->sums[first].ticket)
            end++;
        prover->status =
            wz_gpu_msm_results(prover->ctx, results + first, prover->sums + first, end - first);
    }
    report(prover, 1);
    sums[WZ_QUERY_B1] = (wz_point){0};
    for (size_t i = 0; i < prover->sum_count; i++) sums[prover->queries[i]] = results[i];
    wz_wipe(results, sizeof results);
    wezk_status status = wz_gpu_send(gpu, prover->status);
    if (status == WEZK_OK) improve_key(prover);
    return status;
}

const wz_engine wz_gpu_engine = {
    .create = create, .queue = queue, .collect = collect, .destroy = destroy};
