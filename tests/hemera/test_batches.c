/* Batches of many shapes, against the streaming hasher, and the arguments that are refused. */
#include "hemera/common.h"

/* Lanes at the edges of every carry, which random ones almost never reach. */
static uint64_t *awkward_lanes(subject *s, size_t count)
{
    static const uint32_t words[] = {0,         1,          2,          0xffff,
                                     0x1000000, 0x80000000, 0xfffffffe, 0xffffffff};
    uint64_t *lanes = keep(s, 8 * count);
    for (size_t i = 0; i < count; i++) {
        uint64_t r = test_random(&s->seed);
        lanes[i] = (uint64_t)words[r % 8] << 32 | words[r / 8 % 8];
    }
    return lanes;
}

SLICED_TEST(permutations_match_the_definition)
{
    enum { COUNT = 203 };
    uint64_t *states = awkward_lanes(s, 16 * COUNT), *expected = keep(s, COUNT * STATE);
    memcpy(expected, states, COUNT * STATE);
    for (size_t i = 0; i < COUNT; i++) plain_permute(s, expected + 16 * i);
    assert_ok(s->ctx,
              wezk_hemera_permute(s->hemera, wezk_to_host(states), wezk_from_host(states), COUNT));
    assert_memory_equal(states, expected, COUNT * STATE);
}

PROFILE_TEST(the_hasher_takes_any_parts)
{
    enum { LENGTH = 700, OUTPUT = 333 };
    uint8_t *data = random_bytes(s, LENGTH), whole[OUTPUT], parts[OUTPUT];
    hash_with(s, whole, OUTPUT, WEZK_HEMERA_KEYED, data, s->size, data, LENGTH);
    for (size_t part = 1; part < 120; part += 5) {
        wezk_hemera_hasher *hasher;
        assert_ok(s->ctx,
                  wezk_hemera_hasher_create(s->hemera, &hasher, WEZK_HEMERA_KEYED, data, s->size));
        for (size_t done = 0; done < LENGTH; done += part) {
            wezk_hemera_hasher_read(hasher, parts, 1); /* Reading leaves the message alone. */
            wezk_hemera_hasher_update(hasher, data + done, wz_min(part, LENGTH - done));
        }
        for (size_t done = 0; done < OUTPUT; done += part)
            wezk_hemera_hasher_read(hasher, parts + done, wz_min(part, OUTPUT - done));
        wezk_hemera_hasher_destroy(hasher);
        assert_memory_equal(parts, whole, OUTPUT);
    }
}

static void check_pieces(subject *s, size_t piece, size_t length, wezk_hemera_mode mode)
{
    size_t count = wz_div_up(length, piece), key_length = mode == WEZK_HEMERA_PLAIN ? 0 : s->size;
    uint8_t *data = random_bytes(s, length + 1) + 1, *key = random_bytes(s, s->size);
    uint8_t *got = keep(s, count * s->size);
    assert_ok(s->ctx, wezk_hemera_hash_pieces(s->hemera, wezk_to_host(got), wezk_from_host(data),
                                              length, piece, mode, key, key_length));
    for (size_t i = 0; i < count; i++) {
        digest expected;
        hash_with(s, expected, s->size, mode, key, key_length, data + i * piece,
                  wz_min(piece, length - i * piece));
        assert_memory_equal(got + i * s->size, expected, s->size);
    }
}

SLICED_TEST(short_pieces_at_any_alignment)
{
    static const size_t sizes[] = {1, 3, 23, 24, 25, 47, 48, 49, 55, 56, 57, 113};
    for (size_t i = 0; i < WZ_COUNT(sizes); i++) {
        check_pieces(s, sizes[i], 10 * sizes[i] + i, WEZK_HEMERA_PLAIN);
        check_pieces(s, sizes[i], 10 * sizes[i] + i, WEZK_HEMERA_KEYED);
    }
    check_pieces(s, 57, 1000, WEZK_HEMERA_DERIVE_KEY);
    check_pieces(s, 57, 1000, WEZK_HEMERA_DERIVE_MATERIAL);
    check_pieces(s, SIZE_MAX, 100, WEZK_HEMERA_PLAIN);
}

/* A GPU takes 256 blocks at a time, so these end on either side of a dispatch, and of a slice. */
SLICED_TEST(long_pieces_are_resumed)
{
    size_t reach = 256 * 56, keyed = reach - s->size % 56;
    check_pieces(s, reach, 2 * reach - 1, WEZK_HEMERA_PLAIN);
    check_pieces(s, keyed, 2 * keyed - 1, WEZK_HEMERA_KEYED);
    check_pieces(s, 33001, 33001 + 14392, WEZK_HEMERA_KEYED);
}

/* The sponge is started as if 4 GiB had gone before, which is far quicker than sending them. */
PROFILE_TEST(lengths_have_64_bits)
{
    uint8_t *data = random_bytes(s, 100);
    wz_sponge sponge = {.length = 56 * wz_pow2(29) - 56};
    digest got, expected, cut;
    wz_hemera_job job = wz_hemera_leaf_job(s->hemera, 100, 100, 0, false);
    job.start = sponge;
    job.in.host = data;
    job.out.host = got;
    run_job(s, &job);
    wz_sponge_absorb(s->hemera, &sponge, data, 100);
    wz_hemera_leaf(s->hemera, expected, &sponge, 0, false);
    assert_memory_equal(got, expected, s->size);
    assert_int_equal((uint32_t)sponge.length, 44);
    sponge.length = 44;
    wz_hemera_leaf(s->hemera, cut, &sponge, 0, false);
    assert_memory_not_equal(got, cut, s->size);
}

PROFILE_TEST(every_leaf_gets_its_flag_and_counter)
{
    enum { COUNT = 4099 };
    uint64_t first = wz_pow2(32) - 2000;
    uint8_t *data = random_bytes(s, 3 * COUNT), *got = keep(s, COUNT * s->size);
    assert_ok(s->ctx, wezk_hemera_leaves(s->hemera, wezk_to_host(got), wezk_from_host(data),
                                         3 * COUNT, 3, first, true));
    for (size_t i = 0; i < COUNT; i++) {
        digest expected;
        leaf_of(s, expected, data + 3 * i, 3, first + i, true);
        assert_memory_equal(got + i * s->size, expected, s->size);
    }
}

static void check_squeeze(subject *s, size_t count, size_t steps)
{
    uint64_t *states = awkward_lanes(s, 16 * count);
    uint8_t *got = keep(s, count * steps * s->size);
    assert_ok(s->ctx, wezk_hemera_squeeze(s->hemera, wezk_to_host(got), wezk_from_host(states),
                                          count, steps));
    for (size_t i = 0; i < count; i++) {
        wz_hemera_state state;
        for (size_t k = 0; k < 16; k++) state.lane[k] = states[16 * i + k] % WZ_GOLDILOCKS;
        for (size_t step = 0; step < steps; step++, got += s->size) {
            assert_memory_equal(got, &state, s->size);
            wz_hemera_permute(s->hemera, &state);
        }
    }
}

SLICED_TEST(squeezes_of_any_length)
{
    check_squeeze(s, 19, 1);
    check_squeeze(s, 19, 3);
    check_squeeze(s, 3, 257);
    check_squeeze(s, 1, 32768 / s->size + 1);
}

/* Leaves, their parents and a permutation in place, all within one buffer. */
SLICED_TEST(calls_chain_on_the_device)
{
    enum { PIECE = 101, COUNT = 44, LENGTH = COUNT * PIECE - 7, LEAVES = 8192, PARENTS = 12288 };
    wezk_hemera *h = s->hemera;
    uint8_t *data = random_bytes(s, LEAVES), *leaves = keep(s, COUNT * s->size);
    size_t size = COUNT / 2 * s->size;
    uint8_t *expected = keep(s, size), *got = keep(s, size);
    for (size_t i = 0; i < COUNT; i++)
        leaf_of(s, leaves + i * s->size, data + 256 + i * PIECE, wz_min(PIECE, LENGTH - i * PIECE),
                i, false);
    for (size_t i = 0; i < COUNT / 2; i++)
        wz_hemera_node(h, expected + i * s->size, leaves + 2 * i * s->size,
                       leaves + (2 * i + 1) * s->size, false);
    for (size_t i = 0; i < 5; i++) wz_hemera_permute(h, (wz_hemera_state *)expected + i);

    wezk_buffer *b;
    assert_ok(s->ctx, wezk_buffer_create(s->ctx, &b, 16384));
    assert_ok(s->ctx, wezk_buffer_write(s->ctx, b, 0, data, LEAVES));
    assert_ok(s->ctx, wezk_hemera_leaves(h, wezk_to_buffer(b, LEAVES), wezk_from_buffer(b, 256),
                                         LENGTH, PIECE, 0, false));
    assert_ok(s->ctx, wezk_hemera_nodes(h, wezk_to_buffer(b, PARENTS), wezk_from_buffer(b, LEAVES),
                                        COUNT / 2, false));
    assert_ok(s->ctx,
              wezk_hemera_permute(h, wezk_to_buffer(b, PARENTS), wezk_from_buffer(b, PARENTS), 5));
    assert_ok(s->ctx, wezk_buffer_read(s->ctx, got, size, b, PARENTS));
    assert_memory_equal(got, expected, size);

    assert_ok(s->ctx, wezk_hemera_root(h, got, wezk_from_buffer(b, 256), 5001));
    plain_root(s, expected, data + 256, 5001);
    assert_memory_equal(got, expected, s->size);
    assert_fails(s->ctx, wezk_hemera_root(h, got, wezk_from_buffer(b, 256), 16384),
                 WEZK_ERR_ARGUMENT, "do not fit");
    wezk_buffer_destroy(b);
}

/* More than the 128 MiB of a default binding, and more than 65535 workgroups. */
PROFILE_TEST(huge_batches_are_split)
{
    enum { PERIOD = 251 };
    size_t count = 65535 * 64 + 1;
    uint8_t *states = keep(s, count * STATE), *cycle = random_bytes(s, PERIOD * STATE);
    for (size_t i = 0; i < count; i++)
        memcpy(states + i * STATE, cycle + i % PERIOD * STATE, STATE);
    assert_ok(s->ctx,
              wezk_hemera_permute(s->hemera, wezk_to_host(states), wezk_from_host(states), count));
    for (size_t i = 0; i < PERIOD; i++) wz_hemera_permute(s->hemera, (wz_hemera_state *)cycle + i);
    for (size_t i = 0; i < count; i++)
        assert_memory_equal(states + i * STATE, cycle + i % PERIOD * STATE, STATE);
}

/* Pairs from the host and digests back to it, each over 128 MiB in hemera-64. */
PROFILE_TEST(huge_levels_are_split)
{
    size_t count = (1 << 21) + 1;
    uint8_t *pairs = random_bytes(s, 2 * count * s->size), *got = keep(s, count * s->size);
    assert_ok(s->ctx,
              wezk_hemera_nodes(s->hemera, wezk_to_host(got), wezk_from_host(pairs), count, false));
    for (size_t i = 0; i < count; i += 64) {
        digest expected;
        const uint8_t *left = pairs + 2 * i * s->size;
        wz_hemera_node(s->hemera, expected, left, left + s->size, false);
        assert_memory_equal(got + i * s->size, expected, s->size);
    }
}

PROFILE_TEST(bad_arguments_are_refused)
{
    wezk_context *ctx = s->ctx;
    wezk_hemera *h = s->hemera, *other;
    uint8_t *data = keep(s, 1024);
    wezk_input in = wezk_from_host(data);
    wezk_output out = wezk_to_host(data + 512), nowhere = wezk_to_host(NULL);
    const wezk_status bad = WEZK_ERR_ARGUMENT;
    assert_fails(ctx, wezk_hemera_create(ctx, &other, 2 + h->id), bad, "no Hemera profile");
    assert_fails(ctx, wezk_hemera_leaves(h, out, in, 10, 0, 0, false), bad, "piece size is 0");
    assert_fails(ctx, wezk_hemera_hash_pieces(h, out, in, 9, 9, WEZK_HEMERA_KEYED, data, 7), bad,
                 "not 7");
    assert_fails(ctx, wezk_hemera_hash_pieces(h, out, in, 9, 9, WEZK_HEMERA_PLAIN, data, 7), bad,
                 "must have 0 bytes");
    assert_fails(ctx, wezk_hemera_hash_pieces(h, out, in, 9, 9, WEZK_HEMERA_DERIVE_KEY, NULL, 7),
                 bad, "key is NULL");
    assert_fails(ctx, wezk_hemera_permute(h, nowhere, in, 1), bad, "output is NULL");
    assert_fails(ctx, wezk_hemera_permute(h, out, in, 5), bad, "overlaps");
    assert_fails(ctx, wezk_hemera_permute(h, out, in, wz_pow2(57) + 1), bad, "cannot fit");
    assert_fails(ctx, wezk_hemera_squeeze(h, out, in, 1, wz_pow2(59) + 1), bad, "cannot fit");
    assert_fails(ctx, wezk_hemera_root(h, data, wezk_from_host(NULL), 1), bad, "data is NULL");
    assert_fails(ctx, wezk_hemera_root_of_source(h, data, wezk_source_file("data/absent")),
                 WEZK_ERR_IO, "data/absent: No such file");

    bool verdict = true;
    wezk_hemera_sparse *tree;
    assert_fails(ctx, wezk_hemera_verify(h, &verdict, &(wezk_hemera_claim){0}, 1), bad, "claim 0");
    assert_false(verdict);
    assert_fails(ctx, wezk_hemera_sparse_create(h, &tree, 0), bad, "from 1 to 256");
    assert_fails(ctx, wezk_hemera_sparse_verify(h, NULL, NULL, 0, 257), bad, "from 1 to 256");

    assert_ok(ctx, wezk_hemera_sparse_create(h, &tree, 8));
    assert_fails(ctx, wezk_hemera_sparse_prove(tree, &(wezk_hemera_sparse_proof){0}, data, NULL),
                 bad, "NULL");
    wezk_hemera_sparse_destroy(tree);

    assert_ok(ctx, wezk_hemera_leaves(h, nowhere, wezk_from_host(NULL), 0, 1, 0, false));
    assert_ok(ctx, wezk_hemera_squeeze(h, nowhere, in, 1, 0));
    assert_ok(ctx, wezk_hemera_nodes(h, nowhere, wezk_from_host(NULL), 0, false));
    assert_ok(ctx, wezk_hemera_verify(h, NULL, NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_ALL(permutations_match_the_definition),
        ON_CPU(the_hasher_takes_any_parts),
        ON_ALL(short_pieces_at_any_alignment),
        ON_ALL(long_pieces_are_resumed),
        ON_ALL(lengths_have_64_bits),
        ON_ALL(every_leaf_gets_its_flag_and_counter),
        ON_ALL(squeezes_of_any_length),
        ON_GPU(calls_chain_on_the_device),
        ON_ALL(bad_arguments_are_refused),
    };
    const struct CMUnitTest large[] = {ON_ALL(huge_batches_are_split),
                                       ON_GPU(huge_levels_are_split)};
    return RUN_TESTS(tests) + (testing_large() ? RUN_TESTS(large) : 0);
}
