#include "formats/solidity/calldata.h"

#include "formats/solidity/words.h"

static void print_array(wz_text *text, const uint8_t *words, size_t length)
{
    for (size_t i = 0; i < length; i += WZ_EVM_WORD) {
        wz_text_append(text, i ? ", \"0x" : "[\"0x");
        wz_print_hex(text, words + i, WZ_EVM_WORD);
        wz_text_append(text, "\"");
    }
    wz_text_append(text, "]");
}

/* A point of G1 is one array of words, and one of G2 has an array for each coordinate. */
static void print_point(wz_text *text, const wz_group *g, const wz_affine *point)
{
    uint8_t words[WZ_EVM_MOST_POINT_BYTES];
    size_t length = wz_evm_point(g, words, point->word);
    if (g->degree == 1) {
        print_array(text, words, length);
        return;
    }
    wz_text_append(text, "[");
    print_array(text, words, length / 2);
    wz_text_append(text, ",");
    print_array(text, words + length / 2, length / 2);
    wz_text_append(text, "]");
}

wezk_status wz_calldata_print(wz_error *error, wz_text *text, const wz_curve *curve,
                              const wezk_proof *proof, const wezk_scalar *publics, size_t count)
{
    for (int i = 0; i < WZ_PROOF_POINTS; i++) {
        /* Halves that are swapped already would come out swapped back, and fail on chain. */
        wz_affine point;
        if (wz_proof_point(error, curve, &point, proof, i) != WEZK_OK) return WEZK_ERR_ARGUMENT;
        print_point(text, wz_proof_group(curve, i), &point);
        wz_text_append(text, ",");
    }
    wz_text_append(text, "[");
    for (size_t i = 0; i < count; i++) {
        wz_text_append(text, i ? ",\"" : "\"");
        wz_print_word(text, &publics[i]);
        wz_text_append(text, "\"");
    }
    wz_text_append(text, "]\n");
    return WEZK_OK;
}
