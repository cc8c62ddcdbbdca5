/* A challenge is the hash of the last response, and then all of the points, uncompressed. */
#ifndef WZ_CEREMONY_POWERS_CHALLENGE_H
#define WZ_CEREMONY_POWERS_CHALLENGE_H

#include "ceremony/powers/powers.h"

typedef struct {
    wezk_status (*take)(void *user, const uint8_t *bytes, size_t length);
    void *user;
} wz_byte_taker;

/* Compute a challenge's hash. The bytes of its points also go to `also`, unless that is NULL. */
wezk_status wz_hash_challenge(wezk_context *ctx, wezk_ceremony_hash *digest,
                              const wezk_ceremony_hash *response, const wz_powers_of_tau *powers,
                              const wz_byte_taker *also);

#endif
