/* wezk bench: choosing the workload and the device. */
#include "bench.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

extern const bench_workload bench_hemera;

static const bench_workload *const workloads[] = {
    &bench_hemera,
    NULL,
};

wezk_curve bench_curve(bench_run *bench)
{
    static const char *const names[] = {"bn254", "bls12-381", NULL};
    return cli_choice(bench->cli, "--curve", names) == 0 ? WEZK_BN254 : WEZK_BLS12_381;
}

bool bench_on_gpu(const bench_run *bench)
{
    return bench->cli->options.device == WEZK_DEVICE_GPU;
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
    if (!cli_operands(cli, 0, 0)) return false;
    if (cli->options.device == WEZK_DEVICE_AUTO) cli->options.device = best_device();
    bench->ctx = cli_context(cli);
    if (!bench->ctx) return false;
    wezk_set_progress(bench->ctx, NULL, NULL);
    printf(bench->json ? "{\"workload\": \"%s\"" : "wezk bench %s\n", bench->workload);
    return true;
}

static void report_machine(bench_run *bench)
{
    const wezk_adapter *adapter = wezk_adapter_in_use(bench->ctx);
    bench_text(bench, "device", adapter ? adapter->name : "cpu");
    if (adapter) {
        bool wide = adapter->wide && !bench->cli->options.portable;
        bench_text(bench, "tier", wide ? "wide" : "portable");
        bench_number(bench, "peak_gpu_mib", (double)wezk_peak_gpu_memory(bench->ctx) / (1 << 20));
        if (adapter->kind == WEZK_ADAPTER_SOFTWARE)
            bench_text(bench, "warning", "a software adapter says nothing about a GPU's speed");
    }
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        bench_number(bench, "peak_host_mib", (double)usage.ru_maxrss / 1024);
}

static int run(cli_session *cli)
{
    bench_run bench = {.cli = cli, .json = cli_flag(cli, "--json")};
    for (int at = 0; at < cli->count; at++) {
        for (size_t i = 0; workloads[i]; i++) {
            if (strcmp(cli->args[at], workloads[i]->name) != 0) continue;
            cli_remove(cli, at);
            bench.workload = workloads[i]->name;
            int exit_status = workloads[i]->run(&bench);
            if (exit_status == CLI_OK) report_machine(&bench);
            if (bench.json && bench.ctx) puts("}");
            return exit_status;
        }
    }
    return cli_usage(cli, "name a workload");
}

const cli_command cli_bench = {
    .name = "bench",
    .summary = "time a workload, checking each result",
    .help = "usage: wezk bench WORKLOAD [--log-n N] [--curve bn254|bls12-381] [--json]\n\n"
            "Times the median of nine runs and checks every result that it times. Without\n"
            "--device it takes the best hardware adapter, or the CPU if there is none.\n",
    .run = run,
};
