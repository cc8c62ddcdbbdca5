/* The constants that programs use, each kept once. */
#include "base/memory.h"
#include "witness/specialise/builder.h"

enum { LEAST_SLOTS = 1024, BLOCK_CONSTANTS = 256 };

/* An entry whose stamp is 0 is free. This one is no program's. */
#define NO_STAMP UINT32_MAX

static bool is_boxed(wz_value value)
{
    return !wz_is_small(value) && value != WZ_UNKNOWN_VALUE;
}

static uint32_t hash_of(wz_value value)
{
    const uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t hash = is_boxed(value) ? 0 : value;
    for (unsigned i = 0; is_boxed(value) && i < 4; i++)
        hash = (hash ^ hash >> 29) * odd + wz_box_of(value)->limb[i];
    return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

/* The value's entry, or the free one where it belongs. Every probe takes fuel, so constants that
 * were chosen to collide cost only the budget. */
static wz_pooled *probe(wz_builder *b, wz_value value)
{
    for (uint32_t at = hash_of(value);; at++, b->arithmetic.fuel--) {
        wz_pooled *entry = &b->pool.items[at & (b->pool.capacity - 1)];
        if (entry->stamp == 0 || entry->value == value) return entry;
        if (is_boxed(value) && is_boxed(entry->value) &&
            memcmp(wz_box_of(value), wz_box_of(entry->value), sizeof(wz_scalar)) == 0)
            return entry;
    }
}

static bool grow(wz_builder *b)
{
    wz_pooled *old = b->pool.items;
    uint32_t old_slots = b->pool.capacity;
    uint64_t slots = old ? 2 * (uint64_t)old_slots : LEAST_SLOTS;
    wz_pooled *items = slots <= UINT32_MAX ? wz_alloc(slots, sizeof *items) : NULL;
    if (!items) return false;
    b->pool.items = items;
    b->pool.capacity = (uint32_t)slots;
    for (uint32_t i = 0; old && i < old_slots; i++)
        if (old[i].stamp != 0) *probe(b, old[i].value) = old[i];
    wz_free(old);
    return true;
}

static wz_constant *new_box(wz_constant_blocks *boxes)
{
    if (boxes->blocks.count == 0 || boxes->in_last == BLOCK_CONSTANTS) {
        wz_constant *block = wz_alloc(BLOCK_CONSTANTS, sizeof *block);
        if (!block || !wz_list_push(&boxes->blocks, block)) {
            wz_free(block);
            return NULL;
        }
        boxes->in_last = 0;
    }
    return &boxes->blocks.items[boxes->blocks.count - 1][boxes->in_last++];
}

wz_pooled *wz_pool_constant(wz_builder *b, wz_value constant)
{
    if (!wz_insist(b, b->arithmetic.fuel > 0)) return NULL;
    if (b->pool.count >= b->pool.capacity / 2 && !wz_allocated(b, grow(b))) return NULL;
    wz_pooled *entry = probe(b, constant);
    if (entry->stamp != 0) return entry;
    if ((constant & WZ_TAG_MASK) == WZ_TAG_HEAP) {
        wz_constant *box = new_box(b->boxes);
        if (!wz_allocated(b, box != NULL)) return NULL;
        constant = wz_constant_from(b->arithmetic.field, box, wz_box_of(constant));
    }
    /* It outlasts this template, whether or not that gets a program. */
    b->room -= 2;
    b->pool.count++;
    *entry = (wz_pooled){.value = constant, .stamp = NO_STAMP};
    return entry;
}
