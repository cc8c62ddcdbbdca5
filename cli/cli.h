/* What the commands share: their arguments, the context, and how they end. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <wezk/unstable.h>
#include <wezk/wezk.h>

enum { CLI_OK = 0, CLI_FAILED = 1, CLI_USAGE = 2 };

#define CLI_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct cli_session cli_session;

typedef struct {
    const char *name;
    const char *summary; /* one line for the list of commands */
    const char *help;    /* usage lines, a blank line, and the rest */
    int (*run)(cli_session *cli);
    /* Optional. Recognises another tool's spelling of this command in the arguments, removes its
     * words and returns true. */
    bool (*match)(cli_session *cli);
    bool writes_key; /* so it may replace one */
} cli_command;

extern const cli_command cli_prove, cli_verify, cli_setup, cli_export, cli_check, cli_info;
extern const cli_command cli_hemera, cli_fft, cli_tower, cli_devices, cli_kernels, cli_bench;

typedef struct {
    const char *name, *summary;
    const cli_command *const *commands; /* ends with NULL */
} cli_program;

struct cli_session {
    const cli_program *program;
    const char *speaker; /* what messages begin with */

    /* The arguments that nobody has taken yet. The first `open` of them came before any "--", so
     * they may be options. */
    char **args;
    int count, open;
    bool misused; /* a usage error has been printed */
    const cli_command *command;

    wezk_options options; /* a command may change these until it calls cli_context */
    const char *trace_path, *tuning;
    bool verbose, adapter_named;
    wezk_context *ctx;
    double progress_shown; /* when the bar was last drawn */
    bool bar_visible;
};

/* Run the command that the arguments name, and return the exit status. The session starts zeroed,
 * but for its program and speaker. */
int cli_main(cli_session *cli, int argc, char **argv);

/* ---- Arguments. Options may stand anywhere, so a command takes its own and then counts what is
 * left. A mistake is printed when it is found, and makes cli_operands return false. ---- */

bool cli_flag(cli_session *cli, const char *name);

/* The value of `--name VALUE` or `--name=VALUE`, the last if there are several; or NULL. */
const char *cli_value(cli_session *cli, const char *name);

/* The same for a whole number from `least` to `most`. */
uint64_t cli_number(cli_session *cli, const char *name, uint64_t least, uint64_t most,
                    uint64_t fallback);

/* The same for one of the words in a NULL-terminated list. Gives its position, by default 0. */
unsigned cli_choice(cli_session *cli, const char *name, const char *const *choices);

/* Remove the space-separated `words`, ignoring case, if the operands begin with them. */
bool cli_words(cli_session *cli, const char *words);

void cli_remove(cli_session *cli, int index);

/* Whether all options were good and cli->args now holds from `least` to `most` operands. */
bool cli_operands(cli_session *cli, int least, int most);

/* Take the options that every command has. */
void cli_common_options(cli_session *cli);

/* ---- The context ---- */

/* Made on first use, with tracing, logging and the progress bar. NULL after printing why not. */
wezk_context *cli_context(cli_session *cli);

/* Write the trace, free the context and check standard output. Returns the final exit status. */
int cli_finish(cli_session *cli, int exit_status);

double cli_now(void);

/* ---- Standard error. Any thread may call these, and each returns the exit status, if any. ---- */

void cli_note(cli_session *cli, const char *format, ...) CLI_PRINTF(2);
int cli_usage(cli_session *cli, const char *format, ...) CLI_PRINTF(2);
int cli_fail(cli_session *cli, const char *format, ...) CLI_PRINTF(2);

/* CLI_OK in silence, or the library's message. */
int cli_report(cli_session *cli, wezk_status status);

/* Draw the bar, if there is a terminal. */
void cli_show_progress(cli_session *cli, const char *stage, uint64_t done, uint64_t total);

/* Call before printing results, which may go to the terminal that shows the bar. */
void cli_hide_progress(cli_session *cli);

#endif
