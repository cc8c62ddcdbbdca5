/* The loop that runs ops. Calls between the module's functions use no C stack. */
#include "base/bits.h"
#include "witness/program/program.h"

#define OPERAND(i) (registers[op->reg[i]] + op->number[i])
#define WORD(i) ((uint32_t)OPERAND(i))
#define TO (registers[op->reg[0]])

#define TRY(call)                                                                                  \
    do {                                                                                           \
        wezk_status failure = (call);                                                              \
        if (failure != WEZK_OK) return failure;                                                    \
    } while (0)

WZ_INLINE wezk_status compute(unsigned bits, wz_run *run, uint64_t *registers, const wz_op *op)
{
    uint64_t a = OPERAND(1), b = OPERAND(2);
    if (wz_integer_traps(bits, op->kind, a, b)) return wz_trap(run, "divides an integer by zero");
    TO = wz_integer_result(bits, op->kind, a, b);
    return WEZK_OK;
}

WZ_INLINE wezk_status access(bool writing, wz_machine *machine, uint64_t *registers,
                             const wz_op *op)
{
    bool is_word = op->kind == (writing ? WASM_I32_STORE : WASM_I32_LOAD);
    wz_load_or_store moved = is_word ? (wz_load_or_store){WASM_I32, 4} : wz_access_of(op->kind);
    uint64_t address = (uint64_t)WORD(1) + op->number[2], value = writing ? OPERAND(0) : 0;
    const wz_area *area = machine->areas;
    uint8_t *bytes;
    if (WZ_LIKELY(address >= area->start &&
                  address - area->start + moved.bytes <= machine->quick_bytes))
        bytes = area->bytes + (address - area->start);
    else
        TRY(wz_machine_bytes(machine, &bytes, address, moved.bytes, writing));

    void *to = writing ? (void *)bytes : &value, *from = writing ? (void *)&value : bytes;
    switch (moved.bytes) {
    case 4: memcpy(to, from, 4); break;
    case 8: memcpy(to, from, 8); break;
    case 2: memcpy(to, from, 2); break;
    default: memcpy(to, from, 1);
    }
    if (!writing) TO = moved.is_signed ? (uint64_t)wz_sign_extend(value, 8 * moved.bytes) : value;
    return WEZK_OK;
}

static wezk_status reserve_stack(wz_machine *machine, uint32_t bytes)
{
    uint64_t top = (uint64_t)machine->stack_pointer + bytes;
    machine->stack_pointer = (uint32_t)top;
    return top <= machine->run->memory_bytes ? WEZK_OK : wz_run_grow_memory(machine->run, top);
}

/* Reach the cells of an op that has not found them, so that it can be tried again. */
static wezk_status reach_operands(wz_machine *machine, const uint64_t *registers, const wz_op *op)
{
    bool is_operation = wz_is_operation(op), is_many = op->opcode == WZ_OP_COPY_MANY;
    bool writes =
        (op->opcode >= WZ_OP_OPERATE && op->opcode <= WZ_OP_COPY_MANY) || op->opcode == WZ_OP_TAKE;
    uint32_t count = is_many ? WORD(2) : 1;
    if (op->opcode != WZ_OP_TAKE)
        TRY(wz_machine_reach(machine, WORD(1), is_many && op->kind ? count : 1, false));
    if (is_operation) TRY(wz_machine_reach(machine, WORD(2), 1, false));
    return writes ? wz_machine_reach(machine, WORD(0), count, true) : WEZK_OK;
}

static void copy_many(wz_value *to, const wz_value *from, uint32_t count, bool advancing)
{
    wz_value first = *from;
    if (!advancing)
        for (uint32_t i = 0; i < count; i++) to[i] = first;
    else if ((uintptr_t)to - (uintptr_t)from >= count * sizeof *to)
        memmove(to, from, count * sizeof *to);
    else
        for (uint32_t i = 0; i < count; i++) to[i] = from[i];
}

static wezk_status check_operation(wz_run *run, wz_operator operation, wz_value b)
{
    if (operation != WZ_QUOTIENT && operation != WZ_REMAINDER) return WEZK_OK;
    if (b == WZ_UNKNOWN_VALUE) return WZ_GIVE_UP;
    return b == 0 ? wz_trap(run, "divides an integer by zero") : WEZK_OK;
}

#define FIND(cell, i, writing)                                                                     \
    (cell) = wz_machine_cells(machine, WORD(i), 1, writing);                                       \
    if (!(cell)) goto missed

/* The library gets some results wrong when they overwrite an operand. Only circom 2.0.8 to 2.1.0
 * ask for that, in a log() with several operators. */
#define FIND_THREE()                                                                               \
    FIND(to, 0, true);                                                                             \
    FIND(a, 1, false);                                                                             \
    FIND(b, 2, false);                                                                             \
    if (to == a || to == b) return WZ_GIVE_UP

wezk_status wz_interpret(wz_machine *machine, const wz_op *op, uint32_t base)
{
    wz_run *run = machine->run;
    wz_arithmetic *arithmetic = &run->arithmetic;
    const wz_op *ops = run->code->ops.items;
    uint64_t *registers = machine->registers.items + base;
    wz_value *to, *a, *b, result = 0;
    uint32_t function;
    wz_program *const *programs = run->method == WZ_SPECIALISED ? run->calculator->programs : NULL;

    for (;;) {
        switch (op->opcode) {
        case WZ_OP_MOVE: TO = OPERAND(1); break;
        case WZ_OP_LINEAR: TO = registers[op->reg[1]] * op->number[1] + OPERAND(2); break;
        case WZ_OP_WIDE_CONSTANT: TO = op->number[1] | (uint64_t)op->number[2] << 32; break;
        case WZ_OP_MOVE_UNLESS: TO = WORD(2) ? TO : OPERAND(1); break;
        case WZ_OP_INTEGER32: TRY(compute(32, run, registers, op)); break;
        case WZ_OP_INTEGER64: TRY(compute(64, run, registers, op)); break;
        case WZ_OP_LOAD: TRY(access(false, machine, registers, op)); break;
        case WZ_OP_STORE: TRY(access(true, machine, registers, op)); break;
        case WZ_OP_GET_GLOBAL: TO = machine->globals[op->number[1]]; break;
        case WZ_OP_SET_GLOBAL: machine->globals[op->number[0]] = OPERAND(1); break;
        case WZ_OP_MEMORY:
            TRY(wz_run_spend(run, 0));
            TRY(wz_machine_memory(machine, &TO, op->kind, WORD(0), WORD(1), WORD(2)));
            break;

        case WZ_OP_JUMP_TABLE: op += wz_min(WORD(1), op->number[0]); break;
        case WZ_OP_JUMP_IF:
            if ((WORD(1) != 0) == op->kind) goto jump;
            break;
        case WZ_OP_JUMP_IF_CELL:
            FIND(a, 1, false);
            result = *a;
            __attribute__((fallthrough));
        case WZ_OP_JUMP_IF_RESULT:
        jump_if_result:
            if (result == WZ_UNKNOWN_VALUE) return WZ_GIVE_UP;
            if ((result != 0) == op->kind) goto jump;
            break;
        case WZ_OP_JUMP:
        jump: {
            /* A call pays for its function's ops once, and each turn of a loop for the loop's. */
            const wz_op *target = ops + op->number[0];
            if (target <= op) TRY(wz_run_spend(run, op - target + 1));
            op = target;
            continue;
        }

        case WZ_OP_CALL_INDIRECT:
        case WZ_OP_CALL: {
            function = op->number[0];
            if (op->opcode == WZ_OP_CALL_INDIRECT)
                function = wz_table_entry(&run->calculator->module, WORD(1), function);
            if (function == WZ_NO_FUNCTION)
                return wz_trap(run, "calls a function that it does not have");
            if (programs && programs[function]) {
                bool done;
                machine->first_free = base + op->number[2] + 1;
                TRY(wz_run_component(machine, &done, programs[function],
                                     (uint32_t)registers[op->number[2]]));
                registers = machine->registers.items + base;
                if (done) {
                    TO = 0;
                    break;
                }
            }
            const wz_routine *routine = &run->code->routines[function];
            TRY(wz_run_spend(run, routine->length + routine->zero));
            TRY(wz_machine_make_room(machine, (uint64_t)base + op->number[2] + routine->registers));
            machine->returns.items[machine->returns.count++] = (wz_return){op, base};
            base += op->number[2];
            registers = machine->registers.items + base;
            memset(registers + routine->parameters, 0,
                   (routine->zero + 1 - routine->parameters) * sizeof *registers);
            op = ops + routine->entry;
            continue;
        }
        case WZ_OP_RETURN: {
            uint64_t value = OPERAND(1);
            wz_return back = machine->returns.items[--machine->returns.count];
            op = back.call;
            base = back.base;
            registers = machine->registers.items + base;
            TO = value;
            break;
        }
        case WZ_OP_HOST:
            machine->first_free = base + WZ_MAX_PARAMETERS;
            TRY(wz_machine_import(machine, op->kind, WORD(1)));
            registers = machine->registers.items + base;
            break;
        case WZ_OP_TRAP: return wz_trap(run, "reaches an instruction that is marked unreachable");
        case WZ_OP_STOP: return WEZK_OK;
        case WZ_OP_GIVE_UP: return WZ_GIVE_UP;

        case WZ_OP_GET_STACK: TO = machine->stack_pointer; break;
        case WZ_OP_SET_STACK: machine->stack_pointer = WORD(1); break;
        case WZ_OP_RESERVE_STACK: {
            uint32_t bytes = WORD(1);
            TO = machine->stack_pointer;
            TRY(reserve_stack(machine, bytes));
            break;
        }

        case WZ_OP_ADD:
            FIND_THREE();
            *to = result = wz_add(arithmetic, *a, *b);
            goto operated;
        case WZ_OP_SUBTRACT:
            FIND_THREE();
            *to = result = wz_subtract(arithmetic, *a, *b);
            goto operated;
        case WZ_OP_MULTIPLY:
            FIND_THREE();
            *to = result = wz_multiply(arithmetic, *a, *b);
            goto operated;
        case WZ_OP_LESS:
            FIND_THREE();
            *to = result = wz_is_small(*a | *b) ? wz_small((int64_t)*a < (int64_t)*b)
                                                : wz_operate(arithmetic, WZ_LESS, *a, *b);
            goto operated;
        case WZ_OP_OPERATE:
            TRY(wz_run_spend(run, 0));
            FIND_THREE();
            TRY(check_operation(run, op->kind, *b));
            *to = result = wz_operate(
                arithmetic, op->kind == WZ_POWER && a == b ? WZ_POWER_OF_ITSELF : op->kind, *a, *b);
            goto operated;

        case WZ_OP_COPY:
            FIND(a, 1, false);
            FIND(to, 0, true);
            *to = *a;
            break;
        case WZ_OP_COPY_RESULT:
        copy_result:
            FIND(to, 0, true);
            *to = result;
            break;
        case WZ_OP_COPY_MANY: {
            uint32_t count = WORD(2);
            if (count == 0) break;
            TRY(wz_run_spend(run, count / 4));
            a = wz_machine_cells(machine, WORD(1), op->kind ? count : 1, false);
            to = wz_machine_cells(machine, WORD(0), count, true);
            if (!a || !to) goto missed;
            copy_many(to, a, count, op->kind);
            break;
        }
        case WZ_OP_INDEX:
            FIND(a, 1, false);
            if (*a == WZ_UNKNOWN_VALUE) return WZ_GIVE_UP;
            TO = (wz_is_small(*a) ? *a >> 1 : wz_index_of(arithmetic->field, *a)) * op->number[2] +
                 registers[op->reg[2]] + op->number[0];
            break;
        case WZ_OP_IS_TRUE:
        case WZ_OP_SHARE:
            FIND(a, 1, false);
            if (*a == WZ_UNKNOWN_VALUE) return WZ_GIVE_UP;
            if (op->opcode == WZ_OP_IS_TRUE)
                TO = *a != 0;
            else
                run->shared = wz_plain_of(arithmetic->field, *a);
            break;
        case WZ_OP_TAKE:
            FIND(to, 0, true);
            *to = wz_value_from(arithmetic, &run->shared);
            break;
        default: __builtin_unreachable();
        }
        op++;
        continue;

    operated:
        /* Most results are copied or tested at once, and a test for that is quicker than the
         * switch. */
        op++;
        if (op->opcode == WZ_OP_COPY_RESULT) goto copy_result;
        if (op->opcode == WZ_OP_JUMP_IF_RESULT) goto jump_if_result;
        continue;

    missed:
        TRY(reach_operands(machine, registers, op));
    }
}
