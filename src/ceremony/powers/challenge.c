#include "ceremony/powers/challenge.h"

#include "ceremony/sideline.h"

static const char stage[] = "hash the challenge";

typedef struct {
    wz_runner runner;
    wz_hashing_line hashing;
    uint64_t done, total;
    const wz_byte_taker *also;
} hasher;

static wezk_status hash_run(void *user, const wz_run *run)
{
    hasher *h = user;
    size_t length = wz_run_bytes(run, WZ_UNCOMPRESSED);
    h->done += length;
    wezk_status status = wz_sideline_give(&h->hashing.line, &h->runner, run);
    if (status == WEZK_OK && h->also)
        status = h->also->take(h->also->user, h->hashing.line.bytes, length);
    return status == WEZK_OK ? wz_progress(h->runner.ctx, stage, h->done, h->total) : status;
}

wezk_status wz_hash_challenge(wezk_context *ctx, wezk_ceremony_hash *digest,
                              const wezk_ceremony_hash *response, const wz_powers_of_tau *powers,
                              const wz_byte_taker *also)
{
    const wz_curve *curve = powers->curve;
    hasher h = {.total = wz_powers_bytes(curve, powers->power, WZ_UNCOMPRESSED), .also = also};
    wz_hashing_line_start(&h.hashing, wz_hash_after(response), WZ_UNCOMPRESSED);
    wz_points_work work = {.stage = stage, .curve = curve, .silent = true};
    if (!powers->lists[WZ_TAU_G1].tested) {
        work.g1.checked = wz_points_in_group(powers, curve->g1);
        work.g2.checked = wz_points_in_group(powers, curve->g2);
    }
    wezk_status status =
        wz_runner_begin(ctx, &h.runner, &work, wz_list_points(WZ_TAU_G1, powers->power));
    for (wz_power_list list = 0; list < WZ_POWER_LISTS && status == WEZK_OK; list++)
        status = wz_for_each_run(&h.runner, &powers->lists[list], hash_run, &h);
    wz_runner_end(&h.runner);
    wz_sideline_end(&h.hashing.line);
    wz_blake2b_finish(&h.hashing.hash, digest->bytes);
    return status;
}
