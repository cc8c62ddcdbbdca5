/* The parts of a ceremony that whole files of a small power do not put to the test. */
#include "base/sha256.h"
#include "ceremony/powers/first_challenge.h"
#include "ceremony/powers/record.h"
#include "common.h"
#include "formats/circom/ptau_ceremony.h"

static void assert_hex(const uint8_t *bytes, const char *hex)
{
    for (; *hex; hex += 2, bytes++)
        assert_int_equal(*bytes, strtoul((char[]){hex[0], hex[1], 0}, NULL, 16));
}

/* The first two are FIPS 180-4's examples. The lengths lie on each side of where padding spills. */
static void sha256_gives_the_known_answers(void **state)
{
    (void)state;
    static const char text[] = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
    uint8_t digest[WZ_SHA256_BYTES], zeros[WEZK_MAX_BEACON_BYTES] = {0};
    wz_sha256(digest, text, 3);
    assert_hex(digest, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    wz_sha256(digest, text, 56);
    assert_hex(digest, "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
    wz_sha256(digest, text, 55);
    assert_hex(digest, "aa353e009edbaebfc6e494c8d847696896cb8b398e0173a4b5c1b636292d87c7");
    wz_sha256(digest, zeros, 64);
    assert_hex(digest, "f5a5fd42d16a20302798ef6ed309979b43003d2320d9f0e8ea9831a92759fb4b");
    wz_sha256(digest, zeros, sizeof zeros);
    assert_hex(digest, "80bd5cb5a9ca35dcdea1d59b5f1778f4114f6215af38004a02a99a1d37383648");
}

static void the_table_has_the_first_challenges(void **state)
{
    (void)state;
    for (const wz_curve *const *curve = wz_curves; *curve; curve++) {
        for (unsigned power = 1; power <= 14; power++) {
            wezk_ceremony_hash expected = wz_no_response(),
                               found = wz_first_challenge(*curve, power);
            wz_blake2b hash = wz_hash_after(&expected);
            for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
                const wz_group *g = wz_list_group(*curve, list);
                for (uint64_t i = 0; i < wz_list_points(list, power); i++)
                    wz_hash_point(&hash, g, g->generator.word);
            }
            wz_blake2b_finish(&hash, expected.bytes);
            assert_memory_equal(&found, &expected, sizeof found);
        }
    }
}

/* snarkjs's hasher, which keeps a block only if the piece does not go on past its end. */
typedef struct {
    uint8_t buffer[128];
    size_t waiting;
} model_hasher;

static void model_piece(model_hasher *model, const uint8_t *bytes, size_t length)
{
    for (size_t step; length > 0; bytes += step, length -= step) {
        model->waiting %= sizeof model->buffer;
        step = (size_t)wz_min(length, sizeof model->buffer - model->waiting);
        if (step == sizeof model->buffer && length > step) continue;
        memcpy(model->buffer + model->waiting, bytes, step);
        model->waiting += step;
    }
}

static void stale_bytes_follow_snarkjs_s_pieces_and_not_our_runs(void **state)
{
    (void)state;
    uint64_t seed = 1;
    static uint8_t bytes[64 * WEZK_MAX_G1_BYTES];
    for (int turn = 0; turn < 500; turn++) {
        const wz_curve *curve = wz_curves[turn % 2];
        wz_snarkjs_pieces pieces = {.bytes = (uint32_t)(192 + test_random(&seed) % 3000),
                                    .encoding = WZ_UNCOMPRESSED};
        wezk_ceremony_hash challenge = {{1}};
        wz_response_hasher hasher;
        model_hasher model = {0};
        wz_response_start(&hasher, &challenge, pieces);
        model_piece(&model, challenge.bytes, sizeof challenge);

        for (wz_power_list list = 0; list < WZ_POWER_LISTS; list++) {
            wz_run run = {.g = wz_list_group(curve, list)};
            size_t total = (size_t)wz_list_points(list, 1 + turn % 5),
                   size = wz_affine_bytes(run.g) / 2;
            test_random_bytes(&seed, bytes, total * size);
            for (size_t at = 0, piece = pieces.bytes / (2 * size); at < total; at += piece)
                model_piece(&model, bytes + at * size, (size_t)wz_min(piece, total - at) * size);
            for (; run.first < total; run.first += run.count) {
                run.count = (size_t)(1 + test_random(&seed) % (total - run.first));
                wz_response_take(&hasher, &run, bytes + run.first * size, total);
            }
        }
        wz_hash_state ours = wz_response_state(&hasher);
        assert_int_equal(ours.waiting, model.waiting);
        assert_memory_equal(ours.block, model.buffer, sizeof model.buffer);
    }
}

static void a_hash_state_counts_past_4_gib(void **state)
{
    (void)state;
    const uint64_t length = 192 * wz_pow2(25) + 96;
    wz_response_hasher hasher = {.hash = {.length = length, .filled = 96}};
    wz_hash_state written = wz_response_state(&hasher);
    assert_int_equal(written.compressed, length - 96);

    wz_blake2b resumed;
    assert_true(wz_response_resume(&resumed, &written, &wz_bn254, 25));
    written.compressed &= UINT32_MAX;
    assert_true(wz_response_resume(&resumed, &written, &wz_bn254, 25));
    assert_int_equal(resumed.length, length);
    written.compressed += 128;
    assert_false(wz_response_resume(&resumed, &written, &wz_bn254, 25));
}

static void assert_name(wezk_context *ctx, size_t letters, const char *given, const char *kept)
{
    char name[128] = "";
    memset(name, 'a', letters);
    snprintf(name + letters, sizeof name - letters, "%s", given);
    wezk_contribution_options options, named = {.size = sizeof named, .name = name};
    wz_origin origin;
    assert_ok(ctx, wz_read_contribution_options(&ctx->error, &options, &origin, &named, false));
    assert_string_equal(wz_describe_origin(&origin, 1).name + letters, kept);
}

static void names_are_cut_where_javascript_cuts_them(void **state)
{
    static const char pair[] = "\xf0\x9f\x94\x91";
    assert_name(*state, 63, "\xc3\xab!", "\xc3\xab");
    assert_name(*state, 62, pair, pair);
    assert_name(*state, 63, pair, "\xef\xbf\xbd");
    assert_name(*state, 64, pair, "");
}

/* The 2020 layout and the usual one are among the files. Here the top block comes twice. */
static void a_repeated_top_block_is_verified_too(void **state)
{
    wezk_context *ctx = *state;
    test_bytes usual = test_load(BN254_DATA, "final.ptau"), section = test_section(usual, 12);
    size_t block = 16 * wz_affine_bytes(wz_bn254.g1), start = (size_t)(section.data - usual.data);
    size_t end = start + section.length;
    test_bytes twice = {test_alloc(usual.length + block, 1), usual.length + block}, once = {0};
    memcpy(twice.data, usual.data, end);
    memcpy(twice.data + end, usual.data + end - block, usual.length - end + block);
    memcpy(twice.data + start - 8, &(uint64_t){section.length + block}, 8);

    assert_ok(ctx, wezk_ptau_verify(ctx, NULL, test_source(twice)));
    assert_ok(ctx, wezk_ptau_convert(ctx, test_sink(&once), test_source(twice)));
    test_assert_file(once, BN254_DATA, "final.ptau");
    memset(twice.data + end, 0, wz_affine_bytes(wz_bn254.g1));
    assert_fails(ctx, wezk_ptau_verify(ctx, NULL, test_source(twice)), WEZK_ERR_INVALID,
                 "section 12");
    free(usual.data);
    free(twice.data);
    free(once.data);
}

static void every_point_of_a_file_is_verified(void **state)
{
    static const uint32_t sections[] = {2, 3, 4, 5, 6, 12, 13, 14, 15};
    wezk_context *ctx = *state;
    test_bytes file = test_load(BN254_DATA, "final_01.ptau");
    for (size_t i = 0; i < WZ_COUNT(sections); i++) {
        const wz_group *g = wz_list_group(&wz_bn254, (wz_power_list)(sections[i] % 10 - 2));
        test_bytes section = test_section(file, sections[i]);
        char name[16];
        snprintf(name, sizeof name, "section %u ", sections[i]);
        for (size_t at = 0, size = wz_affine_bytes(g); at < section.length; at += size) {
            wz_affine point, negated;
            memcpy(&point, section.data + at, size);
            wz_affine_neg(g, negated.word, point.word);
            memcpy(section.data + at, &negated, size);
            assert_fails(ctx, wezk_ptau_verify(ctx, NULL, test_source(file)), WEZK_ERR_INVALID,
                         name);
            memcpy(section.data + at, &point, size);
        }
    }
    free(file.data);
}

/* A file of the largest power, whose sections of points are never read. */
static bool read_huge(void *user, void *out, uint64_t offset, size_t length)
{
    const test_bytes *new_file = user;
    memset(out, 0, length);
    for (wz_power_list list = 0; list <= WZ_POWER_LISTS; list++) {
        uint64_t at = wz_ptau_list_offset(&wz_bn254, 28, list) - 12;
        if (offset != at) continue;
        uint64_t size =
            list == WZ_POWER_LISTS ? 4 : wz_ptau_list_offset(&wz_bn254, 28, list + 1) - at - 24;
        memcpy(out, &(uint32_t){2 + list}, 4);
        memcpy((char *)out + 4, &size, 8);
        return true;
    }
    if (offset < new_file->length)
        memcpy(out, new_file->data + offset, (size_t)wz_min(length, new_file->length - offset));
    return true;
}

static void the_limits_of_power_28_are_named_at_once(void **state)
{
    wezk_context *ctx = *state;
    test_bytes header = test_load(BN254_DATA, "pot0.ptau"), file = {0};
    header.length = 68;
    header.data[60] = header.data[64] = 28;
    wezk_source huge = wezk_source_callback(read_huge, &header,
                                            wz_ptau_list_offset(&wz_bn254, 28, WZ_POWER_LISTS) + 4);
    assert_fails(ctx, wezk_ptau_prepare(ctx, test_sink(&file), huge), WEZK_ERR_FORMAT,
                 "power 28 cannot be prepared on bn254");
    assert_fails(ctx, wezk_ptau_contribute(ctx, test_sink(&file), NULL, huge, NULL),
                 WEZK_ERR_ARGUMENT, "over 2 GiB of it must go to a file");
    free(header.data);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sha256_gives_the_known_answers),
        cmocka_unit_test(the_table_has_the_first_challenges),
        cmocka_unit_test(stale_bytes_follow_snarkjs_s_pieces_and_not_our_runs),
        cmocka_unit_test(a_hash_state_counts_past_4_gib),
        ON_CPU(names_are_cut_where_javascript_cuts_them),
        ON_CPU(a_repeated_top_block_is_verified_too),
        ON_CPU(every_point_of_a_file_is_verified),
        ON_CPU(the_limits_of_power_28_are_named_at_once),
    };
    return RUN_TESTS(tests);
}
