/* wezk hemera: choosing the subcommand. */
#include "hemera.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { TAKES_OUTPUT = 1, TAKES_VALUE = 2, TAKES_ANY_TEXT = 4 };

typedef struct {
    const char *words[2];
    int least, most; /* operands */
    int (*run)(hemera_run *run);
    unsigned takes;
} subcommand;

static const subcommand subcommands[] = {
    {{"verify"}, 1, 2, hemera_verify},
    {{"keyed-hash"}, 2, 2, hemera_keyed_hash},
    {{"derive-key"}, 2, 2, hemera_derive_key, TAKES_ANY_TEXT},
    {{"encode"}, 1, 1, hemera_encode, TAKES_OUTPUT},
    {{"outboard"}, 1, 1, hemera_outboard, TAKES_OUTPUT},
    {{"decode"}, 2, 2, hemera_decode, TAKES_OUTPUT},
    {{"tree"}, 1, 1, hemera_tree},
    {{"prove"}, 1, 2, hemera_prove},
    {{"prove-batch"}, 2, INT_MAX, hemera_prove_batch},
    {{"verify-batch"}, 2, 2, hemera_verify_batch},
    {{"sparse", "hash-leaf"}, 2, 2, hemera_sparse_leaf},
    {{"sparse", "sentinel"}, 0, 1, hemera_sparse_sentinel},
    {{"sparse", "verify"}, 2, 2, hemera_sparse_verify, TAKES_VALUE},
};

static const subcommand sum_paths = {{NULL}, 0, INT_MAX, hemera_sum_paths};
static const subcommand check_sums = {{"--check"}, 1, 1, hemera_verify};

/* Words are matched exactly and only before "--", since anything else is a file to hash. */
static bool has_word(const cli_session *cli, int index, const char *word)
{
    return index < cli->open && strcmp(cli->args[index], word) == 0;
}

static const subcommand *take_subcommand(cli_session *cli)
{
    if (cli_flag(cli, "--check")) return &check_sums;
    for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++) {
        const char *const *words = subcommands[i].words;
        if (!has_word(cli, 0, words[0]) || (words[1] && !has_word(cli, 1, words[1]))) continue;
        if (words[1]) cli_remove(cli, 1);
        cli_remove(cli, 0);
        return &subcommands[i];
    }
    if (has_word(cli, 0, "sparse")) cli_usage(cli, "sparse takes hash-leaf, sentinel or verify");
    return &sum_paths;
}

static const subcommand *take_arguments(hemera_run *run)
{
    cli_session *cli = run->cli;
    if (cli_flag(cli, "--cpu")) cli->options.device = WEZK_DEVICE_CPU;
    if (cli_flag(cli, "--gpu")) cli->options.device = WEZK_DEVICE_GPU;
    run->output = cli_value(cli, "-o");
    run->value = cli_value(cli, "--value");
    run->depth = (uint32_t)cli_number(cli, "--depth", 1, WEZK_HEMERA_MAX_DEPTH, 0);

    const subcommand *chosen = take_subcommand(cli);
    if (run->output && !(chosen->takes & TAKES_OUTPUT))
        cli_usage(cli, "-o is for encode, outboard and decode");
    if ((run->value || run->depth) && !(chosen->takes & TAKES_VALUE))
        cli_usage(cli, "--value and --depth are for sparse verify");
    if (run->depth == 0) run->depth = WEZK_HEMERA_MAX_DEPTH;
    if (chosen->takes & TAKES_ANY_TEXT && cli->count == chosen->most) cli->open = 0;
    return cli_operands(cli, chosen->least, chosen->most) ? chosen : NULL;
}

static int run_hemera(cli_session *cli)
{
    static const char *const profiles[] = {"64", "32", NULL};
    wezk_hemera_profile profile = (wezk_hemera_profile)cli_choice(cli, "--profile", profiles);
    hemera_run run = {.cli = cli};
    const subcommand *chosen = take_arguments(&run);
    if (!chosen) return CLI_USAGE;
    if (chosen == &sum_paths && cli->count == 0 && isatty(STDIN_FILENO)) {
        fputs(cli->command->help, stderr);
        return CLI_OK;
    }

    if (!cli_context(cli)) return CLI_FAILED;
    wezk_status status = wezk_hemera_create(cli->ctx, &run.hemera, profile);
    if (status != WEZK_OK) return cli_report(cli, status);
    run.digest_size = wezk_hemera_digest_bytes(run.hemera);
    int exit_status = chosen->run(&run);
    wezk_hemera_destroy(run.hemera);
    return exit_status;
}

const cli_command cli_hemera = {
    .name = "hemera",
    .summary = "hash files with Hemera, and make or check its streams and proofs",
    .help = "usage: wezk hemera [--profile 64|32] [PATH...]\n"
            "       wezk hemera [--profile 64|32] SUBCOMMAND ARGUMENTS\n\n"
            "Prints the tree root of each file, of everything in a directory, or of standard\n"
            "input. The profile is the digest's size in bytes. Hemera is unaudited.\n\n"
            "  verify FILE HEX               check a file against its root\n"
            "  verify SUMS, --check SUMS     check each line that this command printed\n"
            "  keyed-hash KEYHEX FILE        one keyed sponge over the file, with no tree\n"
            "  derive-key CONTEXT FILE       derive a key from the file\n"
            "  encode FILE [-o OUT]          write the verified stream (FILE.hemera)\n"
            "  outboard FILE [-o OUT]        write the tree without the data (FILE.obao)\n"
            "  decode FILE HEX [-o OUT]      check a stream and give its data\n"
            "  tree FILE                     list the tree\n"
            "  prove FILE [I | A:B]          prove a chunk or a subtree\n"
            "  prove-batch FILE I...         prove several chunks\n"
            "  verify-batch FILE PROOF       check that against the root named in PROOF\n"
            "  sparse hash-leaf KEYHEX FILE  the digest of a sparse tree's filled slot\n"
            "  sparse sentinel [DEPTH]       the root of an empty sparse tree\n"
            "  sparse verify PROOF HEX [--value FILE] [--depth DEPTH]\n"
            "                                check that a key has that value, or none\n"
            "  --cpu, --gpu                  the same as --device cpu and --device gpu\n",
    .run = run_hemera,
};
