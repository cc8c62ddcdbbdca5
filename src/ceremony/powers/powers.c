#include "ceremony/powers/powers.h"

uint64_t wz_points_in_group(const wz_powers_of_tau *powers, const wz_group *g)
{
    uint64_t count = 0;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++)
        if (wz_list_group(powers->curve, list) == g) count += wz_list_points(list, powers->power);
    return count;
}

uint64_t wz_powers_bytes(const wz_curve *curve, unsigned power, wz_encoding encoding)
{
    uint64_t bytes = 0;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++)
        bytes +=
            wz_list_points(list, power) * wz_encoded_bytes(wz_list_group(curve, list), encoding);
    return bytes;
}

wz_heads wz_first_heads(const wz_curve *curve)
{
    wz_heads heads;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++)
        heads.of[list] = wz_list_group(curve, list)->generator;
    return heads;
}

const char *wz_head_name(wz_power_list list)
{
    static const char *const names[] = {[WZ_TAU_G1] = "tau in G1",
                                        [WZ_TAU_G2] = "tau in G2",
                                        [WZ_ALPHA_G1] = "alpha in G1",
                                        [WZ_BETA_G1] = "beta in G1",
                                        [WZ_BETA_G2] = "beta in G2"};
    return names[list];
}

void wz_pick_point(wz_affine *out, const wz_run *run, uint64_t index)
{
    if (index < run->first || index - run->first >= run->count) return;
    memcpy(out->word, run->points + (index - run->first) * wz_affine_words(run->g),
           wz_affine_bytes(run->g));
}

void wz_pick_head(wz_heads *heads, wz_power_list list, const wz_run *run)
{
    wz_pick_point(&heads->of[list], run, list == WZ_TAU_G1 || list == WZ_TAU_G2);
}

wz_blake2b wz_hash_after(const wezk_ceremony_hash *previous)
{
    wz_blake2b hash;
    wz_blake2b_start(&hash);
    wz_blake2b_update(&hash, previous->bytes, sizeof previous->bytes);
    return hash;
}
