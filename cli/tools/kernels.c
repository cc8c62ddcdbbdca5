/* wezk kernels */
#include <string.h>

#include "base/os/path.h"
#include "cli/files.h"

static bool write_kernel(void *user, const char *name, const char *wgsl)
{
    cli_session *cli = user;
    char path[WZ_PATH_SIZE + WZ_NAME_SIZE];
    snprintf(path, sizeof path, "%s/%s.wgsl", cli->args.operands[0], name);
    if (cli_check_output(cli, cli->ctx, path, WEZK_FILE_OTHER) != CLI_OK) return false;
    wezk_status status = wezk_write(cli->ctx, wezk_sink_file(path), wgsl, strlen(wgsl));
    return cli_report(cli, status) == CLI_OK && puts(path) != EOF;
}

static int run(cli_session *cli)
{
    if (!cli_context(cli) || cli_make_folder(cli, cli->args.operands[0]) != CLI_OK)
        return CLI_FAILED;
    wezk_status status = wezk_kernels(cli->ctx, write_kernel, cli);
    return status == WEZK_ERR_CANCELLED ? CLI_FAILED : cli_report(cli, status);
}

static const cli_form form = {.operands = "DIR", .least = 1, .most = 1, .run = run};

const cli_command cli_kernels = {
    .name = "kernels",
    .summary = "write out the assembled WGSL",
    .about = "Writes each kernel into DIR as the compiler sees it, and lists the files. They are\n"
             "those of the wide tier, or with --portable, standard WGSL, or with --tune tier=3,\n"
             "those of the f64 tier. No GPU is needed.",
    .forms = CLI_LIST(cli_form, &form),
};
