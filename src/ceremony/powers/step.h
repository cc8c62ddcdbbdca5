/* One step of the ceremony: the pass over the points that applies a contribution's secrets, or that
 * takes in someone else's response. Either way it hashes the new points and verifies them. */
#ifndef WZ_CEREMONY_POWERS_STEP_H
#define WZ_CEREMONY_POWERS_STEP_H

#include "ceremony/powers/record.h"

typedef struct {
    const wz_powers_of_tau *powers; /* before the secrets, or if those are NULL, after them */
    const wz_secrets *secrets;
    const wz_powers_record *before;
    bool heads_are_recorded; /* if not, those in `before` are ignored, as a challenge has none */
    wz_snarkjs_pieces pieces;

    /* Takes each run of new points, and its compressed bytes. It may be NULL. */
    wezk_status (*put)(void *user, wz_power_list list, const wz_run *run,
                       const uint8_t *compressed);
    void *user;
} wz_powers_step;

/* Given the record's key, fill in its heads, its hash state and its response hash.
 * WEZK_ERR_INVALID says what is wrong with the points that were read. */
wezk_status wz_take_powers_step(wezk_context *ctx, wz_powers_record *record,
                                const wz_powers_step *step);

/* Seed a generator as the record's origin says, draw its key, and take the step with its secrets.
 */
wezk_status wz_contribute_to_powers(wezk_context *ctx, wz_powers_record *record,
                                    wz_powers_step step, const wezk_contribution_options *options);

#endif
