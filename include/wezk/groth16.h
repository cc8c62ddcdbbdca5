/* Groth16: load a key once, prove many times, verify, and read and write what snarkjs, rapidsnark
 * and bellman exchange. Files are recognised by their contents, and messages name them.
 *
 * Besides the statuses listed, a call may return WEZK_ERR_ARGUMENT or WEZK_ERR_MEMORY, and one that
 * has a source or a sink WEZK_ERR_IO. Threads: as for the context. */
#ifndef WEZK_GROTH16_H
#define WEZK_GROTH16_H

#include "circuit.h"
#include "core.h"
#include "curve.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wezk_key wezk_key;   /* a proving key, loaded on the CPU or the GPU */
typedef struct wezk_vkey wezk_vkey; /* a verifying key */

/* Each point starts its array, laid out as in curve.h. No release will change its size. */
typedef struct {
    wezk_curve curve;
    uint8_t a[WEZK_MAX_G1_BYTES], b[WEZK_MAX_G2_BYTES], c[WEZK_MAX_G1_BYTES];
} wezk_proof;

/* ---- Proving ---- */

typedef struct {
    size_t size;
    uint32_t proofs; /* how many are expected, for WEZK_DEVICE_AUTO to weigh; 0 is a great many */

    /* bellman's parameters hold no constraints, so they need either their circuit, without the rows
     * that bellman appends for the inputs, or two bitmaps, and then only wezk_prove_rows works. Bit
     * i % 8 of byte i / 8 says whether wire i has a non-zero coefficient in any row of that matrix.
     * None of these is kept after the call, and a .zkey ignores them. */
    const wezk_circuit *circuit;
    const uint8_t *a_density, *b_density;
    size_t density_bits; /* in each: one for every wire */
} wezk_key_options;

/* Load a .zkey or bellman's parameters into the engine that will make its proofs, checking every
 * index and that every point that it loads is on the curve.
 *
 * The source may be read again for as long as the key lives: its memory or callback must outlive
 * the key, and its bytes must not change. A file is held open, and its path is copied. Each proof
 * reads what does not fit the GPU or its budget. B in G1 is left out unless the context has a
 * generator from wezk_set_random; the first proof that has one after all loads the key again.
 * Returns WEZK_OK, WEZK_ERR_FORMAT, WEZK_ERR_DEVICE, or WEZK_ERR_MEMORY naming the least budget
 * that would do. */
WEZK_API WEZK_MUST_USE wezk_status wezk_key_load(wezk_context *ctx, wezk_key **key,
                                                 wezk_source source,
                                                 const wezk_key_options *options);
WEZK_API void wezk_key_destroy(wezk_key *key);

/* The engine that holds the key and makes its next proof. With WEZK_DEVICE_AUTO, a proof that
 * fails on the GPU moves the key to the CPU for good. */
WEZK_API wezk_engine wezk_key_engine(const wezk_key *key);

/* The number of values in a witness. */
WEZK_API size_t wezk_key_wires(const wezk_key *key);

/* The key's verifying key, which it owns. */
WEZK_API const wezk_vkey *wezk_key_vkey(const wezk_key *key);

/* Make a proof and verify it. Its public signals are the wezk_vkey_publics values from witness[1].
 *
 * proof    written only on WEZK_OK.
 * witness  one value for each wire, in host memory; not kept after the call.
 *
 * The blinding scalars are two 64-byte little-endian integers from the context's generator, taken
 * modulo r. With wezk_set_random they are the r and s of the usual formula; otherwise a faster one
 * gives proofs that are distributed alike. Work on them takes constant time; the rest takes time
 * that depends on the witness. Returns WEZK_OK; WEZK_ERR_INVALID if the proof does not verify,
 * which a wrong witness, a damaged key and a faulty device all cause; WEZK_ERR_ARGUMENT for the
 * wrong count; WEZK_ERR_FORMAT for a value that is not below r, or a first that is not 1;
 * WEZK_ERR_IO (the generator, or a streamed key's source) or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_prove(wezk_context *ctx, wezk_proof *proof, wezk_key *key,
                                              const wezk_scalar *witness, size_t count);

/* The same, for a caller that has evaluated A and B on the witness: `rows` values of each, for the
 * constraints and then for the rows that bind wire 0 and the public signals. */
WEZK_API WEZK_MUST_USE wezk_status wezk_prove_rows(wezk_context *ctx, wezk_proof *proof,
                                                   wezk_key *key, const wezk_scalar *witness,
                                                   size_t count, const wezk_scalar *a,
                                                   const wezk_scalar *b, size_t rows);

/* ---- Verifying ---- */

/* Load a verifying key from snarkjs's JSON or bellman's bytes, or out of either kind of proving
 * key. The source is not kept. Returns WEZK_OK or WEZK_ERR_FORMAT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_vkey_load(wezk_context *ctx, wezk_vkey **vkey,
                                                  wezk_source source);
WEZK_API void wezk_vkey_destroy(wezk_vkey *vkey);

WEZK_API wezk_curve wezk_vkey_curve(const wezk_vkey *vkey);

/* The number of public signals, which leaves out the constant 1. */
WEZK_API size_t wezk_vkey_publics(const wezk_vkey *vkey);

/* Only WEZK_OK means that the proof holds. Anything wrong with the proof or the signals gives
 * WEZK_ERR_INVALID and its reason: the other curve, the wrong count, a number that is not reduced,
 * a point off the curve or outside the subgroup, or the pairing check. A key for which anyone can
 * forge proofs, such as one with no contribution, gives WEZK_ERR_INSECURE whatever the proof,
 * unless the context has the option `insecure`. Runs on the CPU. */
WEZK_API WEZK_MUST_USE wezk_status wezk_verify(wezk_context *ctx, const wezk_vkey *vkey,
                                               const wezk_proof *proof, const wezk_scalar *publics,
                                               size_t count);

/* Verify `count` proofs under one key, several times faster than one at a time. Every point has the
 * same checks. The pairings are then checked as one, under 128-bit weights that always come from
 * the system's generator, so a false proof passes with a chance of about 2^-128.
 *
 * holds    gets the verdict on each proof; all false on a status other than the first two below.
 * publics  the wezk_vkey_publics signals of the first proof, then of the second, and so on.
 *
 * Returns WEZK_OK if all hold or `count` is 0; WEZK_ERR_INVALID, with the number and reason of
 * the first that does not; WEZK_ERR_INSECURE as above; WEZK_ERR_IO (the generator) or
 * WEZK_ERR_CANCELLED. */
WEZK_API WEZK_MUST_USE wezk_status wezk_verify_batch(wezk_context *ctx, bool *holds,
                                                     const wezk_vkey *vkey,
                                                     const wezk_proof *proofs,
                                                     const wezk_scalar *publics, size_t count);

/* ---- Proofs and verifying keys as files ---- */

typedef enum {
    WEZK_FORMAT_JSON = 0,   /* as snarkjs writes it */
    WEZK_FORMAT_BELLMAN = 1 /* bellman's bytes, for BLS12-381 only; a proof has 192 */
} wezk_format;

/* Read a proof in either format, which must be on the curve of `vkey`. If that is NULL the file
 * decides, and JSON that names no curve is for BN254. Returns WEZK_OK or WEZK_ERR_FORMAT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_proof_load(wezk_context *ctx, wezk_proof *proof,
                                                   const wezk_vkey *vkey, wezk_source source);

/* Read the JSON array of public signals of a proof under `vkey`. Returns WEZK_OK, WEZK_ERR_FORMAT,
 * or WEZK_ERR_INVALID for the wrong count or a number that is not below r. */
WEZK_API WEZK_MUST_USE wezk_status wezk_publics_load_for(wezk_context *ctx, wezk_values *publics,
                                                         const wezk_vkey *vkey, wezk_source source);

/* The same with no key to say how many there are, so up to 2^21. Returns WEZK_OK or
 * WEZK_ERR_FORMAT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_publics_load(wezk_context *ctx, wezk_values *publics,
                                                     wezk_source source);

/* Write a proof in `format` and its public signals in JSON; a zeroed `publics_out` leaves those
 * out. Neither file appears until both are whole. The calling thread takes no signal between the
 * two, so only SIGKILL, or a signal that another of the program's threads takes, can part them.
 * Returns WEZK_OK, or WEZK_ERR_FORMAT for a signal that is not below r. */
WEZK_API WEZK_MUST_USE wezk_status wezk_proof_write(wezk_context *ctx, wezk_sink proof_out,
                                                    wezk_sink publics_out, wezk_format format,
                                                    const wezk_proof *proof,
                                                    const wezk_scalar *publics, size_t count);

/* Write, as one line, the arguments that the contract below, or snarkjs's, takes for a proof.
 * Returns WEZK_OK, or WEZK_ERR_FORMAT for a signal that is not below r. */
WEZK_API WEZK_MUST_USE wezk_status wezk_calldata_write(wezk_context *ctx, wezk_sink out,
                                                       const wezk_proof *proof,
                                                       const wezk_scalar *publics, size_t count);

/* Write a Solidity contract that verifies proofs under the key; docs/solidity.md has its interface.
 * Returns WEZK_OK, or WEZK_ERR_INSECURE as wezk_verify does, and also for a key from a .zkey that
 * has had no ceremony, such as one from wezk_setup_insecure. */
WEZK_API WEZK_MUST_USE wezk_status wezk_solidity_write(wezk_context *ctx, wezk_sink out,
                                                       const wezk_vkey *vkey);

/* Returns WEZK_OK, or WEZK_ERR_INSECURE as wezk_verify does. */
WEZK_API WEZK_MUST_USE wezk_status wezk_vkey_write(wezk_context *ctx, wezk_sink out,
                                                   wezk_format format, const wezk_vkey *vkey);

/* Say what a circuit, witness, key, proof or ptau file is, in lines of "name: value" for people.
 * Later releases may add lines. Returns WEZK_OK or WEZK_ERR_FORMAT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_describe(wezk_context *ctx, wezk_sink out,
                                                 wezk_source source);

/* Write all that a .r1cs, .wtns, .zkey or .ptau file holds, as the JSON of snarkjs's `export json`,
 * with a line for each item of a long list. A .ptau has its points as a .zkey does, and no records.
 * Returns WEZK_OK or WEZK_ERR_FORMAT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_export_json(wezk_context *ctx, wezk_sink out,
                                                    wezk_source source);

/* ---- Making keys ---- */

/* Write the .zkey that starts a circuit's ceremony, from a .ptau file prepared for phase 2. Anyone
 * can forge proofs for it until it has had a contribution. It is written as it is made, so after a
 * failure a callback may have been given a part of it.
 * Returns WEZK_OK, WEZK_ERR_FORMAT, or without wezk_options.insecure, WEZK_ERR_INSECURE for a .ptau
 * whose contributions are all beacons. */
WEZK_API WEZK_MUST_USE wezk_status wezk_setup(wezk_context *ctx, wezk_sink out,
                                              const wezk_circuit *circuit, wezk_source ptau);

/* Write a .zkey from secrets drawn here and then wiped. It is for development: nobody else can know
 * that they are gone, and the time taken depends on them.
 * Returns WEZK_OK or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_setup_insecure(wezk_context *ctx, wezk_sink out,
                                                       const wezk_circuit *circuit);

#ifdef __cplusplus
}
#endif

#endif
