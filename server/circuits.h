/* The circuits in the server's folder. They are found once, at the start: a request's name for one
 * is only ever compared with these. Nothing here changes once requests are served. */
#ifndef SERVER_CIRCUITS_H
#define SERVER_CIRCUITS_H

#include "cli/files.h"
#include "server/channel.h"

typedef struct {
    char name[WZ_NAME_SIZE];
    circuit_files files;
    circuit_sizes sizes; /* from the first prover */
    wezk_vkey *vkey;
    cli_bytes vkey_json;
    server_fault flaw; /* why the key may not verify or be given out, if there is a reason */
} server_circuit;

/* From the smallest key to the largest. Zeroed, it is empty. */
typedef struct {
    server_circuit *all;
    size_t count;
} circuit_list;

/* Returns an exit status; whatever that is, the list may be destroyed. */
int circuits_open(cli_session *cli, circuit_list *list, const char *folder);
void circuits_destroy(circuit_list *list);

/* NULL if none has that name. */
const server_circuit *circuits_find(const circuit_list *list, const char *name, size_t length);

/* The longest bodies that a circuit has use for. */
uint64_t circuit_most_input_bytes(const server_circuit *circuit);
uint64_t circuit_most_witness_bytes(const server_circuit *circuit);
uint64_t circuit_most_proof_bytes(const server_circuit *circuit);

#endif
