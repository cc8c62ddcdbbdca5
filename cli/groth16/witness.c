/* wezk witness */
#include "cli/files.h"
#include "cli/groth16/calculator.h"

enum { WASM, INPUTS, OUT, FILES };

static int run(cli_session *cli)
{
    const char *const *paths = cli->args.operands;
    int result =
        cli_check_operands(cli, (cli_operand_files){.inputs = 2, .kind = WEZK_FILE_WITNESS});
    if (result != CLI_OK) return result;

    wezk_context *ctx = cli->ctx;
    wezk_calculator *calculator;
    wezk_values witness = {0};
    wezk_status status = cli_calculator_load(cli, ctx, &calculator, paths[WASM], 1);
    if (status == WEZK_OK)
        status = wezk_witness_from_json(ctx, &witness, calculator, wezk_source_file(paths[INPUTS]));
    if (status == WEZK_OK)
        status =
            wezk_witness_write(ctx, wezk_sink_file(paths[OUT]), wezk_calculator_curve(calculator),
                               witness.scalars, witness.count);
    wezk_values_destroy(&witness);
    wezk_calculator_destroy(calculator);
    return cli_report(cli, status);
}

static const cli_form form = {
    .spellings = CLI_LIST(char, "wtns calculate", "wc", "calculatewitness"),
    .operands = "CIRCUIT.wasm INPUT.json OUT.wtns",
    .most = FILES,
    .defaults = CLI_LIST(char, "circuit.wasm", "input.json", "witness.wtns"),
    .run = run,
};

const cli_command cli_witness = {
    .name = "witness",
    .summary = "compute a witness from a circuit's inputs",
    .about =
        "Runs the witness calculator of circom 2, and writes what circom's own would. Only you\n"
        "may read the file. The circuit's log() goes to standard error.",
    .forms = CLI_LIST(cli_form, &form),
};
