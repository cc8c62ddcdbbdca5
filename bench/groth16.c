/* wezk bench groth16. Every proof passes the prover's own check, which is part of its time. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "circuit.h"

enum { MAX_RUNS = 99 };

typedef struct {
    bench_run *bench;
    bench_circuit shape;
    size_t runs, wires;
    const char *folder; /* of --write */
    char key_path[PATH_MAX];
    wezk_scalar *witness;
} problem;

static wezk_sink file_in_folder(char path[PATH_MAX], const problem *p, const char *name)
{
    snprintf(path, PATH_MAX, "%s/%s", p->folder, name);
    return wezk_sink_file(path);
}

/* The key always goes through a file, as a user's does. */
static bool choose_key_path(problem *p)
{
    if (p->folder) {
        file_in_folder(p->key_path, p, "circuit.zkey");
        return mkdir(p->folder, 0777) == 0 || errno == EEXIST;
    }
    const char *temporary = getenv("TMPDIR");
    snprintf(p->key_path, PATH_MAX, "%s/wezk-bench-XXXXXX", temporary ? temporary : "/tmp");
    int file = mkstemp(p->key_path);
    return file >= 0 && close(file) == 0;
}

static wezk_status write_files(problem *p)
{
    wezk_context *ctx = p->bench->ctx;
    char path[PATH_MAX];
    wezk_circuit *circuit = NULL;
    wezk_status status = bench_circuit_build(ctx, &circuit, &p->shape);
    double start = cli_now();
    if (status == WEZK_OK) status = wezk_setup_insecure(ctx, wezk_sink_file(p->key_path), circuit);
    if (status == WEZK_OK) bench_number(p->bench, "setup_ms", 1e3 * (cli_now() - start));
    if (status == WEZK_OK && p->folder)
        status = wezk_circuit_write(ctx, file_in_folder(path, p, "circuit.r1cs"), circuit);
    wezk_circuit_destroy(circuit);

    bench_circuit_witness(p->witness, &p->shape, 0);
    if (status != WEZK_OK || !p->folder) return status;
    return wezk_witness_write(ctx, file_in_folder(path, p, "witness.wtns"), p->shape.curve,
                              p->witness, p->wires);
}

static wezk_status time_proof(const problem *p, double *seconds, wezk_key *key)
{
    wezk_proof proof;
    double start = cli_now();
    wezk_status status = wezk_prove(p->bench->ctx, &proof, key, p->witness, p->wires);
    *seconds = cli_now() - start;
    return status;
}

/* Cold is from a new context to the first proof. Then come the warm runs, and one more, traced. */
static wezk_status measure(const problem *p)
{
    bench_run *bench = p->bench;
    double times[MAX_RUNS + 1], start = cli_now();
    wezk_key *key = NULL;
    wezk_status status = wezk_key_load(bench->ctx, &key, wezk_source_file(p->key_path), NULL);
    double loading = cli_now() - start, first = 0;
    if (status == WEZK_OK) status = time_proof(p, &first, key);
    for (bench_warm_up w = {bench, true};
         status == WEZK_OK && bench_on_gpu(bench) && bench_warming(&w);)
        status = time_proof(p, times, key);
    for (size_t run = 0; run <= p->runs && status == WEZK_OK; run++) {
        bench_circuit_witness(p->witness, &p->shape, run + 1);
        if (run == p->runs) wezk_trace_start(bench->ctx);
        status = time_proof(p, &times[run], key);
    }
    if (status == WEZK_OK) {
        bench_number(bench, "load_ms", 1e3 * loading);
        bench_number(bench, "cold_ms", 1e3 * (loading + first));
        bench_number(bench, "warm_ms", 1e3 * bench_median(times, p->runs));
        status = bench_profile(bench);
    }
    wezk_key_destroy(key);
    return status;
}

static int run(bench_run *bench)
{
    static const char *const witnesses[] = {"dense", "bits", NULL};
    cli_session *cli = bench->cli;
    problem p = {bench, {bench_curve(bench)}};
    p.shape.log_n = (unsigned)cli_number(cli, "--log-n", BENCH_LEAST_LOG_N, 26, 20);
    p.shape.bits = cli_choice(cli, "--witness", witnesses);
    p.runs = cli_number(cli, "--runs", 0, MAX_RUNS, BENCH_RUNS);
    p.folder = cli_value(cli, "--write");
    if (!bench_begin(bench)) return CLI_FAILED;
    p.wires = bench_circuit_wires(&p.shape);
    bench_text(bench, "curve", wezk_curve_name(p.shape.curve));
    bench_text(bench, "witness", witnesses[p.shape.bits]);
    bench_number(bench, "constraints", (double)bench_circuit_constraints(&p.shape));
    bench_number(bench, "wires", (double)p.wires);
    if (!choose_key_path(&p)) return cli_fail(cli, "%s: %s", p.key_path, strerror(errno));

    p.witness = malloc(p.wires * sizeof *p.witness);
    int exit_status = p.witness ? cli_report(cli, write_files(&p)) : cli_fail(cli, "out of memory");
    if (exit_status == CLI_OK && p.runs > 0) {
        bool restarted = bench_restart(bench);
        bench_forget_peak();
        exit_status = restarted ? cli_report(cli, measure(&p)) : CLI_FAILED;
    }
    if (!p.folder) unlink(p.key_path);
    free(p.witness);
    return exit_status;
}

const bench_workload bench_groth16 = {"groth16", run};
