/* The steps of the prove command, which one proof, a batch and wezk-mpi share. Those that return an
 * exit status say why they fail. */
#ifndef CLI_PROVER_H
#define CLI_PROVER_H

#include "files.h"

/* The operands of one proof, and of a batch. */
enum { CLI_KEY, CLI_WITNESS, CLI_PROOF, CLI_PUBLIC, CLI_PROOF_OPERANDS };
enum { CLI_WITNESS_DIR = 1, CLI_OUT_DIR, CLI_BATCH_OPERANDS };

typedef struct {
    cli_session *cli;
    bool batch;
    const char *paths[CLI_PROOF_OPERANDS], *r1cs_path;
    cli_format format;
    wezk_circuit *circuit;
    wezk_key *key;
    wezk_values witness; /* of one proof */
} cli_prover;

/* What both programs' help says of the batch and the options. */
#define CLI_PROVE_HELP                                                                             \
    "  --batch                     prove each NAME.wtns in WITNESS_DIR into NAME.proof.json\n"     \
    "                              and NAME.public.json in OUT_DIR; a rerun keeps what is done\n"  \
    "  --r1cs FILE                 the circuit: bellman's parameters need it, and with it a\n"     \
    "                              failed proof names the first broken constraint\n"               \
    "  --format auto|json|bellman  of the proof; auto is json, but bellman's 192 bytes for a\n"    \
    "                              bls12-381 proof named .bin\n"

#define CLI_WHOLE_KEY ((wezk_share){0, 1})
#define CLI_R1CS_HINT "with --r1cs FILE, wezk tells a broken constraint from a bad key or device"

/* Whether a proving call's status says that the witness has the wrong length or a bad value. */
static inline bool cli_is_witness_fault(wezk_status status)
{
    return status == WEZK_ERR_ARGUMENT || status == WEZK_ERR_FORMAT;
}

/* For partial sums, which are not yet blinded. */
void cli_wipe(void *secret, size_t size);

/* A cli_command's match. */
bool cli_prover_match(cli_session *cli);

/* Take the arguments. Whatever this returns, the prover may be destroyed. */
int cli_prover_create(cli_session *cli, cli_prover *prover);
void cli_prover_destroy(cli_prover *prover);

/* Refuse missing inputs and unfit outputs of one proof, and make the context. */
int cli_prover_check_files(cli_prover *prover);

/* Load the circuit, if one is named, and a share of the key, expecting so many proofs. For one
 * proof, load its witness too. */
int cli_prover_load(cli_prover *prover, wezk_share share, uint64_t proofs);

/* After one proof's last call, which returned `status`: write the proof, or say why there is none.
 */
int cli_prover_conclude(const cli_prover *prover, wezk_status status, const wezk_proof *proof);

/* Ask the circuit, which must be there, why a witness's proof did not verify, and print the answer.
 * Returns true if the witness is sound, which leaves the key or the device. */
bool cli_prover_clears(const cli_prover *prover, const char *path, const wezk_values *witness);

#endif
