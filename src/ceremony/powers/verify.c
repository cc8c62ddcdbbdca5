#include "ceremony/powers/verify.h"

#include "ceremony/sideline.h"

enum { RECORDS_BETWEEN_REPORTS = 64 };

/* ---- The records ---- */

typedef struct {
    const wz_curve *curve;
    const wz_powers_record *records;
    size_t first; /* the number of the batch's first record */
} batch;

static wezk_status check_one(void *user, wz_error *error, size_t index, size_t end)
{
    (void)end;
    const batch *b = user;
    size_t number = b->first + index;
    const wz_powers_record *record = &b->records[number];
    wezk_status status = wz_check_powers_record(error, b->curve, record, record - 1);
    if (status != WEZK_OK) wz_blame_contribution(error, &record->origin, number);
    return status;
}

wezk_status wz_verify_powers_records(wezk_context *ctx, const wz_curve *curve,
                                     const wz_powers_history *history)
{
    static const char stage[] = "check the contributions";
    wz_stage(ctx, stage);
    batch b = {.curve = curve, .records = history->records};
    for (size_t done = 0; done < history->count;) {
        size_t count = (size_t)wz_min(RECORDS_BETWEEN_REPORTS, history->count - done);
        b.first = done + 1;
        done += count;
        wezk_status status = wz_parallel_try(ctx->pool, &ctx->error, count, 1, check_one, &b);
        if (status == WEZK_OK) status = wz_progress(ctx, stage, done, history->count);
        if (status != WEZK_OK) return status;
    }
    return WEZK_OK;
}

wezk_status wz_verify_powers_secrets(wezk_context *ctx, const wz_curve *curve,
                                     const wz_powers_history *history)
{
    if (history->count == 0)
        return wz_fail(&ctx->error, WEZK_ERR_INVALID,
                       "it has no contribution, so its secrets are 1 and anyone can forge proofs");
    const wz_heads *heads = &history->records[history->count].heads;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
        const wz_group *g = wz_list_group(curve, list);
        if (wz_affine_equal(g, &heads->of[list], &g->generator))
            return wz_fail(&ctx->error, WEZK_ERR_INVALID,
                           "after contribution %zu its %s is 1, so anyone can forge proofs",
                           history->count, wz_head_name(list));
    }
    return WEZK_OK;
}

wezk_status wz_verify_powers_beacons(wezk_context *ctx, const wz_curve *curve,
                                     const wz_powers_history *history)
{
    wezk_status status = WEZK_OK;
    for (size_t number = 1; number <= history->count && status == WEZK_OK; number++) {
        const wz_powers_record *record = &history->records[number];
        if (record->origin.is_beacon)
            status = wz_check_powers_beacon(ctx, curve, record, record - 1);
        if (status == WEZK_ERR_INVALID) wz_blame_contribution(&ctx->error, &record->origin, number);
    }
    return status;
}

/* ---- The points ---- */

typedef struct {
    wz_runner *runner;
    wz_hashing_line response, challenge;
} hashes;

static wezk_status hash_run(void *user, const wz_run *run)
{
    hashes *h = user;
    wezk_status status = wz_sideline_give(&h->challenge.line, h->runner, run);
    return status == WEZK_OK ? wz_sideline_give(&h->response.line, h->runner, run) : status;
}

wezk_status wz_verify_powers(wz_audit *audit, const wz_powers_history *history, bool whole)
{
    wz_error *error = &audit->runner->ctx->error;
    const wz_powers_record *last = &history->records[history->count];
    hashes h = {.runner = audit->runner};
    wz_hashing_line_start(&h.response, wz_hash_after(&last[-1].next_challenge), WZ_COMPRESSED);
    wz_hashing_line_start(&h.challenge, wz_hash_after(&last->response), WZ_UNCOMPRESSED);
    wezk_status status = WEZK_OK;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS && status == WEZK_OK; list++)
        status = wz_audit_list(audit, list, whole ? hash_run : NULL, &h);
    if (status == WEZK_OK) status = wz_audit_finish(audit, &last->heads);
    wz_sideline_end(&h.response.line);
    wz_sideline_end(&h.challenge.line);
    if (status != WEZK_OK || !whole) return status;

    wezk_ceremony_hash response =
        wz_finish_response(h.response.hash, audit->powers->curve, &last->key);
    wezk_ceremony_hash challenge;
    wz_blake2b_finish(&h.challenge.hash, challenge.bytes);
    const char *wrong = !wz_same_hash(&response, &last->response)          ? "response"
                        : !wz_same_hash(&challenge, &last->next_challenge) ? "next challenge"
                                                                           : NULL;
    if (!wrong) return WEZK_OK;
    wz_error_set(error, "its %s hash is not that of the points", wrong);
    wz_blame_contribution(error, &last->origin, history->count);
    return WEZK_ERR_INVALID;
}
