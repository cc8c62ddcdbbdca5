/* The files that phase 1 exchanges with a contributor. They have no header, and their size gives
 * their power. A challenge is the last response's hash and the points, uncompressed. A response is
 * the challenge's hash, the new points, compressed, and the key. */
#ifndef WZ_FORMATS_CIRCOM_PTAU_EXCHANGE_H
#define WZ_FORMATS_CIRCOM_PTAU_EXCHANGE_H

#include "ceremony/powers/record.h"
#include "formats/file.h"
#include "formats/stream.h"

typedef struct {
    wezk_ceremony_hash previous; /* the hash that it starts with */
    wz_powers_of_tau powers;
    wz_public_key key; /* a response's, with its points tested */
} wz_ptau_exchange;

/* Nothing tells these files from other data but their size, so open them as any kind. */
wezk_status wz_challenge_read(wz_ptau_exchange *challenge, wz_error *error, const wz_file *file,
                              const wz_curve *curve);
wezk_status wz_response_read(wz_ptau_exchange *response, wz_error *error, const wz_file *file,
                             const wz_curve *curve, unsigned power);

/* Whether the source has the size of some response, and ends with a key. */
bool wz_is_response(const wz_source *source);

/* The end of a response. */
void wz_put_response_key(wz_output *output, const wz_curve *curve, const wz_public_key *key);

#endif
