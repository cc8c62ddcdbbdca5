/* A device's record, and the cache folder that it is kept in. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/file.h"
#include "gpu/record.h"
#include "support/support.h"

static const wezk_adapter card = {.name = "Card", .driver = "1.0", .backend = "Vulkan"};
static char root[WZ_PATH_SIZE];

/* A path under `root`. It lasts until the next call but one. */
static const char *at(const char *path)
{
    static char paths[2][2 * WZ_PATH_SIZE];
    static unsigned turn;
    snprintf(paths[++turn % 2], sizeof paths[0], "%s/%s", root, path);
    return paths[turn % 2];
}

static int start(void **state)
{
    (void)state;
    test_make_folder(root);
    return setenv("WEZK_CACHE_DIR", root, true);
}

static int end(void **state)
{
    (void)state;
    test_remove_folder(root);
    return 0;
}

static size_t count_names(const char *folder)
{
    wz_listing listing;
    assert_true(wz_list_folder(&listing, folder, NULL, NULL));
    size_t count = listing.count;
    wz_listing_free(&listing);
    return count;
}

static void find_only_file(char path[WZ_PATH_SIZE])
{
    wz_listing listing;
    assert_true(wz_list_folder(&listing, root, NULL, NULL));
    assert_int_equal(listing.count, 1);
    snprintf(path, WZ_PATH_SIZE, "%s", at(listing.names[0]));
    wz_listing_free(&listing);
}

static void save(const char *name, uint64_t value)
{
    wz_record record = {0};
    wz_record_set(&record, name, value);
    wz_record_save(&record, &card);
}

/* 0 if there is no such measurement. */
static uint64_t load(const wezk_adapter *adapter, const char *name)
{
    wz_record record = {0};
    wz_record_load(&record, adapter);
    const uint64_t *value = wz_record_find(&record, name);
    return value ? *value : 0;
}

static void put(const char *path, const void *data, size_t length)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

static void measurements_join_those_that_are_there(void **state)
{
    (void)state;
    assert_int_equal(load(&card, "a"), 0);
    save("a", 1);
    save("b", UINT64_MAX);
    save("a", 3);
    assert_int_equal(load(&card, "a"), 3);
    assert_int_equal(load(&card, "b"), UINT64_MAX);
    assert_int_equal(count_names(root), 1);
}

static void the_fullest_record_fits(void **state)
{
    (void)state;
    wezk_adapter wordy = {0};
    memset(wordy.name, 'n', sizeof wordy.name - 1);
    memset(wordy.driver, 'd', sizeof wordy.driver - 1);
    memset(wordy.backend, 'b', sizeof wordy.backend - 1);
    wz_record record = {0}, loaded = {0};
    for (int i = 0; i <= WZ_MAX_MEASUREMENTS; i++) {
        char name[WZ_MEASUREMENT_NAME];
        snprintf(name, sizeof name, "%0*d", WZ_MEASUREMENT_NAME - 1, i);
        wz_record_set(&record, name, UINT64_MAX);
    }
    wz_record_save(&record, &wordy);
    wz_record_load(&loaded, &wordy);
    assert_int_equal(loaded.count, WZ_MAX_MEASUREMENTS);
    assert_memory_equal(&loaded, &record, sizeof record);
}

static void a_record_is_for_one_adapter_and_driver(void **state)
{
    (void)state;
    wezk_adapter others[] = {card, card, card};
    others[0].name[0]++;
    others[1].driver[0]++;
    others[2].backend[0]++;
    save("a", 1);
    for (size_t i = 0; i < 3; i++) assert_int_equal(load(&others[i], "a"), 0);

    /* Nor does it serve under another's file name. */
    char ours[WZ_PATH_SIZE], theirs[WZ_PATH_SIZE];
    size_t length;
    find_only_file(ours);
    char *text = test_read_file(ours, &length);
    assert_non_null(strstr(text, "wezk " WEZK_VERSION " on Card (Vulkan, 1.0)\na 1\n"));
    assert_int_equal(remove(ours), 0);
    wz_record_save(&(wz_record){0}, &others[0]);
    find_only_file(theirs);
    put(theirs, text, length);
    assert_int_equal(load(&others[0], "a"), 0);
    free(text);
}

static void a_damaged_file_is_ignored_and_replaced(void **state)
{
    (void)state;
    char path[WZ_PATH_SIZE];
    size_t length;
    save("a", 12345);
    find_only_file(path);
    char *text = test_read_file(path, &length);
    for (size_t i = 0; i < length; i++) {
        put(path, text, i);
        assert_int_equal(load(&card, "a"), 0);
        text[i] ^= 1;
        put(path, text, length);
        text[i] ^= 1;
        assert_int_equal(load(&card, "a"), 0);
    }
    put(path, text, length);
    assert_int_equal(truncate(path, 1 << 30), 0);
    assert_int_equal(load(&card, "a"), 0);
    save("a", 7);
    assert_int_equal(load(&card, "a"), 7);
    free(text);
}

static void what_is_not_our_file_is_left_alone(void **state)
{
    (void)state;
    char path[WZ_PATH_SIZE];
    wz_node before, after;
    save("a", 1);
    find_only_file(path);
    assert_int_equal(rename(path, at("elsewhere")), 0);
    assert_int_equal(symlink(at("elsewhere"), path), 0);
    for (int kind = 0; kind < 3; kind++) { /* a link, a named pipe, a folder */
        if (kind > 0) assert_int_equal(kind == 1 ? mkfifo(path, 0600) : mkdir(path, 0700), 0);
        assert_true(wz_node_at_link(&before, path));
        assert_int_equal(load(&card, "a"), 0);
        save("a", 2);
        assert_true(wz_node_at_link(&after, path));
        assert_true(wz_same_node(&before, &after) && before.type == after.type);
        assert_int_equal(remove(path), 0);
    }
    assert_int_equal(rename(at("elsewhere"), path), 0);
    assert_int_equal(load(&card, "a"), 1);
}

static void assert_child_succeeds(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void a_cache_that_cannot_be_written_is_harmless(void **state)
{
    (void)state;
    save("a", 1);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 10, .rlim_max = 10});
        save("a", 2);
        _exit(0);
    }
    assert_child_succeeds(child);
    assert_int_equal(load(&card, "a"), 1);

    put(at("file"), "", 0);
    setenv("WEZK_CACHE_DIR", at("file/folder"), true);
    save("a", 3);
    assert_int_equal(load(&card, "a"), 0);
    assert_int_equal(count_names(root), 2);
}

static void the_folder_follows_the_environment(void **state)
{
    (void)state;
    setenv("HOME", root, true);
    setenv("XDG_CACHE_HOME", at("xdg"), true);
    setenv("WEZK_CACHE_DIR", "", true);
    save("a", 1);
    assert_int_equal(count_names(root), 0);

    setenv("WEZK_CACHE_DIR", at("moved/far"), true);
    save("a", 1);
    unsetenv("WEZK_CACHE_DIR");
    save("a", 2);
    setenv("XDG_CACHE_HOME", "relative", true);
    save("a", 3);
    const char *const folders[] = {"moved/far", "xdg/wezk", ".cache/wezk"};
    for (size_t i = 0; i < 3; i++) {
        setenv("WEZK_CACHE_DIR", at(folders[i]), true);
        assert_int_equal(load(&card, "a"), i + 1);
    }
}

static void processes_never_see_half_a_file(void **state)
{
    (void)state;
    pid_t children[4];
    save("first", 1);
    for (size_t i = 0; i < 4; i++) {
        children[i] = fork();
        if (children[i] != 0) continue;
        for (uint64_t turn = 0; turn < 100; turn++) {
            save((char[]){(char)('a' + i), '\0'}, turn << turn % 50);
            if (load(&card, "first") != 1) _exit(1);
        }
        _exit(0);
    }
    for (size_t i = 0; i < 4; i++) assert_child_succeeds(children[i]);
    assert_int_equal(count_names(root), 1);
}

#define IN_A_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, start, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_NEW_FOLDER(measurements_join_those_that_are_there),
        IN_A_NEW_FOLDER(the_fullest_record_fits),
        IN_A_NEW_FOLDER(a_record_is_for_one_adapter_and_driver),
        IN_A_NEW_FOLDER(a_damaged_file_is_ignored_and_replaced),
        IN_A_NEW_FOLDER(what_is_not_our_file_is_left_alone),
        IN_A_NEW_FOLDER(a_cache_that_cannot_be_written_is_harmless),
        IN_A_NEW_FOLDER(the_folder_follows_the_environment),
        IN_A_NEW_FOLDER(processes_never_see_half_a_file),
    };
    return RUN_TESTS(tests);
}
