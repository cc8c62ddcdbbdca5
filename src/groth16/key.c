/* Proving keys. */
#include "groth16/key.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/read_ahead.h"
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

/* A G2 addition costs three in G1, and about half of a real witness or query costs nothing. */
static wz_estimate estimate(const wz_key_parts *parts, uint32_t proofs)
{
    double points = 2.5 * parts->wires + 1.5 * (double)wz_pow2(parts->quotient.coset.log_n);
    double limbs = parts->curve->fq->limbs, work = points * limbs * limbs / parts->share.count;
    double times = proofs ? proofs : MANY_PROOFS;
    return (wz_estimate){.what = "the key",
                         .cpu_seconds = times * work * 4.5e-7,
                         .gpu_seconds = times * (0.004 + work * 2e-9)};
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
    wezk_status status = wz_choose_curve_engine(ctx, gpu, parts->curve, estimate(parts, proofs));
    wz_read_ahead_stop(&reading);
    return status;
}

static wezk_status choose_engine(wezk_context *ctx, wezk_key *key, uint32_t proofs)
{
    wz_gpu *gpu;
    wezk_status status = choose_while_reading(ctx, &gpu, &key->parts, proofs);
    if (status != WEZK_OK) return status;
    if (gpu) {
        status = start_engine(ctx, key, &wz_gpu_engine);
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
        key->engine->destroy(key->prover);
        key->prover = NULL;
        key->parts.with_b1 = true;
    }
    wezk_status status = key->prover ? WEZK_OK : start_engine(ctx, key, key->engine);
    return status == WEZK_OK ? wz_engine_sum(key->engine, key->prover, sums, assignment) : status;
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
