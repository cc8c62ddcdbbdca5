/* Arrays on the CPU. Ranges are in bytes, and start at multiples of any element's size. */
#include <stdatomic.h>

#include "base/bits.h"
#include "tower/tower.h"

enum { TASKS_PER_ROUND = 1024 }; /* between reports of progress */

typedef struct {
    const wz_tower_job *job;
    const uint8_t *a, *b; /* b repeats a in an operation with one operand */
    uint64_t mask;
    size_t start;
    wz_tower_field field;
    _Atomic uint64_t total;
} work;

/* Inlined, so that the copies have a constant size. */
#define FIXED_SIZE static inline __attribute__((always_inline))

FIXED_SIZE wz_tower_value load(const work *w, const uint8_t *bytes, size_t size)
{
    wz_tower_value value = {0};
    memcpy(&value, bytes, size);
    value.low &= w->mask;
    return value;
}

FIXED_SIZE void run_elements(const work *w, size_t begin, size_t end, size_t size)
{
    const wz_tower_job *job = w->job;
    for (size_t at = begin; at < end; at += size) {
        wz_tower_value a = load(w, w->a + at, size);
        switch (job->op) {
        case WZ_TOWER_MUL: a = wz_tower_mul(&w->field, a, load(w, w->b + at, size)); break;
        case WZ_TOWER_INVERT: a = wz_tower_invert(&w->field, a); break;
        case WZ_TOWER_POW: a = wz_tower_pow(&w->field, a, job->exponent); break;
        default: a = wz_tower_map_apply(job->map, a); break;
        }
        memcpy(job->out + at, &a, size);
    }
}

static void element_range(void *user, size_t begin, size_t end)
{
    const work *w = user;
    begin += w->start, end += w->start;
    switch (w->job->tower.bits) {
    case 128: run_elements(w, begin, end, 16); break;
    case 64: run_elements(w, begin, end, 8); break;
    case 32: run_elements(w, begin, end, 4); break;
    case 16: run_elements(w, begin, end, 2); break;
    default: run_elements(w, begin, end, 1); break;
    }
}

/* Written out, because on plain x86-64 the compiler's built-in becomes a library call. */
static inline uint64_t popcount(uint64_t a)
{
    a -= a >> 1 & 0x5555555555555555;
    a = (a & 0x3333333333333333) + (a >> 2 & 0x3333333333333333);
    return ((a + (a >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/* Store the result's bits under `mask`, or return how many of them are set. */
FIXED_SIZE uint64_t run_word(const work *w, size_t at, size_t size, uint64_t mask)
{
    uint64_t a = 0, b = 0;
    memcpy(&a, w->a + at, size);
    memcpy(&b, w->b + at, size);
    wz_tower_op op = w->job->op;
    uint64_t word = mask & (op == WZ_TOWER_XOR ? a ^ b : op == WZ_TOWER_NOT ? ~a : a & b);
    if (wz_tower_counts(op)) return popcount(word);
    memcpy(w->job->out + at, &word, size);
    return 0;
}

static void bit_range(void *user, size_t begin, size_t end)
{
    work *w = user;
    size_t at = w->start + begin, last = w->job->bytes - 1;
    uint64_t total = 0;
    for (end += w->start; wz_min(end, last) - at >= 8; at += 8)
        total += run_word(w, at, 8, w->mask);
    for (; at < end; at++)
        total += run_word(w, at, 1, w->mask & 0xffU >> (at == last ? w->job->spare_bits : 0));
    w->total += total;
}

wezk_status wz_tower_cpu(wezk_context *ctx, const wz_tower_job *job)
{
    work w = {.job = job,
              .a = job->operands[0].host,
              .b = job->operands[wz_tower_operands(job->op) - 1].host,
              .mask = wz_tower_byte_mask(job->tower.bits)};
    if (job->op > WZ_TOWER_MAP) wz_tower_field_init(&w.field, job->tower);
    bool bitwise = job->op < WZ_TOWER_MAP;
    size_t grain = bitwise ? 1 << 18 : job->op == WZ_TOWER_POW ? 1 << 9 : 1 << 14;

    wezk_status status = WEZK_OK;
    while (w.start < job->bytes && status == WEZK_OK) {
        size_t length = wz_min(grain * TASKS_PER_ROUND, job->bytes - w.start);
        wz_parallel_ranges(ctx->pool, length, grain, bitwise ? bit_range : element_range, &w);
        w.start += length;
        status = wz_progress(ctx, "tower", w.start, job->bytes);
    }
    if (job->total) *job->total = w.total;
    return status;
}

enum { GAUGE_PRODUCTS = 128 };

static void multiply(const void *unused)
{
    (void)unused;
    wz_tower_field field;
    wz_tower_field_init(&field, (wezk_tower){.basis = WEZK_TOWER_BINIUS, .bits = 128});
    wz_tower_value x = {.low = 0x9e3779b97f4a7c15, .high = 0x85ebca6bc2b2ae35}, y = x;
    for (unsigned i = 0; i < GAUGE_PRODUCTS; i++) x = wz_tower_mul(&field, x, y);
}

double wz_tower_product_seconds(wezk_context *ctx)
{
    return wz_gauge_cpu(ctx, multiply, NULL) / (double)GAUGE_PRODUCTS;
}
