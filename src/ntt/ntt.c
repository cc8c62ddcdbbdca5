/* The public transforms: checking their arguments and bringing the data to an engine. */
#include "base/bits.h"
#include "base/memory.h"
#include "field/values.h"
#include "ntt/plan.h"
#include "race/race.h"

enum { GRAIN = 1 << 14 };

/* An input array: on the device if its span has a buffer. */
typedef struct {
    wz_values host;
    wz_span span;
} operand;

typedef struct {
    wezk_context *ctx;
    wezk_ntt_plan *plan;
    wz_gpu *gpu;
    size_t count; /* of scalars in each array */
    void *out_host;
    wz_span out;
    bool needs_gpu;
    bool in_place;    /* the host's output is also an input */
    bool overwritten; /* and the GPU has written some of it, so the CPU cannot start again */
} call;

static wezk_status begin(call *c, wezk_context *ctx, wezk_output out, wezk_ntt_plan *plan,
                         size_t batch)
{
    if (!plan || plan->ctx != ctx)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the plan is not one of this context");
    unsigned log_n = plan->ntt.domain.log_n;
    if (batch > wz_min(PTRDIFF_MAX / sizeof(wz_scalar), wz_pow2(40)) >> log_n)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%zu transforms of 2^%u are too many", batch,
                       log_n);
    *c = (call){.ctx = ctx,
                .plan = plan,
                .count = batch << log_n,
                .out_host = out.host,
                .needs_gpu = out.buffer};
    return wz_check_output(ctx, &c->out, out, c->count * sizeof(wz_scalar), "out");
}

static bool overlap(const void *a, const void *b, size_t length)
{
    return (uintptr_t)a - (uintptr_t)b < length || (uintptr_t)b - (uintptr_t)a < length;
}

static wezk_status check_operand(call *c, operand *op, wezk_input in, const char *name)
{
    op->host = (wz_values){
        .field = c->plan->ntt.domain.field, .what = name, .data = in.host, .count = c->count};
    if (in.buffer) c->needs_gpu = true;
    if (overlap(in.host, c->out_host, c->count * sizeof(wz_scalar))) c->in_place = true;
    return wz_check_input(c->ctx, &op->span, in, c->count * sizeof(wz_scalar), name);
}

static wezk_status choose(call *c, const char *what, unsigned transforms, unsigned arrays_moved)
{
    double scalars = (double)c->count, butterflies = scalars * c->plan->ntt.domain.log_n / 2;
    double products = transforms * butterflies;
    wz_estimate estimate = {.what = what,
                            .cpu_seconds = products * wz_product_seconds(c->ctx),
                            .gpu = {.products = products,
                                    .bytes = arrays_moved * scalars * sizeof(wz_scalar),
                                    .waits = 1},
                            .needs_gpu = c->needs_gpu};
    return wz_choose_curve_engine(c->ctx, &c->gpu, c->plan->curve, estimate);
}

/* ---- On the GPU ---- */

/* Fit the plan's workspace to hold so many of the call's arrays, one in each part. */
static void fit_arrays(const call *c, wz_shape shape, unsigned arrays)
{
    static const wz_workspace_kind kind = {
        .labels = {"the transform", "the second polynomial", "the third"}};
    wz_workspace_layout layout = {.kind = &kind, .slice_bytes = wz_shape_slice_bytes(shape)};
    for (unsigned part = 0; part < arrays; part++) layout.bytes[part] = wz_shape_bytes(shape);
    wz_workspace_fit(c->gpu, &c->plan->workspace, layout);
}

static void copy_in(const call *c, const wz_array *to, const operand *from)
{
    if (from->span.buffer) {
        wz_array view = wz_array_view(c->gpu, to->shape, from->span);
        wz_array_copy(c->gpu, to, &view);
        wz_array_free(c->gpu, &view);
    } else {
        wz_source source = wz_values_source(&from->host);
        wz_array_upload(c->gpu, to, &source);
    }
}

/* `result` is NULL if it is already where the caller wants it. */
static wezk_status deliver(call *c, const wz_array *result)
{
    c->plan->used_gpu = true;
    uint64_t arrivals = wz_gpu_arrivals(c->gpu);
    if (result && c->out.buffer) {
        wz_array view = wz_array_view(c->gpu, result->shape, c->out);
        wz_array_copy(c->gpu, &view, result);
        wz_array_free(c->gpu, &view);
    } else if (result) {
        wz_array_download(c->gpu, c->out_host, result);
    }
    wezk_status status = wz_gpu_send(c->gpu, WEZK_OK);
    c->overwritten = c->in_place && wz_gpu_arrivals(c->gpu) != arrivals;
    if (status != WEZK_OK) wz_gpu_ntt_reset(c->gpu, &c->plan->ntt);
    return status;
}

static wezk_status transform_on_gpu(call *c, const wz_transform *transform, const operand *in)
{
    /* WebGPU cannot copy within a buffer, so such a move goes by way of the workspace. */
    bool one_buffer = c->out.buffer && in->span.buffer == c->out.buffer;
    bool in_place = one_buffer && in->span.offset == c->out.offset;
    bool direct = c->out.buffer && (in_place || !one_buffer);
    wz_shape shape = wz_ntt_shape(c->gpu, c->count);
    if (!direct) fit_arrays(c, shape, 1);
    wz_array data = direct ? wz_array_view(c->gpu, shape, c->out)
                           : wz_workspace_array(c->gpu, &c->plan->workspace, 0, shape);
    if (!in_place) copy_in(c, &data, in);
    wz_gpu_transform(c->gpu, &c->plan->ntt, transform, &data);
    wezk_status status = deliver(c, direct ? NULL : &data);
    wz_array_free(c->gpu, &data);
    return status;
}

static wezk_status quotient_on_gpu(call *c, bool divide, const operand in[3])
{
    wz_shape shape = wz_ntt_shape(c->gpu, c->count);
    wz_array arrays[3];
    fit_arrays(c, shape, WZ_COUNT(arrays));
    for (unsigned i = 0; i < WZ_COUNT(arrays); i++) {
        arrays[i] = wz_workspace_array(c->gpu, &c->plan->workspace, i, shape);
        copy_in(c, &arrays[i], &in[i]);
    }
    wz_gpu_quotient job = {.a = &arrays[0], .b = &arrays[1], .c = &arrays[2], .divide = divide};
    wz_fe_from_u64(c->plan->ntt.domain.field, job.scale.limb, 1);
    wz_gpu_quotient_queue(c->gpu, &c->plan->ntt, &job);
    wezk_status status = deliver(c, job.c);
    for (size_t i = 0; i < 3; i++) wz_array_free(c->gpu, &arrays[i]);
    return status;
}

/* ---- On the CPU, which needs its arrays aligned ---- */

typedef struct {
    const wz_values *from;
    wz_scalar *to;
    bool montgomery;
} gathering;

static wezk_status gather_range(void *user, wz_error *error, size_t first, size_t end)
{
    const gathering *job = user;
    wezk_status status = wz_values_check(job->from, error, first, end);
    if (status != WEZK_OK || job->to == job->from->data) return status;
    memcpy(job->to + first, (const char *)job->from->data + first * sizeof *job->to,
           (end - first) * sizeof *job->to);
    for (size_t i = first; job->montgomery && i < end; i++)
        wz_fe_from_plain(job->from->field, job->to[i].limb, job->to[i].limb);
    return WEZK_OK;
}

static wezk_status gather(const call *c, wz_scalar *to, const operand *from, bool montgomery)
{
    gathering job = {.from = &from->host, .to = to, .montgomery = montgomery};
    return wz_parallel_try(c->ctx->pool, &c->ctx->error, c->count, GRAIN, gather_range, &job);
}

static wezk_status transform_on_cpu(const call *c, const wz_transform *transform, const operand *in)
{
    bool aligned = (uintptr_t)c->out_host % _Alignof(wz_scalar) == 0;
    wz_scalar *data = aligned ? c->out_host : wz_alloc(c->count, sizeof *data);
    if (!data) return wz_out_of_memory(&c->ctx->error, "the transform");
    wezk_status status = gather(c, data, in, false);
    if (status == WEZK_OK)
        status = wz_ntt_cpu(c->ctx, transform, data, c->count >> transform->domain.log_n);
    if (aligned) return status;
    if (status == WEZK_OK) memcpy(c->out_host, data, c->count * sizeof *data);
    wz_free_secret(data, c->count, sizeof *data);
    return status;
}

static wezk_status quotient_on_cpu(const call *c, bool divide, const operand in[3])
{
    size_t n = c->count;
    wz_scalar *all = wz_alloc(n, 3 * sizeof *all);
    if (!all) return wz_out_of_memory(&c->ctx->error, "the polynomials");
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < 3 && status == WEZK_OK; i++)
        status = gather(c, all + i * n, &in[i], true);
    wz_quotient quotient = {.coset = c->plan->ntt.domain, .divide = divide};
    if (status == WEZK_OK) status = wz_quotient_cpu(c->ctx, &quotient, all, all + n, all + 2 * n);
    if (status == WEZK_OK) memcpy(c->out_host, all, n * sizeof *all);
    wz_free_secret(all, n, 3 * sizeof *all);
    return status;
}

/* ---- The calls ---- */

/* Whether the CPU is to do the job: from the start, or again after the GPU has failed. */
static bool is_for_cpu(const call *c, wezk_status gpu_status)
{
    return !c->gpu ||
           (!c->overwritten && !c->needs_gpu && wz_fall_back(c->ctx, "the NTT", gpu_status));
}

wezk_status wezk_ntt(wezk_context *ctx, wezk_output out, wezk_ntt_plan *plan, unsigned flags,
                     wezk_input in, size_t count)
{
    if (flags & ~(WEZK_NTT_INVERSE | WEZK_NTT_INPUT_REVERSED | WEZK_NTT_OUTPUT_REVERSED))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "flags 0x%x has an unknown bit", flags);
    call c;
    operand input;
    wezk_status status = begin(&c, ctx, out, plan, count);
    if (status == WEZK_OK) status = check_operand(&c, &input, in, "input");
    if (status == WEZK_OK) status = choose(&c, "the NTT", 1, 2);
    if (status != WEZK_OK || count == 0) return status;

    wz_transform transform = {.domain = plan->ntt.domain,
                              .inverse = flags & WEZK_NTT_INVERSE,
                              .input_reversed = flags & WEZK_NTT_INPUT_REVERSED,
                              .output_reversed = flags & WEZK_NTT_OUTPUT_REVERSED};
    wz_stage(ctx, "NTT");
    if (c.gpu) status = transform_on_gpu(&c, &transform, &input);
    if (is_for_cpu(&c, status)) status = transform_on_cpu(&c, &transform, &input);
    plan->engine = ctx->last_engine;
    wz_stage(ctx, NULL);
    return status;
}

static bool is_coset(const wz_domain *domain)
{
    wz_scalar power = domain->shift;
    for (unsigned i = 0; i < domain->log_n; i++)
        wz_fe_mul(domain->field, power.limb, power.limb, power.limb);
    return !wz_fe_equal(domain->field, power.limb, domain->field->one);
}

wezk_status wezk_h_polynomial(wezk_context *ctx, wezk_output out, wezk_ntt_plan *plan,
                              wezk_h_form form, wezk_input a, wezk_input b, wezk_input c)
{
    if ((unsigned)form > WEZK_H_COEFFICIENTS)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "there is no form %d", (int)form);
    call job;
    operand inputs[3];
    wezk_status status = begin(&job, ctx, out, plan, 1);
    if (status == WEZK_OK && !is_coset(&plan->ntt.domain))
        status = wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                         "the plan needs a shift that is not a power of its root");
    if (status == WEZK_OK) status = check_operand(&job, &inputs[0], a, "a's");
    if (status == WEZK_OK) status = check_operand(&job, &inputs[1], b, "b's");
    if (status == WEZK_OK) status = check_operand(&job, &inputs[2], c, "c's");
    if (status == WEZK_OK) status = choose(&job, "the H polynomial", 7, 4);
    if (status != WEZK_OK) return status;

    wz_stage(ctx, "H polynomial");
    bool divide = form == WEZK_H_COEFFICIENTS;
    if (job.gpu) status = quotient_on_gpu(&job, divide, inputs);
    if (is_for_cpu(&job, status)) status = quotient_on_cpu(&job, divide, inputs);
    plan->engine = ctx->last_engine;
    wz_stage(ctx, NULL);
    return status;
}
