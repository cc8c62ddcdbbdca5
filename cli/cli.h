/* What the commands share: their arguments, the context, and how they end. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <wezk/unstable.h>
#include <wezk/wezk.h>

#include "base/os/printf.h"
#include "cli/args.h"

enum { CLI_OK = 0, CLI_FAILED = 1, CLI_USAGE = 2 };

#define CLI_PRINTF(format_at) WZ_PRINTF(format_at, (format_at) + 1)

extern const cli_command cli_prove, cli_fullprove, cli_witness, cli_verify, cli_setup, cli_export,
    cli_check, cli_info;
extern const cli_command cli_powersoftau, cli_zkey;
extern const cli_command cli_hemera, cli_fft, cli_tower, cli_devices, cli_kernels, cli_bench;

/* One run of the program. */
struct cli_session {
    const cli_program *program;
    const char *speaker; /* what messages begin with */
    cli_args args;
    bool misused; /* a usage error has been printed */

    wezk_options options; /* a command may change these until it calls cli_context */
    bool adapter_named;
    const char *trace_path;
    wezk_context *ctx;

    double progress_shown; /* when the bar was last drawn */
    bool bar_visible;
    struct {
        const char *name;
        double fraction, time; /* of its first report, from which the time left follows */
    } stage;
};

/* Run the command that the arguments name, and return the exit status. The session starts zeroed,
 * but for its program and speaker. */
int cli_main(cli_session *cli, char *const *argv);

/* ---- The context ---- */

/* Turn the common options into cli->options, and apply --tune to a new context. Each
 * returns an exit status. */
int cli_take_common_options(cli_session *cli);
int cli_apply_tuning(cli_session *cli, wezk_context *ctx);

/* Made on first use, with tracing, logging and the progress bar. NULL after printing why not. */
wezk_context *cli_context(cli_session *cli);

/* With --verbose, print what that context logs. It may be another thread's. */
void cli_log_if_verbose(cli_session *cli, wezk_context *ctx);

/* Write the trace, free the context and check standard output. Returns the final exit status. */
int cli_finish(cli_session *cli, int exit_status);

/* ---- Standard error. Any thread may call these, and each returns the exit status, if any. ---- */

void cli_note(cli_session *cli, const char *format, ...) CLI_PRINTF(2);
int cli_usage(cli_session *cli, const char *format, ...) CLI_PRINTF(2);
int cli_fail(cli_session *cli, const char *format, ...) CLI_PRINTF(2);

/* A line that is not ours, such as from a circuit's log(). */
void cli_relay(cli_session *cli, const char *line);

/* errno's message under a file's name. */
int cli_path_error(cli_session *cli, const char *path);

/* CLI_OK in silence, or the library's message. */
int cli_report(cli_session *cli, wezk_status status);

/* The library's message under a file's name. */
int cli_blame(cli_session *cli, const char *path);

/* Draw the bar, if there is a terminal. */
void cli_show_progress(cli_session *cli, const char *stage, uint64_t done, uint64_t total);

/* Call before printing results, which may go to the terminal that shows the bar. */
void cli_hide_progress(cli_session *cli);

#endif
