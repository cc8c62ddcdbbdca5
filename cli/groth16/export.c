/* wezk export */
#include "cli/groth16/options.h"

static int export_vkey(cli_session *cli)
{
    enum { KEY, OUT };
    const char *const *paths = cli->args.operands;
    cli->options.insecure = cli_flag(&cli->args, &cli_insecure);
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1, .kind = WEZK_FILE_VKEY});
    if (result != CLI_OK) return result;

    wezk_vkey *vkey;
    wezk_status status = wezk_vkey_load(cli->ctx, &vkey, wezk_source_file(paths[KEY]));
    if (status == WEZK_OK)
        status = wezk_vkey_write(cli->ctx, wezk_sink_file(paths[OUT]),
                                 cli_format_for(cli, paths[OUT], wezk_vkey_curve(vkey)), vkey);
    wezk_vkey_destroy(vkey);
    return cli_report_for_key(cli, status, paths[KEY]);
}

static int export_solidity(cli_session *cli)
{
    enum { KEY, OUT };
    const char *const *paths = cli->args.operands;
    cli->options.insecure = cli_flag(&cli->args, &cli_insecure);
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1});
    if (result != CLI_OK) return result;

    wezk_vkey *vkey;
    wezk_status status = wezk_vkey_load(cli->ctx, &vkey, wezk_source_file(paths[KEY]));
    if (status == WEZK_OK) status = wezk_solidity_write(cli->ctx, wezk_sink_file(paths[OUT]), vkey);
    wezk_vkey_destroy(vkey);
    return cli_report_for_key(cli, status, paths[KEY]);
}

static int export_proof(cli_session *cli)
{
    enum { PROOF, OUT };
    const char *const *paths = cli->args.operands;
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1});
    if (result != CLI_OK) return result;

    wezk_proof proof;
    wezk_status status = wezk_proof_load(cli->ctx, &proof, NULL, wezk_source_file(paths[PROOF]));
    if (status == WEZK_OK)
        status = wezk_proof_write(cli->ctx, wezk_sink_file(paths[OUT]), (wezk_sink){0},
                                  cli_format_for(cli, paths[OUT], proof.curve), &proof, NULL, 0);
    return cli_report(cli, status);
}

static int export_calldata(cli_session *cli)
{
    enum { PUBLIC, PROOF, FILES };
    const char *const *paths = cli->args.operands;
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = FILES});
    if (result != CLI_OK) return result;

    wezk_values publics;
    wezk_proof proof;
    wezk_status status = wezk_publics_load(cli->ctx, &publics, wezk_source_file(paths[PUBLIC]));
    if (status == WEZK_OK)
        status = wezk_proof_load(cli->ctx, &proof, NULL, wezk_source_file(paths[PROOF]));
    result = cli_report(cli, status);
    if (result == CLI_OK)
        status = wezk_calldata_write(cli->ctx, cli_standard_output(), &proof, publics.scalars,
                                     publics.count);
    if (result == CLI_OK && status != WEZK_OK)
        result = cli_blame(cli, paths[status == WEZK_ERR_FORMAT ? PUBLIC : PROOF]);
    wezk_values_destroy(&publics);
    return result;
}

static const cli_form vkey_form = {
    .words = "vkey",
    .spellings = CLI_LIST(char, "zkey export verificationkey", "zkev"),
    .operands = "KEY OUT.json",
    .most = 2,
    .defaults = CLI_LIST(char, "circuit_final.zkey", "circuit_vk.json"),
    .options = CLI_LIST(cli_option, &cli_format, &cli_insecure),
    .summary = "write the verifying key of any key",
    .run = export_vkey,
};

static const cli_form proof_form = {
    .words = "proof",
    .operands = "PROOF OUT",
    .least = 2,
    .most = 2,
    .options = CLI_LIST(cli_option, &cli_format),
    .summary = "convert a proof between the two formats",
    .run = export_proof,
};

static const cli_form solidity_form = {
    .words = "solidity",
    .spellings = CLI_LIST(char, "zkey export solidityverifier", "zkesv", "generateverifier"),
    .operands = "KEY OUT.sol",
    .most = 2,
    .defaults = CLI_LIST(char, "circuit_final.zkey", "verifier.sol"),
    .options = CLI_LIST(cli_option, &cli_insecure),
    .summary = "write a contract that verifies proofs under any key",
    .run = export_solidity,
};

static const cli_form calldata_form = {
    .words = "calldata",
    .spellings = CLI_LIST(char, "zkey export soliditycalldata", "zkesc", "generatecall"),
    .operands = "PUBLIC.json PROOF.json",
    .most = 2,
    .defaults = CLI_LIST(char, "public.json", "proof.json"),
    .summary = "print the arguments for that contract's verifyProof",
    .run = export_calldata,
};

const cli_command cli_export = {
    .name = "export",
    .summary = "write a verifying key, a proof, a Solidity verifier or its calldata",
    .about = "Keys and proofs may be in snarkjs's formats or bellman's.",
    .forms = CLI_LIST(cli_form, &vkey_form, &proof_form, &solidity_form, &calldata_form),
};
