/* The target for bellman's parameters, verifying keys and proofs. */
#include "fuzz.h"

#define FOLDER TEST_DATA "bellman"

enum { FIXED_BYTES = 864, COUNT_BYTES = 4, G1_BYTES = 96, G2_BYTES = 192 };
enum { IC, H, L, A, B1, B2, LISTS };

static wezk_circuit *multiplier;

typedef struct {
    size_t at, count, size; /* `at` is 0 if the file ends too soon */
} list;

static list find_list(test_bytes file, unsigned which)
{
    list found = {FIXED_BYTES};
    for (unsigned i = 0; i <= which; i++) {
        found.at += found.count * found.size + COUNT_BYTES;
        if (found.at > file.length) return (list){0};
        found.count = __builtin_bswap32(wz_load32(file.data + found.at - COUNT_BYTES));
        found.size = i == B2 ? G2_BYTES : G1_BYTES;
        if (found.count > (file.length - found.at) / found.size) return (list){0};
    }
    return found;
}

static void resize_list(test_bytes *file, unsigned which, uint32_t count)
{
    list old = find_list(*file, which);
    if (!old.at) return;
    fuzz_stretch(file, old.at, old.count * old.size, count * old.size);
    memcpy(file->data + old.at - COUNT_BYTES, &(uint32_t){__builtin_bswap32(count)}, COUNT_BYTES);
}

static void mutate(test_bytes *file, uint64_t *seed)
{
    unsigned which = (unsigned)fuzz_below(seed, LISTS);
    list chosen = find_list(*file, which);
    if (!chosen.at) {
        fuzz_mutate_item(*file, G1_BYTES / 2, seed);
    } else if (fuzz_below(seed, 4) == 0) {
        fuzz_mutate_item((test_bytes){file->data, FIXED_BYTES}, G1_BYTES, seed);
    } else if (fuzz_below(seed, 3) == 0) {
        test_bytes points = {file->data + chosen.at, chosen.count * chosen.size};
        fuzz_mutate_item(points, chosen.size, seed);
    } else {
        uint32_t count = (uint32_t)fuzz_below(seed, 9);
        resize_list(file, which, count);
        if (which == B1) resize_list(file, B2, count);
    }
}

static void start(void)
{
    static const uint32_t multiplier_counts[LISTS] = {2, 3, 2, 3, 1, 1};
    multiplier = fuzz_multiplier(WEZK_BLS12_381);
    test_bytes parameters = test_load(FOLDER, "circuit.params");
    for (unsigned i = 0; i < LISTS; i++) resize_list(&parameters, i, multiplier_counts[i]);

    wezk_key *key;
    wezk_key_options options = {.size = sizeof options, .circuit = multiplier};
    assert_ok(fuzz_ctx, wezk_key_load(fuzz_ctx, &key, test_source(parameters), &options));
    wezk_key_destroy(key);
    fuzz_seed(parameters);
    fuzz_seed(test_load(FOLDER, "circuit.vk"));
    fuzz_seed(test_load(FOLDER, "proof.bin"));
}

/* A bitmap with the first `count` wires in it, for free(). */
static uint8_t *density(size_t wires, size_t count)
{
    uint8_t *bits = test_alloc(wires / 8 + 1, 1);
    for (size_t i = 0; i < wz_min(count, wires); i++) bits[i / 8] |= (uint8_t)(1 << i % 8);
    return bits;
}

static void load_and_prove(test_bytes input, const wezk_key_options *options)
{
    wezk_key *key;
    if (!fuzz_accepts(wezk_key_load(fuzz_ctx, &key, test_source(input), options), WEZK_ERR_FORMAT))
        return;
    wezk_proof proof;
    size_t wires = wezk_key_wires(key), rows = wezk_vkey_publics(wezk_key_vkey(key)) + 1;
    wezk_scalar *values = fuzz_witness(wires);
    wezk_status status = options->circuit ? wezk_prove(fuzz_ctx, &proof, key, values, wires)
                                          : wezk_prove_rows(fuzz_ctx, &proof, key, values, wires,
                                                            values, values, rows);
    bool rows_fit = rows <= find_list(input, H).count + 1;
    fuzz_accepts(status, rows_fit ? WEZK_ERR_INVALID : WEZK_ERR_ARGUMENT);
    free(values);
    wezk_key_destroy(key);
}

static void run_parameters(test_bytes input)
{
    size_t wires = find_list(input, IC).count + find_list(input, L).count;
    uint8_t *a = density(wires, find_list(input, A).count);
    uint8_t *b = density(wires, find_list(input, B1).count);
    const wezk_circuit *circuit = fuzz_sometimes(input, 2) ? multiplier : NULL;
    load_and_prove(input, &(wezk_key_options){sizeof(wezk_key_options), 1, circuit, a, b, wires});
    free(a);
    free(b);
}

static void run(test_bytes input)
{
    run_parameters(input);
    fuzz_proof(input);
    if (fuzz_sometimes(input, 5)) fuzz_describe(input);
    if (fuzz_sometimes(input, 9)) fuzz_vkey(input);
}

const fuzz_target fuzz_bellman = {"bellman", start, run, mutate};
