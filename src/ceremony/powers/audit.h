/* An audit shows, from one pass over the points, that they are powers of tau and that the Lagrange
 * points belong to them. Verifying makes one, and so does each command of what it writes.
 *
 * For each list it takes S, the sum of z^j * P_j. Without its first term that is z * tau times what
 * it is without its last. And its first d terms equal the block of size d, weighted by the NTT of
 * the powers of z. */
#ifndef WZ_CEREMONY_POWERS_AUDIT_H
#define WZ_CEREMONY_POWERS_AUDIT_H

#include "ceremony/powers/powers.h"

typedef struct {
    wz_point sum;
    wz_point prefixes[WEZK_MAX_PTAU_POWER + 2]; /* the sum of the first 2^k terms, or of all */
    wz_affine first, last;
} wz_list_audit;

typedef struct {
    wz_runner *runner;
    const wz_powers_of_tau *powers; /* for the sizes and names of the lists */
    bool with_blocks;
    wz_scalar z;
    wz_heads heads;
    wz_list_audit lists[WZ_POWER_LISTS];
} wz_audit;

wezk_status wz_audit_start(wz_audit *audit, wz_runner *runner, const wz_powers_of_tau *powers,
                           bool with_blocks);

/* Take the runs of each list in order. Their points have been tested. */
wezk_status wz_audit_run(wz_audit *audit, wz_power_list list, const wz_run *run);

/* Read and take one of the audit's own lists. Each run also goes to `also`, unless that is NULL. */
wezk_status wz_audit_list(wz_audit *audit, wz_power_list list, wz_run_fn also, void *user);

/* After all five lists: WEZK_ERR_INVALID, naming the list, unless they are powers of tau. They must
 * have the `recorded` heads too, unless that is NULL. */
wezk_status wz_audit_finish(const wz_audit *audit, const wz_heads *recorded);

/* After that, check the block of 2^log_size Lagrange points of a list, and pass its runs to `also`.
 * They are read from `stored`. */
typedef struct {
    wz_power_list list;
    unsigned log_size;
    wz_run_fn also;
    void *user;
} wz_block;

wezk_status wz_audit_stored_block(const wz_audit *audit, wz_block block,
                                  const wz_point_list *stored);

/* The same for a block that is computed from the powers, in `room` for all of its points. */
wezk_status wz_audit_new_block(const wz_audit *audit, wz_block block, uint64_t *room);

/* The same for all blocks up to the `last` at once, in room for twice its points. */
wezk_status wz_audit_first_new_blocks(const wz_audit *audit, wz_block last, uint64_t *room);

#endif
