/* wezk bench msm. The bases are known multiples of the generator, so each sum is known too. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum { PARTS = 64 };

typedef struct {
    wezk_curve curve;
    wezk_group group;
    bool equal;
    size_t count;
    uint64_t round; /* 0 draws the logarithms, and later ones the scalars */
    wezk_scalar *logs, *scalars, partial_sums[PARTS];
} problem;

static void draw_part(void *user, size_t part)
{
    problem *p = user;
    uint64_t seed = (p->round * PARTS + part) << 32, shared_seed = p->round;
    wezk_scalar sum = {{0}}, shared = bench_random_scalar(&shared_seed, p->curve);
    for (size_t i = p->count * part / PARTS; i < p->count * (part + 1) / PARTS; i++) {
        if (p->round == 0) {
            p->logs[i] = bench_random_scalar(&seed, p->curve);
        } else {
            p->scalars[i] = p->equal ? shared : bench_random_scalar(&seed, p->curve);
            sum = wezk_scalar_mul_add(p->curve, p->logs[i], p->scalars[i], sum);
        }
    }
    p->partial_sums[part] = sum;
}

static wezk_status load_bases(bench_run *bench, wezk_bases **bases, problem *p, void *points)
{
    bench_parallel(PARTS, draw_part, p);
    wezk_status status =
        wezk_generator_multiples(bench->ctx, points, p->curve, p->group, p->logs, p->count);
    if (status != WEZK_OK) return status;
    return wezk_bases_create(bench->ctx, bases, p->curve, p->group, points, p->count, NULL);
}

static bool is_the_sum(wezk_context *cpu, const problem *p, const void *point)
{
    const wezk_scalar one = {{1}};
    wezk_scalar log = {{0}};
    for (size_t part = 0; part < PARTS; part++)
        log = wezk_scalar_mul_add(p->curve, p->partial_sums[part], one, log);
    uint8_t expected[WEZK_MAX_G2_BYTES];
    return wezk_generator_multiples(cpu, expected, p->curve, p->group, &log, 1) == WEZK_OK &&
           memcmp(point, expected, wezk_point_bytes(p->curve, p->group)) == 0;
}

/* The last run is traced, and does not count. */
static int measure(bench_run *bench, wezk_context *cpu, problem *p, const wezk_bases *bases)
{
    double times[BENCH_RUNS + 1];
    uint8_t sum[WEZK_MAX_G2_BYTES];
    wezk_status status = WEZK_OK;
    for (bench_warm_up w = {.bench = bench, .first = true}; status == WEZK_OK && bench_warming(&w);)
        status = wezk_msm(bench->ctx, sum, bases, wezk_from_host(p->logs), p->count);
    if (status != WEZK_OK) return cli_report(bench->cli, status);

    for (size_t run = 0; run <= BENCH_RUNS; run++) {
        p->round++;
        bench_parallel(PARTS, draw_part, p);
        if (run == BENCH_RUNS) wezk_trace_start(bench->ctx);
        double start = wz_now();
        status = wezk_msm(bench->ctx, sum, bases, wezk_from_host(p->scalars), p->count);
        times[run] = wz_now() - start;
        if (status != WEZK_OK) return cli_report(bench->cli, status);
        if (!is_the_sum(cpu, p, sum)) return cli_fail(bench->cli, "run %zu gave a wrong sum", run);
    }
    bench_number(bench, "warm_ms", 1e3 * bench_median(times, BENCH_RUNS));
    return cli_report(bench->cli, bench_profile(bench));
}

static const cli_option size_option = BENCH_LOG_N(0, 26);
static const cli_option group_option = {
    .name = "--group", .value = "g1|g2", .is_choice = true, .help = "of the bases"};
static const cli_option scalars_option = {.name = "--scalars",
                                          .value = "uniform|equal",
                                          .is_choice = true,
                                          .help = "equal ones all fall into the same buckets"};

static int run(bench_run *bench)
{
    static const char *const groups[] = {"g1", "g2"}, *const kinds[] = {"uniform", "equal"};
    cli_session *cli = bench->cli;
    problem p = {.curve = bench_curve(bench)};
    p.group = WEZK_G1 + cli_choice(bench->args, &group_option);
    p.equal = cli_choice(bench->args, &scalars_option);
    p.count = (size_t)1 << cli_number(bench->args, &size_option, 20);
    if (!bench_begin(bench)) return CLI_FAILED;
    bench_text(bench, "curve", wezk_curve_name(p.curve));
    bench_text(bench, "group", groups[p.group - WEZK_G1]);
    bench_text(bench, "scalars", kinds[p.equal]);
    bench_number(bench, "points", (double)p.count);

    p.logs = malloc(p.count * sizeof *p.logs);
    p.scalars = malloc(p.count * sizeof *p.scalars);
    void *points = malloc(p.count * wezk_point_bytes(p.curve, p.group));
    wezk_context *cpu = bench_oracle();
    wezk_bases *bases = NULL;
    int exit_status = p.logs && p.scalars && points && cpu
                          ? cli_report(cli, load_bases(bench, &bases, &p, points))
                          : cli_fail(cli, "out of memory");
    if (bases) exit_status = measure(bench, cpu, &p, bases);
    wezk_bases_destroy(bases);
    wezk_context_destroy(cpu);
    free(points);
    free(p.scalars);
    free(p.logs);
    return exit_status;
}

const cli_form bench_msm = {
    .words = "msm",
    .options =
        CLI_LIST(cli_option, &size_option, &bench_curve_option, &group_option, &scalars_option),
    .summary = "a sum of 2^N resident bases, with scalars in host memory",
    BENCH_WORKLOAD(run),
};
