/* The translator's stack of terms, which folds sums and products with constants into operands. */
#include "witness/code/translator.h"

/* Only so many terms from the top may still use a local, which bounds the search for them. */
enum { LAZY_TERMS = 64 };

/* Enough for the largest module, if circom wrote it. Other code could make an op of every byte. */
enum { MAX_OPS = 1 << 27 };

void wz_emit(wz_translator *t, wz_op op)
{
    if (t->code->ops.count == MAX_OPS || !wz_list_push(&t->code->ops, op)) t->out_of_memory = true;
}

wz_op *wz_last_op(wz_translator *t)
{
    return t->code->ops.count > t->label ? &t->code->ops.items[t->code->ops.count - 1] : NULL;
}

static bool is_temporary(const wz_translator *t, uint16_t reg)
{
    return reg > t->carrier;
}

wz_op *wz_producer(wz_translator *t, wz_term term)
{
    wz_op *op = wz_last_op(t);
    if (!op || op->reg[0] != term.reg || !is_temporary(t, term.reg)) return NULL;
    switch (op->opcode) {
    case WZ_OP_LINEAR:
    case WZ_OP_INTEGER32:
    case WZ_OP_INTEGER64:
    case WZ_OP_LOAD:
    case WZ_OP_CALL:
    case WZ_OP_GET_STACK:
    case WZ_OP_RESERVE_STACK:
    case WZ_OP_INDEX:
    case WZ_OP_IS_TRUE: return op;
    default: return NULL;
    }
}

wz_op wz_op_of(wz_opcode opcode, unsigned kind, wz_term a, wz_term b, wz_term c)
{
    return (wz_op){.opcode = (uint8_t)opcode,
                   .kind = (uint8_t)kind,
                   .reg = {a.reg, b.reg, c.reg},
                   .number = {a.number, b.number, c.number}};
}

static uint16_t take_temporary(wz_translator *t)
{
    return t->spare_count > 0 ? t->spare[--t->spare_count] : t->registers++;
}

static void release(wz_translator *t, uint16_t reg)
{
    if (is_temporary(t, reg)) t->spare[t->spare_count++] = reg;
}

/* Emit to = term + addend, changing the op that made the term if that is enough. */
static void compute(wz_translator *t, uint16_t to, wz_term term, uint16_t addend)
{
    wz_op *op = wz_producer(t, term);
    bool is_bare = term.scale == 1 && addend == t->zero;
    if (op && is_bare && term.number == 0) {
        op->reg[0] = to;
    } else if (op && op->opcode == WZ_OP_INDEX && op->reg[2] == t->zero) {
        op->reg[0] = to;
        op->reg[2] = addend;
        op->number[2] *= term.scale;
        op->number[0] = op->number[0] * term.scale + term.number;
    } else if (is_bare) {
        wz_emit(t,
                (wz_op){.opcode = WZ_OP_MOVE, .reg = {to, term.reg}, .number = {0, term.number}});
    } else {
        wz_emit(t, (wz_op){.opcode = WZ_OP_LINEAR,
                           .reg = {to, term.reg, addend},
                           .number = {0, term.scale, term.number}});
    }
}

static void make_temporary(wz_translator *t, wz_term *term)
{
    uint16_t to = is_temporary(t, term->reg) ? term->reg : take_temporary(t);
    compute(t, to, *term, t->zero);
    *term = wz_register_term(to);
}

void wz_push_term(wz_translator *t, wz_term term)
{
    if (t->height >= LAZY_TERMS && t->stack[t->height - LAZY_TERMS].reg < t->zero)
        make_temporary(t, &t->stack[t->height - LAZY_TERMS]);
    t->stack[t->height++] = term;
}

void wz_drop_terms(wz_translator *t, uint32_t height)
{
    while (t->height > height) release(t, t->stack[--t->height].reg);
}

const wz_term *wz_pop_operands(wz_translator *t, unsigned count)
{
    wz_term *terms = t->stack + t->height - count;
    for (unsigned i = count; i-- > 0;)
        if (terms[i].scale != 1) make_temporary(t, &terms[i]);
    wz_drop_terms(t, t->height - count);
    return terms;
}

void wz_emit_result(wz_translator *t, wz_op op)
{
    op.reg[0] = take_temporary(t);
    wz_emit(t, op);
    wz_push_term(t, wz_register_term(op.reg[0]));
}

void wz_settle(wz_translator *t, uint16_t local)
{
    for (uint32_t i = t->height > LAZY_TERMS ? t->height - LAZY_TERMS : 0; i < t->height; i++) {
        uint16_t reg = t->stack[i].reg;
        if (reg < t->zero && (reg == local || local == t->zero)) make_temporary(t, &t->stack[i]);
    }
}

void wz_assign(wz_translator *t, uint16_t reg)
{
    wz_term term = t->stack[--t->height];
    if (reg < t->zero) wz_settle(t, reg);
    compute(t, reg, term, t->zero);
    release(t, term.reg);
}

static void add_terms(wz_translator *t, wz_term *a, wz_term *b)
{
    uint32_t number = a->number + b->number;
    a->number = b->number = 0;
    wz_term *scaled = b->scale != 1 || wz_producer(t, *b) ? b : a, *other = scaled == a ? b : a;
    if (other->scale != 1 && scaled->scale == 1) {
        scaled = a;
        other = b;
    } else if (other->scale != 1) {
        make_temporary(t, other);
    }
    wz_drop_terms(t, t->height - 2);
    uint16_t to = take_temporary(t);
    compute(t, to, *scaled, other->reg);
    wz_push_term(t, (wz_term){.reg = to, .scale = 1, .number = number});
}

/* Whether the instruction on the top two terms has been done on the terms themselves. */
static bool fold(wz_translator *t, uint8_t opcode)
{
    wz_term *b = &t->stack[t->height - 1], *a = b - 1;
    if (a->reg != t->zero && b->reg != t->zero) {
        if (opcode == WASM_I32_ADD) add_terms(t, a, b);
        return opcode == WASM_I32_ADD;
    }
    if (opcode == WASM_I32_SUB && b->reg != t->zero) return false;
    wz_term term = b->reg == t->zero ? *a : *b;
    uint32_t constant = b->reg == t->zero ? b->number : a->number;
    if (opcode == WASM_I32_MUL) {
        term.number *= constant;
        if (term.reg != t->zero) term.scale *= constant;
    } else {
        term.number += opcode == WASM_I32_ADD ? constant : -constant;
    }
    *a = term;
    t->height--;
    return true;
}

/* Push the second operand that makes a conversion an operation on 64 bits. */
static wz_integer_kind convert(wz_translator *t, uint8_t opcode)
{
    uint32_t operand = 32;
    if (opcode == WASM_I64_EXTEND_U) operand = UINT32_MAX;
    if (opcode == WASM_I32_EXTEND8 || opcode == WASM_I64_EXTEND8) operand = 8;
    if (opcode == WASM_I32_EXTEND16 || opcode == WASM_I64_EXTEND16) operand = 16;
    wz_push_term(t, wz_number_term(t, operand));
    return opcode == WASM_I64_EXTEND_U ? WZ_INT_AND : WZ_INT_EXTEND;
}

void wz_translate_numeric(wz_translator *t, uint8_t opcode)
{
    if (opcode >= WASM_I32_ADD && opcode <= WASM_I32_MUL && fold(t, opcode)) return;
    if (opcode == WASM_I32_WRAP) return;
    wz_numeric numeric = wz_numeric_of(opcode);
    bool wide = numeric.operand_type == WASM_I64 || opcode > WASM_I64_ROTR;
    unsigned kind;
    if (opcode > WASM_I64_ROTR) {
        kind = convert(t, opcode);
    } else {
        if (numeric.operands == 1) wz_push_term(t, wz_number_term(t, 0));
        kind = opcode <= WASM_I64_GE_U ? WZ_INT_EQZ + opcode - (wide ? WASM_I64_EQZ : WASM_I32_EQZ)
                                       : WZ_INT_CLZ + opcode - (wide ? WASM_I64_CLZ : WASM_I32_CLZ);
    }
    const wz_term *x = wz_pop_operands(t, 2);
    wz_emit_result(t, wz_op_of(wide ? WZ_OP_INTEGER64 : WZ_OP_INTEGER32, kind, x[0], x[0], x[1]));
}
