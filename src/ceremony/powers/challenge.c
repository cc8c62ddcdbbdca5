#include "ceremony/powers/challenge.h"

static const char stage[] = "hash the challenge";

typedef struct {
    wz_runner runner;
    wz_blake2b hash;
    uint64_t total;
    const wz_byte_taker *also;
} hasher;

static wezk_status hash_run(void *user, const wz_run *run)
{
    hasher *h = user;
    const uint8_t *bytes = wz_encode_run(&h->runner, run, WZ_UNCOMPRESSED);
    size_t length = wz_run_bytes(run, WZ_UNCOMPRESSED);
    wz_blake2b_update(&h->hash, bytes, length);
    wezk_status status = h->also ? h->also->take(h->also->user, bytes, length) : WEZK_OK;
    return status == WEZK_OK ? wz_progress(h->runner.ctx, stage, h->hash.length, h->total) : status;
}

wezk_status wz_hash_challenge(wezk_context *ctx, wezk_ceremony_hash *digest,
                              const wezk_ceremony_hash *response, const wz_powers_of_tau *powers,
                              const wz_byte_taker *also)
{
    const wz_curve *curve = powers->curve;
    hasher h = {.hash = wz_hash_after(response),
                .total = sizeof *response + wz_powers_bytes(curve, powers->power, WZ_UNCOMPRESSED),
                .also = also};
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
    wz_blake2b_finish(&h.hash, digest->bytes);
    return status;
}
