#include "formats/circom/ptau_exchange.h"

#include <inttypes.h>

/* The two files are told apart by the encoding of their points. */
#define CHALLENGE WZ_UNCOMPRESSED
#define RESPONSE WZ_COMPRESSED

static size_t key_bytes(const wz_curve *curve)
{
    return WZ_SECRETS * (2 * wz_affine_bytes(curve->g1) + wz_affine_bytes(curve->g2));
}

/* The power for which such a file has this length, or 0. */
static unsigned power_of(uint64_t length, const wz_curve *curve, wz_encoding kind)
{
    size_t fixed = sizeof(wezk_ceremony_hash) + (kind == RESPONSE ? key_bytes(curve) : 0);
    for (unsigned power = 1; power <= WEZK_MAX_PTAU_POWER; power++)
        if (fixed + wz_powers_bytes(curve, power, kind) == length) return power;
    return 0;
}

static wezk_status refuse_file(wz_error *error, const wz_file *file, const char *wanted)
{
    uint64_t length = file->reader.source.length;
    for (size_t i = 0; wz_curves[i]; i++) {
        for (wz_encoding kind = CHALLENGE; kind <= RESPONSE; kind++) {
            unsigned power = power_of(length, wz_curves[i], kind);
            if (power)
                return wz_fail(error, WEZK_ERR_FORMAT,
                               "expected %s, but this has the size of a %s for %s at power %u",
                               wanted, kind == RESPONSE ? "response" : "challenge",
                               wz_curves[i]->name, power);
        }
    }
    if (file->is.kind != WZ_OTHER_BINARY)
        return wz_fail(error, WEZK_ERR_FORMAT, "expected %s, but this is %s", wanted,
                       file->is.name);
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "expected %s, but none has %" PRIu64 " bytes; was it copied whole?", wanted,
                   length);
}

static wezk_status find_lists(wz_ptau_exchange *exchange, wz_error *error, const wz_source *source,
                              const wz_curve *curve, unsigned power, wz_encoding kind)
{
    static const char *const names[] = {[WZ_TAU_G1] = "tau's list in G1",
                                        [WZ_TAU_G2] = "tau's list in G2",
                                        [WZ_ALPHA_G1] = "alpha's list in G1",
                                        [WZ_BETA_G1] = "beta's list in G1",
                                        [WZ_BETA_G2] = "beta's list in G2"};
    exchange->powers = (wz_powers_of_tau){.curve = curve, .power = power};
    uint64_t offset = sizeof exchange->previous;
    for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
        const wz_group *g = wz_list_group(curve, list);
        uint64_t length = wz_list_points(list, power) * wz_encoded_bytes(g, kind);
        exchange->powers.lists[list] =
            (wz_point_list){.name = names[list],
                            .g = g,
                            .source = wz_source_part(source, offset, length),
                            .encoding = kind,
                            .finite = true};
        offset += length;
    }
    return wz_source_read(source, error, &exchange->previous, 0, sizeof exchange->previous);
}

wezk_status wz_challenge_read(wz_ptau_exchange *challenge, wz_error *error, const wz_file *file,
                              const wz_curve *curve)
{
    const wz_source *source = &file->reader.source;
    unsigned power = power_of(source->length, curve, CHALLENGE);
    if (power) return find_lists(challenge, error, source, curve, power, CHALLENGE);
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a challenge for %s", curve->name);
    return refuse_file(error, file, wanted);
}

static wezk_status read_key(wz_public_key *key, wz_error *error, const wz_source *source,
                            const wz_curve *curve)
{
    wz_cursor cursor;
    wz_source end = wz_source_part(source, source->length - key_bytes(curve), key_bytes(curve));
    wz_cursor_start(&cursor, error, &end);
    for (unsigned i = 0; i < WZ_KEY_POINTS; i++) {
        const wz_group *g = wz_key_group(curve, i);
        uint8_t bytes[WEZK_MAX_G2_BYTES];
        wz_take(&cursor, bytes, wz_affine_bytes(g));
        wz_decode_point(g, wz_key_point(key, i)->word, bytes);
    }
    return cursor.status == WEZK_OK ? wz_check_key_points(error, curve, key) : cursor.status;
}

wezk_status wz_response_read(wz_ptau_exchange *response, wz_error *error, const wz_file *file,
                             const wz_curve *curve, unsigned power)
{
    const wz_source *source = &file->reader.source;
    if (power_of(source->length, curve, RESPONSE) != power) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a response for %s at power %u", curve->name, power);
        return refuse_file(error, file, wanted);
    }
    wezk_status status = read_key(&response->key, error, source, curve);
    return status == WEZK_OK ? find_lists(response, error, source, curve, power, RESPONSE) : status;
}

bool wz_is_response(const wz_source *source)
{
    wz_error ignored;
    wz_public_key key;
    for (size_t i = 0; wz_curves[i]; i++)
        if (power_of(source->length, wz_curves[i], RESPONSE) &&
            read_key(&key, &ignored, source, wz_curves[i]) == WEZK_OK)
            return true;
    return false;
}

void wz_put_response_key(wz_output *output, const wz_curve *curve, const wz_public_key *key)
{
    for (unsigned i = 0; i < WZ_KEY_POINTS; i++) {
        const wz_group *g = wz_key_group(curve, i);
        uint8_t bytes[WEZK_MAX_G2_BYTES];
        wz_encode_point(g, WZ_UNCOMPRESSED, bytes, wz_key_point(key, i)->word);
        wz_put(output, bytes, wz_affine_bytes(g));
    }
}
