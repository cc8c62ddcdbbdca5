/* wezk bench witness: a circuit of the user's own, from its inputs to a witness and to a proof. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum { WASM, INPUTS, FILES };

typedef struct {
    bench_run *bench;
    const char *wasm_path;
    char *text; /* of the inputs, so that no timed run reads a file */
    wezk_values expected;
    wezk_calculator *kept;
} problem;

static wezk_source inputs_of(const problem *p)
{
    return wezk_source_memory(p->text, strlen(p->text));
}

static wezk_status load(const problem *p, wezk_calculator **calculator, uint32_t witnesses)
{
    wezk_calculator_options options = {.size = sizeof options, .witnesses = witnesses};
    return wezk_calculator_load(p->bench->ctx, calculator, wezk_source_file(p->wasm_path),
                                &options);
}

/* With the kept calculator, or else with one that is loaded for this witness alone. The two work in
 * different ways, so each checks the other. */
static int time_witness(problem *p, double *seconds, bool kept)
{
    wezk_calculator *own = NULL;
    wezk_values witness = {0};
    double start = wz_now();
    wezk_status status = kept ? WEZK_OK : load(p, &own, 1);
    if (status == WEZK_OK)
        status =
            wezk_witness_from_json(p->bench->ctx, &witness, kept ? p->kept : own, inputs_of(p));
    *seconds = wz_now() - start;
    wezk_calculator_destroy(own);
    if (status != WEZK_OK) return cli_report(p->bench->cli, status);
    if (!p->expected.scalars) {
        p->expected = witness;
        return CLI_OK;
    }
    bool same =
        memcmp(witness.scalars, p->expected.scalars, witness.count * sizeof *witness.scalars) == 0;
    wezk_values_destroy(&witness);
    return same ? CLI_OK : cli_fail(p->bench->cli, "two runs gave different witnesses");
}

static int report_witnesses(problem *p, const char *key, bool kept)
{
    double times[BENCH_RUNS];
    for (size_t run = 0; run < BENCH_RUNS; run++)
        if (time_witness(p, &times[run], kept) != CLI_OK) return CLI_FAILED;
    bench_number(p->bench, key, 1e3 * bench_median(times, BENCH_RUNS));
    return CLI_OK;
}

/* Every proof passes the prover's own check, which is part of its time. */
static wezk_status time_proof(const problem *p, double *seconds, wezk_key *key, bool from_inputs)
{
    wezk_context *ctx = p->bench->ctx;
    wezk_proof proof;
    double start = wz_now();
    wezk_status status = from_inputs
                             ? wezk_fullprove(ctx, &proof, NULL, key, p->kept, inputs_of(p))
                             : wezk_prove(ctx, &proof, key, p->expected.scalars, p->expected.count);
    *seconds = wz_now() - start;
    return status;
}

static int report_proofs(const problem *p, const char *key_path)
{
    static const char *const names[] = {"prove_ms", "fullprove_ms"};
    bench_run *bench = p->bench;
    double times[BENCH_RUNS];
    wezk_key *key;
    wezk_status status = wezk_key_load(bench->ctx, &key, wezk_source_file(key_path), NULL);
    for (int from_inputs = 0; from_inputs < 2 && status == WEZK_OK; from_inputs++) {
        for (bench_warm_up w = {.bench = bench, .first = true};
             status == WEZK_OK && bench_warming(&w);)
            status = time_proof(p, times, key, from_inputs);
        for (size_t run = 0; run < BENCH_RUNS && status == WEZK_OK; run++)
            status = time_proof(p, &times[run], key, from_inputs);
        if (status == WEZK_OK)
            bench_number(bench, names[from_inputs], 1e3 * bench_median(times, BENCH_RUNS));
    }
    wezk_key_destroy(key);
    return cli_report(bench->cli, status);
}

static int measure(problem *p, const char *key_path)
{
    bench_run *bench = p->bench;
    if (report_witnesses(p, "single_ms", false) != CLI_OK) return CLI_FAILED;
    bench_number(bench, "wires", (double)p->expected.count);
    double start = wz_now();
    if (cli_report(bench->cli, load(p, &p->kept, 0)) != CLI_OK) return CLI_FAILED;
    bench_number(bench, "load_kept_ms", 1e3 * (wz_now() - start));
    if (report_witnesses(p, "kept_ms", true) != CLI_OK) return CLI_FAILED;
    return key_path ? report_proofs(p, key_path) : CLI_OK;
}

static const cli_option key_option = {
    .name = "--key", .value = "FILE", .help = "also time proofs with this key"};

static int run(bench_run *bench)
{
    const char *key_path = cli_value(bench->args, &key_option);
    if (!key_path) bench->cli->options.device = WEZK_DEVICE_CPU;
    if (!bench_begin(bench)) return CLI_FAILED;
    problem p = {.bench = bench, .wasm_path = bench->args->operands[WASM]};
    p.text = cli_read_text(bench->cli, bench->args->operands[INPUTS]);
    int exit_status = p.text ? measure(&p, key_path) : CLI_FAILED;
    wezk_calculator_destroy(p.kept);
    wezk_values_destroy(&p.expected);
    free(p.text);
    return exit_status;
}

const cli_form bench_witness = {
    .words = "witness",
    .operands = "CIRCUIT.wasm INPUT.json",
    .least = FILES,
    .most = FILES,
    .options = CLI_LIST(cli_option, &key_option),
    .summary = "one witness from a calculator that is loaded for it, and from one that is kept",
    BENCH_WORKLOAD(run),
};
