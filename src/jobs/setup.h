/* The key that starts a circuit's ceremony, made in memory. */
#ifndef WZ_JOBS_SETUP_H
#define WZ_JOBS_SETUP_H

#include "formats/circom/ptau.h"
#include "formats/circom/zkey.h"
#include "groth16/circuit/circuit.h"

/* The key's sources read from the rest of this struct and from the circuit. */
typedef struct {
    wz_ptau ptau;
    wz_key_data key;
    uint64_t *h, *points; /* the query from the file, and the others */
    uint8_t hash[WZ_CIRCUIT_HASH_BYTES];
} wz_initial_key;

/* Starting gives the counts and the terms, and making gives the rest. Free it after a failure of
 * either too. */
wezk_status wz_initial_key_start(wz_error *error, wz_initial_key *initial,
                                 const wezk_circuit *circuit);
wezk_status wz_initial_key_make(wezk_context *ctx, wz_initial_key *initial,
                                const wezk_circuit *circuit, const wz_source *ptau);
void wz_initial_key_free(wz_initial_key *initial);

#endif
