#include "formats/circom/container.h"

#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"

enum { HEADER_BYTES = 12, NEWEST_VERSION = 2, MAX_SECTIONS = 1024 };

/* Returns the end of the last section through `end`. */
static wezk_status find_sections(wz_container *container, wz_error *error, uint64_t *end,
                                 const wz_source *source)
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

    uint64_t offset = HEADER_BYTES;
    for (; count > 0; count--) {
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
    *end = offset;
    return WEZK_OK;
}

/* Whether the start of a file shows what a text editor, git or a download as text does to binary
 * data: a CR before every LF, or its high bytes turned into valid UTF-8. */
static bool was_handled_as_text(const wz_source *source)
{
    enum { EXAMINED = 1 << 24, ENOUGH_CHARACTERS = 8 };
    wz_error ignored;
    wz_cursor cursor;
    wz_cursor_start(&cursor, &ignored, source);
    uint64_t line_ends = 0, characters = 0;
    bool crlf = true, utf8 = true;
    int awaited = 0; /* continuation bytes */
    for (uint8_t byte, before = 0; (crlf || utf8) && cursor.offset < EXAMINED; before = byte) {
        wz_take(&cursor, &byte, 1);
        if (cursor.status != WEZK_OK) break;
        line_ends += byte == '\n';
        crlf = crlf && (byte != '\n' || before == '\r');
        utf8 = utf8 && (awaited > 0) == (byte >> 6 == 2);
        characters += byte >= 0xc0;
        awaited = awaited ? awaited - 1 : (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
    }
    wz_wipe(&cursor, sizeof cursor);
    return (crlf && line_ends > 0) || (utf8 && characters >= ENOUGH_CHARACTERS);
}

wezk_status wz_container_read(wz_container *container, wz_error *error, const wz_source *source)
{
    uint64_t end;
    wezk_status status = find_sections(container, error, &end, source);
    bool suspect = status == WEZK_OK ? end < source->length : status == WEZK_ERR_FORMAT;
    if (!suspect || !was_handled_as_text(source)) return status;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "it is damaged, perhaps by being handled as text; copy it again as binary data");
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
