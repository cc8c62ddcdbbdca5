#include "gpu/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/blake2b.h"
#include "base/os/cache.h"

enum {
    HEADING_SIZE = sizeof(wezk_adapter) + 64,
    NAME_SIZE = 32,
    CHECK_LENGTH = sizeof "check 0123456789abcdef\n" - 1,
    LINE_SIZE = WZ_MEASUREMENT_NAME + 22,
    FILE_SIZE = HEADING_SIZE + WZ_MAX_MEASUREMENTS * LINE_SIZE + CHECK_LENGTH + 1
};

static size_t position(const wz_record *record, const char *name)
{
    size_t i = 0;
    while (i < record->count && strcmp(record->measurements[i].name, name) != 0) i++;
    return i;
}

const uint64_t *wz_record_find(const wz_record *record, const char *name)
{
    size_t i = position(record, name);
    return i < record->count ? &record->measurements[i].value : NULL;
}

void wz_record_set(wz_record *record, const char *name, uint64_t value)
{
    size_t i = position(record, name);
    if (i == WZ_MAX_MEASUREMENTS) return;
    if (i == record->count) record->count++;
    snprintf(record->measurements[i].name, WZ_MEASUREMENT_NAME, "%s", name);
    record->measurements[i].value = value;
}

static uint64_t digest(const char *text, size_t length)
{
    wz_blake2b hash;
    uint64_t words[WZ_BLAKE2B_BYTES / 8];
    wz_blake2b_start(&hash);
    wz_blake2b_update(&hash, text, length);
    wz_blake2b_finish(&hash, (uint8_t *)words);
    return words[0];
}

/* The file's first line says what it is for, and its name follows from that. Returns the line's
 * length. */
static size_t write_heading(char heading[HEADING_SIZE], char name[NAME_SIZE],
                            const wezk_adapter *adapter)
{
    size_t length =
        (size_t)snprintf(heading, HEADING_SIZE, "wezk %s on %s (%s, %s)\n", WEZK_VERSION,
                         adapter->name, adapter->backend, adapter->driver);
    snprintf(name, NAME_SIZE, "gpu-%016" PRIx64, digest(heading, length));
    return length;
}

/* The last line of a file whose other lines are the `length` bytes of `text`. */
static void write_check(char check[CHECK_LENGTH + 1], const char *text, size_t length)
{
    snprintf(check, CHECK_LENGTH + 1, "check %016" PRIx64 "\n", digest(text, length));
}

void wz_record_load(wz_record *record, const wezk_adapter *adapter)
{
    char heading[HEADING_SIZE], name[NAME_SIZE], check[CHECK_LENGTH + 1], text[FILE_SIZE];
    size_t start = write_heading(heading, name, adapter);
    size_t length = wz_cache_read(text, sizeof text, name);
    if (length < start + CHECK_LENGTH || memcmp(text, heading, start) != 0) return;
    length -= CHECK_LENGTH;
    write_check(check, text, length);
    if (memcmp(text + length, check, CHECK_LENGTH) != 0) return;

    text[length] = '\0';
    for (char *line = text + start, *space; (space = strchr(line, ' '));) {
        *space = '\0';
        char *end;
        uint64_t value = strtoull(space + 1, &end, 10);
        if (*end != '\n') return;
        if (!wz_record_find(record, line)) wz_record_set(record, line, value);
        line = end + 1;
    }
}

void wz_record_replace(const wz_record *record, const wezk_adapter *adapter)
{
    char name[NAME_SIZE], text[FILE_SIZE];
    size_t length = write_heading(text, name, adapter);
    for (size_t i = 0; i < record->count; i++) {
        const wz_measurement *line = &record->measurements[i];
        length +=
            (size_t)snprintf(text + length, LINE_SIZE, "%s %" PRIu64 "\n", line->name, line->value);
    }
    write_check(text + length, text, length);
    wz_cache_write(name, text, length + CHECK_LENGTH);
}

void wz_record_save(wz_record *record, const wezk_adapter *adapter)
{
    wz_record_load(record, adapter);
    wz_record_replace(record, adapter);
}
