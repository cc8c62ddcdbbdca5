#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/system.h"

/* The size in bytes, but never 0, for which an allocator may return NULL. */
static bool byte_count(size_t *bytes, uint64_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX) return false;
    if (*bytes == 0) *bytes = 1;
    return true;
}

void *wz_alloc(uint64_t count, size_t size)
{
    size_t bytes;
    void *block = byte_count(&bytes, count, size) ? calloc(1, bytes) : NULL;
    if (block) wz_prefer_huge_pages(block, bytes);
    return block;
}

void *wz_resize(void *block, uint64_t count, size_t size)
{
    size_t bytes;
    return byte_count(&bytes, count, size) ? realloc(block, bytes) : NULL;
}

void wz_free(void *block)
{
    free(block);
}

void wz_wipe(void *data, size_t length)
{
    memset(data, 0, length);
    __asm__ volatile("" : : "r"(data) : "memory");
}

__attribute__((noinline)) void wz_wipe_stack(void)
{
    uint8_t below[32 << 10];
    wz_wipe(below, sizeof below);
}

void wz_free_secret(void *block, uint64_t count, size_t size)
{
    if (block) wz_wipe(block, (size_t)count * size);
    free(block);
}
