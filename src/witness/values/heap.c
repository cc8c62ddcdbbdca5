/* Boxes are cut from chunks in order. A collection copies the live ones into other chunks. */
#include "base/bits.h"
#include "base/memory.h"
#include "witness/values/value.h"

/* The least heap worth collecting stays within a processor's second-level cache. */
enum { CHUNK_BOXES = 1023, LEAST_CROWD = 8 };

/* In the top limb of a box that has moved, which no element has. Its first limb says where to. */
#define MOVED UINT64_MAX

struct wz_chunk {
    wz_scalar boxes[CHUNK_BOXES];
    wz_chunk *next;
};

bool wz_heap_extend(wz_heap *heap)
{
    wz_chunk *chunk = heap->spare;
    if (chunk)
        heap->spare = chunk->next;
    else if (!heap->failed)
        chunk = wz_resize(NULL, 1, sizeof *chunk);
    if (!chunk) {
        heap->failed = true;
        return false;
    }
    chunk->next = heap->used;
    heap->used = chunk;
    heap->chunks++;
    heap->next = chunk->boxes;
    heap->end = chunk->boxes + CHUNK_BOXES;
    return true;
}

bool wz_heap_is_crowded(const wz_heap *heap)
{
    return heap->chunks > heap->crowded_at + LEAST_CROWD;
}

static wz_value move(wz_heap *heap, wz_scalar *box)
{
    if (box->limb[3] == MOVED) return box->limb[0];
    if (heap->next == heap->end && !wz_heap_extend(heap)) return WZ_UNKNOWN_VALUE;
    *heap->next = *box;
    box->limb[3] = MOVED;
    return box->limb[0] = wz_boxed(heap->next++, WZ_TAG_HEAP);
}

void wz_heap_collect(wz_heap *heap, const wz_roots *roots, size_t count)
{
    wz_chunk *old = heap->used;
    *heap = (wz_heap){.spare = heap->spare, .failed = heap->failed};
    size_t scanned = 0;
    for (size_t i = 0; i < count; i++) {
        wz_value *values = roots[i].values;
        for (size_t j = 0; j < roots[i].count; j++)
            if ((values[j] & WZ_TAG_MASK) == WZ_TAG_HEAP)
                values[j] = move(heap, wz_box_of(values[j]));
        scanned += roots[i].count;
    }
    for (wz_chunk *next; old; old = next) {
        next = old->next;
        old->next = heap->spare;
        heap->spare = old;
    }
    /* So many new boxes pay for the next collection, and at most double the memory in use. */
    heap->crowded_at = 2 * heap->chunks + scanned / 4 / CHUNK_BOXES;
}

static void free_chunks(wz_chunk *chunk)
{
    for (wz_chunk *next; chunk; chunk = next) {
        next = chunk->next;
        wz_free_secret(chunk, 1, sizeof *chunk);
    }
}

void wz_heap_free(wz_heap *heap)
{
    free_chunks(heap->used);
    free_chunks(heap->spare);
    *heap = (wz_heap){0};
}
