/* The public calls on arrays: checking arguments and choosing the engine. */
#include "tower/tower.h"

#include <inttypes.h>

#include "base/bits.h"

wezk_status wz_tower_check_basis(wz_error *error, wezk_tower_basis basis)
{
    if (basis == WEZK_TOWER_KURO || basis == WEZK_TOWER_BINIUS) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_ARGUMENT, "%d is not a tower's basis", (int)basis);
}

static wezk_status check_field(wz_error *error, wezk_tower field)
{
    if (wz_is_pow2(field.bits) && field.bits <= 128)
        return wz_tower_check_basis(error, field.basis);
    return wz_fail(error, WEZK_ERR_ARGUMENT,
                   "a tower field has 1, 2, 4, 8, 16, 32, 64 or 128 bits, not %u", field.bits);
}

/* What the caller gave. Those that the operation does not have are zero. */
typedef struct {
    wezk_output out;
    wezk_input a, b;
} arrays;

static wezk_status take_operand(wezk_context *ctx, wz_tower_job *job, unsigned index,
                                const arrays *given)
{
    const char *name = index ? "b" : "a";
    wezk_input in = index ? given->b : given->a;
    job->operands[index].host = in.host;
    wezk_status status = wz_check_input(ctx, &job->operands[index].span, in, job->bytes, name);
    if (status != WEZK_OK || wz_tower_counts(job->op) || in.buffer != given->out.buffer)
        return status;

    uint64_t distance = in.buffer ? in.offset - given->out.offset
                                  : (uint64_t)(uintptr_t)in.host - (uintptr_t)given->out.host;
    if (distance == 0 || wz_min(distance, -distance) >= job->bytes) return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "out overlaps %s without being the same array",
                   name);
}

static wz_estimate estimate(wezk_context *ctx, const wz_tower_job *job)
{
    /* The work for each byte, in that of a product, which is much the same at every width. */
    double each = job->op < WZ_TOWER_MAP       ? 0.03
                  : job->op == WZ_TOWER_MAP    ? 0.3
                  : job->op == WZ_TOWER_POW    ? 1.5 * wz_tower_bit_length(job->exponent)
                  : job->op == WZ_TOWER_INVERT ? 2
                                               : 1;
    double bytes = (double)job->bytes, wide_products = each * bytes / 16;
    return (wz_estimate){
        .what = job->op < WZ_TOWER_MAP ? "the bitwise operation" : "the tower arithmetic",
        .cpu_seconds = wide_products * wz_tower_product_seconds(ctx),
        /* On a GPU one costs about as much as six in a prime field. */
        .gpu = {.products = 6 * wide_products,
                .bytes = (wz_tower_operands(job->op) + !wz_tower_counts(job->op)) * bytes,
                .waits = 1},
        .needs_gpu =
            job->out_span.buffer || job->operands[0].span.buffer || job->operands[1].span.buffer,
    };
}

/* The CPU goes on from the last result that arrived, which may have replaced an operand. */
static wezk_status run_on_gpu(wezk_context *ctx, wz_tower_job job, const wz_estimate *size)
{
    uint64_t before = wz_gpu_arrivals(ctx->gpu);
    wezk_status status = wz_tower_gpu(ctx, ctx->gpu, &job);
    if (size->needs_gpu || !wz_fall_back(ctx, size->what, status)) return status;
    if (!job.total) {
        size_t done = (size_t)(wz_gpu_arrivals(ctx->gpu) - before);
        for (unsigned i = 0; i < wz_tower_operands(job.op); i++) job.operands[i].host += done;
        job.out += done;
        job.bytes -= done;
    }
    return wz_tower_cpu(ctx, &job);
}

static wezk_status run(wezk_context *ctx, wz_tower_job *job, arrays given)
{
    wezk_status status = WEZK_OK;
    job->out = given.out.host;
    if (!wz_tower_counts(job->op))
        status = wz_check_output(ctx, &job->out_span, given.out, job->bytes, "out");
    for (unsigned i = 0; i < wz_tower_operands(job->op) && status == WEZK_OK; i++)
        status = take_operand(ctx, job, i, &given);
    if (status != WEZK_OK || job->bytes == 0) return status;

    wz_gpu *gpu;
    wz_estimate size = estimate(ctx, job);
    status = wz_choose_engine(ctx, &gpu, size);
    if (status != WEZK_OK) return status;
    wz_stage(ctx, "tower");
    status = gpu ? run_on_gpu(ctx, *job, &size) : wz_tower_cpu(ctx, job);
    wz_stage(ctx, NULL);
    return status;
}

/* ---- Elements ---- */

static wezk_status on_elements(wezk_context *ctx, wz_tower_job job, arrays given, size_t count)
{
    wezk_status status = check_field(&ctx->error, job.tower);
    if (status != WEZK_OK) return status;
    if (__builtin_mul_overflow(count, wz_tower_bytes(job.tower.bits), &job.bytes))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%zu elements cannot fit in memory", count);
    return run(ctx, &job, given);
}

wezk_status wezk_tower_add(wezk_context *ctx, wezk_output out, wezk_tower field, wezk_input a,
                           wezk_input b, size_t count)
{
    return on_elements(ctx, (wz_tower_job){.op = WZ_TOWER_XOR, .tower = field},
                       (arrays){.out = out, .a = a, .b = b}, count);
}

wezk_status wezk_tower_mul(wezk_context *ctx, wezk_output out, wezk_tower field, wezk_input a,
                           wezk_input b, size_t count)
{
    return on_elements(ctx, (wz_tower_job){.op = WZ_TOWER_MUL, .tower = field},
                       (arrays){.out = out, .a = a, .b = b}, count);
}

wezk_status wezk_tower_invert(wezk_context *ctx, wezk_output out, wezk_tower field, wezk_input a,
                              size_t count)
{
    return on_elements(ctx, (wz_tower_job){.op = WZ_TOWER_INVERT, .tower = field},
                       (arrays){.out = out, .a = a}, count);
}

wezk_status wezk_tower_square(wezk_context *ctx, wezk_output out, wezk_tower field, wezk_input a,
                              size_t count)
{
    /* Making the table of a map takes a product for each bit. */
    if (count < field.bits) return wezk_tower_mul(ctx, out, field, a, a, count);
    return wezk_tower_frobenius(ctx, out, field, 1, a, count);
}

wezk_status wezk_tower_frobenius(wezk_context *ctx, wezk_output out, wezk_tower field,
                                 uint64_t times, wezk_input a, size_t count)
{
    wezk_status status = check_field(&ctx->error, field);
    if (status != WEZK_OK) return status;
    wz_tower_field tables;
    wz_tower_map map;
    wz_tower_field_init(&tables, field);
    wz_tower_frobenius_map(&map, &tables, (unsigned)(times % field.bits));
    return on_elements(ctx, (wz_tower_job){.op = WZ_TOWER_MAP, .tower = field, .map = &map},
                       (arrays){.out = out, .a = a}, count);
}

wezk_status wezk_tower_convert(wezk_context *ctx, wezk_output out, wezk_tower field,
                               wezk_tower_basis to, wezk_input a, size_t count)
{
    wezk_tower target = {.basis = to, .bits = field.bits};
    wezk_status status = check_field(&ctx->error, target);
    if (status != WEZK_OK) return status;
    wz_tower_field tables;
    wz_tower_map map;
    wz_tower_field_init(&tables, target);
    wz_tower_conversion_map(&map, &tables);
    wz_tower_job job = {
        .op = to == field.basis ? WZ_TOWER_COPY : WZ_TOWER_MAP, .tower = field, .map = &map};
    return on_elements(ctx, job, (arrays){.out = out, .a = a}, count);
}

/* The least exponent with the same powers: reduced modulo 2^bits - 1, but 0 only if it was. */
static wz_tower_value reduce_exponent(wz_tower_value exponent, unsigned bits)
{
    if (bits >= 128) return exponent;
    uint64_t sum = exponent.low + exponent.high;
    sum += sum < exponent.low;
    return (wz_tower_value){sum ? (sum - 1) % (UINT64_MAX >> (64 - bits)) + 1 : 0};
}

wezk_status wezk_tower_pow(wezk_context *ctx, wezk_output out, wezk_tower field,
                           const uint8_t exponent[16], wezk_input a, size_t count)
{
    if (!exponent) return wz_null_argument(&ctx->error, "exponent");
    wezk_status status = check_field(&ctx->error, field);
    if (status != WEZK_OK) return status;
    wz_tower_value whole = {wz_load64(exponent), wz_load64(exponent + 8)};
    wz_tower_job job = {
        .op = WZ_TOWER_POW, .tower = field, .exponent = reduce_exponent(whole, field.bits)};
    return on_elements(ctx, job, (arrays){.out = out, .a = a}, count);
}

/* ---- Packed bits ---- */

static wezk_status on_bits(wezk_context *ctx, wz_tower_job job, arrays given, uint64_t bits)
{
    job.tower.bits = 8;
    job.bytes = (size_t)wz_div_up(bits, 8);
    job.spare_bits = (unsigned)(-bits % 8);
    if (job.bytes != wz_div_up(bits, 8))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%" PRIu64 " bits cannot fit in memory",
                       bits);
    return run(ctx, &job, given);
}

wezk_status wezk_packed_xor(wezk_context *ctx, wezk_output out, wezk_input a, wezk_input b,
                            uint64_t bits)
{
    return on_bits(ctx, (wz_tower_job){.op = WZ_TOWER_XOR}, (arrays){.out = out, .a = a, .b = b},
                   bits);
}

wezk_status wezk_packed_and(wezk_context *ctx, wezk_output out, wezk_input a, wezk_input b,
                            uint64_t bits)
{
    return on_bits(ctx, (wz_tower_job){.op = WZ_TOWER_AND}, (arrays){.out = out, .a = a, .b = b},
                   bits);
}

wezk_status wezk_packed_not(wezk_context *ctx, wezk_output out, wezk_input a, uint64_t bits)
{
    return on_bits(ctx, (wz_tower_job){.op = WZ_TOWER_NOT}, (arrays){.out = out, .a = a}, bits);
}

static wezk_status count_bits(wezk_context *ctx, uint64_t *total, wz_tower_op op, arrays given,
                              uint64_t bits)
{
    if (!total) return wz_null_argument(&ctx->error, "total");
    uint64_t sum = 0;
    wezk_status status = on_bits(ctx, (wz_tower_job){.op = op, .total = &sum}, given, bits);
    if (status == WEZK_OK) *total = sum;
    return status;
}

wezk_status wezk_packed_popcount(wezk_context *ctx, uint64_t *total, wezk_input a, uint64_t bits)
{
    return count_bits(ctx, total, WZ_TOWER_POPCOUNT, (arrays){.a = a}, bits);
}

wezk_status wezk_packed_inner_product(wezk_context *ctx, uint64_t *total, wezk_input a,
                                      wezk_input b, uint64_t bits)
{
    return count_bits(ctx, total, WZ_TOWER_INNER_PRODUCT, (arrays){.a = a, .b = b}, bits);
}
