/* What the commands that stand in for snarkjs's share: its spellings, and their files. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "paths.h"

/* Remove the first of these phrases that the operands begin with. The list ends with NULL. */
bool cli_spelling(cli_session *cli, const char *const *phrases);

/* `paths` holds the default names of `inputs` files to read and then `outputs` to write. Replace
 * them with the operands, as far as those go, and make the context. Refuses, before any long work,
 * an input that is missing and an output that cannot be made or would replace another of the files,
 * or `also_read`, which may be NULL, or is not replaceable. Returns an exit status. */
int cli_files(cli_session *cli, const char **paths, int inputs, int outputs, const char *also_read);

/* --format, which must be taken before the operands. Without it, a file named .bin or .vk is in
 * bellman's format if its curve has one. */
typedef enum { CLI_BY_NAME, CLI_JSON, CLI_BELLMAN } cli_format;
cli_format cli_take_format(cli_session *cli);
wezk_format cli_format_for(cli_format chosen, const char *path, wezk_curve curve);

wezk_sink cli_standard_output(void);

/* The library's message under a file's name. Returns CLI_FAILED. */
int cli_blame(cli_session *cli, const char *path);

#endif
