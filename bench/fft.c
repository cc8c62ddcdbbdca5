/* wezk bench fft: our kernels, the baseline of one dispatch per stage, and a caller's own stage. */
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum { MOST_SAMPLES = 1 << 28, SPOT_CHECKS = 4 };

typedef struct {
    bench_run *bench;
    size_t length, count, samples, bytes;
    float complex *input, *expected, *output;
    wezk_buffer *from, *to;
    double energy; /* of the expected result */
    double error;  /* the worst since it was last reset */
    bool wrong;
} trial;

static bool is_power_of_two(size_t n)
{
    return (n & (n - 1)) == 0;
}

static double norm(double complex z)
{
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

/* One bin straight from the definition, by Horner's rule in double precision. */
static bool bin_is_right(const trial *t, size_t at)
{
    size_t k = at % t->length;
    double complex root = cexp(-2 * M_PI * I * (double)k / (double)t->length), sum = 0;
    for (size_t j = t->length; j-- > 0;) sum = sum * root + t->input[at - k + j];
    return norm(sum - t->expected[at]) <= 1e-10 * (double)t->length;
}

/* Random samples, and their transform by the CPU engine, which is itself checked at a few bins. */
static int make_data(trial *t)
{
    uint64_t seed = t->length;
    for (size_t i = 0; i < t->samples; i++) {
        uint64_t bits = bench_random(&seed);
        t->input[i] = 0x1p-31F * ((float)(int32_t)bits + (float)(int32_t)(bits >> 32) * I);
    }
    wezk_context *ctx = bench_oracle();
    wezk_fft_plan *plan = NULL;
    wezk_status status = ctx ? WEZK_OK : WEZK_ERR_MEMORY;
    if (status == WEZK_OK) status = wezk_fft_plan_create(ctx, &plan, t->length, NULL);
    if (status == WEZK_OK)
        status = wezk_fft(ctx, wezk_to_host(t->expected), plan, WEZK_FFT_FORWARD,
                          wezk_from_host(t->input), t->count);
    for (size_t i = 0; i < t->samples; i++) t->energy += norm(t->expected[i]);
    int exit_status = CLI_OK;
    if (status != WEZK_OK)
        exit_status = cli_fail(t->bench->cli, "%s", ctx ? wezk_last_error(ctx) : "out of memory");
    for (unsigned i = 0; i < SPOT_CHECKS && exit_status == CLI_OK; i++)
        if (!bin_is_right(t, bench_random(&seed) % t->samples))
            exit_status = cli_fail(t->bench->cli, "the CPU's transform is wrong");
    wezk_fft_plan_destroy(plan);
    wezk_context_destroy(ctx);
    return exit_status;
}

/* Either engine may be off by the documented error, so their difference by twice that. */
static void check_output(trial *t)
{
    double difference = 0;
    for (size_t i = 0; i < t->samples; i++) difference += norm(t->output[i] - t->expected[i]);
    double error = sqrt(difference / t->energy);
    if (!(error <= t->error)) t->error = error;
    if (!(error <= (is_power_of_two(t->length) ? 1e-6 : 4e-6))) t->wrong = true;
}

typedef wezk_status (*timed_run)(trial *t, double *seconds, wezk_fft_plan *plan, bool first);

static wezk_status run_on_host(trial *t, double *seconds, wezk_fft_plan *plan, bool first)
{
    (void)first;
    memset(t->output, 0, t->bytes);
    double start = wz_now();
    wezk_status status = wezk_fft(t->bench->ctx, wezk_to_host(t->output), plan, WEZK_FFT_FORWARD,
                                  wezk_from_host(t->input), t->count);
    *seconds = wz_now() - start;
    return status;
}

/* Inverses warm the GPU up, and leave nothing of the last result. */
static wezk_status run_on_device(trial *t, double *seconds, wezk_fft_plan *plan, bool first)
{
    wezk_context *ctx = t->bench->ctx;
    wezk_output out = wezk_to_buffer(t->to, 0);
    wezk_input in = wezk_from_buffer(t->from, 0);
    wezk_status status = WEZK_OK;
    for (bench_warm_up w = {.bench = t->bench, .first = first};
         status == WEZK_OK && bench_warming(&w);)
        status = wezk_fft(ctx, out, plan, WEZK_FFT_INVERSE, in, t->count);
    wezk_trace_start(ctx);
    if (status == WEZK_OK) status = wezk_fft(ctx, out, plan, WEZK_FFT_FORWARD, in, t->count);
    if (status == WEZK_OK) status = bench_gpu_seconds(t->bench, seconds);
    if (status == WEZK_OK) status = wezk_buffer_read(ctx, t->output, t->bytes, t->to, 0);
    return status;
}

/* Report the median time of a new plan under `key`, and give it in `ms`. */
static int measure(trial *t, double *ms, const char *key, timed_run once,
                   const wezk_fft_options *options)
{
    double seconds[1 + BENCH_RUNS] = {0}; /* The first run builds the plan's tables. */
    wezk_fft_plan *plan;
    wezk_status status = wezk_fft_plan_create(t->bench->ctx, &plan, t->length, options);
    t->error = 0;
    for (unsigned i = 0; i <= BENCH_RUNS && status == WEZK_OK && !t->wrong; i++) {
        status = once(t, &seconds[i], plan, i == 0);
        if (status == WEZK_OK) check_output(t);
    }
    wezk_fft_plan_destroy(plan);
    if (status != WEZK_OK) return cli_report(t->bench->cli, status);
    if (t->wrong)
        return cli_fail(t->bench->cli, "wrong result while timing %s: its relative error is %.2g",
                        key, t->error);
    *ms = 1e3 * bench_median(seconds + 1, BENCH_RUNS);
    bench_number(t->bench, key, *ms);
    return CLI_OK;
}

static int measure_on_device(trial *t, const wezk_fft_options *stage)
{
    bench_run *bench = t->bench;
    wezk_status status = wezk_buffer_create(bench->ctx, &t->from, t->bytes);
    if (status == WEZK_OK) status = wezk_buffer_create(bench->ctx, &t->to, t->bytes);
    if (status == WEZK_OK) status = wezk_buffer_write(bench->ctx, t->from, 0, t->input, t->bytes);
    if (status != WEZK_OK) return cli_report(bench->cli, status);

    double ours = 0, other = 0;
    if (measure(t, &ours, "on_device_ms", run_on_device, NULL) != CLI_OK) return CLI_FAILED;
    bench_number(bench, "relative_error", t->error);
    if (is_power_of_two(t->length)) {
        const wezk_fft_options baseline = {sizeof baseline, 4};
        if (measure(t, &other, "baseline_ms", run_on_device, &baseline) != CLI_OK)
            return CLI_FAILED;
        if (ours > 0) bench_number(bench, "baseline_over_ours", other / ours);
    }
    if (stage->stage_wgsl) {
        if (measure(t, &other, "stage_ms", run_on_device, stage) != CLI_OK) return CLI_FAILED;
        bench_number(bench, "stage_relative_error", t->error);
        if (ours > 0) bench_number(bench, "stage_over_ours", other / ours);
    }
    return CLI_OK;
}

static int run_trial(trial *t, const wezk_fft_options *stage)
{
    bench_run *bench = t->bench;
    wezk_fft_plan *plan; /* A bad length or stage is refused before any long work. */
    wezk_status status = wezk_fft_plan_create(bench->ctx, &plan, t->length, stage);
    wezk_fft_plan_destroy(plan);
    if (status != WEZK_OK) return cli_report(bench->cli, status);

    t->samples = t->length * t->count;
    t->bytes = t->samples * sizeof *t->input;
    t->input = calloc(3 * t->samples, sizeof *t->input);
    if (!t->input) return cli_fail(bench->cli, "out of memory for the samples");
    t->expected = t->input + t->samples;
    t->output = t->expected + t->samples;
    if (make_data(t) != CLI_OK) return CLI_FAILED;

    bench_number(bench, "length", (double)t->length);
    bench_number(bench, "count", (double)t->count);
    if (bench_on_gpu(bench) && measure_on_device(t, stage) != CLI_OK) return CLI_FAILED;
    double ms;
    return measure(t, &ms, "host_to_host_ms", run_on_host, NULL);
}

static const cli_option size_option = BENCH_LOG_N(0, 24);
static const cli_option length_option = {.name = "--length",
                                         .value = "N",
                                         .least = 1,
                                         .most = 1 << 24,
                                         .help = "of the FFT's rows, in place of --log-n"};
static const cli_option count_option = {.name = "--count",
                                        .value = "ROWS",
                                        .least = 1,
                                        .most = MOST_SAMPLES,
                                        .help = "in the FFT's batch"};
static const cli_option stage_option = {
    .name = "--stage", .value = "FILE", .help = "also time a stage kernel of your own"};
static const cli_option radix_option = {
    .name = "--radix", .value = "R", .least = 2, .most = 256, .help = "of that kernel"};

static int run(bench_run *bench)
{
    cli_session *cli = bench->cli;
    const cli_args *args = bench->args;
    uint64_t power = (uint64_t)1 << cli_number(args, &size_option, 10);
    trial t = {.bench = bench,
               .length = cli_number(args, &length_option, power),
               .count = cli_number(args, &count_option, 0)};
    wezk_fft_options stage = {.size = sizeof stage,
                              .stage_radix = (uint32_t)cli_number(args, &radix_option, 0)};
    const char *path = cli_value(args, &stage_option);
    if (t.count > MOST_SAMPLES / t.length)
        cli_usage(cli, "--count times the length must be at most 2^28");
    if (!path != !stage.stage_radix) cli_usage(cli, "--stage FILE and --radix R go together");
    if (path && cli->options.device == WEZK_DEVICE_AUTO) cli->options.device = WEZK_DEVICE_GPU;
    if (!bench_begin(bench)) return CLI_FAILED;
    /* Enough samples to fill a real GPU, and few enough for anything else to finish soon. */
    if (t.count == 0) t.count = (bench_on_hardware(bench) ? 1 << 25 : 1 << 20) / t.length;
    if (t.count == 0) t.count = 1;

    char *text = path ? cli_read_text(cli, path) : NULL;
    if (path && !text) return CLI_FAILED;
    stage.stage_wgsl = text;
    int exit_status = run_trial(&t, &stage);
    wezk_buffer_destroy(t.from);
    wezk_buffer_destroy(t.to);
    free(t.input);
    free(text);
    return exit_status;
}

const cli_form bench_fft = {
    .words = "fft",
    .options = CLI_LIST(cli_option, &size_option, &length_option, &count_option, &stage_option,
                        &radix_option),
    .summary = "rows of 2^N samples, beside one dispatch per stage",
    BENCH_WORKLOAD(run),
};
