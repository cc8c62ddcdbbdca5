/* wezk export */
#include <string.h>

#include "files.h"

static const char *const vkey_phrases[] = {"zkey export verificationkey", "zkev", NULL};
static const char *const calldata_phrases[] = {"zkey export soliditycalldata", "zkesc",
                                               "generatecall", NULL};

static int export_vkey(cli_session *cli, cli_format format)
{
    enum { KEY, OUT, FILES };
    cli->options.insecure = cli_flag(cli, "--insecure");
    const char *paths[FILES] = {"circuit_final.zkey", "circuit_vk.json"};
    int result = cli_files(cli, paths, 1, 1, NULL);
    if (result != CLI_OK) return result;

    wezk_vkey *vkey;
    wezk_status status = wezk_vkey_load(cli->ctx, &vkey, wezk_source_file(paths[KEY]));
    if (status == WEZK_OK)
        status = wezk_vkey_write(cli->ctx, wezk_sink_file(paths[OUT]),
                                 cli_format_for(format, paths[OUT], wezk_vkey_curve(vkey)), vkey);
    wezk_vkey_destroy(vkey);
    return cli_report(cli, status);
}

static int export_proof(cli_session *cli, cli_format format)
{
    enum { PROOF, OUT, FILES };
    const char *paths[FILES];
    if (!cli_operands(cli, FILES, FILES)) return CLI_USAGE;
    int result = cli_files(cli, paths, 1, 1, NULL);
    if (result != CLI_OK) return result;

    wezk_proof proof;
    wezk_status status = wezk_proof_load(cli->ctx, &proof, NULL, wezk_source_file(paths[PROOF]));
    if (status == WEZK_OK)
        status = wezk_proof_write(cli->ctx, wezk_sink_file(paths[OUT]), (wezk_sink){0},
                                  cli_format_for(format, paths[OUT], proof.curve), &proof, NULL, 0);
    return cli_report(cli, status);
}

static int export_calldata(cli_session *cli)
{
    enum { PUBLIC, PROOF, FILES };
    const char *paths[FILES] = {"public.json", "proof.json"};
    int result = cli_files(cli, paths, FILES, 0, NULL);
    if (result != CLI_OK) return result;

    wezk_values publics;
    wezk_proof proof;
    wezk_status status = wezk_publics_load(cli->ctx, &publics, wezk_source_file(paths[PUBLIC]));
    if (status == WEZK_OK)
        status = wezk_proof_load(cli->ctx, &proof, NULL, wezk_source_file(paths[PROOF]));
    if (status != WEZK_OK)
        result = cli_report(cli, status);
    else if (wezk_calldata_write(cli->ctx, cli_standard_output(), &proof, publics.scalars,
                                 publics.count) != WEZK_OK)
        result = cli_blame(cli, paths[PROOF]);
    wezk_values_destroy(&publics);
    return result;
}

static int run(cli_session *cli)
{
    cli_format format = cli_take_format(cli);
    if (cli_words(cli, "vkey")) return export_vkey(cli, format);
    if (cli_words(cli, "proof")) return export_proof(cli, format);
    if (!cli_words(cli, "calldata"))
        return cli_usage(cli, "say what to export: vkey, proof or calldata");
    if (format != CLI_BY_NAME) return cli_usage(cli, "calldata has no --format");
    return export_calldata(cli);
}

/* snarkjs's phrase also says what to export, so our word for that takes its place. */
static bool match(cli_session *cli)
{
    static char vkey[] = "vkey", calldata[] = "calldata";
    char *what = cli_spelling(cli, vkey_phrases)       ? vkey
                 : cli_spelling(cli, calldata_phrases) ? calldata
                                                       : NULL;
    if (!what) return false;
    memmove(cli->args + 1, cli->args, (size_t)cli->count++ * sizeof *cli->args);
    cli->args[0] = what;
    cli->open++;
    return true;
}

const cli_command cli_export = {
    .name = "export",
    .summary = "write a verifying key, a proof or Solidity calldata",
    .help =
        "usage: wezk export vkey KEY OUT.json\n"
        "       wezk export proof PROOF OUT\n"
        "       wezk export calldata PUBLIC.json PROOF.json\n\n"
        "vkey      writes the verifying key of any key. Also spelled: wezk zkey export\n"
        "          verificationkey. Defaults: circuit_final.zkey circuit_vk.json\n"
        "proof     converts a proof between the two formats.\n"
        "calldata  prints the arguments for snarkjs's Solidity verifier. Also spelled: wezk zkey\n"
        "          export soliditycalldata. Defaults: public.json proof.json\n\n"
        "  --format auto|json|bellman  of OUT; auto is json, but bellman's for a bls12-381 file\n"
        "                              named .bin or .vk\n",
    .run = run,
    .match = match,
};
