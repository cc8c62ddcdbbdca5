#include <stdio.h>

#include "base/bits.h"
#include "gpu/device.h"

const wz_knob wz_knob_tier = {.name = "tier", .least = WZ_TIER_PORTABLE, .most = WZ_TIER_RACE};

/* The gauge only hints at how a tier does in a real field, so it need not lead there to race. */
static const double NEAR_ENOUGH = 0.7;

const char *wz_tier_name(wz_tier tier)
{
    return tier == WZ_TIER_F64 ? "f64" : tier == WZ_TIER_WIDE ? "wide" : "portable";
}

wz_target wz_target_in(wz_target target, wz_tier tier)
{
    target.wide = tier != WZ_TIER_PORTABLE;
    target.f64 = tier == WZ_TIER_F64;
    return target;
}

static wz_tier forced_tier(const wz_gpu *gpu)
{
    return wz_tuned(gpu->options.tuning, &wz_knob_tier, 0);
}

/* A software adapter would spend seconds compiling for a race, and is never chosen for its speed.
 */
bool wz_gpu_wants_f64(const wz_gpu *gpu)
{
    const wz_target *target = &gpu->facts.target;
    wz_tier forced = forced_tier(gpu);
    return gpu->facts.has_f64 && target->wide &&
           (forced ? forced >= WZ_TIER_F64 : !target->software);
}

wezk_status wz_gpu_start_tiers(wz_gpu *gpu, bool fused)
{
    wz_tiers *tiers = &gpu->tiers;
    bool wide = gpu->facts.target.wide;
    tiers->fused = fused;
    for (wz_tier tier = WZ_TIER_PORTABLE; tier <= WZ_TIER_F64; tier++)
        tiers->targets[tier] = wz_target_in(gpu->facts.target, tier);
    snprintf(tiers->text, sizeof tiers->text, "%s", wide ? "wide" : "portable");

    wz_tier forced = tiers->forced = forced_tier(gpu);
    const char *lack = NULL;
    if (forced == WZ_TIER_F64 && !fused) lack = "f64 with a fused multiply-add";
    if ((forced == WZ_TIER_WIDE || forced == WZ_TIER_F64) && !wide) lack = "64-bit integers";
    if (!lack) return WEZK_OK;
    return wz_fail(gpu->options.error, WEZK_ERR_DEVICE, "tier=%u needs %s, which %s %s",
                   (unsigned)forced, lack,
                   gpu->options.portable ? "the portable option" : gpu->facts.adapter.name,
                   gpu->options.portable ? "rules out" : "does not offer");
}

/* The subject's position, or the count if it is not settled. */
static size_t find(const wz_tiers *tiers, const char *subject)
{
    size_t i = 0;
    while (i < tiers->count && strcmp(tiers->settled[i].subject, subject) != 0) i++;
    return i;
}

bool wz_gpu_may_challenge(const wz_gpu *gpu, const char *subject, wz_tier tier)
{
    const wz_tiers *tiers = &gpu->tiers;
    bool is_forced = tiers->forced && tiers->forced != WZ_TIER_RACE;
    if (is_forced || !gpu->facts.target.wide || find(tiers, subject) < tiers->count) return false;
    if (tier == WZ_TIER_F64) return tiers->fused;
    return gpu->speeds.portable_products > NEAR_ENOUGH * gpu->speeds.products;
}

/* Add to the text the subjects that have a tier. */
static void list_subjects(wz_tiers *tiers, wz_tier tier)
{
    for (size_t i = 0, listed = 0; i < tiers->count; i++) {
        if (tiers->settled[i].tier != tier) continue;
        char *end = tiers->text + strlen(tiers->text);
        size_t room = sizeof tiers->text - strlen(tiers->text);
        if (listed++)
            snprintf(end, room, ", %s", tiers->settled[i].subject);
        else
            snprintf(end, room, ", and %s for %s", wz_tier_name(tier), tiers->settled[i].subject);
    }
}

void wz_gpu_settle_tier(wz_gpu *gpu, const char *subject, wz_tier tier)
{
    wz_tiers *tiers = &gpu->tiers;
    if (find(tiers, subject) < tiers->count || tiers->count == WZ_COUNT(tiers->settled)) return;
    tiers->settled[tiers->count].subject = subject;
    tiers->settled[tiers->count++].tier = tier;
    if (!gpu->facts.target.wide) return;
    tiers->text[strcspn(tiers->text, ",")] = '\0';
    list_subjects(tiers, WZ_TIER_F64);
    list_subjects(tiers, WZ_TIER_PORTABLE);
}

const wz_target *wz_gpu_target_for(const wz_gpu *gpu, const char *subject)
{
    const wz_tiers *tiers = &gpu->tiers;
    size_t i = find(tiers, subject);
    if (i < tiers->count) return &tiers->targets[tiers->settled[i].tier];
    return tiers->forced == WZ_TIER_F64 ? &tiers->targets[WZ_TIER_F64] : &gpu->facts.target;
}

const char *wz_gpu_tiers(const wz_gpu *gpu)
{
    return gpu->tiers.text;
}
