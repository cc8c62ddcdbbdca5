#include "formats/solidity/words.h"

#include <string.h>

#include "curve/big_endian.h"

size_t wz_evm_point(const wz_group *g, uint8_t out[WZ_EVM_MOST_POINT_BYTES], const uint64_t *affine)
{
    uint8_t flipped[WEZK_MAX_G2_BYTES];
    wz_affine_to_big_endian(g, flipped, affine);
    size_t numbers = (size_t)2 * g->degree, width = wz_affine_bytes(g) / numbers;
    size_t padded = (width + WZ_EVM_WORD - 1) / WZ_EVM_WORD * WZ_EVM_WORD;
    bool c0_first = g == wz_bls12_381.g2;
    memset(out, 0, numbers * padded);
    for (size_t i = 0; i < numbers; i++)
        memcpy(out + (i + 1) * padded - width, flipped + (i ^ c0_first) * width, width);
    return numbers * padded;
}

void wz_print_hex(wz_text *text, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) wz_text_printf(text, "%02x", bytes[i]);
}

void wz_print_word(wz_text *text, const void *number)
{
    uint8_t word[WZ_EVM_WORD];
    memcpy(word, number, sizeof word);
    wz_reverse_bytes(word, sizeof word);
    wz_text_append(text, "0x");
    wz_print_hex(text, word, sizeof word);
}
