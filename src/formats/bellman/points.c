#include "formats/bellman/points.h"

#include "formats/bellman/bellman.h"

wezk_status wz_bellman_has_curve(wz_error *error, const wz_curve *curve)
{
    if (curve == &wz_bls12_381) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_ARGUMENT, "bellman's format is for bls12-381, not %s",
                   curve->name);
}

bool wz_bellman_import(const wz_group *g, wz_affine *point, unsigned coordinates)
{
    size_t count = coordinates * g->degree;
    if (wz_fe_find_unreduced(g->fq, point, count) < count) return false;
    for (uint64_t *c = point->word; count-- > 0; c += g->fq->limbs) wz_fe_from_plain(g->fq, c, c);
    return true;
}
