/* What is asked of a path before any long work. Those that return an exit status say why not. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "cli.h"

bool cli_ends_with(const char *path, const char *ending);

/* Whether both paths lead to one regular file, or will once it is made. */
bool cli_same_file(const char *path, const char *other);

/* Whether writing to `path` would replace data. If so, `start` gets the start of its first line, or
 * "" if that cannot be read. */
bool cli_peek(char *start, int size, const char *path);

/* Refuse an output that cannot be made, or that would replace `other`, which may be NULL. */
int cli_check_output(cli_session *cli, const char *output, const char *other);

/* Refuse to replace a key, witness, circuit or ptau file with something else: an operand was left
 * out or misplaced, and such a file may be impossible to make again. */
int cli_check_replaceable(cli_session *cli, const char *output);

/* Make a folder for outputs, unless it is there. */
int cli_make_folder(cli_session *cli, const char *path);

/* errno's message under a file's name. Returns CLI_FAILED. */
int cli_path_error(cli_session *cli, const char *path);

#endif
