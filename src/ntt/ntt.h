/* Number-theoretic transforms over a scalar field, and the H polynomial that Groth16 makes of them.
 * Roots and shifts are in Montgomery form. */
#ifndef WZ_NTT_NTT_H
#define WZ_NTT_NTT_H

#include "context/context.h"
#include "field/field.h"

/* The points shift * root^j for j < 2^log_n. */
typedef struct {
    const wz_field *field;
    unsigned log_n;
    wz_scalar root;  /* of order exactly 2^log_n */
    wz_scalar shift; /* not zero; one for the subgroup itself */
} wz_domain;

/* Forward takes a polynomial's coefficients to its values on the domain, and inverse takes them
 * back. Both are linear, so the data may be plain or in Montgomery form, and stays so. */
typedef struct {
    wz_domain domain;
    bool inverse;
    bool input_reversed, output_reversed; /* in bit-reversed order */
} wz_transform;

/* From the values of a, b and c on the subgroup of `coset.root`, in natural order, the polynomial
 * a * b - c: either its values on the coset (a zkey's H scalars) or, if `divide` is set, the
 * coefficients of its quotient by x^n - 1 (bellman's). Plain, and in natural order. */
typedef struct {
    wz_domain coset; /* disjoint from the subgroup */
    bool divide;
} wz_quotient;

/* Transform `batch` consecutive arrays in place. */
wezk_status wz_ntt_cpu(wezk_context *ctx, const wz_transform *transform, wz_scalar *data,
                       size_t batch);

/* a, b and c are in Montgomery form and are overwritten; the result replaces a. */
wezk_status wz_quotient_cpu(wezk_context *ctx, const wz_quotient *quotient, wz_scalar *a,
                            wz_scalar *b, wz_scalar *c);

/* Its two halves. The first takes each of `count` arrays from its values on the subgroup to those
 * on the coset, and the second goes on from there. */
wezk_status wz_extend_cpu(wezk_context *ctx, const wz_domain *coset, wz_scalar *const *data,
                          size_t count, wz_stretch stretch);
wezk_status wz_extended_quotient_cpu(wezk_context *ctx, const wz_quotient *quotient, wz_scalar *a,
                                     const wz_scalar *b, const wz_scalar *c);

void wz_ntt_list_kernels(wz_catalogue *catalogue);

#endif
