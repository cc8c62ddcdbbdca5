/* Verifying a key against its *initial* key, which is the one that setup makes, with a delta of 1.
 * Opening the key has checked its chain of contributions. */
#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "formats/circom/ptau_ceremony.h"
#include "jobs/ceremony/zkey_files.h"
#include "jobs/setup.h"

enum { COMPARED_ITEMS = 1 << 14 };

static const char CHECKING[] = "check the key";

typedef struct {
    wezk_context *ctx;
    wz_key_input key;
    wz_file ptau_file;
    wz_ptau ptau;

    const wz_key_data *initial;
    const wz_file *initial_file; /* what a fault in the initial key is put down to */
    const char *whose;           /* for messages: "the circuit's" */
    wz_runner runner;
} verification;

#define refuse_key(v, ...)                                                                         \
    wz_blame_file((v)->ctx, &(v)->key.file,                                                        \
                  wz_fail(&(v)->ctx->error, WEZK_ERR_INVALID, __VA_ARGS__))

/* ---- The key and the powers of tau ---- */

static wezk_status check_powers(verification *v)
{
    const wz_key_data *key = &v->key.data;
    wz_error *error = &v->ctx->error;
    unsigned log_n = key->parts.quotient.coset.log_n;
    if (v->ptau.curve != key->parts.curve)
        return wz_fail(error, WEZK_ERR_FORMAT, "it is for %s, but the key is for %s",
                       v->ptau.curve->name, key->parts.curve->name);
    if (v->ptau.power < log_n)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "its power is %" PRIu32 ", but the key needs at least %u", v->ptau.power,
                       log_n);
    bool only_beacons;
    wezk_status status = wz_ptau_has_only_beacons(error, &only_beacons, &v->ptau);
    if (status != WEZK_OK) return status;
    if (only_beacons)
        return wz_fail(error, WEZK_ERR_INVALID,
                       "every contribution to it is a beacon, so anyone can forge proofs for a key "
                       "that is made from it");
    wz_affine alpha;
    status = wz_ptau_points(v->ctx, alpha.word, &v->ptau, WZ_PTAU_ALPHA_POWERS, 0, 1);
    if (status != WEZK_OK || wz_affine_equal(v->ptau.curve->g1, &alpha, &key->fixed[WZ_ALPHA_1]))
        return status;
    return wz_fail(error, WEZK_ERR_INVALID,
                   "the key was not made from these powers of tau: it has another alpha");
}

static wezk_status open_files(verification *v, wezk_source key, wezk_source ptau)
{
    wz_error *error = &v->ctx->error;
    wezk_status status = wz_key_input_open(v->ctx, &v->key, key);
    if (status != WEZK_OK) return status;
    status = wz_file_open(&v->ptau_file, error, ptau, WZ_KIND(WZ_PTAU), "powers of tau (.ptau)");
    if (status == WEZK_OK) status = wz_ptau_read(&v->ptau, error, &v->ptau_file.reader.source);
    if (status == WEZK_OK) status = check_powers(v);
    return wz_blame_file(v->ctx, &v->ptau_file, status);
}

static wezk_status require_contribution(verification *v)
{
    if (v->key.chain.count > 0) return WEZK_OK;
    return refuse_key(v, "it has no contribution, so anyone can forge proofs for it; add one with "
                         "`wezk zkey contribute`");
}

/* ---- What no contribution changes ---- */

static wezk_status compare_counts(verification *v, const wz_key_parts *theirs)
{
    const wz_key_parts *ours = &v->key.data.parts;
    if (ours->curve != theirs->curve)
        return refuse_key(v, "its curve is %s, but %s is %s", ours->curve->name, v->whose,
                          theirs->curve->name);
    const struct {
        const char *name;
        uint64_t ours, theirs;
    } counts[] = {
        {"wires", ours->wires, theirs->wires},
        {"public signals", ours->publics, theirs->publics},
        {"rows", wz_pow2(ours->quotient.coset.log_n), wz_pow2(theirs->quotient.coset.log_n)},
        {"terms", ours->terms.length / sizeof(wz_term), theirs->terms.length / sizeof(wz_term)},
    };
    for (size_t i = 0; i < WZ_COUNT(counts); i++)
        if (counts[i].ours != counts[i].theirs)
            return refuse_key(v, "its number of %s is %" PRIu64 ", but %s is %" PRIu64,
                              counts[i].name, counts[i].ours, v->whose, counts[i].theirs);
    return WEZK_OK;
}

static wezk_status compare_header(verification *v)
{
    for (int i = 0; i < WZ_FIXED_POINTS; i++)
        if (i != WZ_DELTA_1 && i != WZ_DELTA_2 &&
            !wz_affine_equal(wz_fixed_group(v->ptau.curve, i), &v->key.data.fixed[i],
                             &v->initial->fixed[i]))
            return refuse_key(v, "its %s is not %s", wz_fixed_name(i), v->whose);
    return WEZK_OK;
}

static wezk_status compare_hash(verification *v, const void *theirs)
{
    if (memcmp(&v->key.chain.circuit_hash, theirs, WZ_CIRCUIT_HASH_BYTES) == 0) return WEZK_OK;
    return refuse_key(v, "its circuit hash is not %s", v->whose);
}

static wezk_status read_items(verification *v, const wz_file *file, void *out,
                              const wz_source *items, uint64_t first, size_t count, size_t size)
{
    wz_source part = wz_source_part(items, first * size, count * size);
    return wz_blame_file(v->ctx, file,
                         wz_source_read_items(&part, &v->ctx->error, v->ctx->pool, out, size));
}

/* `items` are the initial key's, from number `start` of the section. */
static wezk_status compare_items(verification *v, wz_zkey_section section, const wz_source *items,
                                 uint64_t start)
{
    const char *item = section == WZ_ZKEY_TERMS ? "term" : "point";
    size_t size = wz_zkey_item_bytes(v->ptau.curve, section);
    uint64_t total = items->length / size;
    uint8_t *ours = wz_alloc(wz_min(total, COMPARED_ITEMS), size);
    uint8_t *theirs = wz_alloc(wz_min(total, COMPARED_ITEMS), size);
    wezk_status status =
        ours && theirs ? WEZK_OK : wz_out_of_memory(&v->ctx->error, "comparing the keys");
    /* A run from setup is part of setup's progress. */
    bool reports = items == wz_zkey_items(v->initial, section);

    wz_stage(v->ctx, "compare the keys");
    for (uint64_t first = 0; first < total && status == WEZK_OK; first += COMPARED_ITEMS) {
        size_t count = (size_t)wz_min(total - first, COMPARED_ITEMS);
        status = read_items(v, &v->key.file, ours, wz_zkey_items(&v->key.data, section),
                            start + first, count, size);
        if (status == WEZK_OK)
            status = read_items(v, v->initial_file, theirs, items, first, count, size);
        bool same = status == WEZK_OK && memcmp(ours, theirs, count * size) == 0;
        for (size_t i = 0; i < count && !same && status == WEZK_OK; i++)
            if (memcmp(ours + i * size, theirs + i * size, size) != 0)
                status = refuse_key(v, "%s %" PRIu64 " of %s is not %s", item, start + first + i,
                                    wz_zkey_section_name(section), v->whose);
        if (status == WEZK_OK && reports)
            status = wz_progress(v->ctx, "compare the keys", first + count, total);
    }
    wz_free(ours);
    wz_free(theirs);
    return status;
}

static wezk_status compare_section(verification *v, wz_zkey_section section)
{
    return compare_items(v, section, wz_zkey_items(v->initial, section), 0);
}

/* ---- What every contribution divides ---- */

static wezk_status check_divided(verification *v, wz_zkey_section section,
                                 const wz_point *undivided, const wz_scalar *z)
{
    wz_point_list list = wz_zkey_list(&v->key.data, section);
    wz_divided initial = {.print = *undivided, .delta = v->ptau.curve->g2->generator};
    wz_divided ours = {.delta = v->key.chain.delta_2};
    wezk_status status = section == WZ_ZKEY_H
                             ? wz_fingerprint_values(&v->runner, &ours.print, &list,
                                                     &v->key.data.parts.quotient.coset, z)
                             : wz_fingerprint(&v->runner, &ours.print, &list, z);
    if (status != WEZK_OK) return wz_blame_file(v->ctx, &v->key.file, status);
    if (wz_same_but_for_delta(v->ptau.curve, &initial, &ours)) return WEZK_OK;
    return refuse_key(v, "%s is not %s, divided by the contributions' secrets", list.name,
                      v->whose);
}

static wezk_status check_c(verification *v, const wz_source *undivided, const wz_scalar *z)
{
    wz_point_list list = wz_zkey_list(v->initial, WZ_ZKEY_C);
    list.source = *undivided;
    wz_point print;
    wezk_status status = wz_fingerprint(&v->runner, &print, &list, z);
    if (status != WEZK_OK) return wz_blame_file(v->ctx, v->initial_file, status);
    return check_divided(v, WZ_ZKEY_C, &print, z);
}

/* Undivided, power i of H is tau^(n + i) - tau^i. */
static wezk_status check_h(verification *v, const wz_scalar *z)
{
    const wz_group *g1 = v->ptau.curve->g1;
    uint64_t n = wz_pow2(v->key.data.parts.quotient.coset.log_n), size = wz_affine_bytes(g1);
    wz_point prints[2];
    for (uint64_t half = 0; half < 2; half++) {
        wz_point_list list = {.name = "section 2",
                              .g = g1,
                              .source = wz_source_part(&v->ptau.container.sections[WZ_PTAU_POWERS],
                                                       half * n * size, (n - 1) * size),
                              .skipped = half * n,
                              .finite = true};
        wezk_status status = wz_fingerprint(&v->runner, &prints[half], &list, z);
        if (status != WEZK_OK) return wz_blame_file(v->ctx, &v->ptau_file, status);
    }
    if (n > 1 && wz_point_equal(g1, &prints[0], &prints[1]))
        return refuse_key(v,
                          "anyone can forge proofs for it: its tau is 1, or a root of that; make "
                          "it again from a ptau with contributions");
    wz_point_neg(g1, &prints[0], &prints[0]);
    wz_point_add(g1, &prints[1], &prints[1], &prints[0]);
    return check_divided(v, WZ_ZKEY_H, &prints[1], z);
}

/* A GPU loads its kernels from here on. */
static wezk_status begin_queries(verification *v)
{
    const wz_key_parts *parts = &v->key.data.parts;
    uint64_t n = wz_pow2(parts->quotient.coset.log_n), points = 3 * n + 2 * (uint64_t)parts->wires;
    wz_points_work work = {
        .stage = CHECKING, .curve = parts->curve, .g1 = {.checked = points, .summed = points}};
    return wz_runner_begin(v->ctx, &v->runner, &work, wz_max(n, parts->wires));
}

static wezk_status check_queries(verification *v, const wz_source *undivided_c)
{
    wz_scalar z;
    wz_stage(v->ctx, CHECKING);
    wezk_status status = wz_draw_weight(v->ctx, v->ptau.curve->fr, &z);
    if (status == WEZK_OK) status = check_c(v, undivided_c, &z);
    if (status == WEZK_OK) status = check_h(v, &z);
    wz_runner_end(&v->runner);
    return status;
}

/* ---- The verdict ---- */

/* A secret may have ended as 1, or as something as easy to guess. */
static wezk_status check_secrets(verification *v)
{
    wz_key_data data = v->key.data;
    data.only_beacons = false; /* which the history tells */
    wezk_vkey *vkey;
    wezk_status status = wz_blame_file(v->ctx, &v->key.file, wz_vkey_create(v->ctx, &vkey, &data));
    if (status == WEZK_OK && *vkey->weakness)
        status = refuse_key(v, "anyone can forge proofs for it: %s", vkey->weakness);
    wezk_vkey_destroy(vkey);
    return status;
}

static wezk_status tell_history(wz_error *error, wezk_history **history, const wz_chain *chain)
{
    *history = wz_history_create(chain->count);
    if (!*history) return wz_out_of_memory(error, "the history");
    (*history)->only_beacons = true;
    for (size_t i = 0; i < chain->count; i++) {
        (*history)->contributions[i] = wz_chain_describe(chain, i + 1);
        (*history)->only_beacons &= chain->links[i].origin.is_beacon;
    }
    return WEZK_OK;
}

static wezk_status finish(verification *v, wezk_history **history, wezk_status status)
{
    if (history) *history = NULL;
    if (status == WEZK_OK) status = check_secrets(v);
    if (status == WEZK_OK)
        status = wz_blame_file(v->ctx, &v->key.file, wz_chain_check_beacons(v->ctx, &v->key.chain));
    if (status == WEZK_OK && history) status = tell_history(&v->ctx->error, history, &v->key.chain);
    wz_runner_end(&v->runner);
    wz_file_close(&v->ptau_file);
    wz_key_input_close(&v->key);
    wz_stage(v->ctx, NULL);
    return status;
}

static wezk_status check_run(void *user, const wz_key_run *run)
{
    verification *v = user;
    wz_source points =
        wz_source_memory(run->points, run->count * wz_zkey_item_bytes(v->ptau.curve, run->section));
    if (run->section != WZ_ZKEY_C) return compare_items(v, run->section, &points, run->first);
    wezk_status status = begin_queries(v);
    return status == WEZK_OK ? check_queries(v, &points) : status;
}

wezk_status wezk_zkey_verify(wezk_context *ctx, wezk_history **history, const wezk_circuit *circuit,
                             wezk_source ptau, wezk_source key)
{
    wz_initial_key initial;
    verification v = {.ctx = ctx,
                      .initial = &initial.key,
                      .initial_file = &v.ptau_file,
                      .whose = "the circuit's"};
    wezk_status status = wz_initial_key_start(ctx, &initial, circuit);
    if (status == WEZK_OK) status = open_files(&v, key, ptau);
    if (status == WEZK_OK) status = compare_counts(&v, &initial.key.parts);
    if (status == WEZK_OK) status = require_contribution(&v);
    if (status == WEZK_OK) status = wz_initial_key_open(&initial, &v.ptau_file);
    if (status == WEZK_OK) status = compare_header(&v);
    if (status == WEZK_OK) status = compare_section(&v, WZ_ZKEY_TERMS);
    if (status == WEZK_OK) status = wz_initial_key_make(&initial, check_run, &v);
    if (status == WEZK_OK) status = compare_hash(&v, initial.hash);
    return finish(&v, history, status);
}

wezk_status wezk_zkey_verify_init(wezk_context *ctx, wezk_history **history, wezk_source initial,
                                  wezk_source ptau, wezk_source key)
{
    wz_key_input input;
    verification v = {.ctx = ctx,
                      .initial = &input.data,
                      .initial_file = &input.file,
                      .whose = "the initial key's"};
    wezk_status status = wz_key_input_open(ctx, &input, initial);
    if (status == WEZK_OK && input.chain.count > 0)
        status = wz_blame_file(ctx, &input.file,
                               wz_fail(&ctx->error, WEZK_ERR_FORMAT,
                                       "expected the initial key, but this one has contributions; "
                                       "are the arguments swapped?"));
    if (status == WEZK_OK) status = open_files(&v, key, ptau);
    if (status == WEZK_OK) status = compare_counts(&v, &input.data.parts);
    if (status == WEZK_OK) status = require_contribution(&v);
    if (status == WEZK_OK) status = compare_header(&v);
    if (status == WEZK_OK) status = compare_hash(&v, &input.chain.circuit_hash);
    if (status == WEZK_OK) status = begin_queries(&v);
    for (wz_zkey_section id = WZ_ZKEY_IC; id < WZ_ZKEY_C && status == WEZK_OK; id++)
        status = compare_section(&v, id);
    if (status == WEZK_OK) status = check_queries(&v, wz_zkey_items(v.initial, WZ_ZKEY_C));
    wz_key_input_close(&input);
    return finish(&v, history, status);
}
