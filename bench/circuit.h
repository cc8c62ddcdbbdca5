/* The circuit of `wezk bench groth16`.
 *
 * Its constraints and the two rows that bind wire 0 and the public signal fill a domain of exactly
 * 2^log_n, with about as many wires. Each A and B row has two or three terms, some of them wires
 * chosen at random, and every wire is in both matrices with a column of its own, so that no base of
 * the key's A or B is infinite or repeated. */
#ifndef BENCH_CIRCUIT_H
#define BENCH_CIRCUIT_H

#include "bench.h"

enum { BENCH_LEAST_LOG_N = 8 }; /* where the constraints first reach 99% of the domain */

typedef struct {
    wezk_curve curve;
    unsigned log_n;
    bool bits; /* nine wires in ten are bits; otherwise all are uniform */
} bench_circuit;

size_t bench_circuit_wires(const bench_circuit *shape);
size_t bench_circuit_constraints(const bench_circuit *shape);

wezk_status bench_circuit_build(wezk_context *ctx, wezk_circuit **circuit,
                                const bench_circuit *shape);

/* A satisfying witness, different for each seed. */
void bench_circuit_witness(wezk_scalar *witness, const bench_circuit *shape, uint64_t seed);

#endif
