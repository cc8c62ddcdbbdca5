/* The number-theoretic transform over a curve's scalar field, and Groth16's H polynomial.
 *
 * Arrays are scalars as in curve.h. Those in host memory must be below r, or the call returns
 * WEZK_ERR_FORMAT; those in a device buffer are taken modulo r. An output is undefined after a
 * failure. Besides the statuses listed, a call may return WEZK_ERR_ARGUMENT, WEZK_ERR_MEMORY or
 * WEZK_ERR_DEVICE. Threads: as for the context. */
#ifndef WEZK_NTT_H
#define WEZK_NTT_H

#include "buffer.h"
#include "curve.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A domain: the n = 2^log_n points shift * root^j. */
typedef struct wezk_ntt_plan wezk_ntt_plan;

typedef struct {
    size_t size;
    /* Of order exactly n. NULL is 5^((r - 1) / n), as in snarkjs; see wezk_ntt_root for others. */
    const wezk_scalar *root;
    const wezk_scalar *shift; /* not 0; NULL is 1 */
} wezk_ntt_options;

/* generator^((r - 1) / 2^log_n). bellman's roots come from 7.
 * Returns WEZK_OK, or WEZK_ERR_ARGUMENT if that does not have order 2^log_n. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ntt_root(wezk_context *ctx, wezk_scalar *root,
                                                 wezk_curve curve, uint64_t generator,
                                                 unsigned log_n);

/* Make a plan, for log_n from 0 to 28. The first transform of each kind on the GPU builds its
 * tables there, and later ones reuse them. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ntt_plan_create(wezk_context *ctx, wezk_ntt_plan **plan,
                                                        wezk_curve curve, unsigned log_n,
                                                        const wezk_ntt_options *options);

/* On a GPU this also wipes and frees the working memory of its transforms, and the context's own.
 * Other objects keep what they need of theirs. */
WEZK_API void wezk_ntt_plan_destroy(wezk_ntt_plan *plan);

/* The engine of the plan's latest transform, since each chooses its own; WEZK_ENGINE_NONE before
 * the first. */
WEZK_API wezk_engine wezk_ntt_plan_engine(const wezk_ntt_plan *plan);

/* Flags for wezk_ntt. A transform is fastest with exactly one side in bit-reversed order. */
enum {
    WEZK_NTT_FORWARD = 0, /* from a polynomial's coefficients to its values on the domain */
    WEZK_NTT_INVERSE = 1, /* and back */
    WEZK_NTT_INPUT_REVERSED = 2,
    WEZK_NTT_OUTPUT_REVERSED = 4
};

/* Transform each of `count` consecutive arrays of n scalars; `count` may be 0. The transform is
 * linear, so scalars in Montgomery form stay in it.
 *
 * out  the same array as `in`, or one that does not overlap it.
 *
 * Returns WEZK_OK or WEZK_ERR_FORMAT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ntt(wezk_context *ctx, wezk_output out, wezk_ntt_plan *plan,
                                            unsigned flags, wezk_input in, size_t count);

typedef enum {
    WEZK_H_VALUES = 0,      /* a * b - c on the plan's domain, which a .zkey's H points take */
    WEZK_H_COEFFICIENTS = 1 /* of (a * b - c) / (x^n - 1), which bellman's take */
} wezk_h_form;

/* The H polynomial, from the values of a, b and c at the powers of the plan's root. The plan's
 * shift must not be one of those; a .zkey's is the root for log_n + 1. Every array has n scalars in
 * natural order, and `out` may be any of the inputs. Returns WEZK_OK or WEZK_ERR_FORMAT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_h_polynomial(wezk_context *ctx, wezk_output out,
                                                     wezk_ntt_plan *plan, wezk_h_form form,
                                                     wezk_input a, wezk_input b, wezk_input c);

#ifdef __cplusplus
}
#endif

#endif
