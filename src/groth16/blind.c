/* From an engine's five sums to a blinded proof. With blinding scalars r and s,
 *
 *   pi_a = (alpha + A) + r * delta
 *   pi_b = (beta + B2) + s * delta
 *   pi_c = C + H + s * (alpha + A) + r * (beta + B1) + r * s * delta
 *
 * This form of pi_c does not wait for pi_a, so all five products are made side by side. */
#include "groth16/blind.h"

#include <string.h>

#include "base/memory.h"
#include "groth16/secret.h"

enum { R, S, RS, BLINDERS };

/* The one in G2 takes longest, so it starts first. */
enum { S_DELTA_2, R_DELTA_1, RS_DELTA_1, S_A, R_B1, PRODUCTS };

/* Everything here is secret. */
typedef struct {
    const wezk_vkey *vkey;
    wz_point sums[WZ_QUERIES];
    wz_scalar blinders[BLINDERS]; /* plain */
    wz_point products[PRODUCTS];
} blinding;

static wezk_status draw_blinders(wezk_context *ctx, blinding *b)
{
    const wz_field *fr = b->vkey->curve->fr;
    wezk_status status = wz_draw_secrets(ctx, fr, b->blinders, 2);
    wz_fe_mul(fr, b->blinders[RS].limb, b->blinders[R].limb, b->blinders[S].limb);
    for (int i = 0; i < BLINDERS; i++) wz_fe_to_plain(fr, b->blinders[i].limb, b->blinders[i].limb);
    return status;
}

static wz_point fixed_point(const wezk_vkey *vkey, int which)
{
    wz_point point;
    wz_point_from_affine(wz_fixed_group(vkey->curve, which), &point, vkey->fixed[which].word);
    return point;
}

static void add_fixed_point(blinding *b, wz_query query, int which)
{
    wz_point point = fixed_point(b->vkey, which);
    wz_point_add_secret(wz_query_group(b->vkey->curve, query), &b->sums[query], &b->sums[query],
                        &point);
}

static void multiply(void *user, size_t product, unsigned worker)
{
    static const int blinder_of[PRODUCTS] = {S, R, RS, S, R};
    (void)worker;
    blinding *b = user;
    const wz_curve *curve = b->vkey->curve;
    wz_point_mul_secret(product == S_DELTA_2 ? curve->g2 : curve->g1, &b->products[product],
                        &b->products[product], &b->blinders[blinder_of[product]]);
}

static void blind(wezk_context *ctx, wezk_proof *proof, blinding *b)
{
    const wz_group *g1 = b->vkey->curve->g1, *g2 = b->vkey->curve->g2;
    wz_point *sums = b->sums, *products = b->products;
    add_fixed_point(b, WZ_QUERY_A, WZ_ALPHA_1);
    add_fixed_point(b, WZ_QUERY_B1, WZ_BETA_1);
    add_fixed_point(b, WZ_QUERY_B2, WZ_BETA_2);

    products[S_DELTA_2] = fixed_point(b->vkey, WZ_DELTA_2);
    products[R_DELTA_1] = products[RS_DELTA_1] = fixed_point(b->vkey, WZ_DELTA_1);
    products[S_A] = sums[WZ_QUERY_A];
    products[R_B1] = sums[WZ_QUERY_B1];
    wz_parallel(ctx->pool, PRODUCTS, multiply, b);

    wz_point_add_secret(g1, &sums[WZ_QUERY_A], &sums[WZ_QUERY_A], &products[R_DELTA_1]);
    wz_point_add_secret(g2, &sums[WZ_QUERY_B2], &sums[WZ_QUERY_B2], &products[S_DELTA_2]);
    wz_point_add_secret(g1, &sums[WZ_QUERY_C], &sums[WZ_QUERY_C], &sums[WZ_QUERY_H]);
    for (int i = RS_DELTA_1; i <= R_B1; i++)
        wz_point_add_secret(g1, &sums[WZ_QUERY_C], &sums[WZ_QUERY_C], &products[i]);

    *proof = (wezk_proof){.curve = b->vkey->curve->id};
    wz_point_to_plain(g1, proof->a, &sums[WZ_QUERY_A]);
    wz_point_to_plain(g2, proof->b, &sums[WZ_QUERY_B2]);
    wz_point_to_plain(g1, proof->c, &sums[WZ_QUERY_C]);
}

wezk_status wz_blind(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                     const wz_point sums[WZ_QUERIES])
{
    blinding b = {.vkey = vkey};
    memcpy(b.sums, sums, sizeof b.sums);
    wezk_status status = draw_blinders(ctx, &b);
    if (status == WEZK_OK) blind(ctx, proof, &b);
    wz_wipe(&b, sizeof b);
    return status;
}
