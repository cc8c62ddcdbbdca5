/* What a calculator says of its circuit, and of signals that are not its inputs. */
#include <stdlib.h>

#include "base/bits.h"
#include "cases.h"
#include "witness/names.h"

static const wezk_scalar values[16] = {{{1}}, {{2}}, {{3}}, {{4}}};

static wezk_calculator *load(wezk_context *ctx, const char *folder, bool recognised)
{
    test_bytes file = test_load(folder, "circuit.wasm");
    /* A number that only the library's square root uses, and no circuit calls that. */
    if (!recognised) *data_at(ctx, file, 864) ^= 1;
    wezk_calculator *calculator;
    assert_ok(ctx, wezk_calculator_load(ctx, &calculator, test_source(file), NULL));
    assert_int_equal(calculator->method == WZ_LITERAL, !recognised);
    free(file.data);
    return calculator;
}

static size_t size_of(wezk_context *ctx, const wezk_calculator *calculator, const char *name)
{
    size_t size;
    assert_ok(ctx, wz_calculator_signal_size(ctx, &size, calculator, name));
    return size;
}

/* `words` is NULL if the signals are right. */
static void expect(wezk_context *ctx, const wezk_calculator *calculator, const char *words,
                   const wezk_signal *signals)
{
    size_t count = 0;
    while (signals[count].name) count++;
    wezk_values witness;
    assert_fails(ctx, wezk_witness_compute(ctx, &witness, calculator, signals, count),
                 words ? WEZK_ERR_FORMAT : WEZK_OK, words);
    assert_int_equal(witness.count, words ? 0 : wezk_calculator_wires(calculator));
    wezk_values_destroy(&witness);
}

#define EXPECT(words, ...) expect(ctx, calculator, words, (const wezk_signal[]){__VA_ARGS__, {0}})
#define ONE(name) {name, values, 1}
#define LIST {"list", values, 4}

static void refuse_wrong_signals(wezk_context *ctx, const char *folder, bool recognised)
{
    wezk_calculator *calculator = load(ctx, folder, recognised);
    assert_int_equal(wezk_calculator_inputs(calculator), 7);
    assert_int_equal(size_of(ctx, calculator, "list"), 4);
    assert_int_equal(size_of(ctx, calculator, "depth"), 1);
    assert_int_equal(size_of(ctx, calculator, "out"), 0);

    EXPECT(NULL, ONE("depth"), ONE("turns"), LIST, ONE("index"));
    EXPECT("Signal Depth not found", LIST, ONE("index"), ONE("turns"), ONE("Depth"));
    EXPECT("Signal a?[2J not found", LIST, ONE("a\x1b[2J"));
    EXPECT(recognised ? "Only 6 out of 7: input signal depth is missing" : "Only 6 out of 7", LIST,
           ONE("index"), ONE("turns"));
    EXPECT(recognised ? "input signal list is missing" : "Only 1 out of 7", ONE("turns"));
    EXPECT("Not enough values for input signal list: it takes 4, not 3", {"list", values, 3});
    EXPECT("Too many values for input signal turns: it takes 1, not 2", LIST, ONE("index"),
           {"turns", values, 2});
    EXPECT("index is given more than once", LIST, ONE("index"), ONE("index"), ONE("turns"));

    wezk_scalar large[4] = {0};
    memcpy(&large[2], wz_bn254_fr.modulus, sizeof *large);
    EXPECT("value 2 of input signal list is not below", {"list", large, 4});
    wezk_calculator_destroy(calculator);
}

static void wrong_signals_are_refused_by_name(void **state)
{
    refuse_wrong_signals(*state, LOOPS, true);
    refuse_wrong_signals(*state, LOOPS, false);
    refuse_wrong_signals(*state, OLD_LOOPS, true);
}

static void an_old_and_unknown_module_checks_its_own_signals(void **state)
{
    wezk_context *ctx = *state;
    wezk_calculator *calculator = load(ctx, OLD_LOOPS, false);
    assert_int_equal(size_of(ctx, calculator, "list"), WZ_UNKNOWN_SIZE);
    EXPECT(NULL, LIST, ONE("index"), ONE("turns"), ONE("depth"));
    EXPECT("Signal Depth not found", LIST, ONE("index"), ONE("turns"), ONE("Depth"));
    EXPECT("Too many signals set, at input signal more", LIST, ONE("index"), ONE("turns"),
           ONE("depth"), ONE("more"));
    wezk_calculator_destroy(calculator);
}

static void a_bus_is_known_whole_and_by_its_fields(void **state)
{
    wezk_context *ctx = *state;
    wezk_calculator *calculator = load(ctx, BUSES, true);
    static const struct {
        const char *name;
        size_t size;
    } sizes[] = {
        {"origin", 2},           {"origin.x", 1},
        {"paths", 12},           {"paths[1].weights", 2},
        {"paths[1]", 0},         {"paths[1].points", 0},
        {"paths[2].weights", 0}, {"paths[0].points[1].y", 1},
    };
    for (size_t i = 0; i < WZ_COUNT(sizes); i++)
        assert_int_equal(size_of(ctx, calculator, sizes[i].name), sizes[i].size);
    EXPECT(NULL, {"origin", values, 2}, {"paths", values, 12}, ONE("scale"));
    EXPECT("origin.y is given more than once", {"origin", values, 2}, {"paths", values, 12},
           ONE("origin.y"));
    EXPECT("input signal origin is missing", {"paths", values, 12}, ONE("scale"));
    EXPECT("input signal origin.x is missing", ONE("origin.y"), {"paths", values, 12},
           ONE("scale"));
    EXPECT("input signal origin.y is missing", ONE("origin.x"), ONE("scale"));
    EXPECT("with 1 value is missing. circuit.wasm does not hold its name, which is on line 13 of",
           {"origin", values, 2}, {"paths[0].weights", values, 2});
    wezk_calculator_destroy(calculator);
}

static void names_are_found_from_their_hashes(void **state)
{
    (void)state;
    static const char *const names[] = {"a", "Zq_9$x", "nullifierHash", "old_root", "pubKeyIndex2"};
    char found[WZ_FOUND_NAME];
    for (size_t i = 0; i < WZ_COUNT(names); i++) {
        assert_true(wz_find_name(found, wz_name_hash(names[i], strlen(names[i])), "", 0));
        assert_string_equal(found, names[i]);
    }
    assert_false(wz_find_name(found, wz_name_hash("qzqzqzq", 7), "", 0));
}

static void null_arguments_are_refused(void **state)
{
    wezk_context *ctx = *state;
    wezk_calculator *calculator = load(ctx, LOOPS, true);
    wezk_values witness;
    const wezk_signal nameless = ONE(NULL), empty = {"index", NULL, 1};
    assert_fails(ctx, wezk_witness_compute(ctx, &witness, NULL, &empty, 1), WEZK_ERR_ARGUMENT,
                 "NULL");
    const wezk_signal *const lists[] = {NULL, &nameless, &empty};
    for (size_t i = 0; i < WZ_COUNT(lists); i++)
        assert_fails(ctx, wezk_witness_compute(ctx, &witness, calculator, lists[i], 1),
                     WEZK_ERR_ARGUMENT, "NULL");
    wezk_calculator_destroy(calculator);
    wezk_calculator_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(wrong_signals_are_refused_by_name),
        ON_CPU(an_old_and_unknown_module_checks_its_own_signals),
        ON_CPU(a_bus_is_known_whole_and_by_its_fields),
        cmocka_unit_test(names_are_found_from_their_hashes),
        ON_CPU(null_arguments_are_refused),
    };
    return RUN_TESTS(tests);
}
