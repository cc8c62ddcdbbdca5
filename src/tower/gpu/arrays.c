/* Arrays on the GPU, a slice at a time. */
#include "base/bits.h"
#include "tower/gpu/kernels.h"

/* Slices are counted in blocks of WZ_BINDING_ALIGN bytes. Those that cross the bus are small, so
 * that transfers in and out overlap. */
enum { HOST_SLICE_LOG = 15, DEVICE_SLICE_LOG = 22 };

/* The workspace's parts. The first two are copies of the operands. */
enum { OUTPUT = 2, MAP };

static const wz_workspace_kind kind = {.labels = {"a tower operand", "a tower operand",
                                                  [OUTPUT] = "a tower's results",
                                                  [MAP] = "a tower's map"}};

typedef struct {
    size_t offset, bytes;
} slice;

static wz_span part_of(wz_span span, slice part)
{
    return wz_span_part(span, part.offset, wz_round_up(part.bytes, 4));
}

/* An operand is copied if it is on the host, or in the output's buffer: WebGPU does not let a
 * kernel read a buffer through one binding and write it through another. */
static bool needs_copy(const wz_tower_job *job, unsigned index)
{
    const wz_buffer *buffer = job->operands[index].span.buffer;
    return index < wz_tower_operands(job->op) && (!buffer || buffer == job->out_span.buffer);
}

static wz_span bind_operand(wezk_context *ctx, const wz_tower_job *job, unsigned index, slice part)
{
    const wz_tower_operand *operand = &job->operands[index];
    if (index >= wz_tower_operands(job->op)) return (wz_span){0};
    if (!needs_copy(job, index)) return part_of(operand->span, part);
    wz_gpu *gpu = ctx->gpu;
    wz_span copy = wz_workspace_span(&ctx->workspace, index);
    if (operand->span.buffer)
        wz_gpu_copy(gpu, copy, part_of(operand->span, part));
    else
        wz_gpu_write(gpu, copy, operand->host + part.offset, part.bytes);
    return copy;
}

static size_t slice_bytes(const wz_gpu *gpu, const wz_tower_job *job)
{
    bool staged = needs_copy(job, 0) || needs_copy(job, 1) || job->out;
    unsigned most = staged ? HOST_SLICE_LOG : DEVICE_SLICE_LOG;
    /* The three arrays of the workspace take under half of a budget. */
    uint64_t blocks = wz_gpu_budget(gpu) / 8 / WZ_BINDING_ALIGN;
    if (staged && wz_gpu_budget(gpu)) most = (unsigned)wz_min(most, wz_log2_floor(blocks));
    return (size_t)WZ_BINDING_ALIGN << wz_gpu_slice_log(gpu, WZ_BINDING_ALIGN, most);
}

static wz_tower_params make_params(const wz_tower_job *job, slice part)
{
    unsigned past_end = 8 * (unsigned)(-part.bytes % 4);
    unsigned spare = part.offset + part.bytes == job->bytes ? job->spare_bits : 0;
    uint32_t mask = (uint32_t)wz_tower_byte_mask(job->tower.bits);
    wz_tower_params params = {
        .last = (uint32_t)((part.bytes - 1) / 4),
        .last_bits = mask & UINT32_MAX >> (past_end + spare),
        .last_kept = ~(UINT32_MAX >> past_end),
        .mask = mask,
        .exponent_bits = wz_tower_bit_length(job->exponent),
    };
    memcpy(params.exponent, &job->exponent, sizeof params.exponent);
    return params;
}

static wz_workspace_layout layout_for(const wz_tower_job *job, slice part)
{
    wz_workspace_layout layout = {.kind = &kind};
    for (unsigned i = 0; i < WZ_COUNT(job->operands); i++)
        if (needs_copy(job, i)) layout.bytes[i] = part.bytes;
    if (!job->out_span.buffer) layout.bytes[OUTPUT] = job->total ? sizeof *job->total : part.bytes;
    if (job->op == WZ_TOWER_MAP) layout.bytes[MAP] = sizeof *job->map;
    return layout;
}

static void run_kernel(wezk_context *ctx, const wz_tower_job *job, slice part, wz_span out,
                       wz_span map)
{
    wz_gpu *gpu = ctx->gpu;
    wz_kernel *kernel = wz_tower_kernel(gpu, job->op, job->tower);
    wz_span a = bind_operand(ctx, job, 0, part), b = bind_operand(ctx, job, 1, part);
    wz_tower_params params = make_params(job, part);
    uint32_t words = wz_tower_group_words(job->op, job->tower);
    /* A product takes up to some 600 operations for each word, and a power two for each bit. */
    uint64_t cost =
        job->op > WZ_TOWER_MAP ? (uint64_t)words * 600 * (2 + 2 * params.exponent_bits) : 0;
    wz_gpu_run(gpu, kernel, params.last / words + 1, WZ_PARAMS(params), {a, b, out, map}, cost);
}

/* No slice is longer than the first, so the map and a count stay in place from one to the next. */
static void run_slice(wezk_context *ctx, const wz_tower_job *job, slice part)
{
    wz_gpu *gpu = ctx->gpu;
    wz_workspace_fit(gpu, &ctx->workspace, layout_for(job, part));
    wz_span map = wz_workspace_span(&ctx->workspace, MAP);
    wz_span out = job->out_span.buffer ? part_of(job->out_span, part)
                                       : wz_workspace_span(&ctx->workspace, OUTPUT);
    bool first = part.offset == 0, last = part.offset + part.bytes == job->bytes;

    if (first && job->op == WZ_TOWER_MAP) wz_gpu_write(gpu, map, job->map, sizeof *job->map);
    if (first && job->total) wz_gpu_clear(gpu, out);
    run_kernel(ctx, job, part, out, map);
    if (last && job->total) wz_gpu_download(gpu, job->total, sizeof *job->total, out);
    if (!job->total && !job->out_span.buffer)
        wz_gpu_download(gpu, job->out + part.offset, part.bytes, out);
}

wezk_status wz_tower_gpu(wezk_context *ctx, wz_gpu *gpu, const wz_tower_job *job)
{
    wezk_status status = WEZK_OK;
    size_t most = slice_bytes(gpu, job);
    for (slice part = {0}; part.offset < job->bytes && status == WEZK_OK && !wz_gpu_failed(gpu);) {
        part.bytes = wz_min(most, job->bytes - part.offset);
        run_slice(ctx, job, part);
        part.offset += part.bytes;
        status = wz_progress(ctx, "tower", part.offset, job->bytes);
    }
    return wz_gpu_send(gpu, status);
}
