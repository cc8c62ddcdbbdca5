/* circom's field library: the 81 functions that follow the imports, and their data.
 *
 * Every release of circom 2 has the same library for a given prime. It is recognised whole, by a
 * digest of its types, code and data, or not at all. Names play no part. */
#ifndef WZ_WITNESS_CIRCOM_LIBRARY_H
#define WZ_WITNESS_CIRCOM_LIBRARY_H

#include "curve/curve.h"
#include "witness/values/value.h"
#include "witness/wasm/module.h"

enum { WZ_LIBRARY_FUNCTIONS = 81 };

/* Positions in the library, under circom's names. */
enum {
    WZ_FR_INT_COPY = 0,
    WZ_FR_INT_ZERO = 1,
    WZ_FR_COPY = 33,
    WZ_FR_IS_TRUE = 35,
    WZ_FR_TO_LONG_NORMAL = 39,
    WZ_FR_TO_INT = 43,
    WZ_FR_EQ_R = 46
};

/* An element in memory is a *cell*: a short integer, flags, and a long number. */
enum { WZ_CELL_BYTES = 40, WZ_CELL_FLAGS_AT = 7, WZ_CELL_LONG_AT = 8 };
enum { WZ_CELL_IS_LONG = 0x80, WZ_CELL_IS_MONTGOMERY = 0x40 };

/* The stack pointer is the word at address 0. The library's data follows it, with the prime and the
 * cell through which the host and the module pass values. */
enum {
    WZ_LIBRARY_DATA_AT = 4,
    WZ_PRIME_AT = 1952,
    WZ_SHARED_CELL_AT = 1984,
    WZ_SHARED_NUMBER_AT = WZ_SHARED_CELL_AT + WZ_CELL_LONG_AT,
    WZ_LIBRARY_DATA_END = 2032
};

/* The curve whose library the module has, or NULL. `memory` is the start of its first contents. */
const wz_curve *wz_recognise_library(const wz_module *module,
                                     const uint8_t memory[WZ_LIBRARY_DATA_END]);

/* What the function at that position computes, or WZ_OPERATORS if it is not an operator. */
wz_operator wz_library_operator(uint32_t position);

/* The value of a cell; the unknown one if the library's functions would disagree about it. */
wz_value wz_decode_cell(const wz_field *field, wz_constant *room,
                        const uint8_t cell[WZ_CELL_BYTES]);

#endif
