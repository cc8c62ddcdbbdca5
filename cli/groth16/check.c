/* wezk check */
#include <stdio.h>

#include "cli/groth16/options.h"

enum { CIRCUIT, WITNESS, FILES };

static int run(cli_session *cli)
{
    const char *const *paths = cli->args.operands;
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = FILES});
    if (result != CLI_OK) return result;

    wezk_context *ctx = cli->ctx;
    wezk_circuit *circuit;
    wezk_values witness = {0};
    wezk_status status = wezk_circuit_load(ctx, &circuit, wezk_source_file(paths[CIRCUIT]));
    if (status == WEZK_OK)
        status = wezk_witness_load(ctx, &witness, wezk_circuit_curve(circuit),
                                   wezk_source_file(paths[WITNESS]));
    if (status != WEZK_OK)
        result = cli_report(cli, status);
    else if (cli_check_witness(cli, circuit, &witness) != WEZK_OK)
        result = cli_blame(cli, paths[WITNESS]);
    else
        puts("OK");
    wezk_values_destroy(&witness);
    wezk_circuit_destroy(circuit);
    return result;
}

static const cli_form form = {
    .spellings = CLI_LIST(char, "wtns check", "wchk"),
    .operands = "CIRCUIT.r1cs WITNESS.wtns",
    .most = FILES,
    .defaults = CLI_LIST(char, "circuit.r1cs", "witness.wtns"),
    .options = CLI_LIST(cli_option, &cli_sym),
    .run = run,
};

const cli_command cli_check = {
    .name = "check",
    .summary = "check a witness against its circuit",
    .about =
        "Prints OK if the witness satisfies every constraint; otherwise names the first broken\n"
        "one, counting from 0, and exits with 1.",
    .forms = CLI_LIST(cli_form, &form),
};
