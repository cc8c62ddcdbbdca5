/* wezk zkey */
#include <inttypes.h>
#include <stdio.h>

#include "cli/ceremony/ceremony.h"

static wezk_source operand(const cli_session *cli, int index)
{
    return wezk_source_file(cli->args.operands[index]);
}

static int report_contribution(cli_session *cli, wezk_status status, const wezk_contribution *made)
{
    if (status != WEZK_OK) return cli_report(cli, status);
    cli_print_hash(cli, "Circuit Hash: ", &made->challenge);
    cli_print_hash(cli, "Contribution Hash: ", &made->hash);
    return CLI_OK;
}

/* ---- Contributing ---- */

enum { OLD, NEW, BEACON, EXPONENT };

static int add_to_key(cli_session *cli, cli_contribution *contribution)
{
    wezk_contribution made;
    wezk_status status = wezk_zkey_contribute(cli->ctx, wezk_sink_file(cli->args.operands[NEW]),
                                              &made, operand(cli, OLD), &contribution->options);
    cli_forget_entropy(contribution);
    return report_contribution(cli, status, &made);
}

static int run_contribute(cli_session *cli)
{
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1, .kind = WEZK_FILE_KEY});
    if (result != CLI_OK) return result;
    cli_contribution contribution;
    cli_take_entropy(cli, &contribution);
    return add_to_key(cli, &contribution);
}

static int run_beacon(cli_session *cli)
{
    const char *const *operands = cli->args.operands;
    cli_contribution contribution;
    int result = cli_take_beacon(cli, &contribution, operands[BEACON], operands[EXPONENT]);
    if (result == CLI_OK) result = cli_check_files(cli, operands, NEW + 1, WEZK_FILE_KEY);
    return result == CLI_OK ? add_to_key(cli, &contribution) : result;
}

/* ---- Verifying ---- */

enum { BASIS, POWERS, KEY, VERIFIED_FILES };

static int report_history(cli_session *cli, wezk_status status, wezk_history *history)
{
    static const char rule[] = "-------------------------";
    if (status != WEZK_OK) return cli_report(cli, status);
    cli_print_hash(cli, "Circuit Hash: ", &history->contributions[0].challenge);
    for (size_t i = history->count; i-- > 0;) {
        const wezk_contribution *each = &history->contributions[i];
        char title[sizeof each->name + 32];
        snprintf(title, sizeof title, "contribution #%" PRIu32 " %s:", each->number, each->name);
        cli_print_line(cli, "%s", rule);
        cli_print_hash(cli, title, &each->hash);
        cli_print_beacon(cli, each);
    }
    cli_print_line(cli, "%s", rule);
    cli_warn_of_beacons(cli, history, cli->args.operands[KEY]);
    cli_print_line(cli, "ZKey Ok!");
    wezk_history_destroy(history);
    return CLI_OK;
}

static int run_verify(cli_session *cli)
{
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = VERIFIED_FILES});
    if (result != CLI_OK) return result;
    wezk_circuit *circuit;
    wezk_history *history = NULL;
    wezk_status status = wezk_circuit_load(cli->ctx, &circuit, operand(cli, BASIS));
    if (status == WEZK_OK)
        status =
            wezk_zkey_verify(cli->ctx, &history, circuit, operand(cli, POWERS), operand(cli, KEY));
    wezk_circuit_destroy(circuit);
    return report_history(cli, status, history);
}

static int run_verify_init(cli_session *cli)
{
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = VERIFIED_FILES});
    if (result != CLI_OK) return result;
    wezk_history *history;
    wezk_status status = wezk_zkey_verify_init(cli->ctx, &history, operand(cli, BASIS),
                                               operand(cli, POWERS), operand(cli, KEY));
    return report_history(cli, status, history);
}

/* ---- By bellman's exchange files ---- */

static int run_export(cli_session *cli)
{
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1});
    if (result != CLI_OK) return result;
    return cli_report(cli,
                      wezk_zkey_export_bellman(cli->ctx, wezk_sink_file(cli->args.operands[NEW]),
                                               operand(cli, OLD)));
}

static int run_respond(cli_session *cli)
{
    enum { CURVE, CHALLENGE, RESPONSE };
    const char *const *operands = cli->args.operands;
    wezk_curve curve;
    int result = cli_take_curve(cli, &curve, operands[CURVE]);
    if (result == CLI_OK) result = cli_check_files(cli, operands + CHALLENGE, 2, WEZK_FILE_OTHER);
    if (result != CLI_OK) return result;

    cli_contribution contribution;
    wezk_contribution made;
    cli_take_entropy(cli, &contribution);
    wezk_status status = wezk_zkey_respond(cli->ctx, wezk_sink_file(operands[RESPONSE]), &made,
                                           curve, operand(cli, CHALLENGE), &contribution.options);
    cli_forget_entropy(&contribution);
    return report_contribution(cli, status, &made);
}

static int run_import(cli_session *cli)
{
    enum { RESPONSE = 1, OUT };
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = OUT, .kind = WEZK_FILE_KEY});
    if (result != CLI_OK) return result;
    cli_contribution contribution;
    wezk_contribution last;
    cli_take_name(cli, &contribution);
    wezk_status status =
        wezk_zkey_import_bellman(cli->ctx, wezk_sink_file(cli->args.operands[OUT]), &last,
                                 operand(cli, OLD), operand(cli, RESPONSE), &contribution.options);
    return report_contribution(cli, status, &last);
}

static const cli_form contribute_form = {
    .words = "contribute",
    .spellings = CLI_LIST(char, "zkc"),
    .operands = "OLD.zkey NEW.zkey",
    .least = 2,
    .most = 2,
    .options = CLI_LIST(cli_option, &cli_name, &cli_entropy),
    .summary = "add a secret of your own, and print the hash to publish",
    .run = run_contribute,
};

static const cli_form beacon_form = {
    .words = "beacon",
    .spellings = CLI_LIST(char, "zkb"),
    .operands = "OLD.zkey NEW.zkey HEX EXP",
    .least = 4,
    .most = 4,
    .options = CLI_LIST(cli_option, &cli_name),
    .summary = "add a public random value, hashed 2^EXP times",
    .run = run_beacon,
};

static const cli_form verify_form = {
    .words = "verify",
    .spellings = CLI_LIST(char, "zkey verify r1cs", "zkv", "zkvr"),
    .operands = "CIRCUIT.r1cs POWERS.ptau KEY.zkey",
    .most = VERIFIED_FILES,
    .defaults = CLI_LIST(char, "circuit.r1cs", "powersoftau.ptau", "circuit_final.zkey"),
    .summary = "check that a key is the circuit's, and list its contributions",
    .run = run_verify,
};

static const cli_form verify_init_form = {
    .words = "verify init",
    .spellings = CLI_LIST(char, "zkvi"),
    .operands = "INITIAL.zkey POWERS.ptau KEY.zkey",
    .most = VERIFIED_FILES,
    .defaults = CLI_LIST(char, "circuit_0000.zkey", "powersoftau.ptau", "circuit_final.zkey"),
    .summary = "the same more quickly, trusting that INITIAL is from `wezk setup`",
    .run = run_verify_init,
};

static const cli_form export_form = {
    .words = "export bellman",
    .spellings = CLI_LIST(char, "zkeb"),
    .operands = "KEY.zkey OUT.mpcparams",
    .least = 1,
    .most = 2,
    .defaults = CLI_LIST(char, "KEY.zkey", "circuit.mpcparams"),
    .summary = "write a challenge, for this or another tool to contribute to",
    .run = run_export,
};

static const cli_form respond_form = {
    .words = "bellman contribute",
    .spellings = CLI_LIST(char, "zkbc"),
    .operands = "CURVE IN.mpcparams OUT.mpcparams",
    .least = 3,
    .most = 3,
    .options = CLI_LIST(cli_option, &cli_entropy),
    .summary = "answer such a challenge with a secret of your own",
    .run = run_respond,
};

static const cli_form import_form = {
    .words = "import bellman",
    .spellings = CLI_LIST(char, "zkib"),
    .operands = "OLD.zkey IN.mpcparams NEW.zkey",
    .least = 3,
    .most = 3,
    .options = CLI_LIST(cli_option, &cli_name),
    .summary = "verify the answer, and add its contributions to the key",
    .run = run_import,
};

const cli_command cli_zkey = {
    .name = "zkey",
    .summary = "run the ceremony for one circuit's key",
    .about = "A ceremony starts from `wezk setup`. Its key is safe if the powers of tau are, and "
             "any one\n"
             "contributor has destroyed their secret. Verifying a key trusts the powers: check "
             "them with\n"
             "`wezk powersoftau verify`.",
    .forms = CLI_LIST(cli_form, &contribute_form, &beacon_form, &verify_form, &verify_init_form,
                      &export_form, &respond_form, &import_form),
};
