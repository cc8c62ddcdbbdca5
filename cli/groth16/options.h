/* The options that several Groth16 commands have. */
#ifndef CLI_GROTH16_OPTIONS_H
#define CLI_GROTH16_OPTIONS_H

#include "cli/files.h"

extern const cli_option cli_insecure, cli_format, cli_sym;

/* The words of --format, in order. */
enum { CLI_BY_NAME, CLI_JSON, CLI_BELLMAN };

/* Without --format, a file named .bin or .vk is in bellman's format if its curve has one. */
wezk_format cli_format_for(const cli_session *cli, const char *path, wezk_curve curve);

/* Check a witness against its circuit, with the names that --sym gives. */
wezk_status cli_check_witness(cli_session *cli, const wezk_circuit *circuit,
                              const wezk_values *witness);

/* As cli_report, but a forgeable key is named, and so is the option that allows it. */
int cli_report_for_key(cli_session *cli, wezk_status status, const char *key_path);

#endif
