/* What the parts of the translator share. It makes one pass over code that is known to be valid. */
#ifndef WZ_WITNESS_CODE_TRANSLATOR_H
#define WZ_WITNESS_CODE_TRANSLATOR_H

#include "witness/code/code.h"

/* Translating an instruction may push a few terms of its own. */
enum { WZ_MAX_TERMS = WZ_MAX_OPERANDS + 4 };

/* A value on WebAssembly's stack, which need not have been computed yet: reg * scale + number. If
 * the register is a temporary, no other term has it. */
typedef struct {
    uint16_t reg;
    uint32_t scale, number;
} wz_term;

typedef struct {
    uint8_t opcode;
    bool has_result;
    uint32_t height;  /* of the stack when it began */
    uint32_t start;   /* a loop's first op, or the jump over an if's first arm */
    uint32_t leaving; /* the latest jump to its end; each one's target is the one before, so far */
} wz_block;

typedef struct {
    const wz_module *module;
    wz_code *code;
    bool native, out_of_memory;
    uint32_t reserve_stack, share; /* the functions that are those idioms */

    /* For the current function. */
    uint32_t function;
    wz_cursor in;
    uint16_t zero, carrier; /* registers; a branch leaves its value in the second */
    uint16_t registers;
    uint32_t label; /* the latest op that is jumped to; none before it may be changed */
    WZ_LIST(wz_block) blocks;
    uint32_t height, spare_count;
    wz_term stack[WZ_MAX_TERMS];
    uint16_t spare[WZ_MAX_TERMS]; /* temporaries that are free again */
} wz_translator;

/* ---- In terms.c ---- */

void wz_emit(wz_translator *t, wz_op op);

/* The last op, if nothing jumps to after it. Otherwise NULL. */
wz_op *wz_last_op(wz_translator *t);

/* That op, if it has computed the term and so may be changed to suit the term's user. */
wz_op *wz_producer(wz_translator *t, wz_term term);

static inline wz_term wz_register_term(uint16_t reg)
{
    return (wz_term){.reg = reg, .scale = 1};
}

static inline wz_term wz_number_term(const wz_translator *t, uint32_t number)
{
    return (wz_term){.reg = t->zero, .scale = 1, .number = number};
}

void wz_push_term(wz_translator *t, wz_term term);

/* Compute the top `count` terms as far as an operand needs, and pop them. Their temporaries are
 * free again, so the next op must be the one that uses them. */
const wz_term *wz_pop_operands(wz_translator *t, unsigned count);

void wz_drop_terms(wz_translator *t, uint32_t height);

/* An op with these operands. */
wz_op wz_op_of(wz_opcode opcode, unsigned kind, wz_term a, wz_term b, wz_term c);

/* Emit the op with a new temporary as its `to`, and push that. */
void wz_emit_result(wz_translator *t, wz_op op);

/* Compute the terms that use this local, or any if it is `t->zero`, before it changes. */
void wz_settle(wz_translator *t, uint16_t local);

/* Pop a term into a register. */
void wz_assign(wz_translator *t, uint16_t reg);

void wz_translate_numeric(wz_translator *t, uint8_t opcode);

/* ---- In native.c. Each says whether it has dealt with the matter. ---- */

/* Find the functions that are idioms. */
void wz_begin_native(wz_translator *t);

bool wz_is_replaced(const wz_translator *t, uint32_t function);

/* An idiom that starts with the next instruction. */
bool wz_translate_idiom(wz_translator *t);

/* A call of the library, or an access to the stack pointer. */
bool wz_translate_natively(wz_translator *t, wz_instruction next);

/* Make a conditional jump test a cell itself, if its condition has just been taken from one. */
bool wz_jump_on_cell(wz_translator *t, wz_op *jump, wz_term condition);

#endif
