#include "cli/groth16/options.h"

const cli_option cli_insecure = {
    .name = "--insecure",
    .help = "for development: accept a key for which anyone can forge proofs"};

const cli_option cli_format = {
    .name = "--format",
    .value = "auto|json|bellman",
    .is_choice = true,
    .help = "auto is json, but bellman's bytes for a bls12-381 file\nnamed .bin or .vk"};

wezk_format cli_format_for(const cli_session *cli, const char *path, wezk_curve curve)
{
    unsigned chosen = cli_choice(&cli->args, &cli_format);
    bool named = cli_ends_with(path, ".bin") || cli_ends_with(path, ".vk");
    bool implied = chosen == CLI_BY_NAME && named && curve == WEZK_BLS12_381;
    return chosen == CLI_BELLMAN || implied ? WEZK_FORMAT_BELLMAN : WEZK_FORMAT_JSON;
}

int cli_report_for_key(cli_session *cli, wezk_status status, const char *key_path)
{
    if (status != WEZK_ERR_INSECURE) return cli_report(cli, status);
    return cli_fail(cli, "%s: %s (--insecure)", key_path, wezk_last_error(cli->ctx));
}
