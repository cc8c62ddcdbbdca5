#include "values.h"

wezk_tower next_field(wezk_tower field)
{
    if (field.basis == WEZK_TOWER_KURO) return (wezk_tower){WEZK_TOWER_BINIUS, field.bits};
    return (wezk_tower){WEZK_TOWER_KURO, 2 * field.bits % 256};
}

size_t element_bytes(wezk_tower field)
{
    return (field.bits + 7) / 8;
}

uint8_t *random_bytes(size_t length, uint64_t seed)
{
    uint8_t *bytes = test_alloc(length, 1);
    seed <<= 32;
    test_random_bytes(&seed, bytes, length);
    return bytes;
}
