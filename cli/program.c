/* Finding the command and running it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli.h"

static const char common_help[] =
    "Options for every command, in any position:\n"
    "  --device auto|cpu|gpu|gpu:N  where to compute (default: WEZK_DEVICE, or auto)\n"
    "  --portable                   only standard WGSL and WebGPU's default limits\n"
    "  --threads N                  CPU threads (default: one per processor)\n"
    "  --gpu-memory SIZE            the most to use, such as 4G; a larger key is streamed\n"
    "  --trace FILE                 write a Chrome trace with each kernel's GPU time\n"
    "  --verbose, -v                say which device is chosen\n"
    "  --help, -h, --version\n";

static void print_help(FILE *out, const cli_session *cli)
{
    const cli_program *program = cli->program;
    if (cli->command) {
        fputs(cli->command->help, out);
    } else {
        fprintf(out, "usage: %s COMMAND [ARGUMENTS]\n\n%s\n\n", program->name, program->summary);
        for (const cli_command *const *each = program->commands; *each; each++)
            fprintf(out, "  %-9s%s\n", (*each)->name, (*each)->summary);
    }
    fprintf(out, "\n%s", common_help);
}

static const cli_command *take_command(cli_session *cli)
{
    const cli_command *const *commands = cli->program->commands;
    for (size_t i = 0; commands[i]; i++)
        if (commands[i]->match && commands[i]->match(cli)) return commands[i];
    /* What follows an option of the command's own may be that option's value. */
    for (int at = 0; at < cli->count; at++) {
        for (size_t i = 0; commands[i]; i++) {
            if (strcmp(cli->args[at], commands[i]->name) != 0) continue;
            cli_remove(cli, at);
            return commands[i];
        }
        if (cli->args[at][0] != '-' && (at == 0 || cli->args[at - 1][0] != '-')) break;
    }
    return NULL;
}

static int unknown_command(cli_session *cli)
{
    static const char *const groups[] = {"groth16", "zkey", "wtns", "r1cs", "powersoftau"};
    for (size_t i = 0; i < sizeof groups / sizeof *groups && cli->count > 1; i++)
        if (strcmp(cli->args[0], groups[i]) == 0)
            return cli_usage(cli, "unknown command '%s %s'; snarkjs may have it", cli->args[0],
                             cli->args[1]);
    return cli_usage(cli, "unknown command '%s'", cli->args[0]);
}

static int run(cli_session *cli)
{
    bool help = cli_flag(cli, "--help");
    if (cli_flag(cli, "-h")) help = true;
    if (cli_flag(cli, "--version")) {
        printf("%s %s\n", cli->program->name, wezk_version());
        return CLI_OK;
    }
    cli_common_options(cli);
    if (cli->misused) return CLI_USAGE;
    if (cli_words(cli, "help")) help = true;

    cli->command = take_command(cli);
    if (help) {
        print_help(stdout, cli);
        return CLI_OK;
    }
    if (cli->command) return cli->command->run(cli);
    if (cli->count > 0) return unknown_command(cli);
    print_help(stderr, cli);
    return CLI_USAGE;
}

int cli_main(cli_session *cli, int argc, char **argv)
{
    /* A file that outgrows `ulimit -f` is then an error with a name, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    cli->args = argv + 1;
    cli->count = argc - 1;
    while (cli->open < cli->count && strcmp(cli->args[cli->open], "--") != 0) cli->open++;
    if (cli->open < cli->count) cli_remove(cli, cli->open);
    return cli_finish(cli, run(cli));
}
