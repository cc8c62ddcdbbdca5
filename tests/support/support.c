#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/os/file.h"
#include "base/os/system.h"
#include "gpu/tiers.h"

static wezk_context *shared[TEST_F64 + 1];

static wezk_context *create(const wezk_options *options, wz_tier tier)
{
    wezk_context *ctx;
    assert_int_equal(wezk_context_create(&ctx, options), WEZK_OK);
    assert_ok(ctx, wezk_tune(ctx, "tier", tier));
    return ctx;
}

wezk_context *test_context(test_engine engine)
{
    /* More threads than a small machine has processors, so that work is really shared out. */
    return create(&(wezk_options){.size = sizeof(wezk_options),
                                  .device = engine == TEST_CPU ? WEZK_DEVICE_CPU : WEZK_DEVICE_GPU,
                                  .threads = 3,
                                  .portable = engine == TEST_PORTABLE},
                  engine == TEST_F64    ? WZ_TIER_F64
                  : engine == TEST_WIDE ? WZ_TIER_WIDE
                                        : 0);
}

wezk_context *test_tuned_context(const wezk_context *like, const char *name, uint32_t value)
{
    wezk_context *ctx = create(&like->options, wz_tuned(&like->tuning, &wz_knob_tier, 0));
    assert_ok(ctx, wezk_tune(ctx, name, value));
    return ctx;
}

wz_gpu *test_gpu(wezk_context *ctx)
{
    wz_gpu *gpu;
    assert_ok(ctx, wz_choose_engine(ctx, &gpu, (wz_estimate){.what = "a test", .needs_gpu = true}));
    return gpu;
}

static int use(void **state, test_engine engine)
{
    if (!shared[engine]) shared[engine] = test_context(engine);
    *state = shared[engine];
    return 0;
}

int test_use_cpu(void **state)
{
    return use(state, TEST_CPU);
}

int test_use_wide(void **state)
{
    return use(state, TEST_WIDE);
}

int test_use_portable(void **state)
{
    return use(state, TEST_PORTABLE);
}

int test_use_f64(void **state)
{
    return use(state, TEST_F64);
}

int test_end(void **state)
{
    (void)state;
    for (size_t i = 0; i < WZ_COUNT(shared); i++) {
        wezk_context_destroy(shared[i]);
        shared[i] = NULL;
    }
    return 0;
}

void test_apply_filter(void)
{
    const char *pattern = getenv("WEZK_TEST_FILTER");
    if (pattern) cmocka_set_test_filter(pattern);
}

static bool needs_gpu(const struct CMUnitTest *test)
{
    return test->setup_func == test_use_wide || test->setup_func == test_use_portable ||
           test->setup_func == test_use_f64;
}

int test_run(const struct CMUnitTest *tests, size_t count)
{
    test_apply_filter();
    const char *gpu = getenv("WEZK_TEST_GPU");
    struct CMUnitTest *chosen = test_alloc(count, sizeof *chosen);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!gpu || strcmp(gpu, "none") != 0 || !needs_gpu(&tests[i])) chosen[kept++] = tests[i];
    int failed = _cmocka_run_group_tests("tests", chosen, kept, NULL, test_end);
    free(chosen);
    return failed;
}

void test_expect(const wezk_context *ctx, wezk_status got, wezk_status expected, const char *words,
                 const char *file, int line)
{
    const char *message = got == WEZK_OK ? "" : wezk_last_error(ctx);
    if (got == expected && (!words || strstr(message, words))) return;
    print_error("expected %s \"%s\"\n but got %s \"%s\"\n", wezk_status_text(expected),
                words ? words : "", wezk_status_text(got), message);
    _fail(file, line);
}

/* A scrambled counter, so that any seed will do. */
uint64_t test_random(uint64_t *state)
{
    uint64_t x = ++*state * 0xd1342543de82ef95;
    for (int round = 0; round < 2; round++) x = (x ^ x >> 29) * 0x2545f4914f6cdd1d;
    return x ^ x >> 32;
}

void test_random_bytes(uint64_t *state, void *out, size_t length)
{
    for (size_t done = 0; done < length; done += 8) {
        uint64_t word = test_random(state);
        memcpy((char *)out + done, &word, wz_min(8, length - done));
    }
}

void *test_alloc(size_t count, size_t size)
{
    void *block = calloc(wz_max(count, 1), size);
    assert_non_null(block);
    return block;
}

void *test_read_file(const char *path, size_t *length)
{
    wz_reader reader;
    wz_error error;
    if (wz_reader_open(&reader, &error, wezk_source_file(path)) != WEZK_OK)
        fail_msg("%s: %s", path, error.message);
    void *data = test_alloc(reader.source.length + 1, 1);
    assert_int_equal(wz_source_read_all(&reader.source, &error, NULL, data), WEZK_OK);
    if (length) *length = reader.source.length;
    wz_reader_close(&reader);
    return data;
}

void test_make_folder(char path[WZ_PATH_SIZE])
{
    uint64_t tag;
    assert_true(wz_system_random(&tag, sizeof tag));
    snprintf(path, WZ_PATH_SIZE, "%s/wezk-test-%016" PRIx64, wz_temporary_folder(), tag);
    assert_true(wz_make_folder(path));
}

void test_remove_folder(const char *path)
{
    wz_node node;
    wz_listing inside = {0};
    assert_true(wz_node_at_link(&node, path));
    assert_true(node.type != WZ_NODE_FOLDER || wz_list_folder(&inside, path, NULL, NULL));
    for (size_t i = 0; i < inside.count; i++) {
        char child[WZ_PATH_SIZE + WZ_NAME_SIZE];
        snprintf(child, sizeof child, "%s/%s", path, inside.names[i]);
        test_remove_folder(child);
    }
    wz_listing_free(&inside);
    assert_true(wz_remove(path));
}
