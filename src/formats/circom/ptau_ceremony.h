/* What a ceremony needs of a .ptau beyond what a setup does: its lists of points and its records,
 * and writing one. */
#ifndef WZ_FORMATS_CIRCOM_PTAU_CEREMONY_H
#define WZ_FORMATS_CIRCOM_PTAU_CEREMONY_H

#include "ceremony/powers/verify.h"
#include "formats/circom/ptau.h"

/* ---- Reading ---- */

/* Check both powers, and read the records and test their points. Free history->records after a
 * failure too. There is room for one more. */
wezk_status wz_ptau_read_history(wezk_context *ctx, wz_powers_history *history,
                                 const wz_ptau *ptau);

/* Whether it has contributions and all are beacons, so that its secrets are public. It reads no
 * further than the first record that is not, and tests no point. */
wezk_status wz_ptau_has_only_beacons(wz_error *error, bool *only_beacons, const wz_ptau *ptau);

/* The lists, as far as a `power` of at most the file's own takes them. */
wezk_status wz_ptau_find_powers(wz_powers_of_tau *powers, wz_error *error, const wz_ptau *ptau,
                                unsigned power);

/* The Lagrange blocks that a prepared file has for a list. Block k has 2^k points, except that the
 * top one may be there twice. */
unsigned wz_ptau_blocks(const wz_ptau *ptau, wz_power_list list);
wz_point_list wz_ptau_block(const wz_ptau *ptau, wz_power_list list, unsigned k);

/* ---- Writing, in this order ---- */

typedef enum { WZ_PTAU_WITHOUT_POINTS, WZ_PTAU_UNPREPARED, WZ_PTAU_PREPARED } wz_ptau_contents;

void wz_put_ptau_header(wz_output *output, const wz_curve *curve, unsigned power,
                        unsigned ceremony_power, wz_ptau_contents contents);

/* The start of a list's section, which its points follow. */
void wz_put_list_start(wz_output *output, const wz_curve *curve, unsigned power,
                       wz_power_list list);

void wz_put_ptau_history(wz_output *output, const wz_curve *curve,
                         const wz_powers_history *history);

/* The start of a list's section of Lagrange points, which all of its blocks follow. */
void wz_put_blocks_start(wz_output *output, const wz_curve *curve, unsigned power,
                         wz_power_list list);

/* A wz_run_fn that stores a run's points in a wz_output. */
wezk_status wz_put_stored_run(void *output, const wz_run *run);

/* Where a list's points start in what those calls write. For WZ_POWER_LISTS, where the records do.
 */
uint64_t wz_ptau_list_offset(const wz_curve *curve, unsigned power, wz_power_list list);

#endif
