/* Files of many gigabytes, read and written through callbacks that hold only a few parts. */
#include <stdlib.h>

#include "base/bits.h"
#include "formats/circom/zkey.h"
#include "formats/npy/npy.h"
#include "support/groth16.h"

#define SMALL TEST_DATA "multiplier-bn254"
#define GIB ((uint64_t)1 << 30)

enum { MOST_PARTS = 64, HOLE = 1 << 20 };

/* Zeros, but for its parts. */
typedef struct {
    struct {
        uint64_t offset;
        test_bytes bytes;
    } parts[MOST_PARTS];
    size_t count;
    uint64_t length;
} sparse_file;

/* A long write leaves a hole. */
static bool append(void *user, const void *data, size_t length)
{
    sparse_file *file = user;
    if (length < HOLE) {
        assert_true(file->count < MOST_PARTS);
        file->parts[file->count].offset = file->length;
        file->parts[file->count++].bytes =
            (test_bytes){memcpy(test_alloc(length, 1), data, length), length};
    }
    file->length += length;
    return true;
}

static bool read_sparse(void *user, void *out, uint64_t offset, size_t length)
{
    const sparse_file *file = user;
    memset(out, 0, length);
    for (size_t i = 0; i < file->count; i++) {
        uint64_t start = file->parts[i].offset, from = wz_max(start, offset);
        uint64_t to = wz_min(start + file->parts[i].bytes.length, offset + length);
        if (from < to)
            memcpy((char *)out + (from - offset), file->parts[i].bytes.data + (from - start),
                   (size_t)(to - from));
    }
    return true;
}

static wezk_source source_of(sparse_file *file)
{
    return wezk_source_callback(read_sparse, file, file->length);
}

static void free_sparse(sparse_file *file)
{
    while (file->count > 0) free(file->parts[--file->count].bytes.data);
}

/* A section of `length` bytes that begins with `start`. */
static void append_section(sparse_file *file, uint32_t id, test_bytes start, uint64_t length)
{
    append(file, &id, sizeof id);
    append(file, &length, sizeof length);
    append(file, start.data, start.length);
    file->length += length - start.length;
}

static void assert_described(wezk_context *ctx, sparse_file *file, const char *line)
{
    test_bytes text = {0};
    assert_ok(ctx, wezk_describe(ctx, test_sink(&text), source_of(file)));
    assert_non_null(memmem(text.data, text.length, line, strlen(line)));
    free(text.data);
}

/* One of the small circuit's files, with an unknown section of 5 GiB before its own. */
static void displace(sparse_file *file, const char *name)
{
    enum { COUNT_AT = 8, HEADER_BYTES = 12 };
    test_bytes original = test_load(SMALL, name);
    original.data[COUNT_AT]++;
    append(file, original.data, HEADER_BYTES);
    append_section(file, 77, (test_bytes){original.data, 1}, 5 * GIB);
    append(file, original.data + HEADER_BYTES, original.length - HEADER_BYTES);
    free(original.data);
}

static void sections_may_start_past_4_gib(void **state)
{
    wezk_context *ctx = *state;
    sparse_file zkey = {0}, wtns = {0}, r1cs = {0};
    displace(&zkey, "circuit.zkey");
    displace(&wtns, "witness.wtns");
    displace(&r1cs, "circuit.r1cs");

    test_prover prover = test_prover_load(ctx, SMALL, source_of(&zkey), NULL);
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    test_prover_free(&prover);

    wezk_values witness;
    wezk_circuit *circuit;
    assert_ok(ctx, wezk_witness_load(ctx, &witness, WEZK_BN254, source_of(&wtns)));
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, source_of(&r1cs)));
    assert_ok(ctx, wezk_circuit_check(ctx, circuit, witness.scalars, witness.count));
    wezk_circuit_destroy(circuit);
    wezk_values_destroy(&witness);
    free_sparse(&zkey);
    free_sparse(&wtns);
    free_sparse(&r1cs);
}

static wezk_status read_nothing(const wz_source *source, wz_error *error, void *out,
                                uint64_t offset, size_t length)
{
    (void)source, (void)error, (void)out, (void)offset, (void)length;
    return WEZK_OK;
}

/* 2^27 rows make H 8 GiB, and as many terms take 5.5 GiB. The other queries come after both. */
static void a_key_with_long_sections_is_written_and_read(void **state)
{
    enum { LOG_N = 27 };
    wezk_context *ctx = *state;
    test_bytes original = test_load(SMALL, "circuit.zkey");
    wz_source bytes = wz_source_memory(original.data, original.length);
    wz_key_data key, read;
    assert_ok(ctx, wz_zkey_read(&key, &ctx->error, &bytes));
    key.parts.quotient = wz_snarkjs_quotient(key.parts.curve->fr, LOG_N);
    key.parts.terms = (wz_source){read_nothing, .length = sizeof(wz_term) * wz_pow2(LOG_N)};
    key.parts.queries[WZ_QUERY_H] = (wz_source){read_nothing, .length = 8 * GIB};

    sparse_file file = {0};
    assert_ok(ctx, wz_zkey_write(ctx, wezk_sink_callback(append, &file), &key));
    assert_described(ctx, &file, "domain size: 134217728\nterms in A and B: 134217728\n");

    wz_reader reader;
    uint8_t points[4 * 128];
    assert_ok(ctx, wz_reader_open(&reader, &ctx->error, source_of(&file)));
    assert_ok(ctx, wz_zkey_read(&read, &ctx->error, &reader.source));
    assert_ok(ctx, wz_source_read_all(&read.parts.queries[WZ_QUERY_B2], &ctx->error, NULL, points));
    assert_memory_equal(points, test_section(original, 7).data, sizeof points);
    wz_reader_close(&reader);
    free_sparse(&file);
    free(original.data);
}

/* Each section of a larger ceremony begins with that of a smaller one, so the key is the same. */
static void the_largest_ptau_gives_the_same_key(void **state)
{
    const uint64_t n = wz_pow2(28), g1 = 64, g2 = 128;
    const uint64_t lengths[] = {
        [1] = 44,
        [2] = (2 * n - 1) * g1,
        [3] = n * g2,
        [4] = n * g1,
        [5] = n * g1,
        [6] = g2,
        [7] = HOLE,
        [12] = (4 * n - 1) * g1,
        [13] = (2 * n - 1) * g2,
        [14] = (2 * n - 1) * g1,
        [15] = (2 * n - 1) * g1,
    };
    wezk_context *ctx = *state;
    test_bytes original = test_load(TEST_DATA "ptau", "bn254_8.ptau"), key = {0};
    test_section(original, 1).data[36] = 28;
    sparse_file file = {0};
    append(&file, original.data, 12);
    for (uint32_t id = 0; id < WZ_COUNT(lengths); id++)
        if (lengths[id]) append_section(&file, id, test_section(original, id), lengths[id]);

    wezk_circuit *circuit;
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(SMALL, "circuit.r1cs")));
    assert_ok(ctx, wezk_setup(ctx, test_sink(&key), circuit, source_of(&file)));
    test_assert_file(key, SMALL, "circuit_0000.zkey");
    wezk_circuit_destroy(circuit);
    free_sparse(&file);
    free(original.data);
    free(key.data);
}

static void append_lists(sparse_file *file, const uint32_t counts[5])
{
    test_bytes vkey = test_load(TEST_DATA "bellman", "circuit.vk");
    append(file, vkey.data, vkey.length);
    for (int i = 0; i < 5; i++) {
        append(file, &(uint32_t){__builtin_bswap32(counts[i])}, sizeof *counts);
        file->length += (uint64_t)counts[i] * (i == 4 ? 192 : 96);
    }
    free(vkey.data);
}

static void long_lists_are_found_up_to_the_limit(void **state)
{
    static const struct {
        uint32_t counts[5]; /* of h, l, a, b_g1 and b_g2; ic has 5 */
        const char *words;
    } refused[] = {
        {{3, INT32_MAX - 4}, "claims 2147483648 wires; the limit is 2^31 - 1"},
        {{UINT32_MAX}, "claims 4294967295 points in a list; the limit"},
    };
    wezk_context *ctx = *state;
    sparse_file file = {0};
    append_lists(&file, (uint32_t[]){INT32_MAX, INT32_MAX - 5, 1 << 30, 7, 7});
    assert_described(ctx, &file,
                     "wires: 2147483647\ndomain size: 2147483648\n"
                     "wires in A: 1073741824\nwires in B: 7\n");
    free_sparse(&file);
    for (size_t i = 0; i < WZ_COUNT(refused); i++) {
        wezk_key *key;
        file.length = 0;
        append_lists(&file, refused[i].counts);
        assert_fails(ctx, wezk_key_load(ctx, &key, source_of(&file), NULL), WEZK_ERR_FORMAT,
                     refused[i].words);
        free_sparse(&file);
    }
}

static void a_long_witness_and_a_long_array_are_measured(void **state)
{
    static const char npy_header[] =
        "\x93NUMPY\1\0\x42\0{'descr': '<c8', 'fortran_order': False, 'shape': (4294967297, 2)}";
    wezk_context *ctx = *state;
    test_bytes original = test_load(SMALL, "witness.wtns"), header = test_section(original, 1);
    memcpy(header.data + 36, &(uint32_t){INT32_MAX}, sizeof(uint32_t));
    sparse_file wtns = {0}, array = {0};
    append(&wtns, original.data, 12);
    append_section(&wtns, 2, test_section(original, 2), INT32_MAX * (uint64_t)32);
    append_section(&wtns, 1, header, header.length);
    assert_described(ctx, &wtns, "wires: 2147483647\n");

    wz_reader reader;
    wz_npy npy;
    append(&array, npy_header, sizeof npy_header - 1);
    array.length += 16 * (4 * GIB + 1);
    assert_ok(ctx, wz_reader_open(&reader, &ctx->error, source_of(&array)));
    assert_ok(ctx, wz_npy_open(&npy, &ctx->error, &reader.source));
    assert_int_equal(npy.count, 8 * GIB + 2);
    wz_reader_close(&reader);
    free_sparse(&wtns);
    free_sparse(&array);
    free(original.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(sections_may_start_past_4_gib),
        ON_CPU(a_key_with_long_sections_is_written_and_read),
        ON_CPU(the_largest_ptau_gives_the_same_key),
        ON_CPU(long_lists_are_found_up_to_the_limit),
        ON_CPU(a_long_witness_and_a_long_array_are_measured),
    };
    return RUN_TESTS(tests);
}
