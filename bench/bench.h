/* What the workloads of `wezk bench` share: timing, seeded data and the report. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "base/os/system.h"
#include "cli/files.h"

enum { BENCH_RUNS = 9 };

typedef struct {
    cli_session *cli;
    const cli_args *args;
    wezk_context *ctx; /* set by bench_begin */
    bool json;
} bench_run;

/* A workload is a form of the command whose `run` is bench_run_workload, and whose data is this.
 * It reads its options, calls bench_begin, and reports figures only once it has checked the results
 * that they time. It returns an exit status. */
typedef struct {
    int (*run)(bench_run *bench);
} bench_workload;

int bench_run_workload(cli_session *cli);
#define BENCH_WORKLOAD(function)                                                                   \
    .run = bench_run_workload, .data = &(const bench_workload)                                     \
    {                                                                                              \
        function                                                                                   \
    }

extern const cli_form bench_groth16, bench_witness, bench_verify, bench_msm, bench_ntt, bench_field,
    bench_hemera, bench_fft, bench_tower, bench_ceremony;

/* --log-n, which means something else to each workload. */
#define BENCH_LOG_N(smallest, largest)                                                             \
    {.name = "--log-n", .value = "N", .least = (smallest), .most = (largest)}

extern const cli_option bench_curve_option;

/* Make the context. `--device auto` means the best hardware adapter, or the CPU if there is none.
 * False after printing why not. */
bool bench_begin(bench_run *bench);

/* Replace the context with a new one, which has nothing open or compiled. */
bool bench_restart(bench_run *bench);

bool bench_on_gpu(const bench_run *bench);

/* On a GPU that is not a software adapter. */
bool bench_on_hardware(const bench_run *bench);

/* A second context, on the CPU, to check results with; NULL if memory has run out. */
wezk_context *bench_oracle(void);

/* --curve, by default BN254. */
wezk_curve bench_curve(bench_run *bench);

/* Lines of the report, or members of its JSON object. A key is lower case with underscores, and
 * ends in its unit: "warm_ms". A figure that could not be measured is left out. */
void bench_text(bench_run *bench, const char *key, const char *value);
void bench_number(bench_run *bench, const char *key, double value);

/* An idle GPU lowers its clock several times over, and needs up to a second of work to raise
 * it again. So untimed work goes before a timed run, for longer before the first:
 *     for (bench_warm_up w = {.bench = bench, .first = run == 0}; status == WEZK_OK &&
 * bench_warming(&w);) ... The loop runs once where there is no real GPU. */
typedef struct {
    const bench_run *bench;
    bool first;
    unsigned turns;
    double end;
} bench_warm_up;

bool bench_warming(bench_warm_up *w);

/* Sorts the values. */
double bench_median(double *values, size_t count);

/* End a trace begun with wezk_trace_start, and give the seconds from the first kernel's start to
 * the last one's end by the GPU's timestamps. */
wezk_status bench_gpu_seconds(bench_run *bench, double *seconds);

/* End such a trace, and report the milliseconds of each stage, on both sides, and each kernel. */
wezk_status bench_profile(bench_run *bench);

/* A seeded generator, not for secrets. */
uint64_t bench_random(uint64_t *state);
void bench_random_bytes(uint64_t *state, void *out, size_t length);

/* Uniform below the curve's r. */
wezk_scalar bench_random_scalar(uint64_t *state, wezk_curve curve);

/* Call task(user, i) for each i < count, on all processors. For preparing data, not for timing. */
void bench_parallel(size_t count, void (*task)(void *user, size_t index), void *user);

#endif
