#include <stdio.h>

#include "base/bits.h"
#include "gpu/device.h"

const wz_knob wz_knob_tier = {.name = "tier", .least = WZ_TIER_PORTABLE, .most = WZ_TIER_RACE};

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
    tiers->f64_target = gpu->facts.target;
    tiers->f64_target.f64 = true;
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

bool wz_gpu_tier_is_open(const wz_gpu *gpu, const char *subject)
{
    const wz_tiers *tiers = &gpu->tiers;
    return tiers->fused && tiers->forced != WZ_TIER_F64 && find(tiers, subject) == tiers->count;
}

void wz_gpu_settle_tier(wz_gpu *gpu, const char *subject, bool f64)
{
    wz_tiers *tiers = &gpu->tiers;
    if (find(tiers, subject) < tiers->count || tiers->count == WZ_COUNT(tiers->settled)) return;
    tiers->settled[tiers->count].subject = subject;
    tiers->settled[tiers->count++].f64 = f64;
    size_t length = strlen(tiers->text);
    if (f64)
        snprintf(tiers->text + length, sizeof tiers->text - length, ", %s%s",
                 strchr(tiers->text, ',') ? "" : "and f64 for ", subject);
}

const wz_target *wz_gpu_target_for(const wz_gpu *gpu, const char *subject)
{
    const wz_tiers *tiers = &gpu->tiers;
    size_t i = find(tiers, subject);
    bool f64 = i < tiers->count ? tiers->settled[i].f64 : tiers->forced == WZ_TIER_F64;
    return f64 ? &tiers->f64_target : &gpu->facts.target;
}

const char *wz_gpu_tiers(const wz_gpu *gpu)
{
    return gpu->tiers.text;
}
