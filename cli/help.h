/* Help, from the tables. completion.bash reads this layout. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

#include "cli/command.h"

/* Of a command, or if that is NULL, of the program. */
void cli_print_help(FILE *out, const cli_program *program, const cli_command *command);

/* The usage lines of the forms that are named like `form`, or of all if that is NULL. */
void cli_print_usage(FILE *out, const cli_program *program, const cli_command *command,
                     const cli_form *form);

#endif
