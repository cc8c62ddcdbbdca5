/* The exports for the two phases of a ceremony. Each hands back the wezk_contribution that it has
 * made or ended at, or for verifying, all of them. */
#include <string.h>

#include "../exports.h"

/* NOLINTBEGIN(misc-use-internal-linkage) */

_Static_assert(offsetof(wezk_contribution, name) == 260 &&
                   offsetof(wezk_contribution, beacon) == 524,
               "ceremony.js reads a contribution by these offsets");

/* In the order of STEPS in ceremony.js. */
typedef enum {
    PTAU_NEW,
    PTAU_CONTRIBUTE,
    PTAU_RESPOND,
    PTAU_IMPORT,
    PTAU_EXPORT,
    PTAU_PREPARE,
    PTAU_CONVERT,
    PTAU_TRUNCATE,
    ZKEY_NEW,
    ZKEY_CONTRIBUTE,
    ZKEY_RESPOND,
    ZKEY_IMPORT,
    ZKEY_EXPORT
} step;

/* A new key ends with its circuit's hash and a count of no contributions. */
typedef struct {
    wezk_sink out;
    uint8_t bytes[WEZK_CEREMONY_HASH_BYTES + sizeof(uint32_t)];
} key_ending;

static bool write_and_keep_ending(void *user, const void *data, size_t length)
{
    key_ending *ending = user;
    size_t fresh = length < sizeof ending->bytes ? length : sizeof ending->bytes;
    size_t old = sizeof ending->bytes - fresh;
    memmove(ending->bytes, ending->bytes + fresh, old);
    memcpy(ending->bytes + old, (const char *)data + length - fresh, fresh);
    return ending->out.write(ending->out.user, data, length);
}

static wezk_status start_key(wezk_sink out, wezk_contribution *start, wezk_source r1cs,
                             wezk_source ptau)
{
    wezk_circuit *circuit;
    key_ending ending = {.out = out};
    wezk_status status = wezk_circuit_load(ctx, &circuit, r1cs);
    if (status == WEZK_OK)
        status = wezk_setup(ctx, wezk_sink_callback(write_and_keep_ending, &ending), circuit, ptau);
    wezk_circuit_destroy(circuit);
    memcpy(&start->challenge, ending.bytes, sizeof start->challenge);
    return status;
}

static wezk_status take_step(step which, wezk_sink out, wezk_contribution *made, wezk_source in,
                             wezk_source other, wezk_curve curve, uint32_t power,
                             const wezk_contribution_options *options)
{
    switch (which) {
    case PTAU_NEW: return wezk_ptau_new(ctx, out, made, curve, power);
    case PTAU_CONTRIBUTE: return wezk_ptau_contribute(ctx, out, made, in, options);
    case PTAU_RESPOND: return wezk_ptau_respond(ctx, out, made, curve, in, options);
    case PTAU_IMPORT: return wezk_ptau_import_response(ctx, out, made, in, other, options);
    case PTAU_EXPORT: return wezk_ptau_export_challenge(ctx, out, made, in);
    case PTAU_PREPARE: return wezk_ptau_prepare(ctx, out, in);
    case PTAU_CONVERT: return wezk_ptau_convert(ctx, out, in);
    case PTAU_TRUNCATE: return wezk_ptau_truncate(ctx, out, in, power);
    case ZKEY_NEW: return start_key(out, made, in, other);
    case ZKEY_CONTRIBUTE: return wezk_zkey_contribute(ctx, out, made, in, options);
    case ZKEY_RESPOND: return wezk_zkey_respond(ctx, out, made, curve, in, options);
    case ZKEY_IMPORT: return wezk_zkey_import_bellman(ctx, out, made, in, other, options);
    default: return wezk_zkey_export_bellman(ctx, out, in);
    }
}

static wezk_source if_given(void *source)
{
    return source ? from_host(source) : wezk_source_memory(NULL, 0);
}

/* What a step has no use for is zero. */
wezk_status EXPORT(step)(step which, void *out, void *in, void *other, wezk_curve curve,
                         uint32_t power, const char *name, const void *entropy,
                         size_t entropy_length, const void *beacon, size_t beacon_length,
                         uint32_t beacon_exponent, bool no_points, bool insecure)
{
    wezk_contribution made = {0};
    wezk_contribution_options options = {.size = sizeof options,
                                         .name = name,
                                         .entropy = entropy,
                                         .entropy_length = entropy_length,
                                         .beacon = beacon,
                                         .beacon_length = beacon_length,
                                         .beacon_exponent = beacon_exponent,
                                         .no_points = no_points};
    wezk_set_insecure(ctx, insecure);
    wezk_status status = take_step(which, to_host(out), &made, if_given(in), if_given(other), curve,
                                   power, &options);
    wezk_set_insecure(ctx, false);
    host_result(&made, sizeof made);
    return status;
}

wezk_status EXPORT(ptau_power)(void *ptau)
{
    uint32_t power = 0;
    wezk_status status = wezk_ptau_power(ctx, &power, from_host(ptau));
    host_result(&power, sizeof power);
    return status;
}

/* With no key, the powers themselves. With one, `start` is its circuit or its initial key. */
wezk_status EXPORT(verify)(void *ptau, void *key, void *start, bool start_is_circuit)
{
    wezk_history *history = NULL;
    wezk_circuit *circuit = NULL;
    wezk_status status =
        start_is_circuit ? wezk_circuit_load(ctx, &circuit, from_host(start)) : WEZK_OK;
    if (status != WEZK_OK) return status;
    wezk_source powers = from_host(ptau);
    status = !key ? wezk_ptau_verify(ctx, &history, powers)
             : circuit
                 ? wezk_zkey_verify(ctx, &history, circuit, powers, from_host(key))
                 : wezk_zkey_verify_init(ctx, &history, from_host(start), powers, from_host(key));
    for (size_t i = 0; status == WEZK_OK && i < history->count; i++)
        host_result(&history->contributions[i], sizeof *history->contributions);
    wezk_history_destroy(history);
    wezk_circuit_destroy(circuit);
    return status;
}

/* NOLINTEND(misc-use-internal-linkage) */
