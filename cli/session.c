/* The context behind a command, and its trace. */
#include <string.h>

#include "base/os/abort.h"
#include "base/os/file.h"
#include "base/os/system.h"
#include "cli/files.h"

static bool show_progress(void *cli, const char *stage, uint64_t done, uint64_t total)
{
    cli_show_progress(cli, stage, done, total);
    return true;
}

static void show_log(void *cli, const char *line)
{
    cli_note(cli, "%s", line);
}

void cli_log_if_verbose(cli_session *cli, wezk_context *ctx)
{
    if (cli_flag(&cli->args, &cli_verbose)) wezk_set_log(ctx, show_log, cli);
}

/* A forgotten FILE makes --trace take the next argument, which may be a key. So it replaces only a
 * trace, even with --force, which was meant for the command's own output. */
static int check_trace_path(cli_session *cli)
{
    static const char opening[] = "{\"traceEvents\"";
    wz_node node;
    if (!wz_node_at(&node, cli->trace_path) || node.type != WZ_NODE_FILE || node.size == 0)
        return CLI_OK;
    char start[sizeof opening] = "";
    FILE *file = wz_open_input(cli->trace_path);
    bool is_trace = file && fgets(start, sizeof start, file) && strcmp(start, opening) == 0;
    if (file) fclose(file);
    if (is_trace) return CLI_OK;
    return cli_usage(cli, "%s: --trace would overwrite it, and it is not a trace", cli->trace_path);
}

static int start_trace(cli_session *cli)
{
    const char *path = cli->trace_path;
    int result = check_trace_path(cli);
    if (result == CLI_OK) result = cli_check_output(cli, cli->ctx, path, WEZK_FILE_OTHER);
    for (int i = 0; i < cli->args.count && result == CLI_OK; i++)
        result = cli_check_apart(cli, path, cli->args.operands[i]);
    if (result == CLI_OK) wezk_trace_start(cli->ctx);
    return result;
}

wezk_context *cli_context(cli_session *cli)
{
    if (cli->ctx) return cli->ctx;
    wezk_catch_gpu_aborts(); /* Not sooner, because MPI sets a handler of its own as it starts. */
    wezk_status status = wezk_context_create(&cli->ctx, &cli->options);
    if (status != WEZK_OK) {
        cli_fail(cli, "cannot start: %s", wezk_status_text(status));
        return NULL;
    }
    if (cli_apply_tuning(cli, cli->ctx) != CLI_OK ||
        (cli->trace_path && start_trace(cli) != CLI_OK)) {
        wezk_context_destroy(cli->ctx);
        return cli->ctx = NULL;
    }
    cli_log_if_verbose(cli, cli->ctx);
    if (wz_is_terminal(stderr)) wezk_set_progress(cli->ctx, show_progress, cli);
    cli->progress_shown = wz_now();
    return cli->ctx;
}

int cli_finish(cli_session *cli, int exit_status)
{
    cli_hide_progress(cli);
    /* The command may have written a file of its own at that path since it was checked. */
    if (cli->ctx && cli->trace_path && !cli->misused && check_trace_path(cli) == CLI_OK &&
        cli_report(cli, wezk_trace_write(cli->ctx, wezk_sink_file(cli->trace_path))) != CLI_OK)
        exit_status = CLI_FAILED;
    wezk_context_destroy(cli->ctx);
    /* wgpu-native has printed its panic, which would otherwise be the last word. */
    if (wz_abort_was_caught() && exit_status == CLI_OK)
        cli_note(cli, "the GPU was lost, but the work is complete");
    if (fflush(stdout) != 0 || ferror(stdout)) exit_status = cli_path_error(cli, "standard output");
    return cli->misused ? CLI_USAGE : exit_status;
}
