/* Calls into the machine, from the host and from programs. */
#include "witness/machine/machine.h"

/* 128 MiB of them; circom's functions have about thirty each. */
enum { MAX_REGISTERS = 1 << 24 };

wezk_status wz_machine_make_room(wz_machine *machine, uint64_t end)
{
    wz_run *run = machine->run;
    if (machine->returns.count >= WZ_MAX_CALL_DEPTH || end > MAX_REGISTERS)
        return wz_fail(&run->ctx->error, WEZK_ERR_ARGUMENT,
                       "the circuit's code nests its calls too deeply; the limit is %d",
                       WZ_MAX_CALL_DEPTH);
    bool done = wz_list_reserve_secret(&machine->registers, end + WZ_MAX_PARAMETERS) &&
                wz_list_reserve_secret(&machine->returns, machine->returns.count + 1);
    return done ? WEZK_OK : wz_run_out_of_memory(run);
}

wezk_status wz_machine_call(wz_machine *machine, uint32_t *result, uint32_t function, uint32_t a,
                            uint32_t b, uint32_t c)
{
    const wz_op ops[] = {{.opcode = WZ_OP_CALL, .number = {function, 0, 1}},
                         {.opcode = WZ_OP_STOP}};
    uint32_t base = machine->first_free;
    wezk_status status = wz_machine_make_room(machine, (uint64_t)base + 1);
    if (status != WEZK_OK) return status;
    uint64_t *arguments = machine->registers.items + base + 1;
    arguments[0] = a;
    arguments[1] = b;
    arguments[2] = c;
    status = wz_interpret(machine, ops, base);
    machine->first_free = base;
    if (result) *result = (uint32_t)machine->registers.items[base];
    return status;
}

static void swap(wz_window *a, wz_window *b)
{
    wz_window kept = *a;
    *a = *b;
    *b = kept;
}

wezk_status wz_machine_call_confined(wz_machine *machine, uint32_t function, wz_window results)
{
    uint32_t stack_pointer = machine->stack_pointer, most_signals = machine->most_signals,
             error = 0;
    swap(&machine->stack, &machine->other_stack);
    machine->other_signals = machine->signals;
    machine->signals = results;
    machine->most_signals = results.count;
    machine->stack_pointer = machine->stack.start;
    machine->is_confined = true;

    wezk_status status =
        wz_machine_call(machine, &error, function, results.start, results.count, 0);
    const wz_function *called = &machine->run->calculator->module.functions.items[function];
    bool is_clean = (error == 0 || called->signature.result == WASM_VOID) &&
                    machine->stack_pointer == machine->stack.start;

    machine->is_confined = false;
    machine->stack_pointer = stack_pointer;
    machine->most_signals = most_signals;
    machine->signals = machine->other_signals;
    machine->other_signals = (wz_window){0};
    machine->stack.count = 0;
    swap(&machine->stack, &machine->other_stack);
    return status == WEZK_ERR_INVALID || (status == WEZK_OK && !is_clean) ? WZ_GIVE_UP : status;
}
