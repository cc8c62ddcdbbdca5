/* Known answers for the larger keys in WEZK_FIXTURES, Zcash's parameters among them. */
#include <glob.h>
#include <libgen.h>
#include <stdlib.h>

#include "support/groth16.h"

static const char *fixture(const char *name)
{
    const char *folder = getenv("WEZK_FIXTURES");
    assert_non_null(folder);
    return test_path(folder, name);
}

static void known_answers(void **state)
{
    glob_t found;
    assert_int_equal(glob(fixture("*/known_answer.json"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        test_known_answer(*state, dirname(found.gl_pathv[i]));
    globfree(&found);
}

static void sapling_output(void **state)
{
    test_bellman_answer(*state, fixture("bellman"), "sapling-output.params");
}

int main(void)
{
    const struct CMUnitTest tests[] = {ON_ALL(known_answers), ON_ALL(sapling_output)};
    return RUN_TESTS(tests);
}
