/* No block that the library frees or resizes holds an input. The linker sends those calls here. */
#include <malloc.h>

#include "base/memory.h"
#include "cases.h"
#include "faults/faults.h"

/* One that is small, as it is and as a value of ours, and the low limb of a large one. */
#define SMALL_SECRET 0x1badc0ffee15600d
#define LARGE_SECRET 0xfeedfacecafebeef

static unsigned leaks;

static void inspect(const void *block)
{
    static const uint64_t secrets[] = {SMALL_SECRET, 2 * SMALL_SECRET, LARGE_SECRET};
    for (size_t i = 0; block && i < WZ_COUNT(secrets); i++)
        leaks += memmem(block, malloc_usable_size((void *)block), &secrets[i], 8) != NULL;
}

WRAP(void, free, void *block)
{
    inspect(block);
    real_free(block);
}

WRAP(void *, realloc, void *block, size_t bytes)
{
    inspect(block);
    return real_realloc(block, bytes);
}

static void compute_every_way(wezk_context *ctx, const char *folder, const char *counter,
                              const char *checked)
{
    static wz_scalar list[4] = {{{SMALL_SECRET}}, {{LARGE_SECRET, 1}}, {{LARGE_SECRET, 2}}, {{5}}};
    static wezk_scalar zero, many = {{0xb8, 0x0b}}, tried;
    const wezk_signal signals[] = {{"list", (wezk_scalar *)list, 4},
                                   {"index", &zero, 1},
                                   {counter, &many, 1},
                                   {checked, &tried, 1}};
    wezk_calculator *calculator;
    assert_ok(ctx, wezk_calculator_load(ctx, &calculator, test_file(folder, "circuit.wasm"), NULL));
    for (int turn = 0; turn < 6; turn++) {
        bool fails = turn % 2;
        tried.bytes[0] = fails ? 200 : 2;
        wezk_values witness;
        wezk_status status = wz_witness_compute_by(ctx, &witness, calculator, signals, 4, turn / 2);
        assert_int_equal(status != WEZK_OK, fails);
        wezk_values_destroy(&witness);
    }
    wezk_calculator_destroy(calculator);
}

static void memory_is_wiped_by_every_method(void **state)
{
    /* These make the heap, the stack and the module's memory grow. */
    compute_every_way(*state, PATHS, "rounds", "small");
    compute_every_way(*state, LOOPS, "depth", "turns");
    assert_int_equal(leaks, 0);

    uint64_t *unwiped = wz_alloc(1, sizeof *unwiped);
    assert_non_null(unwiped);
    *unwiped = LARGE_SECRET;
    wz_free(unwiped);
    assert_int_equal(leaks, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ON_CPU(memory_is_wiped_by_every_method)};
    return RUN_TESTS(tests);
}
