/* The target for proofs, public signals, verifying keys and inputs in JSON, and for .sym files. */
#include <jansson.h>

#include "fuzz.h"

#define FOLDER TEST_DATA "multiplier-bn254"

/* Files that verify together. */
static wezk_vkey *vkey;
static wezk_proof proof;
static wezk_values publics;
static wezk_calculator *calculator;
static wezk_circuit *circuit;

static void seed_compact(const char *folder, const char *name)
{
    json_t *root = json_load_file(test_path(folder, name), 0, NULL);
    json_object_del(root, "vk_alphabeta_12"); /* It is long, and never read. */
    char *text = json_dumps(root, JSON_COMPACT);
    fuzz_seed((test_bytes){(uint8_t *)text, strlen(text)});
    json_decref(root);
}

static void start(void)
{
    static const char *const names[] = {"verification_key.json", "proof.json", "public.json"};
    static const char utf16[] = "\xff\xfe[\0003\0003\0]\0", marked[] = "\xef\xbb\xbf[\"0x21\", 1]";
    for (size_t i = 0; i < WZ_COUNT(names); i++) {
        seed_compact(FOLDER, names[i]);
        seed_compact(TEST_DATA "allpublic-bls12381", names[i]);
    }
    fuzz_seed(fuzz_copy(utf16, sizeof utf16 - 1));
    fuzz_seed(fuzz_copy(marked, sizeof marked - 1));
    static const char inputs[] = "{\"a\": [\"-0x1f\"], \"b\": 12345678901234567890123}",
                      names_of_wires[] = "1,1,0,main.c\n2,-1,0,main.d\n3,2,0,main.a\n";
    fuzz_seed(fuzz_copy(inputs, sizeof inputs - 1));
    fuzz_seed(fuzz_copy(names_of_wires, sizeof names_of_wires - 1));
    assert_ok(fuzz_ctx, wezk_calculator_load(
                            fuzz_ctx, &calculator,
                            wezk_source_file("data/../../examples/factors/circuit.wasm"), NULL));
    assert_ok(fuzz_ctx, wezk_circuit_load(fuzz_ctx, &circuit, test_file(FOLDER, "circuit.r1cs")));
    assert_ok(fuzz_ctx, wezk_vkey_load(fuzz_ctx, &vkey, test_file(FOLDER, names[0])));
    assert_ok(fuzz_ctx, wezk_proof_load(fuzz_ctx, &proof, vkey, test_file(FOLDER, names[1])));
    assert_ok(fuzz_ctx, wezk_publics_load(fuzz_ctx, &publics, test_file(FOLDER, names[2])));
}

/* The value that follows some colon, comma or bracket; strings here hold none of those. */
static test_bytes some_value(test_bytes file, uint64_t *seed)
{
    size_t start = fuzz_below(seed, file.length);
    while (start > 0 && !strchr(":,[{", file.data[start - 1])) start--;
    while (start > 0 && file.data[start - 1] == '[' && fuzz_below(seed, 2)) start--;
    size_t end = start;
    for (int depth = 0; end < file.length; end++) {
        uint8_t c = file.data[end];
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (depth < 0 || (depth == 0 && (c == ',' || c == ':'))) break;
    }
    return (test_bytes){file.data + start, end - start};
}

static void mutate(test_bytes *file, uint64_t *seed)
{
    static const char *const words[] = {
        "0",
        "1",
        "-1",
        "1e3",
        "null",
        "true",
        "\"\"",
        "\"0x\"",
        "\"\\n\\u001b\"",
        "[]",
        "{}",
        "[0,1,0]",
        "[0,0]",
        "[1,2]",
        "[[0,0],[1,0],[0,0]]",
        "\"IC\"",
        "\"curve\"",
        "\"bn254\"",
        "\"BLS12-381\"",
        "4294967296",
    };
    test_bytes old = some_value(*file, seed), other = some_value(*file, seed);
    size_t at = (size_t)(old.data - file->data);
    const char *word = words[fuzz_below(seed, WZ_COUNT(words))];
    switch (fuzz_below(seed, 5)) {
    case 0: fuzz_splice(file, at, old.length, (test_bytes){(uint8_t *)word, strlen(word)}); break;
    case 1: fuzz_splice(file, at, old.length, other); break;
    case 2: fuzz_mutate_range(file, at, old.length); break;
    default: /* Drop or repeat it, with the comma that may follow. */
        old.length += at + old.length < file->length;
        fuzz_stretch(file, at, old.length, 2 * old.length * fuzz_below(seed, 2));
    }
}

static void run_publics(test_bytes input)
{
    wezk_values read, again = {0};
    if (!fuzz_accepts(wezk_publics_load(fuzz_ctx, &read, test_source(input)), WEZK_ERR_FORMAT))
        return;
    test_bytes ignored = {0}, file = {0};
    if (fuzz_accepts(wezk_proof_write(fuzz_ctx, test_sink(&ignored), test_sink(&file),
                                      WEZK_FORMAT_JSON, &proof, read.scalars, read.count),
                     WEZK_ERR_FORMAT)) {
        assert_ok(fuzz_ctx, wezk_publics_load(fuzz_ctx, &again, test_source(file)));
        assert_int_equal(again.count, read.count);
        assert_memory_equal(again.scalars, read.scalars, read.count * sizeof(wezk_scalar));
    }

    bool same = read.count == 1 && memcmp(read.scalars, publics.scalars, sizeof(wezk_scalar)) == 0;
    wezk_status status = wezk_verify(fuzz_ctx, vkey, &proof, read.scalars, read.count);
    assert_int_equal(fuzz_accepts(status, WEZK_ERR_INVALID), same);
    wezk_values_destroy(&again);
    wezk_values_destroy(&read);
    free(ignored.data);
    free(file.data);
}

/* No edit makes another proof that verifies. */
static void run_proof(test_bytes input)
{
    wezk_proof read;
    if (!fuzz_accepts(wezk_proof_load(fuzz_ctx, &read, vkey, test_source(input)), WEZK_ERR_FORMAT))
        return;
    wezk_status status = wezk_verify(fuzz_ctx, vkey, &read, publics.scalars, publics.count);
    assert_int_equal(fuzz_accepts(status, WEZK_ERR_INVALID),
                     memcmp(&read, &proof, sizeof read) == 0);
}

/* Whatever inputs are accepted give a witness that satisfies the circuit. */
static void run_inputs(test_bytes input)
{
    wezk_values witness;
    if (fuzz_accepts(wezk_witness_from_json(fuzz_ctx, &witness, calculator, test_source(input)),
                     WEZK_ERR_FORMAT))
        assert_ok(fuzz_ctx, wezk_circuit_check(fuzz_ctx, circuit, witness.scalars, witness.count));
    wezk_values_destroy(&witness);

    const wezk_scalar wrong[] = {{{1}}, {{7}}, {{2}}, {{3}}};
    assert_false(fuzz_accepts(wezk_circuit_explain(fuzz_ctx, circuit, wrong, 4, test_source(input)),
                              WEZK_ERR_INVALID));
}

static void run(test_bytes input)
{
    run_inputs(input);
    run_publics(input);
    run_proof(input);
    fuzz_proof(input);
    fuzz_vkey(input);
    if (fuzz_sometimes(input, 5)) fuzz_describe(input);
}

const fuzz_target fuzz_json = {"json", start, run, mutate};
