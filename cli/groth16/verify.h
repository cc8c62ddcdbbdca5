/* The steps of the verify command, for one proof or a folder of them. Each returns an exit status,
 * and says why it fails. */
#ifndef CLI_VERIFY_H
#define CLI_VERIFY_H

#include "cli/groth16/options.h"

/* On success, `publics` is for wezk_values_destroy. */
int cli_load_statement(cli_session *cli, wezk_proof *proof, wezk_values *publics,
                       const wezk_vkey *vkey, const char *proof_path, const char *publics_path);

/* The library's reason for refusing the proof in that file. */
int cli_invalid_proof(cli_session *cli, const char *path);

/* Verify what a batch wrote. */
int cli_verify_folder(cli_session *cli, const wezk_vkey *vkey, const char *key_path,
                      const char *folder);

#endif
