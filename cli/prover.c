#include "prover.h"

#include <string.h>

bool cli_prover_match(cli_session *cli)
{
    static const char *const phrases[] = {"groth16 prove", "g16p",  "zpw",
                                          "zksnark proof", "proof", NULL};
    return cli_spelling(cli, phrases);
}

int cli_prover_create(cli_session *cli, cli_prover *prover)
{
    *prover = (cli_prover){
        .cli = cli,
        .paths = {"circuit_final.zkey", "witness.wtns", "proof.json", "public.json"},
    };
    prover->r1cs_path = cli_value(cli, "--r1cs");
    prover->format = cli_take_format(cli);
    prover->batch = cli_flag(cli, "--batch");
    int most = prover->batch ? CLI_BATCH_OPERANDS : CLI_PROOF_OPERANDS;
    if (!cli_operands(cli, prover->batch ? most : 0, most)) return CLI_USAGE;
    memcpy(prover->paths, cli->args, (size_t)cli->count * sizeof *cli->args);
    return CLI_OK;
}

void cli_prover_destroy(cli_prover *prover)
{
    wezk_values_destroy(&prover->witness);
    wezk_key_destroy(prover->key);
    wezk_circuit_destroy(prover->circuit);
}

int cli_prover_check_files(cli_prover *prover)
{
    return cli_files(prover->cli, prover->paths, 2, 2, prover->r1cs_path);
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
    if (prover->format == CLI_BELLMAN && curve != WEZK_BLS12_381)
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
        status = wezk_proof_write(
            cli->ctx, wezk_sink_file(paths[CLI_PROOF]), wezk_sink_file(paths[CLI_PUBLIC]),
            cli_format_for(prover->format, paths[CLI_PROOF], proof->curve), proof,
            prover->witness.scalars + 1, wezk_vkey_publics(wezk_key_vkey(prover->key)));
    return cli_report(cli, status);
}

void cli_wipe(void *secret, size_t size)
{
    for (volatile char *byte = secret; size > 0; size--) *byte++ = 0;
}
