/* Points as Ethereum's precompiles take them. */
#ifndef WZ_FORMATS_SOLIDITY_WORDS_H
#define WZ_FORMATS_SOLIDITY_WORDS_H

#include "base/text.h"
#include "curve/curve.h"

enum { WZ_EVM_WORD = 32, WZ_EVM_MOST_POINT_BYTES = 8 * WZ_EVM_WORD };

/* x then y, each number big-endian and padded to whole words. A coordinate in G2 has c1 first on
 * BN254 (EIP-197), and c0 first on BLS12-381 (EIP-2537). Returns the number of bytes. */
size_t wz_evm_point(const wz_group *g, uint8_t out[WZ_EVM_MOST_POINT_BYTES],
                    const uint64_t *affine);

/* Two digits for each byte, in their order and with no prefix. */
void wz_print_hex(wz_text *text, const uint8_t *bytes, size_t length);

/* "0x" and the word for a plain little-endian number of 32 bytes. */
void wz_print_word(wz_text *text, const void *number);

#endif
