/* Everything that goes to standard error: messages and the progress bar. */
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "base/os/system.h"
#include "base/os/thread.h"
#include "cli/cli.h"
#include "cli/help.h"

/* Guards standard error and the state of the bar. */
static wz_mutex terminal = WZ_STATIC_MUTEX_INIT;

static void erase_bar(cli_session *cli)
{
    if (cli->bar_visible) fputs("\r\033[K", stderr);
    cli->bar_visible = false;
}

void cli_hide_progress(cli_session *cli)
{
    wz_lock(&terminal);
    erase_bar(cli);
    wz_unlock(&terminal);
}

/* A stage's pace says little until it has run for a while. */
static void describe_time_left(char *text, size_t size, double spent, double gained, double left)
{
    *text = '\0';
    if (spent < 2 || gained <= 0) return;
    double seconds = spent / gained * left;
    if (seconds < 100)
        snprintf(text, size, ", %.0f s left", seconds + 0.5);
    else if (seconds < 6000)
        snprintf(text, size, ", %.0f min left", seconds / 60);
    else
        snprintf(text, size, ", %.1f h left", seconds / 3600);
}

void cli_show_progress(cli_session *cli, const char *stage, uint64_t done, uint64_t total)
{
    static const char bar[] = "##############################";
    const int width = (int)strlen(bar);
    double now = wz_now(), fraction = done < total ? (double)done / (double)total : 1;
    wz_lock(&terminal);
    if (stage != cli->stage.name || fraction < cli->stage.fraction) {
        cli->stage.name = stage;
        cli->stage.fraction = fraction;
        cli->stage.time = now;
    }
    if (done >= total) {
        erase_bar(cli);
        cli->stage.name = NULL;
    } else if (now - cli->progress_shown >= 0.1 && wz_is_terminal(stderr)) {
        char time_left[32];
        describe_time_left(time_left, sizeof time_left, now - cli->stage.time,
                           fraction - cli->stage.fraction, 1 - fraction);
        fprintf(stderr, "\r[%-*.*s] %3.0f%% %s%s\033[K", width, (int)(fraction * width), bar,
                100 * fraction, stage, time_left);
        cli->progress_shown = now;
        cli->bar_visible = true;
    }
    wz_unlock(&terminal);
}

/* In one piece, so that the lines of several processes do not mix. Neither a file's name nor a
 * circuit's text may start a line of its own, or command the terminal. */
static void print_line(cli_session *cli, const char *speaker, char *line)
{
    for (unsigned char *c = (unsigned char *)line; *c; c++) {
        /* UTF-8 writes the second block of control characters as C2 80 to 9F. */
        if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0) c[0] = c[1] = '?';
        if (iscntrl(*c)) *c = '?';
    }
    wz_lock(&terminal);
    erase_bar(cli);
    fprintf(stderr, "%s%s%s\n", speaker, *speaker ? ": " : "", line);
    wz_unlock(&terminal);
}

static void complain(cli_session *cli, const char *format, va_list args)
{
    char line[3 * WZ_PATH_SIZE];
    vsnprintf(line, sizeof line, format, args);
    print_line(cli, cli->speaker, line);
}

void cli_relay(cli_session *cli, const char *line)
{
    size_t size = strlen(line) + 1;
    char *copy = malloc(size);
    if (copy) print_line(cli, "", memcpy(copy, line, size));
    free(copy);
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

    if (cli->args.command)
        cli_print_usage(stderr, cli->program, cli->args.command, cli->args.form);
    else
        fprintf(stderr, "try '%s --help'\n", cli->program->name);
    return CLI_USAGE;
}

int cli_report(cli_session *cli, wezk_status status)
{
    cli_hide_progress(cli);
    return status == WEZK_OK ? CLI_OK : cli_fail(cli, "%s", wezk_last_error(cli->ctx));
}

int cli_blame(cli_session *cli, const char *path)
{
    return cli_fail(cli, "%s: %s", path, wezk_last_error(cli->ctx));
}

int cli_path_error(cli_session *cli, const char *path)
{
    return cli_fail(cli, "%s: %s", path, strerror(errno));
}
