/* The record of a contribution to powers of tau: making its key, and checking it. */
#ifndef WZ_CEREMONY_POWERS_RECORD_H
#define WZ_CEREMONY_POWERS_RECORD_H

#include "ceremony/knowledge.h"
#include "ceremony/origin.h"
#include "ceremony/powers/response_hash.h"

enum { WZ_TAU, WZ_ALPHA, WZ_BETA, WZ_SECRETS };

/* In Montgomery form. */
typedef struct {
    wz_scalar of[WZ_SECRETS];
} wz_secrets;

/* A proof of knowledge for each secret. */
typedef struct {
    wz_knowledge of[WZ_SECRETS];
} wz_public_key;

/* Files and hashes take a key's points in one order: each S and xS, and then each xP. As
 * with strchr, the point may be written to if the key may. */
enum { WZ_KEY_POINTS = 3 * WZ_SECRETS };
wz_affine *wz_key_point(const wz_public_key *key, unsigned index);

static inline const wz_group *wz_key_group(const wz_curve *curve, unsigned index)
{
    return index < 2 * WZ_SECRETS ? curve->g1 : curve->g2;
}

/* WEZK_ERR_FORMAT unless each is a finite point of its group. */
wezk_status wz_check_key_points(wz_error *error, const wz_curve *curve, const wz_public_key *key);

/* Draw the secrets, which the caller wipes, and prove knowledge of them for this challenge. */
void wz_draw_key(const wz_curve *curve, wz_public_key *key, wz_secrets *secrets,
                 wz_generator *generator, const wezk_ceremony_hash *challenge);

/* Finish a response hash that lacks only the key. */
wezk_ceremony_hash wz_finish_response(wz_blake2b hash, const wz_curve *curve,
                                      const wz_public_key *key);

typedef struct {
    wz_heads heads; /* after the contribution */
    wz_public_key key;
    wz_hash_state state;
    wezk_ceremony_hash response; /* which follows from the state and the key */
    wezk_ceremony_hash next_challenge;
    wz_origin origin;
} wz_powers_record;

/* What stands for a record before the first: the generators and the first hashes. */
wz_powers_record wz_first_record(const wz_curve *curve, unsigned ceremony_power);

/* WEZK_ERR_INVALID, with the reason, unless the record's maker knew secrets that take the heads of
 * the one before to its own. Both have checked points. Any thread may call it. */
wezk_status wz_check_powers_record(wz_error *error, const wz_curve *curve,
                                   const wz_powers_record *record, const wz_powers_record *before);

/* The same for whether a beacon's key is the one that its bytes give, on the context's thread. */
wezk_status wz_check_powers_beacon(wezk_context *ctx, const wz_curve *curve,
                                   const wz_powers_record *record, const wz_powers_record *before);

/* `before` is NULL for number 0. */
wezk_contribution wz_describe_powers_record(const wz_powers_record *record,
                                            const wz_powers_record *before, size_t number);

#endif
