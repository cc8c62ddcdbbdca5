/* wezk setup */
#include "files.h"

static int run(cli_session *cli)
{
    bool insecure = cli_flag(cli, "--insecure");
    const char *paths[] = {"circuit.r1cs", "powersoftau.ptau", "circuit_0000.zkey"};
    if (insecure) paths[1] = paths[2];
    int inputs = insecure ? 1 : 2;
    int result = cli_files(cli, paths, inputs, 1, NULL);
    if (result != CLI_OK) return result;
    if (cli_ends_with(paths[inputs], ".ptau"))
        return cli_usage(cli, "%s stands where the key to write belongs", paths[inputs]);

    wezk_context *ctx = cli->ctx;
    wezk_circuit *circuit;
    wezk_sink out = wezk_sink_file(paths[inputs]);
    wezk_status status = wezk_circuit_load(ctx, &circuit, wezk_source_file(paths[0]));
    if (status == WEZK_OK)
        status = insecure ? wezk_setup_insecure(ctx, out, circuit)
                          : wezk_setup(ctx, out, circuit, wezk_source_file(paths[1]));
    wezk_circuit_destroy(circuit);
    if (status != WEZK_OK) return cli_report(cli, status);

    cli_note(cli, "warning: %s %s", out.path,
             insecure
                 ? "is insecure: whoever made it could forge proofs; use it only for development"
                 : "is insecure until it has a contribution from `snarkjs zkey contribute`");
    return CLI_OK;
}

static bool match(cli_session *cli)
{
    return cli_spelling(cli,
                        (const char *const[]){"groth16 setup", "g16s", "zkn", "zkey new", NULL});
}

const cli_command cli_setup = {
    .name = "setup",
    .summary = "make a proving key",
    .help = "usage: wezk setup CIRCUIT.r1cs POWERS.ptau OUT.zkey\n"
            "       wezk setup --insecure CIRCUIT.r1cs OUT.zkey\n\n"
            "Writes the key that starts a circuit's ceremony, the same as snarkjs's. With\n"
            "--insecure it needs no powers of tau, and writes a one-party key for development.\n"
            "Also spelled: wezk groth16 setup.\n"
            "Defaults: circuit.r1cs powersoftau.ptau circuit_0000.zkey\n",
    .run = run,
    .match = match,
    .writes_key = true,
};
