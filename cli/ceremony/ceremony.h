/* What the commands of both phases share. */
#ifndef CLI_CEREMONY_CEREMONY_H
#define CLI_CEREMONY_CEREMONY_H

#include "cli/files.h"

/* ---- Arguments, in arguments.c. Those calls that return an exit status say why they fail. ---- */

extern const cli_option cli_name, cli_entropy;

/* Options, with the bytes that they point to. It must not move. */
typedef struct {
    wezk_contribution_options options;
    uint8_t beacon[WEZK_MAX_BEACON_BYTES];
    uint8_t typed[1024];
} cli_contribution;

/* Only the name, for an import. */
void cli_take_name(cli_session *cli, cli_contribution *contribution);

/* The name and the entropy, which is asked for if there is no --entropy and there is a terminal.
 * Call it after the checks on files, and forget it afterwards. */
void cli_take_entropy(cli_session *cli, cli_contribution *contribution);
void cli_forget_entropy(cli_contribution *contribution);

/* The name, and a beacon from the operands HEX and EXP. */
int cli_take_beacon(cli_session *cli, cli_contribution *contribution, const char *hex,
                    const char *exponent);

/* Any of snarkjs's names for a curve, or ours. */
int cli_take_curve(cli_session *cli, wezk_curve *curve, const char *name);

/* As cli_check_operands, for a form whose files are not simply its operands: `count` paths, of
 * which the last is the one output. */
int cli_check_files(cli_session *cli, const char *const *paths, int count, wezk_file_kind kind);

/* ---- Results, in print.c. They go to standard output, unless a file that was written did. ---- */

void cli_print_line(cli_session *cli, const char *format, ...) CLI_PRINTF(2);

/* The title, and then the hash as snarkjs lays it out. */
void cli_print_hash(cli_session *cli, const char *title, const wezk_ceremony_hash *hash);

/* Nothing, unless the contribution is a beacon. */
void cli_print_beacon(cli_session *cli, const wezk_contribution *contribution);

/* Nothing, unless all of the contributions to that file are beacons. */
void cli_warn_of_beacons(cli_session *cli, const wezk_history *history, const char *path);

#endif
