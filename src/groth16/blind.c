/* From an engine's sums to a blinded proof. With
 *
 *   A0 = alpha + A      B0 = beta + B2      C0 = C + H
 *
 * the three points are a valid proof already, but one that reveals the witness. There are two ways
 * to hide it, and docs/security.md shows that their proofs cannot be told apart. */
#include "groth16/blind.h"

#include <string.h>

#include "base/memory.h"
#include "groth16/secret.h"

enum { MOST_PRODUCTS = 5 };

typedef struct {
    const wz_group *g;
    wz_point point;          /* replaced by its multiple */
    const wz_scalar *factor; /* in Montgomery form */
    wz_query into;           /* the sum that it is added to: A, B2 or C */
} product;

/* Everything here is secret. */
typedef struct {
    const wezk_vkey *vkey;
    wz_point sums[WZ_QUERIES];
    wz_scalar drawn[2], derived[2];
    product products[MOST_PRODUCTS]; /* Those in G2 take longest, so they come first. */
    size_t count;
} blinding;

static wz_point fixed_point(const wezk_vkey *vkey, int which)
{
    wz_point point;
    wz_point_from_affine(wz_fixed_group(vkey->curve, which), &point, vkey->fixed[which].word);
    return point;
}

static void add_to_sum(blinding *b, wz_query query, wz_point point)
{
    wz_point_add_secret(wz_query_group(b->vkey->curve, query), &b->sums[query], &b->sums[query],
                        &point);
}

static void plan_product(blinding *b, wz_query into, const wz_scalar *factor, wz_point point)
{
    b->products[b->count++] = (product){
        .g = wz_query_group(b->vkey->curve, into), .point = point, .factor = factor, .into = into};
}

/* The usual formula, with secrets r and s:
 *
 *   pi_a = A0 + r delta      pi_b = B0 + s delta
 *   pi_c = C0 + s A0 + r (beta + B1) + r s delta */
static void plan_usual(blinding *b)
{
    const wezk_vkey *vkey = b->vkey;
    const wz_scalar *r = &b->drawn[0], *s = &b->drawn[1];
    wz_scalar *rs = &b->derived[0];
    wz_fe_mul(vkey->curve->fr, rs->limb, r->limb, s->limb);
    add_to_sum(b, WZ_QUERY_B1, fixed_point(vkey, WZ_BETA_1));

    plan_product(b, WZ_QUERY_B2, s, fixed_point(vkey, WZ_DELTA_2));
    plan_product(b, WZ_QUERY_A, r, fixed_point(vkey, WZ_DELTA_1));
    plan_product(b, WZ_QUERY_C, rs, fixed_point(vkey, WZ_DELTA_1));
    plan_product(b, WZ_QUERY_C, s, b->sums[WZ_QUERY_A]);
    plan_product(b, WZ_QUERY_C, r, b->sums[WZ_QUERY_B1]);
}

/* Rerandomising, with secrets t and u, which are not zero:
 *
 *   pi_a = A0 / t      pi_b = t B0 + u delta      pi_c = C0 + (u / t) A0 */
static void plan_rerandomised(blinding *b)
{
    const wezk_vkey *vkey = b->vkey;
    const wz_scalar *t = &b->drawn[0], *u = &b->drawn[1];
    wz_scalar *inverse = &b->derived[0], *ratio = &b->derived[1];
    wz_fe_invert(vkey->curve->fr, inverse->limb, t->limb);
    wz_fe_mul(vkey->curve->fr, ratio->limb, u->limb, inverse->limb);

    plan_product(b, WZ_QUERY_B2, t, b->sums[WZ_QUERY_B2]);
    plan_product(b, WZ_QUERY_B2, u, fixed_point(vkey, WZ_DELTA_2));
    plan_product(b, WZ_QUERY_A, inverse, b->sums[WZ_QUERY_A]);
    plan_product(b, WZ_QUERY_C, ratio, b->sums[WZ_QUERY_A]);
    b->sums[WZ_QUERY_A] = b->sums[WZ_QUERY_B2] = (wz_point){0};
}

static void multiply(void *user, size_t index, unsigned worker)
{
    (void)worker;
    product *p = &((blinding *)user)->products[index];
    wz_scalar plain;
    wz_fe_to_plain(p->g->fr, plain.limb, p->factor->limb);
    wz_point_mul_secret(p->g, &p->point, &p->point, &plain);
    wz_wipe(&plain, sizeof plain);
}

static void blind(wezk_context *ctx, wezk_proof *proof, blinding *b, bool with_b1)
{
    const wz_curve *curve = b->vkey->curve;
    add_to_sum(b, WZ_QUERY_A, fixed_point(b->vkey, WZ_ALPHA_1));
    add_to_sum(b, WZ_QUERY_B2, fixed_point(b->vkey, WZ_BETA_2));
    add_to_sum(b, WZ_QUERY_C, b->sums[WZ_QUERY_H]);

    (with_b1 ? plan_usual : plan_rerandomised)(b);
    wz_parallel(ctx->pool, b->count, multiply, b);
    for (size_t i = 0; i < b->count; i++) add_to_sum(b, b->products[i].into, b->products[i].point);

    *proof = (wezk_proof){.curve = curve->id};
    wz_point_to_plain(curve->g1, proof->a, &b->sums[WZ_QUERY_A]);
    wz_point_to_plain(curve->g2, proof->b, &b->sums[WZ_QUERY_B2]);
    wz_point_to_plain(curve->g1, proof->c, &b->sums[WZ_QUERY_C]);
}

bool wz_blinding_needs_b1(const wezk_vkey *vkey, const wz_point *a)
{
    wz_point a0 = fixed_point(vkey, WZ_ALPHA_1);
    wz_point_add_secret(vkey->curve->g1, &a0, &a0, a);
    bool infinite = wz_point_is_infinity(vkey->curve->g1, &a0);
    wz_wipe(&a0, sizeof a0);
    return infinite;
}

wezk_status wz_blind(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                     const wz_point sums[WZ_QUERIES], bool with_b1)
{
    blinding b = {.vkey = vkey};
    memcpy(b.sums, sums, sizeof b.sums);
    wezk_status status = wz_draw_secrets(ctx, vkey->curve->fr, b.drawn, 2);
    if (status == WEZK_OK) blind(ctx, proof, &b, with_b1);
    wz_wipe(&b, sizeof b);
    return status;
}
