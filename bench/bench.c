/* wezk bench: choosing the workload and the device. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const bench_workload *const workloads[] = {
    &bench_groth16, &bench_msm, &bench_ntt,   &bench_field,
    &bench_hemera,  &bench_fft, &bench_tower, NULL,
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
    wezk_options options = {sizeof options, WEZK_DEVICE_CPU};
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
    if (!cli_operands(cli, 0, 0)) return false;
    if (cli->options.device == WEZK_DEVICE_AUTO) cli->options.device = best_device();
    if (!bench_restart(bench)) return false;
    printf(bench->json ? "{\"workload\": \"%s\"" : "wezk bench %s\n", bench->workload);
    return true;
}

void bench_forget_peak(void)
{
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (!control) return;
    fputs("5", control);
    fclose(control);
}

/* From Linux's own account, which bench_forget_peak resets; 0 elsewhere. */
static double peak_host_mib(void)
{
    static const char label[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return 0;
    double kib = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0) kib = strtod(line + strlen(label), NULL);
    fclose(status);
    return kib / 1024;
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
    double host = peak_host_mib();
    if (host > 0) bench_number(bench, "peak_host_mib", host);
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
            "--device it takes the best hardware adapter, or the CPU if there is none.\n\n"
            "  groth16  [--witness dense|bits] [--write DIR] [--runs N]\n"
            "           proofs of a circuit with 2^N rows; DIR gets its r1cs, zkey and wtns\n"
            "  msm      [--group g1|g2] [--scalars uniform|equal]\n"
            "           resident bases, scalars in host memory\n"
            "  ntt      [--inverse]\n"
            "           natural to bit-reversed order, on the device and from host to host\n"
            "  field    products and mixed additions a second, on a GPU\n"
            "  hemera   [--profile 64|32]\n"
            "           permutations on the device, and the root of 2^N bytes in host memory\n"
            "  fft      [--length N] [--count ROWS] [--stage FILE --radix R]\n"
            "           beside one dispatch per stage, and a stage kernel of your own\n"
            "  tower    [--bits W] [--basis kuro|binius]\n"
            "           products, squares, inverses and the packed inner product\n",
    .run = run,
};
