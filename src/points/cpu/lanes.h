/* Multiplying many points side by side, as factors.h describes, in constant time.
 *
 * All *lanes* take the same sequence of operations, so they can stay affine and share each
 * inversion. A doubling then costs 7 multiplications, and an addition 6. */
#ifndef WZ_POINTS_CPU_LANES_H
#define WZ_POINTS_CPU_LANES_H

#include "points/factors.h"

enum { WZ_MOST_LANES = 256 };

/* The bytes of working memory for so many lanes, which hold secrets afterwards. */
size_t wz_lanes_bytes(const wz_group *g, size_t count);

/* Multiply *points[i], which is finite and in the subgroup, by factors[i]. */
void wz_lanes_multiply(const wz_group *g, void *memory, uint64_t *const *points,
                       const wz_factor *factors, size_t count);

#endif
