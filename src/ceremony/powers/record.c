#include "ceremony/powers/record.h"

#include "ceremony/powers/first_challenge.h"

static const char *const secret_names[] = {
    [WZ_TAU] = "tau", [WZ_ALPHA] = "alpha", [WZ_BETA] = "beta"};

/* ---- Keys ---- */

wz_affine *wz_key_point(const wz_public_key *key, unsigned index)
{
    wz_knowledge *proofs = (wz_knowledge *)key->of;
    if (index >= 2 * WZ_SECRETS) return &proofs[index - 2 * WZ_SECRETS].xp;
    return index % 2 ? &proofs[index / 2].xs : &proofs[index / 2].s;
}

wezk_status wz_check_key_points(wz_error *error, const wz_curve *curve, const wz_public_key *key)
{
    wezk_status status = WEZK_OK;
    for (unsigned i = 0; i < WZ_KEY_POINTS && status == WEZK_OK; i++)
        status = wz_check_finite_point(error, wz_key_group(curve, i), wz_key_point(key, i),
                                       "a point of its proofs of knowledge");
    return status;
}

static wezk_ceremony_hash transcript_of(const wz_curve *curve, const wz_public_key *key,
                                        uint8_t secret, const wezk_ceremony_hash *challenge)
{
    wezk_ceremony_hash transcript;
    wz_blake2b hash;
    wz_blake2b_start(&hash);
    wz_blake2b_update(&hash, &secret, sizeof secret);
    wz_blake2b_update(&hash, challenge->bytes, sizeof challenge->bytes);
    wz_hash_point(&hash, curve->g1, key->of[secret].s.word);
    wz_hash_point(&hash, curve->g1, key->of[secret].xs.word);
    wz_blake2b_finish(&hash, transcript.bytes);
    return transcript;
}

void wz_draw_key(const wz_curve *curve, wz_public_key *key, wz_secrets *secrets,
                 wz_generator *generator, const wezk_ceremony_hash *challenge)
{
    for (unsigned i = 0; i < WZ_SECRETS; i++)
        wz_draw_element(generator, curve->fr, secrets->of[i].limb);
    for (unsigned i = 0; i < WZ_SECRETS; i++) {
        wz_knowledge_start(curve, &key->of[i], generator, &secrets->of[i]);
        wezk_ceremony_hash transcript = transcript_of(curve, key, (uint8_t)i, challenge);
        wz_knowledge_finish(curve, &key->of[i], &transcript, &secrets->of[i]);
    }
}

wezk_ceremony_hash wz_finish_response(wz_blake2b hash, const wz_curve *curve,
                                      const wz_public_key *key)
{
    wezk_ceremony_hash response;
    for (unsigned i = 0; i < WZ_KEY_POINTS; i++)
        wz_hash_point(&hash, wz_key_group(curve, i), wz_key_point(key, i)->word);
    wz_blake2b_finish(&hash, response.bytes);
    return response;
}

/* ---- Records ---- */

wz_powers_record wz_first_record(const wz_curve *curve, unsigned ceremony_power)
{
    return (wz_powers_record){.heads = wz_first_heads(curve),
                              .response = wz_no_response(),
                              .next_challenge = wz_first_challenge(curve, ceremony_power)};
}

wezk_status wz_check_powers_record(wz_error *error, const wz_curve *curve,
                                   const wz_powers_record *record, const wz_powers_record *before)
{
    static const unsigned secret_of[] = {[WZ_TAU_G1] = WZ_TAU,
                                         [WZ_TAU_G2] = WZ_TAU,
                                         [WZ_ALPHA_G1] = WZ_ALPHA,
                                         [WZ_BETA_G1] = WZ_BETA,
                                         [WZ_BETA_G2] = WZ_BETA};
    wz_affine p[WZ_SECRETS];
    for (unsigned i = 0; i < WZ_SECRETS; i++) {
        wezk_ceremony_hash transcript =
            transcript_of(curve, &record->key, (uint8_t)i, &before->next_challenge);
        if (!wz_knowledge_holds(curve, &p[i], &record->key.of[i], &transcript))
            return wz_fail(error, WEZK_ERR_INVALID, "its proof of knowledge of %s does not hold",
                           secret_names[i]);
    }
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
        const wz_knowledge *proof = &record->key.of[secret_of[list]];
        const wz_affine *old = &before->heads.of[list], *now = &record->heads.of[list];
        bool follows = wz_list_group(curve, list) == curve->g1
                           ? wz_same_ratio(curve, old, now, &p[secret_of[list]], &proof->xp)
                           : wz_same_ratio(curve, &proof->s, &proof->xs, old, now);
        if (!follows)
            return wz_fail(error, WEZK_ERR_INVALID,
                           "its %s is not the one before it times its secret", wz_head_name(list));
    }
    return WEZK_OK;
}

wezk_status wz_check_powers_beacon(wezk_context *ctx, const wz_curve *curve,
                                   const wz_powers_record *record, const wz_powers_record *before)
{
    wz_generator generator;
    wezk_status status = wz_seed_beacon(ctx, &generator, &record->origin);
    if (status != WEZK_OK) return status;
    wz_public_key key;
    wz_secrets secrets;
    wz_draw_key(curve, &key, &secrets, &generator, &before->next_challenge);
    for (unsigned i = 0; i < WZ_KEY_POINTS; i++)
        if (!wz_affine_equal(wz_key_group(curve, i), wz_key_point(&key, i),
                             wz_key_point(&record->key, i)))
            return wz_fail(&ctx->error, WEZK_ERR_INVALID,
                           "its secrets are not those that its beacon gives");
    return WEZK_OK;
}

wezk_contribution wz_describe_powers_record(const wz_powers_record *record,
                                            const wz_powers_record *before, size_t number)
{
    wezk_contribution described = wz_describe_origin(&record->origin, number);
    described.hash = record->response;
    described.next_challenge = record->next_challenge;
    if (before) described.challenge = before->next_challenge;
    if (before) described.previous_response = before->response;
    return described;
}
