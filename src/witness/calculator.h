/* A loaded circuit.wasm. docs/architecture.md says how it computes a witness. */
#ifndef WZ_WITNESS_CALCULATOR_H
#define WZ_WITNESS_CALCULATOR_H

#include <wezk/witness.h>

#include "witness/circom/layout.h"
#include "witness/code/code.h"

/* The ways to compute a witness, fastest first. They all give the same one. */
typedef enum {
    WZ_SPECIALISED, /* as the next, with programs in the place of templates */
    WZ_NATIVE,      /* the module's code, on values of our own and without its field library */
    WZ_LITERAL      /* every instruction of the module, on its own memory */
} wz_method;

/* Any method but the last may end with this, on meeting something that it cannot be sure to get
 * right. The next method then starts from the beginning. */
#define WZ_GIVE_UP ((wezk_status)WEZK_STATUS_ROOM)

typedef struct wz_program wz_program;

/* Boxes that never move, in blocks of one size. */
typedef struct {
    WZ_LIST(wz_constant *) blocks;
    uint32_t in_last;
} wz_constant_blocks;

struct wezk_calculator {
    wezk_calculator_options options; /* with its defaults filled in */
    const wz_curve *curve;
    uint32_t wires, inputs;

    uint8_t *bytes;
    wz_module module;
    wz_layout layout;
    wz_method method; /* the fastest that it has */
    wz_code code;     /* literal for WZ_LITERAL, and otherwise native */

    wz_program **programs;    /* for each function that has one; the rest are NULL */
    wz_constant_blocks boxes; /* of the programs' constants */
};

/* WEZK_ERR_ARGUMENT if no module may be that long. */
wezk_status wz_check_module_length(wz_error *error, uint64_t length);

/* As wezk_calculator_load. The bytes are copied. */
wezk_status wz_calculator_create(wezk_context *ctx, wezk_calculator **calculator,
                                 const uint8_t *bytes, size_t length,
                                 const wezk_calculator_options *options);

#define WZ_UNKNOWN_SIZE SIZE_MAX

/* How many values the input signal of that name takes, which is 0 if there is no such signal. Only
 * a module that is both older than circom 2.0.4 and not recognised gives WZ_UNKNOWN_SIZE.
 *
 * A bus, or an array of them, is known whole ("p") and by each field that is not itself a bus
 * ("p.x", "p[1][0].inner.x"), but by nothing in between ("p[1]", "p.inner"). */
wezk_status wz_calculator_signal_size(wezk_context *ctx, size_t *size,
                                      const wezk_calculator *calculator, const char *name);

/* As wezk_witness_compute, but by one method alone, no faster than the calculator's own. So it may
 * return WZ_GIVE_UP. Tests compare the methods with it. */
wezk_status wz_witness_compute_by(wezk_context *ctx, wezk_values *witness,
                                  const wezk_calculator *calculator, const wezk_signal *signals,
                                  size_t count, wz_method method);

#endif
