#include "cli/groth16/prover.h"

#include "base/os/file.h"
#include "base/os/process.h"

static const cli_option r1cs = {.name = "--r1cs",
                                .value = "FILE",
                                .help = "the circuit: bellman's parameters need it, and with it "
                                        "a\nfailed proof names the first broken constraint"};

const cli_option cli_batch = {.name = "--batch"};
const cli_option *const cli_prover_options[] = {&r1cs, &cli_format, NULL};
const char *const cli_prover_spellings[] = {"groth16 prove", "g16p",  "zpw",
                                            "zksnark proof", "proof", NULL};

void cli_prover_create(cli_session *cli, cli_prover *prover)
{
    *prover = (cli_prover){
        .cli = cli,
        .batch = cli_flag(&cli->args, &cli_batch),
        .paths = cli->args.operands,
        .r1cs_path = cli_value(&cli->args, &r1cs),
        .as_bellman = cli_choice(&cli->args, &cli_format) == CLI_BELLMAN,
    };
}

void cli_prover_destroy(cli_prover *prover)
{
    wezk_values_destroy(&prover->witness);
    wezk_key_destroy(prover->key);
    wezk_circuit_destroy(prover->circuit);
}

int cli_prover_check_files(cli_prover *prover)
{
    return cli_check_operands(prover->cli,
                              (cli_operand_files){.inputs = 2, .also_read = {prover->r1cs_path}});
}

int cli_prover_load(cli_prover *prover, wezk_share share, uint64_t proofs)
{
    wezk_context *ctx = cli_context(prover->cli);
    if (!ctx) return CLI_FAILED;
    wezk_status status = WEZK_OK;
    if (prover->r1cs_path)
        status = wezk_circuit_load(ctx, &prover->circuit, wezk_source_file(prover->r1cs_path));

    wezk_key_options options = {
        .size = sizeof options,
        .proofs = (uint32_t)(proofs < 1            ? 1
                             : proofs > UINT32_MAX ? UINT32_MAX
                                                   : proofs),
        .circuit = prover->circuit,
    };
    if (status == WEZK_OK)
        status = wezk_key_load_share(ctx, &prover->key, wezk_source_file(prover->paths[CLI_KEY]),
                                     &options, share);
    if (status != WEZK_OK) return cli_report(prover->cli, status);

    wezk_curve curve = wezk_vkey_curve(wezk_key_vkey(prover->key));
    if (prover->as_bellman && curve != WEZK_BLS12_381)
        return cli_fail(prover->cli, "%s: bellman's format is for bls12-381, not %s",
                        prover->paths[CLI_KEY], wezk_curve_name(curve));
    if (!prover->batch)
        status = wezk_witness_load(ctx, &prover->witness, curve,
                                   wezk_source_file(prover->paths[CLI_WITNESS]));
    return cli_report(prover->cli, status);
}

bool cli_prover_clears(const cli_prover *prover, const char *path, const wezk_values *witness)
{
    cli_session *cli = prover->cli;
    if (wezk_circuit_curve(prover->circuit) != wezk_vkey_curve(wezk_key_vkey(prover->key))) {
        cli_note(cli, "%s: the circuit is for another curve than the key", prover->r1cs_path);
        return false;
    }
    bool sound =
        wezk_circuit_check(cli->ctx, prover->circuit, witness->scalars, witness->count) == WEZK_OK;
    cli_note(cli, "%s with %s: %s", path, prover->r1cs_path,
             sound ? "the witness satisfies every constraint, so suspect the key or the device"
                   : wezk_last_error(cli->ctx));
    return sound;
}

wezk_status cli_prover_write(const cli_prover *prover, wezk_context *ctx, const char *proof_path,
                             const char *publics_path, const wezk_proof *proof,
                             const wezk_scalar *publics)
{
    /* A pipe may wait for ever for its reader, and that wait must stay open to Ctrl-C. */
    bool are_files = !wz_is_stream(proof_path) && !wz_is_stream(publics_path);
    if (are_files) wz_postpone_exit();
    wezk_status status =
        wezk_proof_write(ctx, wezk_sink_file(proof_path), wezk_sink_file(publics_path),
                         cli_format_for(prover->cli, proof_path, proof->curve), proof, publics,
                         wezk_vkey_publics(wezk_key_vkey(prover->key)));
    if (are_files) wz_resume_exit();
    return status;
}

int cli_prover_conclude(const cli_prover *prover, wezk_status status, const wezk_proof *proof)
{
    cli_session *cli = prover->cli;
    const char *const *paths = prover->paths;
    if (status == WEZK_ERR_INVALID) {
        cli_note(cli, "%s with %s: %s", paths[CLI_WITNESS], paths[CLI_KEY],
                 wezk_last_error(cli->ctx));
        if (!prover->circuit) return cli_fail(cli, CLI_R1CS_HINT);
        cli_prover_clears(prover, paths[CLI_WITNESS], &prover->witness);
        return CLI_FAILED;
    }
    if (cli_is_witness_fault(status)) return cli_blame(cli, paths[CLI_WITNESS]);
    if (status == WEZK_OK)
        status = cli_prover_write(prover, cli->ctx, paths[CLI_PROOF], paths[CLI_PUBLIC], proof,
                                  prover->witness.scalars + 1);
    return cli_report(cli, status);
}

void cli_wipe(void *secret, size_t size)
{
    for (volatile char *byte = secret; size > 0; size--) *byte++ = 0;
}
