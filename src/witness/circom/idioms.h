/* Stretches of code that circom writes the same way in every module, but for a few locals and
 * addresses. Most of them handle a cell's bytes, so that native code needs to know their meaning.
 */
#ifndef WZ_WITNESS_CIRCOM_IDIOMS_H
#define WZ_WITNESS_CIRCOM_IDIOMS_H

#include "witness/circom/library.h"

/* What varies in an idiom is called a hole. They are listed here in order. */
typedef enum {
    /* Within a function. */
    WZ_IDIOM_COPY_LOOP,  /* the locals count, to, from: copy that many cells, moving all three on */
    WZ_IDIOM_TAKE_INPUT, /* the locals cell, index: copy the shared cell there, and as an index */
    /* Whole functions. */
    WZ_IDIOM_RESERVE_STACK, /* add to the stack pointer, grow memory to hold it, give the old one */
    WZ_IDIOM_SHARE,         /* copy a cell to the shared one, as a long and plain number */
    WZ_IDIOM_GET_WITNESS,   /* the addresses of the wires' signal numbers, and of signal 0 */
    WZ_IDIOM_GET_PRIME,
    WZ_IDIOM_READ_SHARED,
    WZ_IDIOM_WRITE_SHARED
} wz_idiom;

enum { WZ_IDIOM_HOLES = 3 };

/* If the code at the cursor is the idiom, pass it and fill in the holes, which all differ. The
 * module's library has been recognised. */
bool wz_match_idiom(const wz_module *module, wz_cursor *cursor, wz_idiom idiom,
                    uint32_t holes[WZ_IDIOM_HOLES]);

/* The same for all of a function. */
bool wz_function_is(const wz_module *module, uint32_t function, wz_idiom idiom,
                    uint32_t holes[WZ_IDIOM_HOLES]);

#endif
