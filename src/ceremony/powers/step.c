#include "ceremony/powers/step.h"

#include "base/memory.h"
#include "ceremony/powers/audit.h"
#include "ceremony/sideline.h"

typedef struct {
    const wz_powers_step *step;
    wz_runner runner;
    wz_audit audit;
    wz_response_hasher hasher;
    wz_sideline hashing;
    wz_power_list list_hashed; /* the sideline's own */
    wz_heads heads_read;
    wz_power_list list;
    wz_powers factors; /* for this list's points; secret */
} pass;

static wezk_status begin(wezk_context *ctx, pass *p)
{
    const wz_powers_of_tau *powers = p->step->powers;
    bool multiplies = p->step->secrets;
    wz_points_work work = {.stage = multiplies ? "apply the secrets" : "check the response",
                           .curve = powers->curve};
    for (int i = 0; i < 2; i++) {
        uint64_t count = wz_points_in_group(powers, i ? work.curve->g2 : work.curve->g1);
        *(i ? &work.g2 : &work.g1) = (wz_points_counts){.checked = multiplies ? 2 * count : count,
                                                        .decompressed = multiplies ? 0 : count,
                                                        .multiplied = multiplies ? count : 0,
                                                        .summed = count};
    }
    wezk_status status =
        wz_runner_begin(ctx, &p->runner, &work, wz_list_points(WZ_TAU_G1, powers->power));
    return status == WEZK_OK ? wz_audit_start(&p->audit, &p->runner, powers, false) : status;
}

static void set_factors(pass *p, const wz_secrets *secrets)
{
    const wz_field *fr = p->step->powers->curve->fr;
    const uint64_t *first = p->list <= WZ_TAU_G2
                                ? fr->one
                                : secrets->of[p->list == WZ_ALPHA_G1 ? WZ_ALPHA : WZ_BETA].limb;
    wz_fe_copy(fr, p->factors.first.limb, first);
    wz_fe_copy(fr, p->factors.ratio.limb, secrets->of[WZ_TAU].limb);
}

static void hash_run(void *user, const wz_run *run, const uint8_t *compressed)
{
    pass *p = user;
    uint64_t total = wz_list_points(p->list_hashed, p->step->powers->power);
    wz_response_take(&p->hasher, run, compressed, total);
    if (run->first + run->count == total) p->list_hashed++;
}

static wezk_status take_run(void *user, const wz_run *run)
{
    pass *p = user;
    const wz_powers_step *step = p->step;
    wz_pick_head(&p->heads_read, p->list, run);
    wezk_status status = WEZK_OK;
    if (step->secrets) {
        status = wz_points_multiply(p->runner.job, run->g, run->points, run->count, &p->factors,
                                    run->first);
        if (status == WEZK_OK) status = wz_check_own_run(&p->runner, run);
    }
    if (status == WEZK_OK) status = wz_sideline_give(&p->hashing, &p->runner, run);
    if (status == WEZK_OK) status = wz_audit_run(&p->audit, p->list, run);
    if (status != WEZK_OK || !step->put) return status;
    return step->put(step->user, p->list, run, p->hashing.bytes);
}

/* Our own result is wrong if the points that it came from were, and otherwise we are at fault. */
static wezk_status find_culprit(pass *p)
{
    const wz_powers_step *step = p->step;
    wezk_status status = wz_audit_start(&p->audit, &p->runner, step->powers, false);
    for (wz_power_list list = 0; list < WZ_POWER_LISTS && status == WEZK_OK; list++)
        status = wz_audit_list(&p->audit, list, NULL, NULL);
    if (status == WEZK_OK)
        status = wz_audit_finish(&p->audit, step->heads_are_recorded ? &step->before->heads : NULL);
    if (status != WEZK_OK) return status;
    return wz_fail(&p->runner.ctx->error, WEZK_ERR_DEVICE,
                   "the contribution that was just computed does not verify, so the device or its "
                   "memory is faulty");
}

static wezk_status conclude(pass *p, wz_powers_record *record)
{
    const wz_powers_step *step = p->step;
    const wz_curve *curve = step->powers->curve;
    record->heads = p->audit.heads;
    record->state = wz_response_state(&p->hasher);
    record->response = wz_finish_response(p->hasher.hash, curve, &record->key);

    wz_powers_record before = *step->before;
    if (!step->heads_are_recorded) before.heads = p->heads_read;
    wezk_status status = wz_check_powers_record(&p->runner.ctx->error, curve, record, &before);
    if (status == WEZK_OK) status = wz_audit_finish(&p->audit, NULL);
    return status == WEZK_ERR_INVALID && step->secrets ? find_culprit(p) : status;
}

wezk_status wz_take_powers_step(wezk_context *ctx, wz_powers_record *record,
                                const wz_powers_step *step)
{
    pass *p = wz_alloc(1, sizeof *p);
    if (!p) return wz_out_of_memory(&ctx->error, "a contribution");
    p->step = step;
    p->hashing = (wz_sideline){.encoding = WZ_COMPRESSED, .take = hash_run, .user = p};
    wz_response_start(&p->hasher, &step->before->next_challenge, step->pieces);
    wezk_status status = begin(ctx, p);
    for (; p->list < WZ_POWER_LISTS && status == WEZK_OK; p->list++) {
        if (step->secrets) set_factors(p, step->secrets);
        status = wz_for_each_run(&p->runner, &step->powers->lists[p->list], take_run, p);
    }
    wz_sideline_end(&p->hashing);
    if (status == WEZK_OK) status = conclude(p, record);
    wz_runner_end(&p->runner);
    wz_free_secret(p, 1, sizeof *p);
    return status;
}

wezk_status wz_contribute_to_powers(wezk_context *ctx, wz_powers_record *record,
                                    wz_powers_step step, const wezk_contribution_options *options)
{
    struct {
        wz_generator generator;
        wz_secrets secrets;
    } s;
    wezk_status status = wz_seed_contribution(ctx, &s.generator, &record->origin, options);
    if (status == WEZK_OK) {
        wz_draw_key(step.powers->curve, &record->key, &s.secrets, &s.generator,
                    &step.before->next_challenge);
        wz_wipe_stack();
        step.secrets = &s.secrets;
        status = wz_take_powers_step(ctx, record, &step);
    }
    wz_wipe(&s, sizeof s);
    return status;
}
