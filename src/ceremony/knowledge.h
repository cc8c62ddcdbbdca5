/* Ratios of points, and the proofs by which a contributor shows that they knew each secret. */
#ifndef WZ_CEREMONY_KNOWLEDGE_H
#define WZ_CEREMONY_KNOWLEDGE_H

#include "base/error.h"
#include "ceremony/generator.h"

/* Whether none is infinity and b = x * a and d = x * c for one x. a and b are in G1, and c and d in
 * G2. It takes a pairing check, and any thread may call it. */
bool wz_same_ratio(const wz_curve *curve, const wz_affine *a, const wz_affine *b,
                   const wz_affine *c, const wz_affine *d);

/* WEZK_ERR_FORMAT, under the given name, unless the point is a finite one of its group. */
wezk_status wz_check_finite_point(wz_error *error, const wz_group *g, const wz_affine *point,
                                  const char *name);

bool wz_affine_equal(const wz_group *g, const wz_affine *a, const wz_affine *b);

/* x * point in constant time, for x in Montgomery form. */
void wz_affine_times_secret(const wz_group *g, wz_affine *out, const wz_affine *point,
                            const wz_scalar *x);

/* A proof of knowledge of x. S is a point of G1 that the contributor draws. P is the point of G2
 * for a *transcript* hash, which covers S, xS and the ceremony so far. */
typedef struct {
    wz_affine s, xs, xp;
} wz_knowledge;

/* Draw S and make xS. Then hash the transcript, and finish the proof. */
void wz_knowledge_start(const wz_curve *curve, wz_knowledge *proof, wz_generator *generator,
                        const wz_scalar *x);
void wz_knowledge_finish(const wz_curve *curve, wz_knowledge *proof,
                         const wezk_ceremony_hash *transcript, const wz_scalar *x);

/* Whether a proof of checked points holds. It gives P too, for further ratios. */
bool wz_knowledge_holds(const wz_curve *curve, wz_affine *p, const wz_knowledge *proof,
                        const wezk_ceremony_hash *transcript);

#endif
