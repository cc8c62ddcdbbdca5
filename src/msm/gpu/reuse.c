#include "msm/gpu/reuse.h"

#include <math.h>

#include "base/memory.h"
#include "base/os/system.h"
#include "msm/gpu/kernels.h"

/* ---- Racing runs ---- */

typedef struct {
    wezk_context *ctx;
    wz_workspace *workspace;
    wz_msm_rules rules;
    wz_gpu_msm sum;
    wz_window_sums room;
    uint8_t results[2][WEZK_MAX_G2_BYTES]; /* without runs, and with them */
    wezk_status status;
} race;

static double time_sum(race *r, bool in_runs)
{
    if (r->status != WEZK_OK) return 0;
    wz_gpu *gpu = r->ctx->gpu;
    wz_point point;
    double start = wz_now();
    r->sum.in_runs = in_runs;
    wz_gpu_msm_queue(gpu, r->workspace, &r->sum, &r->room, 1, &r->rules);
    r->status = wz_gpu_send(gpu, wz_gpu_msm_results(r->ctx, &point, &r->sum, 1));
    if (r->status == WEZK_OK) wz_point_to_plain(r->sum.bases->group, r->results[in_runs], &point);
    return wz_now() - start;
}

/* The device's clock may have slowed while the kernel compiled. So the time with runs counts once
 * it lies between two times without them that agree. */
static wz_runs_verdict run_race(race *r)
{
    enum { MOST_ROUNDS = 8 };
    time_sum(r, true);
    double before, with, after = time_sum(r, false);
    unsigned rounds = 0;
    do {
        before = after;
        with = time_sum(r, true);
        after = time_sum(r, false);
    } while (fabs(before - after) > 0.03 * after && ++rounds < MOST_ROUNDS);
    if (r->status != WEZK_OK || memcmp(r->results[0], r->results[1], sizeof *r->results) != 0)
        return WZ_RUNS_FAILED;
    return 2 * with < before + after ? WZ_RUNS_WON : WZ_RUNS_LOST;
}

void wz_race_runs_if_due(wezk_context *ctx, wz_workspace *workspace, wz_gpu_bases *bases,
                         const wz_msm_limits *limits)
{
    if (bases->runs != WZ_RUNS_UNTRIED || bases->long_sums < WZ_SUMS_BEFORE_RACE) return;
    bases->runs = WZ_RUNS_FAILED;
    race *r = bases->points.slice_count > 0 ? wz_alloc(1, sizeof *r) : NULL;
    if (!r) return;
    /* The coordinates of the first slice serve as scalars: they look random, and are no secret. */
    wz_shape shape = bases->points.shape;
    shape.count = wz_min(shape.count, wz_pow2(shape.slice_log));
    shape.item_bytes = sizeof(wz_scalar);
    wz_span bytes = wz_span_part(bases->points.slices[0], 0, wz_shape_bytes(shape));
    wz_array array = {.shape = shape, .slice_count = 1, .slices = &bytes};
    wz_gpu_scalars scalars = {
        .array = &array, .count = shape.count, .bits = bases->group->fr->bits, .density = 1};
    r->ctx = ctx;
    r->workspace = workspace;
    r->rules.limits = *limits;
    r->sum = (wz_gpu_msm){.bases = bases, .scalars = &scalars};
    bases->runs = run_race(r);
    if (r->status != WEZK_OK) wz_gpu_empty_workspaces(ctx->gpu); /* Memory may have run out. */
    wz_free(r);
}

/* ---- Tables ---- */

/* Keys and tables together may take 1 GiB of a discrete card, if it has that to spare, unless a
 * budget says that memory matters. */
static uint64_t room_for_table(const wezk_context *ctx)
{
    uint64_t budget = wz_gpu_budget(ctx->gpu), held = wz_gpu_committed(ctx->gpu);
    uint64_t plenty = budget ? wz_min(budget / 2, wz_pow2(30)) : wz_pow2(30);
    bool discrete = wz_gpu_adapter(ctx->gpu)->kind == WEZK_ADAPTER_DISCRETE;
    bool forced = wz_tuned(&ctx->tuning, &wz_knob_table, 0) == WZ_ALWAYS;
    if (ctx->options.gpu_memory || !(discrete || forced) || held > plenty) return 0;
    return wz_min(plenty - held, wz_gpu_target(ctx->gpu)->max_binding);
}

static void fill_table(wz_gpu *gpu, const wz_gpu_bases *bases, wz_span table, wz_windows windows)
{
    enum { INVERSION_PRODUCTS = 100 };
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = bases->group;
    uint64_t workgroup = wz_field_workgroup(target);
    uint64_t products = WZ_MIXED_ADDITION_PRODUCTS * windows.width + INVERSION_PRODUCTS;
    struct {
        uint32_t count, row, doublings;
    } params = {.count = (uint32_t)bases->count};
    wz_gpu_copy(gpu, table, bases->points.slices[0]);
    for (params.row = 1; params.row < windows.count; params.row++) {
        params.doublings = wz_window_width(windows, params.row - 1);
        wz_gpu_run(gpu, wz_group_kernel(gpu, &wz_msm_table, g), wz_div_up(bases->count, workgroup),
                   WZ_PARAMS(params), {table}, wz_group_cost(target, g, products * workgroup));
    }
}

void wz_tabulate_if_due(wezk_context *ctx, wz_gpu_bases *bases, unsigned bits)
{
    enum { LEAST_POINTS = 1 << 16 }; /* Shorter sums gain too little to measure. */
    wz_gpu *gpu = ctx->gpu;
    uint32_t forced = wz_tuned(&ctx->tuning, &wz_knob_table, 0);
    bool due = forced ? forced == WZ_ALWAYS
                      : bases->sums >= WZ_SUMS_BEFORE_TABLE && bases->count >= LEAST_POINTS;
    bool in_one_buffer = bases->points.slice_count == 1 && !wz_gpu_bases_streamed(bases);
    if (!due || bases->table_windows.count > 0 || !in_one_buffer) return;
    wz_msm_size size = {.group = bases->group,
                        .count = bases->count,
                        .live = (double)bases->count,
                        .bits = bits,
                        .slice_log = bases->points.shape.slice_log,
                        .tabled = true};
    wz_windows windows = wz_choose_windows(gpu, &size, &wz_msm_unlimited);
    bases->table_windows = windows; /* One try is enough. */
    uint64_t bytes = windows.count * bases->points.slices[0].length;
    if (bytes > room_for_table(ctx)) return;

    wz_span table = wz_gpu_alloc(gpu, bytes, "multiples of bases");
    fill_table(gpu, bases, table, windows);
    if (wz_gpu_finish(gpu, WEZK_OK) != WEZK_OK) wz_gpu_free(gpu, &table);
    bases->table = table;
}
