/* Translating WebAssembly's instructions into ops: control flow, calls and memory. */
#include "base/memory.h"
#include "witness/code/translator.h"

#define NO_JUMP UINT32_MAX

enum { OPS_BETWEEN_REPORTS = 1 << 17 };

/* Arguments go to the callee's registers, which start after the caller's. Until their number is
 * known, arguments go to these. */
enum { FIRST_ARGUMENT = UINT16_MAX + 1 - WZ_MAX_PARAMETERS };

static uint32_t place_label(wz_translator *t)
{
    return t->label = t->code->ops.count;
}

/* Each jump of the chain holds the next, in the place of its target. */
static void aim_jumps_here(wz_translator *t, uint32_t jump)
{
    while (jump != NO_JUMP && !t->out_of_memory) {
        uint32_t *target = &t->code->ops.items[jump].number[0];
        jump = *target;
        *target = place_label(t);
    }
}

static wz_block *block_at(wz_translator *t, uint64_t label)
{
    return &t->blocks.items[t->blocks.count - 1 - label];
}

static bool carries(const wz_block *block)
{
    return block->has_result && block->opcode != WASM_LOOP;
}

static void emit_jump(wz_translator *t, wz_op jump, wz_block *block)
{
    jump.number[0] = block->opcode == WASM_LOOP ? block->start : block->leaving;
    if (block->opcode != WASM_LOOP) block->leaving = t->code->ops.count;
    wz_emit(t, jump);
}

/* Copy a term, `depth` from the top, to where a branch leaves its value. */
static void carry(wz_translator *t, unsigned depth)
{
    wz_term term = t->stack[t->height - depth];
    wz_emit(t, (wz_op){.opcode = WZ_OP_LINEAR,
                       .reg = {t->carrier, term.reg, t->zero},
                       .number = {0, term.scale, term.number}});
}

/* Pop a condition, and give a jump for when its truth is `wanted`. */
static wz_op conditional_jump(wz_translator *t, bool wanted)
{
    wz_term condition = *wz_pop_operands(t, 1);
    const wz_op *test = wz_producer(t, condition);
    if (test && test->opcode == WZ_OP_INTEGER32 && test->kind == WZ_INT_EQZ && !condition.number) {
        condition = (wz_term){.reg = test->reg[1], .scale = 1, .number = test->number[1]};
        wanted = !wanted;
        t->code->ops.count--;
    }
    wz_op jump = wz_op_of(WZ_OP_JUMP_IF, wanted, wz_number_term(t, NO_JUMP), condition, condition);
    wz_jump_on_cell(t, &jump, condition);
    return jump;
}

static void open_block(wz_translator *t, uint8_t opcode, bool has_result)
{
    /* A local that the block sets would otherwise be saved on one path and not on another. */
    t->height -= opcode == WASM_IF;
    wz_settle(t, t->zero);
    t->height += opcode == WASM_IF;
    wz_block block = {.opcode = opcode, .has_result = has_result, .leaving = NO_JUMP};
    if (opcode == WASM_IF) {
        wz_emit(t, conditional_jump(t, false));
        block.start = t->code->ops.count - 1;
    } else if (opcode == WASM_LOOP) {
        block.start = place_label(t);
    }
    block.height = t->height;
    if (!wz_list_push(&t->blocks, block)) t->out_of_memory = true;
}

/* At an `else` or an `end`, which the code before it may or may not reach. */
static void close_arm(wz_translator *t, uint8_t opcode, bool reached)
{
    wz_block *block = block_at(t, 0);
    if (reached && block->has_result) wz_assign(t, t->carrier);
    wz_drop_terms(t, block->height);
    if (reached && opcode == WASM_ELSE) emit_jump(t, (wz_op){.opcode = WZ_OP_JUMP}, block);
    if (block->opcode == WASM_IF) aim_jumps_here(t, block->start);
    block->opcode = WASM_ELSE;
    if (opcode == WASM_ELSE) return;
    aim_jumps_here(t, block->leaving);
    if (--t->blocks.count == 0)
        wz_emit(t, (wz_op){.opcode = WZ_OP_RETURN, .reg = {0, t->carrier}});
    else if (block->has_result)
        wz_emit_result(t, (wz_op){.opcode = WZ_OP_MOVE, .reg = {0, t->carrier}});
}

static void skip_unreachable(wz_translator *t)
{
    for (uint32_t depth = 0;;) {
        uint8_t opcode = wz_skip_instruction(&t->in).opcode;
        if (depth == 0 && (opcode == WASM_END || opcode == WASM_ELSE)) {
            close_arm(t, opcode, false);
            return;
        }
        depth += (opcode >= WASM_BLOCK && opcode <= WASM_IF) - (opcode == WASM_END);
    }
}

/* An instruction that the next one does not follow. */
static void translate_exit(wz_translator *t, wz_instruction next)
{
    if (next.opcode == WASM_UNREACHABLE) {
        wz_emit(t, (wz_op){.opcode = WZ_OP_TRAP});
    } else if (next.opcode == WASM_RETURN) {
        wz_term result =
            t->blocks.items->has_result ? *wz_pop_operands(t, 1) : wz_number_term(t, 0);
        wz_emit(t, wz_op_of(WZ_OP_RETURN, 0, result, result, result));
    } else if (next.opcode == WASM_BR) {
        if (carries(block_at(t, next.operand))) carry(t, 1);
        emit_jump(t, (wz_op){.opcode = WZ_OP_JUMP}, block_at(t, next.operand));
    } else {
        wz_cursor labels = t->in;
        if (carries(block_at(t, wz_read_u32(&labels)))) carry(t, 2);
        wz_term index = *wz_pop_operands(t, 1), last = wz_number_term(t, (uint32_t)next.operand);
        wz_emit(t, wz_op_of(WZ_OP_JUMP_TABLE, 0, last, index, index));
        for (uint64_t i = 0; i <= next.operand; i++)
            emit_jump(t, (wz_op){.opcode = WZ_OP_JUMP}, block_at(t, wz_read_u32(&t->in)));
    }
    skip_unreachable(t);
}

static void translate_call(wz_translator *t, wz_instruction next)
{
    wz_op call = {.opcode = WZ_OP_CALL, .reg = {t->carrier}, .number = {(uint32_t)next.operand}};
    wz_signature signature;
    if (next.opcode == WASM_CALL) {
        signature = t->module->functions.items[next.operand].signature;
    } else {
        signature = t->module->signatures.items[next.operand];
        call.opcode = WZ_OP_CALL_INDIRECT;
        call.reg[1] = t->carrier;
        wz_assign(t, t->carrier);
    }
    for (unsigned i = signature.parameter_count; i-- > 0;)
        wz_assign(t, (uint16_t)(FIRST_ARGUMENT + i));
    (signature.result == WASM_VOID ? wz_emit : wz_emit_result)(t, call);
}

static void translate_select(wz_translator *t)
{
    const wz_term *x = wz_pop_operands(t, 3);
    wz_term carrier = wz_register_term(t->carrier);
    wz_emit(t, wz_op_of(WZ_OP_MOVE, 0, carrier, x[0], x[0]));
    wz_emit(t, wz_op_of(WZ_OP_MOVE_UNLESS, 0, carrier, x[1], x[2]));
    wz_emit_result(t, wz_op_of(WZ_OP_MOVE, 0, carrier, carrier, carrier));
}

/* An instruction on memory or on a global, which has `operand` as its offset or index. */
static void translate_state(wz_translator *t, uint8_t opcode, wz_term operand)
{
    const wz_term *x;
    if (opcode == WASM_GLOBAL_GET) {
        wz_emit_result(t, wz_op_of(WZ_OP_GET_GLOBAL, 0, operand, operand, operand));
    } else if (opcode == WASM_GLOBAL_SET) {
        wz_emit(t, wz_op_of(WZ_OP_SET_GLOBAL, 0, operand, *wz_pop_operands(t, 1), operand));
    } else if (opcode < WASM_I32_STORE) {
        wz_emit_result(t, wz_op_of(WZ_OP_LOAD, opcode, operand, *wz_pop_operands(t, 1), operand));
    } else if (opcode <= WASM_I64_STORE32) {
        x = wz_pop_operands(t, 2);
        wz_emit(t, wz_op_of(WZ_OP_STORE, opcode, x[1], x[0], operand));
    } else if (opcode <= WASM_MEMORY_GROW) {
        wz_term pages = opcode == WASM_MEMORY_GROW ? *wz_pop_operands(t, 1) : operand;
        wz_emit_result(t, wz_op_of(WZ_OP_MEMORY, opcode, operand, pages, operand));
    } else {
        x = wz_pop_operands(t, 3);
        wz_emit(t, wz_op_of(WZ_OP_MEMORY, opcode, x[0], x[1], x[2]));
    }
}

static void translate_instruction(wz_translator *t, wz_instruction next)
{
    uint32_t operand = (uint32_t)next.operand;
    switch (next.opcode) {
    case WASM_NOP: break;
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF: open_block(t, next.opcode, operand != WASM_VOID); break;
    case WASM_ELSE:
    case WASM_END: close_arm(t, next.opcode, true); break;
    case WASM_UNREACHABLE:
    case WASM_BR:
    case WASM_BR_TABLE:
    case WASM_RETURN: translate_exit(t, next); break;
    case WASM_BR_IF:
        if (carries(block_at(t, operand))) carry(t, 2);
        emit_jump(t, conditional_jump(t, true), block_at(t, operand));
        break;
    case WASM_CALL:
    case WASM_CALL_INDIRECT: translate_call(t, next); break;
    case WASM_DROP: wz_drop_terms(t, t->height - 1); break;
    case WASM_SELECT: translate_select(t); break;
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
        if (next.opcode != WASM_LOCAL_GET) wz_assign(t, (uint16_t)operand);
        if (next.opcode != WASM_LOCAL_SET) wz_push_term(t, wz_register_term((uint16_t)operand));
        break;
    case WASM_I32_CONST:
    case WASM_I64_CONST:
        if (operand == next.operand)
            wz_push_term(t, wz_number_term(t, operand));
        else
            wz_emit_result(t, (wz_op){.opcode = WZ_OP_WIDE_CONSTANT,
                                      .number = {0, operand, (uint32_t)(next.operand >> 32)}});
        break;
    default:
        if (next.opcode > WASM_I64_CONST && next.opcode < WASM_PREFIX)
            wz_translate_numeric(t, next.opcode);
        else
            translate_state(t, next.opcode, wz_number_term(t, operand));
    }
}

static void translate_body(wz_translator *t, const wz_function *function)
{
    t->in = wz_code_of(t->module, t->function);
    t->height = t->spare_count = 0;
    open_block(t, WASM_BLOCK, function->signature.result != WASM_VOID);
    while (t->blocks.count > 0 && !t->out_of_memory) {
        if (t->native && wz_translate_idiom(t)) continue;
        wz_instruction next = wz_read_instruction(&t->in);
        if (!t->native || !wz_translate_natively(t, next)) translate_instruction(t, next);
    }
}

static void translate_function(wz_translator *t)
{
    const wz_function *function = &t->module->functions.items[t->function];
    uint32_t entry = place_label(t);
    t->zero = (uint16_t)function->locals;
    t->carrier = t->zero + 1;
    t->registers = t->carrier + 1;
    if (t->function < t->module->imports) {
        wz_emit(t, (wz_op){.opcode = WZ_OP_HOST, .kind = (uint8_t)function->import});
        wz_emit(t, (wz_op){.opcode = WZ_OP_RETURN});
    } else if (t->native && wz_is_replaced(t, t->function)) {
        wz_emit(t, (wz_op){.opcode = WZ_OP_GIVE_UP});
    } else {
        translate_body(t, function);
    }

    for (uint32_t i = entry; i < t->code->ops.count; i++) {
        wz_op *op = &t->code->ops.items[i];
        if (op->reg[0] >= FIRST_ARGUMENT)
            op->reg[0] = (uint16_t)(op->reg[0] - FIRST_ARGUMENT + t->registers);
        if (op->opcode == WZ_OP_CALL || op->opcode == WZ_OP_CALL_INDIRECT)
            op->number[2] = t->registers;
    }
    t->code->routines[t->function] = (wz_routine){.entry = entry,
                                                  .length = t->code->ops.count - entry,
                                                  .parameters = function->signature.parameter_count,
                                                  .zero = t->zero,
                                                  .registers = t->registers};
}

wezk_status wz_translate(wezk_context *ctx, wz_code *code, const wz_module *module, bool native)
{
    *code = (wz_code){.routines = wz_alloc(module->functions.count, sizeof *code->routines)};
    wz_translator *t = code->routines ? wz_alloc(1, sizeof *t) : NULL;
    if (!t) return wz_out_of_memory(&ctx->error, "a witness calculator");
    t->module = module;
    t->code = code;
    t->native = native;
    t->reserve_stack = t->share = WZ_NO_FUNCTION;
    if (native) wz_begin_native(t);

    wezk_status status = WEZK_OK;
    for (uint32_t reported = 0; t->function < module->functions.count && status == WEZK_OK;
         t->function++) {
        translate_function(t);
        if (t->out_of_memory) status = wz_out_of_memory(&ctx->error, "a witness calculator");
        if (status != WEZK_OK || code->ops.count - reported < OPS_BETWEEN_REPORTS) continue;
        status = wz_progress(ctx, "translate the calculator", t->function, module->functions.count);
        reported = code->ops.count;
    }
    wz_free(t->blocks.items);
    wz_free(t);
    return status;
}

void wz_code_free(wz_code *code)
{
    wz_free(code->ops.items);
    wz_free(code->routines);
    *code = (wz_code){0};
}
