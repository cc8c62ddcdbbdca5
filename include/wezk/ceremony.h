/* Trusted-setup ceremonies, in snarkjs's files: what both phases share, and the first phase, which
 * makes powers of tau (.ptau) for every circuit up to a size. docs/ceremony.md has the steps.
 *
 * Every call tests each point that it reads, and checks its own result before the file appears. A
 * callback or pipe gets its bytes earlier, so discard them unless the call returns WEZK_OK. Memory
 * does not grow with the files, except where a call says so. Long calls report progress.
 *
 * WEZK_ERR_FORMAT means a damaged file or a point outside its group, and WEZK_ERR_INVALID a check
 * that does not hold. Any call may return those, WEZK_ERR_ARGUMENT, WEZK_ERR_IO, WEZK_ERR_MEMORY or
 * WEZK_ERR_DEVICE. Threads: as for the context. */
#ifndef WEZK_CEREMONY_H
#define WEZK_CEREMONY_H

#include "core.h"
#include "curve.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Contributions, in either phase ---- */

enum {
    WEZK_CEREMONY_HASH_BYTES = 64,
    WEZK_MAX_BEACON_BYTES = 255,
    WEZK_MIN_BEACON_EXPONENT = 10,
    WEZK_MAX_BEACON_EXPONENT = 42 /* which already takes days, for every verifier too */
};

/* A BLAKE2b-512 hash. */
typedef struct {
    uint8_t bytes[WEZK_CEREMONY_HASH_BYTES];
} wezk_ceremony_hash;

typedef struct {
    size_t size;
    const char *name; /* UTF-8, for the record, which keeps 64 UTF-16 units of it; may be NULL */

    /* Mixed with 64 bytes of the context's generator to make the secrets; may be empty. */
    const void *entropy;
    size_t entropy_length;

    /* Unless this is NULL, the contribution is a beacon: its "secrets" are public, and come from
     * hashing these 1 to 255 bytes 2^beacon_exponent times. */
    const void *beacon;
    size_t beacon_length;
    uint32_t beacon_exponent;

    /* For wezk_ptau_import_response: write only the records, which is enough for the next import.
     */
    bool no_points;
} wezk_contribution_options;

/* What is public about a contribution. No release will change its size. */
typedef struct {
    uint32_t number; /* its place in the ceremony, from 1; 0 where it has none */

    /* What its maker publishes, and later finds in the history: the response hash in phase 1, and
     * the contribution hash in phase 2. */
    wezk_ceremony_hash hash;
    /* What it was made for: the challenge hash in phase 1, and the circuit hash in phase 2. */
    wezk_ceremony_hash challenge;
    /* In phase 1, the hash of the response before it and of the challenge after it. */
    wezk_ceremony_hash previous_response, next_challenge;

    /* No hash covers the name, so anyone who passes the file on can change it. Here it is UTF-8,
     * with '?' for each byte that is not, or that controls a terminal or the text's direction. */
    char name[256];
    uint32_t beacon_exponent, beacon_length; /* 0 unless it is a beacon */
    uint8_t beacon[WEZK_MAX_BEACON_BYTES];
} wezk_contribution;

/* The contributions to a file that has been verified. The library owns it; later releases may add
 * members at the end. */
typedef struct {
    wezk_contribution *contributions; /* the oldest first */
    size_t count;                     /* at least 1 */
    bool only_beacons;                /* then anyone can work out the secrets, and forge proofs */
    bool prepared;                    /* powers of tau that are ready for wezk_setup */
} wezk_history;

WEZK_API void wezk_history_destroy(wezk_history *history);

/* ---- Phase 1 ----
 *
 * An output that points to a wezk_contribution or a wezk_history may be NULL, and holds a result
 * only after WEZK_OK. */

enum { WEZK_MAX_PTAU_POWER = 28 };

/* Start a ceremony for circuits of up to 2^power rows, with `power` from 1 to 28. The one hash that
 * matters in `start` is its next challenge. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_new(wezk_context *ctx, wezk_sink out,
                                                 wezk_contribution *start, wezk_curve curve,
                                                 uint32_t power);

/* Write `old` with one more contribution, or a beacon. The secrets are wiped before it returns. A
 * sink that is no file must be copied in memory, and takes at most 2 GiB. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_contribute(wezk_context *ctx, wezk_sink out,
                                                        wezk_contribution *made, wezk_source old,
                                                        const wezk_contribution_options *options);

/* Check every contribution and every point. Only WEZK_OK means that the file is sound, and then it
 * is safe if any one maker of a contribution that is no beacon has destroyed their secrets. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_verify(wezk_context *ctx, wezk_history **history,
                                                    wezk_source ptau);

/* Add the points that wezk_setup needs. It takes the memory of 2^power points of G2. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_prepare(wezk_context *ctx, wezk_sink out,
                                                     wezk_source ptau);

/* Complete a file that was prepared in the layout of 2020, with the same memory. Any other prepared
 * file keeps its points. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_convert(wezk_context *ctx, wezk_sink out,
                                                     wezk_source ptau);

/* The power of a file, from its header. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_power(wezk_context *ctx, uint32_t *power,
                                                   wezk_source ptau);

/* Cut a prepared file down to a lower power. The result verifies, and takes no contributions. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_truncate(wezk_context *ctx, wezk_sink out,
                                                      wezk_source ptau, uint32_t power);

/* ---- Phase 1 by challenge and response, which other ceremonies' tools speak too ---- */

/* Write the challenge that follows the `last` contribution, whose number is 0 in a new file. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_export_challenge(wezk_context *ctx, wezk_sink out,
                                                              wezk_contribution *last,
                                                              wezk_source ptau);

/* Write a response to a challenge. It has no room for a name, and cannot be a beacon. The number
 * and the next challenge in `made` are zero, and the previous response is as the challenge claims.
 */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_respond(wezk_context *ctx, wezk_sink out,
                                                     wezk_contribution *made, wezk_curve curve,
                                                     wezk_source challenge,
                                                     const wezk_contribution_options *options);

/* Verify a response to the challenge of `old`, and write `old` with that contribution. Of the
 * options it takes `name`, and `no_points`, which leaves the next challenge in `made` zero. */
WEZK_API WEZK_MUST_USE wezk_status wezk_ptau_import_response(
    wezk_context *ctx, wezk_sink out, wezk_contribution *made, wezk_source old,
    wezk_source response, const wezk_contribution_options *options);

#ifdef __cplusplus
}
#endif

#endif
