#include "formats/circom/record_tail.h"

#include <inttypes.h>

enum { SECRET = 0, BEACON = 1 };
enum { NAME = 1, BEACON_EXPONENT = 2, BEACON_BYTES = 3 };

static uint8_t take8(wz_cursor *cursor)
{
    uint8_t byte;
    wz_take(cursor, &byte, 1);
    return byte;
}

static wezk_status take_attributes(wz_cursor *cursor, wz_origin *origin, uint32_t length)
{
    uint64_t end = cursor->offset + length;
    for (uint8_t tag, before = 0; cursor->offset < end && cursor->status == WEZK_OK; before = tag) {
        tag = take8(cursor);
        /* Each tag is followed by one byte, which is a length or the exponent. */
        uint8_t byte = take8(cursor);
        if (cursor->status != WEZK_OK) break;
        if (tag <= before || tag > (origin->is_beacon ? BEACON_BYTES : NAME))
            return wz_fail(cursor->error, WEZK_ERR_FORMAT, "its record has a stray attribute, %u",
                           tag);
        origin->is_named |= tag == NAME;
        if (tag == NAME) wz_take(cursor, origin->name, origin->name_length = byte);
        if (tag == BEACON_EXPONENT) origin->beacon_exponent = byte;
        if (tag == BEACON_BYTES) wz_take(cursor, origin->beacon, origin->beacon_length = byte);
    }
    if (cursor->status != WEZK_OK || cursor->offset == end) return cursor->status;
    return wz_fail(cursor->error, WEZK_ERR_FORMAT, "its record's attributes overrun their length");
}

void wz_take_record_tail(wz_cursor *cursor, wz_origin *origin)
{
    uint32_t kind = wz_take32(cursor), length = wz_take32(cursor);
    *origin = (wz_origin){.is_beacon = kind == BEACON};
    if (cursor->status != WEZK_OK) return;
    if (kind != SECRET && kind != BEACON)
        cursor->status = wz_fail(cursor->error, WEZK_ERR_FORMAT,
                                 "its record is of the unknown kind %" PRIu32, kind);
    else
        cursor->status = take_attributes(cursor, origin, length);
    if (cursor->status == WEZK_OK && origin->is_beacon)
        cursor->status = wz_check_beacon(cursor->error, WEZK_ERR_FORMAT, origin->beacon_length,
                                         origin->beacon_exponent);
}

static uint32_t attribute_bytes(const wz_origin *origin)
{
    return (origin->is_named ? 2 + origin->name_length : 0) +
           (origin->is_beacon ? 4 + origin->beacon_length : 0);
}

size_t wz_record_tail_bytes(const wz_origin *origin)
{
    return 2 * sizeof(uint32_t) + attribute_bytes(origin);
}

void wz_put_record_tail(wz_output *output, const wz_origin *origin)
{
    wz_put32(output, origin->is_beacon ? BEACON : SECRET);
    wz_put32(output, attribute_bytes(origin));
    if (origin->is_named) {
        wz_put(output, (uint8_t[]){NAME, origin->name_length}, 2);
        wz_put(output, origin->name, origin->name_length);
    }
    if (origin->is_beacon) {
        wz_put(output, (uint8_t[]){BEACON_EXPONENT, origin->beacon_exponent}, 2);
        wz_put(output, (uint8_t[]){BEACON_BYTES, origin->beacon_length}, 2);
        wz_put(output, origin->beacon, origin->beacon_length);
    }
}
