/* wezk bench hemera [--profile 64|32] [--log-n N]: permutations where the engine keeps its data,
 * and the tree root of 2^N bytes from host memory. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum {
    STATE = WEZK_HEMERA_STATE_BYTES,
    BYTES_PER_STATE = 1024,
    RUNS = 1 + BENCH_RUNS /* the first compiles the kernels, and is left out */
};

typedef struct {
    bench_run *bench;
    wezk_hemera *hemera;
    uint8_t *data;
    size_t length, states;

    /* The right answers, from the CPU; or when that is being timed, from its plain C. */
    uint8_t *permuted, root[WEZK_HEMERA_MAX_DIGEST_BYTES];

    wezk_buffer *buffers[2]; /* NULL on the CPU */
    uint8_t *result;
} workload;

static wezk_status find_answers(workload *w, wezk_hemera_profile profile)
{
    wezk_context *ctx = bench_oracle();
    if (!ctx) return WEZK_ERR_MEMORY;
    wezk_hemera *hemera = NULL;
    wezk_status status = wezk_tune(ctx, "plain-cpu", !bench_on_gpu(w->bench));
    if (status == WEZK_OK) status = wezk_hemera_create(ctx, &hemera, profile);
    memcpy(w->permuted, w->data, w->states * STATE);
    for (size_t run = 0; run < RUNS && status == WEZK_OK; run++)
        status = wezk_hemera_permute(hemera, wezk_to_host(w->permuted), wezk_from_host(w->permuted),
                                     w->states);
    if (status == WEZK_OK)
        status = wezk_hemera_root(hemera, w->root, wezk_from_host(w->data), w->length);
    wezk_hemera_destroy(hemera);
    wezk_context_destroy(ctx);
    return status;
}

static wezk_status place_states(workload *w)
{
    wezk_context *ctx = w->bench->ctx;
    size_t size = w->states * STATE;
    memcpy(w->result, w->data, size);
    if (!bench_on_gpu(w->bench)) return WEZK_OK;
    wezk_status status = wezk_buffer_create(ctx, &w->buffers[0], size);
    if (status == WEZK_OK) status = wezk_buffer_create(ctx, &w->buffers[1], size);
    return status == WEZK_OK ? wezk_buffer_write(ctx, w->buffers[0], 0, w->data, size) : status;
}

static void report_rate(workload *w, const char *key, size_t units, double seconds[RUNS])
{
    bench_number(w->bench, key, (double)units / bench_median(seconds + 1, BENCH_RUNS) / 1e6);
}

/* Each run permutes what the one before gave, so that one check at the end covers them all. A GPU
 * is timed by its own timestamps, since waking the host can take a third as long as a run. */
static int measure_permutations(workload *w)
{
    wezk_context *ctx = w->bench->ctx;
    size_t size = w->states * STATE;
    double seconds[RUNS];
    wezk_status status = WEZK_OK;
    for (bench_warm_up up = {.bench = w->bench, .first = true};
         status == WEZK_OK && w->buffers[0] && bench_warming(&up);)
        status = wezk_hemera_permute(w->hemera, wezk_to_buffer(w->buffers[1], 0),
                                     wezk_from_buffer(w->buffers[0], 0), w->states);
    if (status == WEZK_OK) status = wezk_wait(ctx);
    for (size_t run = 0; run < RUNS && status == WEZK_OK; run++) {
        wezk_buffer *from = w->buffers[run % 2], *to = w->buffers[(run + 1) % 2];
        wezk_trace_start(ctx);
        double start = wz_now();
        status = wezk_hemera_permute(
            w->hemera, to ? wezk_to_buffer(to, 0) : wezk_to_host(w->result),
            from ? wezk_from_buffer(from, 0) : wezk_from_host(w->result), w->states);
        seconds[run] = wz_now() - start;
        if (status == WEZK_OK && to) status = bench_gpu_seconds(w->bench, &seconds[run]);
    }
    if (status == WEZK_OK && w->buffers[0])
        status = wezk_buffer_read(ctx, w->result, size, w->buffers[RUNS % 2], 0);
    if (status != WEZK_OK) return cli_report(w->bench->cli, status);
    if (memcmp(w->result, w->permuted, size) != 0)
        return cli_fail(w->bench->cli, "the permutations are wrong");
    bench_number(w->bench, "states", (double)w->states);
    report_rate(w, "million_permutations_per_s", w->states, seconds);
    return CLI_OK;
}

/* One run more than usual, which is traced. */
static int measure_root(workload *w)
{
    double seconds[RUNS + 1];
    for (size_t run = 0; run <= RUNS; run++) {
        uint8_t root[WEZK_HEMERA_MAX_DIGEST_BYTES] = {0};
        if (run == RUNS) wezk_trace_start(w->bench->ctx);
        double start = wz_now();
        wezk_status status = wezk_hemera_root(w->hemera, root, wezk_from_host(w->data), w->length);
        seconds[run] = wz_now() - start;
        if (status != WEZK_OK) return cli_report(w->bench->cli, status);
        if (memcmp(root, w->root, sizeof root) != 0)
            return cli_fail(w->bench->cli, "the root is wrong");
    }
    bench_number(w->bench, "root_bytes", (double)w->length);
    report_rate(w, "root_mb_per_s", w->length, seconds);
    return cli_report(w->bench->cli, bench_profile(w->bench));
}

static int measure_all(workload *w, wezk_hemera_profile profile)
{
    bench_run *bench = w->bench;
    uint64_t seed = 1;
    bench_random_bytes(&seed, w->data, w->length);
    wezk_status status = wezk_hemera_create(bench->ctx, &w->hemera, profile);
    if (status == WEZK_OK) status = place_states(w);
    if (status != WEZK_OK) return cli_report(bench->cli, status);
    status = find_answers(w, profile);
    if (status != WEZK_OK) return cli_fail(bench->cli, "%s", wezk_status_text(status));

    bench_text(bench, "profile", profile == WEZK_HEMERA_64 ? "hemera-64" : "hemera-32");
    int result = measure_permutations(w);
    return result == CLI_OK ? measure_root(w) : result;
}

static const cli_option size_option = BENCH_LOG_N(12, 31);
static const cli_option profile_option = {
    .name = "--profile", .value = "64|32", .is_choice = true, .help = "Hemera's digest size"};

static int run(bench_run *bench)
{
    wezk_hemera_profile profile = (wezk_hemera_profile)cli_choice(bench->args, &profile_option);
    uint64_t log_n = cli_number(bench->args, &size_option, 0);
    if (!bench_begin(bench)) return CLI_FAILED;
    if (log_n == 0) log_n = bench_on_hardware(bench) ? 30 : 23;

    workload w = {.bench = bench, .length = (size_t)1 << log_n};
    w.states = w.length / BYTES_PER_STATE;
    w.data = malloc(w.length);
    w.permuted = malloc(w.states * STATE);
    w.result = malloc(w.states * STATE);
    int result = w.data && w.permuted && w.result ? measure_all(&w, profile)
                                                  : cli_fail(bench->cli, "out of memory");
    wezk_buffer_destroy(w.buffers[0]);
    wezk_buffer_destroy(w.buffers[1]);
    wezk_hemera_destroy(w.hemera);
    free(w.data);
    free(w.permuted);
    free(w.result);
    return result;
}

const cli_form bench_hemera = {
    .words = "hemera",
    .options = CLI_LIST(cli_option, &size_option, &profile_option),
    .summary = "permutations on the device, and the root of 2^N bytes in host memory",
    BENCH_WORKLOAD(run),
};
