/* Squaring, Frobenius and the change of basis are all linear over GF(2), so each is a table. */
#ifndef WZ_TOWER_LINEAR_H
#define WZ_TOWER_LINEAR_H

#include "tower/arithmetic.h"

/* The image of each value of each nibble of an element. For elements narrower than 32 bits, the
 * table maps a whole word of them at once. */
typedef struct {
    wz_tower_value images[32][16];
} wz_tower_map;

void wz_tower_frobenius_map(wz_tower_map *map, const wz_tower_field *field, unsigned times);

/* Into `field`, from the other basis. */
void wz_tower_conversion_map(wz_tower_map *map, const wz_tower_field *field);

wz_tower_value wz_tower_map_apply(const wz_tower_map *map, wz_tower_value a);

#endif
