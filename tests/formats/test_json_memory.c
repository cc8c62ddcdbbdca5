/* JSON when memory runs out in the middle of a string. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json/parse.h"
#include "support/support.h"

enum { LARGEST_BLOCK = 4096, TEXT_BYTES = 1 << 19 };

static size_t refusals;

static void *allocate_little(size_t size)
{
    if (size <= LARGEST_BLOCK) return malloc(size);
    refusals++;
    errno = ENOMEM;
    return NULL;
}

static void parsing_stops_at_once(void **state)
{
    (void)state;
    static char text[TEXT_BYTES];
    memset(text, '1', sizeof text);
    text[0] = '[';
    text[sizeof text - 1] = ']';
    wz_source source = wz_source_memory(text, sizeof text);
    wz_error error;
    json_t *root;
    json_set_alloc_funcs(allocate_little, free);
    assert_int_equal(wz_json_parse(&error, &root, &source, (wz_json_limits){.what = "a test"}),
                     WEZK_ERR_MEMORY);
    assert_null(root);
    /* Jansson asks once for each character of the piece that it already has. */
    assert_uint_in_range(refusals, 1, TEXT_BYTES / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(parsing_stops_at_once)};
    return RUN_TESTS(tests);
}
