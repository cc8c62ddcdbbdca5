/* The argument list, parsed. Options may stand anywhere before a "--". */
#ifndef CLI_ARGS_H
#define CLI_ARGS_H

#include <stddef.h>

#include "cli/command.h"

enum { CLI_MOST_OPTIONS = 32, CLI_MOST_DEFAULTS = 8 };

typedef struct {
    const cli_option *option;
    const char *value; /* the last that was given; for a flag, its name */
} cli_setting;

typedef struct {
    const cli_command *command; /* NULL if the arguments name none */
    const cli_form *form;       /* NULL if they name none of its forms */

    const char **operands;
    int count, given; /* with and without the defaults */

    cli_setting settings[CLI_MOST_OPTIONS];
    char mistake[512]; /* the first; empty if there is none */
} cli_args;

/* The options that every command has. */
extern const cli_option cli_device, cli_portable, cli_threads, cli_gpu_memory, cli_trace, cli_tune,
    cli_force, cli_verbose, cli_help, cli_version;
extern const cli_option *const cli_common_options[];

static inline bool cli_program_lacks(const cli_program *program, const cli_option *option)
{
    return program->writes_no_files && (option == &cli_force || option == &cli_trace);
}

/* `argv` leaves out the program's name and ends with NULL. False if memory runs out. */
bool cli_parse(cli_args *args, const cli_program *program, char *const *argv);
void cli_args_free(cli_args *args);

/* NULL if the option was not given. */
const char *cli_value(const cli_args *args, const cli_option *option);

static inline bool cli_flag(const cli_args *args, const cli_option *option)
{
    return cli_value(args, option) != NULL;
}

uint64_t cli_number(const cli_args *args, const cli_option *option, uint64_t fallback);

/* The position of the chosen word, by default 0. */
unsigned cli_choice(const cli_args *args, const cli_option *option);

/* Read the decimal digits that `text` starts with. Returns what follows them, or NULL if there are
 * none or too many. */
const char *cli_read_digits(uint64_t *value, const char *text);

/* Whether the operands begin with the space-separated words of `phrase`, in any case. */
bool cli_operands_begin(const cli_args *args, const char *phrase);

#endif
