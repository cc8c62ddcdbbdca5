/* wezk verify */
#include <stdio.h>

#include "cli/groth16/prover.h"
#include "cli/groth16/verify.h"

enum { VKEY, PUBLIC, PROOF, FILES };
enum { FOLDER = VKEY + 1, BATCH_OPERANDS };

int cli_load_statement(cli_session *cli, wezk_proof *proof, wezk_values *publics,
                       const wezk_vkey *vkey, const char *proof_path, const char *publics_path)
{
    wezk_context *ctx = cli->ctx;
    wezk_status status = wezk_publics_load_for(ctx, publics, vkey, wezk_source_file(publics_path));
    if (status == WEZK_ERR_INVALID) return cli_fail(cli, "Invalid proof: %s", wezk_last_error(ctx));
    if (status == WEZK_OK) status = wezk_proof_load(ctx, proof, vkey, wezk_source_file(proof_path));
    if (status != WEZK_OK) wezk_values_destroy(publics);
    return cli_report(cli, status);
}

int cli_invalid_proof(cli_session *cli, const char *path)
{
    return cli_fail(cli, "%s: Invalid proof: %s", path, wezk_last_error(cli->ctx));
}

static int judge(cli_session *cli, const wezk_vkey *vkey, const char *const *paths)
{
    wezk_values publics;
    wezk_proof proof;
    int result = cli_load_statement(cli, &proof, &publics, vkey, paths[PROOF], paths[PUBLIC]);
    if (result != CLI_OK) return result;
    wezk_status status = wezk_verify(cli->ctx, vkey, &proof, publics.scalars, publics.count);
    wezk_values_destroy(&publics);

    if (status == WEZK_ERR_INVALID) return cli_invalid_proof(cli, paths[PROOF]);
    result = cli_report_for_key(cli, status, paths[VKEY]);
    if (result == CLI_OK) puts("OK");
    return result;
}

static int run(cli_session *cli)
{
    const char *const *paths = cli->args.operands;
    bool batch = cli_flag(&cli->args, &cli_batch);
    cli->options.insecure = cli_flag(&cli->args, &cli_insecure);
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = cli->args.count});
    if (result != CLI_OK) return result;

    wezk_vkey *vkey;
    result = cli_report(cli, wezk_vkey_load(cli->ctx, &vkey, wezk_source_file(paths[VKEY])));
    if (result == CLI_OK)
        result = batch ? cli_verify_folder(cli, vkey, paths[VKEY], paths[FOLDER])
                       : judge(cli, vkey, paths);
    wezk_vkey_destroy(vkey);
    return result;
}

static const char *const spellings[] = {"groth16 verify", "g16v", NULL};

static const cli_form batch_form = {
    .spellings = spellings,
    .when = &cli_batch,
    .operands = "VKEY.json DIR",
    .least = BATCH_OPERANDS,
    .most = BATCH_OPERANDS,
    .summary = "verify each NAME.proof.json in DIR with its NAME.public.json, all at once",
    .run = run,
};

static const cli_form form = {
    .spellings = spellings,
    .operands = "VKEY.json PUBLIC.json PROOF.json",
    .most = FILES,
    .defaults = CLI_LIST(char, "verification_key.json", "public.json", "proof.json"),
    .run = run,
};

const cli_command cli_verify = {
    .name = "verify",
    .summary = "check a Groth16 proof, or a batch of them",
    .about = "Prints OK if the proof holds; otherwise says why and exits with 1. The key and the\n"
             "proof may be in bellman's format, and a proving key will do for the key.",
    .forms = CLI_LIST(cli_form, &form, &batch_form),
    .options = CLI_LIST(cli_option, &cli_insecure),
};
