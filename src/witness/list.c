#include "witness/list.h"

#include "base/bits.h"
#include "base/memory.h"

enum { LEAST_CAPACITY = 16, PAGE = 4096 };

bool wz_list_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t size, bool secret)
{
    if (wanted > UINT32_MAX) return false;
    uint64_t doubled = wz_max(LEAST_CAPACITY, wz_min(2 * (uint64_t)*capacity, UINT32_MAX));
    uint64_t larger = wz_max(wanted, doubled);
    void *old;
    memcpy(&old, items, sizeof old);
    void *block = secret ? wz_alloc(larger, size) : wz_resize(old, larger, size);
    if (!block) return false;
    if (secret) wz_move_sparse_secret(block, old, *capacity * size);
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)larger;
    return true;
}

void wz_move_sparse_secret(void *to, void *block, size_t bytes)
{
    static const uint8_t zeros[PAGE];
    for (size_t at = 0, length; block && at < bytes; at += length) {
        uint8_t *page = (uint8_t *)block + at;
        length = (size_t)wz_min(PAGE, bytes - at);
        if (memcmp(page, zeros, length) == 0) continue;
        if (to) memcpy((uint8_t *)to + at, page, length);
        wz_wipe(page, length);
    }
    wz_free(block);
}
