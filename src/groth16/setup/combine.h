/* A point for every wire: the sum, over its terms in one matrix, of the coefficient times the base
 * of the term's row. */
#ifndef WZ_GROTH16_SETUP_COMBINE_H
#define WZ_GROTH16_SETUP_COMBINE_H

#include "groth16/circuit/columns.h"
#include "points/points.h"

typedef struct {
    const wz_group *g;
    const wz_columns *columns;
    const uint64_t *bases; /* for each row, in the subgroup */
    uint64_t *points;      /* the sums are added to them */
    size_t first_wire;     /* the one that `points` starts with */
} wz_combination;

/* Add what these sums would give to a job to `counts`, from a sample of the terms. */
void wz_count_combination(wz_points_counts *counts, const wz_combination *c, size_t wires);

/* Add the sums of the wires from `first` up to `end`. */
wezk_status wz_combine(wezk_context *ctx, wz_points_job *job, const wz_combination *c, size_t first,
                       size_t end);

#endif
