/* Where a contribution comes from: its maker's name, and either secret randomness or a beacon. */
#ifndef WZ_CEREMONY_ORIGIN_H
#define WZ_CEREMONY_ORIGIN_H

#include "ceremony/generator.h"
#include "context/context.h"

/* What the tail of a record holds, in either phase. Zeroed, it is an unnamed secret contribution.
 */
typedef struct {
    bool is_named, is_beacon;
    uint8_t name_length, beacon_length, beacon_exponent;
    uint8_t name[UINT8_MAX], beacon[WEZK_MAX_BEACON_BYTES];
} wz_origin;

/* Copy and check a caller's options, and make their origin. Unless `takes_beacon`, one is refused.
 */
wezk_status wz_read_contribution_options(wz_error *error, wezk_contribution_options *options,
                                         wz_origin *origin, const wezk_contribution_options *given,
                                         bool takes_beacon);

/* `status`, with the reason, for a beacon that is empty or has an exponent out of range. */
wezk_status wz_check_beacon(wz_error *error, wezk_status status, size_t length, uint32_t exponent);

/* Seed the generator of a new contribution: from its beacon, or else from the context's random
 * bytes and the options' entropy. The caller wipes it. */
wezk_status wz_seed_contribution(wezk_context *ctx, wz_generator *generator,
                                 const wz_origin *origin, const wezk_contribution_options *options);

/* The same for a beacon alone. It reports progress, since a large exponent takes hours. */
wezk_status wz_seed_beacon(wezk_context *ctx, wz_generator *generator, const wz_origin *origin);

/* A public description with this number, name and beacon, and hashes of zero. */
wezk_contribution wz_describe_origin(const wz_origin *origin, size_t number);

/* A history of `count` zeroed contributions, or NULL when memory runs out. */
wezk_history *wz_history_create(size_t count);

/* Put "contribution 3 (Alice): " before the message. */
void wz_blame_contribution(wz_error *error, const wz_origin *origin, size_t number);

#endif
