/* What the test programs share. They run in tests/, so our own files are under data/. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <wezk/unstable.h>
#include <wezk/wezk.h>

#include "base/os/path.h"
#include "context/context.h"

typedef enum { TEST_CPU, TEST_WIDE, TEST_PORTABLE, TEST_F64 } test_engine;

/* A new context. On a GPU engine its jobs fail, and so the test does, if there is no adapter. */
wezk_context *test_context(test_engine engine);

/* Another on the same engine and tier as `like`, with one tuning value. */
wezk_context *test_tuned_context(const wezk_context *like, const char *name, uint32_t value);

/* The device of a context on a GPU engine, opened if need be. */
wz_gpu *test_gpu(wezk_context *ctx);

/* Entries for a CMUnitTest array that run a test once per engine, with *state a context. The tests
 * of a program share these contexts, so each kernel is compiled once. */
int test_use_cpu(void **state);
int test_use_wide(void **state);
int test_use_portable(void **state);
int test_use_f64(void **state);
#define ON_CPU(test) {#test " (cpu)", test, test_use_cpu}
#define ON_GPU(test)                                                                               \
    {#test " (wide)", test, test_use_wide},                                                        \
    {                                                                                              \
        #test " (portable)", test, test_use_portable                                               \
    }
#define ON_ALL(test) ON_CPU(test), ON_GPU(test)

/* The f64 tier differs from the wide one only in BN254's arithmetic, so few tests need it. */
#define ON_F64(test) {#test " (f64)", test, test_use_f64}
#define ON_WIDE(test) {#test " (wide)", test, test_use_wide}

/* Run an array of tests. A pattern in WEZK_TEST_FILTER, such as "*(wide)", selects among them,
 * and WEZK_TEST_GPU=none leaves out those on a GPU. */
int test_end(void **state);
void test_apply_filter(void);
int test_run(const struct CMUnitTest *tests, size_t count);
#define RUN_TESTS(tests) test_run(tests, sizeof(tests) / sizeof *(tests))

#define assert_ok(ctx, call) test_expect(ctx, call, WEZK_OK, NULL, __FILE__, __LINE__)

/* The call fails with `status`, and its message contains `words`. */
#define assert_fails(ctx, call, status, words)                                                     \
    test_expect(ctx, call, status, words, __FILE__, __LINE__)

void test_expect(const wezk_context *ctx, wezk_status got, wezk_status expected, const char *words,
                 const char *file, int line);

/* Seeded, so that a failure can be repeated. */
uint64_t test_random(uint64_t *state);
void test_random_bytes(uint64_t *state, void *out, size_t length);

/* Zeroed memory for free(); fails the test rather than return NULL. */
void *test_alloc(size_t count, size_t size);

/* A whole file, with a NUL after it, for free(). `length` may be NULL. */
void *test_read_file(const char *path, size_t *length);

/* Make an empty temporary folder; remove it and all that it holds. */
void test_make_folder(char path[WZ_PATH_SIZE]);
void test_remove_folder(const char *path);

#endif
