/* The exports for the context and for arrays. */
#include "exports.h"

#include <stdlib.h>

/* NOLINTBEGIN(misc-use-internal-linkage) */

wezk_context *ctx;

/* ---- The context ---- */

static bool read_source(void *source, void *out, uint64_t offset, size_t length)
{
    return host_read(source, out, (double)offset, length);
}

wezk_source from_host(void *source)
{
    return wezk_source_callback(read_source, source, (uint64_t)host_length(source));
}

static bool report_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage;
    return host_progress((double)done, (double)total);
}

wezk_status EXPORT(start)(wezk_device device, double gpu_memory)
{
    wezk_options options = {
        .size = sizeof options, .device = device, .threads = 1, .gpu_memory = (uint64_t)gpu_memory};
    wezk_status status = wezk_context_create(&ctx, &options);
    if (status != WEZK_OK) return status;
    wezk_set_progress(ctx, report_progress, NULL);
    wezk_set_log(ctx, host_log, NULL);
    return WEZK_OK;
}

const char *EXPORT(last_error)(void)
{
    return wezk_last_error(ctx);
}

wezk_engine EXPORT(last_engine)(void)
{
    return wezk_last_engine(ctx);
}

/* Only for when some work has run on the GPU. */
const char *EXPORT(adapter_name)(void)
{
    return wezk_adapter_in_use(ctx)->name;
}

void *EXPORT(allocate)(size_t length)
{
    return malloc(length ? length : 1);
}

void EXPORT(release)(void *block)
{
    free(block);
}

/* ---- Arrays. The host has checked their lengths, and the first is overwritten. ---- */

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
