/* The keys of one device. As many stay loaded as fit it; to make room for another, those that have
 * been idle longest are unloaded. */
#ifndef SERVER_PROVER_SHELF_H
#define SERVER_PROVER_SHELF_H

#include "server/channel.h"

typedef struct {
    wezk_key *key; /* NULL while it is not loaded */
    uint64_t last_use;
    bool belongs_on_gpu; /* it has proved there */
} shelf_slot;

typedef struct {
    cli_session *cli; /* its context is the device's */
    const circuit_files *files;
    shelf_slot *slots; /* one for each circuit */
    size_t count;
    uint64_t uses;
    bool has_fallen_back; /* `auto` has moved a key that belongs on the GPU to the CPU */
} key_shelf;

/* False if memory runs out; either way it may be destroyed. */
bool shelf_create(key_shelf *shelf, cli_session *cli, const circuit_files *files, size_t count);
void shelf_destroy(key_shelf *shelf);

/* Both of these set the fault when they fail. */

/* Load a circuit's key. On a GPU, prove once too, so that no request waits for kernels to compile.
 */
wezk_status shelf_prepare(key_shelf *shelf, server_fault *fault, size_t circuit);

/* wezk_prove_partial, with a key that is loaded if need be. */
wezk_status shelf_prove(key_shelf *shelf, server_fault *fault, wezk_partial *partial,
                        size_t circuit, const wezk_values *witness);

#endif
