#include "ceremony/powers/audit.h"

#include "ceremony/combination.h"
#include "ceremony/knowledge.h"

/* The generator whose powers are the roots of unity in snarkjs's files. */
enum { ROOTS_GENERATOR = 5 };

wezk_status wz_audit_start(wz_audit *audit, wz_runner *runner, const wz_powers_of_tau *powers,
                           bool with_blocks)
{
    *audit = (wz_audit){.runner = runner, .powers = powers, .with_blocks = with_blocks};
    return wz_draw_weight(runner->ctx, powers->curve->fr, &audit->z);
}

/* ---- The powers ---- */

wezk_status wz_audit_run(wz_audit *audit, wz_power_list list, const wz_run *run)
{
    wz_list_audit *a = &audit->lists[list];
    wz_pick_head(&audit->heads, list, run);
    wz_pick_point(&a->first, run, 0);
    wz_pick_point(&a->last, run, wz_list_points(list, audit->powers->power) - 1);

    wezk_status status = WEZK_OK;
    wz_run part = *run;
    for (uint64_t end = run->first + run->count; part.first < end && status == WEZK_OK;) {
        unsigned log = wz_log2_ceil(part.first + 1);
        part.count = (size_t)((audit->with_blocks ? wz_min(wz_pow2(log), end) : end) - part.first);
        status = wz_add_powers(audit->runner, &a->sum, &part, &audit->z);
        a->prefixes[log] = a->sum;
        part.first += part.count;
        part.points += part.count * wz_affine_words(run->g);
    }
    return status;
}

typedef struct {
    wz_audit *audit;
    wz_power_list list;
    wz_run_fn also;
    void *user;
} list_pass;

static wezk_status take_list_run(void *user, const wz_run *run)
{
    const list_pass *pass = user;
    wezk_status status = wz_audit_run(pass->audit, pass->list, run);
    return status == WEZK_OK && pass->also ? pass->also(pass->user, run) : status;
}

wezk_status wz_audit_list(wz_audit *audit, wz_power_list list, wz_run_fn also, void *user)
{
    list_pass pass = {.audit = audit, .list = list, .also = also, .user = user};
    return wz_for_each_run(audit->runner, &audit->powers->lists[list], take_list_run, &pass);
}

/* z^exponent * point */
static wz_point weigh(const wz_audit *audit, const wz_group *g, const wz_point *point,
                      uint64_t exponent)
{
    wz_point product;
    wz_scalar weight = wz_scalar_power(g->fr, &audit->z, exponent);
    wz_fe_to_plain(g->fr, weight.limb, weight.limb);
    wz_point_mul(g, &product, point, &weight);
    return product;
}

/* sum - z^exponent * point */
static wz_point without_term(const wz_audit *audit, const wz_group *g, const wz_point *sum,
                             const wz_affine *point, uint64_t exponent)
{
    wz_point term;
    wz_point_from_affine(g, &term, point->word);
    term = weigh(audit, g, &term, exponent);
    wz_point_neg(g, &term, &term);
    wz_point_add(g, &term, &term, sum);
    return term;
}

/* Whether higher = z * tau * lower. */
static bool is_one_step_up(const wz_audit *audit, const wz_group *g, const wz_point *lower,
                           const wz_point *higher)
{
    const wz_curve *curve = g->curve;
    const wz_heads *heads = &audit->heads;
    wz_affine a, b;
    wz_point shifted = weigh(audit, g, lower, 1);
    wz_point_to_affine(g, a.word, &shifted);
    wz_point_to_affine(g, b.word, higher);
    if (g == curve->g1)
        return wz_same_ratio(curve, &a, &b, &curve->g2->generator, &heads->of[WZ_TAU_G2]);
    return wz_same_ratio(curve, &curve->g1->generator, &heads->of[WZ_TAU_G1], &a, &b);
}

static wezk_status check_list(void *user, wz_error *error, size_t list, size_t end)
{
    (void)end;
    const wz_audit *audit = user;
    const wz_curve *curve = audit->powers->curve;
    const wz_point_list *points = &audit->powers->lists[list];
    const wz_list_audit *a = &audit->lists[list];
    if (list == WZ_BETA_G2) {
        if (wz_same_ratio(curve, &curve->g1->generator, &audit->heads.of[WZ_BETA_G1],
                          &curve->g2->generator, &a->first))
            return WEZK_OK;
        return wz_fail(error, WEZK_ERR_INVALID, "%s has another beta than %s", points->name,
                       audit->powers->lists[WZ_BETA_G1].name);
    }
    uint64_t last = wz_list_points((wz_power_list)list, audit->powers->power) - 1;
    wz_point lower = without_term(audit, points->g, &a->sum, &a->last, last);
    wz_point higher = without_term(audit, points->g, &a->sum, &a->first, 0);
    if (is_one_step_up(audit, points->g, &lower, &higher)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID, "the points of %s are not successive powers of tau",
                   points->name);
}

wezk_status wz_audit_finish(const wz_audit *audit, const wz_heads *recorded)
{
    wezk_context *ctx = audit->runner->ctx;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
        const wz_point_list *points = &audit->powers->lists[list];
        const wz_group *g = points->g;
        if (list <= WZ_TAU_G2 && !wz_affine_equal(g, &audit->lists[list].first, &g->generator))
            return wz_fail(&ctx->error, WEZK_ERR_INVALID, "%s does not start with the generator",
                           points->name);
        if (recorded && !wz_affine_equal(g, &audit->heads.of[list], &recorded->of[list]))
            return wz_fail(&ctx->error, WEZK_ERR_INVALID,
                           "%s has another %s than its contributions give", points->name,
                           wz_head_name(list));
    }
    return wz_parallel_try(ctx->pool, &ctx->error, WZ_POWER_LISTS, 1, check_list, (void *)audit);
}

/* ---- The Lagrange points ---- */

typedef struct {
    const wz_audit *audit;
    wz_block block;
    bool is_new;
    wz_spectrum spectrum;
    wz_point sum;
} block_pass;

static block_pass start_block(const wz_audit *audit, wz_block block, bool is_new)
{
    block_pass pass = {.audit = audit,
                       .block = block,
                       .is_new = is_new,
                       .spectrum = {.z = audit->z, .terms = wz_pow2(block.log_size)}};
    wz_fe_root_of_unity(audit->powers->curve->fr, pass.spectrum.root.limb, ROOTS_GENERATOR,
                        block.log_size);
    return pass;
}

static wezk_status take_block_run(void *user, const wz_run *run)
{
    block_pass *pass = user;
    wz_runner *runner = pass->audit->runner;
    wezk_status status = pass->is_new ? wz_check_own_run(runner, run) : WEZK_OK;
    if (status == WEZK_OK) status = wz_add_spectrum(runner, &pass->sum, run, &pass->spectrum);
    return status == WEZK_OK && pass->block.also ? pass->block.also(pass->block.user, run) : status;
}

static bool block_holds(const block_pass *pass)
{
    const wz_audit *audit = pass->audit;
    const wz_group *g = audit->powers->lists[pass->block.list].g;
    const wz_list_audit *a = &audit->lists[pass->block.list];
    wz_point excess;
    wz_point_neg(g, &excess, &a->prefixes[pass->block.log_size]);
    wz_point_add(g, &excess, &excess, &pass->sum);
    if (wz_point_is_infinity(g, &excess)) return true;
    if (pass->block.log_size <= audit->powers->power) return false;

    /* The power after the list's last counts as infinity, but a truncated file has the true one. */
    wz_point last;
    wz_point_from_affine(g, &last, a->last.word);
    last = weigh(audit, g, &last, pass->spectrum.terms - 2);
    return is_one_step_up(audit, g, &last, &excess);
}

wezk_status wz_audit_stored_block(const wz_audit *audit, wz_block block,
                                  const wz_point_list *stored)
{
    block_pass pass = start_block(audit, block, false);
    wezk_status status = wz_for_each_run(audit->runner, stored, take_block_run, &pass);
    if (status != WEZK_OK || block_holds(&pass)) return status;
    return wz_fail(&audit->runner->ctx->error, WEZK_ERR_INVALID,
                   "the Lagrange points in %s for a domain of 2^%u do not match %s", stored->name,
                   block.log_size, audit->powers->lists[block.list].name);
}

/* The powers that a block is made from. The one past the list's end is infinity. */
static wezk_status read_powers(const wz_audit *audit, uint64_t *room, wz_block block)
{
    wz_point_list list = audit->powers->lists[block.list];
    uint64_t size = wz_pow2(block.log_size), present = wz_min(size, wz_list_length(&list));
    list.source.length = present * wz_encoded_bytes(list.g, list.encoding);
    list.tested = true;
    memset(room + (size - 1) * wz_affine_words(list.g), 0, wz_affine_bytes(list.g));
    return wz_read_list(audit->runner, room, &list);
}

static wezk_status check_new_block(const wz_audit *audit, wz_block block, uint64_t *points)
{
    const wz_point_list *list = &audit->powers->lists[block.list];
    block_pass pass = start_block(audit, block, true);
    wezk_status status = wz_split_into_runs(audit->runner, list->g, points, pass.spectrum.terms,
                                            take_block_run, &pass);
    if (status != WEZK_OK || block_holds(&pass)) return status;
    return wz_fail(&audit->runner->ctx->error, WEZK_ERR_DEVICE,
                   "the Lagrange points that were just computed from %s are wrong, so the device "
                   "or its memory is faulty",
                   list->name);
}

static wz_domain block_domain(const wz_group *g, unsigned log_size)
{
    wz_domain domain = {.field = g->fr, .log_n = log_size};
    wz_fe_root_of_unity(g->fr, domain.root.limb, ROOTS_GENERATOR, log_size);
    return domain;
}

wezk_status wz_audit_new_block(const wz_audit *audit, wz_block block, uint64_t *room)
{
    const wz_group *g = audit->powers->lists[block.list].g;
    wz_domain domain = block_domain(g, block.log_size);
    wezk_status status = read_powers(audit, room, block);
    if (status == WEZK_OK) status = wz_points_transform(audit->runner->job, g, room, &domain, true);
    return status == WEZK_OK ? check_new_block(audit, block, room) : status;
}

wezk_status wz_audit_first_new_blocks(const wz_audit *audit, wz_block last, uint64_t *room)
{
    const wz_group *g = audit->powers->lists[last.list].g;
    wz_domain domain = block_domain(g, last.log_size);
    size_t words = wz_affine_words(g);
    wezk_status status = WEZK_OK;
    wz_block b = last;
    for (b.log_size = 0; b.log_size <= last.log_size && status == WEZK_OK; b.log_size++)
        status = read_powers(audit, room + (wz_pow2(b.log_size) - 1) * words, b);
    if (status == WEZK_OK) status = wz_points_invert_blocks(audit->runner->job, g, room, &domain);
    for (b.log_size = 0; b.log_size <= last.log_size && status == WEZK_OK; b.log_size++)
        status = check_new_block(audit, b, room + (wz_pow2(b.log_size) - 1) * words);
    return status;
}
