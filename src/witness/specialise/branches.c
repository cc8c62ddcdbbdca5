/* Branches on the inputs. An assertion becomes a step that gives up. Any other is followed one way,
 * undone, followed the other way, and then each cell that either has changed becomes a select. */
#include "witness/specialise/tracer.h"

#define ALWAYS ((wz_value)2)

/* A failing assertion passes two numbers to the function that writes its message. */
enum { OPS_BEFORE_FAILING = 8, MAX_BRANCHES = 256 };

static const wz_op *target_of(const wz_tracer *t, const wz_op *jump)
{
    return t->builder.calculator->code.ops.items + jump->number[0];
}

static wz_branch *innermost(const wz_tracer *t)
{
    return &t->branches.items[t->branches.count - 1];
}

void wz_require(wz_tracer *t, wz_value value, bool wanted)
{
    wz_builder *b = &t->builder;
    const wz_graph_node *test = wz_node_if(b, value, wanted ? WZ_EQUAL : WZ_NOT_EQUAL);
    if (test && t->path == ALWAYS) {
        wz_require_equal(b, test->a, test->b);
    } else {
        wz_value is_wrong = wanted ? wz_build(b, WZ_NOT, value, value) : value;
        wz_require_equal(b, wz_build(b, WZ_AND, is_wrong, t->path), 0);
    }
}

/* Whether the code is about to report an error. It only has to be right for circom's own code,
 * since a program that gives up is never wrong. */
static bool fails(const wz_tracer *t, const wz_op *op)
{
    const wz_module *module = &t->builder.calculator->module;
    for (const wz_op *end = op + OPS_BEFORE_FAILING; op != end; op++) {
        if (op->opcode != WZ_OP_MOVE && op->opcode != WZ_OP_CALL) break;
        if (op->opcode == WZ_OP_CALL && op->number[0] < module->imports)
            return module->functions.items[op->number[0]].import <= WZ_IMPORT_ERROR_TEXT;
    }
    return false;
}

const wz_op *wz_trace_jump(wz_tracer *t, const wz_op *jump)
{
    const wz_op *target = target_of(t, jump);
    if (t->branches.count > 0 && t->visits.count == 0)
        wz_insist(&t->builder, target > innermost(t)->jump && target <= innermost(t)->join);
    return target;
}

static void take_way(wz_tracer *t, const wz_branch *branch)
{
    wz_builder *b = &t->builder;
    wz_value truth = branch->condition;
    if (branch->jump->kind != branch->on_second_way) truth = wz_build(b, WZ_NOT, truth, truth);
    t->path = wz_build(b, WZ_AND, truth, branch->outer_path);
    wz_forget_free_stack(t);
}

static void open_branch(wz_tracer *t, const wz_op *jump, wz_value condition)
{
    wz_builder *b = &t->builder;
    const wz_op *target = wz_trace_jump(t, jump);
    if (!wz_insist(b, t->visits.count == 0 && target > jump && t->branches.count < MAX_BRANCHES))
        return;
    /* With an else, the first way ends by jumping over the second. */
    bool has_else = target[-1].opcode == WZ_OP_JUMP && target_of(t, target - 1) > target;
    wz_branch branch = {.jump = jump,
                        .join = has_else ? wz_trace_jump(t, target - 1) : target,
                        .condition = condition,
                        .outer_path = t->path,
                        .first_change = t->changes.count,
                        .first_saved = t->saved.count,
                        .stack_pointer = t->stack_pointer};
    uint32_t registers = t->routine->registers;
    b->arithmetic.fuel -= registers;
    if (!wz_insist(b, t->branches.count == 0 || t->stack_pointer == innermost(t)->stack_pointer) ||
        !wz_allocated(b, wz_list_reserve(&t->saved, t->saved.count + registers) &&
                             wz_list_push(&t->branches, branch)))
        return;
    memcpy(t->saved.items + t->saved.count, t->registers.items, registers * sizeof(wz_word));
    t->saved.count += registers;
    take_way(t, &branch);
}

const wz_op *wz_trace_branch(wz_tracer *t, const wz_op *jump, wz_value value)
{
    if (!wz_insist(&t->builder, value != WZ_UNKNOWN_VALUE)) return jump;
    if (!wz_is_node(value)) {
        if ((value != 0) == jump->kind) return wz_trace_jump(t, jump);
        if (t->branches.count == 0) return jump + 1;
    }
    if (fails(t, jump + 1)) {
        wz_require(t, value, jump->kind);
        return wz_trace_jump(t, jump);
    }
    if (wz_is_node(value)) open_branch(t, jump, value);
    return jump + 1;
}

static wz_value outcome(wz_tracer *t, const wz_change *change)
{
    return wz_keep(&t->builder, wz_read_cell(t, change->address));
}

/* Note what the way just taken has left in each cell that the branch has changed, and undo it. */
static void undo_way(wz_tracer *t, const wz_branch *branch)
{
    wz_change *changes = t->changes.items;
    for (uint32_t i = branch->first_change; i < t->changes.count; i++)
        *(branch->on_second_way ? &changes[i].second_way : &changes[i].first_way) =
            outcome(t, &changes[i]);
    for (uint32_t i = t->changes.count; i-- > branch->first_change;)
        wz_set_cell(t, changes[i].address, changes[i].before);
    t->builder.arithmetic.fuel -= t->changes.count - branch->first_change;
}

static void merge_cells(wz_tracer *t, const wz_branch *branch)
{
    wz_change *changes = t->changes.items;
    for (uint32_t i = branch->first_change; i < branch->second_change; i++)
        wz_set_cell(t, changes[i].address, changes[i].first_way);
    for (uint32_t i = branch->second_change; i < t->changes.count; i++)
        changes[i].first_way = outcome(t, &changes[i]);
    for (uint32_t i = branch->first_change; i < t->changes.count; i++) {
        bool jumps_if_true = branch->jump->kind;
        wz_value if_true = jumps_if_true ? changes[i].second_way : changes[i].first_way;
        wz_value if_false = jumps_if_true ? changes[i].first_way : changes[i].second_way;
        wz_set_cell(t, changes[i].address,
                    wz_build_select(&t->builder, branch->condition, if_true, if_false));
    }
}

const wz_op *wz_trace_join(wz_tracer *t)
{
    wz_branch *branch = innermost(t);
    wz_word *saved = t->saved.items + branch->first_saved, *registers = t->registers.items;
    wz_insist(&t->builder, t->stack_pointer == branch->stack_pointer);
    undo_way(t, branch);
    for (uint32_t i = 0; i < t->routine->registers; i++) {
        wz_word other = saved[i];
        saved[i] = registers[i];
        bool agree = other.origin == saved[i].origin && other.offset == saved[i].offset;
        registers[i] = agree || !branch->on_second_way ? other : (wz_word){0, WZ_FROM_UNKNOWN};
    }
    if (!branch->on_second_way) {
        branch->on_second_way = true;
        branch->second_change = t->changes.count;
        take_way(t, branch);
        return target_of(t, branch->jump);
    }

    merge_cells(t, branch);
    wz_forget_free_stack(t);
    t->path = branch->outer_path;
    t->saved.count = branch->first_saved;
    /* An outer branch still has to undo these changes. */
    if (--t->branches.count == 0) t->changes.count = 0;
    return branch->join;
}
