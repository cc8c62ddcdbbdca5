/* wezk info */
#include "files.h"

static int run(cli_session *cli)
{
    const char *path = "circuit.r1cs";
    int result = cli_files(cli, &path, 1, 0, NULL);
    if (result != CLI_OK) return result;
    return cli_report(cli, wezk_describe(cli->ctx, cli_standard_output(), wezk_source_file(path)));
}

static bool match(cli_session *cli)
{
    return cli_spelling(cli, (const char *const[]){"r1cs info", "ri", "info", NULL});
}

const cli_command cli_info = {
    .name = "info",
    .summary = "say what a circuit, witness, key, proof or ptau file is",
    .help = "usage: wezk info FILE\n\n"
            "Recognises the file by its contents, and prints its curve and sizes. Also spelled:\n"
            "wezk r1cs info. Default: circuit.r1cs\n",
    .run = run,
    .match = match,
};
