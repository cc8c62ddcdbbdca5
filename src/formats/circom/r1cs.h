/* circom's constraint files. */
#ifndef WZ_FORMATS_CIRCOM_R1CS_H
#define WZ_FORMATS_CIRCOM_R1CS_H

#include "formats/circom/container.h"

typedef struct {
    const wz_curve *curve;
    uint32_t wires, outputs, public_inputs, private_inputs, constraints;
    wz_container container;
} wz_r1cs;

/* Reads and checks the header only. */
wezk_status wz_r1cs_read(wz_r1cs *r1cs, wz_error *error, const wz_source *source);

#endif
