/* circom's constraint files. */
#ifndef WZ_FORMATS_CIRCOM_R1CS_H
#define WZ_FORMATS_CIRCOM_R1CS_H

#include "formats/circom/container.h"
#include "groth16/circuit/circuit.h"

/* The sections with each wire's label, and with the places where custom gates are used. */
enum { WZ_R1CS_LABELS = 3, WZ_R1CS_GATE_USES = 5 };

typedef struct {
    const wz_curve *curve;
    uint32_t wires, outputs, public_inputs, private_inputs, constraints;
    uint64_t labels;       /* the signals before optimising, which a .sym file numbers */
    uint32_t custom_gates; /* how often they are used */
    wz_container container;
} wz_r1cs;

/* Reads and checks the header only. */
wezk_status wz_r1cs_read(wz_r1cs *r1cs, wz_error *error, const wz_source *source);

/* Read the constraints into a zeroed circuit, for wz_circuit_finish to check. */
wezk_status wz_r1cs_read_circuit(wz_error *error, wezk_circuit *circuit, const wz_source *source);

wezk_status wz_r1cs_write(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit);

#endif
