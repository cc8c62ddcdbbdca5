#include "cli/help.h"

#include <string.h>

#include "cli/args.h"

enum { FORM_INDENT = 11, OPTION_INDENT = 31, LINE_WIDTH = 96 };

/* The rest of a line, and any further lines of `text` under it. */
static void print_indented(FILE *out, int indent, const char *text)
{
    for (; *text; text++) fprintf(out, "%c%*s", *text, *text == '\n' ? indent : 0, "");
    fputc('\n', out);
}

static void print_list(FILE *out, const char *label, const char *separator,
                       const char *const *items)
{
    if (!items) return;
    fprintf(out, "%*s%s", FORM_INDENT, "", label);
    for (size_t i = 0; items[i]; i++) fprintf(out, "%s%s", i ? separator : "", items[i]);
    fputc('\n', out);
}

static void print_form(FILE *out, bool first, const cli_program *program,
                       const cli_command *command, const cli_form *form)
{
    const char *parts[] = {command->name, form->words, form->when ? form->when->name : NULL,
                           form->operands};
    int width = fprintf(out, "%-7s%s", first ? "usage:" : "", program->name);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i]) width += fprintf(out, " %s", parts[i]);
    int indent = width;
    for (const cli_option *const *each = form->options; each && *each; each++) {
        char text[LINE_WIDTH];
        const char *value = (*each)->value;
        int length = snprintf(text, sizeof text, " [%s%s%s]", (*each)->name, value ? " " : "",
                              value ? value : "");
        if (width + length > LINE_WIDTH) width = fprintf(out, "\n%*s", indent, "") - 1;
        width += fprintf(out, "%s", text);
    }
    fputc('\n', out);
}

void cli_print_usage(FILE *out, const cli_program *program, const cli_command *command,
                     const cli_form *form)
{
    bool first = true;
    for (const cli_form *const *each = command->forms; *each; each++) {
        if (form && *each != form && (form->words || (*each)->words)) continue;
        print_form(out, first, program, command, *each);
        first = false;
    }
}

static void print_option(FILE *out, const cli_option *option)
{
    int width = fprintf(out, "  %s%s%s%s%s", option->name, option->short_name ? ", " : "",
                        option->short_name ? option->short_name : "", option->value ? " " : "",
                        option->value ? option->value : "");
    if (width > OPTION_INDENT - 2) {
        fputc('\n', out);
        width = 0;
    }
    fprintf(out, "%*s", OPTION_INDENT - width, "");
    print_indented(out, OPTION_INDENT, option->help);
}

/* Those that have been printed, so that an option of several forms appears once. */
typedef struct {
    const cli_option *options[CLI_MOST_OPTIONS];
    size_t count;
} option_set;

static void print_options(FILE *out, option_set *printed, const cli_option *const *options)
{
    for (; options && *options; options++) {
        size_t i = 0;
        while (i < printed->count && printed->options[i] != *options) i++;
        if (i < printed->count || !(*options)->help) continue;
        if (printed->count == 0) fputc('\n', out);
        printed->options[printed->count++] = *options;
        print_option(out, *options);
    }
}

static void print_command(FILE *out, const cli_program *program, const cli_command *command)
{
    for (const cli_form *const *each = command->forms; *each; each++) {
        const cli_form *form = *each;
        print_form(out, each == command->forms, program, command, form);
        if (form->summary) fprintf(out, "%*s", FORM_INDENT, "");
        if (form->summary) print_indented(out, FORM_INDENT, form->summary);
        print_list(out, "defaults: ", " ", form->defaults);
        if (!form->when) print_list(out, "as in snarkjs: ", ", ", form->spellings);
    }
    fprintf(out, "\n%s\n", command->about);

    option_set printed = {0};
    print_options(out, &printed, command->options);
    for (const cli_form *const *each = command->forms; *each; each++)
        print_options(out, &printed, (*each)->options);
}

void cli_print_help(FILE *out, const cli_program *program, const cli_command *command)
{
    if (command) {
        print_command(out, program, command);
    } else {
        fprintf(out, "usage: %s COMMAND [ARGUMENTS]\n\n%s\n\n", program->name, program->summary);
        for (const cli_command *const *each = program->commands; *each; each++)
            fprintf(out, "  %-13s%s\n", (*each)->name, (*each)->summary);
    }
    if (!command || command->name) fputs("\nOptions for every command, in any position:\n", out);
    for (const cli_option *const *each = cli_common_options; *each; each++)
        if ((*each)->help && !cli_program_lacks(program, *each)) print_option(out, *each);
}
