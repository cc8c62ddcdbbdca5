/* wezk bench ntt. Each result must equal the CPU engine's, which must undo to the input. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum { PARTS = 64 };

typedef struct {
    bench_run *bench;
    wezk_curve curve;
    unsigned log_n, flags;
    size_t count, bytes;
    wezk_scalar *input, *expected, *output;
    wezk_ntt_plan *plan;
    bool wrong;
} problem;

static void draw_part(void *user, size_t part)
{
    problem *p = user;
    uint64_t seed = (uint64_t)part << 32;
    for (size_t i = p->count * part / PARTS; i < p->count * (part + 1) / PARTS; i++)
        p->input[i] = bench_random_scalar(&seed, p->curve);
}

static void compare(problem *p, const wezk_scalar *expected)
{
    if (memcmp(p->output, expected, p->bytes) != 0) p->wrong = true;
    memset(p->output, 0xff, p->bytes);
}

static bool find_expected(problem *p)
{
    wezk_context *cpu = bench_oracle();
    wezk_ntt_plan *plan = NULL;
    unsigned back = (~p->flags & WEZK_NTT_INVERSE) | WEZK_NTT_INPUT_REVERSED;
    bool done = cpu && wezk_ntt_plan_create(cpu, &plan, p->curve, p->log_n, NULL) == WEZK_OK &&
                wezk_ntt(cpu, wezk_to_host(p->expected), plan, p->flags, wezk_from_host(p->input),
                         1) == WEZK_OK &&
                wezk_ntt(cpu, wezk_to_host(p->output), plan, back, wezk_from_host(p->expected),
                         1) == WEZK_OK;
    if (done) compare(p, p->input);
    wezk_ntt_plan_destroy(plan);
    wezk_context_destroy(cpu);
    return done;
}

static wezk_status time_host(problem *p, double *seconds)
{
    double start = wz_now();
    wezk_status status = wezk_ntt(p->bench->ctx, wezk_to_host(p->output), p->plan, p->flags,
                                  wezk_from_host(p->input), 1);
    *seconds = wz_now() - start;
    if (status == WEZK_OK) compare(p, p->expected);
    return status;
}

/* The warm-up transforms whatever `spare` holds. */
static wezk_status time_device(problem *p, double *seconds, wezk_buffer *buffer, wezk_buffer *spare,
                               bool first)
{
    wezk_context *ctx = p->bench->ctx;
    wezk_status status = wezk_buffer_write(ctx, buffer, 0, p->input, p->bytes);
    for (bench_warm_up w = {.bench = p->bench, .first = first};
         status == WEZK_OK && bench_warming(&w);)
        status = wezk_ntt(ctx, wezk_to_buffer(spare, 0), p->plan, p->flags,
                          wezk_from_buffer(spare, 0), 1);
    wezk_trace_start(ctx);
    if (status == WEZK_OK)
        status = wezk_ntt(ctx, wezk_to_buffer(buffer, 0), p->plan, p->flags,
                          wezk_from_buffer(buffer, 0), 1);
    if (status == WEZK_OK) status = bench_gpu_seconds(p->bench, seconds);
    if (status == WEZK_OK) status = wezk_buffer_read(ctx, p->output, p->bytes, buffer, 0);
    if (status == WEZK_OK) compare(p, p->expected);
    return status;
}

static int measure(problem *p)
{
    bench_run *bench = p->bench;
    wezk_buffer *buffer = NULL, *spare = NULL;
    double host[1 + BENCH_RUNS], device[1 + BENCH_RUNS]; /* The first run warms up. */
    wezk_status status = wezk_ntt_plan_create(bench->ctx, &p->plan, p->curve, p->log_n, NULL);
    for (size_t run = 0; run <= BENCH_RUNS && status == WEZK_OK; run++)
        status = time_host(p, &host[run]);
    if (status == WEZK_OK && bench_on_gpu(bench))
        status = wezk_buffer_create(bench->ctx, &buffer, p->bytes);
    if (buffer) status = wezk_buffer_create(bench->ctx, &spare, p->bytes);
    if (spare) status = wezk_buffer_write(bench->ctx, spare, 0, p->input, p->bytes);
    for (size_t run = 0; run <= BENCH_RUNS && status == WEZK_OK && spare; run++)
        status = time_device(p, &device[run], buffer, spare, run == 0);

    if (status == WEZK_OK && !p->wrong) {
        if (buffer) bench_number(bench, "on_device_ms", 1e3 * bench_median(device + 1, BENCH_RUNS));
        bench_number(bench, "host_to_host_ms", 1e3 * bench_median(host + 1, BENCH_RUNS));
    }
    wezk_buffer_destroy(spare);
    wezk_buffer_destroy(buffer);
    wezk_ntt_plan_destroy(p->plan);
    return p->wrong ? cli_fail(bench->cli, "a transform was wrong")
                    : cli_report(bench->cli, status);
}

static const cli_option size_option = BENCH_LOG_N(0, 26);
static const cli_option inverse_option = {.name = "--inverse", .help = "time the inverse NTT"};

static int run(bench_run *bench)
{
    cli_session *cli = bench->cli;
    problem p = {.bench = bench, .curve = bench_curve(bench), .flags = WEZK_NTT_OUTPUT_REVERSED};
    p.log_n = (unsigned)cli_number(bench->args, &size_option, 20);
    if (cli_flag(bench->args, &inverse_option)) p.flags |= WEZK_NTT_INVERSE;
    if (!bench_begin(bench)) return CLI_FAILED;
    p.count = (size_t)1 << p.log_n;
    p.bytes = p.count * sizeof(wezk_scalar);
    bench_text(bench, "curve", wezk_curve_name(p.curve));
    bench_number(bench, "scalars", (double)p.count);

    p.input = malloc(p.bytes);
    p.expected = malloc(p.bytes);
    p.output = malloc(p.bytes);
    bool ready = p.input && p.expected && p.output;
    if (ready) bench_parallel(PARTS, draw_part, &p);
    int exit_status = ready && find_expected(&p) ? measure(&p) : cli_fail(cli, "out of memory");
    free(p.output);
    free(p.expected);
    free(p.input);
    return exit_status;
}

const cli_form bench_ntt = {
    .words = "ntt",
    .options = CLI_LIST(cli_option, &size_option, &bench_curve_option, &inverse_option),
    .summary = "2^N scalars to bit-reversed order, on the device and from host to host",
    BENCH_WORKLOAD(run),
};
