/* The target for circuit.wasm. Whatever a module does, the methods that finish must agree on it.
 *
 * An input is either a module, or changes to one of ours: a byte that chooses the circuit, a seed
 * for its inputs, and then edits of three bytes each. Random bytes would seldom get past the field
 * library, which is most of a module and must be intact for the faster methods to run. */
#include "fuzz.h"
#include "witness/calculator.h"

enum { SEED_BYTES = 4, EDIT_BYTES = 3, MAX_SIGNALS = 4, MAX_VALUES = 12 };

static struct {
    const char *folder;
    wezk_signal signals[MAX_SIGNALS];
    test_bytes module;
    size_t own_code; /* where the library ends */
} circuits[] = {
    {"paths-2.2.3-bn128-O1",
     {{"list", NULL, 4}, {"index", NULL, 1}, {"rounds", NULL, 1}, {"small", NULL, 1}}},
    {"loops-2.2.3-bn128-O1",
     {{"list", NULL, 4}, {"index", NULL, 1}, {"turns", NULL, 1}, {"depth", NULL, 1}}},
    {"loops-2.0.3-bn128-O0",
     {{"list", NULL, 4}, {"index", NULL, 1}, {"turns", NULL, 1}, {"depth", NULL, 1}}},
    {"buses-2.2.3-bls12381-O1", {{"paths", NULL, 12}, {"origin", NULL, 2}, {"scale", NULL, 1}}},
};

static const wezk_signal random_signals[MAX_SIGNALS] = {{"x", NULL, 2}};

static void start(void)
{
    for (size_t i = 0; i < WZ_COUNT(circuits); i++) {
        test_bytes file = test_load(test_path("data/witness", circuits[i].folder), "circuit.wasm");
        wz_module module;
        assert_ok(fuzz_ctx, wz_module_decode(fuzz_ctx, &module, file.data, file.length));
        circuits[i].module = file;
        circuits[i].own_code =
            (size_t)(module.functions.items[module.imports + WZ_LIBRARY_FUNCTIONS].code -
                     file.data);
        wz_module_free(&module);
        fuzz_seed(fuzz_copy((uint8_t[1 + SEED_BYTES]){(uint8_t)i}, 1 + SEED_BYTES));
    }
    fuzz_seed(test_load("data/witness/random-2.2.3-bn128-O0", "circuit.wasm"));
}

/* Most edits would leave the code invalid, so new inputs keep few of the old ones. */
static void mutate(test_bytes *file, uint64_t *seed)
{
    if (file->length < 1 + SEED_BYTES || file->data[1] == 'a') return;
    uint8_t edit[EDIT_BYTES];
    test_random_bytes(seed, edit, sizeof edit);
    test_random_bytes(seed, file->data + 1, SEED_BYTES);
    size_t kept = 1 + SEED_BYTES + EDIT_BYTES * fuzz_below(seed, 3);
    kept = wz_min(kept, file->length);
    fuzz_splice(file, kept, file->length - kept, (test_bytes){edit, sizeof edit});
}

/* Give the next instruction's operand, or whatever else is there, a nearby value. */
static void apply_edit(test_bytes module, size_t own_code, const uint8_t *edit)
{
    static const int8_t changes[] = {1, -1, 2, -2, 4, -4, 40, -40};
    size_t at = own_code + (edit[0] | (size_t)edit[1] << 8) % (module.length - own_code);
    while (edit[2] >= 32 && at + 1 < module.length && module.data[at - 1] != WASM_I32_CONST &&
           module.data[at - 1] != (edit[2] & 8 ? WASM_CALL : WASM_LOCAL_GET))
        at++;
    uint8_t *byte = &module.data[at];
    *byte = (uint8_t)((*byte & 0x80) | ((*byte + changes[edit[2] % 8]) & 0x7f));
}

/* The log, and then the witness or the error. */
static test_bytes transcript;

static void note(const void *data, size_t length)
{
    fuzz_splice(&transcript, transcript.length, 0, (test_bytes){(uint8_t *)data, length});
}

static void note_line(void *user, const char *line)
{
    (void)user;
    if (transcript.length < FUZZ_MOST_BYTES) note(line, strlen(line) + 1);
}

/* Leaves no transcript if the method gives up or meets a limit. */
static void compute(const wezk_calculator *calculator, const wezk_signal *signals, size_t count,
                    wz_method method)
{
    wezk_values witness;
    transcript = fuzz_copy("", 1);
    wezk_status status =
        wz_witness_compute_by(fuzz_ctx, &witness, calculator, signals, count, method);
    if (status == WZ_GIVE_UP || status == WEZK_ERR_ARGUMENT) {
        assert_true(status != WZ_GIVE_UP || method != WZ_LITERAL);
        free(transcript.data);
        transcript = (test_bytes){0};
    } else if (fuzz_accepts(status, status == WEZK_ERR_FORMAT ? status : WEZK_ERR_INVALID)) {
        note(witness.scalars, witness.count * sizeof *witness.scalars);
    } else {
        note(wezk_last_error(fuzz_ctx), strlen(wezk_last_error(fuzz_ctx)));
    }
    wezk_values_destroy(&witness);
}

static void compare_methods(const wezk_calculator *calculator, const wezk_signal *named,
                            uint64_t seed, wz_method last)
{
    wezk_scalar values[MAX_SIGNALS][MAX_VALUES];
    wezk_signal signals[MAX_SIGNALS];
    size_t count = 0;
    for (; count < MAX_SIGNALS && named[count].name; count++) {
        signals[count] = (wezk_signal){named[count].name, values[count], named[count].count};
        for (size_t i = 0; i < named[count].count; i++) {
            bool is_any = named[count].count > 1 && fuzz_below(&seed, 2);
            values[count][i] =
                wezk_scalar_from_int(wezk_calculator_curve(calculator),
                                     (int64_t)(test_random(&seed) >> (is_any ? 0 : 62)));
        }
    }
    test_bytes first = {0};
    for (wz_method method = calculator->method; method <= wz_max(last, calculator->method);
         method++) {
        compute(calculator, signals, count, method);
        if (first.data && transcript.data) fuzz_assert_same(first, transcript);
        if (first.data)
            free(transcript.data);
        else
            first = transcript;
    }
    free(first.data);
}

static void run(test_bytes input)
{
    if (input.length < 1 + SEED_BYTES) return;
    bool is_module = input.data[1] == 'a';
    size_t which = input.data[0] % WZ_COUNT(circuits);
    test_bytes original = is_module ? input : circuits[which].module;
    test_bytes module = fuzz_copy(original.data, original.length);
    for (size_t at = 1 + SEED_BYTES; !is_module && at + EDIT_BYTES <= input.length;
         at += EDIT_BYTES)
        apply_edit(module, circuits[which].own_code, input.data + at);

    wezk_calculator *calculator;
    wezk_calculator_options options = {
        .size = sizeof options, .log = note_line, .max_memory = 4 << 20, .max_steps = 1 << 22};
    transcript = (test_bytes){0};
    wezk_status status =
        wz_calculator_create(fuzz_ctx, &calculator, module.data, module.length, &options);
    free(module.data);
    if (!fuzz_accepts(status, status == WEZK_ERR_ARGUMENT ? status : WEZK_ERR_FORMAT)) return;
    compare_methods(calculator, is_module ? random_signals : circuits[which].signals,
                    wz_load32(input.data + 1), fuzz_sometimes(input, 4) ? WZ_LITERAL : WZ_NATIVE);
    wezk_calculator_destroy(calculator);
}

const fuzz_target fuzz_calculator = {"calculator", start, run, mutate};
