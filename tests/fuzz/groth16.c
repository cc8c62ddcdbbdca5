/* Checks of verifying keys and proofs, whichever format they came from. */
#include "fuzz.h"

bool fuzz_describe(test_bytes input)
{
    test_bytes text = {0};
    bool described = fuzz_accepts(wezk_describe(fuzz_ctx, test_sink(&text), test_source(input)),
                                  WEZK_ERR_FORMAT);
    assert_int_equal(described, text.length > 0);
    free(text.data);
    return described;
}

static void rewrite_vkey(const wezk_vkey *vkey, wezk_format format)
{
    test_bytes first = {0}, second = {0};
    wezk_status status = wezk_vkey_write(fuzz_ctx, test_sink(&first), format, vkey);
    if (fuzz_accepts(status, format == WEZK_FORMAT_JSON ? WEZK_OK : WEZK_ERR_ARGUMENT)) {
        wezk_vkey *again;
        assert_ok(fuzz_ctx, wezk_vkey_load(fuzz_ctx, &again, test_source(first)));
        assert_ok(fuzz_ctx, wezk_vkey_write(fuzz_ctx, test_sink(&second), format, again));
        fuzz_assert_same(first, second);
        wezk_vkey_destroy(again);
    }
    free(first.data);
    free(second.data);
}

void fuzz_vkey(test_bytes input)
{
    wezk_vkey *vkey;
    if (!fuzz_accepts(wezk_vkey_load(fuzz_ctx, &vkey, test_source(input)), WEZK_ERR_FORMAT)) return;
    rewrite_vkey(vkey, fuzz_sometimes(input, 2) ? WEZK_FORMAT_JSON : WEZK_FORMAT_BELLMAN);
    wezk_vkey_destroy(vkey);
}

static void rewrite_proof(const wezk_proof *proof, wezk_format format)
{
    test_bytes file = {0};
    wezk_status status =
        wezk_proof_write(fuzz_ctx, test_sink(&file), (wezk_sink){0}, format, proof, NULL, 0);
    if (fuzz_accepts(status, format == WEZK_FORMAT_JSON ? WEZK_OK : WEZK_ERR_ARGUMENT)) {
        wezk_proof again;
        assert_ok(fuzz_ctx, wezk_proof_load(fuzz_ctx, &again, NULL, test_source(file)));
        assert_memory_equal(&again, proof, sizeof again);
    }
    free(file.data);
}

void fuzz_proof(test_bytes input)
{
    wezk_proof proof;
    if (!fuzz_accepts(wezk_proof_load(fuzz_ctx, &proof, NULL, test_source(input)), WEZK_ERR_FORMAT))
        return;
    rewrite_proof(&proof, WEZK_FORMAT_JSON);
    rewrite_proof(&proof, WEZK_FORMAT_BELLMAN);
    test_bytes calldata = {0};
    fuzz_accepts(wezk_calldata_write(fuzz_ctx, test_sink(&calldata), &proof, NULL, 0),
                 WEZK_ERR_ARGUMENT);
    free(calldata.data);
}

wezk_scalar *fuzz_witness(size_t wires)
{
    static const wezk_scalar start[] = {{{1}}, {{33}}, {{3}}, {{11}}};
    wezk_scalar *witness = test_alloc(wires, sizeof *witness);
    memcpy(witness, start, wz_min(wires, WZ_COUNT(start)) * sizeof *start);
    return witness;
}

wezk_circuit *fuzz_multiplier(wezk_curve curve)
{
    const char *folder =
        curve == WEZK_BN254 ? TEST_DATA "multiplier-bn254" : TEST_DATA "multiplier-bls12381";
    wezk_circuit *circuit;
    assert_ok(fuzz_ctx, wezk_circuit_load(fuzz_ctx, &circuit, test_file(folder, "circuit.r1cs")));
    return circuit;
}
