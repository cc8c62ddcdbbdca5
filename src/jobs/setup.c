/* Both setups, from a circuit to a .zkey. */
#include "jobs/setup.h"

#include <inttypes.h>

#include "base/memory.h"
#include "formats/circom/ptau_ceremony.h"
#include "groth16/setup/setup.h"

wezk_status wezk_setup_insecure(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit)
{
    wz_key_data key;
    wz_trapdoor *trapdoor = NULL;
    wezk_status status = wz_setup_start(&ctx->error, &key, circuit);
    if (status == WEZK_OK) status = wz_setup_insecure(ctx, &trapdoor, &key, circuit);
    if (status == WEZK_OK) status = wz_zkey_write(ctx, out, &key);
    wz_trapdoor_destroy(trapdoor);
    wz_stage(ctx, NULL);
    return status;
}

/* ---- Reading the powers of tau ---- */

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

static wezk_status blame_ptau(const wz_initial_key *initial, wezk_status status)
{
    wz_file_blame(initial->ptau_file, &initial->ctx->error, status);
    return status;
}

/* H is the odd points of the domain of twice the size. */
static wezk_status read_h(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                          size_t length)
{
    const wz_initial_key *initial = source->state;
    size_t size = wz_affine_bytes(initial->ptau.curve->g1), count = length / size;
    uint64_t *both = wz_alloc(2, length), first = 2 * (rows_of(initial) + offset / size) - 1;
    if (!both) return wz_out_of_memory(error, "the powers of tau");
    wezk_status status =
        wz_ptau_points(initial->ctx, both, &initial->ptau, WZ_PTAU_LAGRANGE_1, first, 2 * count);
    for (size_t i = 0; i < count; i++)
        memcpy((char *)out + i * size, (char *)both + (2 * i + 1) * size, size);
    wz_free(both);
    return blame_ptau(initial, status);
}

static wezk_status read_fixed_points(wz_initial_key *initial)
{
    static const wz_ptau_section sections[] = {[WZ_ALPHA_1] = WZ_PTAU_ALPHA_POWERS,
                                               [WZ_BETA_1] = WZ_PTAU_BETA_POWERS,
                                               [WZ_BETA_2] = WZ_PTAU_BETA_2};
    wz_affine *fixed = initial->key.fixed;
    fixed[WZ_DELTA_1] = initial->ptau.curve->g1->generator;
    fixed[WZ_GAMMA_2] = fixed[WZ_DELTA_2] = initial->ptau.curve->g2->generator;
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < WZ_COUNT(sections) && status == WEZK_OK; i++)
        status = wz_ptau_points(initial->ctx, fixed[i].word, &initial->ptau, sections[i], 0, 1);
    return status;
}

wezk_status wz_initial_key_start(wezk_context *ctx, wz_initial_key *initial,
                                 const wezk_circuit *circuit)
{
    *initial = (wz_initial_key){.ctx = ctx, .circuit = circuit};
    return wz_setup_start(&ctx->error, &initial->key, circuit);
}

wezk_status wz_initial_key_open(wz_initial_key *initial, const wz_file *ptau)
{
    wz_error *error = &initial->ctx->error;
    wz_source *h = &initial->key.parts.queries[WZ_QUERY_H];
    *h = (wz_source){.read = read_h, .state = initial, .length = h->length};
    initial->ptau_file = ptau;
    wezk_status status = wz_ptau_read(&initial->ptau, error, &ptau->reader.source);
    if (status == WEZK_OK) status = check_fit(error, &initial->ptau, &initial->key.parts);
    if (status == WEZK_OK) status = read_fixed_points(initial);
    return blame_ptau(initial, status);
}

/* ---- Making the points ---- */

typedef struct {
    wz_initial_key *initial;
    wz_circuit_hasher hasher;
    wz_key_run_fn take;
    void *user;
    wezk_status taken; /* a failure of `take` is not the file's */
} making;

/* The points of the domain of size n start at n - 1. */
static wezk_status read_lagrange(void *user, uint64_t *points, wz_lagrange_list list)
{
    static const wz_ptau_section sections[] = {[WZ_LAGRANGE_G2] = WZ_PTAU_LAGRANGE_2,
                                               [WZ_LAGRANGE_G1] = WZ_PTAU_LAGRANGE_1,
                                               [WZ_LAGRANGE_ALPHA] = WZ_PTAU_ALPHA_LAGRANGE,
                                               [WZ_LAGRANGE_BETA] = WZ_PTAU_BETA_LAGRANGE};
    const wz_initial_key *initial = ((const making *)user)->initial;
    size_t n = rows_of(initial);
    return wz_ptau_points(initial->ctx, points, &initial->ptau, sections[list], n - 1, n);
}

static wezk_status pass_on(making *m, wz_key_run run)
{
    wz_stage(m->initial->ctx, "hash the key");
    wezk_status status = wz_circuit_hash_run(&m->hasher, &run);
    if (status != WEZK_OK) return status;
    return m->taken = m->take(m->user, &run);
}

static wezk_status take_wires(void *user, wz_query query, const uint64_t *points, size_t first,
                              size_t count)
{
    making *m = user;
    const wz_key_parts *parts = &m->initial->key.parts;
    size_t bound = query == WZ_QUERY_C ? (size_t)parts->publics + 1 : 0;
    wezk_status status = WEZK_OK;
    if (bound)
        status = pass_on(m, (wz_key_run){.section = WZ_ZKEY_IC, .count = bound, .points = points});
    if (status != WEZK_OK) return status;
    return pass_on(m, (wz_key_run){.section = WZ_ZKEY_A + (int)query,
                                   .first = first,
                                   .count = count - bound,
                                   .points = points + bound * wz_affine_words(parts->curve->g1)});
}

wezk_status wz_initial_key_make(wz_initial_key *initial, wz_key_run_fn take, void *user)
{
    making m = {.initial = initial, .take = take, .user = user};
    wz_lagrange_setup io = {.read = read_lagrange, .take = take_wires, .user = &m};
    wezk_status status =
        wz_circuit_hash_begin(initial->ctx, &m.hasher, &initial->key, &initial->ptau);
    if (status == WEZK_OK)
        status = wz_setup_from_lagrange(initial->ctx, &initial->key.parts, initial->circuit, &io);
    wz_circuit_hash_end(&m.hasher, initial->hash);
    return m.taken == WEZK_OK ? blame_ptau(initial, status) : status;
}

/* ---- Writing the key ---- */

typedef struct {
    const wz_key_data *key;
    wz_output output;
} key_writer;

static wezk_status write_run(void *user, const wz_key_run *run)
{
    key_writer *w = user;
    if (run->section == WZ_ZKEY_C) wz_zkey_put_section(&w->output, w->key, WZ_ZKEY_H);
    if (run->first == 0) wz_zkey_put_heading(&w->output, w->key, run->section);
    wz_put(&w->output, run->points,
           run->count * wz_zkey_item_bytes(w->key->parts.curve, run->section));
    return w->output.status;
}

static wezk_status write_key(wz_initial_key *initial, wezk_sink out)
{
    key_writer w = {.key = &initial->key};
    wz_output_open(&w.output, initial->ctx, out, WZ_ACCESS_USUAL);
    wz_zkey_put_start(&w.output, w.key);
    wz_zkey_put_section(&w.output, w.key, WZ_ZKEY_TERMS);
    if (w.output.status == WEZK_OK) w.output.status = wz_initial_key_make(initial, write_run, &w);
    wz_zkey_put_end(&w.output, initial->hash);
    return wz_output_close(&w.output);
}

/* A key keeps no trace of the beacons, so nothing that is given only the key can refuse it. */
static wezk_status refuse_public_secrets(const wz_initial_key *initial)
{
    wezk_context *ctx = initial->ctx;
    bool only_beacons;
    wezk_status status = wz_ptau_has_only_beacons(&ctx->error, &only_beacons, &initial->ptau);
    if (!only_beacons || ctx->options.insecure) return blame_ptau(initial, status);
    return wz_fail(&ctx->error, WEZK_ERR_INSECURE,
                   "every contribution to the powers of tau is a beacon, so anyone could forge "
                   "proofs for the key; add one with `wezk powersoftau contribute`, or for "
                   "development use the insecure option");
}

wezk_status wezk_setup(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit,
                       wezk_source ptau)
{
    wz_initial_key initial;
    wezk_status status = wz_initial_key_start(ctx, &initial, circuit);
    if (status != WEZK_OK) return status;

    wz_file file;
    status = wz_file_open(&file, &ctx->error, ptau, WZ_KIND(WZ_PTAU), "powers of tau (.ptau)");
    wz_file_blame(&file, &ctx->error, status);
    if (status == WEZK_OK) status = wz_initial_key_open(&initial, &file);
    if (status == WEZK_OK) status = refuse_public_secrets(&initial);
    if (status == WEZK_OK) status = write_key(&initial, out);
    wz_file_close(&file);
    wz_stage(ctx, NULL);
    return status;
}
