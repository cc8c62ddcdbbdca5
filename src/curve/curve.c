#include "curve/curve.h"

const wz_curve *wz_curve_find(wezk_curve id)
{
    switch (id) {
    case WEZK_BN254: return &wz_bn254;
    case WEZK_BLS12_381: return &wz_bls12_381;
    default: return NULL;
    }
}

const wz_group *wz_group_find(wezk_curve curve, wezk_group group)
{
    const wz_curve *found = wz_curve_find(curve);
    if (!found || (group != WEZK_G1 && group != WEZK_G2)) return NULL;
    return group == WEZK_G1 ? found->g1 : found->g2;
}

const char *wezk_curve_name(wezk_curve curve)
{
    const wz_curve *found = wz_curve_find(curve);
    return found ? found->name : NULL;
}

size_t wezk_point_bytes(wezk_curve curve, wezk_group group)
{
    const wz_group *g = wz_group_find(curve, group);
    return g ? wz_affine_bytes(g) : 0;
}
