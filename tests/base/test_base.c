/* Threads, sources, sinks and the context. */
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/sink.h"
#include "support/support.h"

enum { THREADS = 5, TASKS = 200 };

typedef struct {
    wz_pool *pool;
    atomic_int runs[TASKS], inside[THREADS], clashes;
} census;

static void count_range(void *user, size_t begin, size_t end)
{
    atomic_fetch_add((atomic_int *)user, (int)(end - begin));
}

static void count_task(void *user, size_t index, unsigned worker)
{
    census *c = user;
    if (atomic_fetch_add(&c->inside[worker], 1) != 0) c->clashes++;
    wz_parallel_ranges(c->pool, 7, 3, count_range, &c->runs[index]);
    atomic_fetch_sub(&c->inside[worker], 1);
}

static void every_task_runs_once_and_may_nest(void **state)
{
    (void)state;
    wz_pool *pool = wz_pool_create(THREADS);
    for (size_t count = 0; count <= TASKS; count++) {
        census c = {pool};
        wz_parallel(pool, count, count_task, &c);
        for (size_t i = 0; i < TASKS; i++) assert_int_equal(c.runs[i], i < count ? 7 : 0);
        assert_int_equal(c.clashes, 0);
    }
    wz_pool_destroy(pool);
}

static wezk_status fail_from_30(void *user, wz_error *error, size_t begin, size_t end)
{
    (void)user, (void)end;
    if (begin == 30) usleep(2000); /* So that later ranges fail sooner. */
    return begin < 30 ? WEZK_OK : wz_fail(error, WEZK_ERR_FORMAT, "range %zu", begin);
}

static void the_earliest_failure_is_reported(void **state)
{
    (void)state;
    wz_pool *pool = wz_pool_create(THREADS);
    wz_error error;
    assert_int_equal(wz_parallel_try(pool, &error, 30, 10, fail_from_30, NULL), WEZK_OK);
    assert_int_equal(wz_parallel_try(pool, &error, 999, 10, fail_from_30, NULL), WEZK_ERR_FORMAT);
    assert_string_equal(error.message, "range 30");
    wz_pool_destroy(pool);
}

static void a_message_is_one_line(void **state)
{
    (void)state;
    wz_error error;
    wz_error_set(&error, "%s", "Validation Error\n\nCaused by: \r\n  Parent device is lost\n");
    assert_string_equal(error.message, "Validation Error Caused by: Parent device is lost");
    wz_error_prefix(&error, "two  \xc3\xa9\033[2J\n");
    assert_string_equal(error.message,
                        "two  \xc3\xa9?[2J?: Validation Error Caused by: Parent device is lost");
}

static void sizes_that_overflow_get_no_memory(void **state)
{
    (void)state;
    assert_null(wz_alloc((uint64_t)1 << 61, 8));
    assert_null(wz_resize(NULL, UINT64_MAX, 1));
}

static void sources_keep_to_their_bounds(void **state)
{
    (void)state;
    int ends[2];
    char path[32], out[4] = "";
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "0123456789", 10), 10);
    close(ends[1]);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);

    wz_reader reader;
    wz_error error;
    assert_int_equal(wz_reader_open(&reader, &error, wezk_source_file(path)), WEZK_OK);
    wz_source part = wz_source_part(&reader.source, 2, 5);
    assert_int_equal(wz_source_read(&part, &error, out, 2, 3), WEZK_OK);
    assert_string_equal(out, "456");
    assert_int_equal(wz_source_read(&part, &error, out, 3, 3), WEZK_ERR_FORMAT);
    assert_int_equal(wz_source_read(&part, &error, out, UINT64_MAX, 2), WEZK_ERR_FORMAT);
    wz_reader_close(&reader);
    close(ends[0]);

    assert_int_equal(wz_reader_open(&reader, &error, wezk_source_file("base")), WEZK_ERR_IO);
    assert_string_equal(error.message, "Is a directory");
    wz_reader_close(&reader);
}

static void write_file(const char *path, const char *text, bool commit)
{
    wz_writer writer;
    wz_error error;
    assert_int_equal(wz_writer_open(&writer, &error, wezk_sink_file(path), WZ_ACCESS_USUAL),
                     WEZK_OK);
    assert_int_equal(wz_writer_write(&writer, &error, text, strlen(text)), WEZK_OK);
    if (commit) assert_int_equal(wz_writer_commit(&writer, &error), WEZK_OK);
    wz_writer_close(&writer);
}

static void assert_holds(const char *path, const char *expected)
{
    char *text = test_read_file(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void a_file_is_replaced_whole_or_not_at_all(void **state)
{
    (void)state;
    char folder[] = "/tmp/wezk-test-XXXXXX", path[64], link[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/file", folder);
    snprintf(link, sizeof link, "%s/link", folder);
    write_file(path, "never", false);
    assert_int_not_equal(access(path, F_OK), 0);
    write_file(path, "old", true);
    write_file(path, "abandoned", false);
    assert_holds(path, "old");

    struct stat info;
    assert_int_equal(chmod(path, 0600) | symlink(path, link), 0);
    write_file(link, "new", true);
    assert_holds(path, "new");
    assert_int_equal(stat(path, &info), 0);
    assert_int_equal(info.st_mode & 0777, 0600);
    /* Only an empty folder can be removed, so no temporary file is left. */
    assert_int_equal(unlink(link) | unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

static void a_secret_stays_in_no_buffer(void **state)
{
    (void)state;
    wz_writer writer;
    wz_error error;
    wz_node node;
    assert_int_equal(
        wz_writer_open(&writer, &error, wezk_sink_file("/tmp/wezk-test-secret"), WZ_ACCESS_PRIVATE),
        WEZK_OK);
    assert_int_equal(wz_writer_write(&writer, &error, "secret", 6), WEZK_OK);
    assert_true(wz_node_of(&node, writer.draft.file));
    assert_int_equal(node.size, 6);
    wz_writer_close(&writer);
}

static void options_of_other_releases_are_read(void **state)
{
    (void)state;
    struct {
        wezk_options known;
        uint64_t later;
    } options = {{sizeof options, WEZK_DEVICE_CPU, .threads = 2}};
    wezk_context *ctx;
    assert_int_equal(wezk_context_create(&ctx, &options.known), WEZK_OK);
    assert_int_equal(wz_pool_threads(ctx->pool), 2);
    wezk_context_destroy(ctx);
    options.later = 1;
    assert_int_equal(wezk_context_create(&ctx, &options.known), WEZK_ERR_ARGUMENT);
    options.known.size = 0;
    assert_int_equal(wezk_context_create(&ctx, &options.known), WEZK_ERR_ARGUMENT);

    options.known.size = offsetof(wezk_options, threads);
    options.known.threads = UINT32_MAX;
    assert_int_equal(wezk_context_create(&ctx, &options.known), WEZK_OK);
    wezk_context_destroy(ctx);
}

static void auto_never_takes_a_software_adapter(void **state)
{
    (void)state;
    wezk_context *ctx;
    const wezk_adapter *const *adapters;
    size_t count;
    wz_gpu *gpu;
    assert_int_equal(wezk_context_create(&ctx, NULL), WEZK_OK);
    assert_ok(ctx, wezk_adapters(ctx, &adapters, &count));
    assert_true(count > 0);
    assert_ok(ctx, wz_choose_engine(ctx, &gpu,
                                    (wz_estimate){.what = "a short job", .cpu_seconds = 0.01}));
    assert_null(gpu);
    assert_ok(ctx,
              wz_choose_engine(ctx, &gpu, (wz_estimate){.what = "a long job", .cpu_seconds = 1e6}));
    assert_int_equal(gpu != NULL, adapters[0]->kind != WEZK_ADAPTER_SOFTWARE);
    wezk_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_and_may_nest),
        cmocka_unit_test(the_earliest_failure_is_reported),
        cmocka_unit_test(a_message_is_one_line),
        cmocka_unit_test(sizes_that_overflow_get_no_memory),
        cmocka_unit_test(sources_keep_to_their_bounds),
        cmocka_unit_test(a_file_is_replaced_whole_or_not_at_all),
        cmocka_unit_test(a_secret_stays_in_no_buffer),
        cmocka_unit_test(options_of_other_releases_are_read),
        cmocka_unit_test(auto_never_takes_a_software_adapter),
    };
    return RUN_TESTS(tests);
}
