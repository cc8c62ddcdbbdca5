/* From the arguments to a command's exit status. */
#include <string.h>

#include "cli/cli.h"
#include "cli/help.h"

/* snarkjs's commands that wezk lacks, by their first words and their short forms. */
static const char *const snarkjs_only[] = {"powersoftau export json",
                                           "ptej",
                                           "zkey export json",
                                           "zkej",
                                           "r1cs print",
                                           "rp",
                                           "print",
                                           "r1cs export json",
                                           "rej",
                                           "file info",
                                           "fi",
                                           "wtns debug",
                                           "wd",
                                           "wtns export json",
                                           "wej",
                                           "plonk",
                                           "pks",
                                           "pkp",
                                           "pkf",
                                           "pkv",
                                           "fflonk",
                                           "ffs",
                                           "ffp",
                                           "fff",
                                           "ffv"};

/* The name of a command that we do have is no longer among the operands. */
static bool arguments_begin(const cli_args *args, const char *phrase)
{
    if (!args->command) return cli_operands_begin(args, phrase);
    size_t length = strlen(args->command->name);
    return strncmp(phrase, args->command->name, length) == 0 && phrase[length] == ' ' &&
           cli_operands_begin(args, phrase + length + 1);
}

static bool starts_longer_form(const cli_command *command, const char *word)
{
    size_t length = strlen(word);
    for (const cli_form *const *form = command->forms; *form; form++)
        if ((*form)->words && strncmp((*form)->words, word, length) == 0 &&
            (*form)->words[length] == ' ')
            return true;
    return false;
}

static int refuse_command(cli_session *cli)
{
    const cli_args *args = &cli->args;
    for (size_t i = 0; i < sizeof snarkjs_only / sizeof *snarkjs_only; i++)
        if (arguments_begin(args, snarkjs_only[i]))
            return cli_usage(cli, "'%s' is a command of snarkjs that %s does not have",
                             snarkjs_only[i], cli->program->name);
    const char *first = args->operands[0];
    if (args->command && starts_longer_form(args->command, first))
        return cli_usage(cli, "'%s %s' is only the start of a command", args->command->name, first);
    if (args->command) return cli_usage(cli, "%s has no '%s'", args->command->name, first);
    if (first[0] == '-') return cli_usage(cli, "unknown option %s", first);
    bool has_words = strstr(" groth16 wtns r1cs ", first) && strlen(first) > 3 && args->given > 1;
    return cli_usage(cli, "unknown command '%s%s%s'", first, has_words ? " " : "",
                     has_words ? args->operands[1] : "");
}

static int run(cli_session *cli)
{
    const cli_args *args = &cli->args;
    if (cli_flag(args, &cli_version)) {
        printf("%s %s\n", cli->program->name, wezk_version());
        return CLI_OK;
    }
    if (cli_flag(args, &cli_help)) {
        cli_print_help(stdout, cli->program, args->command);
        return CLI_OK;
    }
    if (*args->mistake) return cli_usage(cli, "%s", args->mistake);
    if (args->form)
        return cli_take_common_options(cli) == CLI_OK ? args->form->run(cli) : CLI_USAGE;
    if (args->given > 0) return refuse_command(cli);
    if (args->command) return cli_usage(cli, "%s needs one of these", args->command->name);
    cli_print_help(stderr, cli->program, NULL);
    return CLI_USAGE;
}

int cli_main(cli_session *cli, char *const *argv)
{
    bool parsed = cli_parse(&cli->args, cli->program, argv + (*argv != NULL));
    int exit_status = cli_finish(cli, parsed ? run(cli) : cli_fail(cli, "out of memory"));
    cli_args_free(&cli->args);
    return exit_status;
}
