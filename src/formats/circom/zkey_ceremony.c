#include "formats/circom/zkey_ceremony.h"

#include <inttypes.h>

#include "formats/circom/record_tail.h"

static void take_link(wz_cursor *cursor, const wz_curve *curve, wz_link *link)
{
    for (int i = 0; i < WZ_LINK_POINTS; i++)
        wz_take(cursor, wz_link_point(link, i), wz_affine_bytes(wz_link_group(curve, i)));
    wz_take(cursor, &link->transcript, sizeof link->transcript);
    wz_take_record_tail(cursor, &link->origin);
}

wezk_status wz_zkey_read_chain(wz_chain *chain, wz_error *error, const wz_key_data *key,
                               const wz_source *source)
{
    *chain = (wz_chain){.curve = key->parts.curve,
                        .delta_1 = key->fixed[WZ_DELTA_1],
                        .delta_2 = key->fixed[WZ_DELTA_2]};
    wz_container container;
    wezk_status status = wz_container_read(&container, error, source);
    if (status != WEZK_OK) return status;
    if (!wz_has_section(&container, WZ_ZKEY_CEREMONY))
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "section 10, the record of its ceremony, is missing");

    wz_cursor cursor;
    wz_section_start(&cursor, error, &container, WZ_ZKEY_CEREMONY);
    wz_take(&cursor, &chain->circuit_hash, sizeof chain->circuit_hash);
    uint32_t count = wz_take32(&cursor);
    if (cursor.status == WEZK_OK)
        cursor.status = wz_chain_reserve(error, chain, count, wz_cursor_left(&cursor));
    for (size_t i = 0; i < chain->count && cursor.status == WEZK_OK; i++) {
        take_link(&cursor, chain->curve, &chain->links[i]);
        if (cursor.status != WEZK_OK) wz_blame_contribution(error, &(wz_origin){0}, i + 1);
    }
    if (cursor.status != WEZK_OK || wz_cursor_left(&cursor) == 0) return cursor.status;
    return wz_fail(error, WEZK_ERR_FORMAT, "section 10 has %" PRIu64 " bytes after its last record",
                   wz_cursor_left(&cursor));
}

void wz_zkey_put_chain(wz_output *output, const wz_chain *chain)
{
    uint64_t length = sizeof chain->circuit_hash + sizeof(uint32_t);
    for (size_t i = 0; i < chain->count; i++)
        length += wz_link_bytes(chain->curve) + wz_record_tail_bytes(&chain->links[i].origin);
    wz_put_section(output, WZ_ZKEY_CEREMONY, length);
    wz_put(output, &chain->circuit_hash, sizeof chain->circuit_hash);
    wz_put32(output, (uint32_t)chain->count);
    for (wz_link *link = chain->links; link < chain->links + chain->count; link++) {
        for (int i = 0; i < WZ_LINK_POINTS; i++)
            wz_put(output, wz_link_point(link, i), wz_affine_bytes(wz_link_group(chain->curve, i)));
        wz_put(output, &link->transcript, sizeof link->transcript);
        wz_put_record_tail(output, &link->origin);
    }
}

wz_point_list wz_zkey_list(const wz_key_data *key, wz_zkey_section section)
{
    const wz_curve *curve = key->parts.curve;
    return (wz_point_list){.name = wz_zkey_section_name(section),
                           .g = section == WZ_ZKEY_B2 ? curve->g2 : curve->g1,
                           .source = *wz_zkey_items(key, section)};
}
