/* Domains that callers describe. */
#include "ntt/plan.h"

#include "base/bits.h"
#include "base/memory.h"
#include "curve/curve.h"

enum { MAX_LOG_N = 28, DEFAULT_GENERATOR = 5 };

static wezk_status find_field(wezk_context *ctx, const wz_field **f, wezk_curve id, unsigned log_n,
                              unsigned most)
{
    const wz_curve *curve = wz_curve_find(id);
    if (!curve) return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "there is no curve %d", (int)id);
    *f = curve->fr;
    most = (unsigned)wz_min(most, curve->fr->two_adicity);
    if (log_n <= most) return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "log_n is %u, but the limit on %s is %u", log_n,
                   curve->name, most);
}

static wezk_status check_root(wezk_context *ctx, const wz_field *f, wz_scalar root, unsigned log_n)
{
    for (unsigned i = 1; i < log_n; i++) wz_fe_mul(f, root.limb, root.limb, root.limb);
    if (log_n > 0) wz_fe_neg(f, root.limb, root.limb);
    if (wz_fe_equal(f, root.limb, f->one)) return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the root does not have order 2^%u", log_n);
}

wezk_status wezk_ntt_root(wezk_context *ctx, wezk_scalar *root, wezk_curve curve,
                          uint64_t generator, unsigned log_n)
{
    const wz_field *f;
    wezk_status status = find_field(ctx, &f, curve, log_n, UINT32_MAX);
    if (status != WEZK_OK) return status;
    wz_scalar value;
    wz_fe_root_of_unity(f, value.limb, generator, log_n);
    status = check_root(ctx, f, value, log_n);
    wz_fe_to_plain(f, value.limb, value.limb);
    if (status == WEZK_OK) memcpy(root, &value, sizeof value);
    return status;
}

/* Leaves `out` as it is if nothing is given. */
static wezk_status take_scalar(wezk_context *ctx, const wz_field *f, wz_scalar *out,
                               const wezk_scalar *given, const char *name)
{
    if (!given) return WEZK_OK;
    memcpy(out, given, sizeof *out);
    if (wz_fe_find_unreduced(f, out, 1) == 0 || wz_fe_is_zero(f, out->limb))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the %s must be from 1 to r - 1", name);
    wz_fe_from_plain(f, out->limb, out->limb);
    return WEZK_OK;
}

wezk_status wezk_ntt_plan_create(wezk_context *ctx, wezk_ntt_plan **plan, wezk_curve curve,
                                 unsigned log_n, const wezk_ntt_options *options)
{
    *plan = NULL;
    wezk_ntt_options chosen;
    wz_domain domain = {.log_n = log_n};
    wezk_status status = wz_read_options(&ctx->error, &chosen, sizeof chosen, options);
    if (status == WEZK_OK) status = find_field(ctx, &domain.field, curve, log_n, MAX_LOG_N);
    if (status != WEZK_OK) return status;

    const wz_field *f = domain.field;
    wz_fe_root_of_unity(f, domain.root.limb, DEFAULT_GENERATOR, log_n);
    wz_fe_from_u64(f, domain.shift.limb, 1);
    status = take_scalar(ctx, f, &domain.root, chosen.root, "root");
    if (status == WEZK_OK) status = take_scalar(ctx, f, &domain.shift, chosen.shift, "shift");
    if (status == WEZK_OK) status = check_root(ctx, f, domain.root, log_n);
    if (status != WEZK_OK) return status;

    *plan = wz_alloc(1, sizeof **plan);
    if (!*plan) return wz_out_of_memory(&ctx->error, "the plan");
    **plan = (wezk_ntt_plan){.ctx = ctx, .curve = wz_curve_find(curve), .ntt = {.domain = domain}};
    return WEZK_OK;
}

void wezk_ntt_plan_destroy(wezk_ntt_plan *plan)
{
    if (!plan) return;
    if (plan->used_gpu) wz_release_working_memory(plan->ctx, &plan->workspace);
    wz_gpu_ntt_reset(plan->ctx->gpu, &plan->ntt);
    wz_free(plan);
}

wezk_engine wezk_ntt_plan_engine(const wezk_ntt_plan *plan)
{
    return plan->engine;
}
