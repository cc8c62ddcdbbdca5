#include "formats/circom/ptau_ceremony.h"

#include <inttypes.h>

#include "base/memory.h"
#include "formats/circom/record_tail.h"

enum { START_BYTES = 12 }; /* of the file, and of each section */

typedef struct {
    unsigned id;
    const char *name;
} section_label;

/* Where each list's powers are, and its Lagrange points. */
static const section_label powers_in[WZ_POWER_LISTS] = {
    [WZ_TAU_G1] = {.id = WZ_PTAU_POWERS, .name = "section 2"},
    [WZ_TAU_G2] = {.id = WZ_PTAU_POWERS_2, .name = "section 3"},
    [WZ_ALPHA_G1] = {.id = WZ_PTAU_ALPHA_POWERS, .name = "section 4"},
    [WZ_BETA_G1] = {.id = WZ_PTAU_BETA_POWERS, .name = "section 5"},
    [WZ_BETA_G2] = {.id = WZ_PTAU_BETA_2, .name = "section 6"},
};
static const section_label blocks_in[WZ_POWER_LISTS] = {
    [WZ_TAU_G1] = {.id = WZ_PTAU_LAGRANGE_1, .name = "section 12"},
    [WZ_TAU_G2] = {.id = WZ_PTAU_LAGRANGE_2, .name = "section 13"},
    [WZ_ALPHA_G1] = {.id = WZ_PTAU_ALPHA_LAGRANGE, .name = "section 14"},
    [WZ_BETA_G1] = {.id = WZ_PTAU_BETA_LAGRANGE, .name = "section 15"},
};

static uint64_t list_bytes(const wz_curve *curve, unsigned power, wz_power_list list)
{
    return wz_list_points(list, power) * wz_affine_bytes(wz_list_group(curve, list));
}

/* Without the tail. */
static size_t record_bytes(const wz_curve *curve)
{
    return 9 * wz_affine_bytes(curve->g1) + 5 * wz_affine_bytes(curve->g2) + sizeof(wz_hash_state) +
           sizeof(wezk_ceremony_hash);
}

/* ---- Reading ---- */

static wezk_status check_record_points(wz_error *error, const wz_curve *curve,
                                       const wz_powers_record *record)
{
    wezk_status status = WEZK_OK;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS && status == WEZK_OK; list++) {
        char name[32];
        snprintf(name, sizeof name, "its %s", wz_head_name(list));
        status =
            wz_check_finite_point(error, wz_list_group(curve, list), &record->heads.of[list], name);
    }
    return status == WEZK_OK ? wz_check_key_points(error, curve, &record->key) : status;
}

static wezk_status refuse_state(wz_error *error, const wz_hash_state *state, const wz_ptau *ptau)
{
    wz_blake2b unused;
    for (unsigned power = WEZK_MAX_PTAU_POWER; power > ptau->ceremony_power; power--)
        if (wz_response_resume(&unused, state, ptau->curve, power))
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "it belongs to a larger ceremony than the header says, as after snarkjs "
                           "has prepared or converted a truncated file");
    return wz_fail(error, WEZK_ERR_FORMAT, "its hash state is damaged");
}

static void take_fields(wz_cursor *cursor, wz_powers_record *record, const wz_curve *curve)
{
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++)
        wz_take(cursor, &record->heads.of[list], wz_affine_bytes(wz_list_group(curve, list)));
    for (unsigned i = 0; i < WZ_KEY_POINTS; i++)
        wz_take(cursor, wz_key_point(&record->key, i), wz_affine_bytes(wz_key_group(curve, i)));
    wz_take(cursor, &record->state, sizeof record->state);
    wz_take(cursor, &record->next_challenge, sizeof record->next_challenge);
    wz_take_record_tail(cursor, &record->origin);
}

static wezk_status take_record(wz_cursor *cursor, wz_powers_record *record, const wz_ptau *ptau)
{
    const wz_curve *curve = ptau->curve;
    take_fields(cursor, record, curve);
    if (cursor->status != WEZK_OK) return cursor->status;

    wezk_status status = check_record_points(cursor->error, curve, record);
    if (status != WEZK_OK) return status;
    wz_blake2b hash;
    if (!wz_response_resume(&hash, &record->state, curve, ptau->ceremony_power))
        return refuse_state(cursor->error, &record->state, ptau);
    record->response = wz_finish_response(hash, curve, &record->key);
    return WEZK_OK;
}

static wezk_status check_header(wz_error *error, const wz_ptau *ptau)
{
    if (ptau->power < 1 || ptau->power > ptau->ceremony_power ||
        ptau->ceremony_power > WEZK_MAX_PTAU_POWER)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "it claims power %" PRIu32 " from a ceremony of power %" PRIu32
                       ", but they must be in that order, from 1 to %d",
                       ptau->power, ptau->ceremony_power, WEZK_MAX_PTAU_POWER);
    if (ptau->contributions >
        ptau->container.sections[WZ_PTAU_RECORDS].length / record_bytes(ptau->curve))
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "section %d is too short for its %" PRIu32 " contributions", WZ_PTAU_RECORDS,
                       ptau->contributions);
    return WEZK_OK;
}

wezk_status wz_ptau_read_history(wezk_context *ctx, wz_powers_history *history, const wz_ptau *ptau)
{
    wz_error *error = &ctx->error;
    *history = (wz_powers_history){.count = ptau->contributions};
    wezk_status status = check_header(error, ptau);
    if (status != WEZK_OK) return status;
    history->records = wz_alloc((uint64_t)history->count + 2, sizeof *history->records);
    if (!history->records) return wz_out_of_memory(error, "the contributions");
    history->records[0] = wz_first_record(ptau->curve, ptau->ceremony_power);

    wz_cursor cursor;
    wz_section_start(&cursor, error, &ptau->container, WZ_PTAU_RECORDS);
    wz_take32(&cursor);
    for (size_t number = 1; number <= history->count && status == WEZK_OK; number++) {
        wz_powers_record *record = &history->records[number];
        status = take_record(&cursor, record, ptau);
        if (status == WEZK_ERR_FORMAT) wz_blame_contribution(error, &record->origin, number);
        if (status == WEZK_OK)
            status = wz_progress(ctx, "read the contributions", number, history->count);
    }
    if (status == WEZK_OK) status = cursor.status;
    if (status != WEZK_OK || wz_cursor_left(&cursor) == 0) return status;
    return wz_fail(error, WEZK_ERR_FORMAT, "section %d goes on after its %zu contributions",
                   WZ_PTAU_RECORDS, history->count);
}

wezk_status wz_ptau_has_only_beacons(wz_error *error, bool *only_beacons, const wz_ptau *ptau)
{
    wz_cursor cursor;
    wz_section_start(&cursor, error, &ptau->container, WZ_PTAU_RECORDS);
    wz_take32(&cursor);
    *only_beacons = ptau->contributions > 0;
    for (uint32_t i = 0; i < ptau->contributions && *only_beacons; i++) {
        wz_powers_record record;
        take_fields(&cursor, &record, ptau->curve);
        *only_beacons = cursor.status == WEZK_OK && record.origin.is_beacon;
    }
    return cursor.status;
}

wezk_status wz_ptau_find_powers(wz_powers_of_tau *powers, wz_error *error, const wz_ptau *ptau,
                                unsigned power)
{
    const wz_curve *curve = ptau->curve;
    *powers = (wz_powers_of_tau){.curve = curve, .power = power};
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
        unsigned id = powers_in[list].id;
        wz_source section;
        wezk_status status =
            wz_section(&section, error, &ptau->container, id, list_bytes(curve, ptau->power, list));
        if (status != WEZK_OK) return status;
        powers->lists[list] =
            (wz_point_list){.name = powers_in[list].name,
                            .g = wz_list_group(curve, list),
                            .source = wz_source_part(&section, 0, list_bytes(curve, power, list)),
                            .finite = true};
    }
    return WEZK_OK;
}

unsigned wz_ptau_blocks(const wz_ptau *ptau, wz_power_list list)
{
    uint64_t points = ptau->container.sections[blocks_in[list].id].length /
                      wz_affine_bytes(wz_list_group(ptau->curve, list));
    return wz_log2_ceil(points + 1);
}

wz_point_list wz_ptau_block(const wz_ptau *ptau, wz_power_list list, unsigned k)
{
    const wz_group *g = wz_list_group(ptau->curve, list);
    unsigned id = blocks_in[list].id;
    uint64_t first = wz_pow2(k) - 1, size = wz_affine_bytes(g);
    uint64_t count = wz_pow2((unsigned)wz_min(k, wz_top_block(list, ptau->power)));
    return (wz_point_list){
        .name = blocks_in[list].name,
        .g = g,
        .source = wz_source_part(&ptau->container.sections[id], first * size, count * size),
        .skipped = first};
}

/* ---- Writing ---- */

static size_t header_bytes(const wz_curve *curve)
{
    return wz_prime_bytes(curve->fq) + 2 * sizeof(uint32_t);
}

void wz_put_ptau_header(wz_output *output, const wz_curve *curve, unsigned power,
                        unsigned ceremony_power, wz_ptau_contents contents)
{
    static const uint32_t sections[] = {
        [WZ_PTAU_WITHOUT_POINTS] = 2, [WZ_PTAU_UNPREPARED] = 7, [WZ_PTAU_PREPARED] = 11};
    wz_put_container(output, "ptau", 1, sections[contents]);
    wz_put_section(output, WZ_PTAU_HEADER, header_bytes(curve));
    wz_put_prime(output, curve->fq);
    wz_put32(output, power);
    wz_put32(output, ceremony_power);
}

void wz_put_list_start(wz_output *output, const wz_curve *curve, unsigned power, wz_power_list list)
{
    wz_put_section(output, powers_in[list].id, list_bytes(curve, power, list));
}

void wz_put_ptau_history(wz_output *output, const wz_curve *curve, const wz_powers_history *history)
{
    uint64_t length = sizeof(uint32_t);
    for (size_t number = 1; number <= history->count; number++)
        length += record_bytes(curve) + wz_record_tail_bytes(&history->records[number].origin);
    wz_put_section(output, WZ_PTAU_RECORDS, length);
    wz_put32(output, (uint32_t)history->count);

    for (size_t number = 1; number <= history->count; number++) {
        const wz_powers_record *record = &history->records[number];
        for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++)
            wz_put(output, &record->heads.of[list], wz_affine_bytes(wz_list_group(curve, list)));
        for (unsigned i = 0; i < WZ_KEY_POINTS; i++)
            wz_put(output, wz_key_point(&record->key, i), wz_affine_bytes(wz_key_group(curve, i)));
        wz_put(output, &record->state, sizeof record->state);
        wz_put(output, &record->next_challenge, sizeof record->next_challenge);
        wz_put_record_tail(output, &record->origin);
    }
}

void wz_put_blocks_start(wz_output *output, const wz_curve *curve, unsigned power,
                         wz_power_list list)
{
    uint64_t points = wz_pow2(wz_top_block(list, power) + 1) - 1;
    wz_put_section(output, blocks_in[list].id,
                   points * wz_affine_bytes(wz_list_group(curve, list)));
}

wezk_status wz_put_stored_run(void *output, const wz_run *run)
{
    wz_output *out = output;
    wz_put(out, run->points, wz_run_bytes(run, WZ_STORED));
    return out->status;
}

uint64_t wz_ptau_list_offset(const wz_curve *curve, unsigned power, wz_power_list list)
{
    uint64_t offset = 3 * START_BYTES + header_bytes(curve);
    for (wz_power_list earlier = 0; earlier < list; earlier++)
        offset += list_bytes(curve, power, earlier) + START_BYTES;
    return offset;
}
