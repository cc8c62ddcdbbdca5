/* wezk powersoftau */
#include <inttypes.h>
#include <string.h>

#include "base/os/path.h"
#include "cli/ceremony/ceremony.h"

enum { OLD, NEW };

static const cli_option no_points = {
    .name = "--nopoints",
    .any_dashes = true,
    .help = "write only the history, which is enough for the next import"};

/* snarkjs takes this and checks nothing either way. wezk always checks. */
static const cli_option no_check = {.name = "--nocheck", .any_dashes = true};

static int check_old_and_new(cli_session *cli)
{
    return cli_check_files(cli, cli->args.operands, 2, WEZK_FILE_PTAU);
}

/* A file's name without its extension, and with this ending. */
static int rename_file(cli_session *cli, char path[WZ_PATH_SIZE], const char *old,
                       const char *ending)
{
    const char *name = wz_base_name(old), *dot = strrchr(name, '.');
    int stem = (int)(dot && dot > name ? (size_t)(dot - old) : strlen(old));
    if (snprintf(path, WZ_PATH_SIZE, "%.*s%s", stem, old, ending) < WZ_PATH_SIZE) return CLI_OK;
    return cli_fail(cli, "%s: its name is too long", old);
}

/* ---- Starting and contributing ---- */

static int run_new(cli_session *cli)
{
    enum { CURVE, POWER, OUT };
    const char *const *operands = cli->args.operands;
    wezk_curve curve;
    if (cli_take_curve(cli, &curve, operands[CURVE]) != CLI_OK) return CLI_USAGE;
    uint64_t power;
    const char *end = cli_read_digits(&power, operands[POWER]);
    if (!end || *end || power < 1 || power > WEZK_MAX_PTAU_POWER)
        return cli_usage(cli, "the power is a number from 1 to %d, not '%s'", WEZK_MAX_PTAU_POWER,
                         operands[POWER]);
    char usual[32];
    snprintf(usual, sizeof usual, "powersOfTau%u_0000.ptau", (unsigned)power);
    const char *path = cli->args.given > OUT ? operands[OUT] : usual;

    wezk_contribution start;
    int result = cli_check_files(cli, &path, 1, WEZK_FILE_PTAU);
    if (result == CLI_OK)
        result = cli_report(
            cli, wezk_ptau_new(cli->ctx, wezk_sink_file(path), &start, curve, (uint32_t)power));
    if (result == CLI_OK) cli_print_hash(cli, "First Contribution Hash:", &start.next_challenge);
    return result;
}

static int report_added(cli_session *cli, wezk_status status, const wezk_contribution *made)
{
    if (cli_report(cli, status) != CLI_OK) return CLI_FAILED;
    cli_print_hash(cli, "Contribution Response Hash imported: ", &made->hash);
    if (!cli_flag(&cli->args, &no_points))
        cli_print_hash(cli, "Next Challenge Hash: ", &made->next_challenge);
    return CLI_OK;
}

static int add_contribution(cli_session *cli, cli_contribution *contribution)
{
    const char *const *paths = cli->args.operands;
    wezk_contribution made;
    wezk_status status = wezk_ptau_contribute(cli->ctx, wezk_sink_file(paths[NEW]), &made,
                                              wezk_source_file(paths[OLD]), &contribution->options);
    cli_forget_entropy(contribution);
    return report_added(cli, status, &made);
}

static int run_contribute(cli_session *cli)
{
    cli_contribution contribution;
    int result = check_old_and_new(cli);
    if (result != CLI_OK) return result;
    cli_take_entropy(cli, &contribution);
    return add_contribution(cli, &contribution);
}

static int run_beacon(cli_session *cli)
{
    enum { HEX = 2, EXPONENT };
    const char *const *operands = cli->args.operands;
    cli_contribution contribution;
    int result = cli_take_beacon(cli, &contribution, operands[HEX], operands[EXPONENT]);
    if (result == CLI_OK) result = check_old_and_new(cli);
    return result == CLI_OK ? add_contribution(cli, &contribution) : result;
}

/* ---- Challenges and responses ---- */

static int run_export(cli_session *cli)
{
    const char *const *paths = cli->args.operands;
    wezk_contribution last;
    int result = cli_check_files(cli, paths, 2, WEZK_FILE_OTHER);
    if (result == CLI_OK)
        result = cli_report(cli, wezk_ptau_export_challenge(cli->ctx, wezk_sink_file(paths[NEW]),
                                                            &last, wezk_source_file(paths[OLD])));
    if (result != CLI_OK) return result;
    cli_print_hash(cli, "Last Response Hash: ", &last.hash);
    cli_print_hash(cli, "New Challenge Hash: ", &last.next_challenge);
    return CLI_OK;
}

static int run_respond(cli_session *cli)
{
    enum { CURVE, CHALLENGE, RESPONSE };
    const char *const *operands = cli->args.operands;
    bool is_named = cli->args.given > RESPONSE;
    char usual[WZ_PATH_SIZE];
    const char *paths[] = {operands[CHALLENGE], is_named ? operands[RESPONSE] : usual};
    wezk_curve curve;
    int result = cli_take_curve(cli, &curve, operands[CURVE]);
    if (result == CLI_OK && !is_named) result = rename_file(cli, usual, paths[OLD], ".response");
    if (result == CLI_OK) result = cli_check_files(cli, paths, 2, WEZK_FILE_OTHER);
    if (result != CLI_OK) return result;

    cli_contribution contribution;
    wezk_contribution made;
    cli_take_entropy(cli, &contribution);
    wezk_status status = wezk_ptau_respond(cli->ctx, wezk_sink_file(paths[NEW]), &made, curve,
                                           wezk_source_file(paths[OLD]), &contribution.options);
    cli_forget_entropy(&contribution);
    if (cli_report(cli, status) != CLI_OK) return CLI_FAILED;
    cli_print_hash(cli, "Claimed Previous Response Hash: ", &made.previous_response);
    cli_print_hash(cli, "Current Challenge Hash: ", &made.challenge);
    cli_print_hash(cli, "Contribution Response Hash: ", &made.hash);
    return CLI_OK;
}

static int run_import(cli_session *cli)
{
    enum { RESPONSE = 1, OUT, FILES };
    const char *const *paths = cli->args.operands;
    int result = cli_check_files(cli, paths, FILES, WEZK_FILE_PTAU);
    if (result != CLI_OK) return result;
    cli_contribution contribution;
    wezk_contribution made;
    cli_take_name(cli, &contribution);
    contribution.options.no_points = cli_flag(&cli->args, &no_points);
    wezk_status status = wezk_ptau_import_response(
        cli->ctx, wezk_sink_file(paths[OUT]), &made, wezk_source_file(paths[OLD]),
        wezk_source_file(paths[RESPONSE]), &contribution.options);
    return report_added(cli, status, &made);
}

/* ---- Finishing ---- */

static int rewrite(cli_session *cli, wezk_status (*call)(wezk_context *, wezk_sink, wezk_source))
{
    const char *const *paths = cli->args.operands;
    int result = check_old_and_new(cli);
    if (result != CLI_OK) return result;
    return cli_report(cli,
                      call(cli->ctx, wezk_sink_file(paths[NEW]), wezk_source_file(paths[OLD])));
}

static int run_prepare(cli_session *cli)
{
    return rewrite(cli, wezk_ptau_prepare);
}

static int run_convert(cli_session *cli)
{
    return rewrite(cli, wezk_ptau_convert);
}

static int check_truncated(cli_session *cli, char path[WZ_PATH_SIZE], uint32_t power)
{
    const char *paths[] = {cli->args.operands[OLD], path};
    char ending[32];
    snprintf(ending, sizeof ending, "_%02" PRIu32 ".ptau", power);
    int result = rename_file(cli, path, paths[OLD], ending);
    return result == CLI_OK ? cli_check_files(cli, paths, 2, WEZK_FILE_PTAU) : result;
}

static int run_truncate(cli_session *cli)
{
    wezk_source old = wezk_source_file(cli->args.operands[OLD]);
    uint32_t own = 0;
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1});
    if (result == CLI_OK) result = cli_report(cli, wezk_ptau_power(cli->ctx, &own, old));
    if (result == CLI_OK && own < 2)
        return cli_fail(cli, "%s: its power is %" PRIu32 ", so there is none below it", old.path,
                        own);

    /* No file is written unless all of them may be. */
    char path[WZ_PATH_SIZE];
    for (uint32_t power = 1; power < own && result == CLI_OK; power++)
        result = check_truncated(cli, path, power);
    for (uint32_t power = 1; power < own && result == CLI_OK; power++) {
        result = check_truncated(cli, path, power);
        if (result == CLI_OK)
            result =
                cli_report(cli, wezk_ptau_truncate(cli->ctx, wezk_sink_file(path), old, power));
    }
    return result;
}

/* The lines are snarkjs's, but for the title of the last hash, which it calls a response's too. */
static void print_history(cli_session *cli, const wezk_history *history)
{
    static const char rule[] = "-----------------------------------------------------";
    cli_print_line(cli, "Powers Of tau file OK!");
    cli_print_hash(
        cli, "Next challenge hash: ", &history->contributions[history->count - 1].next_challenge);
    for (size_t i = history->count; i-- > 0;) {
        const wezk_contribution *each = &history->contributions[i];
        cli_print_line(cli, "%s", rule);
        cli_print_line(cli, "Contribution #%" PRIu32 ": %s", each->number, each->name);
        cli_print_hash(cli, "Next Challenge: ", &each->next_challenge);
        cli_print_hash(cli, "Response Hash:", &each->hash);
        cli_print_hash(cli, "Challenge Hash:", &each->challenge);
        cli_print_beacon(cli, each);
    }
    cli_print_line(cli, "%s", rule);
}

static int run_verify(cli_session *cli)
{
    const char *path = cli->args.operands[OLD];
    wezk_history *history;
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1});
    if (result == CLI_OK)
        result = cli_report(cli, wezk_ptau_verify(cli->ctx, &history, wezk_source_file(path)));
    if (result != CLI_OK) return result;
    print_history(cli, history);
    cli_warn_of_beacons(cli, history, path);
    if (!history->prepared)
        cli_note(cli, "%s needs `wezk powersoftau prepare phase2` before a setup can use it", path);
    cli_print_line(cli, "Powers of Tau Ok!");
    wezk_history_destroy(history);
    return CLI_OK;
}

/* ---- The forms ---- */

static const cli_form new_form = {
    .words = "new",
    .spellings = CLI_LIST(char, "ptn"),
    .operands = "CURVE POWER [OUT.ptau]",
    .least = 2,
    .most = 3,
    .summary = "start a ceremony on bn128 or bls12381, for circuits of up to 2^POWER rows;\n"
               "OUT is by default powersOfTauPOWER_0000.ptau",
    .run = run_new,
};

static const cli_form contribute_form = {
    .words = "contribute",
    .spellings = CLI_LIST(char, "ptc"),
    .operands = "OLD.ptau NEW.ptau",
    .least = 2,
    .most = 2,
    .options = CLI_LIST(cli_option, &cli_name, &cli_entropy),
    .summary = "add a contribution, and print the response hash to publish",
    .run = run_contribute,
};

static const cli_form beacon_form = {
    .words = "beacon",
    .spellings = CLI_LIST(char, "ptb"),
    .operands = "OLD.ptau NEW.ptau HEX EXPONENT",
    .least = 4,
    .most = 4,
    .options = CLI_LIST(cli_option, &cli_name),
    .summary = "add a public contribution, from HEX hashed 2^EXPONENT times",
    .run = run_beacon,
};

static const cli_form verify_form = {
    .words = "verify",
    .spellings = CLI_LIST(char, "ptv"),
    .operands = "FILE.ptau",
    .least = 1,
    .most = 1,
    .summary = "check every contribution and point, and list the contributions",
    .run = run_verify,
};

static const cli_form prepare_form = {
    .words = "prepare phase2",
    .spellings = CLI_LIST(char, "pt2"),
    .operands = "OLD.ptau NEW.ptau",
    .least = 2,
    .most = 2,
    .summary = "add the points that `wezk setup` needs",
    .run = run_prepare,
};

static const cli_form convert_form = {
    .words = "convert",
    .spellings = CLI_LIST(char, "ptcv"),
    .operands = "OLD.ptau NEW.ptau",
    .least = 2,
    .most = 2,
    .summary = "complete a file that was prepared in the layout of 2020",
    .run = run_convert,
};

static const cli_form truncate_form = {
    .words = "truncate",
    .spellings = CLI_LIST(char, "ptt"),
    .operands = "FILE.ptau",
    .least = 1,
    .most = 1,
    .summary = "write FILE_01.ptau and so on, for each power below a prepared file's",
    .run = run_truncate,
};

static const cli_form export_form = {
    .words = "export challenge",
    .spellings = CLI_LIST(char, "ptec"),
    .operands = "FILE.ptau [CHALLENGE]",
    .least = 1,
    .most = 2,
    .defaults = CLI_LIST(char, "FILE.ptau", "challenge"),
    .summary = "write the challenge for the next contributor",
    .run = run_export,
};

static const cli_form respond_form = {
    .words = "challenge contribute",
    .spellings = CLI_LIST(char, "ptcc"),
    .operands = "CURVE CHALLENGE [RESPONSE]",
    .least = 2,
    .most = 3,
    .options = CLI_LIST(cli_option, &cli_entropy),
    .summary = "answer a challenge, by default in CHALLENGE.response",
    .run = run_respond,
};

static const cli_form import_form = {
    .words = "import response",
    .spellings = CLI_LIST(char, "ptir"),
    .operands = "OLD.ptau RESPONSE NEW.ptau",
    .least = 3,
    .most = 3,
    .options = CLI_LIST(cli_option, &cli_name, &no_points, &no_check),
    .summary = "verify a response, and add it as a contribution",
    .run = run_import,
};

const cli_command cli_powersoftau = {
    .name = "powersoftau",
    .summary = "run a ceremony's first phase, which serves every circuit",
    .about =
        "The files are snarkjs's, so one ceremony may use both programs. Its result is safe if\n"
        "any one contributor's secrets are gone; wezk never stores or shows them.",
    .forms =
        CLI_LIST(cli_form, &new_form, &contribute_form, &beacon_form, &verify_form, &prepare_form,
                 &convert_form, &truncate_form, &export_form, &respond_form, &import_form),
};
