/* Arrays that grow. Zeroed, one is empty; wz_free its items at the end. */
#ifndef WZ_WITNESS_LIST_H
#define WZ_WITNESS_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define WZ_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

typedef WZ_LIST(uint32_t) wz_numbers;

/* `items` is the address of a list's pointer. The block that it leaves is wiped if `secret`. */
bool wz_list_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t size, bool secret);

#define WZ_LIST_RESERVE(list, wanted, secret)                                                      \
    (((list)->items && (wanted) <= (list)->capacity) ||                                            \
     wz_list_grow(&(list)->items, &(list)->capacity, wanted, sizeof *(list)->items, secret))

/* Make room for `wanted` items in all, leaving new ones undefined. False when memory runs out. */
#define wz_list_reserve(list, wanted) WZ_LIST_RESERVE(list, wanted, false)

/* The same for a list that holds secrets, which ends with wz_list_free_secret. */
#define wz_list_reserve_secret(list, wanted) WZ_LIST_RESERVE(list, wanted, true)
#define wz_list_free_secret(list)                                                                  \
    wz_free_sparse_secret((list)->items, (size_t)(list)->capacity * sizeof *(list)->items)

static inline bool wz_list_put(void *items, uint32_t *count, const void *item, size_t size)
{
    memcpy((char *)items + (*count)++ * size, item, size);
    return true;
}

/* Append an item. False when memory runs out. */
#define wz_list_push(list, ...)                                                                    \
    (wz_list_reserve(list, (uint64_t)(list)->count + 1) &&                                         \
     wz_list_put((list)->items, &(list)->count, (__typeof__ (*(list)->items)[]){__VA_ARGS__},      \
                 sizeof *(list)->items))

/* Wipe and free a block or NULL, first copying it over zeros at `to` unless that is NULL. Pages of
 * zeros are only read, so that those which were never used stay unmapped. */
void wz_move_sparse_secret(void *to, void *block, size_t bytes);

static inline void wz_free_sparse_secret(void *block, size_t bytes)
{
    wz_move_sparse_secret(NULL, block, bytes);
}

#endif
