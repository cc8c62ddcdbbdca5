#include "cli/groth16/prover.h"

#include "base/os/file.h"
#include "base/os/process.h"
#include "cli/groth16/calculator.h"

static const cli_option wasm = {.name = "--wasm",
                                .value = "FILE",
                                .help = "the circuit's calculator: prove from inputs in JSON"};

const cli_option cli_r1cs = {.name = "--r1cs",
                             .value = "FILE",
                             .help = "the circuit: bellman's parameters need it, and with it "
                                     "a\nfailed proof names the first broken constraint"};

const cli_option cli_batch = {.name = "--batch"};
const cli_option *const cli_prover_options[] = {&wasm, &cli_r1cs, &cli_sym, &cli_format, NULL};
const char *const cli_prover_spellings[] = {"groth16 prove", "g16p",  "zpw",
                                            "zksnark proof", "proof", NULL};

int cli_prover_create(cli_session *cli, cli_prover *prover)
{
    const cli_args *args = &cli->args;
    const char *const *next = args->operands;
    *prover = (cli_prover){
        .cli = cli,
        .batch = cli_flag(args, &cli_batch),
        .as_bellman = cli_choice(args, &cli_format) == CLI_BELLMAN,
        .r1cs_path = cli_value(args, &cli_r1cs),
        .sym_path = cli_value(args, &cli_sym),
        .wasm_path = cli_value(args, &wasm),
    };
    if (args->count > CLI_PROOF_OPERANDS) { /* fullprove, which has snarkjs's order */
        prover->source_path = *next++;
        prover->wasm_path = *next++;
        prover->key_path = *next++;
    } else {
        prover->key_path = *next++;
        prover->source_path = *next++;
    }
    if (prover->batch) {
        prover->out_folder = *next;
    } else {
        prover->proof_path = next[0];
        prover->publics_path = next[1];
    }
    if (!prover->sym_path) return CLI_OK;
    if (!prover->r1cs_path) return cli_usage(cli, "--sym needs --r1cs, which has the constraints");
    return wz_may_read(prover->sym_path) ? CLI_OK : cli_path_error(cli, prover->sym_path);
}

void cli_prover_destroy(cli_prover *prover)
{
    wezk_values_destroy(&prover->witness);
    wezk_key_destroy(prover->key);
    wezk_calculator_destroy(prover->calculator);
    wezk_circuit_destroy(prover->circuit);
}

int cli_prover_check_files(cli_prover *prover)
{
    cli_operand_files files = {
        .inputs = prover->cli->args.count - 2,
        .also_read = {prover->r1cs_path, prover->sym_path, prover->wasm_path}};
    return cli_check_operands(prover->cli, files);
}

wezk_status cli_prover_witness(const cli_prover *prover, wezk_context *ctx, wezk_values *witness,
                               const char *path)
{
    wezk_source source = wezk_source_file(path);
    if (prover->calculator) return wezk_witness_from_json(ctx, witness, prover->calculator, source);
    return wezk_witness_load(ctx, witness, wezk_vkey_curve(wezk_key_vkey(prover->key)), source);
}

static int load_key(cli_prover *prover, wezk_share share, uint32_t proofs)
{
    wezk_context *ctx = prover->cli->ctx;
    wezk_status status = WEZK_OK;
    if (prover->r1cs_path)
        status = wezk_circuit_load(ctx, &prover->circuit, wezk_source_file(prover->r1cs_path));
    wezk_key_options options = {
        .size = sizeof options, .proofs = proofs, .circuit = prover->circuit};
    if (status == WEZK_OK)
        status = wezk_key_load_share(ctx, &prover->key, wezk_source_file(prover->key_path),
                                     &options, share);
    if (status != WEZK_OK) return cli_report(prover->cli, status);

    wezk_curve curve = wezk_vkey_curve(wezk_key_vkey(prover->key));
    if (!prover->as_bellman || curve == WEZK_BLS12_381) return CLI_OK;
    return cli_fail(prover->cli, "%s: bellman's format is for bls12-381, not %s", prover->key_path,
                    wezk_curve_name(curve));
}

/* The calculator works while the GPU opens and the key loads. */
static int load_key_and_calculator(cli_prover *prover, wezk_share share, uint32_t proofs)
{
    cli_session *cli = prover->cli;
    cli_calculator_job job = {.cli = cli,
                              .wasm_path = prover->wasm_path,
                              .inputs_path = prover->batch ? NULL : prover->source_path,
                              .witnesses = proofs,
                              .calculator = &prover->calculator,
                              .witness = &prover->witness};
    cli_calculator_start(&job);
    int result = cli_calculator_finish(&job, load_key(prover, share, proofs));
    if (result != CLI_OK ||
        wezk_calculator_fits(cli->ctx, prover->calculator, prover->key) == WEZK_OK)
        return result;
    return cli_fail(cli, "%s with %s: %s", prover->wasm_path, prover->key_path,
                    wezk_last_error(cli->ctx));
}

int cli_prover_load(cli_prover *prover, wezk_share share, uint64_t expected)
{
    cli_session *cli = prover->cli;
    uint32_t proofs = (uint32_t)(expected < 1 ? 1 : expected > UINT32_MAX ? UINT32_MAX : expected);
    if (!cli_context(cli)) return CLI_FAILED;
    if (prover->wasm_path) return load_key_and_calculator(prover, share, proofs);
    int result = load_key(prover, share, proofs);
    if (result != CLI_OK || prover->batch) return result;
    return cli_report(cli,
                      cli_prover_witness(prover, cli->ctx, &prover->witness, prover->source_path));
}

bool cli_prover_clears(const cli_prover *prover, const char *path, const wezk_values *witness)
{
    cli_session *cli = prover->cli;
    if (wezk_circuit_curve(prover->circuit) != wezk_vkey_curve(wezk_key_vkey(prover->key))) {
        cli_note(cli, "%s: the circuit is for another curve than the key", prover->r1cs_path);
        return false;
    }
    bool sound = cli_check_witness(cli, prover->circuit, witness) == WEZK_OK;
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
    if (status == WEZK_ERR_INVALID) {
        cli_note(cli, "%s with %s: %s", prover->source_path, prover->key_path,
                 wezk_last_error(cli->ctx));
        if (!prover->circuit) return cli_fail(cli, CLI_R1CS_HINT);
        cli_prover_clears(prover, prover->source_path, &prover->witness);
        return CLI_FAILED;
    }
    if (cli_is_witness_fault(status)) return cli_blame(cli, prover->source_path);
    if (status == WEZK_OK)
        status = cli_prover_write(prover, cli->ctx, prover->proof_path, prover->publics_path, proof,
                                  prover->witness.scalars + 1);
    return cli_report(cli, status);
}

void cli_wipe(void *secret, size_t size)
{
    for (volatile char *byte = secret; size > 0; size--) *byte++ = 0;
}
