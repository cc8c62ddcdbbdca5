/* The binary tower fields GF(2) to GF(2^128), and vectors of packed bits.
 *
 * An element is a little-endian unsigned integer of bits / 8 bytes. One of 1, 2 or 4 bits has a
 * byte to itself, whose higher bits are ignored in operands and zero in results. An array is
 * `count` elements one after another; `count` is 1 for a single value, and may be 0.
 *
 * In the calls on arrays, `out` is the same array as an operand or does not overlap it, and is
 * undefined after a failure. They return WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_MEMORY,
 * WEZK_ERR_DEVICE or WEZK_ERR_CANCELLED. Their running time depends on the data.
 * Threads: as for the context. */
#ifndef WEZK_TOWER_H
#define WEZK_TOWER_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Two multiplications on one layout; docs/tower.md defines them. */
typedef enum {
    WEZK_TOWER_KURO = 0,  /* kuro's Rust library, which is nim-multiplication; not kuro's shader */
    WEZK_TOWER_BINIUS = 1 /* Binius's canonical tower */
} wezk_tower_basis;

typedef struct {
    wezk_tower_basis basis;
    uint32_t bits; /* 1, 2, 4, 8, 16, 32, 64 or 128 */
} wezk_tower;

/* ---- Field arithmetic, element by element ---- */

WEZK_API WEZK_MUST_USE wezk_status wezk_tower_add(wezk_context *ctx, wezk_output out,
                                                  wezk_tower field, wezk_input a, wezk_input b,
                                                  size_t count);
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_mul(wezk_context *ctx, wezk_output out,
                                                  wezk_tower field, wezk_input a, wezk_input b,
                                                  size_t count);
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_square(wezk_context *ctx, wezk_output out,
                                                     wezk_tower field, wezk_input a, size_t count);

/* Zero has no inverse, and gives zero. No other element does. */
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_invert(wezk_context *ctx, wezk_output out,
                                                     wezk_tower field, wezk_input a, size_t count);

/* Square `times` times. With bits - 1 this is the square root. */
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_frobenius(wezk_context *ctx, wezk_output out,
                                                        wezk_tower field, uint64_t times,
                                                        wezk_input a, size_t count);

/* Raise every element to one exponent, a little-endian integer. 0^0 is 1. */
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_pow(wezk_context *ctx, wezk_output out,
                                                  wezk_tower field, const uint8_t exponent[16],
                                                  wezk_input a, size_t count);

/* Carry elements of `field` to the basis `to`, by an isomorphism that keeps each width. */
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_convert(wezk_context *ctx, wezk_output out,
                                                      wezk_tower field, wezk_tower_basis to,
                                                      wezk_input a, size_t count);

/* ---- Packed bits ----
 *
 * Bit i of a vector is bit i % 8 of byte i / 8. A vector has any number of `bits`; what is left of
 * its last byte is ignored in operands and zero in results. */

WEZK_API WEZK_MUST_USE wezk_status wezk_packed_xor(wezk_context *ctx, wezk_output out, wezk_input a,
                                                   wezk_input b, uint64_t bits);
WEZK_API WEZK_MUST_USE wezk_status wezk_packed_and(wezk_context *ctx, wezk_output out, wezk_input a,
                                                   wezk_input b, uint64_t bits);
WEZK_API WEZK_MUST_USE wezk_status wezk_packed_not(wezk_context *ctx, wezk_output out, wezk_input a,
                                                   uint64_t bits);
WEZK_API WEZK_MUST_USE wezk_status wezk_packed_popcount(wezk_context *ctx, uint64_t *total,
                                                        wezk_input a, uint64_t bits);

/* The number of positions that are set in both vectors, not reduced modulo 2. */
WEZK_API WEZK_MUST_USE wezk_status wezk_packed_inner_product(wezk_context *ctx, uint64_t *total,
                                                             wezk_input a, wezk_input b,
                                                             uint64_t bits);

/* ---- The caller's own WGSL ----
 *
 * The text may use the functions that docs/tower.md lists, such as f2_128_mul, which multiply in
 * `basis`. Each call compiles it anew and runs it once on the GPU; nothing stops an endless loop.
 *
 * Both return WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. Text that does not
 * compile is WEZK_ERR_ARGUMENT, with the compiler's message and the text's own line numbers, and
 * leaves the context usable. */

/* Evaluate one expression. Elements 0 to 3 of its value are the words of `out`, lowest first. */
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_eval_wgsl(wezk_context *ctx, uint8_t out[16],
                                                        wezk_tower_basis basis,
                                                        const char *expression);

/* Run a list of statements in a single invocation. They see `out`, an array<u32> of `words` zeros,
 * at most 2^25. With 0 words they are only compiled. */
WEZK_API WEZK_MUST_USE wezk_status wezk_tower_run_wgsl(wezk_context *ctx, uint32_t *out,
                                                       size_t words, wezk_tower_basis basis,
                                                       const char *body);

#ifdef __cplusplus
}
#endif

#endif
