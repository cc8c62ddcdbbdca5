#include "cli/groth16/options.h"

const cli_option cli_insecure = {
    .name = "--insecure",
    .help = "for development: accept a key for which anyone can forge proofs"};

const cli_option cli_format = {
    .name = "--format",
    .value = "auto|json|bellman",
    .is_choice = true,
    .help = "auto is json, but bellman's bytes for a bls12-381 file\nnamed .bin or .vk"};

const cli_option cli_sym = {
    .name = "--sym",
    .value = "FILE",
    .help = "from circom --sym: show a broken constraint with its\nsignals' names"};

wezk_status cli_check_witness(cli_session *cli, const wezk_circuit *circuit,
                              const wezk_values *witness)
{
    const char *names = cli_value(&cli->args, &cli_sym);
    return names ? wezk_circuit_explain(cli->ctx, circuit, witness->scalars, witness->count,
                                        wezk_source_file(names))
                 : wezk_circuit_check(cli->ctx, circuit, witness->scalars, witness->count);
}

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
