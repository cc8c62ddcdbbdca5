/* Verifying keys, and the data that every key is made from, apart from any file format. */
#ifndef WZ_GROTH16_VKEY_H
#define WZ_GROTH16_VKEY_H

#include <wezk/groth16.h>

#include "curve/pairing.h"
#include "groth16/engine.h"

/* The points that every key has, whatever its circuit. */
enum { WZ_ALPHA_1, WZ_BETA_1, WZ_BETA_2, WZ_GAMMA_2, WZ_DELTA_1, WZ_DELTA_2, WZ_FIXED_POINTS };

static inline const wz_group *wz_fixed_group(const wz_curve *curve, int point)
{
    return point == WZ_BETA_2 || point == WZ_GAMMA_2 || point == WZ_DELTA_2 ? curve->g2 : curve->g1;
}

/* As snarkjs's JSON has it: "vk_alpha_1". */
const char *wz_fixed_name(int point);

/* A key as a file or a setup gives it: lengths checked, contents not. A verifying key needs only
 * the curve and the count of public signals in `parts`, and may have infinity for WZ_BETA_1 and
 * WZ_DELTA_1. */
typedef struct {
    wz_key_parts parts;
    wz_affine fixed[WZ_FIXED_POINTS];
    wz_source ic;      /* a packed G1 point for wire 0 and for each public signal */
    bool only_beacons; /* its ceremony had nothing else, so anyone can work out its delta */
    bool no_ceremony;  /* its file says that it came from one party, or has had no contribution */
} wz_key_data;

struct wezk_vkey {
    const wz_curve *curve;
    uint32_t publics;
    wz_affine fixed[WZ_FIXED_POINTS];
    uint64_t *ic;
    wz_fq12 alpha_beta; /* their pairing */
    wz_lines minus_gamma, minus_delta;
    char weakness[192]; /* why anyone can forge proofs and what to do; empty for a sound key */
    bool no_ceremony;   /* as in wz_key_data */
};

/* Check every point, down to its subgroup. WEZK_ERR_FORMAT names a bad one. */
wezk_status wz_vkey_create(wezk_context *ctx, wezk_vkey **vkey, const wz_key_data *data);

/* WEZK_ERR_INSECURE for a key with a weakness, unless the context allows those. */
wezk_status wz_vkey_check_sound(wezk_context *ctx, const wezk_vkey *vkey);

#endif
