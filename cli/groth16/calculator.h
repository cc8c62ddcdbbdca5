/* Witness calculators, as the commands use them. */
#ifndef CLI_GROTH16_CALCULATOR_H
#define CLI_GROTH16_CALCULATOR_H

#include <stdatomic.h>

#include "base/os/thread.h"
#include "cli/cli.h"

/* Load a calculator whose log() goes to standard error. `ctx` is any that this thread may use. */
wezk_status cli_calculator_load(cli_session *cli, wezk_context *ctx, wezk_calculator **calculator,
                                const char *path, uint32_t witnesses);

/* Loading a calculator, and perhaps computing one witness, while the caller loads the key. */
typedef struct {
    cli_session *cli;
    const char *wasm_path;
    const char *inputs_path; /* NULL for no witness */
    uint32_t witnesses;      /* expected in all */
    wezk_calculator **calculator;
    wezk_values *witness;

    /* The job's own. */
    wezk_context *ctx;
    wz_thread thread;
    bool has_thread;
    atomic_bool abandoned;
    wezk_status status;
} cli_calculator_job;

void cli_calculator_start(cli_calculator_job *job);

/* Wait for the job, or if the caller's own `exit_status` is a failure, stop it. Returns the exit
 * status of both. */
int cli_calculator_finish(cli_calculator_job *job, int exit_status);

#endif
