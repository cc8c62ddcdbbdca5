/* wezk kernels */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "paths.h"

static bool write_kernel(void *user, const char *name, const char *wgsl)
{
    cli_session *cli = user;
    char path[PATH_MAX + 128];
    snprintf(path, sizeof path, "%s/%s.wgsl", cli->args[0], name);
    wezk_status status = wezk_write(cli->ctx, wezk_sink_file(path), wgsl, strlen(wgsl));
    return cli_report(cli, status) == CLI_OK && puts(path) != EOF;
}

static int run(cli_session *cli)
{
    if (!cli_operands(cli, 1, 1) || !cli_context(cli)) return CLI_FAILED;
    if (cli_make_folder(cli, cli->args[0]) != CLI_OK) return CLI_FAILED;
    wezk_status status = wezk_kernels(cli->ctx, write_kernel, cli);
    return status == WEZK_ERR_CANCELLED ? CLI_FAILED : cli_report(cli, status);
}

const cli_command cli_kernels = {
    .name = "kernels",
    .summary = "write out the assembled WGSL",
    .help = "usage: wezk kernels DIR [--portable]\n\n"
            "Writes each kernel into DIR as the compiler sees it, and lists the files. They are\n"
            "those of the wide tier, or with --portable, standard WGSL. No GPU is needed.\n",
    .run = run,
};
