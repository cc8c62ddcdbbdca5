#include "cli/args.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/os/printf.h"

/* ---- Values ---- */

const char *cli_read_digits(uint64_t *value, const char *text)
{
    if (*text < '0' || *text > '9') return NULL;
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return errno ? NULL : end;
}

/* Whether `word` is the first of those in `*list`, which then moves on to the next. */
static bool take_word(const char **list, char separator, const char *word, bool exactly)
{
    size_t length = strcspn(*list, (char[]){separator, '\0'});
    bool same =
        strlen(word) == length && (exactly ? strncmp : strncasecmp)(word, *list, length) == 0;
    *list += length + ((*list)[length] == separator);
    return same;
}

static int find_choice(const cli_option *option, const char *value)
{
    const char *choices = option->value;
    for (int position = 0; *choices; position++)
        if (take_word(&choices, '|', value, false)) return position;
    return -1;
}

const char *cli_value(const cli_args *args, const cli_option *option)
{
    for (size_t i = 0; i < CLI_MOST_OPTIONS; i++)
        if (args->settings[i].option == option) return args->settings[i].value;
    return NULL;
}

uint64_t cli_number(const cli_args *args, const cli_option *option, uint64_t fallback)
{
    const char *value = cli_value(args, option);
    return value ? strtoull(value, NULL, 10) : fallback;
}

unsigned cli_choice(const cli_args *args, const cli_option *option)
{
    const char *value = cli_value(args, option);
    return value ? (unsigned)find_choice(option, value) : 0;
}

bool cli_operands_begin(const cli_args *args, const char *phrase)
{
    for (int i = 0; *phrase; i++)
        if (i == args->given || !take_word(&phrase, ' ', args->operands[i], false)) return false;
    return true;
}

/* ---- Reading the list as one form would ---- */

typedef struct {
    char *const *next;
    bool past_options; /* a "--" has gone by */
    const cli_command *command;
    const cli_form *form;
} reader;

typedef struct {
    const char *text;
    bool like_option;
    const cli_option *option; /* NULL for an operand, or an option that the form lacks */
    const char *value;        /* NULL if it has none */
} token;

static bool is_named(const char *text, const char *name)
{
    return name && strncmp(text, name, strlen(name)) == 0 && strchr("=", text[strlen(name)]);
}

static bool names_option(const char *text, const cli_option *option)
{
    if (is_named(text, option->name) || is_named(text, option->short_name)) return true;
    return option->any_dashes &&
           (is_named(text, option->name + 1) || is_named(text + 1, option->short_name));
}

static const cli_option *find_option(const reader *r, const char *text)
{
    const cli_option *const *lists[] = {
        cli_common_options, r->command ? r->command->options : NULL,
        r->form ? r->form->options : NULL,
        (const cli_option *const[]){r->form ? r->form->when : NULL, NULL}};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const cli_option *const *each = lists[i]; each && *each; each++)
            if (names_option(text, *each)) return *each;
    return NULL;
}

static bool read_token(reader *r, token *t)
{
    if (*r->next && !r->past_options && strcmp(*r->next, "--") == 0) {
        r->past_options = true;
        r->next++;
    }
    if (!*r->next) return false;
    *t = (token){.text = *r->next++};
    t->like_option = !r->past_options && t->text[0] == '-' && t->text[1];
    t->option = t->like_option ? find_option(r, t->text) : NULL;
    if (!t->option) return true;
    const char *equals = strchr(t->text, '=');
    if (equals)
        t->value = equals + 1;
    else if (t->option->value && *r->next && strncmp(*r->next, "--", 2) != 0)
        t->value = *r->next++;
    return true;
}

/* ---- Finding the form ---- */

typedef struct {
    const cli_command *command;
    const cli_form *form;
    int words;  /* that name it, counting a "help" before them */
    int weight; /* the best match wins: first by its flag, then by its words, then by being whole */
} match;

static void try_phrase(match *best, reader r, const char *phrase)
{
    match found = {.command = r.command, .form = r.form};
    bool has_flag = false;
    for (token t; read_token(&r, &t);) {
        has_flag |= r.form && t.option && t.option == r.form->when;
        if (t.like_option || !*phrase) continue;
        if (found.words++ == 0 && strcmp(t.text, "help") == 0) continue;
        bool exactly = r.command->exact_words;
        if ((exactly && r.past_options && r.form && r.form->words) ||
            !take_word(&phrase, ' ', t.text, exactly))
            return;
    }
    if (*phrase || (r.form && r.form->when && !has_flag)) return;
    found.weight = 1000 * has_flag + 2 * found.words + (r.form != NULL);
    if (found.weight > best->weight) *best = found;
}

static void try_form(match *best, reader r)
{
    const cli_form *form = r.form;
    const char *name = r.command->name;
    char phrase[64] = "";
    if (name) snprintf(phrase, sizeof phrase, "%s %s", name, form->words ? form->words : "");
    try_phrase(best, r, phrase);
    for (const char *const *each = form->spellings; each && *each; each++)
        try_phrase(best, r, *each);
}

static match find_form(const cli_program *program, char *const *argv)
{
    match best = {0};
    for (const cli_command *const *command = program->commands; *command; command++) {
        reader r = {.next = argv, .command = *command};
        if ((*command)->name) try_phrase(&best, r, (*command)->name);
        for (const cli_form *const *form = (*command)->forms; (r.form = *form); form++)
            try_form(&best, r);
    }
    return best;
}

/* ---- Parsing ---- */

WZ_PRINTF(2, 3) static void note_mistake(cli_args *args, const char *format, ...)
{
    if (*args->mistake) return;
    va_list rest;
    va_start(rest, format);
    vsnprintf(args->mistake, sizeof args->mistake, format, rest);
    va_end(rest);
}

static void check_value(cli_args *args, const cli_option *option, const char *value)
{
    uint64_t number;
    const char *end = option->most ? cli_read_digits(&number, value) : NULL;
    if (option->most && (!end || *end || number < option->least || number > option->most))
        note_mistake(args, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                     option->name, option->least, option->most, value);
    if (!option->is_choice || find_choice(option, value) >= 0) return;
    char list[128] = "";
    for (const char *c = option->value; *c; c++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, *c == '|' ? " or " : "%c", *c);
    }
    note_mistake(args, "%s takes %s, not '%s'", option->name, list, value);
}

static void set_option(cli_args *args, const cli_option *option, const char *value)
{
    if (!value != !option->value)
        note_mistake(args, "%s %s value", option->name, value ? "takes no" : "needs a");
    else if (value)
        check_value(args, option, value);
    cli_setting *setting = args->settings;
    while (setting->option && setting->option != option) setting++;
    *setting = (cli_setting){.option = option, .value = value ? value : option->name};
}

static void count_operands(cli_args *args, const cli_form *form)
{
    if (form->most >= 0 && args->given > form->most)
        note_mistake(args, "unexpected argument '%s'", args->operands[form->most]);
    if (args->given < form->least) note_mistake(args, "too few arguments");
    for (; form->defaults && args->count < form->most; args->count++)
        args->operands[args->count] = form->defaults[args->count];
}

bool cli_parse(cli_args *args, const cli_program *program, char *const *argv)
{
    size_t length = 0;
    while (argv[length]) length++;
    match found = find_form(program, argv);
    *args = (cli_args){.command = found.command, .form = found.form};
    args->operands = calloc(length + CLI_MOST_DEFAULTS, sizeof *args->operands);
    if (!args->operands) return false;

    const char *unknown = NULL;
    reader r = {.next = argv, .command = found.command, .form = found.form};
    int words = 0;
    for (token t; read_token(&r, &t);) {
        if (cli_program_lacks(program, t.option)) t.option = NULL;
        if (t.option)
            set_option(args, t.option, t.value);
        else if (!t.like_option && words == 0 && strcmp(t.text, "help") == 0)
            set_option(args, &cli_help, NULL);
        else if (t.like_option || words >= found.words)
            args->operands[args->given++] = t.text;
        if (t.like_option && !t.option && !unknown) unknown = t.text;
        words += !t.like_option;
    }
    args->count = args->given;
    if (!found.form) return true;
    if (unknown && !(found.form->takes_any_text && args->given == found.form->most))
        note_mistake(args, "unknown option %s", unknown);
    count_operands(args, found.form);
    return true;
}

void cli_args_free(cli_args *args)
{
    free(args->operands);
    args->operands = NULL;
}
