/* A call on arrays, and the two engines that run one. */
#ifndef WZ_TOWER_TOWER_H
#define WZ_TOWER_TOWER_H

#include <wezk/tower.h>

#include "context/context.h"
#include "tower/linear.h"

typedef enum {
    WZ_TOWER_COPY,
    WZ_TOWER_XOR,
    WZ_TOWER_AND,
    WZ_TOWER_NOT,
    WZ_TOWER_POPCOUNT,
    WZ_TOWER_INNER_PRODUCT,
    WZ_TOWER_MAP, /* This and those after it work on elements; those before, on bits. */
    WZ_TOWER_MUL,
    WZ_TOWER_INVERT,
    WZ_TOWER_POW
} wz_tower_op;

static inline unsigned wz_tower_operands(wz_tower_op op)
{
    bool two = op == WZ_TOWER_XOR || op == WZ_TOWER_AND || op == WZ_TOWER_INNER_PRODUCT ||
               op == WZ_TOWER_MUL;
    return two ? 2 : 1;
}

static inline bool wz_tower_counts(wz_tower_op op)
{
    return op == WZ_TOWER_POPCOUNT || op == WZ_TOWER_INNER_PRODUCT;
}

/* An array is on the device if its span has a buffer, and on the host if not. */
typedef struct {
    const uint8_t *host;
    wz_span span;
} wz_tower_operand;

typedef struct {
    wz_tower_op op;
    wezk_tower tower;    /* for packed bits, any with a width of 8 */
    size_t bytes;        /* in each array */
    unsigned spare_bits; /* at the top of the last byte of packed bits */
    wz_tower_operand operands[2];
    uint8_t *out;
    wz_span out_span;

    uint64_t *total;         /* for the two counts, which have no `out` */
    wz_tower_value exponent; /* for WZ_TOWER_POW */
    const wz_tower_map *map; /* for WZ_TOWER_MAP */
} wz_tower_job;

/* The bits of each byte of a word that belong to an element. */
static inline uint64_t wz_tower_byte_mask(unsigned bits)
{
    return bits >= 8 ? UINT64_MAX : UINT64_MAX / 0xff * ((1U << bits) - 1);
}

wezk_status wz_tower_check_basis(wz_error *error, wezk_tower_basis basis);

/* For an estimate: the seconds that this CPU takes for a 128-bit product, on one thread. */
double wz_tower_product_seconds(wezk_context *ctx);

wezk_status wz_tower_cpu(wezk_context *ctx, const wz_tower_job *job);
wezk_status wz_tower_gpu(wezk_context *ctx, wz_gpu *gpu, const wz_tower_job *job);

#endif
