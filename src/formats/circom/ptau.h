/* snarkjs's powers of tau. */
#ifndef WZ_FORMATS_CIRCOM_PTAU_H
#define WZ_FORMATS_CIRCOM_PTAU_H

#include "formats/circom/container.h"

/* The sections. Those from 12 on hold the Lagrange points of the domains 1, 2, 4 and so on, one
 * after another, and come with `powersoftau prepare phase2`. */
typedef enum {
    WZ_PTAU_HEADER = 1,
    WZ_PTAU_POWERS = 2,
    WZ_PTAU_POWERS_2 = 3,
    WZ_PTAU_ALPHA_POWERS = 4,
    WZ_PTAU_BETA_POWERS = 5,
    WZ_PTAU_BETA_2 = 6,
    WZ_PTAU_RECORDS = 7,
    WZ_PTAU_LAGRANGE_1 = 12,
    WZ_PTAU_LAGRANGE_2 = 13,
    WZ_PTAU_ALPHA_LAGRANGE = 14,
    WZ_PTAU_BETA_LAGRANGE = 15
} wz_ptau_section;

typedef struct {
    const wz_curve *curve;
    uint32_t power;          /* it serves domains of up to 2^power rows */
    uint32_t ceremony_power; /* which is larger if the file was cut down */
    uint32_t contributions;
    bool has_points; /* `import response -nopoints` writes only the header and the records */
    bool prepared;
    bool old_layout; /* prepared as in 2020, so it serves only domains below 2^power rows */
    uint64_t length; /* of the file */
    wz_container container;
} wz_ptau;

/* Read the header, and see which sections there are. */
wezk_status wz_ptau_read_header(wz_ptau *ptau, wz_error *error, const wz_source *source);

/* The same for a file that must have points, checking the length of each section that a setup uses.
 */
wezk_status wz_ptau_read(wz_ptau *ptau, wz_error *error, const wz_source *source);

/* Read `count` points of a section from number `first` on, and check that they are on the curve. */
wezk_status wz_ptau_points(wezk_context *ctx, uint64_t *points, const wz_ptau *ptau,
                           wz_ptau_section section, uint64_t first, size_t count);

#endif
