/* The start of most commands: making the context, and checking the files that they name. */
#include "base/os/file.h"
#include "cli/files.h"

static int check_operand_output(cli_session *cli, int index, const cli_operand_files *files)
{
    const char *const *paths = cli->args.operands;
    int result = CLI_OK;
    for (int i = 0; i < index && result == CLI_OK; i++) {
        bool follows = i >= files->inputs && wz_is_stream(paths[i]) && wz_is_stream(paths[index]);
        if (!follows) result = cli_check_apart(cli, paths[index], paths[i]);
    }
    for (size_t i = 0; i < sizeof files->also_read / sizeof *files->also_read && result == CLI_OK;
         i++)
        result = cli_check_apart(cli, paths[index], files->also_read[i]);
    return result == CLI_OK ? cli_check_output(cli, cli->ctx, paths[index], files->kind) : result;
}

int cli_check_operands(cli_session *cli, cli_operand_files files)
{
    const cli_args *args = &cli->args;
    for (int i = args->given; i < files.inputs; i++)
        if (!wz_exists(args->operands[i]))
            return cli_usage(cli, "too few arguments, and there is no %s here", args->operands[i]);
    for (int i = 0; i < files.inputs; i++)
        if (!wz_exists(args->operands[i])) return cli_path_error(cli, args->operands[i]);
    int result = cli_context(cli) ? CLI_OK : CLI_FAILED;
    for (int i = files.inputs; i < args->count && result == CLI_OK; i++)
        result = check_operand_output(cli, i, &files);
    return result;
}
