/* What the towers' test programs share. */
#ifndef TESTS_TOWER_VALUES_H
#define TESTS_TOWER_VALUES_H

#include "support/support.h"

#define HOST(data) wezk_from_host(data)
#define TO_HOST(data) wezk_to_host(data)

/* Both bases at each width in turn, and after the last a width of 0. */
#define FIRST_FIELD ((wezk_tower){WEZK_TOWER_KURO, 1})
wezk_tower next_field(wezk_tower field);

size_t element_bytes(wezk_tower field);

/* Seeded bytes, for free(). */
uint8_t *random_bytes(size_t length, uint64_t seed);

#endif
