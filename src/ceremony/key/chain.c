#include "ceremony/key/chain.h"

#include <inttypes.h>
#include <wezk/zkey.h>

#include "base/bits.h"
#include "base/memory.h"
#include "ceremony/encoding.h"

enum { LINKS_BETWEEN_REPORTS = 64 };

wezk_status wz_chain_reserve(wz_error *error, wz_chain *chain, uint32_t count, uint64_t bytes)
{
    if (count > bytes / wz_link_bytes(chain->curve))
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "truncated: it claims %" PRIu32 " contributions, but %" PRIu64
                       " bytes are left",
                       count, bytes);
    if (count > WEZK_MAX_ZKEY_CONTRIBUTIONS)
        return wz_fail(error, WEZK_ERR_FORMAT, "it has %" PRIu32 " contributions; the limit is %d",
                       count, WEZK_MAX_ZKEY_CONTRIBUTIONS);
    chain->links = wz_alloc((uint64_t)count + 1, sizeof *chain->links);
    if (!chain->links) return wz_out_of_memory(error, "the contributions");
    chain->count = count;
    return WEZK_OK;
}

/* ---- Hashes ---- */

static void hash_link(wz_blake2b *hash, const wz_curve *curve, wz_link link)
{
    for (int i = 0; i < WZ_LINK_POINTS; i++)
        wz_hash_point(hash, wz_link_group(curve, i), wz_link_point(&link, i)->word);
    wz_blake2b_update(hash, &link.transcript, sizeof link.transcript);
}

static wezk_ceremony_hash contribution_hash(const wz_curve *curve, const wz_link *link)
{
    wz_blake2b hash;
    wezk_ceremony_hash digest;
    wz_blake2b_start(&hash);
    hash_link(&hash, curve, *link);
    wz_blake2b_finish(&hash, digest.bytes);
    return digest;
}

bool wz_link_equal(const wz_curve *curve, const wz_link *a, const wz_link *b)
{
    wezk_ceremony_hash hashes[] = {contribution_hash(curve, a), contribution_hash(curve, b)};
    return memcmp(&hashes[0], &hashes[1], sizeof *hashes) == 0;
}

/* An open hash of the circuit hash and the first `count` links. */
static wz_blake2b hash_past(const wz_chain *chain, size_t count)
{
    wz_blake2b past;
    wz_blake2b_start(&past);
    wz_blake2b_update(&past, &chain->circuit_hash, sizeof chain->circuit_hash);
    for (size_t i = 0; i < count; i++) hash_link(&past, chain->curve, chain->links[i]);
    return past;
}

static wezk_ceremony_hash transcript_of(const wz_curve *curve, wz_blake2b past,
                                        const wz_knowledge *proof)
{
    wezk_ceremony_hash transcript;
    wz_hash_point(&past, curve->g1, proof->s.word);
    wz_hash_point(&past, curve->g1, proof->xs.word);
    wz_blake2b_finish(&past, transcript.bytes);
    return transcript;
}

wezk_contribution wz_chain_describe(const wz_chain *chain, size_t number)
{
    const wz_link *link = &chain->links[number - 1];
    wezk_contribution described = wz_describe_origin(&link->origin, number);
    described.hash = contribution_hash(chain->curve, link);
    described.challenge = chain->circuit_hash;
    return described;
}

/* ---- Checking ---- */

static const wz_affine *delta_after(const wz_chain *chain, size_t count)
{
    return count ? &chain->links[count - 1].delta : &chain->curve->g1->generator;
}

static wezk_status blame(wz_error *error, const wz_chain *chain, size_t index, wezk_status status)
{
    if (status != WEZK_OK) wz_blame_contribution(error, &chain->links[index].origin, index + 1);
    return status;
}

static wezk_status test_points(wz_error *error, const wz_curve *curve, wz_link link)
{
    static const char *const names[] = {"its delta", "its proof's S", "its proof's xS",
                                        "its proof's xP"};
    wezk_status status = WEZK_OK;
    for (int i = 0; i < WZ_LINK_POINTS && status == WEZK_OK; i++)
        status = wz_check_finite_point(error, wz_link_group(curve, i), wz_link_point(&link, i),
                                       names[i]);
    return status;
}

/* Its points, and the delta before it, have been tested. */
static wezk_status check_ratios(wz_error *error, const wz_chain *chain, size_t index)
{
    const wz_link *link = &chain->links[index];
    wz_affine p;
    if (!wz_knowledge_holds(chain->curve, &p, &link->proof, &link->transcript))
        return wz_fail(error, WEZK_ERR_INVALID, "its proof of knowledge does not hold");
    if (wz_same_ratio(chain->curve, delta_after(chain, index), &link->delta, &p, &link->proof.xp))
        return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID, "its delta is not the one before it times its secret");
}

/* Links are checked in batches: one by one as far as the pairings, which go to the threads. */
typedef struct {
    const wz_chain *chain;
    size_t first;
} batch;

static wezk_status check_ratios_task(void *user, wz_error *error, size_t begin, size_t end)
{
    (void)end;
    const batch *b = user;
    return blame(error, b->chain, b->first + begin,
                 check_ratios(error, b->chain, b->first + begin));
}

/* `past` covers the links before this one, and then this one too. */
static wezk_status check_transcript(wz_error *error, const wz_curve *curve, wz_blake2b *past,
                                    const wz_link *link)
{
    wezk_ceremony_hash transcript = transcript_of(curve, *past, &link->proof);
    hash_link(past, curve, *link);
    if (memcmp(&transcript, &link->transcript, sizeof transcript) == 0) return WEZK_OK;
    return wz_fail(
        error, WEZK_ERR_INVALID,
        "its transcript hash does not follow from the circuit hash and the contributions "
        "before it");
}

static wezk_status check_batch(wezk_context *ctx, const wz_chain *chain, wz_blake2b *past,
                               size_t first, size_t count)
{
    wz_error *error = &ctx->error;
    for (size_t i = first; i < first + count; i++) {
        wezk_status status = test_points(error, chain->curve, chain->links[i]);
        if (status == WEZK_OK)
            status = check_transcript(error, chain->curve, past, &chain->links[i]);
        if (status != WEZK_OK) return blame(error, chain, i, status);
    }
    return wz_parallel_try(ctx->pool, error, count, 1, check_ratios_task,
                           &(batch){.chain = chain, .first = first});
}

static wezk_status check_deltas(wz_error *error, const wz_chain *chain)
{
    const wz_group *g1 = chain->curve->g1, *g2 = chain->curve->g2;
    wezk_status status = wz_check_finite_point(error, g1, &chain->delta_1, "its delta in G1");
    if (status == WEZK_OK)
        status = wz_check_finite_point(error, g2, &chain->delta_2, "its delta in G2");
    if (status != WEZK_OK) return status;
    if (!wz_affine_equal(g1, &chain->delta_1, delta_after(chain, chain->count)))
        return wz_fail(error, WEZK_ERR_INVALID,
                       "the delta in its header is not the one that its contributions lead to");
    if (wz_same_ratio(chain->curve, &g1->generator, &chain->delta_1, &g2->generator,
                      &chain->delta_2))
        return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID, "its header has one delta in G1 and another in G2");
}

wezk_status wz_chain_check(wezk_context *ctx, const wz_chain *chain)
{
    static const char stage[] = "check the contributions";
    wz_stage(ctx, stage);
    wz_blake2b past = hash_past(chain, 0);
    for (size_t first = 0; first < chain->count; first += LINKS_BETWEEN_REPORTS) {
        size_t count = (size_t)wz_min(LINKS_BETWEEN_REPORTS, chain->count - first);
        wezk_status status = check_batch(ctx, chain, &past, first, count);
        if (status == WEZK_OK) status = wz_progress(ctx, stage, first + count, chain->count);
        if (status != WEZK_OK) return status;
    }
    return check_deltas(&ctx->error, chain);
}

/* ---- Contributing ---- */

/* A secret, and the start of the proof that its maker knows it. */
static void draw_secret(const wz_curve *curve, wz_scalar *x, wz_knowledge *proof,
                        wz_generator *generator)
{
    wz_draw_element(generator, curve->fr, x->limb);
    wz_knowledge_start(curve, proof, generator, x);
}

wezk_status wz_chain_check_beacons(wezk_context *ctx, const wz_chain *chain)
{
    const wz_group *g1 = chain->curve->g1;
    for (size_t i = 0; i < chain->count; i++) {
        const wz_link *link = &chain->links[i];
        if (!link->origin.is_beacon) continue;
        wz_generator generator;
        wezk_status status = wz_seed_beacon(ctx, &generator, &link->origin);
        if (status != WEZK_OK) return status;
        wz_scalar x;
        wz_knowledge proof;
        draw_secret(chain->curve, &x, &proof, &generator);
        if (!wz_affine_equal(g1, &proof.s, &link->proof.s) ||
            !wz_affine_equal(g1, &proof.xs, &link->proof.xs))
            return blame(&ctx->error, chain, i,
                         wz_fail(&ctx->error, WEZK_ERR_INVALID,
                                 "its secret is not the one that its beacon gives"));
    }
    return WEZK_OK;
}

static void add_link(wz_chain *chain, wz_scalar *x, wz_generator *generator,
                     const wz_origin *origin)
{
    const wz_curve *curve = chain->curve;
    wz_link *link = &chain->links[chain->count];
    draw_secret(curve, x, &link->proof, generator);
    link->transcript = transcript_of(curve, hash_past(chain, chain->count), &link->proof);
    wz_knowledge_finish(curve, &link->proof, &link->transcript, x);
    wz_affine_times_secret(curve->g1, &chain->delta_1, &chain->delta_1, x);
    wz_affine_times_secret(curve->g2, &chain->delta_2, &chain->delta_2, x);
    link->delta = chain->delta_1;
    link->origin = *origin;
    chain->count++;
}

wezk_status wz_chain_extend(wezk_context *ctx, wz_chain *chain, wz_scalar *inverse,
                            const wz_origin *origin, const wezk_contribution_options *options)
{
    if (chain->count == WEZK_MAX_ZKEY_CONTRIBUTIONS)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "a key takes at most %d contributions",
                       WEZK_MAX_ZKEY_CONTRIBUTIONS);
    wz_generator generator;
    wezk_status status = wz_seed_contribution(ctx, &generator, origin, options);
    if (status == WEZK_OK) {
        add_link(chain, inverse, &generator, origin);
        wz_fe_invert(chain->curve->fr, inverse->limb, inverse->limb);
    }
    wz_wipe(&generator, sizeof generator);
    wz_wipe_stack();
    if (status != WEZK_OK) return status;

    size_t last = chain->count - 1;
    wz_blake2b past = hash_past(chain, last);
    if (check_batch(ctx, chain, &past, last, 1) == WEZK_OK &&
        check_deltas(&ctx->error, chain) == WEZK_OK)
        return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_DEVICE,
                   "the record that was just made does not verify, so this machine is faulty");
}
