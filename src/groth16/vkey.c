#include "groth16/vkey.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "groth16/forgery.h"
#include "groth16/point_checks.h"

enum { IC_GRAIN = 16 };

const char *wz_fixed_name(int point)
{
    static const char *const names[] = {"vk_alpha_1", "vk_beta_1",  "vk_beta_2",
                                        "vk_gamma_2", "vk_delta_1", "vk_delta_2"};
    return names[point];
}

static wezk_status check_fixed(void *user, wz_error *error, size_t index, size_t end)
{
    (void)end;
    const wezk_vkey *vkey = user;
    int point = (int)index;
    const wz_group *g = wz_fixed_group(vkey->curve, point);
    bool optional = point == WZ_BETA_1 || point == WZ_DELTA_1;
    if (!optional && wz_affine_is_infinity(g, vkey->fixed[point].word))
        return wz_fail(error, WEZK_ERR_FORMAT, "%s is the point at infinity", wz_fixed_name(point));
    return wz_check_point(error, g, vkey->fixed[point].word, wz_fixed_name(point));
}

static wezk_status check_ic(void *user, wz_error *error, size_t begin, size_t end)
{
    const wezk_vkey *vkey = user;
    const wz_group *g1 = vkey->curve->g1;
    wezk_status status = WEZK_OK;
    for (size_t i = begin; i < end && status == WEZK_OK; i++) {
        char name[32];
        snprintf(name, sizeof name, "IC[%zu]", i);
        status = wz_check_point(error, g1, vkey->ic + i * wz_affine_words(g1), name);
    }
    return status;
}

static void prepare_negated(const wezk_vkey *vkey, wz_lines *lines, int point)
{
    wz_affine negated;
    wz_affine_neg(vkey->curve->g2, negated.word, vkey->fixed[point].word);
    wz_lines_prepare(vkey->curve, lines, negated.word);
}

static wezk_status fill(wezk_context *ctx, wezk_vkey *vkey, const wz_key_data *data)
{
    vkey->curve = data->parts.curve;
    vkey->publics = data->parts.publics;
    vkey->no_ceremony = data->no_ceremony;
    memcpy(vkey->fixed, data->fixed, sizeof vkey->fixed);
    vkey->ic = wz_alloc(data->ic.length, 1);
    if (!vkey->ic) return wz_out_of_memory(&ctx->error, "a verifying key");

    wz_error *error = &ctx->error;
    wezk_status status = wz_source_read_items(&data->ic, &ctx->error, ctx->pool, vkey->ic,
                                              wz_affine_bytes(vkey->curve->g1));
    if (status == WEZK_OK)
        status = wz_parallel_try(ctx->pool, error, WZ_FIXED_POINTS, 1, check_fixed, vkey);
    if (status == WEZK_OK)
        status = wz_parallel_try(ctx->pool, error, vkey->publics + 1, IC_GRAIN, check_ic, vkey);
    if (status == WEZK_OK) status = wz_find_weakness(error, vkey, data->only_beacons);
    if (status != WEZK_OK) return status;

    prepare_negated(vkey, &vkey->minus_gamma, WZ_GAMMA_2);
    prepare_negated(vkey, &vkey->minus_delta, WZ_DELTA_2);
    wz_pair alpha_beta = {.g1 = vkey->fixed[WZ_ALPHA_1].word, .g2 = vkey->fixed[WZ_BETA_2].word};
    wz_pairing(vkey->curve, &vkey->alpha_beta, &alpha_beta, 1);
    return WEZK_OK;
}

wezk_status wz_vkey_create(wezk_context *ctx, wezk_vkey **vkey, const wz_key_data *data)
{
    *vkey = wz_alloc(1, sizeof **vkey);
    if (!*vkey) return wz_out_of_memory(&ctx->error, "a verifying key");
    wezk_status status = fill(ctx, *vkey, data);
    if (status != WEZK_OK) {
        wezk_vkey_destroy(*vkey);
        *vkey = NULL;
    }
    return status;
}

wezk_status wz_vkey_check_sound(wezk_context *ctx, const wezk_vkey *vkey)
{
    if (!*vkey->weakness || ctx->options.insecure) return WEZK_OK;
    return wz_fail(
        &ctx->error, WEZK_ERR_INSECURE,
        "anyone can forge proofs for this key: %s, or for development use the insecure option",
        vkey->weakness);
}

void wezk_vkey_destroy(wezk_vkey *vkey)
{
    if (vkey) wz_free(vkey->ic);
    wz_free(vkey);
}

wezk_curve wezk_vkey_curve(const wezk_vkey *vkey)
{
    return vkey->curve->id;
}

size_t wezk_vkey_publics(const wezk_vkey *vkey)
{
    return vkey->publics;
}
