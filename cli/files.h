/* A command's files. Those calls that return an exit status say why they fail. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli/cli.h"

/* ---- What is asked before any long work ---- */

/* The guard on every file that a command writes. It refuses one that cannot be made, and without
 * --force, one whose contents are not to be lost. `ctx` is any that this thread may use. */
int cli_check_output(cli_session *cli, wezk_context *ctx, const char *path, wezk_file_kind kind);

/* Refuse, even with --force, an output that would replace `other`, which may be NULL. */
int cli_check_apart(cli_session *cli, const char *output, const char *other);

/* Make a folder for outputs, unless it is there. */
int cli_make_folder(cli_session *cli, const char *path);

bool cli_ends_with(const char *path, const char *ending);

/* ---- In operands.c ---- */

/* Make the context, and check the operands: the first `inputs` are files to read, and the rest are
 * outputs of this kind. `also_read` lists any other files that are read, and may have NULLs. */
typedef struct {
    int inputs;
    wezk_file_kind kind;
    const char *also_read[3];
} cli_operand_files;

int cli_check_operands(cli_session *cli, cli_operand_files files);

/* ---- Small files ---- */

/* Bytes in memory, for free(data). Zeroed it is empty; after an append, a NUL follows the bytes. */
typedef struct {
    char *data;
    size_t length, capacity;
} cli_bytes;

/* A wezk_write_fn for a cli_bytes. False if memory runs out. */
bool cli_append(void *bytes, const void *data, size_t length);

/* All of a text file, in UTF-8 and terminated, for free(); or NULL after printing why not. */
char *cli_read_text(cli_session *cli, const char *path);

wezk_sink cli_standard_output(void);

#endif
