/* wezk hemera: its forms, and what they all begin with. */
#include "base/os/file.h"
#include "cli/help.h"
#include "cli/hemera/hemera.h"

static const cli_option profile = {
    .name = "--profile", .value = "64|32", .is_choice = true, .help = "the digest's size in bytes"};
static const cli_option cpu = {.name = "--cpu", .help = "the same as --device cpu"};
static const cli_option gpu = {.name = "--gpu", .help = "the same as --device gpu"};
static const cli_option check = {.name = "--check"};
static const cli_option output = {
    .name = "-o", .value = "OUT", .help = "where to write; - is standard output"};
static const cli_option value = {
    .name = "--value", .value = "FILE", .help = "what the key holds; without it, nothing"};
static const cli_option depth = {.name = "--depth",
                                 .value = "DEPTH",
                                 .least = 1,
                                 .most = WEZK_HEMERA_MAX_DEPTH,
                                 .help = "of the sparse tree (default: 256)"};

/* A form's data. */
typedef struct {
    int (*run)(hemera_run *run);
} step;

static int run_step(cli_session *cli)
{
    const cli_args *args = &cli->args;
    if (cli_flag(args, &cpu)) cli->options.device = WEZK_DEVICE_CPU;
    if (cli_flag(args, &gpu)) cli->options.device = WEZK_DEVICE_GPU;
    if (!cli_context(cli)) return CLI_FAILED;
    hemera_run run = {.cli = cli,
                      .operands = args->operands,
                      .count = args->count,
                      .output = cli_value(args, &output),
                      .value = cli_value(args, &value),
                      .depth = (uint32_t)cli_number(args, &depth, WEZK_HEMERA_MAX_DEPTH)};
    wezk_status status =
        wezk_hemera_create(cli->ctx, &run.hemera, (wezk_hemera_profile)cli_choice(args, &profile));
    if (status != WEZK_OK) return cli_report(cli, status);
    run.digest_size = wezk_hemera_digest_bytes(run.hemera);
    int exit_status = ((const step *)args->form->data)->run(&run);
    wezk_hemera_destroy(run.hemera);
    return exit_status;
}

static int run_sums(cli_session *cli)
{
    if (cli->args.count > 0 || !wz_is_terminal(stdin)) return run_step(cli);
    cli_print_help(stderr, cli->program, cli->args.command);
    return CLI_OK;
}

/* Lest a mistyped sparse form be taken for files to hash. */
static int refuse_sparse(cli_session *cli)
{
    return cli_usage(cli, "sparse takes hash-leaf, sentinel or verify");
}

#define STEP(function)                                                                             \
    .run = run_step, .data = &(const step)                                                         \
    {                                                                                              \
        function                                                                                   \
    }

static const cli_option *const writing[] = {&output, NULL};

static const cli_form *const forms[] = {
    &(const cli_form){.operands = "[PATH...]",
                      .most = CLI_ANY_NUMBER,
                      .summary =
                          "print the root of each file, of all in a folder, or of standard input",
                      .run = run_sums,
                      .data = &(const step){hemera_sum_paths}},
    &(const cli_form){.when = &check,
                      .operands = "SUMS",
                      .least = 1,
                      .most = 1,
                      .summary = "check each line that the above printed",
                      STEP(hemera_verify)},
    &(const cli_form){.words = "verify",
                      .operands = "FILE HEX | SUMS",
                      .least = 1,
                      .most = 2,
                      .summary = "check a file against its root, or do as --check",
                      STEP(hemera_verify)},
    &(const cli_form){.words = "keyed-hash",
                      .operands = "KEYHEX FILE",
                      .least = 2,
                      .most = 2,
                      .summary = "one keyed sponge over the file, with no tree",
                      STEP(hemera_keyed_hash)},
    &(const cli_form){.words = "derive-key",
                      .operands = "CONTEXT FILE",
                      .least = 2,
                      .most = 2,
                      .takes_any_text = true,
                      .summary = "derive a key from the file",
                      STEP(hemera_derive_key)},
    &(const cli_form){.words = "encode",
                      .operands = "FILE",
                      .least = 1,
                      .most = 1,
                      .options = writing,
                      .summary = "write the verified stream, by default to FILE.hemera",
                      STEP(hemera_encode)},
    &(const cli_form){.words = "outboard",
                      .operands = "FILE",
                      .least = 1,
                      .most = 1,
                      .options = writing,
                      .summary = "write the tree without the data, by default to FILE.obao",
                      STEP(hemera_outboard)},
    &(const cli_form){.words = "decode",
                      .operands = "FILE HEX",
                      .least = 2,
                      .most = 2,
                      .options = writing,
                      .summary = "check a stream and give its data",
                      STEP(hemera_decode)},
    &(const cli_form){.words = "tree",
                      .operands = "FILE",
                      .least = 1,
                      .most = 1,
                      .summary = "list the tree",
                      STEP(hemera_tree)},
    &(const cli_form){.words = "prove",
                      .operands = "FILE [I | A:B]",
                      .least = 1,
                      .most = 2,
                      .summary = "prove a chunk or a subtree",
                      STEP(hemera_prove)},
    &(const cli_form){.words = "prove-batch",
                      .operands = "FILE I...",
                      .least = 2,
                      .most = CLI_ANY_NUMBER,
                      .summary = "prove several chunks",
                      STEP(hemera_prove_batch)},
    &(const cli_form){.words = "verify-batch",
                      .operands = "FILE PROOF",
                      .least = 2,
                      .most = 2,
                      .summary = "check that against the root named in PROOF",
                      STEP(hemera_verify_batch)},
    &(const cli_form){.words = "sparse",
                      .operands = "hash-leaf|sentinel|verify ...",
                      .most = CLI_ANY_NUMBER,
                      .summary = "work with a sparse tree:",
                      .run = refuse_sparse},
    &(const cli_form){.words = "sparse hash-leaf",
                      .operands = "KEYHEX FILE",
                      .least = 2,
                      .most = 2,
                      .summary = "the digest of a filled slot",
                      STEP(hemera_sparse_leaf)},
    &(const cli_form){.words = "sparse sentinel",
                      .operands = "[DEPTH]",
                      .most = 1,
                      .summary = "the root of an empty tree",
                      STEP(hemera_sparse_sentinel)},
    &(const cli_form){.words = "sparse verify",
                      .operands = "PROOF HEX",
                      .least = 2,
                      .most = 2,
                      .options = CLI_LIST(cli_option, &value, &depth),
                      .summary = "check that a key has that value, or none",
                      STEP(hemera_sparse_verify)},
    NULL,
};

const cli_command cli_hemera = {
    .name = "hemera",
    .summary = "hash files with Hemera, and make or check its streams and proofs",
    .about = "A FILE of - is standard input. Hemera is unaudited.",
    .forms = forms,
    .options = CLI_LIST(cli_option, &profile, &cpu, &gpu),
    .exact_words = true,
};
