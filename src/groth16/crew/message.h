/* What a crew's lead, the context that owns a key, exchanges with its members. */
#ifndef WZ_GROTH16_CREW_MESSAGE_H
#define WZ_GROTH16_CREW_MESSAGE_H

#include "groth16/engine.h"

typedef enum {
    WZ_CREW_ALLOCATE, /* make room for the hand's counts, and reply with its addresses */
    WZ_CREW_LOAD,     /* check and keep the `count` points that follow */
    WZ_CREW_SUM,      /* sum the hand's points by the scalars that follow */
    WZ_CREW_EXTEND,   /* reply with the values on the coset of the rows that follow */
    WZ_CREW_FREE
} wz_crew_request;

/* A hand is the points that one member holds of one key. The addresses are in its memory. */
typedef struct {
    uint64_t *points[WZ_QUERIES];
    size_t counts[WZ_QUERIES];
} wz_hand;

/* A request, which the member turns into its reply. */
typedef struct {
    wz_crew_request request;
    wezk_curve curve;
    wz_hand hand;
    wz_domain coset; /* without its field, which is an address of the lead's */
    wz_query query;
    size_t first, count; /* within the hand */

    wezk_status status;
    wz_error error;
    size_t bad_point; /* within the hand, when loading is WEZK_ERR_FORMAT */
    wz_point sums[WZ_QUERIES];

    uint64_t data[];
} wz_crew_message;

#endif
