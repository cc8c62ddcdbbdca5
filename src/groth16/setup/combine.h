/* A point for every wire: the sum, over its terms, of the coefficient times the row's base. */
#ifndef WZ_GROTH16_SETUP_COMBINE_H
#define WZ_GROTH16_SETUP_COMBINE_H

#include "groth16/circuit/columns.h"
#include "points/points.h"

typedef struct {
    const wz_group *g;
    const wz_columns *columns;          /* of each matrix */
    const uint64_t *bases[WZ_MATRICES]; /* NULL for a matrix that has no part in these points */
    uint64_t *points;                   /* for each wire */
} wz_combination;

/* Add what these points would give to a job to `counts`, from a sample of the terms. */
void wz_count_combination(wz_points_counts *counts, const wz_combination *c, size_t wires);

/* Make the points of the wires from `first` up to `end`. The bases are in the subgroup. */
wezk_status wz_combine(wezk_context *ctx, wz_points_job *job, const wz_combination *c, size_t first,
                       size_t end);

#endif
