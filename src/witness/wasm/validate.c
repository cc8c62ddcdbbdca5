/* WebAssembly's rules for code: each instruction finds operands of its types, and each index names
 * something. All that reads code afterwards relies on them. */
#include "base/bits.h"
#include "base/memory.h"
#include "witness/wasm/module.h"

/* The type of an operand that unreachable code pops from an empty stack. */
enum { ANY = 0 };

enum { BYTES_BETWEEN_REPORTS = 1 << 20 };

typedef struct {
    uint8_t opcode, result;
    bool unreachable;
    uint32_t height; /* of the operand stack when the block began */
} block;

typedef struct {
    const wz_module *module;
    wz_cursor in;
    uint32_t local_count, height;
    uint8_t locals[WZ_MAX_LOCALS], operands[WZ_MAX_OPERANDS];
    WZ_LIST(block) blocks;
    bool out_of_memory;
} validator;

static inline bool require(validator *v, bool condition, const char *problem)
{
    if (!condition) wz_cursor_fail(&v->in, problem);
    return condition;
}

static bool in_range(validator *v, uint64_t index, uint32_t count)
{
    return require(v, index < count, "an index is out of range");
}

static block *innermost(validator *v)
{
    return &v->blocks.items[v->blocks.count - 1];
}

static inline void push(validator *v, uint8_t type)
{
    if (type != WASM_VOID && require(v, v->height < WZ_MAX_OPERANDS, "an expression is too deep"))
        v->operands[v->height++] = type;
}

static inline uint8_t pop(validator *v, uint8_t type)
{
    if (type == WASM_VOID) return type;
    const block *b = innermost(v);
    if (v->height == b->height) {
        require(v, b->unreachable, "an operand is missing");
        return type;
    }
    uint8_t found = v->operands[--v->height];
    require(v, found == type || found == ANY || type == ANY, "an operand has the wrong type");
    return found == ANY ? type : found;
}

static void open_block(validator *v, uint8_t opcode, uint8_t result)
{
    block b = {.opcode = opcode, .result = result, .height = v->height};
    v->out_of_memory = !wz_list_push(&v->blocks, b);
    require(v, !v->out_of_memory, "out of memory");
}

static block close_block(validator *v)
{
    block b = *innermost(v);
    pop(v, b.result);
    require(v, v->height == b.height, "an operand is left over");
    v->blocks.count--;
    return b;
}

static void leave_unreachable(validator *v)
{
    innermost(v)->unreachable = true;
    v->height = innermost(v)->height;
}

/* What a branch to the label takes with it. */
static uint8_t carried(validator *v, uint64_t label)
{
    if (!in_range(v, label, v->blocks.count)) return WASM_VOID;
    const block *b = innermost(v) - label;
    return b->opcode == WASM_LOOP ? WASM_VOID : b->result;
}

static void check_table(validator *v, uint64_t further_labels)
{
    pop(v, WASM_I32);
    uint8_t type = carried(v, wz_read_u32(&v->in));
    while (further_labels-- > 0 && !v->in.problem)
        require(v, carried(v, wz_read_u32(&v->in)) == type, "an operand has the wrong type");
    pop(v, type);
    leave_unreachable(v);
}

static void check_call(validator *v, wz_signature signature)
{
    for (unsigned i = signature.parameter_count; i-- > 0;) pop(v, signature.parameters[i]);
    push(v, signature.result);
}

static void check_global(validator *v, wz_instruction next)
{
    if (!in_range(v, next.operand, v->module->globals.count)) return;
    const wz_global *global = &v->module->globals.items[next.operand];
    if (next.opcode == WASM_GLOBAL_GET)
        push(v, global->type);
    else if (require(v, global->is_mutable, "a constant is assigned to"))
        pop(v, global->type);
}

static void check_computation(validator *v, uint8_t opcode)
{
    if (!wz_is_access(opcode)) {
        wz_numeric numeric = wz_numeric_of(opcode);
        for (unsigned i = 0; i < numeric.operands; i++) pop(v, numeric.operand_type);
        push(v, numeric.result_type);
    } else if (opcode < WASM_I32_STORE) {
        pop(v, WASM_I32);
        push(v, wz_access_of(opcode).type);
    } else {
        pop(v, wz_access_of(opcode).type);
        pop(v, WASM_I32);
    }
}

static void check_instruction(validator *v, wz_instruction next)
{
    const wz_module *module = v->module;
    block closed;
    switch (next.opcode) {
    case WASM_NOP: break;
    case WASM_UNREACHABLE: leave_unreachable(v); break;
    case WASM_IF:
    case WASM_BLOCK:
    case WASM_LOOP:
        if (next.opcode == WASM_IF) pop(v, WASM_I32);
        open_block(v, next.opcode, (uint8_t)next.operand);
        break;
    case WASM_ELSE:
        closed = close_block(v);
        require(v, closed.opcode == WASM_IF, "an else has no if");
        open_block(v, WASM_ELSE, closed.result);
        break;
    case WASM_END:
        closed = close_block(v);
        require(v, closed.opcode != WASM_IF || closed.result == WASM_VOID, "an else is missing");
        push(v, closed.result);
        break;
    case WASM_RETURN:
    case WASM_BR:
        pop(v, carried(v, next.opcode == WASM_BR ? next.operand : v->blocks.count - 1));
        leave_unreachable(v);
        break;
    case WASM_BR_IF:
        pop(v, WASM_I32);
        push(v, pop(v, carried(v, next.operand)));
        break;
    case WASM_BR_TABLE: check_table(v, next.operand); break;
    case WASM_CALL:
        if (in_range(v, next.operand, module->functions.count))
            check_call(v, module->functions.items[next.operand].signature);
        break;
    case WASM_CALL_INDIRECT:
        pop(v, WASM_I32);
        if (in_range(v, next.operand, module->signatures.count))
            check_call(v, module->signatures.items[next.operand]);
        break;
    case WASM_DROP: pop(v, ANY); break;
    case WASM_SELECT:
        pop(v, WASM_I32);
        push(v, pop(v, pop(v, ANY)));
        break;
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
        if (!in_range(v, next.operand, v->local_count)) break;
        if (next.opcode != WASM_LOCAL_GET) pop(v, v->locals[next.operand]);
        if (next.opcode != WASM_LOCAL_SET) push(v, v->locals[next.operand]);
        break;
    case WASM_GLOBAL_GET:
    case WASM_GLOBAL_SET: check_global(v, next); break;
    case WASM_MEMORY_GROW: push(v, pop(v, WASM_I32)); break;
    case WASM_MEMORY_SIZE:
    case WASM_I32_CONST: push(v, WASM_I32); break;
    case WASM_I64_CONST: push(v, WASM_I64); break;
    case WASM_MEMORY_COPY:
    case WASM_MEMORY_FILL:
        for (int i = 0; i < 3; i++) pop(v, WASM_I32);
        break;
    default: check_computation(v, next.opcode);
    }
}

static void check_function(validator *v, const wz_function *function)
{
    v->local_count = function->signature.parameter_count;
    memcpy(v->locals, function->signature.parameters, v->local_count);
    v->in = (wz_cursor){.at = function->declared, .end = function->end};
    for (uint32_t groups = wz_read_u32(&v->in); groups > 0; groups--) {
        uint32_t count = wz_read_u32(&v->in);
        memset(v->locals + v->local_count, wz_read_byte(&v->in), count);
        v->local_count += count;
    }
    v->height = 0;
    open_block(v, WASM_BLOCK, function->signature.result);
    while (v->blocks.count > 0 && !v->in.problem) check_instruction(v, wz_read_instruction(&v->in));
    require(v, v->in.at == v->in.end, "code follows the end of a function");
}

wezk_status wz_module_validate(wezk_context *ctx, const wz_module *module)
{
    validator *v = wz_alloc(1, sizeof *v);
    if (!v) return wz_out_of_memory(&ctx->error, "a witness calculator");
    v->module = module;
    wezk_status status = WEZK_OK;
    size_t next_report = 0;
    for (uint32_t i = module->imports; i < module->functions.count && status == WEZK_OK; i++) {
        const wz_function *function = &module->functions.items[i];
        check_function(v, function);
        status = v->out_of_memory ? wz_out_of_memory(&ctx->error, "a witness calculator")
                                  : wz_module_verdict(&ctx->error, module, &v->in);
        size_t done = (size_t)(function->end - module->bytes);
        if (status != WEZK_OK || done < next_report) continue;
        status = wz_progress(ctx, "check the calculator", done, module->length);
        next_report = done + BYTES_BETWEEN_REPORTS;
    }
    wz_free(v->blocks.items);
    wz_free(v);
    return status;
}
