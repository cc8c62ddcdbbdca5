/* Tables of twiddles and shifts, computed on the device. */
#include "base/bits.h"
#include "ntt/gpu/kernels.h"

typedef struct {
    uint32_t log_n, reversed, twiddles, padding;
    wz_scalar start, ratio;
} powers;

wz_shape wz_ntt_shape(const wz_gpu *gpu, uint64_t count)
{
    return (wz_shape){.count = count,
                      .item_bytes = sizeof(wz_scalar),
                      .slice_log = wz_gpu_slice_log(gpu, sizeof(wz_scalar), 25)};
}

unsigned wz_ntt_local_log(const wz_gpu *gpu, const wz_domain *domain)
{
    return (unsigned)wz_min(domain->log_n, wz_ntt_shape(gpu, 0).slice_log);
}

wz_scalar wz_scalar_pow(const wz_field *f, wz_scalar base, uint64_t exponent)
{
    wz_fe_pow(f, base.limb, base.limb, &exponent, 1);
    return base;
}

wz_domain wz_ntt_points(const wz_domain *domain, bool inverse)
{
    wz_domain points = *domain;
    if (inverse) {
        points.root = wz_scalar_pow(points.field, points.root, wz_pow2(points.log_n) - 1);
        wz_fe_from_u64(points.field, points.shift.limb, 1);
    }
    return points;
}

typedef enum { DESCENDING, ASCENDING, UNSHIFT } table_kind;

/* Every table has one slice's worth of entries. A transform longer than a slice needs a descending
 * table for each slice, and an ascending one more for each stage between slices. */
static wz_shape tables_shape(const wz_gpu *gpu, const wz_domain *domain, table_kind kind)
{
    unsigned local = wz_ntt_local_log(gpu, domain), outer = domain->log_n - local;
    const uint64_t tables[] = {
        [DESCENDING] = wz_pow2(outer), [ASCENDING] = 1 + outer, [UNSHIFT] = 1};
    return (wz_shape){
        .count = tables[kind] << local, .item_bytes = sizeof(wz_scalar), .slice_log = local};
}

static wz_array alloc_tables(wz_gpu *gpu, const wz_domain *domain, table_kind kind)
{
    return wz_array_alloc(gpu, tables_shape(gpu, domain, kind), "twiddles");
}

static void fill(wz_gpu *gpu, wz_span table, const wz_field *f, powers params)
{
    const wz_target *target = wz_field_target(gpu, f);
    wz_to_device(target, f, params.start.limb, params.start.limb);
    wz_to_device(target, f, params.ratio.limb, params.ratio.limb);
    wz_gpu_run(gpu, wz_field_kernel(gpu, &wz_ntt_powers, f),
               wz_div_up(wz_pow2(params.log_n), wz_field_workgroup(target)), WZ_PARAMS(params),
               {table}, (uint64_t)1 << 20);
}

/* The twiddles for descending stages. After the stages between slices, slice s holds a polynomial
 * that is still to be evaluated on the points shift * root^j with j = reversed(s) modulo the number
 * of slices. */
static wz_array descending_tables(wz_gpu *gpu, const wz_domain *points)
{
    const wz_field *f = points->field;
    unsigned local = wz_ntt_local_log(gpu, points), outer = points->log_n - local;
    wz_array tables = alloc_tables(gpu, points, DESCENDING);
    powers params = {.log_n = local,
                     .reversed = true,
                     .twiddles = true,
                     .ratio = wz_scalar_pow(f, points->root, wz_pow2(outer))};
    for (uint32_t slice = 0; slice < tables.slice_count; slice++) {
        params.start = wz_scalar_pow(f, points->root, wz_reverse_bits(slice, outer));
        wz_fe_mul(f, params.start.limb, params.start.limb, points->shift.limb);
        fill(gpu, tables.slices[slice], f, params);
    }
    return tables;
}

static wz_array ascending_tables(wz_gpu *gpu, const wz_domain *points)
{
    const wz_field *f = points->field;
    unsigned local = wz_ntt_local_log(gpu, points), outer = points->log_n - local;
    wz_array tables = alloc_tables(gpu, points, ASCENDING);
    for (unsigned i = 0; i <= outer; i++) {
        powers params = {.log_n = local, .reversed = false, .twiddles = i == 0};
        params.start = wz_scalar_pow(f, points->shift, i == 0 ? wz_pow2(outer) : 0);
        params.ratio = wz_scalar_pow(f, points->root, wz_pow2(outer - i));
        fill(gpu, wz_array_part(&tables, (uint64_t)i << local, wz_pow2(local)), f, params);
    }
    return tables;
}

const wz_array *wz_ntt_twiddles(wz_gpu *gpu, wz_gpu_ntt *ntt, bool inverse, bool ascending)
{
    wz_array *tables = &ntt->twiddles[inverse][ascending];
    if (!tables->slices) {
        wz_domain points = wz_ntt_points(&ntt->domain, inverse);
        *tables = ascending ? ascending_tables(gpu, &points) : descending_tables(gpu, &points);
    }
    return tables;
}

const wz_array *wz_ntt_unshift(wz_gpu *gpu, wz_gpu_ntt *ntt, bool reversed)
{
    wz_array *table = &ntt->unshift[reversed];
    if (table->slices) return table;
    const wz_domain *domain = &ntt->domain;
    const wz_field *f = domain->field;
    unsigned local = wz_ntt_local_log(gpu, domain);
    powers params = {.log_n = local, .reversed = reversed, .twiddles = false};
    wz_fe_from_u64(f, params.start.limb, 1);
    wz_fe_invert(f, params.ratio.limb, domain->shift.limb);
    if (reversed) params.ratio = wz_scalar_pow(f, params.ratio, wz_pow2(domain->log_n - local));
    *table = alloc_tables(gpu, domain, UNSHIFT);
    fill(gpu, wz_array_part(table, 0, wz_pow2(local)), f, params);
    return table;
}

void wz_gpu_quotient_tables(wz_gpu *gpu, wz_gpu_ntt *ntt, bool divide)
{
    wz_ntt_twiddles(gpu, ntt, true, false);
    wz_ntt_twiddles(gpu, ntt, false, true);
    if (divide) wz_ntt_unshift(gpu, ntt, true);
}

uint64_t wz_gpu_quotient_table_bytes(const wz_gpu *gpu, const wz_quotient *quotient)
{
    const wz_domain *coset = &quotient->coset;
    return wz_shape_bytes(tables_shape(gpu, coset, DESCENDING)) +
           wz_shape_bytes(tables_shape(gpu, coset, ASCENDING)) +
           (quotient->divide ? wz_shape_bytes(tables_shape(gpu, coset, UNSHIFT)) : 0);
}

void wz_gpu_ntt_reset(wz_gpu *gpu, wz_gpu_ntt *ntt)
{
    for (size_t i = 0; i < 2; i++) {
        wz_array_free(gpu, &ntt->twiddles[i][0]);
        wz_array_free(gpu, &ntt->twiddles[i][1]);
        wz_array_free(gpu, &ntt->unshift[i]);
    }
}
