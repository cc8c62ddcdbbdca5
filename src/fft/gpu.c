/* Running a plan on the GPU, a slice of the batch at a time. */
#include "base/bits.h"
#include "base/memory.h"
#include "fft/fft.h"

enum {
    MAX_STEPS = 24,      /* stages of radix 2 in the longest row */
    HOST_SLICE_LOG = 20, /* samples; small, so that transfers in and out overlap */
    DEVICE_SLICE_LOG = 25,
    ALIGNED_ROWS =
        WZ_BINDING_ALIGN / sizeof(wz_complex) /* this many end where a binding can start */
};

/* One dispatch: a fused pass, or a single stage. */
typedef struct {
    wz_kernel *kernel;
    uint32_t items_per_row, items_per_group, done;
    wz_span table;
} step;

struct wz_fft_device {
    wz_fft_schedule schedule; /* empty for one dispatch per stage */
    unsigned count;
    step steps[MAX_STEPS];
    wz_span roots, chirp, response;
};

static const char tables[] = "the FFT's tables", samples[] = "the FFT's samples";

static wz_span upload_table(wz_gpu *gpu, const wz_complex *table, size_t count)
{
    wz_span span = wz_gpu_alloc(gpu, count * sizeof *table, tables);
    wz_gpu_write(gpu, span, table, count * sizeof *table);
    return span;
}

static bool prepare_passes(wz_gpu *gpu, wz_fft_device *device, const wezk_fft_plan *plan)
{
    wz_fft_make_schedule(&device->schedule, wz_gpu_target(gpu), plan->size, plan->chirp);
    device->count = device->schedule.count;
    for (unsigned i = 0; i < device->count; i++) {
        const wz_fft_pass *pass = &device->schedule.passes[i];
        wz_complex *twiddles = wz_alloc(pass->twiddles, sizeof *twiddles);
        if (!twiddles) return false;
        wz_fft_fill_twiddles(twiddles, plan->ctx->pool, pass);
        device->steps[i] = (step){NULL, pass->size / pass->points, pass->columns, pass->done,
                                  upload_table(gpu, twiddles, pass->twiddles)};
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
        device->steps[device->count++] =
            (step){kernel, plan->size / radix, WZ_FFT_STAGE_GROUP, done, device->roots};
        done *= radix;
    }
    return true;
}

void wz_fft_device_free(wz_gpu *gpu, wz_fft_device *device)
{
    if (!device) return;
    for (unsigned i = 0; i < device->schedule.count; i++) wz_gpu_free(gpu, &device->steps[i].table);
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

/* The most samples that a row has in memory: one pass never stores Bluestein's longer rows. */
static uint32_t stored_length(const wezk_fft_plan *plan)
{
    return plan->device->count == 1 ? plan->length : plan->size;
}

static size_t slice_rows(const wz_gpu *gpu, const wz_fft_job *job)
{
    unsigned most = job->in_span.buffer && job->out_span.buffer ? DEVICE_SLICE_LOG : HOST_SLICE_LOG;
    /* The two scratch arrays take no more than a quarter of a budget, if a row allows that. */
    uint64_t budget = job->plan->ctx->options.gpu_memory;
    if (budget) most = (unsigned)wz_min(most, wz_log2_floor(budget / 8 / sizeof(wz_complex)));
    most = wz_gpu_slice_log(gpu, sizeof(wz_complex), most);
    uint64_t rows = wz_pow2(most) / stored_length(job->plan);
    if (rows >= job->count) return job->count;
    return rows > ALIGNED_ROWS ? rows - rows % ALIGNED_ROWS : wz_max(rows, 1);
}

/* Consecutive rows, and where they lie in the caller's device buffers, if they do. */
typedef struct {
    size_t rows, offset, bytes;
    wz_span in, out;
} slice;

static bool can_bind(wz_span span)
{
    return span.buffer && span.offset % WZ_BINDING_ALIGN == 0;
}

/* The one of the two scratch arrays that `busy` is not. */
static wz_span other_scratch(wz_gpu *gpu, const wz_fft_job *job, const slice *part, wz_span busy)
{
    uint64_t bytes = (uint64_t)part->rows * stored_length(job->plan) * sizeof(wz_complex);
    wz_span first = wz_gpu_scratch(gpu, bytes, samples, 0);
    return first.buffer != busy.buffer ? first : wz_gpu_scratch(gpu, bytes, samples, 1);
}

/* Queue every step, and return where the result is: in part->out if that can be arranged. */
static wz_span run_steps(wz_gpu *gpu, const wz_fft_job *job, const slice *part, wz_span from)
{
    wz_fft_device *device = job->plan->device;
    bool in_place = device->schedule.count == 1 && from.buffer == part->out.buffer &&
                    from.offset == part->out.offset;
    for (unsigned i = 0; i < device->schedule.count; i++)
        device->steps[i].kernel = wz_fft_pass_kernel(gpu, &device->schedule.passes[i], in_place);

    for (unsigned i = 0; i < device->count; i++) {
        const step *s = &device->steps[i];
        const wz_complex same = {1, 1};
        bool last = i + 1 == device->count;
        bool direct = last && can_bind(part->out) && (in_place || from.buffer != part->out.buffer);
        wz_span to = direct ? part->out : other_scratch(gpu, job, part, from);
        wz_fft_params params = {i == 0 ? job->load_scale : same, last ? job->store_scale : same,
                                (uint32_t)part->rows * s->items_per_row, job->plan->length,
                                s->done};
        wz_gpu_run(gpu, s->kernel, wz_div_up(params.items, s->items_per_group), WZ_PARAMS(params),
                   {in_place ? (wz_span){0} : from, to, s->table, device->chirp, device->response});
        from = to;
    }
    return wz_span_part(from, 0, part->bytes);
}

static void run_slice(wz_gpu *gpu, const wz_fft_job *job, const slice *part)
{
    wz_span from = can_bind(part->in) ? part->in : other_scratch(gpu, job, part, (wz_span){0});
    if (!part->in.buffer)
        wz_gpu_write(gpu, from, job->in + part->offset, part->bytes);
    else if (!can_bind(part->in))
        wz_gpu_copy(gpu, from, part->in);

    wz_span result = run_steps(gpu, job, part, from);
    if (!part->out.buffer)
        wz_gpu_download(gpu, job->out + part->offset, part->bytes, result);
    else if (result.buffer != part->out.buffer)
        wz_gpu_copy(gpu, part->out, result);
}

wezk_status wz_fft_gpu(wz_gpu *gpu, const wz_fft_job *job)
{
    wezk_status status = prepare(gpu, job->plan);
    if (status != WEZK_OK) return status;
    size_t most = slice_rows(gpu, job), row_bytes = job->plan->length * sizeof(wz_complex);
    for (size_t done = 0; done < job->count && status == WEZK_OK && !wz_gpu_failed(gpu);) {
        size_t rows = wz_min(most, job->count - done);
        slice part = {rows, done * row_bytes, rows * row_bytes};
        part.in = wz_span_part(job->in_span, part.offset, part.bytes);
        part.out = wz_span_part(job->out_span, part.offset, part.bytes);
        run_slice(gpu, job, &part);
        done += rows;
        status = wz_progress(job->plan->ctx, "FFT", done, job->count);
    }
    return wz_gpu_send(gpu, status);
}
