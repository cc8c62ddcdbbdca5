/* wezk info */
#include "cli/files.h"

static int run(cli_session *cli)
{
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1});
    if (result != CLI_OK) return result;
    return cli_report(cli, wezk_describe(cli->ctx, cli_standard_output(),
                                         wezk_source_file(cli->args.operands[0])));
}

static const cli_form form = {
    .spellings = CLI_LIST(char, "r1cs info", "ri"),
    .operands = "FILE",
    .most = 1,
    .defaults = CLI_LIST(char, "circuit.r1cs"),
    .run = run,
};

const cli_command cli_info = {
    .name = "info",
    .summary = "say what a circuit, witness, key, proof or ptau file is",
    .about = "Recognises the file by its contents, and prints its curve and sizes.",
    .forms = CLI_LIST(cli_form, &form),
};
