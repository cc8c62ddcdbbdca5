/* bellman's keys, presented as the engines take a key: a point for every wire and every row. */
#include <inttypes.h>

#include "formats/bellman/bellman.h"
#include "formats/bellman/points.h"
#include "formats/counts.h"

enum { FIXED_BYTES = 864, COUNT_BYTES = 4, DECODE_BYTES = 64 * WEZK_MAX_G2_BYTES };

static const wz_curve *const curve = &wz_bls12_381;

static uint32_t load_count(const uint8_t *bytes)
{
    return __builtin_bswap32(wz_load32(bytes));
}

/* Check only that the coordinates are below q, which also refuses any flag. Overwrites `bytes`. */
static bool decode(const wz_group *g, wz_affine *point, uint8_t *bytes)
{
    wz_flip_point(g, bytes);
    memcpy(point, bytes, wz_affine_bytes(g));
    return wz_bellman_import(g, point, 2);
}

bool wz_bellman_is_vkey(const uint8_t *head, size_t length, uint64_t total)
{
    return length >= FIXED_BYTES + COUNT_BYTES &&
           total - FIXED_BYTES - COUNT_BYTES ==
               (uint64_t)load_count(head + FIXED_BYTES) * wz_affine_bytes(curve->g1);
}

/* ---- Lists ---- */

static uint64_t rank_of(const wz_bellman_list *list, uint64_t place)
{
    return list->rank ? list->rank[place] : wz_min(place, list->count);
}

/* At most DECODE_BYTES of points, from place `first` on. */
static wezk_status decode_points(const wz_bellman_list *list, wz_error *error, uint8_t *out,
                                 uint64_t first, size_t count)
{
    uint8_t stored[DECODE_BYTES];
    size_t size = wz_affine_bytes(list->g);
    uint64_t start = rank_of(list, first), end = rank_of(list, first + count);
    wezk_status status =
        wz_source_read(&list->stored, error, stored, start * size, (size_t)(end - start) * size);
    if (status != WEZK_OK) return status;

    for (size_t i = 0; i < count; i++) {
        uint64_t rank = rank_of(list, first + i);
        wz_affine point = {{0}};
        if (rank < rank_of(list, first + i + 1) &&
            (!decode(list->g, &point, stored + (rank - start) * size) ||
             wz_affine_is_infinity(list->g, point.word)))
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "point %" PRIu64 " of the list %s is not a finite point of the curve",
                           rank, list->name);
        memcpy(out + i * size, &point, size);
    }
    return WEZK_OK;
}

/* Any range will do, also one that begins or ends within a point. */
static wezk_status read_list(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                             size_t length)
{
    const wz_bellman_list *list = source->state;
    size_t size = wz_affine_bytes(list->g);
    uint8_t points[DECODE_BYTES];
    for (size_t done = 0; done < length;) {
        size_t skip = (size_t)((offset + done) % size);
        size_t step = (size_t)wz_min(length - done, sizeof points - skip);
        wezk_status status = decode_points(list, error, points, (offset + done) / size,
                                           (size_t)wz_div_up(skip + step, size));
        if (status != WEZK_OK) return status;
        memcpy((uint8_t *)out + done, points + skip, step);
        done += step;
    }
    return WEZK_OK;
}

wz_source wz_bellman_source(const wz_bellman_list *list, uint64_t length)
{
    return (wz_source){
        .read = read_list, .state = list, .length = length, .concurrent = list->stored.concurrent};
}

/* Find the list at `*offset`, and move that past it. */
static wezk_status find_list(wz_bellman_list *list, wz_error *error, const wz_source *source,
                             uint64_t *offset)
{
    uint8_t count[COUNT_BYTES];
    wezk_status status = wz_source_read(source, error, count, *offset, sizeof count);
    if (status != WEZK_OK) return status;
    *offset += sizeof count;
    list->count = load_count(count);
    uint64_t length = (uint64_t)list->count * wz_affine_bytes(list->g);
    if (length > source->length - *offset)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "truncated: the list %s needs %" PRIu64 " bytes, but %" PRIu64 " are left",
                       list->name, length, source->length - *offset);
    list->stored = wz_source_part(source, *offset, length);
    *offset += length;
    return wz_check_limit(error, list->count, "points in a list");
}

/* ---- Reading ---- */

static wezk_status read_fixed_points(wz_key_data *key, wz_error *error, const wz_source *source)
{
    static const uint8_t infinity[WEZK_MAX_G2_BYTES] = {WZ_BELLMAN_INFINITE};
    uint8_t all[FIXED_BYTES], *bytes = all;
    wezk_status status = wz_source_read(source, error, all, 0, sizeof all);
    for (int i = 0; i < WZ_FIXED_POINTS && status == WEZK_OK; i++) {
        const wz_group *g = wz_fixed_group(curve, i);
        if (memcmp(bytes, infinity, wz_affine_bytes(g)) != 0 && !decode(g, &key->fixed[i], bytes))
            status = wz_fail(error, WEZK_ERR_FORMAT, "%s %s", wz_fixed_name(i),
                             wz_point_fault_text(WZ_POINT_UNREDUCED));
        bytes += wz_affine_bytes(g);
    }
    return status;
}

wezk_status wz_bellman_read_vkey(wz_bellman *file, wz_error *error, wz_key_data *key,
                                 const wz_source *source)
{
    *key = (wz_key_data){.parts.curve = curve};
    *file = (wz_bellman){.ic = {.g = curve->g1, .name = "ic"}};
    uint64_t offset = FIXED_BYTES;
    wezk_status status = read_fixed_points(key, error, source);
    if (status == WEZK_OK) status = find_list(&file->ic, error, source, &offset);
    if (status != WEZK_OK) return status;
    if (file->ic.count == 0) return wz_fail(error, WEZK_ERR_FORMAT, "the list ic is empty");
    key->parts.publics = file->ic.count - 1;
    key->ic = wz_bellman_source(&file->ic, file->ic.stored.length);
    return WEZK_OK;
}

wezk_status wz_bellman_read_parameters(wz_bellman *file, wz_error *error, wz_key_data *key,
                                       const wz_source *source)
{
    static const wz_query order[] = {WZ_QUERY_H, WZ_QUERY_C, WZ_QUERY_A, WZ_QUERY_B1, WZ_QUERY_B2};
    static const char *const names[] = {"h", "l", "a", "b_g1", "b_g2"};
    wezk_status status = wz_bellman_read_vkey(file, error, key, source);
    uint64_t offset = FIXED_BYTES + COUNT_BYTES + file->ic.stored.length;
    for (size_t i = 0; i < WZ_COUNT(order) && status == WEZK_OK; i++) {
        wz_bellman_list *list = &file->queries[order[i]];
        *list = (wz_bellman_list){.g = wz_query_group(curve, order[i]), .name = names[i]};
        status = find_list(list, error, source, &offset);
    }
    if (status != WEZK_OK) return status;

    uint32_t rows = file->queries[WZ_QUERY_H].count + 1;
    if (!wz_is_pow2(rows))
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "the list h has %" PRIu32 " points, not one less than a power of 2",
                       rows - 1);
    key->parts.wires = file->ic.count + file->queries[WZ_QUERY_C].count;
    key->parts.quotient = wz_bellman_quotient(curve->fr, wz_log2_floor(rows));
    return wz_check_wires(error, key->parts.wires, key->parts.publics);
}

/* ---- Writing ---- */

static void put_point(wz_output *output, const wz_group *g, const uint64_t *affine)
{
    uint8_t bytes[WEZK_MAX_G2_BYTES];
    wz_affine_to_big_endian(g, bytes, affine);
    if (wz_affine_is_infinity(g, affine)) bytes[0] = WZ_BELLMAN_INFINITE;
    wz_put(output, bytes, wz_affine_bytes(g));
}

wezk_status wz_bellman_write_vkey(wezk_context *ctx, wezk_sink out, const wezk_vkey *vkey)
{
    wezk_status status = wz_bellman_has_curve(&ctx->error, vkey->curve);
    if (status != WEZK_OK) return status;
    size_t words = wz_affine_words(curve->g1);
    for (size_t i = 0; i <= vkey->publics; i++)
        if (wz_affine_is_infinity(curve->g1, vkey->ic + i * words))
            return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                           "IC[%zu] is the point at infinity, which bellman refuses", i);

    wz_output output;
    wz_output_open(&output, ctx, out, WZ_ACCESS_USUAL);
    for (int i = 0; i < WZ_FIXED_POINTS; i++)
        put_point(&output, wz_fixed_group(curve, i), vkey->fixed[i].word);
    wz_put32(&output, __builtin_bswap32(vkey->publics + 1));
    for (size_t i = 0; i <= vkey->publics; i++) put_point(&output, curve->g1, vkey->ic + i * words);
    return wz_output_close(&output);
}
