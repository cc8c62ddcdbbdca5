#include "ceremony/powers/response_hash.h"

_Static_assert(sizeof(wz_hash_state) == 216, "states are copied from and to files as they are");

static void take_bytes(wz_response_hasher *hasher, const uint8_t *bytes, size_t length)
{
    wz_blake2b *hash = &hasher->hash;
    size_t rest_of_block = sizeof hash->block - hash->filled;
    if (hasher->piece_has_ended && length >= rest_of_block) {
        wz_blake2b_update(hash, bytes, rest_of_block);
        memcpy(hasher->stale, hash->block, sizeof hasher->stale);
        hasher->piece_has_ended = false;
        bytes += rest_of_block;
        length -= rest_of_block;
    }
    wz_blake2b_update(hash, bytes, length);
}

void wz_response_start(wz_response_hasher *hasher, const wezk_ceremony_hash *challenge,
                       wz_snarkjs_pieces pieces)
{
    *hasher = (wz_response_hasher){
        .hash = wz_hash_after(challenge), .pieces = pieces, .piece_has_ended = true};
}

void wz_response_take(wz_response_hasher *hasher, const wz_run *run, const uint8_t *compressed,
                      uint64_t total)
{
    size_t size = wz_encoded_bytes(run->g, WZ_COMPRESSED);
    uint64_t piece = hasher->pieces.bytes / wz_encoded_bytes(run->g, hasher->pieces.encoding);
    if (piece == 0) piece = total;
    for (uint64_t at = run->first, end = at + run->count; at < end;) {
        uint64_t next = wz_min(wz_round_up(at + 1, piece), end);
        take_bytes(hasher, compressed + (at - run->first) * size, (size_t)(next - at) * size);
        hasher->piece_has_ended |= next % piece == 0 || next == total;
        at = next;
    }
}

wz_hash_state wz_response_state(const wz_response_hasher *hasher)
{
    const wz_blake2b *hash = &hasher->hash;
    wz_hash_state state = {.compressed = hash->length - hash->filled, .waiting = hash->filled};
    memcpy(state.block, hasher->stale, sizeof state.block);
    memcpy(state.block, hash->block, hash->filled);
    memcpy(state.chain, hash->state, sizeof state.chain);
    return state;
}

bool wz_response_resume(wz_blake2b *hash, const wz_hash_state *state, const wz_curve *curve,
                        unsigned power)
{
    uint64_t length = WEZK_CEREMONY_HASH_BYTES + wz_powers_bytes(curve, power, WZ_COMPRESSED);
    *hash = (wz_blake2b){.length = length, .filled = (length - 1) % sizeof hash->block + 1};
    memcpy(hash->block, state->block, sizeof hash->block);
    memcpy(hash->state, state->chain, sizeof hash->state);

    /* snarkjs writes only the low half of the count. */
    uint64_t compressed = length - hash->filled;
    return state->waiting == hash->filled &&
           (state->compressed == compressed || state->compressed == (uint32_t)compressed);
}
