/* bellman's parameters, verifying keys and proofs, all on BLS12-381. They have no magic number.
 *
 * A verifying key is the six fixed points and the list IC. Parameters go on with the lists h, l, a,
 * b_g1 and b_g2, and perhaps a ceremony's record. A list is a big-endian count and its points. */
#ifndef WZ_FORMATS_BELLMAN_BELLMAN_H
#define WZ_FORMATS_BELLMAN_BELLMAN_H

#include "formats/stream.h"
#include "groth16/circuit/circuit.h"
#include "groth16/key.h"

enum { WZ_BELLMAN_PROOF_BYTES = 192 };

/* What a file of `total` bytes is, from its first `length`: a proof; and for a key, which starts
 * as in exchange.h, whether it ends after the verifying key. */
bool wz_bellman_is_proof(const uint8_t *head, uint64_t total);
bool wz_bellman_is_vkey(const uint8_t *head, size_t length, uint64_t total);

/* The state of a source that decodes a list as it is read. */
typedef struct {
    const wz_group *g;
    const char *name;
    wz_source stored;
    uint32_t count;
    /* For a list that leaves wires out: how many of its points come before each wire's, and before
     * the end. Wires left out, and places past the end of a list, read as infinity. */
    const uint32_t *rank;
} wz_bellman_list;

/* `length` bytes of packed points. */
wz_source wz_bellman_source(const wz_bellman_list *list, uint64_t length);

/* What a key's sources read through, so it must not move. Zeroed, it holds nothing. */
typedef struct {
    wz_bellman_list ic, queries[WZ_QUERIES];
    uint32_t *ranks[2]; /* of A and B */
    wz_term *terms;
} wz_bellman;

/* Read a verifying key, alone or at the start of parameters. */
wezk_status wz_bellman_read_vkey(wz_bellman *file, wz_error *error, wz_key_data *key,
                                 const wz_source *source);

/* Read that and find the other lists, which gives the key's counts but not yet its sources. */
wezk_status wz_bellman_read_parameters(wz_bellman *file, wz_error *error, wz_key_data *key,
                                       const wz_source *source);

/* Complete such a key from the circuit or the densities in the options. */
wezk_status wz_bellman_attach(wezk_context *ctx, wz_bellman *file, wz_key_data *key,
                              const wezk_key_options *options);
void wz_bellman_free(wz_bellman *file);

wezk_status wz_bellman_write_vkey(wezk_context *ctx, wezk_sink out, const wezk_vkey *vkey);

/* Reading leaves subgroups to the verifier. Encoding checks each point, as y would be lost. */
wezk_status wz_bellman_read_proof(wz_error *error, wezk_proof *proof, const wz_source *source);
wezk_status wz_bellman_encode_proof(wz_error *error, uint8_t *bytes, const wezk_proof *proof);

/* WEZK_ERR_ARGUMENT for any curve but BLS12-381. */
wezk_status wz_bellman_has_curve(wz_error *error, const wz_curve *curve);

#endif
