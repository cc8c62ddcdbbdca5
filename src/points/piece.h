/* Multiplications and transforms, as the engines get them.
 *
 * A *piece* is as many points as an engine holds at one time, with the *steps* to take on them. */
#ifndef WZ_POINTS_PIECE_H
#define WZ_POINTS_PIECE_H

#include "points/factors.h"

enum { WZ_MOST_PIECE_LOG = 20 };

/* A step works on rows of points that follow one another, from number `first` of the piece on.
 *
 * A plain step has one row of `columns` points, and multiplies each by the factor of its column.
 * A step of butterflies has rows of twice that length. It multiplies the upper half of each row in
 * the same way, and then replaces the halves by their sum and their difference. */
typedef struct {
    size_t first, rows, columns;
    bool butterflies;
    size_t skipped; /* columns at the start whose factor is one */
    wz_factors factors;
} wz_step;

typedef struct {
    const wz_group *g;
    /* Its points lie in one stretch of host memory, or in two. */
    uint64_t *points[2];
    size_t counts[2];
    wz_step steps[1 + WZ_MOST_PIECE_LOG];
    size_t step_count;
} wz_piece;

static inline size_t wz_step_products(const wz_step *step)
{
    return step->rows * (step->columns - step->skipped);
}

#endif
