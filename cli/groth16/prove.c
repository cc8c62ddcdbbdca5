/* wezk prove and wezk fullprove */
#include "cli/groth16/batch.h"

static int prove_one(cli_prover *prover)
{
    int result = cli_prover_check_files(prover);
    if (result == CLI_OK) result = cli_prover_load(prover, CLI_WHOLE_KEY, 1);
    if (result != CLI_OK) return result;
    wezk_proof proof;
    wezk_status status = wezk_prove(prover->cli->ctx, &proof, prover->key, prover->witness.scalars,
                                    prover->witness.count);
    return cli_prover_conclude(prover, status, &proof);
}

static bool take_next(void *listing, char name[BATCH_NAME_SIZE])
{
    return batch_name(listing, name, ((batch_listing *)listing)->next++);
}

static int prove_batch(cli_prover *prover)
{
    batch_listing listing;
    batch_tally tally = {0};
    int result = batch_list(prover, &listing);
    if (result == CLI_OK) result = cli_prover_load(prover, CLI_WHOLE_KEY, listing.unfinished);
    if (result == CLI_OK) {
        batch_run(
            prover, &tally,
            (batch_queue){.take = take_next, .user = &listing, .count = listing.witnesses.count});
        result = batch_report(prover, &tally, listing.witnesses.count);
    }
    batch_listing_destroy(&listing);
    return result;
}

static int run(cli_session *cli)
{
    cli_prover prover;
    int result = cli_prover_create(cli, &prover);
    if (result == CLI_OK) result = prover.batch ? prove_batch(&prover) : prove_one(&prover);
    cli_prover_destroy(&prover);
    return result;
}

const cli_command cli_prove = {
    .name = "prove",
    .summary = "make a Groth16 proof from a witness, or a batch of proofs",
    .about =
        "Makes a proof, verifies it, and only then writes it and its public signals. KEY is a\n"
        ".zkey or bellman's parameters.",
    .forms = CLI_PROVE_FORMS(run),
    .options = cli_prover_options,
};

static const cli_form full_form = {
    .spellings = CLI_LIST(char, "groth16 fullprove", "g16f", "g16i"),
    .operands = "INPUT.json CIRCUIT.wasm KEY PROOF.json PUBLIC.json",
    .most = CLI_PROOF_OPERANDS + 1,
    .defaults = CLI_LIST(char, "input.json", "circuit.wasm", "circuit_final.zkey", "proof.json",
                         "public.json"),
    .run = run,
};

const cli_command cli_fullprove = {
    .name = "fullprove",
    .summary = "make a Groth16 proof from a circuit's inputs",
    .about = "Computes the witness while the key loads, and goes on as prove does. The witness is\n"
             "never written to a file. The circuit's log() goes to standard error.",
    .forms = CLI_LIST(cli_form, &full_form),
    .options = CLI_LIST(cli_option, &cli_r1cs, &cli_sym, &cli_format),
};
