/* The key that starts a circuit's ceremony. It is never in memory whole. */
#ifndef WZ_JOBS_SETUP_H
#define WZ_JOBS_SETUP_H

#include "formats/file.h"
#include "groth16/circuit/circuit.h"
#include "jobs/circuit_hash.h"

/* It must not move. Of the key's sources, only the terms and H can be read at any time; the others
 * give their lengths. */
typedef struct {
    wezk_context *ctx;
    const wezk_circuit *circuit;
    const wz_file *ptau_file;
    wz_ptau ptau;
    wz_key_data key;
    uint8_t hash[WZ_CIRCUIT_HASH_BYTES];
} wz_initial_key;

/* The counts and the terms. */
wezk_status wz_initial_key_start(wezk_context *ctx, wz_initial_key *initial,
                                 const wezk_circuit *circuit);

/* The fixed points and H. This and the next name the file if it is at fault. */
wezk_status wz_initial_key_open(wz_initial_key *initial, const wz_file *ptau);

/* Pass the other points to `take`, and then fill in the hash. They come in a file's order: IC and C
 * in one run each, and then A, B1 and B2. */
typedef wezk_status (*wz_key_run_fn)(void *user, const wz_key_run *run);
wezk_status wz_initial_key_make(wz_initial_key *initial, wz_key_run_fn take, void *user);

#endif
