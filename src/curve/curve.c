#include "curve/curve.h"

#include <ctype.h>
#include <stdio.h>
#include <wezk/unstable.h>

const wz_curve *wz_curve_find(wezk_curve id)
{
    const wz_curve *const *curve = wz_curves;
    while (*curve && (*curve)->id != id) curve++;
    return *curve;
}

const char *wz_curve_names(char out[WZ_CURVE_NAMES_BYTES], bool snarkjs, const char *separator)
{
    size_t length = 0;
    for (size_t i = 0; wz_curves[i] && length < WZ_CURVE_NAMES_BYTES; i++)
        length += snprintf(out + length, WZ_CURVE_NAMES_BYTES - length, "%s%s", i ? separator : "",
                           snarkjs ? wz_curves[i]->snarkjs_name : wz_curves[i]->name);
    return out;
}

bool wz_spells(const char *text, const char *name)
{
    for (; *text; text++)
        if (isalnum((unsigned char)*text) && tolower((unsigned char)*text) != *name++) return false;
    return !*name;
}

const wz_curve *wz_curve_spelt(const char *text)
{
    for (size_t i = 0; wz_curves[i]; i++)
        for (const char *const *name = wz_curves[i]->spellings; *name; name++)
            if (wz_spells(text, *name)) return wz_curves[i];
    return NULL;
}

bool wezk_curve_named(wezk_curve *curve, const char *name)
{
    const wz_curve *found = wz_curve_spelt(name);
    if (found) *curve = found->id;
    return found;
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
