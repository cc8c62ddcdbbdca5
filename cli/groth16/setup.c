/* wezk setup */
#include "base/os/path.h"
#include "cli/groth16/options.h"

/* Plain --insecure asks for a one-party key. */
static const cli_option insecure_ptau = {
    .name = "--insecure-ptau",
    .help = "for development: accept powers of tau that have had only beacons"};

/* The operands are the circuit, then the powers of tau unless `one_party`, and last the key. */
static int make_key(cli_session *cli, bool one_party)
{
    const char *const *paths = cli->args.operands;
    int inputs = one_party ? 1 : 2;
    if (cli_ends_with(paths[inputs], ".ptau"))
        return cli_usage(cli, "%s stands where the key to write belongs", paths[inputs]);
    int result =
        cli_check_operands(cli, (cli_operand_files){.inputs = inputs, .kind = WEZK_FILE_KEY});
    if (result != CLI_OK) return result;

    wezk_context *ctx = cli->ctx;
    wezk_circuit *circuit;
    wezk_sink out = wezk_sink_file(paths[inputs]);
    wezk_status status = wezk_circuit_load(ctx, &circuit, wezk_source_file(paths[0]));
    if (status == WEZK_OK)
        status = one_party ? wezk_setup_insecure(ctx, out, circuit)
                           : wezk_setup(ctx, out, circuit, wezk_source_file(paths[1]));
    wezk_circuit_destroy(circuit);
    if (status == WEZK_ERR_INSECURE)
        return cli_fail(cli, "%s: %s (%s)", paths[1], wezk_last_error(ctx), insecure_ptau.name);
    if (status != WEZK_OK) return cli_report(cli, status);

    cli_note(cli, "warning: %s %s", out.path,
             one_party
                 ? "is insecure: whoever made it could forge proofs; use it only for development"
                 : "is insecure until it has a contribution from `wezk zkey contribute`");
    return CLI_OK;
}

static int run_from_powers(cli_session *cli)
{
    const char *second = cli->args.operands[1];
    bool means_the_key =
        cli_ends_with(second, ".zkey") || (!cli_ends_with(second, ".ptau") && !wz_exists(second));
    if (cli->args.given == 2 && means_the_key)
        return cli_usage(
            cli, "setup needs a .ptau file before %s, or --insecure for a one-party key", second);
    cli->options.insecure = cli_flag(&cli->args, &insecure_ptau);
    return make_key(cli, false);
}

static int run_one_party(cli_session *cli)
{
    return make_key(cli, true);
}

static const char *const spellings[] = {"groth16 setup", "g16s", "zkey new", "zkn", NULL};

static const cli_form from_powers = {
    .spellings = spellings,
    .operands = "CIRCUIT.r1cs POWERS.ptau OUT.zkey",
    .most = 3,
    .defaults = CLI_LIST(char, "circuit.r1cs", "powersoftau.ptau", "circuit_0000.zkey"),
    .options = CLI_LIST(cli_option, &insecure_ptau),
    .summary = "write the key that starts the circuit's ceremony, the same as snarkjs's",
    .run = run_from_powers,
};

static const cli_form by_one_party = {
    .spellings = spellings,
    .when = &cli_insecure,
    .operands = "CIRCUIT.r1cs OUT.zkey",
    .most = 2,
    .defaults = CLI_LIST(char, "circuit.r1cs", "circuit_0000.zkey"),
    .summary = "write a one-party key, for development",
    .run = run_one_party,
};

const cli_command cli_setup = {
    .name = "setup",
    .summary = "make a proving key",
    .about =
        "Anyone can forge proofs for a ceremony's first key, so wezk verifies with it only once\n"
        "it has a contribution. A one-party key works at once, but its maker could forge.",
    .forms = CLI_LIST(cli_form, &from_powers, &by_one_party),
};
