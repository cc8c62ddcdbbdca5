/* wezk bench field: the arithmetic's ceiling. */
#include "bench.h"

static wezk_status measure(bench_run *bench, wezk_curve curve, wezk_chain kind, uint32_t chains)
{
    static const char *const keys[] = {"billion_products_per_s", "billion_g1_additions_per_s",
                                       "billion_g2_additions_per_s"};
    static const uint32_t steps[] = {1024, 128, 48};
    double times[BENCH_RUNS];
    wezk_status status = WEZK_OK;
    for (bench_warm_up w = {.bench = bench, .first = true}; status == WEZK_OK && bench_warming(&w);)
        status = wezk_run_chains(bench->ctx, curve, kind, chains, steps[kind]);
    for (size_t run = 0; run < BENCH_RUNS && status == WEZK_OK; run++) {
        wezk_trace_start(bench->ctx);
        status = wezk_run_chains(bench->ctx, curve, kind, chains, steps[kind]);
        if (status == WEZK_OK) status = bench_gpu_seconds(bench, &times[run]);
    }
    if (status == WEZK_OK)
        bench_number(bench, keys[kind],
                     1e-9 * chains * steps[kind] / bench_median(times, BENCH_RUNS));
    return status;
}

static const cli_option size_option = BENCH_LOG_N(0, 20);

static int run(bench_run *bench)
{
    wezk_curve curve = bench_curve(bench);
    uint32_t chains = 1U << cli_number(bench->args, &size_option, 18);
    if (!bench_begin(bench)) return CLI_FAILED;
    bench_text(bench, "curve", wezk_curve_name(curve));
    wezk_status status = WEZK_OK;
    for (wezk_chain kind = WEZK_CHAIN_PRODUCT; kind <= WEZK_CHAIN_G2 && status == WEZK_OK; kind++)
        status = measure(bench, curve, kind, chains);
    return cli_report(bench->cli, status);
}

const cli_form bench_field = {
    .words = "field",
    .options = CLI_LIST(cli_option, &size_option, &bench_curve_option),
    .summary = "products and mixed additions a second, in 2^N chains on a GPU",
    BENCH_WORKLOAD(run),
};
