/* Each method against circom's own calculator: witnesses, errors and logs. The folders of cases are
 * in data/witness, or in the folder that is the argument. */
#include "cases.h"

/* The literal method takes a hundred times as long as the others. */
enum { LITERAL_CASES = 3 };

static const char *parent = "data/witness";

/* Only these circuits do what a method may give up on, and only for some inputs. */
static bool is_unusual(const char *folder)
{
    return strstr(folder, "/loops-") || strstr(folder, "/buses-");
}

static void check_folder(wezk_context *ctx, const char *folder)
{
    circuit opened;
    circuit_open(ctx, &opened, folder, NULL);
    wz_method fastest = opened.calculator->method;
    bool is_random = strstr(folder, "/random-");
    assert_int_equal(fastest, is_random ? WZ_LITERAL : WZ_SPECIALISED);
    assert_int_equal(wezk_calculator_curve(opened.calculator),
                     strstr(folder, "-bn128-") ? WEZK_BN254 : WEZK_BLS12_381);

    size_t count = json_array_size(opened.cases), by_fastest = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *recorded = json_array_get(opened.cases, i);
        inputs given = inputs_from_json(json_object_get(recorded, "inputs"));
        outcome got = outcome_of(ctx, &opened, &given, ANY_METHOD);
        assert_answer(&got, recorded);
        for (int m = (int)fastest; m <= (i < LITERAL_CASES || is_random ? WZ_LITERAL : WZ_NATIVE);
             m++) {
            got = outcome_of(ctx, &opened, &given, m);
            /* A program leaves it to the next method to say why the inputs are rejected. */
            bool may_give_up = (m != WZ_LITERAL && is_unusual(folder)) ||
                               (m == WZ_SPECIALISED && json_object_get(recorded, "error"));
            if (*got.text || !may_give_up) assert_answer(&got, recorded);
            by_fastest += m == (int)fastest && *got.text;
        }
        inputs_free(&given);
    }
    assert_true(by_fastest >= count / 6);
    circuit_close(&opened);
}

static bool is_built_circuit(const char *name, const void *unused)
{
    (void)unused;
    const char *level = strstr(name, "-O");
    return level && strlen(level) == 3;
}

static void every_method_answers_as_circom_does(void **state)
{
    wz_listing folders;
    assert_true(wz_list_folder(&folders, parent, is_built_circuit, NULL));
    assert_true(folders.count > 0);
    for (size_t i = 0; i < folders.count; i++) {
        char folder[WZ_PATH_SIZE];
        snprintf(folder, sizeof folder, "%s/%s", parent, folders.names[i]);
        print_message("%s\n", folder);
        check_folder(*state, folder);
    }
    wz_listing_free(&folders);
}

int main(int argc, char **argv)
{
    if (argc > 1) parent = argv[1];
    const struct CMUnitTest tests[] = {ON_CPU(every_method_answers_as_circom_does)};
    return RUN_TESTS(tests);
}
