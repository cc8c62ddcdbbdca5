#include "sections.h"

#include "formats/circom/ptau.h"
#include "formats/circom/wtns.h"
#include "formats/circom/zkey.h"

enum { HEADER_BYTES = 12 }; /* of the file, and of each section */

/* Where the first section with this id lies. Its start is 0 if there is none. */
static wz_source find(test_bytes file, uint32_t id)
{
    wz_container container;
    wz_source source = wz_source_memory(file.data, file.length);
    (void)wz_container_read(&container, &fuzz_ctx->error, &source);
    return container.sections[id % WZ_SECTION_IDS];
}

static void set_length(test_bytes *file, wz_source section, uint64_t length)
{
    memcpy(file->data + section.start - sizeof length, &length, sizeof length);
}

void fuzz_resize_section(test_bytes *file, uint32_t id, size_t length)
{
    wz_source section = find(*file, id);
    fuzz_stretch(file, section.start, section.length, length);
    set_length(file, section, length);
}

static wezk_status read_header(test_bytes file)
{
    wz_source source = wz_source_memory(file.data, file.length);
    wz_error *error = &fuzz_ctx->error;
    switch (file.data[0]) {
    case 'z': return wz_zkey_read(&(wz_key_data){0}, error, &source);
    case 'w': return wz_wtns_read(&(wz_wtns){0}, error, &source);
    case 'p': return wz_ptau_read(&(wz_ptau){0}, error, &source);
    default: return WEZK_OK;
    }
}

/* The readers' own complaints say what is wanted. */
void fuzz_fit_sections(test_bytes *file)
{
    static const char before_id[] = "section ", before_length[] = "call for ";
    while (read_header(*file) != WEZK_OK) {
        const char *message = wezk_last_error(fuzz_ctx), *rest = strstr(message, before_length);
        uint64_t length = rest ? strtoull(rest + strlen(before_length), NULL, 10) : UINT64_MAX;
        if (length > FUZZ_MOST_BYTES) return;
        fuzz_resize_section(file, (uint32_t)strtoul(message + strlen(before_id), NULL, 10), length);
    }
}

/* Counts, wires and rows are all words, and small ones are the ones that fit. */
static void set_small_word(test_bytes payload, uint64_t *seed)
{
    enum { NEAR_START = 96 };
    size_t span = fuzz_below(seed, 2) ? payload.length : wz_min(payload.length, NEAR_START);
    uint32_t value = (uint32_t)fuzz_below(seed, 9);
    if (span >= sizeof value)
        memcpy(payload.data + sizeof value * fuzz_below(seed, span / sizeof value), &value,
               sizeof value);
}

void fuzz_mutate_sections(test_bytes *file, uint64_t *seed)
{
    /* The first sections hold the counts, so they get more turns. */
    wz_source section = {0};
    for (int tries = 0; tries < WZ_SECTION_IDS && !section.start; tries++)
        section = find(*file, (uint32_t)fuzz_below(seed, fuzz_below(seed, 2) ? WZ_SECTION_IDS : 5));
    if (!section.start) return;

    test_bytes payload = {file->data + section.start, section.length};
    switch (fuzz_below(seed, 8)) {
    case 0: /* A copy of the section goes first, under any id. */
        fuzz_splice(file, HEADER_BYTES, 0,
                    (test_bytes){payload.data - HEADER_BYTES, payload.length + HEADER_BYTES});
        file->data[HEADER_BYTES] = (uint8_t)fuzz_below(seed, WZ_SECTION_IDS + 1);
        file->data[HEADER_BYTES - sizeof(uint32_t)]++;
        break;
    case 1:
    case 2: fuzz_mutate_item(payload, 32 * (1 + fuzz_below(seed, 6)), seed); break;
    case 3:
    case 4: set_small_word(payload, seed); break;
    default: set_length(file, section, fuzz_mutate_range(file, section.start, section.length));
    }
    if (fuzz_below(seed, 4)) fuzz_fit_sections(file);
}
