/* wezk bench hemera [--profile 64|32] [--log-n N]: permutations where the engine keeps its data,
 * and the tree root of 2^N bytes from host memory. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum { STATE = WEZK_HEMERA_STATE_SIZE, BYTES_PER_STATE = 256 };

typedef struct {
    bench_run *bench;
    wezk_hemera *hemera;
    uint8_t *data;
    size_t length;

    /* The right answers, from the CPU; or when that is being timed, from its plain C. */
    size_t states;
    uint8_t *permuted, root[WEZK_HEMERA_MAX_DIGEST];

    wezk_buffer *in, *out; /* NULL on the CPU */
    uint8_t *result;
} workload;

static wezk_status find_answers(workload *w, wezk_hemera_profile profile)
{
    wezk_context *ctx = NULL;
    wezk_hemera *hemera = NULL;
    wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_CPU};
    wezk_status status = wezk_context_create(&ctx, &options);
    if (status == WEZK_OK) status = wezk_tune(ctx, "plain-cpu", !bench_on_gpu(w->bench));
    if (status == WEZK_OK) status = wezk_hemera_create(ctx, &hemera, profile);
    if (status == WEZK_OK)
        status = wezk_hemera_permute(hemera, wezk_to_host(w->permuted), wezk_from_host(w->data),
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
    if (!bench_on_gpu(w->bench)) return WEZK_OK;
    wezk_status status = wezk_buffer_create(ctx, &w->in, w->states * STATE);
    if (status == WEZK_OK) status = wezk_buffer_create(ctx, &w->out, w->states * STATE);
    return status == WEZK_OK ? wezk_buffer_write(ctx, w->in, 0, w->data, w->states * STATE)
                             : status;
}

static wezk_status time_permutations(workload *w, double *seconds, bool *right)
{
    wezk_context *ctx = w->bench->ctx;
    size_t size = w->states * STATE;
    memset(w->result, 0, size);
    wezk_status status = w->out ? wezk_buffer_write(ctx, w->out, 0, w->result, size) : WEZK_OK;
    if (status == WEZK_OK) status = wezk_wait(ctx);

    wezk_input in = w->in ? wezk_from_buffer(w->in, 0) : wezk_from_host(w->data);
    wezk_output out = w->out ? wezk_to_buffer(w->out, 0) : wezk_to_host(w->result);
    double start = cli_now();
    if (status == WEZK_OK) status = wezk_hemera_permute(w->hemera, out, in, w->states);
    if (status == WEZK_OK) status = wezk_wait(ctx);
    *seconds = cli_now() - start;

    if (status == WEZK_OK && w->out) status = wezk_buffer_read(ctx, w->result, size, w->out, 0);
    *right = memcmp(w->result, w->permuted, size) == 0;
    return status;
}

static wezk_status time_root(workload *w, double *seconds, bool *right)
{
    uint8_t root[WEZK_HEMERA_MAX_DIGEST] = {0};
    double start = cli_now();
    wezk_status status = wezk_hemera_root(w->hemera, root, wezk_from_host(w->data), w->length);
    *seconds = cli_now() - start;
    *right = memcmp(root, w->root, sizeof root) == 0;
    return status;
}

/* Report millions of `units` a second. A first run, which compiles the kernels, is left out. */
static int measure(workload *w, const char *key, size_t units,
                   wezk_status (*timed)(workload *, double *, bool *))
{
    cli_session *cli = w->bench->cli;
    double seconds[1 + BENCH_RUNS];
    for (size_t run = 0; run <= BENCH_RUNS; run++) {
        bool right;
        wezk_status status = timed(w, &seconds[run], &right);
        if (status != WEZK_OK) return cli_report(cli, status);
        if (!right) return cli_fail(cli, "a wrong result while measuring %s", key);
    }
    bench_number(w->bench, key, (double)units / bench_median(seconds + 1, BENCH_RUNS) / 1e6);
    return CLI_OK;
}

static int profile_root(workload *w)
{
    double seconds;
    bool right;
    wezk_trace_start(w->bench->ctx);
    wezk_status status = time_root(w, &seconds, &right);
    if (status == WEZK_OK && !right) return cli_fail(w->bench->cli, "a wrong root while tracing");
    return cli_report(w->bench->cli, status == WEZK_OK ? bench_profile(w->bench) : status);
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
    bench_number(bench, "states", (double)w->states);
    int result = measure(w, "million_permutations_per_s", w->states, time_permutations);
    if (result != CLI_OK) return result;
    bench_number(bench, "root_bytes", (double)w->length);
    result = measure(w, "root_mb_per_s", w->length, time_root);
    return result == CLI_OK ? profile_root(w) : result;
}

static int run(bench_run *bench)
{
    static const char *const profiles[] = {"64", "32", NULL};
    wezk_hemera_profile profile =
        (wezk_hemera_profile)cli_choice(bench->cli, "--profile", profiles);
    uint64_t log_n = cli_number(bench->cli, "--log-n", 12, 31, 0);
    if (!bench_begin(bench)) return CLI_FAILED;
    if (log_n == 0) log_n = bench_on_gpu(bench) ? 30 : 23;

    workload w = {.bench = bench, .length = (size_t)1 << log_n};
    /* At most what WebGPU's default limits allow in a buffer. */
    w.states = log_n < 29 ? w.length / BYTES_PER_STATE : (256 << 20) / STATE;
    w.data = malloc(w.length);
    w.permuted = malloc(w.states * STATE);
    w.result = malloc(w.states * STATE);
    int result = w.data && w.permuted && w.result ? measure_all(&w, profile)
                                                  : cli_fail(bench->cli, "out of memory");
    wezk_buffer_destroy(w.in);
    wezk_buffer_destroy(w.out);
    wezk_hemera_destroy(w.hemera);
    free(w.data);
    free(w.permuted);
    free(w.result);
    return result;
}

const bench_workload bench_hemera = {"hemera", run};
