#include "formats/bellman/exchange.h"

#include <inttypes.h>

bool wz_exchange_is_for(const wz_curve *curve, const uint8_t *head, size_t length)
{
    const wz_group *g1 = curve->g1;
    if (length < wz_affine_bytes(g1)) return false;
    wz_affine alpha;
    wz_decode_point(g1, alpha.word, head);
    return !wz_affine_check(g1, alpha.word, false) && !wz_affine_is_infinity(g1, alpha.word);
}

/* ---- Reading ---- */

static void take_point(wz_cursor *cursor, const wz_group *g, wz_affine *point)
{
    uint8_t bytes[WEZK_MAX_G2_BYTES];
    wz_take(cursor, bytes, wz_affine_bytes(g));
    wz_decode_point(g, point->word, bytes);
}

static uint32_t take_count(wz_cursor *cursor)
{
    return __builtin_bswap32(wz_take32(cursor));
}

/* Find the list at the cursor, which then starts again behind it. */
static void take_list(wz_cursor *cursor, wz_point_list *list)
{
    uint64_t length = (uint64_t)take_count(cursor) * wz_affine_bytes(list->g);
    uint64_t left = wz_cursor_left(cursor);
    if (cursor->status == WEZK_OK && length > left)
        cursor->status = wz_fail(cursor->error, WEZK_ERR_FORMAT,
                                 "truncated: %s needs %" PRIu64 " bytes, but %" PRIu64 " are left",
                                 list->name, length, left);
    if (cursor->status != WEZK_OK) return;
    list->source = wz_source_part(&cursor->source, cursor->offset, length);
    wz_source rest = wz_source_part(&cursor->source, cursor->offset + length, left - length);
    wz_cursor_start(cursor, cursor->error, &rest);
}

static void take_chain(wz_cursor *cursor, wz_chain *chain)
{
    wz_take(cursor, &chain->circuit_hash, sizeof chain->circuit_hash);
    uint32_t count = take_count(cursor);
    if (cursor->status == WEZK_OK)
        cursor->status = wz_chain_reserve(cursor->error, chain, count, wz_cursor_left(cursor));
    for (size_t k = 0; k < chain->count; k++) {
        wz_link *link = &chain->links[k];
        for (int i = 0; i < WZ_LINK_POINTS; i++)
            take_point(cursor, wz_link_group(chain->curve, i), wz_link_point(link, i));
        wz_take(cursor, &link->transcript, sizeof link->transcript);
    }
}

wezk_status wz_exchange_read(wz_exchange *file, wz_error *error, const wz_curve *curve,
                             const wz_source *source)
{
    static const char *const names[] = {"the list ic", "the list h",    "the list l",
                                        "the list a",  "the list b_g1", "the list b_g2"};
    *file = (wz_exchange){.chain.curve = curve};
    wz_cursor cursor;
    wz_cursor_start(&cursor, error, source);
    for (int i = 0; i < WZ_FIXED_POINTS; i++)
        take_point(&cursor, wz_fixed_group(curve, i), &file->fixed[i]);
    for (int i = 0; i < WZ_EXCHANGE_LISTS; i++) {
        file->lists[i] = (wz_point_list){.name = names[i],
                                         .g = i == WZ_LIST_B2 ? curve->g2 : curve->g1,
                                         .encoding = WZ_UNCOMPRESSED};
        take_list(&cursor, &file->lists[i]);
    }
    if (cursor.status == WEZK_OK && wz_cursor_left(&cursor) == 0)
        return wz_fail(error, WEZK_ERR_FORMAT, "it ends without the record of a ceremony");

    file->chain.delta_1 = file->fixed[WZ_DELTA_1];
    file->chain.delta_2 = file->fixed[WZ_DELTA_2];
    take_chain(&cursor, &file->chain);
    if (cursor.status != WEZK_OK || wz_cursor_left(&cursor) == 0) return cursor.status;
    return wz_fail(error, WEZK_ERR_FORMAT, "it has %" PRIu64 " bytes after its last record",
                   wz_cursor_left(&cursor));
}

/* ---- Writing ---- */

static void put_point(wz_output *output, const wz_group *g, const wz_affine *point)
{
    uint8_t bytes[WEZK_MAX_G2_BYTES];
    wz_encode_point(g, WZ_UNCOMPRESSED, bytes, point->word);
    wz_put(output, bytes, wz_affine_bytes(g));
}

void wz_exchange_put_fixed(wz_output *output, const wz_curve *curve,
                           const wz_affine fixed[WZ_FIXED_POINTS])
{
    for (int i = 0; i < WZ_FIXED_POINTS; i++)
        put_point(output, wz_fixed_group(curve, i), &fixed[i]);
}

void wz_exchange_put_count(wz_output *output, uint64_t count)
{
    wz_put32(output, __builtin_bswap32((uint32_t)count));
}

void wz_exchange_put_chain(wz_output *output, const wz_chain *chain)
{
    wz_put(output, &chain->circuit_hash, sizeof chain->circuit_hash);
    wz_exchange_put_count(output, chain->count);
    for (wz_link *link = chain->links; link < chain->links + chain->count; link++) {
        for (int i = 0; i < WZ_LINK_POINTS; i++)
            put_point(output, wz_link_group(chain->curve, i), wz_link_point(link, i));
        wz_put(output, &link->transcript, sizeof link->transcript);
    }
}
