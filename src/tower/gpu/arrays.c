/* Arrays on the GPU, a slice at a time. */
#include "base/bits.h"
#include "tower/gpu/kernels.h"

/* Slices are counted in blocks of WZ_BINDING_ALIGN bytes. Those that cross the bus are small, so
 * that transfers in and out overlap. */
enum { HOST_SLICE_LOG = 15, DEVICE_SLICE_LOG = 22 };

enum { OUTPUT = 2, MAP = 3 }; /* scratch arrays, after the two operands */

static const char label[] = "tower arrays";

typedef struct {
    size_t offset, bytes;
} slice;

static wz_span part_of(wz_span span, slice part)
{
    return wz_span_part(span, part.offset, wz_round_up(part.bytes, 4));
}

/* A kernel cannot read the buffer that it writes. */
static bool needs_scratch(const wz_tower_job *job, unsigned index)
{
    const wz_buffer *buffer = job->operands[index].span.buffer;
    return index < wz_tower_operands(job->op) && (!buffer || buffer == job->out_span.buffer);
}

static wz_span bind_operand(wz_gpu *gpu, const wz_tower_job *job, unsigned index, slice part)
{
    const wz_tower_operand *operand = &job->operands[index];
    if (index >= wz_tower_operands(job->op)) return (wz_span){0};
    if (!needs_scratch(job, index)) return part_of(operand->span, part);
    wz_span scratch = wz_gpu_scratch(gpu, part.bytes, label, index);
    if (operand->span.buffer)
        wz_gpu_copy(gpu, scratch, part_of(operand->span, part));
    else
        wz_gpu_write(gpu, scratch, operand->host + part.offset, part.bytes);
    return scratch;
}

static size_t slice_bytes(const wezk_context *ctx, const wz_gpu *gpu, const wz_tower_job *job)
{
    bool staged = needs_scratch(job, 0) || needs_scratch(job, 1) || job->out;
    unsigned most = staged ? HOST_SLICE_LOG : DEVICE_SLICE_LOG;
    /* The three scratch arrays take under half of a budget. */
    uint64_t blocks = ctx->options.gpu_memory / 8 / WZ_BINDING_ALIGN;
    if (staged && ctx->options.gpu_memory) most = (unsigned)wz_min(most, wz_log2_floor(blocks));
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

static void run_slice(wz_gpu *gpu, const wz_tower_job *job, slice part, wz_span out, wz_span map)
{
    wz_kernel *kernel = wz_tower_kernel(gpu, job->op, job->tower);
    wz_span a = bind_operand(gpu, job, 0, part), b = bind_operand(gpu, job, 1, part);
    wz_tower_params params = make_params(job, part);
    uint32_t words = wz_tower_group_words(job->op, job->tower);
    /* A product takes up to some 600 operations for each word, and a power two for each bit. */
    uint64_t cost =
        job->op > WZ_TOWER_MAP ? (uint64_t)words * 600 * (2 + 2 * params.exponent_bits) : 0;
    wz_gpu_run(gpu, kernel, params.last / words + 1, WZ_PARAMS(params), {a, b, out, map}, cost);
}

wezk_status wz_tower_gpu(wezk_context *ctx, wz_gpu *gpu, const wz_tower_job *job)
{
    wz_span out = {0}, map = {0};
    if (job->op == WZ_TOWER_MAP) {
        map = wz_gpu_scratch(gpu, sizeof *job->map, label, MAP);
        wz_gpu_write(gpu, map, job->map, sizeof *job->map);
    }
    if (job->total) {
        out = wz_gpu_scratch(gpu, sizeof *job->total, label, OUTPUT);
        wz_gpu_clear(gpu, out);
    }

    wezk_status status = WEZK_OK;
    bool to_host = !job->total && !job->out_span.buffer;
    size_t most = slice_bytes(ctx, gpu, job);
    for (slice part = {0}; part.offset < job->bytes && status == WEZK_OK && !wz_gpu_failed(gpu);) {
        part.bytes = wz_min(most, job->bytes - part.offset);
        if (to_host) out = wz_gpu_scratch(gpu, part.bytes, label, OUTPUT);
        if (job->out_span.buffer) out = part_of(job->out_span, part);
        run_slice(gpu, job, part, out, map);
        if (to_host) wz_gpu_download(gpu, job->out + part.offset, part.bytes, out);
        part.offset += part.bytes;
        status = wz_progress(ctx, "tower", part.offset, job->bytes);
    }
    if (job->total) wz_gpu_download(gpu, job->total, sizeof *job->total, out);
    return wz_gpu_send(gpu, status);
}
