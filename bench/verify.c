/* wezk bench verify: many different proofs, one at a time and as a batch. */
#include <stdlib.h>

#include "circuit.h"

enum { PROOFS = 1000, MOST_PROOFS = 1000000 };

/* The benchmark's circuit has one public signal, which is the least in a batch's favour. */
typedef struct {
    wezk_key *key;
    cli_bytes key_bytes;
    size_t count;
    wezk_proof *proofs;
    wezk_scalar *publics, *witness;
    bool *holds;
} problem;

static wezk_status make_proofs(wezk_context *ctx, problem *p, const bench_circuit *shape)
{
    wezk_circuit *circuit = NULL;
    wezk_status status = bench_circuit_build(ctx, &circuit, shape);
    if (status == WEZK_OK)
        status = wezk_setup_insecure(ctx, wezk_sink_callback(cli_append, &p->key_bytes), circuit);
    wezk_circuit_destroy(circuit);
    if (status == WEZK_OK)
        status = wezk_key_load(ctx, &p->key,
                               wezk_source_memory(p->key_bytes.data, p->key_bytes.length), NULL);
    for (size_t i = 0; i < p->count && status == WEZK_OK; i++) {
        bench_circuit_witness(p->witness, shape, i);
        p->publics[i] = p->witness[1];
        status = wezk_prove(ctx, &p->proofs[i], p->key, p->witness, bench_circuit_wires(shape));
    }
    return status;
}

static wezk_status measure(bench_run *bench, const problem *p)
{
    const wezk_vkey *vkey = wezk_key_vkey(p->key);
    double singly[BENCH_RUNS], together[BENCH_RUNS];
    wezk_status status = WEZK_OK;
    for (size_t run = 0; run < BENCH_RUNS && status == WEZK_OK; run++) {
        double start = wz_now();
        for (size_t i = 0; i < p->count && status == WEZK_OK; i++)
            status = wezk_verify(bench->ctx, vkey, &p->proofs[i], &p->publics[i], 1);
        singly[run] = wz_now() - start;
        start = wz_now();
        if (status == WEZK_OK)
            status = wezk_verify_batch(bench->ctx, p->holds, vkey, p->proofs, p->publics, p->count);
        together[run] = wz_now() - start;
    }
    if (status != WEZK_OK) return status;
    bench_number(bench, "one_at_a_time_ms", 1e3 * bench_median(singly, BENCH_RUNS));
    bench_number(bench, "batch_ms", 1e3 * bench_median(together, BENCH_RUNS));
    return WEZK_OK;
}

static const cli_option proofs_option = {
    .name = "--proofs", .value = "N", .least = 1, .most = MOST_PROOFS, .help = "default: 1000"};

static int run(bench_run *bench)
{
    cli_session *cli = bench->cli;
    bench_circuit shape = {.curve = bench_curve(bench), .log_n = BENCH_LEAST_LOG_N};
    problem p = {.count = cli_number(bench->args, &proofs_option, PROOFS)};
    if (cli->options.device == WEZK_DEVICE_GPU) cli_usage(cli, "verifying runs on the CPU");
    cli->options.device = WEZK_DEVICE_CPU;
    if (!bench_begin(bench)) return CLI_FAILED;
    bench_text(bench, "curve", wezk_curve_name(shape.curve));
    bench_number(bench, "proofs", (double)p.count);

    p.proofs = calloc(p.count, sizeof *p.proofs);
    p.publics = calloc(p.count, sizeof *p.publics);
    p.holds = calloc(p.count, sizeof *p.holds);
    p.witness = calloc(bench_circuit_wires(&shape), sizeof *p.witness);
    int result = p.proofs && p.publics && p.holds && p.witness
                     ? cli_report(cli, make_proofs(bench->ctx, &p, &shape))
                     : cli_fail(cli, "out of memory");
    if (result == CLI_OK) result = cli_report(cli, measure(bench, &p));
    wezk_key_destroy(p.key);
    free(p.key_bytes.data);
    free(p.proofs);
    free(p.publics);
    free(p.holds);
    free(p.witness);
    return result;
}

const cli_form bench_verify = {
    .words = "verify",
    .options = CLI_LIST(cli_option, &proofs_option, &bench_curve_option),
    .summary = "verifying proofs one at a time, and as a batch",
    BENCH_WORKLOAD(run),
};
