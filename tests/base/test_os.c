/* What base/os promises on every system. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/os/cache.h"
#include "base/os/draft.h"
#include "base/os/file.h"
#include "base/os/system.h"
#include "base/os/unicode.h"
#include "support/support.h"

/* From three scripts, and one character past 16 bits. */
#define FOREIGN "ключ-鍵-ß-\xf0\x9f\x94\x91"

typedef struct {
    char text[WZ_PATH_SIZE + WZ_NAME_SIZE];
} path;

static char folder[WZ_PATH_SIZE];

static int make_folder(void **state)
{
    (void)state;
    test_make_folder(folder);
    return 0;
}

static int remove_folder(void **state)
{
    (void)state;
    test_remove_folder(folder);
    return 0;
}

static path inside(const char *name)
{
    path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", folder, name);
    return joined;
}

static void write_file(path where, const char *text, wz_access access, bool publish)
{
    wz_draft draft;
    assert_true(wz_draft_open(&draft, where.text, access));
    assert_true(fputs(text, draft.file) >= 0 && wz_draft_sync(&draft));
    char first = '\0';
    size_t got;
    assert_true(wz_read_at(draft.file, &first, &got, 0, 1) && first == *text);
    if (publish) assert_true(wz_draft_publish(&draft));
    wz_draft_close(&draft);
}

static void assert_holds(path where, const char *expected)
{
    char *text = test_read_file(where.text, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_only_name(const char *name)
{
    wz_listing listing;
    assert_true(wz_list_folder(&listing, folder, NULL, NULL));
    assert_int_equal(listing.count, 1);
    assert_string_equal(listing.names[0], name);
    wz_listing_free(&listing);
}

static void a_file_is_replaced_whole_and_byte_for_byte(void **state)
{
    (void)state;
    path file = inside(FOREIGN);
    write_file(file, "never", WZ_ACCESS_USUAL, false);
    assert_false(wz_exists(file.text));
    write_file(file, "old", WZ_ACCESS_USUAL, true);
    write_file(file, "abandoned", WZ_ACCESS_USUAL, false);
    assert_holds(file, "old");
    write_file(file, "a\nb\r\n\x1a.", WZ_ACCESS_USUAL, true);
    assert_holds(file, "a\nb\r\n\x1a.");
    assert_only_name(FOREIGN);
}

static void a_path_may_be_long(void **state)
{
    (void)state;
    char name[600] = "";
    for (int depth = 0; depth < 20; depth++) {
        snprintf(name + strlen(name), sizeof name - strlen(name), "twenty-five-bytes-of-name/");
        assert_true(wz_make_folder(inside(name).text));
    }
    snprintf(name + strlen(name), sizeof name - strlen(name), "../file");
    assert_true(wz_may_write(inside(name).text));
    write_file(inside(name), "deep", WZ_ACCESS_USUAL, true);
    assert_holds(inside(name), "deep");
}

static void assert_private(const char *file)
{
    wz_node node;
    assert_true(wz_node_at(&node, file));
    assert_int_equal(node.access.mode, 0);
}

static void a_private_file_stays_private(void **state)
{
    (void)state;
    path file = inside("file");
    write_file(file, "open", WZ_ACCESS_USUAL, true);
    write_file(file, "secret", WZ_ACCESS_PRIVATE, true);
    assert_private(file.text);
    write_file(file, "in its place", WZ_ACCESS_USUAL, true);
    assert_private(file.text);

    FILE *temporary = wz_open_temporary(file.text);
    assert_non_null(temporary);
    assert_private(file.text);
    assert_true(wz_remove(file.text));
    assert_int_equal(fclose(temporary), 0);
    assert_false(wz_exists(file.text));
}

static void reading_at_an_offset_leaves_the_position(void **state)
{
    (void)state;
    write_file(inside("file"), "0123456789", WZ_ACCESS_USUAL, true);
    FILE *file = wz_open_input(inside("file").text);
    char out[8] = "";
    size_t got;
    assert_true(wz_set_position(file, 2) && wz_read_at(file, out, &got, 7, 5));
    assert_string_equal(out, "789");
    assert_true(wz_read_at(file, out, &got, (uint64_t)1 << 32, 5));
    assert_int_equal(got, 0);
    assert_int_equal(fgetc(file), '2');
    fclose(file);
}

static void a_failure_has_its_cause(void **state)
{
    (void)state;
    assert_null(wz_open_input(inside("none").text));
    assert_int_equal(errno, ENOENT);
    assert_false(wz_may_write(inside("none/file").text));
    assert_int_equal(errno, ENOENT);
    assert_false(wz_may_write(folder));
    assert_int_equal(errno, EISDIR);
    write_file(inside("file"), "", WZ_ACCESS_USUAL, true);
    assert_false(wz_make_folder(inside("file").text));
    assert_int_equal(errno, ENOTDIR);
}

/* Whether case matters is up to the volume, so the files themselves give the answer. */
static void one_place_is_known_before_it_has_a_file(void **state)
{
    (void)state;
    path lower = inside("proof"), upper = inside("PROOF");
    assert_true(wz_same_place(lower.text, inside("./proof").text));
    assert_false(wz_same_place(lower.text, inside("public").text));
    bool foreseen = wz_same_place(lower.text, upper.text);
    write_file(lower, "", WZ_ACCESS_USUAL, true);
    assert_int_equal(foreseen, wz_exists(upper.text));
    assert_int_equal(foreseen, wz_same_place(lower.text, upper.text));
}

static void only_dead_drafts_are_cleared(void **state)
{
    (void)state;
    path dead;
    wz_disposable_path(dead.text, folder, 1);
    write_file(dead, "", WZ_ACCESS_USUAL, true);
    write_file(inside(".wezk-mine.tmp"), "", WZ_ACCESS_USUAL, true);
    wz_clear_dead_drafts(folder);
    assert_only_name(".wezk-mine.tmp");
}

static void the_cache_makes_its_folders(void **state)
{
    (void)state;
    static char setting[WZ_PATH_SIZE + 32];
    char out[8] = "";
    snprintf(setting, sizeof setting, "WEZK_CACHE_DIR=%s/a/b", folder);
    assert_int_equal(putenv(setting), 0);
    wz_cache_write("name", "first", 5);
    wz_cache_write("name", "second", 6);
    assert_int_equal(wz_cache_read(out, sizeof out, "name"), 6);
    assert_string_equal(out, "second");
    assert_private(inside("a/b/name").text);
}

static void conversion_stops_at_a_bad_character(void **state)
{
    (void)state;
    static const struct {
        const char *encoding, *bytes;
        size_t length, good;
    } texts[] = {
        {"UTF-16LE", "\xdf\0\x3d\xd8\x11\xdd\x3d\xd8", 8, 6},
        {"UTF-16BE", "\0\xdf\xd8\x3d\xdd\x11\xd8\x3d\0x", 10, 6},
        {"UTF-16BE", "\0\xdf\xd8\x3d\xdd\x11\xdd\x11\0x", 10, 6},
        {"UTF-32LE", "\xdf\0\0\0\x11\xf5\x01\0\0\xd8\0\0", 12, 8},
        {"UTF-32BE", "\0\0\0\xdf\0\x01\xf5\x11\0\0", 10, 8},
    };
    for (size_t i = 0; i < WZ_COUNT(texts); i++) {
        wz_converter converter;
        char out[32] = "";
        size_t taken;
        assert_true(wz_converter_open(&converter, texts[i].encoding));
        assert_int_equal(wz_convert(converter, out, &taken, texts[i].bytes, texts[i].length), 6);
        assert_memory_equal(out, "ß\xf0\x9f\x94\x91", 6);
        assert_int_equal(taken, texts[i].good);
        wz_converter_close(converter);
    }
}

static void text_is_measured_in_whole_characters(void **state)
{
    (void)state;
    size_t bytes, units;
    assert_true(wz_measure_utf16(&bytes, &units, FOREIGN, 10));
    assert_true(bytes == 16 && units == 9);
    assert_true(wz_measure_utf16(&bytes, &units, FOREIGN, 12));
    assert_true(bytes == 20 && units == 11);
    assert_false(wz_measure_utf16(&bytes, &units, "caf\xe9!", 12));
}

static void the_generator_fills_every_word(void **state)
{
    (void)state;
    uint64_t a[100] = {0}, b[100] = {0};
    assert_true(wz_system_random(a, sizeof a) && wz_system_random(b, sizeof b));
    for (size_t i = 0; i < WZ_COUNT(a); i++) assert_int_not_equal(a[i], b[i]);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_file_is_replaced_whole_and_byte_for_byte),
        IN_FOLDER(a_path_may_be_long),
        IN_FOLDER(a_private_file_stays_private),
        IN_FOLDER(reading_at_an_offset_leaves_the_position),
        IN_FOLDER(a_failure_has_its_cause),
        IN_FOLDER(one_place_is_known_before_it_has_a_file),
        IN_FOLDER(only_dead_drafts_are_cleared),
        IN_FOLDER(the_cache_makes_its_folders),
        cmocka_unit_test(conversion_stops_at_a_bad_character),
        cmocka_unit_test(text_is_measured_in_whole_characters),
        cmocka_unit_test(the_generator_fills_every_word),
    };
    return RUN_TESTS(tests);
}
