/* Verifying powers of tau with their history. */
#ifndef WZ_CEREMONY_POWERS_VERIFY_H
#define WZ_CEREMONY_POWERS_VERIFY_H

#include "ceremony/powers/audit.h"
#include "ceremony/powers/record.h"

/* Contribution k is records[k], from 1 to `count`, and records[0] is from wz_first_record. */
typedef struct {
    wz_powers_record *records;
    size_t count;
} wz_powers_history;

/* Each call returns WEZK_ERR_INVALID with the contribution or the list that is at fault. */

/* Each record follows from the one before. */
wezk_status wz_verify_powers_records(wezk_context *ctx, const wz_curve *curve,
                                     const wz_powers_history *history);

/* There is a contribution, and no secret ends as 1. */
wezk_status wz_verify_powers_secrets(wezk_context *ctx, const wz_curve *curve,
                                     const wz_powers_history *history);

/* Each beacon gives its record's key. This can take hours, so it is best done last. */
wezk_status wz_verify_powers_beacons(wezk_context *ctx, const wz_curve *curve,
                                     const wz_powers_history *history);

/* Audit the five lists against the last record. If they are `whole`, and not cut down from a larger
 * ceremony, they must give its two hashes too. */
wezk_status wz_verify_powers(wz_audit *audit, const wz_powers_history *history, bool whole);

#endif
