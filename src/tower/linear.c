#include "tower/linear.h"

#include "base/bits.h"

enum { LEVELS = 7 };

/* For each basis, what the X's of the other one become in it. The two rows undo each other. */
static const wz_tower_value foreign_xs[][LEVELS] = {
    [WEZK_TOWER_KURO] = {{0x2},
                         {0x8},
                         {0x8a},
                         {0x8ab2},
                         {0x8ab20c7d},
                         {0x8ab20c7ddfdc3b2b},
                         {0xb2ebb28f96613f09, 0x8ab20c7ddfdc3b2b}},
    [WEZK_TOWER_BINIUS] = {{0x2},
                           {0xc},
                           {0x6a},
                           {0x1418},
                           {0x11066f8},
                           {0x1010097abe4fc},
                           {0xf093ba4bf5c2c88e, 0x100010000}},
};

static wz_tower_value add(wz_tower_value a, wz_tower_value b)
{
    return (wz_tower_value){a.low ^ b.low, a.high ^ b.high};
}

/* The homomorphism into `field` that sends the X's to `xs`. Bit i of an element stands for the
 * product of the X's whose positions are the set bits of i. */
static void extend(wz_tower_map *map, const wz_tower_field *field, const wz_tower_value *xs)
{
    wz_tower_value columns[128] = {{1}};
    for (unsigned level = 0, half = 1; half < field->bits; level++, half *= 2)
        for (unsigned i = 0; i < half; i++)
            columns[half + i] = wz_tower_mul(field, columns[i], xs[level]);
    for (size_t stride = 8 * wz_tower_bytes(field->bits), i = stride; i < 32; i++)
        columns[i].low = columns[i - stride].low << stride;

    for (unsigned nibble = 0; nibble < WZ_COUNT(map->images); nibble++) {
        wz_tower_value *images = map->images[nibble];
        images[0] = (wz_tower_value){0};
        for (unsigned value = 1; value < 16; value++)
            images[value] =
                add(images[value & (value - 1)], columns[4 * nibble + __builtin_ctz(value)]);
    }
}

void wz_tower_frobenius_map(wz_tower_map *map, const wz_tower_field *field, unsigned times)
{
    wz_tower_value xs[LEVELS] = {0};
    for (unsigned level = 0, half = 1; half < field->bits; level++, half *= 2) {
        wz_tower_value x = {half < 64 ? wz_pow2(half) : 0, half == 64};
        xs[level] = wz_tower_frobenius(field, x, times % (2 * half));
    }
    extend(map, field, xs);
}

void wz_tower_conversion_map(wz_tower_map *map, const wz_tower_field *field)
{
    extend(map, field, foreign_xs[field->kuro ? WEZK_TOWER_KURO : WEZK_TOWER_BINIUS]);
}

wz_tower_value wz_tower_map_apply(const wz_tower_map *map, wz_tower_value a)
{
    wz_tower_value sum = {0};
    for (unsigned i = 0; a.low; i++, a.low >>= 4) sum = add(sum, map->images[i][a.low & 15]);
    for (unsigned i = 16; a.high; i++, a.high >>= 4) sum = add(sum, map->images[i][a.high & 15]);
    return sum;
}
