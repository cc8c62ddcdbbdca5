/* wezk bench ceremony: both phases from files to files, with one contribution to each. The
 * verifications that it times are also the checks of all the other steps. */
#include <stdlib.h>

#include "base/os/file.h"
#include "base/os/process.h"
#include "circuit.h"

enum { MAX_RUNS = 99 };
enum { FRESH, CONTRIBUTED, PREPARED, CIRCUIT, FIRST_KEY, LAST_KEY, FILES };

typedef struct {
    bench_run *bench;
    bench_circuit shape;
    const char *folder; /* of --write */
    char paths[FILES][WZ_PATH_SIZE + WZ_NAME_SIZE];
} problem;

static int choose_paths(problem *p)
{
    static const struct {
        const char *name;
        wezk_file_kind kind;
    } files[FILES] = {[FRESH] = {"powers_0000.ptau", WEZK_FILE_PTAU},
                      [CONTRIBUTED] = {"powers_0001.ptau", WEZK_FILE_PTAU},
                      [PREPARED] = {"prepared.ptau", WEZK_FILE_PTAU},
                      [CIRCUIT] = {"circuit.r1cs", WEZK_FILE_CIRCUIT},
                      [FIRST_KEY] = {"circuit_0000.zkey", WEZK_FILE_KEY},
                      [LAST_KEY] = {"circuit_0001.zkey", WEZK_FILE_KEY}};
    cli_session *cli = p->bench->cli;
    int result = p->folder ? cli_make_folder(cli, p->folder) : CLI_OK;
    for (int i = 0; i < FILES && result == CLI_OK; i++) {
        if (p->folder) {
            snprintf(p->paths[i], sizeof p->paths[i], "%s/%s", p->folder, files[i].name);
            result = cli_check_output(cli, cli->ctx, p->paths[i], files[i].kind);
        } else {
            FILE *file = wz_open_temporary(p->paths[i]);
            if (!file || fclose(file) != 0) result = cli_path_error(cli, p->paths[i]);
        }
    }
    return result;
}

static wezk_source from(const problem *p, int file)
{
    return wezk_source_file(p->paths[file]);
}

static wezk_sink to(const problem *p, int file)
{
    return wezk_sink_file(p->paths[file]);
}

/* ---- The steps ---- */

static wezk_status start(wezk_context *ctx, const problem *p)
{
    return wezk_ptau_new(ctx, to(p, FRESH), NULL, p->shape.curve, p->shape.log_n);
}

static wezk_status contribute(wezk_context *ctx, const problem *p)
{
    return wezk_ptau_contribute(ctx, to(p, CONTRIBUTED), NULL, from(p, FRESH), NULL);
}

static wezk_status verify(wezk_context *ctx, const problem *p)
{
    return wezk_ptau_verify(ctx, NULL, from(p, CONTRIBUTED));
}

static wezk_status prepare(wezk_context *ctx, const problem *p)
{
    return wezk_ptau_prepare(ctx, to(p, PREPARED), from(p, CONTRIBUTED));
}

static wezk_status verify_prepared(wezk_context *ctx, const problem *p)
{
    return wezk_ptau_verify(ctx, NULL, from(p, PREPARED));
}

static wezk_status set_up(wezk_context *ctx, const problem *p)
{
    wezk_circuit *circuit;
    wezk_status status = wezk_circuit_load(ctx, &circuit, from(p, CIRCUIT));
    if (status == WEZK_OK) status = wezk_setup(ctx, to(p, FIRST_KEY), circuit, from(p, PREPARED));
    wezk_circuit_destroy(circuit);
    return status;
}

static wezk_status contribute_to_key(wezk_context *ctx, const problem *p)
{
    return wezk_zkey_contribute(ctx, to(p, LAST_KEY), NULL, from(p, FIRST_KEY), NULL);
}

static wezk_status verify_key(wezk_context *ctx, const problem *p)
{
    wezk_circuit *circuit;
    wezk_status status = wezk_circuit_load(ctx, &circuit, from(p, CIRCUIT));
    if (status == WEZK_OK)
        status = wezk_zkey_verify(ctx, NULL, circuit, from(p, PREPARED), from(p, LAST_KEY));
    wezk_circuit_destroy(circuit);
    return status;
}

static wezk_status verify_key_from_first(wezk_context *ctx, const problem *p)
{
    return wezk_zkey_verify_init(ctx, NULL, from(p, FIRST_KEY), from(p, PREPARED),
                                 from(p, LAST_KEY));
}

static const struct {
    const char *name;
    wezk_status (*take)(wezk_context *ctx, const problem *p);
} steps[] = {{"new", start},
             {"contribute", contribute},
             {"verify", verify},
             {"prepare", prepare},
             {"verify_prepared", verify_prepared},
             {"setup", set_up},
             {"zkey_contribute", contribute_to_key},
             {"zkey_verify", verify_key},
             {"zkey_verify_init", verify_key_from_first}};

enum { STEPS = sizeof steps / sizeof *steps };

/* ---- Measuring ---- */

typedef struct {
    double seconds[STEPS][MAX_RUNS];
    uint64_t host_bytes[STEPS];
    uint64_t gpu_bytes; /* of the steps alone; the proof that follows takes more */
} figures;

static wezk_status write_circuit(const problem *p)
{
    wezk_circuit *circuit = NULL;
    wezk_status status = bench_circuit_build(p->bench->ctx, &circuit, &p->shape);
    if (status == WEZK_OK) status = wezk_circuit_write(p->bench->ctx, to(p, CIRCUIT), circuit);
    wezk_circuit_destroy(circuit);
    return status;
}

/* Verifying a key repeats the setup, so only a proof shows that the setup is right. */
static wezk_status prove(const problem *p, wezk_scalar *witness)
{
    wezk_key *key;
    wezk_proof proof;
    bench_circuit_witness(witness, &p->shape, 0);
    wezk_status status = wezk_key_load(p->bench->ctx, &key, from(p, LAST_KEY), NULL);
    if (status == WEZK_OK)
        status = wezk_prove(p->bench->ctx, &proof, key, witness, bench_circuit_wires(&p->shape));
    wezk_key_destroy(key);
    return status;
}

static wezk_status hold_ceremonies(const problem *p, figures *f, size_t runs)
{
    wezk_status status = write_circuit(p);
    for (size_t i = 0; i < runs * STEPS && status == WEZK_OK; i++) {
        wz_reset_peak_memory();
        double began = wz_now();
        status = steps[i % STEPS].take(p->bench->ctx, p);
        f->seconds[i % STEPS][i / STEPS] = wz_now() - began;
        f->host_bytes[i % STEPS] = wz_peak_memory();
    }
    f->gpu_bytes = wezk_peak_gpu_memory(p->bench->ctx);
    return status;
}

static void report(bench_run *bench, figures *f, size_t runs)
{
    for (size_t i = 0; i < STEPS; i++) {
        char key[64];
        snprintf(key, sizeof key, "%s_ms", steps[i].name);
        bench_number(bench, key, 1e3 * bench_median(f->seconds[i], runs));
        snprintf(key, sizeof key, "%s_host_mib", steps[i].name);
        if (f->host_bytes[i]) bench_number(bench, key, (double)f->host_bytes[i] / (1 << 20));
    }
    if (f->gpu_bytes) bench_number(bench, "steps_gpu_mib", (double)f->gpu_bytes / (1 << 20));
}

/* On a GPU an untimed small ceremony comes first, which opens it and compiles the kernels. */
static int measure(problem *p, size_t runs)
{
    bench_run *bench = p->bench;
    figures f;
    unsigned log_n = p->shape.log_n;
    p->shape.log_n = BENCH_LEAST_LOG_N;
    wezk_status status = bench_on_gpu(bench) ? hold_ceremonies(p, &f, 1) : WEZK_OK;
    p->shape.log_n = log_n;
    if (status == WEZK_OK) status = hold_ceremonies(p, &f, runs);
    if (status != WEZK_OK) return cli_report(bench->cli, status);

    wezk_scalar *witness = malloc(bench_circuit_wires(&p->shape) * sizeof *witness);
    if (!witness) return cli_fail(bench->cli, "out of memory");
    status = prove(p, witness);
    free(witness);
    if (status == WEZK_OK) report(bench, &f, runs);
    return cli_report(bench->cli, status);
}

static const cli_option size_option = BENCH_LOG_N(BENCH_LEAST_LOG_N, 26);
static const cli_option runs_option = {.name = "--runs",
                                       .value = "N",
                                       .least = 1,
                                       .most = MAX_RUNS,
                                       .help = "how many ceremonies to time; default: 1"};
static const cli_option write_option = {
    .name = "--write", .value = "DIR", .help = "keep the ceremony's files there"};

static int run(bench_run *bench)
{
    problem p = {.bench = bench,
                 .shape = {.curve = bench_curve(bench),
                           .log_n = (unsigned)cli_number(bench->args, &size_option, 16)},
                 .folder = cli_value(bench->args, &write_option)};
    size_t runs = cli_number(bench->args, &runs_option, 1);
    if (!bench_begin(bench)) return CLI_FAILED;
    bench_text(bench, "curve", wezk_curve_name(p.shape.curve));
    bench_number(bench, "power", p.shape.log_n);

    int exit_status = choose_paths(&p);
    if (exit_status == CLI_OK) exit_status = measure(&p, runs);
    for (int i = 0; i < FILES && !p.folder; i++) wz_remove(p.paths[i]);
    return exit_status;
}

const cli_form bench_ceremony = {
    .words = "ceremony",
    .options = CLI_LIST(cli_option, &size_option, &bench_curve_option, &runs_option, &write_option),
    .summary = "each step of a ceremony of power N, and of one for a circuit that fills it",
    BENCH_WORKLOAD(run),
};
