/* Threads under the headers' rules. `make check-threads` runs those of the CPU with
 * ThreadSanitizer. */
#include "faults/rounds.h"

static void four_threads_prove_on_the_cpu(void **state)
{
    (void)state;
    prove_on_threads(TEST_CPU, 4, 50);
}

static void no_thread_outlives_a_context_on_the_cpu(void **state)
{
    (void)state;
    assert_no_thread_is_left(TEST_CPU);
}

static void no_thread_outlives_a_context_on_the_gpu(void **state)
{
    (void)state;
    assert_no_thread_is_left(TEST_WIDE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_thread_outlives_a_context_on_the_cpu),
        cmocka_unit_test(no_thread_outlives_a_context_on_the_gpu),
        cmocka_unit_test(four_threads_prove_on_the_cpu),
    };
    return RUN_TESTS(tests);
}
