/* What the parts of `wezk hemera` share. */
#ifndef CLI_HEMERA_H
#define CLI_HEMERA_H

#include <stdio.h>

#include "cli.h"

typedef struct {
    cli_session *cli;
    wezk_hemera *hemera;
    size_t digest_size;
    const char *output, *value; /* -o and --value */
    uint32_t depth;
} hemera_run;

typedef uint8_t hemera_digest[WEZK_HEMERA_MAX_DIGEST_BYTES];

/* The subcommands, whose operands are in run->cli->args. Each returns the exit status. */
int hemera_sum_paths(hemera_run *run);
int hemera_verify(hemera_run *run);
int hemera_keyed_hash(hemera_run *run);
int hemera_derive_key(hemera_run *run);
int hemera_encode(hemera_run *run);
int hemera_outboard(hemera_run *run);
int hemera_decode(hemera_run *run);
int hemera_tree(hemera_run *run);
int hemera_prove(hemera_run *run);
int hemera_prove_batch(hemera_run *run);
int hemera_verify_batch(hemera_run *run);
int hemera_sparse_leaf(hemera_run *run);
int hemera_sparse_sentinel(hemera_run *run);
int hemera_sparse_verify(hemera_run *run);

/* ---- Text ---- */

/* Exactly `size` bytes, in either case. */
bool hemera_parse_hex(uint8_t *out, size_t size, const char *text);

/* The same for an argument, saying what is wrong with it. */
bool hemera_hex_operand(hemera_run *run, uint8_t *out, size_t size, const char *text,
                        const char *what);

/* Decimal digits, up to the first character that is not one. Returns that place, or NULL. */
const char *hemera_parse_number(uint64_t *value, const char *text);

void hemera_print_hex(const void *bytes, size_t size);

/* A line of: the digest and two spaces unless it is NULL, the name, and `suffix`. If trimming the
 * line or splitting it off would change the name, the name is escaped and the line starts with a
 * backslash. hemera_unescape undoes that, in place. */
void hemera_print_name(hemera_run *run, const void *digest, const char *name, const char *suffix);
bool hemera_unescape(char *name);

/* ---- Files. Each prints its own errors, and "-" is standard input. ---- */

FILE *hemera_open(hemera_run *run, const char *path);

/* Close a file from hemera_open. False if reading it had failed. */
bool hemera_close(hemera_run *run, FILE *file, const char *path);

/* The same file, for the library to read. */
wezk_source hemera_source(const char *path);

/* All of a file and then a NUL, for free(); or NULL. */
char *hemera_read_all(hemera_run *run, size_t *length, const char *path);

/* The same for a text file. One in UTF-16, with a byte-order mark, is converted to UTF-8. */
char *hemera_read_text(hemera_run *run, const char *path);

/* Cut the next line that is not blank out of the text, and trim it. NULL at the end. */
char *hemera_next_line(char **text);
char *hemera_trim(char *text);

#endif
