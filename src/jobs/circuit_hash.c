/* BLAKE2b of the key as bellman would write it: the fixed points, then the lists IC, h, C, A, B1
 * and B2, each after its big-endian count. Point i < n - 1 of h is tau^i * (tau^n - 1). */
#include "jobs/circuit_hash.h"

#include "base/bits.h"
#include "base/memory.h"
#include "curve/big_endian.h"
#include "jobs/stray_point.h"

enum {
    BATCH = 1 << 14,
    GRAIN = 128,
    /* snarkjs takes h in whole chunks of this size, so for a larger domain it hashes point n - 1
     * too. Its ceremonies accept no other hash. */
    SNARKJS_CHUNK = 1 << 14
};

static void hash_count(wz_circuit_hasher *h, uint64_t count)
{
    uint32_t big_endian = __builtin_bswap32((uint32_t)count);
    wz_blake2b_update(&h->hash, &big_endian, sizeof big_endian);
}

static void encode_range(void *user, size_t begin, size_t end)
{
    const wz_circuit_hasher *h = user;
    for (size_t i = begin; i < end; i++) {
        uint64_t *point = h->points + i * wz_affine_words(h->g);
        wz_affine_to_big_endian(h->g, (uint8_t *)point, point);
    }
}

static void hash_batch(wz_circuit_hasher *h, size_t count)
{
    wz_parallel_ranges(h->ctx->pool, count, GRAIN, encode_range, h);
    wz_blake2b_update(&h->hash, h->points, count * wz_affine_bytes(h->g));
}

static void subtract_range(void *user, size_t begin, size_t end)
{
    const wz_circuit_hasher *h = user;
    size_t words = wz_affine_words(h->g);
    wz_point differences[GRAIN];
    for (size_t i = begin; i < end; i++) {
        wz_point *difference = &differences[i - begin];
        wz_point_from_affine(h->g, difference, h->lower + i * words);
        wz_point_neg(h->g, difference, difference);
        wz_point_add_affine(h->g, difference, difference, h->points + i * words);
    }
    wz_points_to_affine(h->g, h->points + begin * words, differences, end - begin);
}

static wezk_status subtract_from_stray_point(wz_circuit_hasher *h, const wz_ptau *ptau,
                                             size_t index)
{
    wz_source beyond = ptau->container.sections[WZ_PTAU_POWERS];
    uint64_t end = beyond.length, *point = h->points + index * wz_affine_words(h->g);
    size_t size = wz_affine_bytes(h->g);
    if (beyond.start + end + size > ptau->length)
        return wz_fail(&h->ctx->error, WEZK_ERR_FORMAT, "its sections are not in snarkjs's order");
    beyond.length += size;
    wezk_status status = wz_source_read(&beyond, &h->ctx->error, point, end, size);
    wz_stray_point_subtract(h->g, point, h->lower + index * wz_affine_words(h->g));
    return status;
}

static wezk_status hash_h(wz_circuit_hasher *h, const wz_ptau *ptau, uint64_t n)
{
    uint64_t total = n > SNARKJS_CHUNK ? n : n - 1, powers = 2 * wz_pow2(ptau->power) - 1;
    h->g = ptau->curve->g1;
    hash_count(h, n - 1);
    for (uint64_t first = 0; first < total; first += BATCH) {
        size_t count = (size_t)wz_min(BATCH, total - first);
        size_t present = (size_t)wz_min(count, powers - n - first);
        wezk_status status = wz_progress(h->ctx, "hash the key", first, total);
        if (status == WEZK_OK)
            status = wz_ptau_points(h->ctx, h->lower, ptau, WZ_PTAU_POWERS, first, count);
        if (status == WEZK_OK)
            status = wz_ptau_points(h->ctx, h->points, ptau, WZ_PTAU_POWERS, n + first, present);
        if (status == WEZK_OK && present < count)
            status = subtract_from_stray_point(h, ptau, present);
        if (status != WEZK_OK) return status;
        wz_parallel_ranges(h->ctx->pool, present, GRAIN, subtract_range, h);
        hash_batch(h, count);
    }
    return WEZK_OK;
}

wezk_status wz_circuit_hash_begin(wezk_context *ctx, wz_circuit_hasher *h, const wz_key_data *key,
                                  const wz_ptau *ptau)
{
    const wz_curve *curve = key->parts.curve;
    *h = (wz_circuit_hasher){.ctx = ctx,
                             .key = key,
                             .ptau = ptau,
                             .points = wz_alloc(BATCH, wz_affine_bytes(curve->g2))};
    wz_blake2b_start(&h->hash);
    if (!h->points) return wz_out_of_memory(&ctx->error, "a batch of points");
    h->lower = h->points + BATCH * wz_affine_words(curve->g1);
    for (int i = 0; i < WZ_FIXED_POINTS; i++) {
        h->g = wz_fixed_group(curve, i);
        memcpy(h->points, &key->fixed[i], wz_affine_bytes(h->g));
        hash_batch(h, 1);
    }
    return WEZK_OK;
}

wezk_status wz_circuit_hash_run(wz_circuit_hasher *h, const wz_key_run *run)
{
    const wz_key_parts *parts = &h->key->parts;
    if (run->section == WZ_ZKEY_C && run->first == 0) {
        wezk_status status = hash_h(h, h->ptau, wz_pow2(parts->quotient.coset.log_n));
        if (status != WEZK_OK) return status;
    }
    h->g = run->section == WZ_ZKEY_B2 ? parts->curve->g2 : parts->curve->g1;
    size_t size = wz_affine_bytes(h->g);
    if (run->first == 0) hash_count(h, wz_zkey_items(h->key, run->section)->length / size);
    for (size_t done = 0; done < run->count; done += BATCH) {
        size_t count = (size_t)wz_min(BATCH, run->count - done);
        memcpy(h->points, run->points + done * wz_affine_words(h->g), count * size);
        hash_batch(h, count);
    }
    return WEZK_OK;
}

void wz_circuit_hash_end(wz_circuit_hasher *h, uint8_t digest[WZ_CIRCUIT_HASH_BYTES])
{
    wz_blake2b_finish(&h->hash, digest);
    wz_free(h->points);
}
