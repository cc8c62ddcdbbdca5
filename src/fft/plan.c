/* The public calls: making plans, checking arguments and choosing the engine. */
#include "base/bits.h"
#include "base/memory.h"
#include "fft/fft.h"
#include "gpu/shader/diagnostic.h"

enum { MAX_POWER_LOG = 24, MAX_OTHER_LOG = 22, MAX_STAGE_RADIX = 256 };

static const char what[] = "the FFT";

static wezk_status check_length(wz_error *error, size_t length)
{
    if (length >= 1 && length <= wz_pow2(wz_is_pow2(length) ? MAX_POWER_LOG : MAX_OTHER_LOG))
        return WEZK_OK;
    return wz_fail(error, WEZK_ERR_ARGUMENT,
                   "an FFT's length must be from 1 to 2^%d, or a power of two up to 2^%d, not %zu",
                   MAX_OTHER_LOG, MAX_POWER_LOG, length);
}

static wezk_status check_stage(wz_error *error, size_t length, const wezk_fft_options *options)
{
    uint32_t radix = options->stage_radix;
    if (radix == 0 && !options->stage_wgsl) return WEZK_OK;
    if (radix < 2 || radix > MAX_STAGE_RADIX || !wz_is_pow2(radix))
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "stage_radix must be a power of two from 2 to %d, not %u", MAX_STAGE_RADIX,
                       radix);
    if (radix > 4 && !options->stage_wgsl)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "a stage of radix %u needs stage_wgsl", radix);
    if (!wz_is_pow2(length))
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "a stage kernel needs a length that is a power of two, not %zu", length);
    return WEZK_OK;
}

static bool has_small_factors(uint32_t n)
{
    while (n > 1) {
        uint32_t prime = wz_fft_least_prime(n);
        if (prime == 0) return false;
        n /= prime;
    }
    return true;
}

static void fill_chirp(void *user, size_t begin, size_t end)
{
    const wezk_fft_plan *plan = user;
    float scale = 1 / (float)plan->size;
    for (size_t k = begin; k < end; k++) {
        wz_complex value = plan->chirp[k] = wz_fft_root((uint64_t)k * k, 2 * plan->length);
        plan->response[k] = plan->response[(plan->size - k) % plan->size] =
            (wz_complex){scale * value.re, -scale * value.im};
    }
}

static wezk_status prepare_bluestein(wezk_fft_plan *plan)
{
    plan->size = (uint32_t)wz_pow2(wz_log2_ceil(2 * plan->length - 1));
    plan->chirp = wz_alloc(plan->length, sizeof *plan->chirp);
    plan->response = wz_alloc(plan->size, sizeof *plan->response);
    if (!plan->chirp || !plan->response) return wz_out_of_memory(&plan->ctx->error, what);
    wz_parallel_ranges(plan->ctx->pool, plan->length, 1 << 13, fill_chirp, plan);
    return wz_fft_cpu_in_place(plan, plan->response);
}

static wezk_status prepare_stage(wezk_fft_plan *plan, const char *wgsl)
{
    wz_gpu *gpu;
    wezk_status status = wz_choose_engine(
        plan->ctx, &gpu, (wz_estimate){.what = "a stage kernel", .needs_gpu = true});
    if (status != WEZK_OK || !wgsl) return status;
    status = wz_fft_compile_stage(gpu, &plan->stage_kernel, wgsl);
    if (status == WEZK_ERR_ARGUMENT) wz_condense_diagnostic(&plan->ctx->error, "stage", wgsl, 0);
    return status;
}

wezk_status wezk_fft_plan_create(wezk_context *ctx, wezk_fft_plan **plan, size_t length,
                                 const wezk_fft_options *options)
{
    *plan = NULL;
    wezk_fft_options chosen = {0};
    wezk_status status = wz_read_options(&ctx->error, &chosen, sizeof chosen, options);
    if (status == WEZK_OK) status = check_length(&ctx->error, length);
    if (status == WEZK_OK) status = check_stage(&ctx->error, length, &chosen);
    if (status != WEZK_OK) return status;

    wezk_fft_plan *made = wz_alloc(1, sizeof *made);
    if (!made) return wz_out_of_memory(&ctx->error, what);
    *made = (wezk_fft_plan){.ctx = ctx,
                            .length = (uint32_t)length,
                            .size = (uint32_t)length,
                            .stage_radix = chosen.stage_radix};
    wz_stage(ctx, "plan the FFT");
    if (made->stage_radix)
        status = prepare_stage(made, chosen.stage_wgsl);
    else if (!has_small_factors(made->length))
        status = prepare_bluestein(made);
    wz_stage(ctx, NULL);

    if (status == WEZK_OK)
        *plan = made;
    else
        wezk_fft_plan_destroy(made);
    return status;
}

void wezk_fft_plan_destroy(wezk_fft_plan *plan)
{
    if (!plan) return;
    if (plan->device) wz_release_working_memory(plan->ctx, &plan->workspace);
    wz_fft_device_free(plan->ctx->gpu, plan->device);
    wz_gpu_release(plan->ctx->gpu, plan->stage_kernel);
    wz_free(plan->chirp);
    wz_free(plan->response);
    wz_free(plan->roots);
    wz_free(plan);
}

wezk_engine wezk_fft_plan_engine(const wezk_fft_plan *plan)
{
    return plan->engine;
}

static wezk_status check_arrays(wezk_context *ctx, wz_fft_job *job, wezk_output out, wezk_input in)
{
    uint64_t row = job->plan->length * sizeof(wz_complex), bytes = row * job->count;
    if (job->count > SIZE_MAX / row)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%zu rows cannot fit in memory", job->count);
    wezk_status status = wz_check_input(ctx, &job->in_span, in, bytes, "in");
    if (status == WEZK_OK) status = wz_check_output(ctx, &job->out_span, out, bytes, "out");
    if (status != WEZK_OK || in.buffer != out.buffer) return status;

    uint64_t from = in.buffer ? in.offset : (uintptr_t)in.host;
    uint64_t to = out.buffer ? out.offset : (uintptr_t)out.host;
    if (from == to || wz_max(from, to) - wz_min(from, to) >= bytes) return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "out overlaps in without being the same array");
}

static bool needs_gpu(const wz_fft_job *job)
{
    return job->in_span.buffer || job->out_span.buffer || job->plan->stage_radix;
}

static wz_estimate estimate(const wz_fft_job *job)
{
    const wezk_fft_plan *plan = job->plan;
    double transforms = (double)job->count * (plan->chirp ? 2 : 1);
    double butterflies = transforms * plan->size / 2 * wz_log2_ceil(plan->size);
    return (wz_estimate){
        .what = what,
        .cpu_seconds = butterflies * wz_fft_butterfly_seconds(plan->ctx),
        /* Nearly all the time is in the transfers, and for a new plan in building its kernels. */
        .gpu = {.products = butterflies / 16,
                .chain = plan->device ? 0 : 1e5,
                .bytes = 2.0 * sizeof(wz_complex) * (double)job->count * plan->length,
                .waits = 1},
        .needs_gpu = needs_gpu(job),
    };
}

/* The CPU goes on from the last row that arrived whole. If the transform is in place, part of a row
 * cannot be made again. */
static wezk_status run_on_gpu(wz_gpu *gpu, wz_fft_job job)
{
    wezk_fft_plan *plan = job.plan;
    wz_fft_progress arrived;
    wezk_status status = wz_fft_gpu(gpu, &job, &arrived);
    if (needs_gpu(&job) || (arrived.part_of_a_row && job.in == job.out) ||
        !wz_fall_back(plan->ctx, what, status))
        return status;
    plan->engine = WEZK_ENGINE_CPU;
    job.in += arrived.rows * plan->length * sizeof(wz_complex);
    job.out += arrived.rows * plan->length * sizeof(wz_complex);
    job.bands += arrived.rows;
    job.count -= arrived.rows;
    return wz_fft_cpu(&job);
}

/* A result on the host can be checked. One that stays on the device is not waited for. */
static wezk_status run_to_host(wz_gpu *gpu, wz_fft_job *job)
{
    wz_error *error = &job->plan->ctx->error;
    job->bands = wz_alloc(job->count, sizeof *job->bands);
    if (!job->bands) return wz_out_of_memory(error, what);
    wezk_status status = gpu ? run_on_gpu(gpu, *job) : wz_fft_cpu(job);
    if (status == WEZK_OK)
        status = wz_fft_check_results(error, job->out, job->bands, job->plan->length, job->count);
    wz_free(job->bands);
    return status;
}

wezk_status wezk_fft(wezk_context *ctx, wezk_output out, wezk_fft_plan *plan,
                     wezk_fft_direction direction, wezk_input in, size_t count)
{
    if (!plan || plan->ctx != ctx)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "plan is not a plan of this context");
    if (direction != WEZK_FFT_FORWARD && direction != WEZK_FFT_INVERSE)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%d is not a direction", (int)direction);

    float sign = direction == WEZK_FFT_INVERSE ? -1 : 1;
    float scale = direction == WEZK_FFT_INVERSE ? 1 / (float)plan->length : 1;
    wz_fft_job job = {
        .plan = plan,
        .count = count,
        .in = in.host,
        .out = out.host,
        .load_scale = {.re = 1, .im = sign},
        .store_scale = {.re = scale, .im = sign * scale},
    };
    wezk_status status = check_arrays(ctx, &job, out, in);
    if (status != WEZK_OK || count == 0) return status;

    wz_gpu *gpu;
    status = wz_choose_engine(ctx, &gpu, estimate(&job));
    if (status != WEZK_OK) return status;
    plan->engine = ctx->last_engine;
    wz_stage(ctx, "FFT");
    status = out.buffer ? wz_fft_gpu(gpu, &job, &(wz_fft_progress){0}) : run_to_host(gpu, &job);
    wz_stage(ctx, NULL);
    return status;
}
