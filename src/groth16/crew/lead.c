/* The lead's end of a crew. Every request's reply is read, even after a failure, so that the next
 * job starts with none on the way. */
#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "groth16/crew/crew.h"
#include "groth16/crew/message.h"

enum {
    LEAST_ROWS = 512,
    /* Points are dealt this many at a time. A witness has stretches of bits and of long numbers, so
     * one range for each member would leave most of the work to a few. */
    BLOCK = 16,
    PIECE = 1 << 15, /* about how many are read at a time */
    EXTENDERS = 2,   /* the members that do transforms */
    PROGRESS_STEPS = 1000
};

struct wz_crew_key {
    wezk_context *ctx;
    const wezk_crew *crew;
    const wz_key_parts *parts;
    uint32_t members;
    wz_crew_message *message; /* the one that is being written or read */
    size_t capacity;          /* of its data */

    /* Of the job under way. Its work is counted in any unit. */
    wezk_status status;
    const char *stage;
    double done, total;

    wz_hand hands[];
};

void wezk_set_crew(wezk_context *ctx, const wezk_crew *crew)
{
    ctx->crew = crew;
}

uint32_t wz_crew_members(const wezk_context *ctx, const wz_key_parts *parts)
{
    const wezk_crew *crew = ctx->crew;
    if (!crew) return 0;
    uint64_t least = crew->least_rows ? crew->least_rows : LEAST_ROWS;
    uint32_t members = (uint32_t)wz_min(crew->members, wz_share_count(parts, WZ_QUERY_H) / least);
    return members < EXTENDERS ? 0 : members;
}

/* ---- Messages ---- */

static void start_job(wz_crew_key *key, const char *stage, double total)
{
    key->status = WEZK_OK;
    key->stage = stage;
    key->done = 0;
    key->total = total;
}

static wz_crew_message *start_request(wz_crew_key *key, uint32_t member, wz_crew_request request)
{
    *key->message = (wz_crew_message){
        .request = request, .curve = key->parts->curve->id, .hand = key->hands[member]};
    return key->message;
}

static void send_request(const wz_crew_key *key, uint32_t member, size_t data_bytes)
{
    key->crew->send(key->crew->user, member, key->message, sizeof *key->message + data_bytes);
}

static void report(wz_crew_key *key, double done)
{
    if (key->status != WEZK_OK) return;
    uint64_t steps = (uint64_t)((double)PROGRESS_STEPS * done / key->total + 0.5);
    key->status = wz_progress(key->ctx, key->stage, steps, PROGRESS_STEPS);
}

/* A member's next reply, or NULL if it has failed. The job keeps its first failure. The members
 * work side by side, so the first one's progress stands for that of all, whose `work` this is. */
static const wz_crew_message *receive(wz_crew_key *key, uint32_t member, double work)
{
    const wz_crew_message *reply = key->message;
    double fraction;
    while ((fraction = key->crew->receive(key->crew->user, member, key->message)) >= 0) {
        report(key, key->done + (member == 0 ? fraction * work : 0));
        if (fraction >= 1) break;
    }
    if (member == 0) key->done += work;
    if (fraction >= 0 && reply->status == WEZK_OK) return reply;

    wz_error *error = &key->ctx->error;
    if (key->status != WEZK_OK) return NULL;
    if (fraction < 0) {
        key->status = wz_fail(error, WEZK_ERR_DEVICE, "worker %" PRIu32 " was lost", member);
    } else if (reply->status == WEZK_ERR_FORMAT) {
        uint64_t block = reply->bad_point / BLOCK * key->members + member;
        key->status = wz_bad_key_point(error, key->parts, reply->query,
                                       block * BLOCK + reply->bad_point % BLOCK);
    } else {
        key->status = wz_fail(error, reply->status, "%s", reply->error.message);
    }
    return NULL;
}

/* ---- Dealing ---- */

/* How many of the first `count` items go to a member. */
static size_t dealt_count(const wz_crew_key *key, uint32_t member, uint64_t count)
{
    uint64_t round = (uint64_t)BLOCK * key->members, before = (uint64_t)BLOCK * member;
    return count / round * BLOCK + wz_min(BLOCK, wz_max(count % round, before) - before);
}

/* Send the request with the member's part of `count` items. */
static void deal(const wz_crew_key *key, uint32_t member, const void *items, size_t count,
                 size_t size)
{
    size_t bytes = 0;
    for (size_t i = (size_t)BLOCK * member; i < count; i += (size_t)BLOCK * key->members) {
        size_t length = wz_min(BLOCK, count - i) * size;
        memcpy((char *)key->message->data + bytes, (const char *)items + i * size, length);
        bytes += length;
    }
    send_request(key, member, bytes);
}

/* ---- Loading ---- */

/* Whole rounds of dealing, so that each piece starts with the first member. */
static size_t piece_points(uint32_t members)
{
    return wz_round_up(PIECE, (uint64_t)BLOCK * members);
}

static void allocate_hands(wz_crew_key *key)
{
    for (uint32_t member = 0; member < key->members; member++) {
        wz_hand *hand = &start_request(key, member, WZ_CREW_ALLOCATE)->hand;
        for (wz_query query = 0; query < WZ_QUERIES; query++)
            hand->counts[query] = dealt_count(key, member, wz_share_count(key->parts, query));
        send_request(key, member, 0);
    }
    for (uint32_t member = 0; member < key->members; member++) {
        const wz_crew_message *reply = receive(key, member, 0);
        if (reply) key->hands[member] = reply->hand;
    }
}

static void load_query(wz_crew_key *key, wz_query query, void *piece)
{
    wz_source source = wz_share_points(key->parts, query);
    size_t size = wz_affine_bytes(wz_query_group(key->parts->curve, query));
    uint64_t total = wz_share_count(key->parts, query), step = piece_points(key->members);
    for (uint64_t first = 0; first < total && key->status == WEZK_OK; first += step) {
        size_t count = wz_min(step, total - first);
        key->status = wz_source_read(&source, &key->ctx->error, piece, first * size, count * size);
        if (key->status != WEZK_OK) return;
        for (uint32_t member = 0; member < key->members; member++) {
            wz_crew_message *request = start_request(key, member, WZ_CREW_LOAD);
            request->query = query;
            request->first = first / key->members;
            request->count = dealt_count(key, member, count);
            deal(key, member, piece, count, size);
        }
        for (uint32_t member = 0; member < key->members; member++)
            receive(key, member, (double)count);
    }
}

static wezk_status load(wz_crew_key *key)
{
    const wz_key_parts *parts = key->parts;
    size_t piece_bytes = piece_points(key->members) * wz_affine_bytes(parts->curve->g2);
    uint64_t scalars =
        wz_max(dealt_count(key, 0, parts->wires), wz_pow2(parts->quotient.coset.log_n));
    uint64_t capacity = wz_max(piece_bytes / key->members, scalars * sizeof(wz_scalar));
    key->message = wz_alloc(sizeof *key->message + capacity, 1);
    key->capacity = capacity;
    void *piece = key->message ? wz_alloc(piece_bytes, 1) : NULL;
    if (!piece) return wz_out_of_memory(&key->ctx->error, "the key");

    uint64_t points = 0;
    for (wz_query query = 0; query < WZ_QUERIES; query++) points += wz_share_count(parts, query);
    start_job(key, "load the key", (double)points);
    allocate_hands(key);
    for (wz_query query = 0; query < WZ_QUERIES; query++) load_query(key, query, piece);
    wz_free(piece);
    return key->status;
}

wezk_status wz_crew_key_load(wezk_context *ctx, wz_crew_key **out, const wz_key_parts *parts)
{
    *out = NULL;
    uint32_t members = wz_crew_members(ctx, parts);
    if (members == 0) return WEZK_OK;
    wz_crew_key *key = wz_alloc(1, sizeof *key + members * sizeof *key->hands);
    if (!key) return wz_out_of_memory(&ctx->error, "the key");
    *key = (wz_crew_key){.ctx = ctx, .crew = ctx->crew, .parts = parts, .members = members};

    wezk_status status = load(key);
    if (status == WEZK_OK) {
        wz_log(ctx, "the key: shared among %" PRIu32 " workers", members);
        *out = key;
        return WEZK_OK;
    }
    wz_crew_key_destroy(key);
    if (status != WEZK_ERR_DEVICE) return status;
    wz_log(ctx, "the key: not shared: %s", ctx->error.message);
    return WEZK_OK;
}

void wz_crew_key_destroy(wz_crew_key *key)
{
    if (!key) return;
    key->status = WEZK_ERR_CANCELLED; /* So no progress is reported, and no message replaced. */
    for (uint32_t member = 0; key->message && member < key->members; member++) {
        start_request(key, member, WZ_CREW_FREE);
        send_request(key, member, 0);
        receive(key, member, 0);
    }
    wz_free(key->message);
    wz_free(key);
}

/* ---- Proving ---- */

/* Ask for the sums of some queries, one bit for each, that have the same scalars as `like`. */
static void request_sums(wz_crew_key *key, unsigned queries, wz_query like,
                         const wz_scalar *scalars)
{
    for (uint32_t member = 0; member < key->members; member++) {
        wz_hand *hand = &start_request(key, member, WZ_CREW_SUM)->hand;
        for (wz_query query = 0; query < WZ_QUERIES; query++)
            if (!(queries >> query & 1)) hand->counts[query] = 0;
        deal(key, member, scalars + wz_share_start(key->parts, like),
             wz_share_count(key->parts, like), sizeof *scalars);
    }
}

static void add_sums(wz_crew_key *key, wz_point sums[WZ_QUERIES], double work)
{
    for (uint32_t member = 0; member < key->members; member++) {
        const wz_crew_message *reply = receive(key, member, work);
        for (wz_query query = 0; reply && query < WZ_QUERIES; query++)
            wz_point_add(wz_query_group(key->parts->curve, query), &sums[query], &sums[query],
                         &reply->sums[query]);
    }
}

wezk_status wz_crew_sum(wz_crew_key *key, wz_point sums[WZ_QUERIES], const wz_scalar *witness,
                        wz_scalar *const rows[3], bool with_b1)
{
    const wz_quotient *quotient = &key->parts->quotient;
    size_t row_bytes = sizeof(wz_scalar) << quotient->coset.log_n;
    double on_h = (double)wz_pow2(quotient->coset.log_n), on_rows = on_h * key->members / 8;
    double on_witness = wz_witness_work(witness, key->parts->wires);
    start_job(key, "prove", on_witness + on_rows + on_h);
    memset(sums, 0, WZ_QUERIES * sizeof *sums);

    wz_stage(key->ctx, "transforms");
    unsigned queries = 1U << WZ_QUERY_A | 1U << WZ_QUERY_B2 | 1U << WZ_QUERY_C;
    request_sums(key, queries | (unsigned)with_b1 << WZ_QUERY_B1, WZ_QUERY_A, witness);
    for (uint32_t member = 0; member < EXTENDERS; member++) {
        start_request(key, member, WZ_CREW_EXTEND)->coset = quotient->coset;
        memcpy(key->message->data, rows[member], row_bytes);
        send_request(key, member, row_bytes);
    }
    key->status = wz_extend_cpu(key->ctx, &quotient->coset, &rows[EXTENDERS], 1, (wz_stretch){0});
    add_sums(key, sums, on_witness);
    for (uint32_t member = 0; member < EXTENDERS; member++)
        if (receive(key, member, on_rows)) memcpy(rows[member], key->message->data, row_bytes);
    if (key->status == WEZK_OK)
        key->status = wz_extended_quotient_cpu(key->ctx, quotient, rows[0], rows[1], rows[2]);

    if (key->status == WEZK_OK) {
        wz_stage(key->ctx, "MSMs");
        request_sums(key, 1U << WZ_QUERY_H, WZ_QUERY_H, rows[0]);
        add_sums(key, sums, on_h);
    }
    wz_wipe(key->message, sizeof *key->message + key->capacity);
    return key->status;
}
