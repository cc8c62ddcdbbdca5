/* Both setups, from a circuit to a .zkey. */
#include "jobs/setup.h"

#include <inttypes.h>

#include "base/memory.h"
#include "formats/file.h"
#include "groth16/setup/setup.h"
#include "jobs/circuit_hash.h"

wezk_status wezk_setup_insecure(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit)
{
    /* No ceremony stands behind such a key. */
    static const uint8_t no_hash[WZ_CIRCUIT_HASH_BYTES];
    wz_key_data key;
    wz_trapdoor *trapdoor = NULL;
    wezk_status status = wz_setup_start(&ctx->error, &key, circuit);
    if (status == WEZK_OK) status = wz_setup_insecure(ctx, &trapdoor, &key, circuit);
    if (status == WEZK_OK) status = wz_zkey_write(ctx, out, &key, no_hash);
    wz_trapdoor_destroy(trapdoor);
    wz_stage(ctx, NULL);
    return status;
}

static wezk_status check_fit(wz_error *error, const wz_ptau *ptau, const wz_key_parts *parts)
{
    if (ptau->curve != parts->curve)
        return wz_fail(error, WEZK_ERR_FORMAT, "it is for %s, but the circuit is for %s",
                       ptau->curve->name, parts->curve->name);
    if (ptau->power < parts->quotient.coset.log_n)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "its power is %" PRIu32 ", but the circuit needs at least %u", ptau->power,
                       parts->quotient.coset.log_n);
    if (ptau->old_layout && ptau->power == parts->quotient.coset.log_n)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "it has the layout of 2020, which serves only circuits below its power; run "
                       "`wezk powersoftau convert`, or take a larger file");
    if (ptau->prepared) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "it is not prepared for phase 2; run `wezk powersoftau prepare phase2`");
}

static size_t rows_of(const wz_initial_key *initial)
{
    return (size_t)wz_pow2(initial->key.parts.quotient.coset.log_n);
}

/* H is the odd points of the domain of twice the size. They are read in batches, each into the room
 * that follows those before it. */
static wezk_status read_h(wezk_context *ctx, wz_initial_key *initial)
{
    enum { BATCH = 1 << 16 };
    size_t n = rows_of(initial), batch = (size_t)wz_min(n, BATCH);
    size_t words = wz_affine_words(initial->ptau.curve->g1), size = words * sizeof *initial->h;
    initial->h = wz_alloc(n + batch, size);
    if (!initial->h) return wz_out_of_memory(&ctx->error, "the powers of tau");
    initial->key.parts.queries[WZ_QUERY_H] = wz_source_memory(initial->h, n * size);
    wezk_status status = WEZK_OK;
    for (size_t first = 0; first < n && status == WEZK_OK; first += batch) {
        uint64_t *points = initial->h + first * words;
        status = wz_ptau_points(ctx, points, &initial->ptau, WZ_PTAU_LAGRANGE_1,
                                2 * ((uint64_t)n + first) - 1, 2 * batch);
        for (size_t j = 0; j < batch; j++)
            memcpy(points + j * words, points + (2 * j + 1) * words, size);
    }
    return status;
}

static wezk_status read_fixed_points(wezk_context *ctx, wz_initial_key *initial)
{
    static const wz_ptau_section sections[] = {[WZ_ALPHA_1] = WZ_PTAU_ALPHA_POWERS,
                                               [WZ_BETA_1] = WZ_PTAU_BETA_POWERS,
                                               [WZ_BETA_2] = WZ_PTAU_BETA_2};
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < WZ_COUNT(sections) && status == WEZK_OK; i++)
        status = wz_ptau_points(ctx, initial->key.fixed[i].word, &initial->ptau, sections[i], 0, 1);
    return status;
}

/* The points of the domain of size n start at n - 1. */
static wezk_status read_lagrange(wezk_context *ctx, const void *user, uint64_t *points,
                                 wz_lagrange_list list)
{
    static const wz_ptau_section sections[] = {[WZ_LAGRANGE_G2] = WZ_PTAU_LAGRANGE_2,
                                               [WZ_LAGRANGE_G1] = WZ_PTAU_LAGRANGE_1,
                                               [WZ_LAGRANGE_ALPHA] = WZ_PTAU_ALPHA_LAGRANGE,
                                               [WZ_LAGRANGE_BETA] = WZ_PTAU_BETA_LAGRANGE};
    const wz_initial_key *initial = user;
    size_t n = rows_of(initial);
    return wz_ptau_points(ctx, points, &initial->ptau, sections[list], n - 1, n);
}

wezk_status wz_initial_key_start(wz_error *error, wz_initial_key *initial,
                                 const wezk_circuit *circuit)
{
    *initial = (wz_initial_key){0};
    return wz_setup_start(error, &initial->key, circuit);
}

wezk_status wz_initial_key_make(wezk_context *ctx, wz_initial_key *initial,
                                const wezk_circuit *circuit, const wz_source *ptau)
{
    wz_stage(ctx, "read the powers of tau");
    wz_lagrange lagrange = {.read = read_lagrange, .user = initial};
    wezk_status status = wz_ptau_read(&initial->ptau, &ctx->error, ptau);
    if (status == WEZK_OK) status = check_fit(&ctx->error, &initial->ptau, &initial->key.parts);
    if (status == WEZK_OK) status = read_fixed_points(ctx, initial);
    if (status == WEZK_OK)
        status = wz_setup_from_lagrange(ctx, &initial->points, &initial->key, circuit, &lagrange);
    if (status == WEZK_OK) status = read_h(ctx, initial);
    return status == WEZK_OK ? wz_circuit_hash(ctx, initial->hash, &initial->key, &initial->ptau)
                             : status;
}

void wz_initial_key_free(wz_initial_key *initial)
{
    wz_free(initial->h);
    wz_free(initial->points);
}

wezk_status wezk_setup(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit,
                       wezk_source ptau)
{
    wz_initial_key initial;
    wezk_status status = wz_initial_key_start(&ctx->error, &initial, circuit);
    if (status != WEZK_OK) return status;

    wz_file file;
    status = wz_file_open(&file, &ctx->error, ptau, WZ_KIND(WZ_PTAU), "powers of tau (.ptau)");
    if (status == WEZK_OK)
        status = wz_initial_key_make(ctx, &initial, circuit, &file.reader.source);
    status = wz_file_finish(&file, &ctx->error, status);
    if (status == WEZK_OK) status = wz_zkey_write(ctx, out, &initial.key, initial.hash);
    wz_initial_key_free(&initial);
    wz_stage(ctx, NULL);
    return status;
}
