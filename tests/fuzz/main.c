/* libFuzzer's entry points. WEZK_FUZZ names the target, and run.sh sets up its folder. */
#include <stdio.h>

#include "fuzz.h"

wezk_context *fuzz_ctx;
static const fuzz_target *target;

static bool repeat_random(void *user, void *out, size_t length)
{
    (void)user;
    test_random_bytes(&(uint64_t){1}, out, length);
    return true;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static const fuzz_target *const targets[] = {
        &fuzz_zkey,         &fuzz_wtns,
        &fuzz_r1cs,         &fuzz_ptau,
        &fuzz_bellman,      &fuzz_json,
        &fuzz_npy,          &fuzz_hemera_stream,
        &fuzz_hemera_text,  &fuzz_calculator,
        &fuzz_zkey_records, &fuzz_mpcparams,
        &fuzz_powers,       &fuzz_powers_exchange,
    };
    (void)argc, (void)argv;
    const char *name = getenv("WEZK_FUZZ");
    for (size_t i = 0; name && i < WZ_COUNT(targets); i++)
        if (strcmp(name, targets[i]->name) == 0) target = targets[i];
    if (!target) {
        for (size_t i = 0; i < WZ_COUNT(targets); i++) puts(targets[i]->name);
        exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    }

    wezk_options options = {
        .size = sizeof options, .device = WEZK_DEVICE_CPU, .threads = 1, .insecure = true};
    assert_int_equal(wezk_context_create(&fuzz_ctx, &options), WEZK_OK);
    wezk_set_random(fuzz_ctx, repeat_random, NULL);
    target->start();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    target->run((test_bytes){(uint8_t *)data, length});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t capacity, unsigned seed)
{
    uint64_t state = seed;
    if (!target->mutate || fuzz_below(&state, 3) == 0)
        return LLVMFuzzerMutate(data, length, capacity);
    test_bytes file = fuzz_copy(data, length);
    target->mutate(&file, &state);
    length = wz_min(file.length, capacity);
    memcpy(data, file.data, length);
    free(file.data);
    return length;
}
