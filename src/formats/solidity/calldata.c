#include "formats/solidity/calldata.h"

static void print_word(wz_text *text, const char *before, const uint8_t *little_endian)
{
    wz_text_printf(text, "%s\"0x", before);
    for (size_t i = WEZK_SCALAR_BYTES; i-- > 0;) wz_text_printf(text, "%02x", little_endian[i]);
    wz_text_append(text, "\"");
}

static void print_pair(wz_text *text, const char *before, const uint8_t *first,
                       const uint8_t *second)
{
    print_word(text, before, first);
    print_word(text, ", ", second);
}

wezk_status wz_calldata_print(wz_error *error, wz_text *text, const wz_curve *curve,
                              const wezk_proof *proof, const wezk_scalar *publics, size_t count)
{
    enum { WORD = WEZK_SCALAR_BYTES };
    if (curve != &wz_bn254)
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "Solidity calldata is for bn254, but the proof is for %s", curve->name);
    /* Halves that are swapped already would otherwise come out swapped back, and fail on chain. */
    for (int i = 0; i < WZ_PROOF_POINTS; i++)
        if (wz_proof_point(error, curve, &(wz_affine){{0}}, proof, i) != WEZK_OK)
            return WEZK_ERR_ARGUMENT;

    print_pair(text, "[", proof->a, proof->a + WORD);
    print_pair(text, "],[[", proof->b + WORD, proof->b);
    print_pair(text, "],[", proof->b + 3 * WORD, proof->b + 2 * WORD);
    print_pair(text, "]],[", proof->c, proof->c + WORD);
    wz_text_append(text, "],[");
    for (size_t i = 0; i < count; i++) print_word(text, i ? "," : "", publics[i].bytes);
    wz_text_append(text, "]\n");
    return WEZK_OK;
}
