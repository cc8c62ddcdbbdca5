/* A contribution's response hash covers its challenge hash, its points compressed, and its key. A
 * record holds not the hash but BLAKE2b's state just before the key, in snarkjs's layout. */
#ifndef WZ_CEREMONY_POWERS_RESPONSE_HASH_H
#define WZ_CEREMONY_POWERS_RESPONSE_HASH_H

#include "ceremony/powers/powers.h"

typedef struct {
    uint8_t block[128];
    uint64_t chain[8];
    uint64_t compressed, waiting; /* bytes before the block, and in it */
    uint64_t unused;
} wz_hash_state;

/* The end of the state's block is never read, but snarkjs leaves old input there, and equal files
 * need the same. It hashes each list in pieces, and keeps the latest whole block in which a piece
 * ended. A piece has as many points as fit in `bytes` in this encoding. Zero will do where
 * the state is not stored. */
typedef struct {
    uint32_t bytes;
    wz_encoding encoding;
} wz_snarkjs_pieces;

typedef struct {
    wz_blake2b hash;
    wz_snarkjs_pieces pieces;
    bool piece_has_ended; /* in the current block */
    uint8_t stale[128];
} wz_response_hasher;

void wz_response_start(wz_response_hasher *hasher, const wezk_ceremony_hash *challenge,
                       wz_snarkjs_pieces pieces);

/* Hash the compressed bytes of a run, from a list of `total` points. */
void wz_response_take(wz_response_hasher *hasher, const wz_run *run, const uint8_t *compressed,
                      uint64_t total);

wz_hash_state wz_response_state(const wz_response_hasher *hasher);

/* Take up a state, from a ceremony of this curve and power. False if no response leaves it so. */
bool wz_response_resume(wz_blake2b *hash, const wz_hash_state *state, const wz_curve *curve,
                        unsigned power);

#endif
