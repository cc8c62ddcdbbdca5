#include "ceremony/origin.h"

#include <inttypes.h>

#include "base/bits.h"
#include "base/blake2b.h"
#include "base/memory.h"
#include "base/os/unicode.h"
#include "base/sha256.h"

enum { NAME_UNITS = 64, SYSTEM_BYTES = 64, HASHES_BETWEEN_REPORTS = 1 << 16 };

/* snarkjs keeps the first 64 UTF-16 units, and writes half of a pair as U+FFFD. */
static wezk_status set_name(wz_error *error, wz_origin *origin, const char *name)
{
    static const uint8_t replacement[] = {0xef, 0xbf, 0xbd};
    size_t bytes, units;
    if (!wz_measure_utf16(&bytes, &units, name, NAME_UNITS))
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the name is not UTF-8 text");

    origin->is_named = true;
    origin->name_length = (uint8_t)bytes;
    memcpy(origin->name, name, origin->name_length);
    if (name[bytes] && units < NAME_UNITS) {
        memcpy(origin->name + origin->name_length, replacement, sizeof replacement);
        origin->name_length += sizeof replacement;
    }
    return WEZK_OK;
}

wezk_status wz_check_beacon(wz_error *error, wezk_status status, size_t length, uint32_t exponent)
{
    if (length < 1 || length > WEZK_MAX_BEACON_BYTES)
        return wz_fail(error, status, "a beacon has 1 to %d bytes, not %zu", WEZK_MAX_BEACON_BYTES,
                       length);
    if (exponent < WEZK_MIN_BEACON_EXPONENT || exponent > WEZK_MAX_BEACON_EXPONENT)
        return wz_fail(error, status, "a beacon's exponent is from %d to %d, not %" PRIu32,
                       WEZK_MIN_BEACON_EXPONENT, WEZK_MAX_BEACON_EXPONENT, exponent);
    return WEZK_OK;
}

static wezk_status set_beacon(wz_error *error, wz_origin *origin,
                              const wezk_contribution_options *options)
{
    if (!options->beacon) return wz_null_argument(error, "the beacon");
    if (options->entropy_length)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "a beacon has no secrets, and takes no entropy");
    wezk_status status =
        wz_check_beacon(error, WEZK_ERR_ARGUMENT, options->beacon_length, options->beacon_exponent);
    if (status != WEZK_OK) return status;
    origin->is_beacon = true;
    origin->beacon_length = (uint8_t)options->beacon_length;
    origin->beacon_exponent = (uint8_t)options->beacon_exponent;
    memcpy(origin->beacon, options->beacon, options->beacon_length);
    return WEZK_OK;
}

wezk_status wz_read_contribution_options(wz_error *error, wezk_contribution_options *options,
                                         wz_origin *origin, const wezk_contribution_options *given,
                                         bool takes_beacon)
{
    *origin = (wz_origin){0};
    wezk_status status = wz_read_options(error, options, sizeof *options, given);
    if (status != WEZK_OK) return status;
    if (options->entropy_length && !options->entropy) return wz_null_argument(error, "the entropy");
    if (options->beacon || options->beacon_length || options->beacon_exponent)
        status = takes_beacon ? set_beacon(error, origin, options)
                              : wz_fail(error, WEZK_ERR_ARGUMENT, "this call takes no beacon");
    if (status != WEZK_OK || !options->name || !*options->name) return status;
    return set_name(error, origin, options->name);
}

wezk_status wz_seed_beacon(wezk_context *ctx, wz_generator *generator, const wz_origin *origin)
{
    uint8_t seed[WZ_SHA256_BYTES];
    uint64_t total = wz_pow2(origin->beacon_exponent);
    wz_stage(ctx, "hash the beacon");
    wz_sha256(seed, origin->beacon, origin->beacon_length);
    for (uint64_t done = 2; done <= total; done++) {
        wz_sha256(seed, seed, sizeof seed);
        if (done % HASHES_BETWEEN_REPORTS == 0 &&
            wz_progress(ctx, "hash the beacon", done, total) != WEZK_OK)
            return WEZK_ERR_CANCELLED;
    }
    wz_generator_start(generator, seed);
    return WEZK_OK;
}

wezk_status wz_seed_contribution(wezk_context *ctx, wz_generator *generator,
                                 const wz_origin *origin, const wezk_contribution_options *options)
{
    if (origin->is_beacon) return wz_seed_beacon(ctx, generator, origin);
    struct {
        uint8_t system[SYSTEM_BYTES], seed[WZ_BLAKE2B_BYTES];
        wz_blake2b hash;
    } s;
    wezk_status status = wz_random(ctx, s.system, sizeof s.system);
    if (status == WEZK_OK) {
        wz_blake2b_start(&s.hash);
        wz_blake2b_update(&s.hash, s.system, sizeof s.system);
        wz_blake2b_update(&s.hash, options->entropy, options->entropy_length);
        wz_blake2b_finish(&s.hash, s.seed);
        wz_generator_start(generator, s.seed);
    }
    wz_wipe(&s, sizeof s);
    return status;
}

/* ---- For the caller ---- */

/* The bytes of the UTF-8 character at `c` if it controls a terminal, ends a line or turns the text
 * around, and otherwise 0. */
static size_t steering_bytes(const uint8_t *c)
{
    if (c[0] < ' ' || c[0] == 0x7f) return 1;
    if (c[0] == 0xc2 && c[1] < 0xa0) return 2;                                  /* U+0080 to 009F */
    if (c[0] == 0xe2 && c[1] == 0x80 && c[2] >= 0xa8 && c[2] <= 0xae) return 3; /* U+2028 to 202E */
    if (c[0] == 0xe2 && c[1] == 0x81 && c[2] >= 0xa6 && c[2] <= 0xa9) return 3; /* U+2066 to 2069 */
    return 0;
}

/* A name comes from a file, so it may be any bytes. Those that are not plain text become '?'. */
static void show_name(char name[UINT8_MAX + 1], const wz_origin *origin)
{
    size_t length = origin->name_length;
    for (size_t i = 0; i < length; i++) name[i] = (char)(origin->name[i] ? origin->name[i] : '?');
    name[length] = '\0';
    for (size_t at = 0; at < length;) {
        size_t valid = 0, units;
        if (wz_measure_utf16(&valid, &units, name + at, WZ_MOST_UNITS)) break;
        at += valid;
        name[at++] = '?';
    }
    for (char *c = name; *c; c++) memset(c, '?', steering_bytes((const uint8_t *)c));
}

wezk_contribution wz_describe_origin(const wz_origin *origin, size_t number)
{
    wezk_contribution described = {.number = (uint32_t)number,
                                   .beacon_exponent = origin->beacon_exponent,
                                   .beacon_length = origin->beacon_length};
    show_name(described.name, origin);
    memcpy(described.beacon, origin->beacon, origin->beacon_length);
    return described;
}

wezk_history *wz_history_create(size_t count)
{
    wezk_history *history = wz_alloc(1, sizeof *history);
    if (!history) return NULL;
    history->count = count;
    history->contributions = wz_alloc(count, sizeof *history->contributions);
    if (history->contributions) return history;
    wz_free(history);
    return NULL;
}

void wezk_history_destroy(wezk_history *history)
{
    if (history) wz_free(history->contributions);
    wz_free(history);
}

void wz_blame_contribution(wz_error *error, const wz_origin *origin, size_t number)
{
    char name[sizeof origin->name + 1], prefix[sizeof name + 64];
    show_name(name, origin);
    snprintf(prefix, sizeof prefix, "contribution %zu%s%s%s", number, *name ? " (" : "", name,
             *name ? ")" : "");
    wz_error_prefix(error, prefix);
}
