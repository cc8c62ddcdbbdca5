/* A key whose points are dealt out among the members of a wezk_crew, for the CPU engine. Each
 * member sums its own points, and two of them also do a third of the transforms each. */
#ifndef WZ_GROTH16_CREW_CREW_H
#define WZ_GROTH16_CREW_CREW_H

#include "groth16/engine.h"

typedef struct wz_crew_key wz_crew_key;

/* How many members of the context's crew the key would use: none, or at least two. */
uint32_t wz_crew_members(const wezk_context *ctx, const wz_key_parts *parts);

/* Leaves `*out` NULL, with WEZK_OK, if the key has to do without a crew. `parts` outlives it. */
wezk_status wz_crew_key_load(wezk_context *ctx, wz_crew_key **out, const wz_key_parts *parts);
void wz_crew_key_destroy(wz_crew_key *key);

/* A proof's sums, from the witness and the rows of A w, B w and C w, which are overwritten. */
wezk_status wz_crew_sum(wz_crew_key *key, wz_point sums[WZ_QUERIES], const wz_scalar *witness,
                        wz_scalar *const rows[3], bool with_b1);

#endif
