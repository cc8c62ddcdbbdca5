/* wezk bench groth16. Every proof passes the prover's own check, which is part of its time. */
#include <stdlib.h>

#include "base/os/file.h"
#include "base/os/process.h"
#include "circuit.h"

enum { MAX_RUNS = 99 };
enum { KEY, CIRCUIT, WITNESS, FILES };

typedef struct {
    bench_run *bench;
    bench_circuit shape;
    size_t runs, wires;
    const char *folder; /* of --write */
    char paths[FILES][WZ_PATH_SIZE + WZ_NAME_SIZE];
    wezk_scalar *witness;
} problem;

/* The key always goes through a file, as a user's does. */
static int choose_paths(problem *p)
{
    static const struct {
        const char *name;
        wezk_file_kind kind;
    } files[FILES] = {[KEY] = {"circuit.zkey", WEZK_FILE_KEY},
                      [CIRCUIT] = {"circuit.r1cs", WEZK_FILE_CIRCUIT},
                      [WITNESS] = {"witness.wtns", WEZK_FILE_WITNESS}};
    cli_session *cli = p->bench->cli;
    if (!p->folder) {
        FILE *file = wz_open_temporary(p->paths[KEY]);
        return file && fclose(file) == 0 ? CLI_OK : cli_path_error(cli, p->paths[KEY]);
    }
    int result = cli_make_folder(cli, p->folder);
    for (int i = 0; i < FILES && result == CLI_OK; i++) {
        snprintf(p->paths[i], sizeof p->paths[i], "%s/%s", p->folder, files[i].name);
        result = cli_check_output(cli, cli->ctx, p->paths[i], files[i].kind);
    }
    return result;
}

static wezk_status write_files(problem *p)
{
    wezk_context *ctx = p->bench->ctx;
    wezk_circuit *circuit = NULL;
    wezk_status status = bench_circuit_build(ctx, &circuit, &p->shape);
    double start = wz_now();
    if (status == WEZK_OK)
        status = wezk_setup_insecure(ctx, wezk_sink_file(p->paths[KEY]), circuit);
    if (status == WEZK_OK) bench_number(p->bench, "setup_ms", 1e3 * (wz_now() - start));
    if (status == WEZK_OK && p->folder)
        status = wezk_circuit_write(ctx, wezk_sink_file(p->paths[CIRCUIT]), circuit);
    wezk_circuit_destroy(circuit);

    bench_circuit_witness(p->witness, &p->shape, 0);
    if (status != WEZK_OK || !p->folder) return status;
    return wezk_witness_write(ctx, wezk_sink_file(p->paths[WITNESS]), p->shape.curve, p->witness,
                              p->wires);
}

static wezk_status time_proof(const problem *p, double *seconds, wezk_key *key)
{
    wezk_proof proof;
    double start = wz_now();
    wezk_status status = wezk_prove(p->bench->ctx, &proof, key, p->witness, p->wires);
    *seconds = wz_now() - start;
    return status;
}

/* Cold is from a new context to the first proof. Then come the warm runs, and one more, traced. */
static wezk_status measure(const problem *p)
{
    bench_run *bench = p->bench;
    double times[MAX_RUNS + 1], start = wz_now();
    wezk_key *key = NULL;
    wezk_status status = wezk_key_load(bench->ctx, &key, wezk_source_file(p->paths[KEY]), NULL);
    double loading = wz_now() - start, first = 0;
    if (status == WEZK_OK) status = time_proof(p, &first, key);
    for (bench_warm_up w = {.bench = bench, .first = true};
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

static const cli_option size_option = BENCH_LOG_N(BENCH_LEAST_LOG_N, 26);
static const cli_option witness_option = {.name = "--witness",
                                          .value = "dense|bits",
                                          .is_choice = true,
                                          .help = "full-width values, or mostly zeros and ones"};
static const cli_option runs_option = {
    .name = "--runs", .value = "N", .most = MAX_RUNS, .help = "how many proofs to time"};
static const cli_option write_option = {
    .name = "--write", .value = "DIR", .help = "keep the circuit's r1cs, zkey and wtns there"};

static int run(bench_run *bench)
{
    static const char *const witnesses[] = {"dense", "bits"};
    cli_session *cli = bench->cli;
    problem p = {.bench = bench, .shape.curve = bench_curve(bench)};
    p.shape.log_n = (unsigned)cli_number(bench->args, &size_option, 20);
    p.shape.bits = cli_choice(bench->args, &witness_option);
    p.runs = cli_number(bench->args, &runs_option, BENCH_RUNS);
    p.folder = cli_value(bench->args, &write_option);
    if (!bench_begin(bench)) return CLI_FAILED;
    p.wires = bench_circuit_wires(&p.shape);
    bench_text(bench, "curve", wezk_curve_name(p.shape.curve));
    bench_text(bench, "witness", witnesses[p.shape.bits]);
    bench_number(bench, "constraints", (double)bench_circuit_constraints(&p.shape));
    bench_number(bench, "wires", (double)p.wires);
    if (choose_paths(&p) != CLI_OK) return CLI_FAILED;

    p.witness = malloc(p.wires * sizeof *p.witness);
    int exit_status = p.witness ? cli_report(cli, write_files(&p)) : cli_fail(cli, "out of memory");
    if (exit_status == CLI_OK && p.runs > 0) {
        bool restarted = bench_restart(bench);
        wz_reset_peak_memory(); /* Making the key is not the prover's. */
        exit_status = restarted ? cli_report(cli, measure(&p)) : CLI_FAILED;
    }
    if (!p.folder) remove(p.paths[KEY]);
    free(p.witness);
    return exit_status;
}

const cli_form bench_groth16 = {
    .words = "groth16",
    .options = CLI_LIST(cli_option, &size_option, &bench_curve_option, &witness_option,
                        &runs_option, &write_option),
    .summary = "proofs of a circuit with 2^N rows",
    BENCH_WORKLOAD(run),
};
