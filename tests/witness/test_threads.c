/* One calculator on several threads. `make check-threads` runs this with ThreadSanitizer. */
#include <pthread.h>
#include <stdlib.h>

#include "cases.h"

enum { THREADS = 4, ROUNDS = 50 };

typedef struct {
    pthread_t thread;
    wezk_context *ctx;
    const wezk_calculator *calculator;
    inputs given;
    wezk_values expected;
    wezk_status status;
    unsigned agreed;
} worker;

static void *work(void *user)
{
    worker *w = user;
    for (unsigned round = 0; round < ROUNDS; round++) {
        wezk_values got;
        wezk_status status =
            wezk_witness_compute(w->ctx, &got, w->calculator, w->given.signals, w->given.count);
        w->agreed += status == w->status &&
                     (status != WEZK_OK || memcmp(got.scalars, w->expected.scalars,
                                                  got.count * sizeof *got.scalars) == 0);
        wezk_values_destroy(&got);
    }
    return NULL;
}

static void share(const char *folder)
{
    /* The calculator outlives the context that loads it. */
    wezk_context *loader = test_context(TEST_CPU);
    wezk_calculator *calculator;
    assert_ok(loader,
              wezk_calculator_load(loader, &calculator, test_file(folder, "circuit.wasm"), NULL));
    wezk_context_destroy(loader);

    json_t *cases = json_load_file(test_path(folder, "cases.json"), 0, NULL);
    worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        worker *w = &workers[i];
        *w = (worker){.ctx = test_context(TEST_CPU), .calculator = calculator};
        w->given = inputs_from_json(json_object_get(json_array_get(cases, i), "inputs"));
        w->status = wezk_witness_compute(w->ctx, &w->expected, calculator, w->given.signals,
                                         w->given.count);
    }
    for (worker *w = workers; w < workers + THREADS; w++)
        assert_int_equal(pthread_create(&w->thread, NULL, work, w), 0);
    for (worker *w = workers; w < workers + THREADS; w++) {
        assert_int_equal(pthread_join(w->thread, NULL), 0);
        assert_int_equal(w->agreed, ROUNDS);
        wezk_values_destroy(&w->expected);
        inputs_free(&w->given);
        wezk_context_destroy(w->ctx);
    }
    json_decref(cases);
    wezk_calculator_destroy(calculator);
}

static void threads_share_a_calculator(void **state)
{
    (void)state;
    share(PATHS);
    share(BUSES);
    share(RANDOM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_share_a_calculator)};
    return RUN_TESTS(tests);
}
