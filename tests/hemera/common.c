#include "hemera/common.h"

#include <math.h>

void for_each_profile(wezk_context *ctx, void (*body)(subject *s))
{
    static const char *const files[] = {"data/hemera/hemera-64.json", "data/hemera/hemera-32.json"};
    for (unsigned profile = 0; profile < WZ_COUNT(files); profile++) {
        subject s = {.ctx = ctx, .file = json_load_file(files[profile], 0, NULL), .seed = profile};
        assert_non_null(s.file);
        assert_ok(ctx, wezk_hemera_create(ctx, &s.hemera, (wezk_hemera_profile)profile));
        s.size = wezk_hemera_digest_bytes(s.hemera);
        body(&s);
        for (size_t i = 0; i < s.block_count; i++) free(s.blocks[i]);
        free(s.blocks);
        wezk_hemera_destroy(s.hemera);
        json_decref(s.file);
    }
}

void with_tiny_slices(wezk_context *ctx, void (*body)(subject *s))
{
    wz_tune(&ctx->tuning, &wz_knob_slice_log,
            3); /* No kernel depends on it, so the compiled ones can stay. */
    for_each_profile(ctx, body);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 0);
}

bool testing_large(void)
{
    return getenv("WEZK_TEST_LARGE");
}

static void *resized(void *block, size_t size)
{
    void *larger = realloc(block, size);
    if (!larger) abort();
    return larger;
}

void *keep(subject *s, size_t length)
{
    s->blocks = resized(s->blocks, (s->block_count + 1) * sizeof(void *));
    return s->blocks[s->block_count++] = test_alloc(length, 1);
}

uint8_t *random_bytes(subject *s, size_t length)
{
    uint8_t *data = keep(s, length);
    test_random_bytes(&s->seed, data, length);
    return data;
}

uint8_t *pattern(subject *s, size_t length)
{
    uint8_t *data = keep(s, length);
    for (size_t i = 0; i < length; i++) data[i] = (uint8_t)(i % 251);
    return data;
}

void hash_with(subject *s, void *out, size_t out_length, wezk_hemera_mode mode, const void *key,
               size_t key_length, const void *data, size_t length)
{
    wezk_hemera_hasher *hasher;
    assert_ok(s->ctx, wezk_hemera_hasher_create(s->hemera, &hasher, mode, key, key_length));
    wezk_hemera_hasher_update(hasher, data, length);
    wezk_hemera_hasher_read(hasher, out, out_length);
    wezk_hemera_hasher_destroy(hasher);
}

void leaf_of(subject *s, void *out, const void *data, size_t length, uint64_t counter, bool root)
{
    wezk_hemera_hasher *hasher;
    assert_ok(s->ctx, wezk_hemera_hasher_create(s->hemera, &hasher, WEZK_HEMERA_PLAIN, NULL, 0));
    wezk_hemera_hasher_update(hasher, data, length);
    wezk_hemera_hasher_leaf(hasher, out, counter, root);
    wezk_hemera_hasher_destroy(hasher);
}

static uint64_t mul_add(uint64_t a, uint64_t b, uint64_t c)
{
    return __extension__(uint64_t)(((unsigned __int128)a * b + c) % WZ_GOLDILOCKS);
}

static uint64_t plain_sbox(uint64_t lane, uint64_t constant, uint64_t exponent)
{
    uint64_t x = mul_add(lane, 1, constant), power = 1;
    for (; exponent; exponent /= 2, x = mul_add(x, x, 0))
        if (exponent % 2) power = mul_add(power, x, 0);
    return power;
}

static void plain_layer(const wz_hemera_profile *profile, uint64_t *lanes, bool outer)
{
    uint64_t out[16] = {0};
    for (unsigned i = 0; i < 16; i++) {
        for (unsigned j = 0; j < 16; j++) {
            uint64_t entry = outer ? (uint64_t)profile->matrix[i % 4][j % 4] << (i / 4 == j / 4)
                                   : 1 + (i == j ? profile->diagonal[i] : 0);
            out[i] = mul_add(entry, lanes[j], out[i]);
        }
    }
    memcpy(lanes, out, sizeof out);
}

void plain_permute(const subject *s, uint64_t *lanes)
{
    const wz_hemera_profile *profile = s->hemera->profile;
    const uint64_t *constants = s->hemera->constants;
    uint64_t exponent = profile->partial_sbox == WZ_SBOX_INVERSE ? WZ_GOLDILOCKS - 2 : 7;
    plain_layer(profile, lanes, true);
    for (unsigned round = 0; round < 8; round++) {
        for (unsigned j = 0; round == 4 && j < profile->partial_rounds; j++) {
            lanes[0] = plain_sbox(lanes[0], constants[128 + j], exponent);
            plain_layer(profile, lanes, false);
        }
        for (unsigned i = 0; i < 16; i++)
            lanes[i] = plain_sbox(lanes[i], constants[16 * round + i], 7);
        plain_layer(profile, lanes, true);
    }
}

static void plain_span(subject *s, void *out, const uint8_t *data, size_t length, uint64_t first,
                       bool root)
{
    if (length <= CHUNK) {
        leaf_of(s, out, data, length, first, root);
        return;
    }
    size_t cut = CHUNK;
    while (2 * cut < length) cut *= 2;
    digest left, right;
    plain_span(s, left, data, cut, first, false);
    plain_span(s, right, data + cut, length - cut, first + cut / CHUNK, false);
    wz_hemera_node(s->hemera, out, left, right, root);
}

void plain_root(subject *s, void *out, const uint8_t *data, size_t length)
{
    plain_span(s, out, data, length, 0, true);
}

void run_job(subject *s, const wz_hemera_job *job)
{
    wz_gpu *gpu;
    assert_ok(s->ctx, wz_hemera_begin(s->hemera, &gpu, (wz_hemera_cost){.what = "a test"}));
    assert_ok(s->ctx, wz_hemera_end(s->hemera, gpu, wz_hemera_run(s->hemera, gpu, job, NULL)));
}

wezk_status verify_chunks(subject *s, const wezk_hemera_batch_proof *proof, const uint8_t *data,
                          size_t length, const void *root)
{
    uint8_t *chunks = keep(s, proof->index_count * CHUNK);
    size_t size = 0;
    for (size_t i = 0; i < proof->index_count; i++) {
        size_t start = wz_min(proof->indices[i] * CHUNK, length);
        size_t part = wz_min(length - start, CHUNK);
        memcpy(chunks + size, data + start, part);
        size += part;
    }
    return wezk_hemera_verify_batch(s->hemera, proof, chunks, size, root);
}

bool append_bytes(void *to, const void *data, size_t length)
{
    bytes *out = to;
    if (out->length + length > out->capacity) {
        out->capacity = 2 * (out->length + length);
        out->data = resized(out->data, out->capacity);
    }
    memcpy(out->data + out->length, data, length);
    out->length += length;
    return true;
}

wezk_sink sink_into(bytes *out)
{
    *out = (bytes){test_alloc(1, 1), 0, 1};
    return wezk_sink_callback(append_bytes, out);
}

bool trickle(void *rest, void *out, size_t capacity, size_t *length)
{
    bytes *in = rest;
    *length = wz_min(wz_min(capacity, in->length), 1 + in->length * 7919 % 50021);
    memcpy(out, in->data, *length);
    in->data += *length;
    in->length -= *length;
    return true;
}

json_t *cases(const subject *s, const char *name)
{
    json_t *list = json_object_get(s->file, name);
    assert_true(json_array_size(list) > 0);
    return list;
}

uint64_t number_in(const json_t *c, const char *field)
{
    const json_t *value = json_object_get(c, field);
    assert_true(json_is_integer(value));
    return (uint64_t)json_integer_value(value);
}

const char *text_in(const json_t *c, const char *field)
{
    const char *text = json_string_value(json_object_get(c, field));
    assert_non_null(text);
    return text;
}

bool flag_in(const json_t *c, const char *field)
{
    const json_t *value = json_object_get(c, field);
    assert_true(json_is_boolean(value));
    return json_is_true(value);
}

static size_t unhex(uint8_t *out, const char *text)
{
    const char *colon = strchr(text, ':'), *hex = colon ? colon + 1 : text;
    size_t length = strlen(hex) / 2;
    for (size_t i = 0; i < length; i++)
        out[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return length;
}

uint8_t *bytes_in(subject *s, const json_t *c, const char *field)
{
    const json_t *value = json_object_get(c, field), *item;
    assert_true(json_is_string(value) || json_is_array(value));
    uint8_t *out = keep(s, json_string_length(value) / 2 + json_array_size(value) * s->size);
    if (json_is_string(value)) unhex(out, json_string_value(value));
    size_t done = 0;
    for (EACH(item, value)) done += unhex(out + done, json_string_value(item));
    return out;
}

wezk_source input_of(subject *s, const json_t *c)
{
    size_t length = number_in(c, "len");
    return wezk_source_memory(pattern(s, length), length);
}

uint64_t lane_in(const json_t *c, const char *field)
{
    return strtoull(text_in(c, field), NULL, 16);
}

uint64_t *lanes_in(subject *s, const json_t *c, const char *field)
{
    const json_t *list = json_object_get(c, field);
    assert_true(json_array_size(list) > 0);
    uint64_t *lanes = keep(s, json_array_size(list) * sizeof *lanes);
    for (size_t i = 0; i < json_array_size(list); i++)
        lanes[i] = strtoull(json_string_value(json_array_get(list, i)), NULL, 16);
    return lanes;
}

/* ---- SHA-256 (FIPS 180-4), by which the vectors name long streams ---- */

static uint32_t rotate(uint32_t x, unsigned bits)
{
    return x >> bits | x << (32 - bits);
}

static void sha256_block(uint32_t state[8], const uint32_t k[64], const uint8_t *block)
{
    uint32_t w[64], v[8];
    for (unsigned i = 0; i < 16; i++) w[i] = __builtin_bswap32(wz_load32(block + 4 * i));
    for (unsigned i = 16; i < 64; i++)
        w[i] = w[i - 16] + (rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3) +
               w[i - 7] + (rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10);
    memcpy(v, state, sizeof v);
    for (unsigned i = 0; i < 64; i++) {
        uint32_t t1 = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                      ((v[4] & v[5]) ^ (~v[4] & v[6])) + k[i] + w[i];
        uint32_t t2 = (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) +
                      ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        const uint32_t next[8] = {t1 + t2, v[0], v[1], v[2], v[3] + t1, v[4], v[5], v[6]};
        memcpy(v, next, sizeof v);
    }
    for (unsigned i = 0; i < 8; i++) state[i] += v[i];
}

void sha256(uint8_t out[32], const uint8_t *data, size_t length)
{
    /* The constants are the fractional parts of the primes' square and cube roots. */
    uint32_t state[8], k[64];
    for (unsigned n = 2, found = 0; found < 64; n++) {
        unsigned divisor = 2;
        while (n % divisor) divisor++;
        if (divisor < n) continue;
        if (found < 8) state[found] = (uint32_t)(uint64_t)ldexp(sqrt(n), 32);
        k[found++] = (uint32_t)(uint64_t)ldexp(cbrt(n), 32);
    }

    size_t left = length % 64, padded = left < 56 ? 64 : 128;
    for (size_t done = 0; done + 64 <= length; done += 64) sha256_block(state, k, data + done);
    uint8_t tail[128] = {0};
    memcpy(tail, data + length - left, left);
    tail[left] = 0x80;
    memcpy(tail + padded - 8, &(uint64_t){__builtin_bswap64(8 * (uint64_t)length)}, 8);
    for (size_t done = 0; done < padded; done += 64) sha256_block(state, k, tail + done);
    for (unsigned i = 0; i < 8; i++) state[i] = __builtin_bswap32(state[i]);
    memcpy(out, state, sizeof state);
}
