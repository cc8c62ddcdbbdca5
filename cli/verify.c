/* wezk verify */
#include <stdio.h>

#include "files.h"

enum { VKEY, PUBLIC, PROOF, FILES };

static int run(cli_session *cli)
{
    cli->options.insecure = cli_flag(cli, "--insecure");
    const char *paths[FILES] = {"verification_key.json", "public.json", "proof.json"};
    int result = cli_files(cli, paths, FILES, 0, NULL);
    if (result != CLI_OK) return result;

    wezk_context *ctx = cli->ctx;
    wezk_vkey *vkey;
    wezk_values publics = {0};
    wezk_proof proof;
    wezk_status status = wezk_vkey_load(ctx, &vkey, wezk_source_file(paths[VKEY]));
    if (status == WEZK_OK)
        status = wezk_publics_load_for(ctx, &publics, vkey, wezk_source_file(paths[PUBLIC]));
    if (status == WEZK_OK)
        status = wezk_proof_load(ctx, &proof, vkey, wezk_source_file(paths[PROOF]));
    if (status == WEZK_OK) status = wezk_verify(ctx, vkey, &proof, publics.scalars, publics.count);
    wezk_values_destroy(&publics);
    wezk_vkey_destroy(vkey);

    if (status == WEZK_ERR_INVALID)
        return cli_fail(cli, "%s: Invalid proof: %s", paths[PROOF], wezk_last_error(ctx));
    result = cli_report(cli, status);
    if (result == CLI_OK) puts("OK");
    return result;
}

static bool match(cli_session *cli)
{
    return cli_spelling(cli, (const char *const[]){"groth16 verify", "g16v", "verify", NULL});
}

const cli_command cli_verify = {
    .name = "verify",
    .summary = "check a Groth16 proof",
    .help =
        "usage: wezk verify VKEY.json PUBLIC.json PROOF.json\n\n"
        "Prints OK if the proof holds; otherwise says why and exits with 1. The key and the\n"
        "proof may be in bellman's format, and a proving key will do for the key. Also spelled:\n"
        "wezk groth16 verify.\n"
        "Defaults: verification_key.json public.json proof.json\n",
    .run = run,
    .match = match,
};
