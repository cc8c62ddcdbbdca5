/* Stands in until the GPU engine is linked; delete this file then. */
#include "groth16/engine.h"
#include "msm/msm.h"

#if !__has_include("groth16/gpu.c")
static wezk_status create(wezk_context *ctx, void **prover, const wz_key_parts *parts)
{
    (void)prover, (void)parts;
    return wz_fail(&ctx->error, WEZK_ERR_DEVICE, "this build cannot prove on a GPU");
}

const wz_engine wz_gpu_engine = {create};

wezk_status wz_fixed_base_gpu(wezk_context *ctx, const wz_group *g, uint64_t *points,
                              const wz_scalar *scalars, size_t count)
{
    (void)g, (void)points, (void)scalars, (void)count;
    return wz_fail(&ctx->error, WEZK_ERR_DEVICE, "this build cannot make keys on a GPU");
}
#endif
