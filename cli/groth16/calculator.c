#include "cli/groth16/calculator.h"

static void print_log(void *cli, const char *line)
{
    cli_relay(cli, line);
}

wezk_status cli_calculator_load(cli_session *cli, wezk_context *ctx, wezk_calculator **calculator,
                                const char *path, uint32_t witnesses)
{
    wezk_calculator_options options = {
        .size = sizeof options, .witnesses = witnesses, .log = print_log, .log_user = cli};
    return wezk_calculator_load(ctx, calculator, wezk_source_file(path), &options);
}

static bool is_wanted(void *job, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage, (void)done, (void)total;
    return !((cli_calculator_job *)job)->abandoned;
}

static void *work(void *argument)
{
    cli_calculator_job *job = argument;
    job->status =
        cli_calculator_load(job->cli, job->ctx, job->calculator, job->wasm_path, job->witnesses);
    if (job->status == WEZK_OK && job->inputs_path)
        job->status = wezk_witness_from_json(job->ctx, job->witness, *job->calculator,
                                             wezk_source_file(job->inputs_path));
    return NULL;
}

void cli_calculator_start(cli_calculator_job *job)
{
    wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_CPU, .threads = 1};
    job->status = wezk_context_create(&job->ctx, &options);
    if (job->status != WEZK_OK) return;
    wezk_set_progress(job->ctx, is_wanted, job);
    cli_log_if_verbose(job->cli, job->ctx);
    job->has_thread = job->cli->options.threads != 1 && wz_thread_start(&job->thread, work, job);
}

int cli_calculator_finish(cli_calculator_job *job, int exit_status)
{
    job->abandoned = exit_status != CLI_OK;
    if (job->has_thread)
        wz_thread_join(job->thread);
    else if (job->ctx && !job->abandoned)
        work(job);
    if (exit_status == CLI_OK && job->status != WEZK_OK)
        exit_status = cli_fail(job->cli, "%s", wezk_last_error(job->ctx));
    wezk_context_destroy(job->ctx);
    return exit_status;
}
