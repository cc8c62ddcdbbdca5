/* The targets for circom's and snarkjs's binary files. */
#include "groth16/circuit/circuit.h"
#include "sections.h"

static const wezk_curve curves[] = {WEZK_BN254, WEZK_BLS12_381};
static wezk_circuit *multipliers[WZ_COUNT(curves)];

static void start_with(const char *name)
{
    for (size_t i = 0; i < WZ_COUNT(curves); i++) multipliers[i] = fuzz_multiplier(curves[i]);
    for (size_t i = 0; name && test_circuits[i]; i++)
        if (!strstr(test_circuits[i], "poly")) fuzz_seed(test_load(test_circuits[i], name));
}

/* ---- Proving keys ---- */

/* Whether the key proves fuzz_witness. */
static bool proves(wezk_key *key)
{
    wezk_proof proof;
    size_t wires = wezk_key_wires(key);
    wezk_scalar *witness = fuzz_witness(wires);
    bool proved = fuzz_accepts(wezk_prove(fuzz_ctx, &proof, key, witness, wires), WEZK_ERR_INVALID);
    free(witness);
    return proved;
}

static void start_zkey(void)
{
    start_with("circuit.zkey");
}

static void run_zkey(test_bytes input)
{
    wezk_key *key;
    /* An edit may leave what passes for bellman's parameters, which need a circuit. */
    wezk_key_options options = {.size = sizeof options, .circuit = multipliers[1]};
    wezk_status status = wezk_key_load(fuzz_ctx, &key, test_source(input), &options);
    if (fuzz_accepts(status, WEZK_ERR_FORMAT) && fuzz_sometimes(input, 2)) proves(key);
    wezk_key_destroy(key);
    if (fuzz_sometimes(input, 7)) fuzz_describe(input);
    if (fuzz_sometimes(input, 15)) fuzz_vkey(input);
}

const fuzz_target fuzz_zkey = {"zkey", start_zkey, run_zkey, fuzz_mutate_sections};

/* ---- Witnesses ---- */

static void start_wtns(void)
{
    start_with("witness.wtns");
}

static void check_witness(const wezk_circuit *circuit, wezk_values witness)
{
    wezk_curve curve = wezk_circuit_curve(circuit);
    test_bytes file = {0};
    wezk_values again;
    assert_ok(fuzz_ctx, wezk_witness_write(fuzz_ctx, test_sink(&file), curve, witness.scalars,
                                           witness.count));
    assert_ok(fuzz_ctx, wezk_witness_load(fuzz_ctx, &again, curve, test_source(file)));
    assert_int_equal(again.count, witness.count);
    assert_memory_equal(again.scalars, witness.scalars, witness.count * sizeof(wezk_scalar));
    wezk_values_destroy(&again);
    free(file.data);

    wezk_status status = wezk_circuit_check(fuzz_ctx, circuit, witness.scalars, witness.count);
    fuzz_accepts(status, witness.count != circuit->wires ? WEZK_ERR_ARGUMENT
                         : status == WEZK_ERR_FORMAT     ? WEZK_ERR_FORMAT
                                                         : WEZK_ERR_INVALID);
}

static void run_wtns(test_bytes input)
{
    unsigned loaded = 0;
    for (size_t i = 0; i < WZ_COUNT(curves); i++) {
        wezk_values witness;
        if (fuzz_accepts(wezk_witness_load(fuzz_ctx, &witness, curves[i], test_source(input)),
                         WEZK_ERR_FORMAT)) {
            check_witness(multipliers[i], witness);
            loaded++;
        }
        wezk_values_destroy(&witness);
    }
    bool described = fuzz_describe(input);
    assert_int_equal(loaded, described && memcmp(input.data, "wtns", wz_min(input.length, 4)) == 0);
}

const fuzz_target fuzz_wtns = {"wtns", start_wtns, run_wtns, fuzz_mutate_sections};

/* ---- Circuits ---- */

static void start_r1cs(void)
{
    start_with("circuit.r1cs");
}

static void rewrite_circuit(const wezk_circuit *circuit)
{
    test_bytes first = {0}, second = {0};
    wezk_circuit *again;
    assert_ok(fuzz_ctx, wezk_circuit_write(fuzz_ctx, test_sink(&first), circuit));
    assert_ok(fuzz_ctx, wezk_circuit_load(fuzz_ctx, &again, test_source(first)));
    assert_ok(fuzz_ctx, wezk_circuit_write(fuzz_ctx, test_sink(&second), again));
    fuzz_assert_same(first, second);
    wezk_circuit_destroy(again);
    free(first.data);
    free(second.data);
}

/* A key made for the circuit proves a witness exactly if the circuit accepts it. */
static void check_key(const wezk_circuit *circuit, bool satisfied)
{
    test_bytes file = {0};
    wezk_key *key;
    assert_ok(fuzz_ctx, wezk_setup_insecure(fuzz_ctx, test_sink(&file), circuit));
    assert_ok(fuzz_ctx, wezk_key_load(fuzz_ctx, &key, test_source(file), NULL));
    assert_int_equal(proves(key), satisfied);
    wezk_key_destroy(key);
    free(file.data);
}

static void run_r1cs(test_bytes input)
{
    enum { FEW_WIRES = 32 };
    bool described = fuzz_describe(input);
    wezk_circuit *circuit;
    if (!fuzz_accepts(wezk_circuit_load(fuzz_ctx, &circuit, test_source(input)), WEZK_ERR_FORMAT))
        return;
    assert_true(described);
    rewrite_circuit(circuit);

    wezk_scalar *witness = fuzz_witness(circuit->wires);
    bool satisfied = fuzz_accepts(wezk_circuit_check(fuzz_ctx, circuit, witness, circuit->wires),
                                  WEZK_ERR_INVALID);
    if (circuit->wires <= FEW_WIRES && fuzz_sometimes(input, 64)) check_key(circuit, satisfied);
    free(witness);
    wezk_circuit_destroy(circuit);
}

const fuzz_target fuzz_r1cs = {"r1cs", start_r1cs, run_r1cs, fuzz_mutate_sections};

/* ---- Powers of tau ---- */

/* Each section of a smaller file is the start of a larger one's. */
static void seed_ptau(const char *name, uint8_t power)
{
    enum { HEADER = 1, POWERS_2 = 3, CONTRIBUTIONS = 7 };
    test_bytes file = test_load(TEST_DATA "ptau", name), header = test_section(file, HEADER);
    header.data[header.length - 2 * sizeof(uint32_t)] = power;
    fuzz_resize_section(&file, POWERS_2, 0);
    fuzz_resize_section(&file, CONTRIBUTIONS, sizeof(uint32_t));
    fuzz_fit_sections(&file);
    assert_true(fuzz_describe(file));
    fuzz_seed(file);
}

static void start_ptau(void)
{
    start_with(NULL);
    seed_ptau("bn254_8.ptau", 2);
    seed_ptau("bn254_8.ptau", 3);
    seed_ptau("bls12381_8.ptau", 2);
}

static void run_ptau(test_bytes input)
{
    bool described = fuzz_describe(input);
    for (size_t i = 0; i < WZ_COUNT(curves); i++) {
        test_bytes key = {0};
        wezk_status status =
            wezk_setup(fuzz_ctx, test_sink(&key), multipliers[i], test_source(input));
        bool made = fuzz_accepts(status, WEZK_ERR_FORMAT);
        /* The key is written as it is made, so a failure may leave a part, but never a whole one.
         */
        if (made)
            assert_true(key.length > 0);
        else if (key.length > 0)
            assert_false(fuzz_describe(key));
        assert_true(described || !made);
        if (made && fuzz_sometimes(input, 8)) run_zkey(key);
        free(key.data);
    }
}

const fuzz_target fuzz_ptau = {"ptau", start_ptau, run_ptau, fuzz_mutate_sections};
