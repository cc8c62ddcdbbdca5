/* The exports for arrays. The host has checked their lengths, and the first is overwritten. */
#include "../exports.h"

/* NOLINTBEGIN(misc-use-internal-linkage) */

wezk_status EXPORT(msm)(void *out, wezk_curve curve, wezk_group group, const void *points,
                        const wezk_scalar *scalars, size_t count, bool montgomery, bool in_subgroup)
{
    wezk_bases_options options = {
        .size = sizeof options, .montgomery = montgomery, .in_subgroup = in_subgroup};
    return wezk_msm_once(ctx, out, curve, group, points, wezk_from_host(scalars), count, &options);
}

wezk_status EXPORT(ntt)(void *rows, size_t count, wezk_curve curve, unsigned log_n, bool inverse,
                        const wezk_scalar *root, const wezk_scalar *shift)
{
    wezk_ntt_plan *plan = NULL;
    wezk_ntt_options options = {.size = sizeof options, .root = root, .shift = shift};
    wezk_status status = wezk_ntt_plan_create(ctx, &plan, curve, log_n, &options);
    if (status == WEZK_OK)
        status =
            wezk_ntt(ctx, wezk_to_host(rows), plan, inverse ? WEZK_NTT_INVERSE : WEZK_NTT_FORWARD,
                     wezk_from_host(rows), count);
    wezk_ntt_plan_destroy(plan);
    return status;
}

wezk_status EXPORT(fft)(void *rows, size_t count, size_t length, bool inverse)
{
    wezk_fft_plan *plan = NULL;
    wezk_status status = wezk_fft_plan_create(ctx, &plan, length, NULL);
    if (status == WEZK_OK)
        status =
            wezk_fft(ctx, wezk_to_host(rows), plan, inverse ? WEZK_FFT_INVERSE : WEZK_FFT_FORWARD,
                     wezk_from_host(rows), count);
    wezk_fft_plan_destroy(plan);
    return status;
}

/* In the order of TOWER_OPERATIONS in arrays.js. */
enum { ADD, MUL, SQUARE, INVERT, POW, CONVERT };

/* `b` is the second array, or the 16-byte exponent. */
wezk_status EXPORT(tower)(void *a, const void *b, size_t count, int operation,
                          wezk_tower_basis basis, uint32_t bits, wezk_tower_basis to)
{
    wezk_tower field = {.basis = basis, .bits = bits};
    wezk_output out = wezk_to_host(a);
    wezk_input in = wezk_from_host(a);
    switch (operation) {
    case ADD: return wezk_tower_add(ctx, out, field, in, wezk_from_host(b), count);
    case MUL: return wezk_tower_mul(ctx, out, field, in, wezk_from_host(b), count);
    case SQUARE: return wezk_tower_square(ctx, out, field, in, count);
    case INVERT: return wezk_tower_invert(ctx, out, field, in, count);
    case POW: return wezk_tower_pow(ctx, out, field, b, in, count);
    default: return wezk_tower_convert(ctx, out, field, to, in, count);
    }
}

/* ---- Hemera ---- */

static wezk_hemera *profiles[WEZK_HEMERA_32 + 1];

static wezk_status prepare_profile(wezk_hemera_profile profile)
{
    return profiles[profile] ? WEZK_OK : wezk_hemera_create(ctx, &profiles[profile], profile);
}

wezk_status EXPORT(hemera_hash)(void *out, size_t out_length, const void *data, size_t length,
                                wezk_hemera_profile profile, wezk_hemera_mode mode, const void *key,
                                size_t key_length)
{
    wezk_hemera_hasher *hasher;
    wezk_status status = prepare_profile(profile);
    if (status == WEZK_OK)
        status = wezk_hemera_hasher_create(profiles[profile], &hasher, mode, key, key_length);
    if (status != WEZK_OK) return status;
    wezk_hemera_hasher_update(hasher, data, length);
    wezk_hemera_hasher_read(hasher, out, out_length);
    wezk_hemera_hasher_destroy(hasher);
    return WEZK_OK;
}

wezk_status EXPORT(hemera_pieces)(void *digests, const void *data, size_t length, size_t piece_size,
                                  wezk_hemera_profile profile, wezk_hemera_mode mode,
                                  const void *key, size_t key_length)
{
    wezk_status status = prepare_profile(profile);
    if (status != WEZK_OK) return status;
    return wezk_hemera_hash_pieces(profiles[profile], wezk_to_host(digests), wezk_from_host(data),
                                   length, piece_size, mode, key, key_length);
}

wezk_status EXPORT(hemera_root)(void *root, void *source, wezk_hemera_profile profile)
{
    wezk_status status = prepare_profile(profile);
    if (status != WEZK_OK) return status;
    return wezk_hemera_root_of_source(profiles[profile], root, from_host(source));
}

/* NOLINTEND(misc-use-internal-linkage) */
