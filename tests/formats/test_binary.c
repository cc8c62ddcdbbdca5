/* Binary files that are unusual but good, and ones that are damaged. */
#include <stdlib.h>

#include "base/bits.h"
#include "base/blake2b.h"
#include "groth16/key.h"
#include "support/groth16.h"

#define SMALL TEST_DATA "multiplier-bn254"
#define BELLMAN TEST_DATA "bellman"

static wezk_status load_key(wezk_context *ctx, test_bytes bytes)
{
    wezk_key *key;
    wezk_status status = wezk_key_load(ctx, &key, test_source(bytes), NULL);
    wezk_key_destroy(key);
    return status;
}

static wezk_status load_witness(wezk_context *ctx, test_bytes bytes)
{
    wezk_values witness;
    wezk_status status = wezk_witness_load(ctx, &witness, WEZK_BN254, test_source(bytes));
    wezk_values_destroy(&witness);
    return status;
}

static wezk_status load_circuit(wezk_context *ctx, test_bytes bytes)
{
    wezk_circuit *circuit;
    wezk_status status = wezk_circuit_load(ctx, &circuit, test_source(bytes));
    wezk_circuit_destroy(circuit);
    return status;
}

static wezk_status load_with_circuit(wezk_context *ctx, test_bytes bytes, const char *folder)
{
    wezk_circuit *circuit;
    wezk_key *key;
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(folder, "circuit.r1cs")));
    wezk_key_options options = {.size = sizeof options, .circuit = circuit};
    wezk_status status = wezk_key_load(ctx, &key, test_source(bytes), &options);
    wezk_key_destroy(key);
    wezk_circuit_destroy(circuit);
    return status;
}

static wezk_status load_parameters(wezk_context *ctx, test_bytes bytes)
{
    return load_with_circuit(ctx, bytes, BELLMAN);
}

static wezk_status load_ptau(wezk_context *ctx, test_bytes bytes)
{
    wezk_circuit *circuit;
    test_bytes zkey = {0};
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(SMALL, "circuit.r1cs")));
    wezk_status status = wezk_setup(ctx, test_sink(&zkey), circuit, test_source(bytes));
    wezk_circuit_destroy(circuit);
    free(zkey.data);
    return status;
}

typedef struct {
    const char *path;
    wezk_status (*load)(wezk_context *ctx, test_bytes bytes);
} sample;

static const sample zkey = {"multiplier-bn254/circuit.zkey", load_key},
                    wtns = {"multiplier-bn254/witness.wtns", load_witness},
                    r1cs = {"multiplier-bn254/circuit.r1cs", load_circuit},
                    ptau = {"ptau/bn254_8.ptau", load_ptau},
                    parameters = {"bellman/circuit.params", load_parameters};
static const sample *const samples[] = {&zkey, &wtns, &r1cs, &ptau, &parameters};

static void every_truncation_is_refused(void **state)
{
    for (size_t i = 0; i < WZ_COUNT(samples); i++) {
        test_bytes whole = test_load(TEST_DATA, samples[i]->path);
        assert_ok(*state, samples[i]->load(*state, whole));
        for (size_t cut = 1; cut <= whole.length; cut += 1 + whole.length / 3000) {
            /* A block of its own lets a sanitizer see any read past the end. */
            test_bytes part = {test_alloc(whole.length - cut, 1), whole.length - cut};
            memcpy(part.data, whole.data, part.length);
            assert_fails(*state, samples[i]->load(*state, part), WEZK_ERR_FORMAT,
                         part.length >= 96 ? "truncated" : NULL);
            free(part.data);
        }
        free(whole.data);
    }
}

static void random_damage_to_headers_is_survived(void **state)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < WZ_COUNT(samples); i++) {
        test_bytes file = test_load(TEST_DATA, samples[i]->path);
        unsigned refused = 0;
        for (int round = 0; round < 100; round++) {
            uint8_t *byte = file.data + test_random(&seed) % wz_min(file.length, 200), old = *byte;
            *byte ^= (uint8_t)(1 + test_random(&seed) % 255);
            wezk_status status = samples[i]->load(*state, file);
            assert_true(status == WEZK_OK || status == WEZK_ERR_FORMAT);
            refused += status != WEZK_OK;
            *byte = old;
        }
        assert_true(refused > 0);
        free(file.data);
    }
}

static void bad_fields_are_named(void **state)
{
    enum { WHOLE_FILE = 0 };
    static const struct {
        const sample *sample;
        uint32_t section, offset, value;
        const char *words;
    } edits[] = {
        {&zkey, WHOLE_FILE, 4, 3, "version 3"},
        {&zkey, WHOLE_FILE, 8, UINT32_MAX, "claims 4294967295 sections"},
        {&zkey, WHOLE_FILE, 8, 8, "section 9 is missing"},
        {&zkey, WHOLE_FILE, 20, UINT32_MAX, "truncated: section 1"},
        {&zkey, 2, 0, UINT32_MAX, "neither bn254 nor bls12-381"},
        {&zkey, 2, 72, INT32_MAX, "section 5 has 256 bytes"},
        {&zkey, 2, 76, 4, "too few wires"},
        {&zkey, 2, 80, 3, "not a power of 2"},
        {&zkey, 2, 80, 1 << 28, "2^28 rows is not supported on bn254"},
        {&zkey, 4, 0, UINT32_MAX, "section 4 has"},
        {&zkey, 4, 12, 4, "wire 4"},
        {&wtns, 1, 36, INT32_MAX, "section 2 has 128 bytes"},
        {&r1cs, 1, 36, UINT32_MAX, "more than it can hold"},
        {&r1cs, 1, 40, UINT32_MAX, "too few wires"},
        {&r1cs, 1, 60, UINT32_MAX, "more than it can hold"},
        {&r1cs, 1, 60, 2, "truncated"},
        {&r1cs, 1, 60, 0, "more than the 0 constraints"},
        {&r1cs, 2, 0, UINT32_MAX, "constraint 0 runs past"},
        {&r1cs, 2, 4, 4, "constraint 0 uses wire 4"},
        {&r1cs, 2, 36, UINT32_MAX, "not below r"},
        {&ptau, WHOLE_FILE, 8, 7, "not prepared for phase 2"},
        {&ptau, 1, 36, 64, "its power, 64"},
        {&ptau, 1, 36, 9, "section 2 has"},
        {&ptau, 13, 128 * 4, 1, "point 4 of section 13 is not on the curve"},
        {&parameters, WHOLE_FILE, 864, 0, "ic is empty"},
        {&parameters, WHOLE_FILE, 864, UINT32_MAX, "truncated: the list ic"},
        {&parameters, WHOLE_FILE, 868 + 5 * 96 + 4, 0x40, "point 0 of the list h"},
        {&parameters, WHOLE_FILE, 868 + 5 * 96 + 8, 1, "point 0"},
    };
    for (size_t i = 0; i < WZ_COUNT(edits); i++) {
        test_bytes file = test_load(TEST_DATA, edits[i].sample->path);
        test_bytes part = edits[i].section ? test_section(file, edits[i].section) : file;
        memcpy(part.data + edits[i].offset, &edits[i].value, sizeof edits[i].value);
        assert_fails(*state, edits[i].sample->load(*state, file), WEZK_ERR_FORMAT, edits[i].words);
        free(file.data);
    }
}

static void put_section(wezk_sink out, uint32_t id, test_bytes payload)
{
    out.write(out.user, &id, sizeof id);
    out.write(out.user, &(uint64_t){payload.length}, sizeof(uint64_t));
    out.write(out.user, payload.data, payload.length);
}

/* Reversed, with an unknown section, a repeated one and trailing bytes, and without section 10. */
static void sections_come_in_any_order(void **state)
{
    test_bytes original = test_load(SMALL, "circuit.zkey"), odd = {0};
    wezk_sink out = test_sink(&odd);
    out.write(out.user, "zkey\2\0\0\0\13\0\0\0", 12);
    put_section(out, 77, (test_bytes){original.data, 3});
    for (uint32_t id = 9; id >= 1; id--) put_section(out, id, test_section(original, id));
    put_section(out, 5, test_section(original, 6));
    out.write(out.user, "tail", 4);

    test_prover prover = test_prover_load(*state, SMALL, test_source(odd), NULL);
    assert_ok(*state, test_prove(*state, NULL, &prover));
    test_prover_free(&prover);
    free(original.data);
    free(odd.data);
}

static void custom_gates_are_refused(void **state)
{
    test_bytes original = test_load(SMALL, "circuit.r1cs"), file = {0};
    wezk_sink out = test_sink(&file);
    original.data[8]++;
    out.write(out.user, original.data, original.length);
    put_section(out, 5, (test_bytes){(uint8_t[]){1, 0, 0, 0}, 4});
    free(original.data);
    assert_fails(*state, load_circuit(*state, file), WEZK_ERR_FORMAT, "custom gates");
    file.data[file.length - 4] = 0;
    assert_ok(*state, load_circuit(*state, file));
    free(file.data);
}

static void parameters_need_their_own_circuit(void **state)
{
    static const uint8_t all[13] = {255, 255, 255, 255, 255, 255, 255,
                                    255, 255, 255, 255, 255, 255};
    wezk_context *ctx = *state;
    test_bytes file = test_load(BELLMAN, "circuit.params");
    assert_fails(ctx, load_key(ctx, file), WEZK_ERR_ARGUMENT, "hold no constraints");
    assert_fails(ctx, load_with_circuit(ctx, file, SMALL), WEZK_ERR_FORMAT, "circuit for bn254");
    assert_fails(ctx, load_with_circuit(ctx, file, TEST_DATA "unused-bls12381"), WEZK_ERR_FORMAT,
                 "they have 99 wires, but it has 13");

    wezk_key *key;
    wezk_key_options options = {sizeof options, 1, NULL, all, all, 99};
    assert_fails(ctx, wezk_key_load(ctx, &key, test_source(file), &options), WEZK_ERR_FORMAT,
                 "57 wires in B, but it has 99");

    /* A ceremony's record may follow the last list. */
    file.length++;
    assert_ok(ctx, load_parameters(ctx, file));
    free(file.data);
}

/* Large sources are read in pieces of a fixed number of bytes, which cut points in two. */
static void parameters_decode_in_any_pieces(void **state)
{
    wezk_context *ctx = *state;
    wezk_circuit *circuit;
    wezk_key *key;
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(BELLMAN, "circuit.r1cs")));
    wezk_key_options options = {.size = sizeof options, .circuit = circuit};
    assert_ok(ctx, wezk_key_load(ctx, &key, test_file(BELLMAN, "circuit.params"), &options));

    uint64_t seed = 1;
    for (wz_query query = 0; query < WZ_QUERIES; query++) {
        const wz_source *source = &key->parts.queries[query];
        uint8_t *whole = test_alloc(2, source->length), *piece = whole + source->length;
        assert_ok(ctx, wz_source_read(source, &ctx->error, whole, 0, source->length));
        for (int round = 0; round < 50; round++) {
            size_t offset = test_random(&seed) % source->length;
            size_t length = 1 + test_random(&seed) % (source->length - offset);
            assert_ok(ctx, wz_source_read(source, &ctx->error, piece, offset, length));
            assert_memory_equal(piece, whole + offset, length);
        }
        free(whole);
    }
    wezk_key_destroy(key);
    wezk_circuit_destroy(circuit);
}

static void bellman_proofs_are_canonical(void **state)
{
    static const struct {
        size_t offset;
        uint8_t flip;
        const char *words;
    } edits[] = {
        {48, 0x80, "pi_b is not marked as compressed"},
        {144, 0x40, "pi_c is the point at infinity"},
        {96, 0x80, "pi_b has a coordinate that is not below"},
    };
    wezk_context *ctx = *state;
    test_bytes file = test_load(BELLMAN, "proof.bin");
    wezk_proof proof, negated;
    for (size_t i = 0; i < WZ_COUNT(edits); i++) {
        file.data[edits[i].offset] ^= edits[i].flip;
        assert_fails(ctx, wezk_proof_load(ctx, &proof, NULL, test_source(file)), WEZK_ERR_FORMAT,
                     edits[i].words);
        file.data[edits[i].offset] ^= edits[i].flip;
    }
    assert_ok(ctx, wezk_proof_load(ctx, &proof, NULL, test_source(file)));
    file.data[0] ^= 0x20;
    assert_ok(ctx, wezk_proof_load(ctx, &negated, NULL, test_source(file)));
    assert_memory_equal(proof.a, negated.a, 48);
    assert_memory_not_equal(proof.a + 48, negated.a + 48, 48);
    free(file.data);
}

/* "abc" is the example of RFC 7693; the others, from b2sum, end at and just past a block. */
static void blake2b_has_its_known_values(void **state)
{
    (void)state;
    static const uint8_t zeros[129];
    static const struct {
        const void *data;
        size_t length;
        uint64_t first;
    } cases[] = {{"abc", 3, 0xba80a53f981c4d0d},
                 {zeros, 128, 0x865939e120e68054},
                 {zeros, 129, 0xa60edba343e7a693}};
    for (size_t i = 0; i < WZ_COUNT(cases); i++) {
        wz_blake2b hash;
        uint8_t digest[WZ_BLAKE2B_BYTES];
        wz_blake2b_start(&hash);
        wz_blake2b_update(&hash, cases[i].data, cases[i].length);
        wz_blake2b_finish(&hash, digest);
        assert_int_equal(__builtin_bswap64(wz_load64(digest)), cases[i].first);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(every_truncation_is_refused),
        ON_CPU(random_damage_to_headers_is_survived),
        ON_CPU(bad_fields_are_named),
        ON_CPU(sections_come_in_any_order),
        ON_CPU(custom_gates_are_refused),
        ON_CPU(parameters_need_their_own_circuit),
        ON_CPU(parameters_decode_in_any_pieces),
        ON_CPU(bellman_proofs_are_canonical),
        ON_CPU(blake2b_has_its_known_values),
    };
    return RUN_TESTS(tests);
}
