/* A module's functions as operations on registers, which the machine and the specialiser run.
 *
 * A function's registers are its locals, one that stays zero, and temporaries. They have 64 bits,
 * and whatever uses an i32 ignores the upper half. An op has three operands, each a register plus a
 * number, so that constants and most arithmetic on addresses need no op of their own. Below, A, B
 * and C are those sums, `to` is the first register, and a, b and c are the numbers alone. */
#ifndef WZ_WITNESS_CODE_CODE_H
#define WZ_WITNESS_CODE_CODE_H

#include "witness/code/integers.h"
#include "witness/values/value.h"
#include "witness/wasm/module.h"

typedef enum {
    WZ_OP_MOVE,          /* to = B */
    WZ_OP_LINEAR,        /* to = second register * b + C */
    WZ_OP_WIDE_CONSTANT, /* to = b + 2^32 c */
    WZ_OP_MOVE_UNLESS,   /* to = B, unless C */
    WZ_OP_INTEGER32,     /* to = B kind C */
    WZ_OP_INTEGER64,
    WZ_OP_LOAD,       /* to = the bytes at B + c; `kind` is the opcode */
    WZ_OP_STORE,      /* the bytes at B + c = A */
    WZ_OP_GET_GLOBAL, /* to = global b */
    WZ_OP_SET_GLOBAL, /* global a = B */
    WZ_OP_MEMORY,     /* `kind` is the opcode: to = size, to = grow by B, or copy or fill A, B, C */
    WZ_OP_JUMP,       /* to op a */
    WZ_OP_JUMP_IF,    /* if (B != 0) == kind */
    WZ_OP_JUMP_TABLE, /* pass min(B, a) of the jumps that follow */
    WZ_OP_CALL,       /* to = function a, whose registers start at our register c */
    WZ_OP_CALL_INDIRECT, /* the same for entry B of the table, which must have signature a */
    WZ_OP_RETURN,        /* with B */
    WZ_OP_HOST,          /* the import `kind`, with B */
    WZ_OP_TRAP,
    WZ_OP_STOP, /* where the host's call returns to */

    /* The rest are only in native code. [A] is the cell at that address. */
    WZ_OP_GIVE_UP,
    WZ_OP_GET_STACK,     /* to = the stack pointer */
    WZ_OP_SET_STACK,     /* the stack pointer = B */
    WZ_OP_RESERVE_STACK, /* to = the stack pointer, which then grows by B */
    WZ_OP_OPERATE,       /* [A] = [B] kind [C] */
    WZ_OP_ADD,           /* the same for four common kinds */
    WZ_OP_SUBTRACT,
    WZ_OP_MULTIPLY,
    WZ_OP_LESS,
    WZ_OP_COPY,           /* [A] = [B] */
    WZ_OP_COPY_RESULT,    /* the same, where [B] is the result of the op before */
    WZ_OP_COPY_MANY,      /* [A + i] = [B + i * kind] for each i < C in turn; `kind` is 0 or 1 */
    WZ_OP_INDEX,          /* to = [B] as an index * c + third register + a */
    WZ_OP_IS_TRUE,        /* to = [B] != 0 */
    WZ_OP_JUMP_IF_CELL,   /* to op a, if ([B] != 0) == kind */
    WZ_OP_JUMP_IF_RESULT, /* the same, where [B] is the result of the op before */
    WZ_OP_SHARE,          /* the shared number = [B] */
    WZ_OP_TAKE            /* [A] = the shared number */
} wz_opcode;

typedef struct {
    uint8_t opcode, kind;
    uint16_t reg[3];
    uint32_t number[3];
} wz_op;

typedef struct {
    uint32_t entry, length; /* its ops */
    uint16_t parameters;
    uint16_t zero;      /* the register after the locals */
    uint16_t registers; /* a callee's start after these */
} wz_routine;

typedef struct {
    WZ_LIST(wz_op) ops;
    wz_routine *routines; /* one for each of the module's functions */
} wz_code;

/* Literal code does all that the module says. Native code, for a module whose layout has been
 * found, has ops in the place of the library and the idioms. Free the code after a failure too. */
wezk_status wz_translate(wezk_context *ctx, wz_code *code, const wz_module *module, bool native);
void wz_code_free(wz_code *code);

static inline bool wz_is_operation(const wz_op *op)
{
    return op->opcode >= WZ_OP_OPERATE && op->opcode <= WZ_OP_LESS;
}

#endif
