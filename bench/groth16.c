/* wezk bench groth16. Every proof passes the prover's own check, which is part of its time. */
#include <stdlib.h>

#include "base/os/file.h"
#include "base/os/process.h"
#include "circuit.h"

enum { MAX_RUNS = 99 };
enum { KEY, CIRCUIT, WITNESS, FILES };

typedef struct {
    bench_run *bench;
    bench_circuit shape; /* zeroed if the key is the user's own */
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

/* Cold is from a new context to the first proof, so it includes the seconds of `loading` the key.
 * Then come the warm runs, and one more, traced. */
static wezk_status measure(const problem *p, wezk_key *key, double loading)
{
    bench_run *bench = p->bench;
    double times[MAX_RUNS + 1], first;
    wezk_status status = time_proof(p, &first, key);
    for (bench_warm_up w = {.bench = bench, .first = true};
         status == WEZK_OK && bench_on_gpu(bench) && bench_warming(&w);)
        status = time_proof(p, times, key);
    for (size_t run = 0; run <= p->runs && status == WEZK_OK; run++) {
        if (p->shape.log_n) bench_circuit_witness(p->witness, &p->shape, run + 1);
        if (run == p->runs) wezk_trace_start(bench->ctx);
        status = time_proof(p, &times[run], key);
    }
    if (status != WEZK_OK) return status;
    bench_number(bench, "load_ms", 1e3 * loading);
    bench_number(bench, "cold_ms", 1e3 * (loading + first));
    bench_number(bench, "warm_ms", 1e3 * bench_median(times, p->runs));
    return bench_profile(bench);
}

static wezk_status measure_made_files(const problem *p)
{
    wezk_key *key;
    double start = wz_now();
    wezk_status status = wezk_key_load(p->bench->ctx, &key, wezk_source_file(p->paths[KEY]), NULL);
    if (status == WEZK_OK) status = measure(p, key, wz_now() - start);
    wezk_key_destroy(key);
    return status;
}

static wezk_status measure_own_files(problem *p, const wezk_circuit *circuit)
{
    bench_run *bench = p->bench;
    wezk_key *key;
    wezk_key_options options = {.size = sizeof options, .circuit = circuit};
    double start = wz_now();
    wezk_status status =
        wezk_key_load(bench->ctx, &key, wezk_source_file(bench->args->operands[0]), &options);
    double loading = wz_now() - start;
    if (status != WEZK_OK) return status;

    wezk_values witness;
    wezk_curve curve = wezk_vkey_curve(wezk_key_vkey(key));
    status =
        wezk_witness_load(bench->ctx, &witness, curve, wezk_source_file(bench->args->operands[1]));
    if (status == WEZK_OK) {
        p->witness = witness.scalars;
        p->wires = witness.count;
        bench_text(bench, "curve", wezk_curve_name(curve));
        bench_number(bench, "wires", (double)p->wires);
        status = measure(p, key, loading);
    }
    wezk_values_destroy(&witness);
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
static const cli_option r1cs_option = {
    .name = "--r1cs", .value = "FILE", .help = "the circuit, if KEY is bellman's parameters"};

static const cli_option *const shaping[] = {&size_option, &bench_curve_option, &witness_option,
                                            &write_option, NULL};

static int run_own_key(bench_run *bench)
{
    cli_session *cli = bench->cli;
    const char *r1cs_path = cli_value(bench->args, &r1cs_option);
    problem p = {.bench = bench, .runs = cli_number(bench->args, &runs_option, BENCH_RUNS)};
    if (bench->args->count == 1) cli_usage(cli, "a KEY needs its WITNESS");
    if (p.runs == 0) cli_usage(cli, "--runs must be at least 1 with a KEY");
    for (const cli_option *const *option = shaping; *option; option++)
        if (cli_flag(bench->args, *option))
            cli_usage(cli, "%s is for a circuit of the benchmark's own", (*option)->name);
    if (!bench_begin(bench)) return CLI_FAILED;

    wezk_circuit *circuit = NULL;
    wezk_status status =
        r1cs_path ? wezk_circuit_load(bench->ctx, &circuit, wezk_source_file(r1cs_path)) : WEZK_OK;
    if (status == WEZK_OK) status = measure_own_files(&p, circuit);
    wezk_circuit_destroy(circuit);
    return cli_report(cli, status);
}

static int run(bench_run *bench)
{
    static const char *const witnesses[] = {"dense", "bits"};
    cli_session *cli = bench->cli;
    if (bench->args->count > 0) return run_own_key(bench);
    if (cli_flag(bench->args, &r1cs_option)) cli_usage(cli, "--r1cs needs a KEY and its WITNESS");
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
        exit_status = restarted ? cli_report(cli, measure_made_files(&p)) : CLI_FAILED;
    }
    if (!p.folder) wz_remove(p.paths[KEY]);
    free(p.witness);
    return exit_status;
}

const cli_form bench_groth16 = {
    .words = "groth16",
    .operands = "[KEY WITNESS]",
    .most = 2,
    .options = CLI_LIST(cli_option, &size_option, &bench_curve_option, &witness_option,
                        &runs_option, &write_option, &r1cs_option),
    .summary = "proofs with your own key and witness, or of a circuit with 2^N rows",
    BENCH_WORKLOAD(run),
};
