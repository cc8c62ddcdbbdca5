/* Transforms as passes over memory. Stages within a slice are done many at a time by pass.wgsl; a
 * transform longer than a slice does the others one at a time, between pairs of slices. */
#include "ntt/gpu/transform.h"

#include "base/bits.h"
#include "ntt/gpu/kernels.h"

enum { MAX_PASSES = 16, REVERSE_WORKGROUP = 256 };

/* All the stages of a transform, without any reordering. */
typedef struct {
    bool inverse, ascending;
    wz_fused_step fused; /* in the first pass if it is WZ_PRODUCT, and otherwise in the last */
    const wz_array *first, *second; /* its operands, as in pass.wgsl */
    wz_scalar k0, k1;
} stages;

typedef struct {
    wz_gpu *gpu;
    const wz_target *target;
    wz_gpu_ntt *ntt;
    const wz_array *data;
    stages job;
    wz_domain points;
    unsigned local, outer; /* stages within a slice, and between slices */
    const wz_array *tables;
} transform_run;

static bool is_one(const wz_field *f, const wz_scalar *a)
{
    return wz_fe_equal(f, a->limb, f->one);
}

static wz_span slice_of(const wz_array *array, size_t slice)
{
    return array && slice < array->slice_count ? array->slices[slice] : (wz_span){0};
}

/* Which slice of its own transform this one is. */
static uint32_t position(const transform_run *s, size_t slice)
{
    return (uint32_t)(slice % wz_pow2(s->outer));
}

/* An inverse transform on a coset ends by multiplying coefficient k by shift^-k. The table has the
 * powers for the first slice, and k0 takes the factor by which another slice's differ. */
static wz_span unshift(const transform_run *s, wz_scalar *k0, size_t slice)
{
    const wz_domain *domain = &s->ntt->domain;
    const wz_field *f = domain->field;
    if (is_one(f, &domain->shift)) return (wz_span){0};
    bool reversed = !s->job.ascending;
    uint64_t first = reversed ? wz_reverse_bits(position(s, slice), s->outer)
                              : (uint64_t)position(s, slice) << s->local;
    if (first > 0) {
        wz_scalar factor = wz_scalar_pow(f, domain->shift, first);
        wz_fe_invert(f, factor.limb, factor.limb);
        wz_fe_mul(f, k0->limb, k0->limb, factor.limb);
    }
    return slice_of(wz_ntt_unshift(s->gpu, s->ntt, reversed), 0);
}

static void pass(const transform_run *s, size_t slice, wz_fused_step fused, unsigned low,
                 unsigned count)
{
    const wz_target *target = s->target;
    const wz_field *f = s->points.field;
    wz_span data = s->data->slices[slice];
    size_t table = s->job.ascending ? 0 : position(s, slice);
    bool is_first = s->job.ascending ? low == 0 : low + count == s->local;
    bool is_last = count == 0 || (s->job.ascending ? low + count == s->local : low == 0);
    struct {
        uint32_t count, log_n, low, stages, ascending, trivial_start, has_table, canonical;
        wz_scalar k0, k1;
    } params = {
        .count = (uint32_t)(data.length / sizeof(wz_scalar)),
        .log_n = s->local,
        .low = low,
        .stages = count,
        .ascending = s->job.ascending,
        .trivial_start = is_first && table == 0 && is_one(f, &s->points.shift),
        .canonical = is_last,
        .k0 = s->job.k0,
        .k1 = s->job.k1,
    };
    wz_span first = slice_of(s->job.first, slice), second = slice_of(s->job.second, slice);
    if (fused == WZ_SCALED) {
        first = unshift(s, &params.k0, slice);
        params.has_table = first.length > 0;
    }
    if (fused == WZ_SCALED || fused == WZ_QUOTIENT) {
        wz_to_device(target, f, params.k0.limb, params.k0.limb);
        wz_to_device(target, f, params.k1.limb, params.k1.limb);
    }
    wz_gpu_run(s->gpu, wz_field_kernel(s->gpu, &wz_ntt_passes[fused], f),
               wz_div_up(params.count, wz_pow2(wz_ntt_tile_log(target, f))), WZ_PARAMS(params),
               {data, slice_of(s->tables, table), first, second}, (uint64_t)1 << 21);
}

/* Cut `total` stages into passes, and return how many. `lows` gets the first stage of each, and
 * then the total. The lowest pass reads adjacent elements and takes all the stages that it can. The
 * others divide the rest equally, which leaves room in their tiles for neighbouring columns, and in
 * even numbers, since a round does two stages. */
static unsigned plan_passes(unsigned lows[MAX_PASSES + 1], unsigned total, unsigned tile_log)
{
    unsigned count = (unsigned)wz_max(wz_div_up(total, tile_log), 1);
    lows[0] = 0;
    lows[1] = (unsigned)wz_min(total, tile_log);
    for (unsigned i = 1; i < count; i++) {
        uint64_t left = total - lows[i], even_part = wz_round_up(wz_div_up(left, count - i), 2);
        lows[i + 1] = lows[i] + (unsigned)wz_min(wz_min(even_part, tile_log), left);
    }
    return count;
}

static void local_stages(const transform_run *s, wz_fused_step opening, wz_fused_step closing)
{
    unsigned lows[MAX_PASSES + 1];
    unsigned count = plan_passes(lows, s->local, wz_ntt_tile_log(s->target, s->points.field));
    for (size_t slice = 0; slice < s->data->slice_count; slice++) {
        for (unsigned i = 0; i < count; i++) {
            unsigned at = s->job.ascending ? i : count - 1 - i;
            wz_fused_step fused = i == 0 ? opening : WZ_PLAIN;
            if (i + 1 == count && closing != WZ_PLAIN) fused = closing;
            pass(s, slice, fused, lows[at], lows[at + 1] - lows[at]);
        }
    }
}

static void pointwise(const transform_run *s, wz_fused_step fused)
{
    for (size_t slice = 0; fused != WZ_PLAIN && slice < s->data->slice_count; slice++)
        pass(s, slice, fused, 0, 0);
}

/* The stage that pairs slices 2^bit apart. Its twiddles are as powers.wgsl describes. */
static void cross_stage(const transform_run *s, unsigned bit)
{
    const wz_target *target = s->target;
    const wz_field *f = s->points.field;
    bool up = s->job.ascending;
    unsigned level = up ? s->local + bit : s->outer - 1 - bit;
    size_t distance = wz_pow2(bit);
    for (size_t slice = 0; slice < s->data->slice_count; slice++) {
        if (slice & distance) continue;
        uint64_t exponent = up ? (uint64_t)(slice % distance) << s->local
                               : wz_reverse_bits(position(s, slice) >> (bit + 1), level);
        struct {
            uint32_t count, has_table, padding[2];
            wz_scalar twiddle;
        } params = {.count = 1U << s->local,
                    .has_table = up,
                    .twiddle = wz_scalar_pow(f, s->points.root, exponent)};
        wz_fe_mul(f, params.twiddle.limb, params.twiddle.limb, s->points.shift.limb);
        params.twiddle = wz_scalar_pow(f, params.twiddle, wz_pow2(s->points.log_n - 1 - level));
        wz_to_device(target, f, params.twiddle.limb, params.twiddle.limb);
        wz_gpu_run(s->gpu, wz_field_kernel(s->gpu, &wz_ntt_cross, f),
                   wz_div_up(params.count, wz_field_workgroup(target)), WZ_PARAMS(params),
                   {s->data->slices[slice], s->data->slices[slice + distance],
                    slice_of(up ? s->tables : NULL, 1 + bit)});
    }
}

static void run_stages(wz_gpu *gpu, wz_gpu_ntt *ntt, const wz_array *data, stages job)
{
    unsigned local = wz_ntt_local_log(gpu, &ntt->domain);
    transform_run s = {.gpu = gpu,
                       .target = wz_field_target(gpu, ntt->domain.field),
                       .ntt = ntt,
                       .data = data,
                       .job = job,
                       .points = wz_ntt_points(&ntt->domain, job.inverse),
                       .local = local,
                       .outer = ntt->domain.log_n - local,
                       .tables = wz_ntt_twiddles(gpu, ntt, job.inverse, job.ascending)};
    wz_fused_step opening = job.fused == WZ_PRODUCT ? job.fused : WZ_PLAIN;
    wz_fused_step closing = job.fused == WZ_PRODUCT ? WZ_PLAIN : job.fused;
    if (s.outer == 0) {
        local_stages(&s, opening, closing);
    } else if (job.ascending) {
        local_stages(&s, opening, WZ_PLAIN);
        for (unsigned bit = 0; bit < s.outer; bit++) cross_stage(&s, bit);
        pointwise(&s, closing);
    } else {
        pointwise(&s, opening);
        for (unsigned bit = s.outer; bit-- > 0;) cross_stage(&s, bit);
        local_stages(&s, WZ_PLAIN, closing);
    }
}

/* The low bits of an index decide which slice its partner is in, so the elements that one slice
 * trades with another are evenly spaced. */
static void reverse(wz_gpu *gpu, const wz_domain *domain, const wz_array *data)
{
    unsigned local = wz_ntt_local_log(gpu, domain), outer = domain->log_n - local;
    unsigned stride_log = (unsigned)wz_min(outer, local);
    wz_kernel *kernel = wz_gpu_kernel(gpu, &wz_ntt_reverse, NULL);
    for (size_t slice = 0; slice < data->slice_count; slice++) {
        size_t ours = slice % wz_pow2(outer);
        uint32_t count = (uint32_t)(data->slices[slice].length / sizeof(wz_scalar) >> stride_log);
        for (uint32_t low = 0; low < 1U << stride_log; low++) {
            uint32_t start = (uint32_t)ours << local | low;
            size_t theirs = wz_reverse_bits(start, domain->log_n) >> local;
            if (theirs < ours) continue;
            uint32_t mask = (1U << data->shape.slice_log) - 1;
            uint32_t params[] = {count, domain->log_n, start, stride_log, mask, theirs == ours};
            wz_gpu_run(gpu, kernel, wz_div_up(count, REVERSE_WORKGROUP), WZ_PARAMS(params),
                       {data->slices[slice],
                        slice_of(theirs == ours ? NULL : data, slice - ours + theirs)});
        }
    }
}

static wz_scalar inverse_size(const wz_domain *domain)
{
    /* n divides r - 1, so 1/n = -(r - 1)/n, with no inversion. */
    const wz_field *f = domain->field;
    wz_scalar out;
    for (unsigned i = 0; i < 4; i++) {
        uint64_t above = i < 3 ? f->modulus[i + 1] << 1 << (63 - domain->log_n) : 0;
        out.limb[i] = (f->modulus[i] - (i == 0)) >> domain->log_n | above;
    }
    wz_fe_from_plain(f, out.limb, out.limb);
    wz_fe_neg(f, out.limb, out.limb);
    return out;
}

void wz_gpu_transform(wz_gpu *gpu, wz_gpu_ntt *ntt, const wz_transform *transform,
                      const wz_array *data)
{
    stages job = {.inverse = transform->inverse, .ascending = transform->input_reversed};
    if (transform->inverse) {
        job.fused = WZ_SCALED;
        job.k0 = inverse_size(&ntt->domain);
    }
    run_stages(gpu, ntt, data, job);
    if (transform->input_reversed == transform->output_reversed) reverse(gpu, &ntt->domain, data);
}

void wz_gpu_quotient_prepare(wz_gpu *gpu, const wz_quotient *quotient)
{
    const wz_field *f = quotient->coset.field;
    for (wz_fused_step fused = 0; fused < WZ_FUSED_STEPS; fused++)
        if (fused != WZ_SCALED || quotient->divide) wz_field_kernel(gpu, &wz_ntt_passes[fused], f);
    wz_field_kernel(gpu, &wz_ntt_powers, f);
}

/* The constants k0 and k1 of the last pass. No transform divides by n, and a product of two scaled
 * values loses one radix, so by the end a * b holds (n scale)^2 / radix times its value and c holds
 * n scale times its own, or, if it was made by multiplying, n scale^2 / radix. The last pass undoes
 * all of that. */
static void quotient_factors(const wz_gpu *gpu, stages *last, const wz_domain *coset,
                             const wz_gpu_quotient *job)
{
    const wz_field *f = coset->field;
    wz_scalar one_nth = inverse_size(coset), unscale, radix;
    uint64_t *k0 = last->k0.limb, *k1 = last->k1.limb;
    wz_device_radix(wz_field_target(gpu, f), f, radix.limb);
    wz_fe_invert(f, unscale.limb, job->scale.limb);

    wz_fe_mul(f, k1, one_nth.limb, unscale.limb);
    if (job->divide) {
        wz_scalar vanishing = wz_scalar_pow(f, coset->shift, wz_pow2(coset->log_n));
        wz_fe_sub(f, vanishing.limb, vanishing.limb, f->one);
        wz_fe_invert(f, vanishing.limb, vanishing.limb);
        wz_fe_mul(f, k1, k1, vanishing.limb);
    }
    wz_fe_mul(f, k0, k1, unscale.limb);
    wz_fe_mul(f, k0, k0, radix.limb);
    if (job->multiply) last->k1 = last->k0;
    wz_fe_mul(f, k0, k0, one_nth.limb);
    wz_fe_neg(f, k1, k1);
}

void wz_gpu_quotient_queue(wz_gpu *gpu, wz_gpu_ntt *ntt, const wz_gpu_quotient *job)
{
    /* Down to coefficients in bit-reversed order, and up again to values on the coset. */
    const stages down = {.inverse = true}, up = {.ascending = true};
    stages first = {.inverse = true,
                    .ascending = false,
                    .fused = WZ_PRODUCT,
                    .first = job->a,
                    .second = job->b};
    stages last = {.inverse = false,
                   .ascending = true,
                   .fused = WZ_QUOTIENT,
                   .first = job->a,
                   .second = job->b};
    quotient_factors(gpu, &last, &ntt->domain, job);

    run_stages(gpu, ntt, job->c, job->multiply ? first : down);
    run_stages(gpu, ntt, job->a, down);
    run_stages(gpu, ntt, job->a, up);
    run_stages(gpu, ntt, job->b, down);
    run_stages(gpu, ntt, job->b, up);
    run_stages(gpu, ntt, job->c, last);
    if (job->divide)
        wz_gpu_transform(gpu, ntt, &(wz_transform){.domain = ntt->domain, .inverse = true}, job->c);
}
