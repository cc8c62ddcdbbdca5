/* Which of a key's points an engine sums. The four queries over the witness are cut at the same
 * wires, so that their sums can use one sort of its digits. */
#include "base/bits.h"
#include "groth16/engine.h"

static uint64_t boundary(const wz_key_parts *parts, wz_query query, uint32_t index)
{
    uint64_t items = query == WZ_QUERY_H ? wz_pow2(parts->quotient.coset.log_n) : parts->wires;
    return items * index / wz_max(parts->share.count, 1);
}

uint64_t wz_share_start(const wz_key_parts *parts, wz_query query)
{
    return boundary(parts, query, parts->share.index);
}

uint64_t wz_share_count(const wz_key_parts *parts, wz_query query)
{
    if (query == WZ_QUERY_B1 && !parts->with_b1) return 0;
    return boundary(parts, query, parts->share.index + 1) - wz_share_start(parts, query);
}

static uint64_t padding_bytes(const wz_key_parts *parts)
{
    return ((uint64_t)parts->publics + 1) * wz_affine_bytes(parts->curve->g1);
}

static wezk_status read_padded_c(const wz_source *source, wz_error *error, void *out,
                                 uint64_t offset, size_t length)
{
    const wz_key_parts *parts = source->state;
    uint64_t padding = padding_bytes(parts);
    size_t zeros = offset < padding ? wz_min(padding - offset, length) : 0;
    memset(out, 0, zeros);
    if (zeros == length) return WEZK_OK;
    return wz_source_read(&parts->queries[WZ_QUERY_C], error, (char *)out + zeros,
                          offset + zeros - padding, length - zeros);
}

wz_source wz_share_points(const wz_key_parts *parts, wz_query query)
{
    wz_source all = parts->queries[query];
    if (query == WZ_QUERY_C)
        all = (wz_source){.read = read_padded_c,
                          .state = parts,
                          .length = padding_bytes(parts) + all.length,
                          .concurrent = all.concurrent};
    uint64_t bytes = wz_affine_bytes(wz_query_group(parts->curve, query));
    return wz_source_part(&all, wz_share_start(parts, query) * bytes,
                          wz_share_count(parts, query) * bytes);
}

double wz_witness_work(const wz_scalar *witness, size_t count)
{
    size_t long_scalars = 0;
    for (size_t i = 0; i < count; i++) long_scalars += witness[i].limb[2] != 0;
    return 3.5 * (double)long_scalars + 0.2 * (double)count;
}
