/* The context behind a command, and everything that goes to standard error. */
#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "paths.h"

double cli_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Guards standard error and the state of the bar. */
static pthread_mutex_t terminal = PTHREAD_MUTEX_INITIALIZER;

static void erase_bar(cli_session *cli)
{
    if (cli->bar_visible) fputs("\r\033[K", stderr);
    cli->bar_visible = false;
}

void cli_hide_progress(cli_session *cli)
{
    pthread_mutex_lock(&terminal);
    erase_bar(cli);
    pthread_mutex_unlock(&terminal);
}

void cli_show_progress(cli_session *cli, const char *stage, uint64_t done, uint64_t total)
{
    static const char bar[] = "##############################";
    const int width = (int)strlen(bar);
    double now = cli_now();
    pthread_mutex_lock(&terminal);
    if (done >= total) {
        erase_bar(cli);
    } else if (now - cli->progress_shown >= 0.1 && isatty(STDERR_FILENO)) {
        double share = (double)done / (double)total;
        fprintf(stderr, "\r[%-*.*s] %3.0f%% %s\033[K", width, (int)(share * width), bar,
                100 * share, stage);
        cli->progress_shown = now;
        cli->bar_visible = true;
    }
    pthread_mutex_unlock(&terminal);
}

static bool show_progress(void *cli, const char *stage, uint64_t done, uint64_t total)
{
    cli_show_progress(cli, stage, done, total);
    return true;
}

/* In one piece, so that the lines of several processes do not mix. */
static void complain(cli_session *cli, const char *format, va_list args)
{
    char line[3 * PATH_MAX];
    vsnprintf(line, sizeof line, format, args);
    /* A file's name must not start a line of its own, or command the terminal. */
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c)) *c = '?';
    pthread_mutex_lock(&terminal);
    erase_bar(cli);
    fprintf(stderr, "%s: %s\n", cli->speaker, line);
    pthread_mutex_unlock(&terminal);
}

void cli_note(cli_session *cli, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    complain(cli, format, args);
    va_end(args);
}

int cli_fail(cli_session *cli, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    complain(cli, format, args);
    va_end(args);
    return CLI_FAILED;
}

int cli_usage(cli_session *cli, const char *format, ...)
{
    if (cli->misused) return CLI_USAGE;
    cli->misused = true;
    va_list args;
    va_start(args, format);
    complain(cli, format, args);
    va_end(args);

    const char *help = cli->command ? cli->command->help : NULL;
    const char *end = help ? strstr(help, "\n\n") : NULL;
    if (end)
        fprintf(stderr, "%.*s\n", (int)(end - help), help);
    else
        fprintf(stderr, "try '%s --help'\n", cli->program->name);
    return CLI_USAGE;
}

int cli_report(cli_session *cli, wezk_status status)
{
    cli_hide_progress(cli);
    return status == WEZK_OK ? CLI_OK : cli_fail(cli, "%s", wezk_last_error(cli->ctx));
}

static void show_log(void *cli, const char *line)
{
    cli_note(cli, "%s", line);
}

/* NAME=NUMBER,NAME=NUMBER,... */
static bool apply_tuning(cli_session *cli, const char *list)
{
    while (*list) {
        char name[32], *end = NULL;
        size_t length = strcspn(list, "=,");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        const char *digits = list + length + 1;
        unsigned long value = list[length] == '=' ? strtoul(digits, &end, 10) : 0;
        if (!end || end == digits || (*end && *end != ',') || value > UINT32_MAX)
            return !cli_usage(cli, "--tune takes NAME=NUMBER,... and not '%s'", list);
        if (wezk_tune(cli->ctx, name, (uint32_t)value) != WEZK_OK)
            return !cli_usage(cli, "--tune: %s", wezk_last_error(cli->ctx));
        list = end + (*end == ',');
    }
    return true;
}

/* A forgotten FILE makes --trace take the next argument, which may be a key. */
static bool may_write_trace(cli_session *cli)
{
    static const char opening[] = "{\"traceEvents\"";
    char start[sizeof opening];
    if (!cli_peek(start, sizeof start, cli->trace_path)) return true;
    bool is_trace = strcmp(start, opening) == 0;
    if (!is_trace)
        cli_usage(cli, "%s: --trace would overwrite it, and it is not a trace", cli->trace_path);
    return is_trace;
}

static bool may_start_trace(cli_session *cli)
{
    bool may = may_write_trace(cli) && cli_check_output(cli, cli->trace_path, NULL) == CLI_OK;
    for (int i = 0; i < cli->count && may; i++)
        may = cli_check_output(cli, cli->trace_path, cli->args[i]) == CLI_OK;
    return may;
}

wezk_context *cli_context(cli_session *cli)
{
    if (cli->ctx) return cli->ctx;
    if (cli->trace_path && !may_start_trace(cli)) return NULL;
    wezk_status status = wezk_context_create(&cli->ctx, &cli->options);
    if (status != WEZK_OK) {
        cli_fail(cli, "cannot start: %s", wezk_status_text(status));
        return NULL;
    }
    if (cli->tuning && !apply_tuning(cli, cli->tuning)) return NULL;
    if (cli->verbose) wezk_set_log(cli->ctx, show_log, cli);
    if (isatty(STDERR_FILENO)) wezk_set_progress(cli->ctx, show_progress, cli);
    if (cli->trace_path) wezk_trace_start(cli->ctx);
    cli->progress_shown = cli_now();
    return cli->ctx;
}

int cli_finish(cli_session *cli, int exit_status)
{
    cli_hide_progress(cli);
    if (cli->ctx && cli->trace_path && !cli->misused && may_write_trace(cli) &&
        cli_report(cli, wezk_trace_write(cli->ctx, wezk_sink_file(cli->trace_path))) != CLI_OK)
        exit_status = CLI_FAILED;
    wezk_context_destroy(cli->ctx);
    if (fflush(stdout) != 0 || ferror(stdout)) exit_status = cli_path_error(cli, "standard output");
    return cli->misused ? CLI_USAGE : exit_status;
}
