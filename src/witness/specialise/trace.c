/* Going through a template's ops. Any that has no case here gives up. */
#include "witness/specialise/tracer.h"

/* A function that adds more nodes in one call is left to the machine, to bound the programs. */
enum { MAX_FUNCTION_NODES = 1 << 19, MAX_VISITS = 1024 };

enum { STEPS_BETWEEN_PAUSES = 1 << 16 };

static const wz_word unknown_word = {.origin = WZ_FROM_UNKNOWN};

static wz_word number_word(uint32_t number)
{
    return (wz_word){number, WZ_FROM_ZERO};
}

static wz_word plus(wz_word word, uint32_t number)
{
    return (wz_word){word.offset + number, word.origin};
}

/* a * scale + b, where at most one is an address, and that is not scaled. */
static wz_word linear(wz_word a, uint32_t scale, wz_word b)
{
    if (a.origin == WZ_FROM_ZERO) return plus(b, a.offset * scale);
    return scale == 1 && b.origin == WZ_FROM_ZERO ? plus(a, b.offset) : unknown_word;
}

static uint32_t number_of(wz_tracer *t, wz_word word)
{
    return wz_insist(&t->builder, word.origin == WZ_FROM_ZERO) ? word.offset : 0;
}

static uint32_t constant_index(wz_tracer *t, wz_value value)
{
    wz_builder *b = &t->builder;
    bool is_constant = !wz_is_node(value) && value != WZ_UNKNOWN_VALUE;
    return wz_insist(b, is_constant) ? wz_index_of(b->arithmetic.field, value) : 0;
}

static wz_word compute(wz_tracer *t, wz_integer_kind kind, wz_word x, wz_word y)
{
    uint32_t a = number_of(t, x), b = number_of(t, y);
    if (!wz_insist(&t->builder, !wz_integer_traps(32, kind, a, b))) return unknown_word;
    return number_word((uint32_t)wz_integer_result(32, kind, a, b));
}

static void set_stack_pointer(wz_tracer *t, wz_word address)
{
    t->stack_pointer = wz_cells_in(address.offset);
    wz_insist(&t->builder, address.origin == WZ_FROM_STACK && t->stack_pointer < WZ_MAX_CELLS);
}

static wz_word stack_top(const wz_tracer *t)
{
    return (wz_word){t->stack_pointer * WZ_CELL_BYTES, WZ_FROM_STACK};
}

static void reserve_stack(wz_tracer *t, uint32_t bytes)
{
    wz_footprint *footprint = &t->builder.footprint;
    wz_insist(&t->builder, bytes <= UINT32_MAX - stack_top(t).offset);
    set_stack_pointer(t, plus(stack_top(t), bytes));
    footprint->stack_reserved = (uint32_t)wz_max(footprint->stack_reserved, t->stack_pointer);
}

static bool same_cell(wz_word a, wz_word b)
{
    return a.origin == b.origin && a.offset == b.offset;
}

static void operate(wz_tracer *t, wz_operator operation, wz_word to, wz_word first, wz_word second)
{
    wz_builder *b = &t->builder;
    wz_value x = wz_read_cell(t, first), y = wz_read_cell(t, second);
    wz_insist(b, !same_cell(to, first) && !same_cell(to, second));
    if (operation == WZ_POWER && same_cell(first, second)) operation = WZ_POWER_OF_ITSELF;
    if (operation == WZ_QUOTIENT || operation == WZ_REMAINDER) wz_require(t, y, true);
    wz_write_cell(t, to, wz_build(b, operation, x, y));
}

static void copy_many(wz_tracer *t, wz_word to, wz_word from, uint32_t count, bool advancing)
{
    wz_builder *b = &t->builder;
    b->arithmetic.fuel -= count;
    wz_insist(b, b->arithmetic.fuel > t->stop);
    for (uint32_t i = 0; i < count && b->status == WEZK_OK; i++) {
        wz_value value = wz_read_cell(t, plus(from, advancing ? i * WZ_CELL_BYTES : 0));
        wz_write_cell(t, plus(to, i * WZ_CELL_BYTES), value);
    }
}

/* ---- Calls ---- */

/* A circuit's function takes the address and the number of its results. Its arguments are the cells
 * above the stack pointer. */
static bool is_circuit_function(const wz_tracer *t, const wz_routine *routine,
                                const wz_word *arguments)
{
    if (routine->parameters != 2 || arguments[1].origin != WZ_FROM_ZERO) return false;
    uint64_t end = (uint64_t)wz_cells_in(arguments[0].offset) + arguments[1].offset;
    if (arguments[0].origin == WZ_FROM_STACK) return end <= t->stack_pointer;
    return arguments[0].origin == WZ_FROM_SIGNALS && end < WZ_MAX_CELLS;
}

static bool has_constant_arguments(const wz_tracer *t)
{
    for (uint32_t i = t->stack_pointer; i < t->stack.count; i++)
        if (wz_is_node(t->stack.items[i])) return false;
    return true;
}

static void leave_to_machine(wz_tracer *t, uint32_t function, wz_word results, uint32_t count)
{
    wz_builder *b = &t->builder;
    uint32_t before = b->arguments.count;
    wz_add_argument(b, t->path);
    for (uint32_t i = 0; i < count && b->status == WEZK_OK; i++)
        wz_add_argument(b, wz_read_cell(t, plus(results, i * WZ_CELL_BYTES)));
    for (uint32_t i = t->stack_pointer; i < t->stack.count; i++)
        wz_add_argument(b, t->stack.items[i]);
    wz_value first = wz_add_call(b, (wz_call){.function = function,
                                              .signal = wz_cells_in(results.offset),
                                              .stack = t->stack_pointer,
                                              .results_on_stack = results.origin == WZ_FROM_STACK,
                                              .results = count,
                                              .argument_count = b->arguments.count - before});
    for (uint32_t i = 0; i < count && b->status == WEZK_OK; i++)
        wz_write_cell(t, plus(results, i * WZ_CELL_BYTES), wz_nth_result(first, i));
    wz_forget_free_stack(t);
}

static bool start_routine(wz_tracer *t, const wz_routine *routine, uint32_t base)
{
    wz_builder *b = &t->builder;
    uint64_t end = (uint64_t)base + routine->registers + WZ_MAX_PARAMETERS;
    b->arithmetic.fuel -= routine->registers;
    if (!wz_insist(b, (int64_t)end < b->room) ||
        !wz_allocated(b, wz_list_reserve(&t->registers, end)))
        return false;
    for (uint32_t i = routine->parameters; i < routine->registers; i++)
        t->registers.items[base + i] = number_word(0);
    return true;
}

/* Gives the op to go on from, and moves `*base` if that is the callee's first. */
static const wz_op *call(wz_tracer *t, const wz_op *op, uint32_t *base, uint32_t function)
{
    wz_builder *b = &t->builder;
    const wezk_calculator *calculator = b->calculator;
    const wz_routine *routine = &calculator->code.routines[function];
    wz_word *registers = t->registers.items + *base;
    const wz_word *arguments = registers + op->number[2];
    if (routine->parameters == 1 && arguments[0].origin == WZ_FROM_FREE) {
        if (wz_insist(b, calculator->programs[function] != NULL))
            wz_trace_component(t, calculator->programs[function], arguments[0]);
        registers[op->reg[0]] = number_word(0);
        return op + 1;
    }

    wz_visit visit = {
        .call = op, .base = *base, .function = function, .first_node = b->nodes.count};
    if (is_circuit_function(t, routine, arguments)) {
        if (t->stack.count > t->stack_pointer)
            b->arithmetic.fuel -= (t->stack.count - t->stack_pointer) / 4;
        visit.next_treatment =
            has_constant_arguments(t) ? WZ_NEVER_FOLLOWED : WZ_FOLLOWED_ON_CONSTANTS;
        if (t->treatments[function] >= visit.next_treatment) {
            leave_to_machine(t, function, arguments[0], arguments[1].offset);
            registers[op->reg[0]] = number_word(0);
            return op + 1;
        }
    }
    *base += op->number[2];
    if (wz_insist(b, t->visits.count < MAX_VISITS) && start_routine(t, routine, *base))
        wz_allocated(b, wz_list_push(&t->visits, visit));
    return calculator->code.ops.items + routine->entry;
}

static uint32_t look_up(wz_tracer *t, uint32_t entry, uint32_t signature)
{
    uint32_t function = wz_table_entry(&t->builder.calculator->module, entry, signature);
    return wz_insist(&t->builder, function != WZ_NO_FUNCTION) ? function : 0;
}

static void check_function_size(wz_tracer *t)
{
    wz_builder *b = &t->builder;
    if (t->visits.count > 0)
        wz_insist(b, b->nodes.count - t->visits.items[t->visits.count - 1].first_node <=
                         MAX_FUNCTION_NODES);
}

static void end_template(wz_tracer *t, uint32_t function, wz_word result)
{
    wz_builder *b = &t->builder;
    bool is_void = b->calculator->module.functions.items[function].signature.result == WASM_VOID;
    b->footprint.record_bytes = (uint32_t)wz_max(WZ_RECORD_COMPONENTS_AT, 4 * t->record.count);
    wz_insist(b, (is_void || same_cell(result, number_word(0))) && t->branches.count == 0 &&
                     t->stack_pointer == 0 && t->tree.count <= b->footprint.tree_bytes / 4);
}

static void pause(wz_tracer *t)
{
    wz_builder *b = &t->builder;
    wz_heap *heap = &b->arithmetic.heap;
    t->next_pause = b->arithmetic.fuel - STEPS_BETWEEN_PAUSES;
    check_function_size(t);
    if (wz_heap_is_crowded(heap))
        wz_heap_collect(heap, &(wz_roots){t->stack.items, t->stack.count}, 1);
    if (wz_insist(b, b->arithmetic.fuel > t->stop))
        b->status = wz_progress(t->ctx, "specialise the calculator", t->done,
                                b->calculator->module.table.count);
}

#define OPERAND(i) plus(registers[op->reg[i]], op->number[i])
#define TO (registers[op->reg[0]])

/* Do an op that neither jumps nor calls. */
static inline void do_plain_op(wz_tracer *t, wz_word *registers, const wz_op *op)
{
    switch (op->opcode) {
    case WZ_OP_MOVE: TO = OPERAND(1); break;
    case WZ_OP_LINEAR: TO = linear(registers[op->reg[1]], op->number[1], OPERAND(2)); break;
    case WZ_OP_INTEGER32: TO = compute(t, op->kind, OPERAND(1), OPERAND(2)); break;
    case WZ_OP_LOAD:
    case WZ_OP_STORE: {
        /* An instruction's own offset does not wrap round, and no real one is large. */
        wz_word address = plus(OPERAND(1), op->number[2]);
        wz_insist(&t->builder, address.offset >= op->number[2] &&
                                   (op->kind == WASM_I32_LOAD || op->kind == WASM_I32_STORE));
        if (op->opcode == WZ_OP_LOAD)
            TO = wz_read_word(t, address);
        else
            wz_write_word(t, address, OPERAND(0));
        break;
    }
    case WZ_OP_GET_STACK: TO = stack_top(t); break;
    case WZ_OP_SET_STACK: set_stack_pointer(t, OPERAND(1)); break;
    case WZ_OP_RESERVE_STACK: {
        uint32_t bytes = number_of(t, OPERAND(1));
        TO = stack_top(t);
        reserve_stack(t, bytes);
        break;
    }
    case WZ_OP_OPERATE:
    case WZ_OP_ADD:
    case WZ_OP_SUBTRACT:
    case WZ_OP_MULTIPLY:
    case WZ_OP_LESS: operate(t, op->kind, OPERAND(0), OPERAND(1), OPERAND(2)); break;
    case WZ_OP_COPY:
    case WZ_OP_COPY_RESULT: wz_write_cell(t, OPERAND(0), wz_read_cell(t, OPERAND(1))); break;
    case WZ_OP_COPY_MANY:
        copy_many(t, OPERAND(0), OPERAND(1), number_of(t, OPERAND(2)), op->kind);
        break;
    case WZ_OP_INDEX:
        TO = plus(registers[op->reg[2]],
                  constant_index(t, wz_read_cell(t, OPERAND(1))) * op->number[2] + op->number[0]);
        break;
    default: wz_give_up(&t->builder);
    }
}

void wz_trace_template(wz_tracer *t, uint32_t function)
{
    wz_builder *b = &t->builder;
    const wz_code *code = &b->calculator->code;
    t->routine = &code->routines[function];
    if (!start_routine(t, t->routine, 0)) return;
    t->registers.items[0] = (wz_word){0, WZ_FROM_RECORD};
    const wz_op *op = code->ops.items + t->routine->entry;
    for (uint32_t base = 0; b->status == WEZK_OK;) {
        wz_word *registers = t->registers.items + base;
        if (--b->arithmetic.fuel < t->next_pause) {
            pause(t);
        } else if (t->branches.count > 0 && t->visits.count == 0 &&
                   op == t->branches.items[t->branches.count - 1].join) {
            op = wz_trace_join(t);
        } else if (op->opcode == WZ_OP_JUMP) {
            op = wz_trace_jump(t, op);
        } else if (op->opcode == WZ_OP_JUMP_IF) {
            op = wz_trace_branch(t, op, wz_small(number_of(t, OPERAND(1))));
        } else if (op->opcode == WZ_OP_JUMP_IF_CELL || op->opcode == WZ_OP_JUMP_IF_RESULT) {
            op = wz_trace_branch(t, op, wz_read_cell(t, OPERAND(1)));
        } else if (op->opcode == WZ_OP_CALL) {
            op = call(t, op, &base, op->number[0]);
        } else if (op->opcode == WZ_OP_CALL_INDIRECT) {
            op = call(t, op, &base, look_up(t, number_of(t, OPERAND(1)), op->number[0]));
        } else if (op->opcode != WZ_OP_RETURN) {
            do_plain_op(t, registers, op++);
        } else if (t->visits.count == 0) {
            end_template(t, function, OPERAND(1));
            return;
        } else {
            wz_visit visit = t->visits.items[--t->visits.count];
            base = visit.base;
            t->registers.items[base + visit.call->reg[0]] = OPERAND(1);
            op = visit.call + 1;
            wz_forget_free_stack(t);
        }
    }
}
