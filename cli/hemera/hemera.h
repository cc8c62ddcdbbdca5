/* What the parts of `wezk hemera` share. */
#ifndef CLI_HEMERA_HEMERA_H
#define CLI_HEMERA_HEMERA_H

#include <stdio.h>

#include "cli/files.h"

typedef struct {
    cli_session *cli;
    wezk_hemera *hemera;
    size_t digest_size;
    const char *const *operands;
    int count;
    const char *output, *value; /* -o and --value */
    uint32_t depth;
} hemera_run;

typedef uint8_t hemera_digest[WEZK_HEMERA_MAX_DIGEST_BYTES];

/* The forms of the command. Each returns the exit status. */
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

void hemera_print_hex(FILE *out, const void *bytes, size_t size);

/* A line of: the digest and two spaces unless it is NULL, the name, and `suffix`. If trimming the
 * line or splitting it off would change the name, the name is escaped and the line starts with a
 * backslash. hemera_unescape undoes that, in place. */
void hemera_print_name(hemera_run *run, FILE *out, const void *digest, const char *name,
                       const char *suffix);
bool hemera_unescape(char *name);

/* Cut the next line that is not blank out of the text, and trim it. NULL at the end. `number`
 * counts the lines that have gone by. */
char *hemera_next_line(char **text, size_t *number);
char *hemera_trim(char *text);

/* ---- Files. Each prints its own errors, and "-" is standard input. ---- */

/* The path to read for an operand. */
const char *hemera_input(const char *path);

static inline wezk_source hemera_source(const char *path)
{
    return wezk_source_file(hemera_input(path));
}

FILE *hemera_open(hemera_run *run, const char *path);

/* Close a file from hemera_open. False if reading it had failed. */
bool hemera_close(hemera_run *run, FILE *file, const char *path);

/* Append all of a file, which must be under 1 GiB. */
bool hemera_read_all(hemera_run *run, cli_bytes *bytes, const char *path);

#endif
