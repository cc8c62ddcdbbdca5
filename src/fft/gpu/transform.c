/* Running a plan on the GPU, a slice of the batch at a time. */
#include "base/bits.h"
#include "base/memory.h"
#include "fft/fft.h"

enum {
    MAX_STAGES = 24,     /* of radix 2 in the longest row */
    HOST_SLICE_LOG = 20, /* samples; small, so that transfers in and out overlap */
    DEVICE_SLICE_LOG = 25,
    SURVEY_SAMPLES = 32, /* for each invocation */
    /* This many rows of any length end where a binding can start. */
    ALIGNED_ROWS = WZ_BINDING_ALIGN / sizeof(wz_complex)
};

/* One dispatch of a stage kernel. */
typedef struct {
    wz_kernel *kernel;
    uint32_t radix, done;
} stage;

/* A plan runs either fused passes or single stages, so it has the members for only one of them. */
struct wz_fft_device {
    wz_fft_schedule schedule;
    wz_span twiddles[WZ_FFT_MAX_PASSES], chirp, response;

    unsigned stage_count;
    stage stages[MAX_STAGES];
    wz_span roots;
};

static const char tables[] = "the FFT's tables";

/* The workspace's parts. Dispatches go back and forth between the two arrays of samples. */
enum { SAMPLES, OTHER_SAMPLES, BANDS };

static const wz_workspace_kind kind = {.labels = {[SAMPLES] = "the FFT's samples",
                                                  [OTHER_SAMPLES] = "the FFT's samples",
                                                  [BANDS] = "the FFT's scales"}};

static wz_span upload_table(wz_gpu *gpu, const wz_complex *table, size_t count)
{
    wz_span span = wz_gpu_alloc(gpu, count * sizeof *table, tables);
    wz_gpu_write(gpu, span, table, count * sizeof *table);
    return span;
}

static bool prepare_passes(wz_gpu *gpu, wz_fft_device *device, const wezk_fft_plan *plan)
{
    wz_fft_make_schedule(&device->schedule, wz_gpu_target(gpu), plan->size, plan->chirp);
    for (unsigned i = 0; i < device->schedule.count; i++) {
        const wz_fft_pass *pass = &device->schedule.passes[i];
        wz_complex *twiddles = wz_alloc(pass->twiddles, sizeof *twiddles);
        if (!twiddles) return false;
        wz_fft_fill_twiddles(twiddles, plan->ctx->pool, pass);
        device->twiddles[i] = upload_table(gpu, twiddles, pass->twiddles);
        wz_free(twiddles);
    }
    if (plan->chirp) {
        device->chirp = upload_table(gpu, plan->chirp, plan->length);
        device->response = upload_table(gpu, plan->response, plan->size);
    }
    return true;
}

static bool prepare_stages(wz_gpu *gpu, wz_fft_device *device, const wezk_fft_plan *plan)
{
    wz_complex *roots = wz_fft_roots(plan->ctx->pool, plan->size);
    if (!roots) return false;
    device->roots = upload_table(gpu, roots, plan->size);
    wz_free(roots);
    for (uint32_t done = 1; done < plan->size;) {
        bool whole = plan->size / done >= plan->stage_radix;
        uint32_t radix = whole ? plan->stage_radix : 2;
        wz_kernel *kernel =
            whole && plan->stage_kernel ? plan->stage_kernel : wz_fft_stage_kernel(gpu, radix);
        device->stages[device->stage_count++] =
            (stage){.kernel = kernel, .radix = radix, .done = done};
        done *= radix;
    }
    return true;
}

void wz_fft_device_free(wz_gpu *gpu, wz_fft_device *device)
{
    if (!device) return;
    for (unsigned i = 0; i < device->schedule.count; i++) wz_gpu_free(gpu, &device->twiddles[i]);
    wz_gpu_free(gpu, &device->roots);
    wz_gpu_free(gpu, &device->chirp);
    wz_gpu_free(gpu, &device->response);
    wz_free(device);
}

static wezk_status prepare(wz_gpu *gpu, wezk_fft_plan *plan)
{
    if (plan->device) return WEZK_OK;
    wz_fft_device *device = wz_alloc(1, sizeof *device);
    bool staged = plan->stage_radix && plan->size > 1;
    bool made = device && (staged ? prepare_stages : prepare_passes)(gpu, device, plan);
    wezk_status status =
        wz_gpu_send(gpu, made ? WEZK_OK : wz_out_of_memory(&plan->ctx->error, tables));
    if (status == WEZK_OK)
        plan->device = device;
    else
        wz_fft_device_free(gpu, device);
    return status;
}

/* The most samples that a row has in GPU memory. Bluestein's padded rows are stored only between
 * passes. */
static uint32_t stored_length(const wezk_fft_plan *plan)
{
    return plan->device->schedule.count == 1 ? plan->length : plan->size;
}

static size_t slice_rows(const wz_gpu *gpu, const wz_fft_job *job)
{
    unsigned most = job->in_span.buffer && job->out_span.buffer ? DEVICE_SLICE_LOG : HOST_SLICE_LOG;
    /* The workspace's two arrays take no more than a quarter of a budget, if a row allows that. */
    uint64_t budget = wz_gpu_budget(gpu);
    if (budget) most = (unsigned)wz_min(most, wz_log2_floor(budget / 8 / sizeof(wz_complex)));
    most = wz_gpu_slice_log(gpu, sizeof(wz_complex), most);
    uint64_t rows = wz_pow2(most) / stored_length(job->plan);
    if (rows >= job->count) return job->count;
    return rows > ALIGNED_ROWS ? rows - rows % ALIGNED_ROWS : wz_max(rows, 1);
}

/* Consecutive rows, and where they lie in the caller's device buffers, if they do. */
typedef struct {
    size_t rows;
    wz_span in, out;
    wz_span bands; /* where the kernels record the rows' bands; empty if nothing will read them */
} slice;

static bool can_bind(wz_span span)
{
    return span.buffer && span.offset % WZ_BINDING_ALIGN == 0;
}

/* A single pass can transform a device buffer where it lies. */
static bool is_in_place(const wz_fft_job *job, const slice *part)
{
    return job->plan->device->schedule.count == 1 && can_bind(part->in) &&
           part->in.buffer == part->out.buffer && part->in.offset == part->out.offset;
}

/* How often a slice's samples land in the workspace: on the way in, between dispatches, and on the
 * way out. A lone dispatch cannot write the buffer that it reads, unless it works in place. */
static unsigned stops_in_workspace(const wz_fft_job *job, const slice *part)
{
    if (is_in_place(job, part)) return 0;
    const wz_fft_device *device = job->plan->device;
    unsigned stops = !can_bind(part->in) + device->stage_count + device->schedule.count - 1;
    return stops + (!can_bind(part->out) || (stops == 0 && part->in.buffer == part->out.buffer));
}

static wz_workspace_layout layout_for(const wz_fft_job *job, const slice *part)
{
    const wz_fft_schedule *schedule = &job->plan->device->schedule;
    uint64_t array = (uint64_t)part->rows * stored_length(job->plan) * sizeof(wz_complex);
    unsigned stops = stops_in_workspace(job, part);
    /* Bands are kept for each row and, if a second pass follows, for each column of the first. */
    uint64_t columns = schedule->count > 1 ? job->plan->size / schedule->passes[0].points : 0;
    uint64_t bands = schedule->count == 1 && !job->bands ? 0 : part->rows * (1 + columns);
    return (wz_workspace_layout){.kind = &kind,
                                 .bytes = {[SAMPLES] = stops > 0 ? array : 0,
                                           [OTHER_SAMPLES] = stops > 1 ? array : 0,
                                           [BANDS] = bands * sizeof(wz_fft_bands)}};
}

/* One of the workspace's two arrays that is not `busy`. */
static wz_span free_array(const wz_fft_job *job, wz_span busy)
{
    wz_span first = wz_workspace_span(&job->plan->workspace, SAMPLES);
    return first.buffer != busy.buffer ? first
                                       : wz_workspace_span(&job->plan->workspace, OTHER_SAMPLES);
}

static wz_span row_bands(const slice *part)
{
    return wz_span_part(part->bands, 0, part->rows * sizeof(wz_fft_bands));
}

/* Where a dispatch that reads `from` writes: the caller's buffer if it is the last, and can. */
static wz_span destination(const wz_fft_job *job, const slice *part, wz_span from, bool last)
{
    bool direct = last && can_bind(part->out) && from.buffer != part->out.buffer;
    return direct ? part->out : free_array(job, from);
}

/* This and run_stages queue a slice's transforms, and return where the result will be. */
static wz_span run_passes(wz_gpu *gpu, const wz_fft_job *job, const slice *part, wz_span from)
{
    const wz_fft_device *device = job->plan->device;
    const wz_fft_schedule *schedule = &device->schedule;
    const wz_span none = {0};
    bool in_place = is_in_place(job, part);
    wz_kernel *kernels[WZ_FFT_MAX_PASSES];
    for (unsigned i = 0; i < schedule->count; i++)
        kernels[i] = wz_fft_pass_kernel(gpu, &schedule->passes[i], in_place);

    if (schedule->count > 1) wz_gpu_clear(gpu, row_bands(part));
    for (unsigned i = 0; i < schedule->count; i++) {
        const wz_fft_pass *pass = &schedule->passes[i];
        wz_span to = in_place ? part->out : destination(job, part, from, pass->last);
        wz_fft_pass_params params = {
            .load_scale = job->load_scale,
            .store_scale = job->store_scale,
            .columns = (uint32_t)part->rows * (pass->size / pass->points),
            .length = job->plan->length,
            .records = job->bands != NULL,
        };
        wz_gpu_run(gpu, kernels[i], wz_div_up(params.columns, pass->columns), WZ_PARAMS(params),
                   {in_place ? none : from, to, device->twiddles[i], device->chirp,
                    device->response, i == 0 ? part->bands : none, i == 0 ? none : part->bands});
        from = to;
    }
    return from;
}

static void run_survey(wz_gpu *gpu, const slice *part, wz_span from, uint32_t length)
{
    uint32_t per_row = (uint32_t)wz_div_up(length, SURVEY_SAMPLES);
    wz_fft_survey_params params = {
        .invocations = (uint32_t)part->rows * per_row, .per_row = per_row, .length = length};
    wz_gpu_clear(gpu, row_bands(part));
    wz_gpu_run(gpu, wz_fft_survey_kernel(gpu), wz_div_up(params.invocations, WZ_FFT_GROUP),
               WZ_PARAMS(params), {from, part->bands});
}

static wz_span run_stages(wz_gpu *gpu, const wz_fft_job *job, const slice *part, wz_span from)
{
    const wz_fft_device *device = job->plan->device;
    const wz_complex one = {.re = 1, .im = 1};
    uint32_t length = job->plan->length;
    run_survey(gpu, part, from, length);
    for (unsigned i = 0; i < device->stage_count; i++) {
        const stage *s = &device->stages[i];
        bool last = i + 1 == device->stage_count;
        wz_span to = destination(job, part, from, last);
        wz_fft_stage_params params = {
            .load_scale = i == 0 ? job->load_scale : one,
            .store_scale = last ? job->store_scale : one,
            .butterflies = (uint32_t)part->rows * (length / s->radix),
            .length = length,
            .done = s->done,
            .is_last = last,
        };
        wz_gpu_run(gpu, s->kernel, wz_div_up(params.butterflies, WZ_FFT_GROUP), WZ_PARAMS(params),
                   {from, to, device->roots, part->bands});
        from = to;
    }
    return from;
}

static void run_slice(wz_gpu *gpu, const wz_fft_job *job, size_t first_row, size_t rows)
{
    size_t row_bytes = job->plan->length * sizeof(wz_complex);
    size_t offset = first_row * row_bytes, bytes = rows * row_bytes;
    slice part = {
        .rows = rows,
        .in = wz_span_part(job->in_span, offset, bytes),
        .out = wz_span_part(job->out_span, offset, bytes),
    };
    wz_workspace_fit(gpu, &job->plan->workspace, layout_for(job, &part));
    part.bands = wz_workspace_span(&job->plan->workspace, BANDS);
    wz_span from = can_bind(part.in) ? part.in : free_array(job, (wz_span){0});
    if (!part.in.buffer)
        wz_gpu_write(gpu, from, job->in + offset, bytes);
    else if (!can_bind(part.in))
        wz_gpu_copy(gpu, from, part.in);

    wz_span result =
        (job->plan->device->stage_count ? run_stages : run_passes)(gpu, job, &part, from);
    result = wz_span_part(result, 0, bytes);
    if (!part.out.buffer) {
        wz_gpu_download(gpu, job->bands + first_row, rows * sizeof *job->bands, part.bands);
        wz_gpu_download(gpu, job->out + offset, bytes, result);
    } else if (result.buffer != part.out.buffer) {
        wz_gpu_copy(gpu, part.out, result);
    }
}

/* Each slice's bands arrive first, and then its samples. */
static wz_fft_progress progress_after(const wz_fft_job *job, size_t most_rows, uint64_t bytes)
{
    uint64_t row = job->plan->length * sizeof(wz_complex);
    uint64_t rows = bytes / (most_rows * (row + sizeof *job->bands)) * most_rows;
    uint64_t bands = wz_min(most_rows, job->count - rows) * sizeof *job->bands;
    uint64_t samples = wz_max(bytes - rows * (row + sizeof *job->bands), bands) - bands;
    return (wz_fft_progress){.rows = (size_t)(rows + samples / row),
                             .part_of_a_row = samples % row != 0};
}

wezk_status wz_fft_gpu(wz_gpu *gpu, const wz_fft_job *job, wz_fft_progress *arrived)
{
    *arrived = (wz_fft_progress){0};
    uint64_t before = wz_gpu_arrivals(gpu);
    wezk_status status = prepare(gpu, job->plan);
    if (status != WEZK_OK) return status;
    size_t most = slice_rows(gpu, job);
    for (size_t done = 0; done < job->count && status == WEZK_OK && !wz_gpu_failed(gpu);) {
        size_t rows = wz_min(most, job->count - done);
        run_slice(gpu, job, done, rows);
        done += rows;
        status = wz_progress(job->plan->ctx, "FFT", done, job->count);
    }
    status = wz_gpu_send(gpu, status);
    if (status != WEZK_OK && most > 0)
        *arrived = progress_after(job, most, wz_gpu_arrivals(gpu) - before);
    return status;
}
