#include "formats/circom/zkey.h"

#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "formats/counts.h"

enum { SECTIONS = 10 };
enum { GROTH16 = 1, PLONK = 2, FFLONK = 10 };

/* Items written at a time: enough to pay for a fixed-base table, and at most 192 MiB. */
enum { BATCH = 1 << 20 };

_Static_assert(sizeof(wz_term) == 44, "terms are copied from and to files as they are");

const wz_source *wz_zkey_items(const wz_key_data *key, wz_zkey_section section)
{
    if (section >= WZ_ZKEY_A) return &key->parts.queries[section - WZ_ZKEY_A];
    return section == WZ_ZKEY_TERMS ? &key->parts.terms : &key->ic;
}

size_t wz_zkey_item_bytes(const wz_curve *curve, wz_zkey_section section)
{
    if (section == WZ_ZKEY_TERMS) return sizeof(wz_term);
    return wz_affine_bytes(section == WZ_ZKEY_B2 ? curve->g2 : curve->g1);
}

const char *wz_zkey_section_name(wz_zkey_section section)
{
    static const char *const names[] = {"section 3 (IC)", "section 4 (coefficients)",
                                        "section 5 (A)",  "section 6 (B1)",
                                        "section 7 (B2)", "section 8 (C)",
                                        "section 9 (H)"};
    return names[section - WZ_ZKEY_IC];
}

static const char *protocol_name(uint32_t protocol)
{
    switch (protocol) {
    case GROTH16: return "groth16";
    case PLONK: return "plonk";
    case FFLONK: return "fflonk";
    default: return "unknown";
    }
}

static wezk_status read_protocol(wz_container *container, wz_error *error, uint32_t *protocol,
                                 const wz_source *source)
{
    wezk_status status = wz_container_read(container, error, source);
    if (status != WEZK_OK) return status;
    wz_cursor cursor;
    wz_section_start(&cursor, error, container, WZ_ZKEY_PROTOCOL);
    *protocol = wz_take32(&cursor);
    return cursor.status;
}

static wezk_status set_domain(wz_key_parts *parts, wz_error *error, uint32_t rows)
{
    const wz_curve *curve = parts->curve;
    unsigned log_n = wz_log2_floor(rows);
    if (!wz_is_pow2(rows))
        return wz_fail(error, WEZK_ERR_FORMAT, "its domain size, %" PRIu32 ", is not a power of 2",
                       rows);
    if (log_n >= curve->fr->two_adicity)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "a domain of 2^%u rows is not supported on %s; the most is 2^%u", log_n,
                       curve->name, curve->fr->two_adicity - 1);
    parts->quotient = wz_snarkjs_quotient(curve->fr, log_n);
    return WEZK_OK;
}

static wezk_status read_header(wz_key_data *key, wz_error *error, const wz_container *container)
{
    wz_key_parts *parts = &key->parts;
    wz_cursor header;
    wz_section_start(&header, error, container, WZ_ZKEY_HEADER);
    parts->curve = wz_take_curve(&header, WZ_BASE_FIELD);
    const wz_curve *scalar_curve = wz_take_curve(&header, WZ_SCALAR_FIELD);
    if (header.status != WEZK_OK) return header.status;
    if (scalar_curve != parts->curve)
        return wz_fail(error, WEZK_ERR_FORMAT, "its two primes belong to different curves");

    parts->wires = wz_take32(&header);
    parts->publics = wz_take32(&header);
    uint32_t rows = wz_take32(&header);
    for (int i = 0; i < WZ_FIXED_POINTS; i++)
        wz_take(&header, &key->fixed[i], wz_affine_bytes(wz_fixed_group(parts->curve, i)));
    if (header.status != WEZK_OK) return header.status;
    wezk_status status = wz_check_wires(error, parts->wires, parts->publics);
    return status == WEZK_OK ? set_domain(parts, error, rows) : status;
}

static wezk_status find_terms(wz_key_parts *parts, wz_error *error, const wz_container *container)
{
    wz_cursor cursor;
    wz_section_start(&cursor, error, container, WZ_ZKEY_TERMS);
    uint64_t length = (uint64_t)wz_take32(&cursor) * sizeof(wz_term);
    if (cursor.status != WEZK_OK) return cursor.status;
    wz_source section;
    wezk_status status =
        wz_section(&section, error, container, WZ_ZKEY_TERMS, cursor.offset + length);
    parts->terms = wz_source_part(&section, cursor.offset, length);
    return status;
}

/* The section is the circuit's hash, which is zero for one party's key, a count and the records. */
static wezk_status read_ceremony(wz_zkey_history *history, wz_error *error,
                                 const wz_container *container)
{
    static const uint8_t no_hash[WZ_CIRCUIT_HASH_BYTES];
    history->is_recorded = wz_has_section(container, WZ_ZKEY_CEREMONY);
    if (!history->is_recorded) return WEZK_OK;
    uint8_t start[WZ_CIRCUIT_HASH_BYTES + sizeof(uint32_t)];
    wezk_status status =
        wz_source_read(&container->sections[WZ_ZKEY_CEREMONY], error, start, 0, sizeof start);
    if (status != WEZK_OK) return status;
    history->one_party = memcmp(start, no_hash, sizeof no_hash) == 0;
    history->contributions = wz_load32(start + sizeof no_hash);
    return WEZK_OK;
}

/* A record is three points of G1, one of G2, a hash, its kind, and attributes after their length.
 * Proving needs none of that, so a section that is cut short only gives no verdict. */
static wezk_status judge_ceremony(wz_key_data *key, wz_error *error, const wz_container *container)
{
    enum { BEACON = 1 };
    const wz_curve *curve = key->parts.curve;
    wz_zkey_history history = {0};
    wezk_status status = read_ceremony(&history, error, container);
    uint64_t offset = WZ_CIRCUIT_HASH_BYTES + sizeof(uint32_t);
    bool only_beacons = history.contributions > 0 && !history.one_party;
    for (uint32_t i = 0; i < history.contributions && only_beacons && status == WEZK_OK; i++) {
        struct {
            uint32_t kind, attribute_bytes;
        } tail = {0};
        offset +=
            3 * wz_affine_bytes(curve->g1) + wz_affine_bytes(curve->g2) + WZ_CIRCUIT_HASH_BYTES;
        status = wz_source_read(&container->sections[WZ_ZKEY_CEREMONY], error, &tail, offset,
                                sizeof tail);
        only_beacons = tail.kind == BEACON;
        offset += sizeof tail + tail.attribute_bytes;
    }
    key->no_ceremony = history.is_recorded && (history.one_party || history.contributions == 0);
    key->only_beacons = only_beacons && status == WEZK_OK;
    return status == WEZK_ERR_FORMAT ? WEZK_OK : status;
}

wezk_status wz_zkey_read(wz_key_data *key, wz_error *error, const wz_source *source)
{
    *key = (wz_key_data){0};
    wz_container container;
    uint32_t protocol;
    wezk_status status = read_protocol(&container, error, &protocol, source);
    if (status != WEZK_OK) return status;
    /* Scripts look for these words, which snarkjs and rapidsnark share. */
    if (protocol != GROTH16)
        return wz_fail(error, WEZK_ERR_FORMAT, "zkey file is not groth16: its protocol is %s",
                       protocol_name(protocol));
    status = read_header(key, error, &container);
    if (status != WEZK_OK) return status;

    wz_key_parts *parts = &key->parts;
    status = wz_section(&key->ic, error, &container, WZ_ZKEY_IC,
                        ((uint64_t)parts->publics + 1) * wz_affine_bytes(parts->curve->g1));
    for (wz_query query = 0; query < WZ_QUERIES && status == WEZK_OK; query++)
        status = wz_section(&parts->queries[query], error, &container, (unsigned)WZ_ZKEY_A + query,
                            wz_query_bytes(parts, query));
    if (status == WEZK_OK) status = find_terms(parts, error, &container);
    return status == WEZK_OK ? judge_ceremony(key, error, &container) : status;
}

wezk_status wz_zkey_read_history(wz_zkey_history *history, wz_error *error, const wz_source *source)
{
    wz_container container;
    uint32_t id;
    wezk_status status = read_protocol(&container, error, &id, source);
    if (status != WEZK_OK) return status;
    *history = (wz_zkey_history){.protocol = protocol_name(id), .is_groth16 = id == GROTH16};
    return id == GROTH16 ? read_ceremony(history, error, &container) : WEZK_OK;
}

/* ---- Writing ---- */

void wz_zkey_put_start(wz_output *output, const wz_key_data *key)
{
    const wz_curve *curve = key->parts.curve;
    wz_put_container(output, "zkey", 1, SECTIONS);
    wz_put_section(output, WZ_ZKEY_PROTOCOL, sizeof(uint32_t));
    wz_put32(output, GROTH16);
    wz_put_section(output, WZ_ZKEY_HEADER,
                   wz_prime_bytes(curve->fq) + wz_prime_bytes(curve->fr) + 3 * sizeof(uint32_t) +
                       3 * (wz_affine_bytes(curve->g1) + wz_affine_bytes(curve->g2)));
    wz_put_prime(output, curve->fq);
    wz_put_prime(output, curve->fr);
    wz_put32(output, key->parts.wires);
    wz_put32(output, key->parts.publics);
    wz_put32(output, (uint32_t)wz_pow2(key->parts.quotient.coset.log_n));
    for (int i = 0; i < WZ_FIXED_POINTS; i++)
        wz_put(output, &key->fixed[i], wz_affine_bytes(wz_fixed_group(curve, i)));
}

void wz_zkey_put_heading(wz_output *output, const wz_key_data *key, wz_zkey_section section)
{
    uint64_t length = wz_zkey_items(key, section)->length;
    bool counted = section == WZ_ZKEY_TERMS;
    if (counted && length / sizeof(wz_term) > UINT32_MAX && output->status == WEZK_OK)
        output->status =
            wz_fail(&output->ctx->error, WEZK_ERR_ARGUMENT, "a .zkey holds at most 2^32 - 1 terms");
    wz_put_section(output, section, (counted ? sizeof(uint32_t) : 0) + length);
    if (counted) wz_put32(output, (uint32_t)(length / sizeof(wz_term)));
}

/* Progress counts this section's bytes after `before`, of `total`. */
static void put_section(wz_output *output, const wz_key_data *key, wz_zkey_section section,
                        uint64_t before, uint64_t total)
{
    wezk_context *ctx = output->ctx;
    const wz_source *source = wz_zkey_items(key, section);
    size_t item_bytes = wz_zkey_item_bytes(key->parts.curve, section);
    uint64_t step = wz_min(source->length, BATCH * item_bytes);
    wz_stage(ctx, "write the key");
    wz_zkey_put_heading(output, key, section);
    if (output->status != WEZK_OK) return;
    void *batch = wz_alloc(step, 1);
    if (!batch) output->status = wz_out_of_memory(&ctx->error, "a batch of points");
    for (uint64_t offset = 0; offset < source->length && output->status == WEZK_OK;
         offset += step) {
        wz_source part = wz_source_part(source, offset, wz_min(source->length - offset, step));
        output->status = wz_source_read_items(&part, &ctx->error, ctx->pool, batch, item_bytes);
        wz_put(output, batch, (size_t)part.length);
        if (output->status == WEZK_OK)
            output->status =
                wz_progress(ctx, "write the key", before + offset + part.length, total);
    }
    wz_free(batch);
}

void wz_zkey_put_section(wz_output *output, const wz_key_data *key, wz_zkey_section section)
{
    put_section(output, key, section, 0, wz_zkey_items(key, section)->length);
}

void wz_zkey_put_end(wz_output *output, const uint8_t circuit_hash[WZ_CIRCUIT_HASH_BYTES])
{
    wz_put_section(output, WZ_ZKEY_CEREMONY, WZ_CIRCUIT_HASH_BYTES + sizeof(uint32_t));
    wz_put(output, circuit_hash, WZ_CIRCUIT_HASH_BYTES);
    wz_put32(output, 0);
}

wezk_status wz_zkey_write(wezk_context *ctx, wezk_sink out, const wz_key_data *key)
{
    static const wz_zkey_section order[] = {WZ_ZKEY_TERMS, WZ_ZKEY_IC, WZ_ZKEY_H, WZ_ZKEY_C,
                                            WZ_ZKEY_A,     WZ_ZKEY_B1, WZ_ZKEY_B2};
    static const uint8_t no_hash[WZ_CIRCUIT_HASH_BYTES];
    uint64_t done = 0, total = 0;
    for (size_t i = 0; i < WZ_COUNT(order); i++) total += wz_zkey_items(key, order[i])->length;

    wz_output output;
    wz_output_open(&output, ctx, out, WZ_ACCESS_USUAL);
    wz_zkey_put_start(&output, key);
    for (size_t i = 0; i < WZ_COUNT(order); i++) {
        put_section(&output, key, order[i], done, total);
        done += wz_zkey_items(key, order[i])->length;
    }
    wz_zkey_put_end(&output, no_hash);
    return wz_output_close(&output);
}
