/* Random combinations of points, by which one equation stands for a whole list of them.
 *
 * The weights are the powers of one fresh random z. A false list of n points then passes with a
 * chance of at most n / r, under 2^-220. Unlike independent weights, these need no memory, and so
 * does their NTT, which is a geometric series. */
#ifndef WZ_CEREMONY_COMBINATION_H
#define WZ_CEREMONY_COMBINATION_H

#include "ceremony/runs.h"

/* In Montgomery form. Whoever made the points must not be able to predict it. */
wezk_status wz_draw_weight(wezk_context *ctx, const wz_field *fr, wz_scalar *z);

/* base^exponent, in Montgomery form like the base. */
wz_scalar wz_scalar_power(const wz_field *fr, const wz_scalar *base, uint64_t exponent);

/* Add z^j times each point j of a list to `sum`, for those in this run. */
wezk_status wz_add_powers(wz_runner *runner, wz_point *sum, const wz_run *run, const wz_scalar *z);

/* The NTT over `root` of 1, z, z^2 and so on for `terms` terms, and then zeros. Its entry j is the
 * sum of (z * root^j)^i over i < terms. */
typedef struct {
    wz_scalar z, root;
    uint64_t terms;
} wz_spectrum;

/* Add entry j of the spectrum times each point j of a list to `sum`, for those in this run. */
wezk_status wz_add_spectrum(wz_runner *runner, wz_point *sum, const wz_run *run,
                            const wz_spectrum *spectrum);

#endif
