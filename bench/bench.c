/* wezk bench: choosing the workload and the device. */
#include "bench.h"

#include <stdio.h>

#include "base/os/process.h"

static const cli_option json = {.name = "--json", .help = "print the figures as one object"};

const cli_option bench_curve_option = {
    .name = "--curve", .value = "bn254|bls12-381", .is_choice = true, .help = "default: bn254"};

wezk_curve bench_curve(bench_run *bench)
{
    return (wezk_curve)(WEZK_BN254 + cli_choice(bench->args, &bench_curve_option));
}

bool bench_on_gpu(const bench_run *bench)
{
    return bench->cli->options.device == WEZK_DEVICE_GPU;
}

bool bench_on_hardware(const bench_run *bench)
{
    const wezk_adapter *const *adapters;
    size_t count, chosen = bench->cli->options.adapter;
    return bench_on_gpu(bench) && wezk_adapters(bench->ctx, &adapters, &count) == WEZK_OK &&
           chosen < count && adapters[chosen]->kind != WEZK_ADAPTER_SOFTWARE;
}

wezk_context *bench_oracle(void)
{
    wezk_context *ctx;
    wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_CPU};
    return wezk_context_create(&ctx, &options) == WEZK_OK ? ctx : NULL;
}

bool bench_restart(bench_run *bench)
{
    wezk_context_destroy(bench->cli->ctx);
    bench->cli->ctx = NULL;
    bench->ctx = cli_context(bench->cli);
    if (bench->ctx) wezk_set_progress(bench->ctx, NULL, NULL);
    return bench->ctx;
}

/* A benchmark times one engine, whatever the size. */
static wezk_device best_device(void)
{
    wezk_context *ctx;
    const wezk_adapter *const *adapters;
    size_t count;
    bool hardware = wezk_context_create(&ctx, NULL) == WEZK_OK &&
                    wezk_adapters(ctx, &adapters, &count) == WEZK_OK && count > 0 &&
                    adapters[0]->kind != WEZK_ADAPTER_SOFTWARE;
    wezk_context_destroy(ctx);
    return hardware ? WEZK_DEVICE_GPU : WEZK_DEVICE_CPU;
}

bool bench_begin(bench_run *bench)
{
    cli_session *cli = bench->cli;
    if (cli->trace_path) cli_usage(cli, "a benchmark traces itself, so it takes no --trace");
    if (cli->misused) return false;
    if (cli->options.device == WEZK_DEVICE_AUTO) cli->options.device = best_device();
    if (!bench_restart(bench)) return false;
    printf(bench->json ? "{\"workload\": \"%s\"" : "wezk bench %s\n", bench->args->form->words);
    return true;
}

static void report_machine(bench_run *bench)
{
    const wezk_adapter *adapter = wezk_adapter_in_use(bench->ctx);
    bench_text(bench, "device", adapter ? adapter->name : "cpu");
    if (adapter) {
        bench_text(bench, "tier", wezk_tiers_in_use(bench->ctx));
        bench_number(bench, "peak_gpu_mib", (double)wezk_peak_gpu_memory(bench->ctx) / (1 << 20));
        if (adapter->kind == WEZK_ADAPTER_SOFTWARE)
            bench_text(bench, "warning", "a software adapter says nothing about a GPU's speed");
    }
    double host = (double)wz_peak_memory() / (1 << 20);
    if (host > 0) bench_number(bench, "peak_host_mib", host);
}

int bench_run_workload(cli_session *cli)
{
    bench_run bench = {.cli = cli, .args = &cli->args, .json = cli_flag(&cli->args, &json)};
    int exit_status = ((const bench_workload *)cli->args.form->data)->run(&bench);
    if (exit_status == CLI_OK) report_machine(&bench);
    if (bench.json && bench.ctx) puts("}");
    return exit_status;
}

const cli_command cli_bench = {
    .name = "bench",
    .summary = "time a workload, checking each result",
    .about = "Times the median of nine runs and checks every result that it times. Without\n"
             "--device it takes the best hardware adapter, or the CPU if there is none.",
    .forms =
        CLI_LIST(cli_form, &bench_groth16, &bench_witness, &bench_verify, &bench_msm, &bench_ntt,
                 &bench_field, &bench_hemera, &bench_fft, &bench_tower, &bench_ceremony),
    .options = CLI_LIST(cli_option, &json),
};
