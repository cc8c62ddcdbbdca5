/* The files (.mpcparams) in which a key goes to a contributor and back, on either curve.
 *
 * They have the layout of bellman's parameters, but keep points at infinity: the six fixed points,
 * six lists, the circuit hash, and the records, with no tails. Each list, and the records, follow a
 * big-endian count. Points are uncompressed, as in ceremony/encoding.h. */
#ifndef WZ_FORMATS_BELLMAN_EXCHANGE_H
#define WZ_FORMATS_BELLMAN_EXCHANGE_H

#include "ceremony/key/chain.h"
#include "ceremony/runs.h"
#include "formats/stream.h"
#include "groth16/vkey.h"

typedef enum {
    WZ_LIST_IC,
    WZ_LIST_H, /* as powers */
    WZ_LIST_L, /* a .zkey's C query */
    WZ_LIST_A,
    WZ_LIST_B1,
    WZ_LIST_B2,
    WZ_EXCHANGE_LISTS
} wz_exchange_list;

typedef struct {
    wz_affine fixed[WZ_FIXED_POINTS];
    wz_point_list lists[WZ_EXCHANGE_LISTS]; /* parts of the source */
    wz_chain chain;
} wz_exchange;

/* Whether a file starts with a finite point of the curve, as nothing else does by chance. */
bool wz_exchange_is_for(const wz_curve *curve, const uint8_t *head, size_t length);

/* Nothing is tested but the layout. Free the chain's links after a failure too. */
wezk_status wz_exchange_read(wz_exchange *file, wz_error *error, const wz_curve *curve,
                             const wz_source *source);

/* A file is the first of these, then each list's count and points, and then the last. */
void wz_exchange_put_fixed(wz_output *output, const wz_curve *curve,
                           const wz_affine fixed[WZ_FIXED_POINTS]);
void wz_exchange_put_count(wz_output *output, uint64_t count);
void wz_exchange_put_chain(wz_output *output, const wz_chain *chain);

#endif
