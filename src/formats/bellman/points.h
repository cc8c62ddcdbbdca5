/* What bellman's keys and proofs share: the curve, and how a point is stored. */
#ifndef WZ_FORMATS_BELLMAN_POINTS_H
#define WZ_FORMATS_BELLMAN_POINTS_H

#include "curve/big_endian.h"

/* The top bits of a point's first byte. */
enum { WZ_BELLMAN_COMPRESSED = 0x80, WZ_BELLMAN_INFINITE = 0x40, WZ_BELLMAN_GREATER_Y = 0x20 };

/* Take x, or x and y, from plain to Montgomery form. False if one is not below q. */
bool wz_bellman_import(const wz_group *g, wz_affine *point, unsigned coordinates);

#endif
