/* The two lists of a key that are divided by its delta: the C query, and the H query.
 *
 * H has two forms. A .zkey has n *values*, one for each point of a coset, which has the shift eta
 * and the root w. bellman has n - 1 *powers*, tau^i * (tau^n - 1) / delta, and power i is
 * -2 * eta^i times the sum of w^(ij) * value j. No proof depends on what that gives for i = n - 1,
 * so two lists of values count as the same if their powers are.
 *
 * Lists are compared by a *fingerprint*: the sum of z^i times point i, for a random z as in
 * combination.h. The fingerprint of H is that of its powers, in whichever form it comes. */
#ifndef WZ_CEREMONY_KEY_QUERIES_H
#define WZ_CEREMONY_KEY_QUERIES_H

#include "ceremony/combination.h"

wezk_status wz_fingerprint(wz_runner *runner, wz_point *print, const wz_point_list *list,
                           const wz_scalar *z);
wezk_status wz_fingerprint_values(wz_runner *runner, wz_point *print, const wz_point_list *values,
                                  const wz_domain *coset, const wz_scalar *z);

/* A list's fingerprint, with the delta in G2 of the key that it is from. */
typedef struct {
    wz_point print;
    wz_affine delta;
} wz_divided;

/* Whether both come from one list, each divided by its own delta. */
bool wz_same_but_for_delta(const wz_curve *curve, const wz_divided *a, const wz_divided *b);

/* What one contribution does to such a list. */
typedef struct {
    wz_powers inverse;                   /* every scalar is 1 / x, which is secret */
    wz_affine delta_before, delta_after; /* in G2 */
} wz_division;

/* Test each run of a list, divide it and pass it to `take`. The result is checked as a whole, after
 * the last run, and is WEZK_ERR_DEVICE if it is wrong. */
wezk_status wz_divide_list(wz_runner *runner, const wz_point_list *list,
                           const wz_division *division, wz_run_fn take, void *user);

/* Turn n tested points from one form of H into the other, in place. Among powers the last is a
 * spare. The result is checked by its fingerprint, and is WEZK_ERR_DEVICE if it is wrong. */
typedef enum { WZ_TO_POWERS, WZ_TO_VALUES } wz_h_direction;
wezk_status wz_convert_h(wz_runner *runner, uint64_t *points, const wz_domain *coset,
                         wz_h_direction direction);

/* The work of that, for a job's plan. */
wz_points_counts wz_convert_h_work(const wz_domain *coset);

#endif
