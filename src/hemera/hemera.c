/* Setting a profile up. */
#include "hemera/hemera.h"

#include "base/memory.h"

/* The round constants come from hashing a fixed word with all of them zero, and reading the whole
 * rate after each permutation. */
static void derive_constants(wezk_hemera *hemera)
{
    static const uint8_t genesis[] = {0x63, 0x79, 0x62, 0x65, 0x72};
    const wz_hemera_profile *profile = hemera->profile;
    unsigned count = profile->full_rounds * WZ_HEMERA_LANES + profile->partial_rounds;
    uint64_t constants[WZ_HEMERA_CONSTANTS] = {0};

    wz_sponge sponge = {0};
    wz_sponge_absorb(hemera, &sponge, genesis, sizeof genesis);
    wz_sponge_pad(&sponge);
    for (unsigned i = 0; i < count; i += WZ_HEMERA_RATE) {
        wz_hemera_permute(hemera, &sponge.state);
        memcpy(constants + i, sponge.state.lane, WZ_HEMERA_RATE * sizeof *constants);
    }
    memcpy(hemera->constants, constants, sizeof constants);
}

wezk_status wezk_hemera_create(wezk_context *ctx, wezk_hemera **hemera, wezk_hemera_profile profile)
{
    *hemera = NULL;
    if ((size_t)profile >= WZ_COUNT(wz_hemera_profiles))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "there is no Hemera profile %d",
                       (int)profile);
    wezk_hemera *made = wz_alloc(1, sizeof *made);
    if (!made) return wz_out_of_memory(&ctx->error, "a Hemera profile");

    made->ctx = ctx;
    made->id = profile;
    made->profile = &wz_hemera_profiles[profile];
    made->digest_size = made->profile->digest_lanes * sizeof(uint64_t);
    derive_constants(made);
    *hemera = made;
    return WEZK_OK;
}

void wezk_hemera_destroy(wezk_hemera *hemera)
{
    if (!hemera) return;
    if (hemera->used_gpu) {
        wz_gpu_free(hemera->ctx->gpu, &hemera->gpu_constants);
        wz_release_working_memory(hemera->ctx, &hemera->workspace);
    }
    wz_free(hemera);
}

size_t wezk_hemera_digest_bytes(const wezk_hemera *hemera)
{
    return hemera->digest_size;
}
