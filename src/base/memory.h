/* All of the library's host allocations come through here. */
#ifndef WZ_BASE_MEMORY_H
#define WZ_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

/* `count` zeroed items, or NULL when memory runs out or the size overflows. A count of 0 works. */
void *wz_alloc(uint64_t count, size_t size);

/* Resize, keeping the contents and leaving new items undefined. On NULL the old block stands. */
void *wz_resize(void *block, uint64_t count, size_t size);

void wz_free(void *block);

/* Zero memory in a way that the compiler cannot drop. */
void wz_wipe(void *data, size_t length);

/* Zero the stack that the caller's finished calls have used, where arithmetic on a secret leaves
 * copies of it. It reaches 32 KiB down. */
void wz_wipe_stack(void);

/* Wipe, then free, a block from wz_alloc(count, size) or NULL. */
void wz_free_secret(void *block, uint64_t count, size_t size);

#endif
