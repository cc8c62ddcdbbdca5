/* The container of .r1cs, .wtns, .zkey and .ptau files: four letters, a version, a count, and that
 * many sections in any order, each an id, a 64-bit length and its bytes. */
#ifndef WZ_FORMATS_CIRCOM_CONTAINER_H
#define WZ_FORMATS_CIRCOM_CONTAINER_H

#include "curve/curve.h"
#include "formats/stream.h"

enum { WZ_SECTION_IDS = 16 };

/* Of two sections with one id the first counts, and ids that no format uses are skipped. */
typedef struct {
    wz_source sections[WZ_SECTION_IDS];
} wz_container;

/* Find the sections, and check that each lies within the file. */
wezk_status wz_container_read(wz_container *container, wz_error *error, const wz_source *source);

static inline bool wz_has_section(const wz_container *container, unsigned id)
{
    return container->sections[id].read != NULL;
}

/* Start reading a section. If it is missing, the cursor starts out failed. */
void wz_section_start(wz_cursor *cursor, wz_error *error, const wz_container *container,
                      unsigned id);

/* A section that must be there and have exactly `length` bytes. */
wezk_status wz_section(wz_source *section, wz_error *error, const wz_container *container,
                       unsigned id, uint64_t length);

/* Files name their curve only through a prime, which follows its length in bytes. */
typedef enum { WZ_BASE_FIELD, WZ_SCALAR_FIELD } wz_prime;

/* NULL exactly when the cursor has failed. */
const wz_curve *wz_take_curve(wz_cursor *cursor, wz_prime prime);

void wz_put_container(wz_output *output, const char *magic, uint32_t version, uint32_t sections);
void wz_put_section(wz_output *output, unsigned id, uint64_t length);
void wz_put_prime(wz_output *output, const wz_field *field);

static inline size_t wz_prime_bytes(const wz_field *field)
{
    return sizeof(uint32_t) + sizeof(uint64_t) * field->limbs;
}

#endif
