/* A program that was built against a release still links and runs: today's headers declare what
 * that release's did, with the same types, values and layouts, and the libraries export it. */
#include <dlfcn.h>

#include <rapidsnark/prover.h>
#include <rapidsnark/verifier.h>

#include "support/support.h"

static void *libraries[2];

static void expect(bool holds, const char *what)
{
    if (!holds) fail_msg("%s has changed since its release", what);
}

static void expect_exported(const char *name)
{
    if (!dlsym(libraries[0], name) && !dlsym(libraries[1], name))
        fail_msg("%s is no longer exported", name);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define SAME_TYPE(a, b) __builtin_types_compatible_p(a, b)
#define VALUE(name, value) expect(name == value, #name)
#define TYPE(name, ...) expect(__builtin_types_compatible_p(name, __VA_ARGS__), #name)
#define SIZE(type, bytes) expect(sizeof(type) == bytes, "the size of " #type)
/* A struct that starts with its own size, or that only the library makes, may get more members. */
#define GROWS(type, bytes) expect(sizeof(type) >= bytes, "the size of " #type)
#define MEMBER(type, name, offset, its_type)                                                       \
    expect(offsetof(type, name) == offset && SAME_TYPE(__typeof__(((type *)0)->name), its_type),   \
           #type "." #name)
#define INLINE(name, result, ...) expect(SAME_TYPE(__typeof__(name), result(__VA_ARGS__)), #name)
#define FUNCTION(name, ...) (INLINE(name, __VA_ARGS__), expect_exported(#name))
/* NOLINTEND(bugprone-macro-parentheses) */

static void release_0_1_0_is_still_served(void **state)
{
    (void)state;
#include "abi/0.1.0.inc"
}

static int open_libraries(void **state)
{
    (void)state;
    libraries[0] = dlopen(WEZK_LIBRARY, RTLD_NOW);
    libraries[1] = dlopen(RAPIDSNARK_LIBRARY, RTLD_NOW);
    return libraries[0] && libraries[1] ? 0 : -1;
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(release_0_1_0_is_still_served)};
    return cmocka_run_group_tests(tests, open_libraries, NULL);
}
