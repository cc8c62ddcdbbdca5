/* For a domain of 2^15 rows or more that is also the largest of its ptau file, snarkjs's circuit
 * hash uses one power of tau more than the file has. It takes the bytes after the section for that
 * point, and computes with them although they are not below q. `snarkjs zkey verify` accepts no
 * other hash, so this gets the same result, overflows and all. */
#ifndef WZ_JOBS_STRAY_POINT_H
#define WZ_JOBS_STRAY_POINT_H

#include "curve/curve.h"

/* Replace those bytes with what snarkjs gets for them less `point`, a finite point of G1. */
void wz_stray_point_subtract(const wz_group *g1, uint64_t *stray, const uint64_t *point);

#endif
