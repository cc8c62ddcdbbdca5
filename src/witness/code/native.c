/* Translating calls of circom's library, and its idioms, into ops on cells. */
#include "witness/circom/idioms.h"
#include "witness/code/translator.h"

void wz_begin_native(wz_translator *t)
{
    const wz_module *module = t->module;
    uint32_t holes[WZ_IDIOM_HOLES];
    for (uint32_t f = module->imports + WZ_LIBRARY_FUNCTIONS; f < module->functions.count; f++) {
        wz_signature signature = module->functions.items[f].signature;
        if (wz_signature_is(signature, 1, true) &&
            wz_function_is(module, f, WZ_IDIOM_RESERVE_STACK, holes))
            t->reserve_stack = f;
        if (wz_signature_is(signature, 1, false) &&
            wz_function_is(module, f, WZ_IDIOM_SHARE, holes))
            t->share = f;
    }
}

bool wz_is_replaced(const wz_translator *t, uint32_t function)
{
    return function - t->module->imports < WZ_LIBRARY_FUNCTIONS;
}

static void translate_copy_loop(wz_translator *t, const uint32_t *holes)
{
    uint16_t count = (uint16_t)holes[0], to = (uint16_t)holes[1], from = (uint16_t)holes[2];
    wz_settle(t, t->zero);
    wz_emit(t, (wz_op){.opcode = WZ_OP_COPY_MANY, .kind = 1, .reg = {to, from, count}});
    wz_emit(t,
            (wz_op){.opcode = WZ_OP_LINEAR, .reg = {to, count, to}, .number = {0, WZ_CELL_BYTES}});
    wz_emit(
        t,
        (wz_op){.opcode = WZ_OP_LINEAR, .reg = {from, count, from}, .number = {0, WZ_CELL_BYTES}});
    wz_emit(t, (wz_op){.opcode = WZ_OP_MOVE, .reg = {count, t->zero}});
}

static void translate_take_input(wz_translator *t, const uint32_t *holes)
{
    uint16_t cell = (uint16_t)holes[0], index = (uint16_t)holes[1];
    wz_settle(t, index);
    wz_emit(t, (wz_op){.opcode = WZ_OP_TAKE, .reg = {cell}});
    wz_emit(t, (wz_op){.opcode = WZ_OP_INDEX, .reg = {index, cell, t->zero}, .number = {0, 0, 1}});
}

bool wz_translate_idiom(wz_translator *t)
{
    uint32_t holes[WZ_IDIOM_HOLES];
    if (*t->in.at == WASM_BLOCK && wz_match_idiom(t->module, &t->in, WZ_IDIOM_COPY_LOOP, holes))
        translate_copy_loop(t, holes);
    else if (t->function == t->module->exports[WZ_SET_INPUT] &&
             wz_match_idiom(t->module, &t->in, WZ_IDIOM_TAKE_INPUT, holes))
        translate_take_input(t, holes);
    else
        return false;
    return true;
}

static bool is_result_of(const wz_op *op, uint16_t reg, uint32_t number)
{
    return op && wz_is_operation(op) && op->reg[0] == reg && op->number[0] == number;
}

/* circom fills an array with one copy for each cell. Whether the last op has taken on this one. */
static bool extend_copy(wz_translator *t, wz_term to, wz_term from)
{
    wz_op *op = wz_last_op(t);
    if (!op || op->reg[0] != to.reg || op->reg[1] != from.reg) return false;
    bool is_single = op->opcode == WZ_OP_COPY;
    if (!is_single && (op->opcode != WZ_OP_COPY_MANY || op->reg[2] != t->zero)) return false;
    uint32_t count = is_single ? 1 : op->number[2], bytes = count * WZ_CELL_BYTES;
    uint8_t stride = is_single ? from.number != op->number[1] : op->kind;
    if (to.number != op->number[0] + bytes || from.number != op->number[1] + stride * bytes)
        return false;
    op->opcode = WZ_OP_COPY_MANY;
    op->kind = stride;
    op->reg[2] = t->zero;
    op->number[2] = count + 1;
    return true;
}

static void translate_copy(wz_translator *t)
{
    const wz_term *x = wz_pop_operands(t, 2);
    if (extend_copy(t, x[0], x[1])) return;
    bool of_result = is_result_of(wz_last_op(t), x[1].reg, x[1].number);
    wz_emit(t, wz_op_of(of_result ? WZ_OP_COPY_RESULT : WZ_OP_COPY, 0, x[0], x[1], x[1]));
}

static void translate_operator(wz_translator *t, wz_operator operation)
{
    unsigned count = operation >= WZ_NEGATE ? 2 : 3;
    const wz_term *x = wz_pop_operands(t, count);
    wz_opcode opcode = operation <= WZ_LESS ? WZ_OP_ADD + (unsigned)operation : WZ_OP_OPERATE;
    wz_emit(t, wz_op_of(opcode, operation, x[0], x[1], x[count - 1]));
}

/* An op whose only operand is B. */
static wz_op unary(wz_translator *t, wz_opcode opcode)
{
    wz_term none = wz_number_term(t, 0);
    return wz_op_of(opcode, 0, none, *wz_pop_operands(t, 1), none);
}

static bool translate_call(wz_translator *t, uint32_t function)
{
    uint32_t position = function - t->module->imports;
    if (position == WZ_FR_COPY) {
        translate_copy(t);
    } else if (position == WZ_FR_TO_INT) {
        wz_op index = unary(t, WZ_OP_INDEX);
        index.number[2] = 1;
        wz_emit_result(t, index);
    } else if (position == WZ_FR_IS_TRUE) {
        wz_emit_result(t, unary(t, WZ_OP_IS_TRUE));
    } else if (function == t->reserve_stack) {
        wz_emit_result(t, unary(t, WZ_OP_RESERVE_STACK));
    } else if (function == t->share) {
        wz_emit(t, unary(t, WZ_OP_SHARE));
    } else if (wz_library_operator(position) != WZ_OPERATORS) {
        translate_operator(t, wz_library_operator(position));
    } else {
        return false;
    }
    return true;
}

static bool is_stack_pointer(const wz_translator *t, wz_instruction access, unsigned depth)
{
    wz_term address = t->stack[t->height - depth];
    return address.reg == t->zero && address.number == 0 && access.operand == 0;
}

bool wz_translate_natively(wz_translator *t, wz_instruction next)
{
    if (next.opcode == WASM_CALL) return translate_call(t, (uint32_t)next.operand);
    if (next.opcode == WASM_I32_LOAD && is_stack_pointer(t, next, 1)) {
        wz_emit_result(t, unary(t, WZ_OP_GET_STACK));
    } else if (next.opcode == WASM_I32_STORE && is_stack_pointer(t, next, 2)) {
        wz_emit(t, unary(t, WZ_OP_SET_STACK));
        t->height--;
    } else {
        return false;
    }
    return true;
}

bool wz_jump_on_cell(wz_translator *t, wz_op *jump, wz_term condition)
{
    const wz_op *test = wz_producer(t, condition);
    if (!test || test->opcode != WZ_OP_IS_TRUE || condition.number != 0) return false;
    jump->reg[1] = test->reg[1];
    jump->number[1] = test->number[1];
    t->code->ops.count--;
    bool of_result = is_result_of(wz_last_op(t), jump->reg[1], jump->number[1]);
    jump->opcode = of_result ? WZ_OP_JUMP_IF_RESULT : WZ_OP_JUMP_IF_CELL;
    return true;
}
