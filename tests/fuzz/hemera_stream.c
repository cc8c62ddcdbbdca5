/* The target for Hemera's streams and outboards. No search finds a digest, so an input is a recipe:
 * it names true data, and the damage to do to it and to its encodings. */
#include "fuzz.h"

typedef struct {
    uint8_t profile, shrink;
    uint16_t length;
} recipe;

typedef struct {
    uint8_t file, kind;
    uint16_t at, from;
    uint8_t bytes[8];
} damage;

enum { DATA, STREAM, OUTBOARD, FILES };
enum { FLIP, OVERWRITE, CUT, INSERT, COPY, KINDS };

static wezk_hemera *profiles[2];
static uint8_t noise[UINT16_MAX];

static void start(void)
{
    /* Windows of eight chunks, so that the longer streams take two. */
    assert_ok(fuzz_ctx, wezk_tune(fuzz_ctx, "slice-log", 3));
    assert_ok(fuzz_ctx, wezk_hemera_create(fuzz_ctx, &profiles[0], WEZK_HEMERA_64));
    assert_ok(fuzz_ctx, wezk_hemera_create(fuzz_ctx, &profiles[1], WEZK_HEMERA_32));
    test_random_bytes(&(uint64_t){1}, noise, sizeof noise);

    static const uint16_t lengths[] = {0, 100, 4096, 4097, 12288, 33000};
    for (size_t i = 0; i < WZ_COUNT(lengths); i++) {
        uint8_t turn = (uint8_t)i;
        struct {
            recipe recipe;
            damage damage;
        } seed = {{turn, 0, lengths[i]}, {turn, turn, turn, 0, {1}}};
        fuzz_seed(fuzz_copy(&seed, sizeof seed.recipe));
        fuzz_seed(fuzz_copy(&seed, sizeof seed));
    }
}

static void harm(test_bytes *file, damage how)
{
    size_t at = how.at % (file->length + 1), left = file->length - at;
    size_t from = how.from % (file->length + 1);
    size_t copied = wz_min(wz_pow2(how.bytes[0] % 13), wz_min(left, file->length - from));
    switch (how.kind % KINDS) {
    case FLIP: file->data[at] ^= how.bytes[0]; break;
    case OVERWRITE: memcpy(file->data + at, how.bytes, wz_min(left, sizeof how.bytes)); break;
    case CUT: file->length = at; break;
    case INSERT: fuzz_splice(file, at, 0, (test_bytes){how.bytes, 1 + from % 8}); break;
    default: memmove(file->data + at, file->data + from, copied);
    }
}

static bool begins_with(test_bytes whole, test_bytes start)
{
    return start.length <= whole.length &&
           (start.length == 0 || memcmp(whole.data, start.data, start.length) == 0);
}

static bool passes(wezk_status status)
{
    return fuzz_accepts(status, status == WEZK_ERR_FORMAT ? status : WEZK_ERR_INVALID);
}

/* Exactly the true encodings pass, whatever follows them, and only true data ever comes out. */
static void judge(wezk_hemera *hemera, const test_bytes *given, const test_bytes *truth,
                  const uint8_t *root)
{
    test_bytes out = {0};
    bool decoded =
        passes(wezk_hemera_decode(hemera, test_sink(&out), test_source(given[STREAM]), root));
    assert_int_equal(decoded, begins_with(given[STREAM], truth[STREAM]));
    assert_true(begins_with(truth[DATA], out));
    if (decoded) fuzz_assert_same(out, truth[DATA]);
    free(out.data);

    bool checked = passes(wezk_hemera_check_outboard(hemera, test_source(given[DATA]),
                                                     test_source(given[OUTBOARD]), root));
    assert_int_equal(checked, begins_with(given[OUTBOARD], truth[OUTBOARD]) &&
                                  begins_with(given[DATA], truth[DATA]) &&
                                  given[DATA].length == truth[DATA].length);
}

static void run(test_bytes input)
{
    recipe plan;
    if (input.length < sizeof plan) return;
    memcpy(&plan, input.data, sizeof plan);
    wezk_hemera *hemera = profiles[plan.profile % 2];
    uint8_t root[WEZK_HEMERA_MAX_DIGEST_BYTES];
    test_bytes truth[FILES] = {fuzz_copy(noise, plan.length >> plan.shrink % 8)}, given[FILES];
    wezk_source data = test_source(truth[DATA]);
    assert_ok(fuzz_ctx, wezk_hemera_encode(hemera, root, test_sink(&truth[STREAM]), data));
    assert_ok(fuzz_ctx, wezk_hemera_outboard(hemera, root, test_sink(&truth[OUTBOARD]), data));

    for (int i = 0; i < FILES; i++) given[i] = fuzz_copy(truth[i].data, truth[i].length);
    for (size_t at = sizeof plan; at + sizeof(damage) <= input.length; at += sizeof(damage)) {
        damage how;
        memcpy(&how, input.data + at, sizeof how);
        harm(&given[how.file % FILES], how);
    }
    judge(hemera, given, truth, root);
    for (int i = 0; i < FILES; i++) {
        free(given[i].data);
        free(truth[i].data);
    }
}

const fuzz_target fuzz_hemera_stream = {"hemera-stream", start, run};
