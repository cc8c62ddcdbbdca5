/* wezk kernels */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cli.h"

static bool write_kernel(void *user, const char *name, const char *wgsl)
{
    cli_session *cli = user;
    char path[PATH_MAX + 128];
    snprintf(path, sizeof path, "%s/%s.wgsl", cli->args[0], name);
    FILE *file = fopen(path, "w");
    bool written = file && fputs(wgsl, file) != EOF;
    if (file && fclose(file) != 0) written = false;
    if (written) return puts(path) != EOF;
    cli_fail(cli, "%s: %s", path, strerror(errno));
    if (file) remove(path);
    return false;
}

static int run(cli_session *cli)
{
    if (!cli_operands(cli, 1, 1) || !cli_context(cli)) return CLI_FAILED;
    if (mkdir(cli->args[0], 0777) != 0 && errno != EEXIST)
        return cli_fail(cli, "%s: %s", cli->args[0], strerror(errno));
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
