/* Making a circuit's key, with snarkjs's domain and H query.
 *
 * With u, v and w the polynomials through a wire's columns of A, B and C, the wire's points are
 * u(tau), v(tau) and k = beta * u(tau) + alpha * v(tau) + w(tau), times a generator. Public wires
 * have k in IC, since gamma is 1, and private wires have k / delta in the C query. */
#ifndef WZ_GROTH16_SETUP_SETUP_H
#define WZ_GROTH16_SETUP_SETUP_H

#include "groth16/circuit/circuit.h"
#include "groth16/key.h"

/* Start a key with the circuit's counts, domain and terms, which read from the circuit. Its other
 * sources have only their lengths. */
wezk_status wz_setup_start(wz_error *error, wz_key_data *key, const wezk_circuit *circuit);

/* ---- From secrets of our own ---- */

typedef struct wz_trapdoor wz_trapdoor;

/* Complete a started key. Its points are computed as they are read, into aligned memory, until the
 * trapdoor is destroyed. Do that after a failure too. */
wezk_status wz_setup_insecure(wezk_context *ctx, wz_trapdoor **trapdoor, wz_key_data *key,
                              const wezk_circuit *circuit);
void wz_trapdoor_destroy(wz_trapdoor *trapdoor);

/* ---- From a ceremony's powers of tau ---- */

/* The Lagrange polynomials of the key's domain at tau, in G2 and G1, and in G1 times alpha and
 * beta. Each list has a packed point for each row. */
typedef enum {
    WZ_LAGRANGE_G2,
    WZ_LAGRANGE_G1,
    WZ_LAGRANGE_ALPHA,
    WZ_LAGRANGE_BETA,
    WZ_LAGRANGE_KINDS
} wz_lagrange_list;

/* Only one list is in memory at a time, and the key's points are passed on as they are made. */
typedef struct {
    wezk_status (*read)(void *user, uint64_t *points, wz_lagrange_list list);
    /* The points of `count` wires. First comes C, for every wire at once, so that it starts with
     * IC. Then come A, B1 and B2, a few wires at a time. */
    wezk_status (*take)(void *user, wz_query query, const uint64_t *points, size_t first,
                        size_t count);
    void *user;
} wz_lagrange_setup;

/* Make IC and the queries other than H of a started key, with delta = 1. */
wezk_status wz_setup_from_lagrange(wezk_context *ctx, const wz_key_parts *parts,
                                   const wezk_circuit *circuit, const wz_lagrange_setup *io);

#endif
