#include "ceremony/knowledge.h"

#include <string.h>

#include "base/memory.h"
#include "curve/pairing.h"

bool wz_same_ratio(const wz_curve *curve, const wz_affine *a, const wz_affine *b,
                   const wz_affine *c, const wz_affine *d)
{
    const wz_group *g1 = curve->g1, *g2 = curve->g2;
    if (wz_affine_is_infinity(g1, a->word) || wz_affine_is_infinity(g1, b->word) ||
        wz_affine_is_infinity(g2, c->word) || wz_affine_is_infinity(g2, d->word))
        return false;
    wz_affine minus_b;
    wz_affine_neg(g1, minus_b.word, b->word);
    const wz_pair pairs[] = {{.g1 = a->word, .g2 = d->word}, {.g1 = minus_b.word, .g2 = c->word}};
    return wz_pairing_is_one(curve, pairs, 2);
}

wezk_status wz_check_finite_point(wz_error *error, const wz_group *g, const wz_affine *point,
                                  const char *name)
{
    wz_point_fault fault = wz_affine_check(g, point->word, true);
    if (fault) return wz_fail(error, WEZK_ERR_FORMAT, "%s %s", name, wz_point_fault_text(fault));
    if (!wz_affine_is_infinity(g, point->word)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT, "%s is the point at infinity", name);
}

bool wz_affine_equal(const wz_group *g, const wz_affine *a, const wz_affine *b)
{
    return memcmp(a->word, b->word, wz_affine_bytes(g)) == 0;
}

void wz_affine_times_secret(const wz_group *g, wz_affine *out, const wz_affine *point,
                            const wz_scalar *x)
{
    struct {
        wz_scalar plain;
        wz_point product;
    } s;
    wz_fe_to_plain(g->fr, s.plain.limb, x->limb);
    wz_point_from_affine(g, &s.product, point->word);
    wz_point_mul_secret(g, &s.product, &s.product, &s.plain);
    wz_point_to_affine(g, out->word, &s.product);
    wz_wipe(&s, sizeof s);
}

void wz_knowledge_start(const wz_curve *curve, wz_knowledge *proof, wz_generator *generator,
                        const wz_scalar *x)
{
    *proof = (wz_knowledge){0};
    wz_draw_point(generator, curve->g1, &proof->s);
    wz_affine_times_secret(curve->g1, &proof->xs, &proof->s, x);
}

void wz_knowledge_finish(const wz_curve *curve, wz_knowledge *proof,
                         const wezk_ceremony_hash *transcript, const wz_scalar *x)
{
    wz_hash_to_g2(curve, &proof->xp, transcript);
    wz_affine_times_secret(curve->g2, &proof->xp, &proof->xp, x);
}

bool wz_knowledge_holds(const wz_curve *curve, wz_affine *p, const wz_knowledge *proof,
                        const wezk_ceremony_hash *transcript)
{
    wz_hash_to_g2(curve, p, transcript);
    return wz_same_ratio(curve, &proof->s, &proof->xs, p, &proof->xp);
}
