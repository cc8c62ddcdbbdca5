/* wezk verify */
#include <stdio.h>

#include "cli/groth16/options.h"

enum { VKEY, PUBLIC, PROOF, FILES };

static int judge(cli_session *cli, const wezk_vkey *vkey, const char *const *paths)
{
    wezk_context *ctx = cli->ctx;
    wezk_values publics;
    wezk_proof proof;
    wezk_status status =
        wezk_publics_load_for(ctx, &publics, vkey, wezk_source_file(paths[PUBLIC]));
    if (status == WEZK_ERR_INVALID) return cli_fail(cli, "Invalid proof: %s", wezk_last_error(ctx));
    if (status == WEZK_OK)
        status = wezk_proof_load(ctx, &proof, vkey, wezk_source_file(paths[PROOF]));
    if (status == WEZK_OK) status = wezk_verify(ctx, vkey, &proof, publics.scalars, publics.count);
    wezk_values_destroy(&publics);

    if (status == WEZK_ERR_INVALID)
        return cli_fail(cli, "%s: Invalid proof: %s", paths[PROOF], wezk_last_error(ctx));
    int result = cli_report_for_key(cli, status, paths[VKEY]);
    if (result == CLI_OK) puts("OK");
    return result;
}

static int run(cli_session *cli)
{
    const char *const *paths = cli->args.operands;
    cli->options.insecure = cli_flag(&cli->args, &cli_insecure);
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = FILES});
    if (result != CLI_OK) return result;

    wezk_vkey *vkey;
    result = cli_report(cli, wezk_vkey_load(cli->ctx, &vkey, wezk_source_file(paths[VKEY])));
    if (result == CLI_OK) result = judge(cli, vkey, paths);
    wezk_vkey_destroy(vkey);
    return result;
}

static const cli_form form = {
    .spellings = CLI_LIST(char, "groth16 verify", "g16v"),
    .operands = "VKEY.json PUBLIC.json PROOF.json",
    .most = FILES,
    .defaults = CLI_LIST(char, "verification_key.json", "public.json", "proof.json"),
    .options = CLI_LIST(cli_option, &cli_insecure),
    .run = run,
};

const cli_command cli_verify = {
    .name = "verify",
    .summary = "check a Groth16 proof",
    .about = "Prints OK if the proof holds; otherwise says why and exits with 1. The key and the\n"
             "proof may be in bellman's format, and a proving key will do for the key.",
    .forms = CLI_LIST(cli_form, &form),
};
