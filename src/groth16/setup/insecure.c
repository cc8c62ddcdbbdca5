/* Setup by one party, who knows tau and so needs only multiples of the generators. */
#include "base/memory.h"
#include "groth16/circuit/columns.h"
#include "groth16/secret.h"
#include "groth16/setup/setup.h"
#include "msm/msm.h"
#include "race/race.h"

enum { TAU, ALPHA, BETA, DELTA, SECRETS };
enum { GRAIN = 4096 };

/* The state of a source of points: these plain scalars times the group's generator. */
typedef struct {
    wz_trapdoor *trapdoor;
    const wz_group *g;
    const wz_scalar *scalars;
} multiples;

struct wz_trapdoor {
    wezk_context *ctx;
    wz_gpu *gpu;
    const wezk_circuit *circuit;
    wz_columns columns[WZ_MATRICES];

    wz_scalar secrets[SECRETS], inverse_delta;
    wz_scalar *u, *v, *k; /* for each wire */
    wz_scalar *lagrange;  /* for each row: first of the key's domain, then the H scalars */
    uint64_t scalar_count;
    multiples queries[WZ_QUERIES], ic;
};

void wz_trapdoor_destroy(wz_trapdoor *trapdoor)
{
    if (!trapdoor) return;
    if (trapdoor->gpu) wz_gpu_drop_staging(trapdoor->gpu);
    wz_columns_free(trapdoor->columns);
    wz_free_secret(trapdoor->u, trapdoor->scalar_count, sizeof(wz_scalar));
    wz_free_secret(trapdoor, 1, sizeof *trapdoor);
}

/* ---- Lagrange polynomials ---- */

/* out[j] = scale * x / (tau - x), for the j-th point x of the domain. */
typedef struct {
    wz_domain domain;
    wz_scalar tau, scale;
    wz_scalar *out;
} lagrange_job;

/* One inversion serves the range: the way up keeps running products, the way down undoes them. */
static void lagrange_range(void *user, size_t begin, size_t end)
{
    const lagrange_job *job = user;
    const wz_field *fr = job->domain.field;
    struct {
        wz_scalar x, gap, product, step_back;
    } t;
    wz_fe_pow(fr, t.x.limb, job->domain.root.limb, &(uint64_t){begin}, 1);
    wz_fe_mul(fr, t.x.limb, t.x.limb, job->domain.shift.limb);
    wz_fe_copy(fr, t.product.limb, fr->one);
    for (size_t j = begin; j < end; j++) {
        wz_fe_mul(fr, job->out[j].limb, t.product.limb, t.x.limb);
        wz_fe_sub(fr, t.gap.limb, job->tau.limb, t.x.limb);
        wz_fe_mul(fr, t.product.limb, t.product.limb, t.gap.limb);
        wz_fe_mul(fr, t.x.limb, t.x.limb, job->domain.root.limb);
    }

    wz_fe_invert(fr, t.step_back.limb, job->domain.root.limb);
    wz_fe_invert(fr, t.product.limb, t.product.limb);
    wz_fe_mul(fr, t.product.limb, t.product.limb, job->scale.limb);
    for (size_t j = end; j-- > begin;) {
        wz_fe_mul(fr, job->out[j].limb, job->out[j].limb, t.product.limb);
        wz_fe_mul(fr, t.x.limb, t.x.limb, t.step_back.limb);
        wz_fe_sub(fr, t.gap.limb, job->tau.limb, t.x.limb);
        wz_fe_mul(fr, t.product.limb, t.product.limb, t.gap.limb);
    }
    wz_wipe(&t, sizeof t);
}

/* Among the `order`-th roots of unity, the Lagrange polynomial of x is, at tau,
 * (tau^order - 1) / order * x / (tau - x). Compute that, times `factor` and in its form, for the
 * roots in `domain`. */
static wezk_status evaluate_lagrange(wz_trapdoor *trapdoor, wz_domain domain, uint64_t order,
                                     const uint64_t *factor)
{
    wezk_context *ctx = trapdoor->ctx;
    const wz_field *fr = domain.field;
    lagrange_job job = {.domain = domain, .tau = trapdoor->secrets[TAU], .out = trapdoor->lagrange};
    wz_scalar inverse_order;
    wz_fe_from_u64(fr, inverse_order.limb, order);
    wz_fe_invert(fr, inverse_order.limb, inverse_order.limb);
    wz_fe_pow(fr, job.scale.limb, job.tau.limb, &order, 1);
    wz_fe_sub(fr, job.scale.limb, job.scale.limb, fr->one);
    wz_fe_mul(fr, job.scale.limb, job.scale.limb, inverse_order.limb);
    wz_fe_mul(fr, job.scale.limb, job.scale.limb, factor);

    bool usable = !wz_fe_is_zero(fr, job.scale.limb);
    if (usable) wz_parallel_ranges(ctx->pool, wz_pow2(domain.log_n), GRAIN, lagrange_range, &job);
    wz_wipe(&job, sizeof job);
    return usable ? WEZK_OK
                  : wz_fail(&ctx->error, WEZK_ERR_IO, "the random generator gave a root of unity");
}

/* ---- The wires' scalars ---- */

static void add_column(const wz_trapdoor *trapdoor, wz_scalar *total, int matrix, size_t wire)
{
    const wz_field *fr = trapdoor->circuit->curve->fr;
    const wz_columns *columns = &trapdoor->columns[matrix];
    for (uint32_t i = columns->starts[wire]; i < columns->starts[wire + 1]; i++) {
        wz_scalar term = wz_entry_coefficient(columns, i);
        wz_fe_mul(fr, term.limb, term.limb, trapdoor->lagrange[columns->entries[i].row].limb);
        wz_fe_add(fr, total->limb, total->limb, term.limb);
    }
}

static void evaluate_wires(void *user, size_t begin, size_t end)
{
    const wz_trapdoor *trapdoor = user;
    const wz_field *fr = trapdoor->circuit->curve->fr;
    wz_scalar term;
    for (size_t wire = begin; wire < end; wire++) {
        wz_scalar *u = &trapdoor->u[wire], *v = &trapdoor->v[wire], *k = &trapdoor->k[wire];
        add_column(trapdoor, u, WZ_A, wire);
        add_column(trapdoor, v, WZ_B, wire);
        wz_fe_mul(fr, k->limb, u->limb, trapdoor->secrets[BETA].limb);
        wz_fe_mul(fr, term.limb, v->limb, trapdoor->secrets[ALPHA].limb);
        wz_fe_add(fr, k->limb, k->limb, term.limb);
        add_column(trapdoor, k, WZ_C, wire);
        if (wire > trapdoor->circuit->publics)
            wz_fe_mul(fr, k->limb, k->limb, trapdoor->inverse_delta.limb);
    }
    wz_wipe(&term, sizeof term);
}

static wezk_status evaluate(wz_trapdoor *trapdoor, wz_domain coset)
{
    wezk_context *ctx = trapdoor->ctx;
    const wz_field *fr = coset.field;
    uint64_t wires = trapdoor->circuit->wires, rows = wz_pow2(coset.log_n);
    trapdoor->scalar_count = 3 * wires + rows;
    trapdoor->u = wz_alloc(trapdoor->scalar_count, sizeof(wz_scalar));
    if (!trapdoor->u) return wz_out_of_memory(&ctx->error, "the key's scalars");
    trapdoor->v = trapdoor->u + wires;
    trapdoor->k = trapdoor->v + wires;
    trapdoor->lagrange = trapdoor->k + wires;
    wz_fe_invert(fr, trapdoor->inverse_delta.limb, trapdoor->secrets[DELTA].limb);

    wz_domain subgroup = coset;
    wz_fe_copy(fr, subgroup.shift.limb, fr->one);
    wezk_status status = wz_columns_make(ctx, trapdoor->columns, trapdoor->circuit);
    if (status == WEZK_OK) status = evaluate_lagrange(trapdoor, subgroup, rows, fr->one);
    if (status != WEZK_OK) return status;
    wz_parallel_ranges(ctx->pool, (size_t)wires, GRAIN, evaluate_wires, trapdoor);
    wz_columns_free(trapdoor->columns);

    wz_fe_to_plain(fr, trapdoor->inverse_delta.limb, trapdoor->inverse_delta.limb);
    return evaluate_lagrange(trapdoor, coset, 2 * rows, trapdoor->inverse_delta.limb);
}

/* ---- Points ---- */

static wezk_status read_multiples(const wz_source *source, wz_error *error, void *out,
                                  uint64_t offset, size_t length)
{
    (void)error; /* It is the context's, as the source is not concurrent. */
    const multiples *m = source->state;
    size_t size = wz_affine_bytes(m->g);
    wezk_context *ctx = m->trapdoor->ctx;
    const wz_scalar *scalars = m->scalars + offset / size;
    if (m->trapdoor->gpu) {
        wezk_status status = wz_fixed_base_gpu(ctx, m->g, out, scalars, length / size);
        if (!wz_fall_back(ctx, "the setup", status)) return status;
        m->trapdoor->gpu = NULL;
    }
    return wz_fixed_base_cpu(ctx, m->g, out, scalars, length / size);
}

static void set_sources(wz_trapdoor *trapdoor, wz_key_data *key)
{
    wz_key_parts *parts = &key->parts;
    const wz_group *g1 = parts->curve->g1;
    uint64_t bound = (uint64_t)parts->publics + 1;
    const wz_scalar *scalars[WZ_QUERIES] = {trapdoor->u, trapdoor->v, trapdoor->v,
                                            trapdoor->k + bound, trapdoor->lagrange};
    for (wz_query query = 0; query < WZ_QUERIES; query++) {
        multiples *m = &trapdoor->queries[query];
        *m = (multiples){.trapdoor = trapdoor,
                         .g = wz_query_group(parts->curve, query),
                         .scalars = scalars[query]};
        parts->queries[query] =
            (wz_source){.read = read_multiples, .state = m, .length = wz_query_bytes(parts, query)};
    }
    trapdoor->ic = (multiples){.trapdoor = trapdoor, .g = g1, .scalars = trapdoor->k};
    key->ic = (wz_source){
        .read = read_multiples, .state = &trapdoor->ic, .length = bound * wz_affine_bytes(g1)};
}

static void set_fixed_point(wz_key_data *key, int which, const wz_scalar *secret)
{
    const wz_group *g = wz_fixed_group(key->parts.curve, which);
    wz_scalar plain;
    wz_point point;
    wz_fe_to_plain(g->fr, plain.limb, secret->limb);
    wz_point_from_affine(g, &point, g->generator.word);
    wz_point_mul_secret(g, &point, &point, &plain);
    wz_point_to_affine(g, key->fixed[which].word, &point);
    wz_wipe(&plain, sizeof plain);
}

static wz_estimate estimate(wezk_context *ctx, const wz_key_parts *parts)
{
    double points = 6.0 * parts->wires + (double)wz_pow2(parts->quotient.coset.log_n);
    double limbs = parts->curve->fq->limbs, products = 10 * points * limbs * limbs;
    return (wz_estimate){
        .what = "the setup",
        .cpu_seconds = products * wz_product_seconds(ctx),
        .gpu = {.products = 3 * products, .chain = 2e5, .bytes = 32 * limbs * points, .waits = 20}};
}

wezk_status wz_setup_insecure(wezk_context *ctx, wz_trapdoor **trapdoor, wz_key_data *key,
                              const wezk_circuit *circuit)
{
    wz_trapdoor *made = *trapdoor = wz_alloc(1, sizeof *made);
    if (!made) return wz_out_of_memory(&ctx->error, "the setup");
    made->ctx = ctx;
    made->circuit = circuit;

    wezk_status status =
        wz_choose_curve_engine(ctx, &made->gpu, circuit->curve, estimate(ctx, &key->parts));
    wz_stage(ctx, "evaluate the circuit at tau");
    if (status == WEZK_OK)
        status = wz_draw_secrets(ctx, circuit->curve->fr, made->secrets, SECRETS);
    if (status == WEZK_OK) status = evaluate(made, key->parts.quotient.coset);
    if (status != WEZK_OK) return status;

    set_sources(made, key);
    set_fixed_point(key, WZ_ALPHA_1, &made->secrets[ALPHA]);
    set_fixed_point(key, WZ_BETA_1, &made->secrets[BETA]);
    set_fixed_point(key, WZ_BETA_2, &made->secrets[BETA]);
    set_fixed_point(key, WZ_DELTA_1, &made->secrets[DELTA]);
    set_fixed_point(key, WZ_DELTA_2, &made->secrets[DELTA]);
    key->fixed[WZ_GAMMA_2] = circuit->curve->g2->generator;
    return WEZK_OK;
}
