/* Every kernel of every module, for people to read and for other compilers to check. */
#include <wezk/unstable.h>

#include "context/context.h"
#include "fft/fft.h"
#include "gpu/tiers.h"
#include "groth16/engine.h"
#include "hemera/gpu/kernels.h"
#include "measure/chain.h"
#include "msm/msm.h"
#include "ntt/ntt.h"
#include "points/points.h"
#include "race/race.h"
#include "tower/gpu/kernels.h"

static void (*const modules[])(wz_catalogue *catalogue) = {
    wz_gpu_list_kernels,   wz_race_list_kernels,    wz_chain_list_kernels,  wz_msm_list_kernels,
    wz_ntt_list_kernels,   wz_groth16_list_kernels, wz_hemera_list_kernels, wz_fft_list_kernels,
    wz_tower_list_kernels, wz_points_list_kernels,
};

typedef struct {
    wz_catalogue catalogue; /* first, so that its address is ours */
    wezk_context *ctx;
    wezk_kernel_fn visit;
    void *user;
    wezk_status status;
} listing;

static void add(wz_catalogue *catalogue, const wz_shader *shader, const wz_variant *variant)
{
    listing *list = (listing *)catalogue;
    if (list->status != WEZK_OK) return;
    char name[WZ_KERNEL_NAME];
    wz_text text = {0};
    wz_shader_name(name, shader, variant);
    wz_shader_assemble(&text, catalogue->target, shader, variant);
    if (text.failed)
        list->status = wz_out_of_memory(&list->ctx->error, name);
    else if (!list->visit(list->user, name, text.data))
        list->status = wz_fail(&list->ctx->error, WEZK_ERR_CANCELLED, "stopped at %s", name);
    wz_text_free(&text);
}

wezk_status wezk_kernels(wezk_context *ctx, wezk_kernel_fn visit, void *user)
{
    wz_tier tier =
        ctx->options.portable ? WZ_TIER_PORTABLE : wz_tuned(&ctx->tuning, &wz_knob_tier, 0);
    /* WebGPU's default limits, or those of a typical discrete card. */
    const wz_target portable = {.wide = false,
                                .software = false,
                                .max_buffer = 256 << 20,
                                .max_binding = 128 << 20,
                                .max_workgroup_bytes = 16 << 10,
                                .max_workgroup_size = 256,
                                .tuning = &ctx->tuning};
    const wz_target wide = {.wide = true,
                            .f64 = tier == WZ_TIER_F64,
                            .software = false,
                            .max_buffer = 1 << 30,
                            .max_binding = 1 << 30,
                            .max_workgroup_bytes = 48 << 10,
                            .max_workgroup_size = 1024,
                            .tuning = &ctx->tuning};
    listing list = {
        .catalogue = {.target = tier == WZ_TIER_PORTABLE ? &portable : &wide, .add = add},
        .ctx = ctx,
        .visit = visit,
        .user = user,
        .status = WEZK_OK};
    for (size_t i = 0; i < WZ_COUNT(modules); i++) modules[i](&list.catalogue);
    return list.status;
}
