/* Commands as tables, from which both the parsing of arguments and the help follow. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cli_session cli_session;

/* An array of these items that ends with NULL. */
#define CLI_LIST(type, ...) ((const type *const[]){__VA_ARGS__, NULL})

/* Either name takes its value as `NAME VALUE` or as `NAME=VALUE`. */
typedef struct {
    const char *name, *short_name; /* "--verbose" and "-v"; the second may be NULL */
    bool any_dashes;               /* as in snarkjs, either name takes one dash or two */
    const char *value;             /* as help shows it, "FILE"; NULL if the option takes none */
    bool is_choice;                /* the value is one of the words in `value`: "dense|bits" */
    uint64_t least, most;          /* unless `most` is 0, the value is a number in this range */
    const char *help;              /* may have several lines; NULL leaves the option out of help */
} cli_option;

enum { CLI_ANY_NUMBER = -1 };

/* One way to use a command, with one usage line: "export vkey KEY OUT". */
typedef struct {
    const char *words;            /* what follows the command's name, "vkey"; may be NULL */
    const char *const *spellings; /* snarkjs's, for the name and the words together */
    const cli_option *when;       /* a flag that selects this form */

    const char *operands;        /* as help shows them */
    int least, most;             /* their number; `most` may be CLI_ANY_NUMBER */
    const char *const *defaults; /* one for each of `most`; they may be left out from the right */
    bool takes_any_text; /* if it has all its operands, one that looks like an option is not one */

    const cli_option *const *options;
    const char *summary; /* under the usage line; may be NULL */
    int (*run)(cli_session *cli);
    const void *data; /* for a `run` that serves several forms */
} cli_form;

typedef struct {
    const char *name;    /* NULL for a program's only command, which takes no word to choose */
    const char *summary; /* one line for the list of commands */
    const char *about;   /* a paragraph under the usage lines */
    const cli_form *const *forms;
    const cli_option *const *options; /* of every form */
    /* Its operands may be any files, so only the exact words, before any "--", name a form. */
    bool exact_words;
} cli_command;

typedef struct {
    const char *name, *summary;
    const cli_command *const *commands;
    bool writes_no_files; /* so it has no use for --force or --trace */
} cli_program;

#endif
