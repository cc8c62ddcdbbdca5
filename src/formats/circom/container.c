#include "formats/circom/container.h"

#include <inttypes.h>

#include "base/bits.h"

enum { HEADER_BYTES = 12, NEWEST_VERSION = 2, MAX_SECTIONS = 1024 };

wezk_status wz_container_read(wz_container *container, wz_error *error, const wz_source *source)
{
    *container = (wz_container){0};
    uint8_t header[HEADER_BYTES];
    wezk_status status = wz_source_read(source, error, header, 0, sizeof header);
    if (status != WEZK_OK) return status;
    uint32_t version = wz_load32(header + 4), count = wz_load32(header + 8);
    if (version < 1 || version > NEWEST_VERSION)
        return wz_fail(error, WEZK_ERR_FORMAT, "version %" PRIu32 " of this format is unknown",
                       version);
    if (count > MAX_SECTIONS)
        return wz_fail(error, WEZK_ERR_FORMAT, "it claims %" PRIu32 " sections; the limit is %d",
                       count, MAX_SECTIONS);

    for (uint64_t offset = HEADER_BYTES; count > 0; count--) {
        status = wz_source_read(source, error, header, offset, sizeof header);
        if (status != WEZK_OK) return status;
        uint32_t id = wz_load32(header);
        uint64_t length = wz_load64(header + 4);
        offset += HEADER_BYTES;
        if (length > source->length - offset)
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "truncated: section %" PRIu32 " needs %" PRIu64 " bytes, but %" PRIu64
                           " are left",
                           id, length, source->length - offset);
        if (id < WZ_SECTION_IDS && !wz_has_section(container, id))
            container->sections[id] = wz_source_part(source, offset, length);
        offset += length;
    }
    return WEZK_OK;
}

static wezk_status missing(wz_error *error, unsigned id)
{
    return wz_fail(error, WEZK_ERR_FORMAT, "section %u is missing", id);
}

void wz_section_start(wz_cursor *cursor, wz_error *error, const wz_container *container,
                      unsigned id)
{
    wz_cursor_start(cursor, error, &container->sections[id]);
    if (!wz_has_section(container, id)) cursor->status = missing(error, id);
}

wezk_status wz_section(wz_source *section, wz_error *error, const wz_container *container,
                       unsigned id, uint64_t length)
{
    *section = container->sections[id];
    if (!wz_has_section(container, id)) return missing(error, id);
    if (section->length == length) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "section %u has %" PRIu64 " bytes, but its counts call for %" PRIu64, id,
                   section->length, length);
}

const wz_curve *wz_take_curve(wz_cursor *cursor, wz_prime prime)
{
    wz_fe modulus = {{0}};
    uint32_t length = wz_take32(cursor);
    if (length <= sizeof modulus) wz_take(cursor, &modulus, length);
    if (cursor->status != WEZK_OK) return NULL;

    for (size_t i = 0; wz_curves[i]; i++) {
        const wz_field *field = prime == WZ_BASE_FIELD ? wz_curves[i]->fq : wz_curves[i]->fr;
        if (length == 8 * field->limbs && memcmp(&modulus, field->modulus, length) == 0)
            return wz_curves[i];
    }
    char known[WZ_CURVE_NAMES_BYTES];
    cursor->status = wz_fail(cursor->error, WEZK_ERR_FORMAT, "its prime belongs to neither %s",
                             wz_curve_names(known, false, " nor "));
    return NULL;
}

void wz_put_container(wz_output *output, const char *magic, uint32_t version, uint32_t sections)
{
    wz_put(output, magic, 4);
    wz_put32(output, version);
    wz_put32(output, sections);
}

void wz_put_section(wz_output *output, unsigned id, uint64_t length)
{
    wz_put32(output, id);
    wz_put64(output, length);
}

void wz_put_prime(wz_output *output, const wz_field *field)
{
    wz_put32(output, 8 * field->limbs);
    wz_put(output, field->modulus, 8 * field->limbs);
}
