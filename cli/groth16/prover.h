/* The steps of the prove command, which one proof, a batch and wezk-mpi share. Those that return an
 * exit status say why they fail. */
#ifndef CLI_PROVER_H
#define CLI_PROVER_H

#include "cli/groth16/options.h"

enum { CLI_PROOF_OPERANDS = 4, CLI_BATCH_OPERANDS = 3 };

typedef struct {
    cli_session *cli;
    bool batch;
    bool as_bellman; /* --format says so */

    const char *key_path, *r1cs_path, *sym_path;
    const char *wasm_path;   /* if there is one, proofs are made from inputs and not witnesses */
    const char *source_path; /* the witness or the inputs, or for a batch, their folder */
    const char *proof_path, *publics_path; /* of one proof */
    const char *out_folder;                /* of a batch */

    wezk_circuit *circuit;
    wezk_calculator *calculator;
    wezk_key *key;
    wezk_values witness; /* of one proof */
} cli_prover;

/* The forms of the prove command, for a program that runs them with `function`. */
extern const cli_option cli_batch, cli_r1cs, *const cli_prover_options[];
extern const char *const cli_prover_spellings[];
#define CLI_PROVE_FORMS(function)                                                                  \
    CLI_LIST(                                                                                      \
        cli_form,                                                                                  \
        &(const cli_form){.spellings = cli_prover_spellings,                                       \
                          .operands = "KEY WITNESS.wtns PROOF.json PUBLIC.json",                   \
                          .most = CLI_PROOF_OPERANDS,                                              \
                          .defaults = CLI_LIST(char, "circuit_final.zkey", "witness.wtns",         \
                                               "proof.json", "public.json"),                       \
                          .run = (function)},                                                      \
        &(const cli_form){                                                                         \
            .spellings = cli_prover_spellings,                                                     \
            .when = &cli_batch,                                                                    \
            .operands = "KEY IN_DIR OUT_DIR",                                                      \
            .least = CLI_BATCH_OPERANDS,                                                           \
            .most = CLI_BATCH_OPERANDS,                                                            \
            .summary =                                                                             \
                "prove each NAME.wtns in IN_DIR, or with --wasm each NAME.json, into\n"            \
                "NAME.proof.json and NAME.public.json in OUT_DIR; a rerun keeps what is done",     \
            .run = (function)})

#define CLI_WHOLE_KEY ((wezk_share){.index = 0, .count = 1})
#define CLI_R1CS_HINT "with --r1cs FILE, wezk tells a broken constraint from a bad key or device"

/* Whether a proving call's status says that the witness has the wrong length or a bad value. */
static inline bool cli_is_witness_fault(wezk_status status)
{
    return status == WEZK_ERR_ARGUMENT || status == WEZK_ERR_FORMAT;
}

/* For partial sums, which are not yet blinded. */
void cli_wipe(void *secret, size_t size);

/* Take the arguments of the prove command, or of fullprove. Then the prover may be destroyed. */
int cli_prover_create(cli_session *cli, cli_prover *prover);
void cli_prover_destroy(cli_prover *prover);

/* Refuse missing inputs and unfit outputs of one proof, and make the context. */
int cli_prover_check_files(cli_prover *prover);

/* Load the circuit and the calculator, if they are named, and a share of the key, expecting so many
 * proofs. For one proof, get its witness too. */
int cli_prover_load(cli_prover *prover, wezk_share share, uint64_t expected);

/* Read a witness, or compute one from inputs. `ctx` is any that this thread may use. */
wezk_status cli_prover_witness(const cli_prover *prover, wezk_context *ctx, wezk_values *witness,
                               const char *path);

/* Write a proof and its public signals, with no signal to end the program between them. `ctx` is
 * any that this thread may use. */
wezk_status cli_prover_write(const cli_prover *prover, wezk_context *ctx, const char *proof_path,
                             const char *publics_path, const wezk_proof *proof,
                             const wezk_scalar *publics);

/* After one proof's last call, which returned `status`: write the proof, or say why there is none.
 */
int cli_prover_conclude(const cli_prover *prover, wezk_status status, const wezk_proof *proof);

/* Ask the circuit, which must be there, why a witness's proof did not verify, and print the answer.
 * Returns true if the witness is sound, which leaves the key or the device. */
bool cli_prover_clears(const cli_prover *prover, const char *path, const wezk_values *witness);

#endif
