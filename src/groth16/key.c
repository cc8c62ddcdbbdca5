/* Proving keys. */
#include "groth16/key.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/read_ahead.h"
#include "groth16/crew/crew.h"
#include "race/race.h"

enum { SNARKJS_GENERATOR = 5, BELLMAN_GENERATOR = 7, MANY_PROOFS = 1000 };

wz_quotient wz_snarkjs_quotient(const wz_field *fr, unsigned log_n)
{
    wz_quotient quotient = {.coset = {.field = fr, .log_n = log_n}, .divide = false};
    wz_fe_root_of_unity(fr, quotient.coset.root.limb, SNARKJS_GENERATOR, log_n);
    wz_fe_root_of_unity(fr, quotient.coset.shift.limb, SNARKJS_GENERATOR, log_n + 1);
    return quotient;
}

wz_quotient wz_bellman_quotient(const wz_field *fr, unsigned log_n)
{
    wz_quotient quotient = {.coset = {.field = fr, .log_n = log_n}, .divide = true};
    wz_fe_root_of_unity(fr, quotient.coset.root.limb, BELLMAN_GENERATOR, log_n);
    wz_fe_from_u64(fr, quotient.coset.shift.limb, BELLMAN_GENERATOR);
    return quotient;
}

uint64_t wz_query_bytes(const wz_key_parts *parts, wz_query query)
{
    uint64_t count = query == WZ_QUERY_H   ? wz_pow2(parts->quotient.coset.log_n)
                     : query == WZ_QUERY_C ? parts->wires - parts->publics - 1
                                           : parts->wires;
    return count * wz_affine_bytes(wz_query_group(parts->curve, query));
}

/* A G2 addition costs three in G1, and about half of a real witness or query costs nothing. The
 * products for each point, of every kind of work in a proof, are from timing both engines. */
static wz_estimate estimate(wezk_context *ctx, const wz_key_parts *parts, uint32_t proofs)
{
    const double cpu_products = 230, gpu_products = 300, chain = 4500;
    const double working_bytes = 700; /* for each row, beside the key */
    double rows = (double)wz_pow2(parts->quotient.coset.log_n), limbs = parts->curve->fq->limbs;
    double weight = limbs * limbs / 16, times = proofs ? proofs : MANY_PROOFS;
    double points = weight * (2.5 * parts->wires + 1.5 * rows) / parts->share.count;
    double workers = (double)wz_max(wz_crew_members(ctx, parts), 1);
    uint64_t key_bytes = parts->terms.length;
    for (wz_query query = 0; query < WZ_QUERIES; query++)
        key_bytes += wz_share_points(parts, query).length;
    return (wz_estimate){
        .what = "the key",
        .cpu_seconds = times * points * cpu_products * wz_product_seconds(ctx) / workers,
        .gpu = {.products = times * points * gpu_products,
                .chain = times * weight * chain,
                .bytes = (double)key_bytes + times * parts->wires * sizeof(wz_scalar),
                .waits = 1 + 2 * times},
        .gpu_bytes = key_bytes + (uint64_t)(working_bytes * rows)};
}

static wezk_status start_engine(wezk_context *ctx, wezk_key *key, const wz_engine *engine)
{
    wz_stage(ctx, "load the key");
    void *prover = NULL;
    wezk_status status = engine->create(ctx, &prover, &key->parts);
    if (status != WEZK_OK) return status;
    key->engine = engine;
    key->prover = prover;
    return WEZK_OK;
}

static void unload(wezk_key *key)
{
    if (key->prover) key->engine->destroy(key->prover);
    key->prover = NULL;
}

/* Load the key unless it is loaded, and make the sums if there is an assignment. */
static wezk_status run_engine(wezk_context *ctx, wz_point sums[WZ_QUERIES], wezk_key *key,
                              const wz_engine *engine, const wz_assignment *assignment)
{
    wezk_status status = key->prover ? WEZK_OK : start_engine(ctx, key, engine);
    if (status != WEZK_OK || !assignment) return status;
    return wz_engine_sum(engine, key->prover, sums, assignment);
}

/* Where a device's room is not known, or others have taken it since, its refusal is the only sign.
 * The key is then planned again for three quarters of what was too much, until it fits or cannot.
 */
static wezk_status run_on_gpu(wezk_context *ctx, wz_point sums[WZ_QUERIES], wezk_key *key,
                              const wz_assignment *assignment)
{
    wz_gpu *gpu = ctx->gpu;
    wz_gpu_take_refusal(gpu); /* An earlier job's says nothing about this one. */
    wezk_status status = run_engine(ctx, sums, key, &wz_gpu_engine, assignment);
    uint64_t refused = status == WEZK_ERR_MEMORY ? wz_gpu_take_refusal(gpu) : 0;
    if (!refused) return status;

    uint64_t believed = wz_gpu_set_room(gpu, refused);
    wz_error first = ctx->error;
    for (; refused; refused = status == WEZK_ERR_MEMORY ? wz_gpu_take_refusal(gpu) : 0) {
        wz_log(ctx, "the key: loading it again, for less memory: %s", ctx->error.message);
        unload(key);
        wz_gpu_set_room(gpu, wz_min(refused, wz_gpu_budget(gpu)) / 4 * 3 + 1);
        status = wz_gpu_finish(gpu, WEZK_OK); /* Only then is the memory really free. */
        if (status == WEZK_OK) status = run_engine(ctx, sums, key, &wz_gpu_engine, assignment);
    }
    if (status != WEZK_OK) wz_gpu_set_room(gpu, believed);
    if (status == WEZK_ERR_MEMORY) ctx->error = first;
    return status;
}

/* Choosing may open the GPU, which takes as long as a disk needs for hundreds of megabytes. */
static wezk_status choose_while_reading(wezk_context *ctx, wz_gpu **gpu, const wz_key_parts *parts,
                                        uint32_t proofs)
{
    wz_source sources[1 + WZ_QUERIES] = {parts->terms};
    for (wz_query query = 0; query < WZ_QUERIES; query++)
        sources[1 + query] = wz_share_points(parts, query);
    wz_read_ahead reading = {.sources = sources, .count = WZ_COUNT(sources)};
    if (!ctx->gpu && ctx->options.device != WEZK_DEVICE_CPU && wz_pool_threads(ctx->pool) > 1)
        wz_read_ahead_start(&reading);
    wezk_status status =
        wz_choose_curve_engine(ctx, gpu, parts->curve, estimate(ctx, parts, proofs));
    wz_read_ahead_stop(&reading);
    return status;
}

static wezk_status choose_engine(wezk_context *ctx, wezk_key *key, uint32_t proofs)
{
    wz_gpu *gpu;
    wezk_status status = choose_while_reading(ctx, &gpu, &key->parts, proofs);
    if (status != WEZK_OK) return status;
    if (gpu) {
        status = run_on_gpu(ctx, NULL, key, NULL);
        if (!wz_fall_back(ctx, "the key", status)) return status;
    }
    return start_engine(ctx, key, &wz_cpu_engine);
}

/* The first proof that needs B1 loads the key again, so that its plan can take all five queries
 * into account. If that fails, the key has no prover until a later proof succeeds. */
static wezk_status sum_on_own_engine(wezk_context *ctx, wz_point sums[WZ_QUERIES], wezk_key *key,
                                     const wz_assignment *assignment)
{
    if (assignment->with_b1 && !key->parts.with_b1) {
        wz_log(ctx, "the key: loading it again, with B in G1");
        unload(key);
        key->parts.with_b1 = true;
    }
    return key->engine == &wz_gpu_engine ? run_on_gpu(ctx, sums, key, assignment)
                                         : run_engine(ctx, sums, key, key->engine, assignment);
}

static wezk_status sum_anywhere(wezk_context *ctx, wz_point sums[WZ_QUERIES], wezk_key *key,
                                const wz_assignment *assignment)
{
    wezk_status status = sum_on_own_engine(ctx, sums, key, assignment);
    /* A proof needs working memory that loading the key did not. */
    if (key->engine != &wz_gpu_engine || !wz_fall_back(ctx, "the key", status)) return status;
    void *on_gpu = key->prover;
    status = start_engine(ctx, key, &wz_cpu_engine);
    if (status != WEZK_OK) {
        wz_log(ctx, "the key: stays on the GPU: %s", ctx->error.message);
        return status;
    }
    wz_gpu_engine.destroy(on_gpu);
    return wz_engine_sum(key->engine, key->prover, sums, assignment);
}

static bool is_reduced(const wz_key_parts *parts, const wz_assignment *given)
{
    const wz_field *fr = parts->curve->fr;
    size_t rows = given->row_count;
    return wz_fe_find_unreduced(fr, given->witness, parts->wires) == parts->wires &&
           wz_fe_find_unreduced(fr, given->a_rows, rows) == rows &&
           wz_fe_find_unreduced(fr, given->b_rows, rows) == rows;
}

wezk_status wz_key_sum(wezk_context *ctx, wz_point sums[WZ_QUERIES], wezk_key *key,
                       const wz_assignment *assignment)
{
    wezk_status status = sum_anywhere(ctx, sums, key, assignment);
    ctx->last_engine = wezk_key_engine(key);
    /* Streaming, adding B1 or moving to the CPU reads the key again. Its faults are not the
     * witness's. */
    if (status == WEZK_ERR_FORMAT && is_reduced(&key->parts, assignment)) {
        wz_error_prefix(&ctx->error, "it has changed since it was loaded");
        status = WEZK_ERR_IO;
    }
    if (status == WEZK_ERR_IO)
        wz_error_prefix(&ctx->error, key->origin.path ? key->origin.path : "the key");
    return status;
}

wezk_status wz_key_create(wezk_context *ctx, wezk_key **key, const wz_key_data *data,
                          uint32_t proofs)
{
    *key = wz_alloc(1, sizeof **key);
    if (!*key) return wz_out_of_memory(&ctx->error, "a key");
    **key = (wezk_key){.ctx = ctx, .parts = data->parts};
    (*key)->parts.with_b1 = ctx->random != NULL;

    wezk_status status = wz_vkey_create(ctx, &(*key)->vkey, data);
    /* Without it, proofs would not be blinded. */
    if (status == WEZK_OK &&
        wz_affine_is_infinity(data->parts.curve->g1, data->fixed[WZ_DELTA_1].word))
        status = wz_fail(&ctx->error, WEZK_ERR_FORMAT, "%s is the point at infinity",
                         wz_fixed_name(WZ_DELTA_1));
    if (status == WEZK_OK) status = choose_engine(ctx, *key, proofs);
    if (status != WEZK_OK) {
        wezk_key_destroy(*key);
        *key = NULL;
    }
    return status;
}

void wezk_key_destroy(wezk_key *key)
{
    if (!key) return;
    if (key->engine) key->engine->destroy(key->prover);
    wezk_vkey_destroy(key->vkey);
    if (key->origin.release) key->origin.release(key->origin.state);
    wz_free(key);
}

wezk_engine wezk_key_engine(const wezk_key *key)
{
    return key->engine == &wz_gpu_engine ? WEZK_ENGINE_GPU : WEZK_ENGINE_CPU;
}

size_t wezk_key_wires(const wezk_key *key)
{
    return key->parts.wires;
}

const wezk_vkey *wezk_key_vkey(const wezk_key *key)
{
    return key->vkey;
}
