/* From nodes to a program: drop those that nothing needs, give the rest registers, and join a
 * product with its sum and a bit with its neighbours. */
#include "base/memory.h"
#include "witness/specialise/builder.h"

#define APPEND(list, ...) wz_allocated(b, wz_list_push(list, __VA_ARGS__))

static bool has_number(unsigned kind)
{
    return kind == WZ_STEP_LOW_BITS || kind == WZ_STEP_BITS || kind >= WZ_STEP_CALL;
}

/* ---- Counting uses, from the last node back. Constants get their registers on the way. ---- */

static void use(wz_builder *b, wz_program *program, wz_value value)
{
    if (wz_is_node(value)) {
        wz_graph_node *node = wz_named_node(b, value);
        if (node->uses < 2) node->uses++;
        return;
    }
    wz_pooled *pooled = wz_pool_constant(b, value);
    if (!pooled || pooled->stamp == b->stamp) return;
    pooled->stamp = b->stamp;
    pooled->reg = program->constants.count;
    APPEND(&program->constants, pooled->value);
}

static bool is_needed(const wz_graph_node *node)
{
    return node->uses > 0 || node->kind == WZ_STEP_REQUIRE_EQUAL || node->kind == WZ_STEP_CALL ||
           node->kind == WZ_NODE_RESULT;
}

static void count_uses(wz_builder *b, wz_program *program)
{
    for (uint32_t page = 0; page < b->pages.count; page++) {
        const wz_value *entries = b->pages.items[page];
        for (uint32_t i = 0; entries && entries != b->hidden_page && i < WZ_PAGE_SIGNALS; i++)
            if (wz_is_published(b, page * WZ_PAGE_SIGNALS + i, entries[i]))
                use(b, program, entries[i]);
    }
    for (uint32_t i = 0; i < b->arguments.count; i++) use(b, program, b->arguments.items[i]);
    for (uint32_t i = b->nodes.count; i-- > 0;) {
        const wz_graph_node *node = &b->nodes.items[i];
        if (!is_needed(node) || node->kind >= WZ_STEP_CALL) continue;
        use(b, program, node->a);
        if (!has_number(node->kind)) use(b, program, node->b);
        if (node->kind == WZ_STEP_SELECT) use(b, program, node->c);
    }
}

static wz_graph_node *lone_product(const wz_builder *b, wz_value value)
{
    return wz_node_if(b, value, WZ_MULTIPLY) && wz_named_node(b, value)->uses == 1
               ? wz_named_node(b, value)
               : NULL;
}

static void join_products(wz_builder *b)
{
    for (uint32_t i = 0; i < b->nodes.count; i++) {
        wz_graph_node *node = &b->nodes.items[i];
        if (node->uses == 0 || node->kind > WZ_SUBTRACT) continue;
        wz_graph_node *product = lone_product(b, node->b);
        node->c = product ? node->a : node->b;
        if (!product && node->kind == WZ_ADD) product = lone_product(b, node->a);
        if (!product) continue;
        node->kind = node->kind == WZ_ADD ? WZ_STEP_MULTIPLY_ADD : WZ_STEP_MULTIPLY_SUBTRACT;
        node->a = product->a;
        node->b = product->b;
        product->uses = 0;
    }
}

/* ---- Writing the program ---- */

static uint32_t register_of(wz_builder *b, wz_value value)
{
    if (wz_is_node(value)) return wz_named_node(b, value)->reg;
    const wz_pooled *pooled = wz_pool_constant(b, value);
    return pooled ? pooled->reg : 0;
}

static void write_step(wz_builder *b, wz_program *program, const wz_graph_node *node)
{
    wz_step step = {.kind = node->kind};
    if (node->kind == WZ_STEP_CALL) {
        step.a = (uint32_t)wz_integer_of(node->b);
    } else {
        step.a = register_of(b, node->a);
        step.b =
            has_number(node->kind) ? (uint32_t)wz_integer_of(node->b) : register_of(b, node->b);
    }
    if (node->kind >= WZ_STEP_MULTIPLY_ADD && node->kind <= WZ_STEP_SELECT)
        step.c = register_of(b, node->c);
    if (node->kind == WZ_STEP_BITS) {
        wz_step *last =
            program->steps.count ? &program->steps.items[program->steps.count - 1] : NULL;
        if (last && last->kind == WZ_STEP_BITS && last->a == step.a &&
            last->b + last->c == step.b) {
            last->c++;
            return;
        }
        step.c = 1;
    }
    APPEND(&program->steps, step);
}

static void write_steps(wz_builder *b, wz_program *program)
{
    program->registers = program->constants.count;
    for (uint32_t i = 0; i < b->nodes.count; i++) {
        wz_graph_node *node = &b->nodes.items[i];
        if (node->kind != WZ_NODE_PARAMETER || node->uses == 0) continue;
        node->reg = program->registers++;
        APPEND(&program->parameters, (uint32_t)wz_integer_of(node->b));
    }
    for (uint32_t i = 0; i < b->nodes.count && b->status == WEZK_OK; i++) {
        wz_graph_node *node = &b->nodes.items[i];
        if (node->kind == WZ_NODE_PARAMETER || !is_needed(node)) continue;
        if (node->kind != WZ_NODE_RESULT) write_step(b, program, node);
        if (node->kind != WZ_STEP_REQUIRE_EQUAL && node->kind != WZ_STEP_CALL)
            node->reg = program->registers++;
    }
}

static void write_calls(wz_builder *b, wz_program *program)
{
    /* A call points into this list even if it has no arguments. */
    if (b->calls.count > 0)
        wz_allocated(b, wz_list_reserve(&program->arguments, b->arguments.count));
    for (uint32_t i = 0; i < b->arguments.count; i++)
        APPEND(&program->arguments, register_of(b, b->arguments.items[i]));
    uint64_t below = 0;
    for (uint32_t i = 0; i < b->calls.count; i++) {
        const wz_program *callee = b->calls.items[i].program;
        APPEND(&program->calls, b->calls.items[i]);
        if (!callee) continue;
        below = wz_max(below, callee->all_registers);
        program->depth = (uint32_t)wz_max(program->depth, callee->depth + 1);
    }
    program->all_registers = program->registers + below;
    wz_insist(b, program->depth <= WZ_MAX_PROGRAM_DEPTH);
}

/* circom numbers a template's outputs first and its inputs next. So the signals before the first
 * one that it only reads are all that a caller can want. */
static void write_signals(wz_builder *b, wz_program *program)
{
    bool is_output = true;
    wz_signal_span span = {0};
    for (uint32_t page = 0; page < b->pages.count && b->status == WEZK_OK; page++) {
        const wz_value *entries = b->pages.items[page];
        for (uint32_t i = 0; entries && entries != b->hidden_page && i < WZ_PAGE_SIGNALS; i++) {
            uint32_t signal = page * WZ_PAGE_SIGNALS + i;
            if (!wz_is_published(b, signal, entries[i])) {
                is_output &= !wz_is_node(entries[i]);
                continue;
            }
            uint32_t reg = register_of(b, entries[i]);
            APPEND(&program->sources, reg);
            if (is_output) APPEND(&program->outputs, {.signal = signal, .reg = reg});
            if (span.signal + span.count != signal) {
                if (span.count > 0) APPEND(&program->spans, span);
                span = (wz_signal_span){.signal = signal};
            }
            span.count++;
        }
    }
    if (span.count > 0) APPEND(&program->spans, span);
}

wz_program *wz_finish_program(wz_builder *b)
{
    wz_program *program = wz_alloc(1, sizeof *program);
    if (!program) return wz_allocated(b, false), NULL;
    program->footprint = b->footprint;
    b->stamp++;
    count_uses(b, program);
    join_products(b);
    write_steps(b, program);
    write_calls(b, program);
    write_signals(b, program);
    b->room -= (int64_t)program->registers + program->arguments.count + program->sources.count / 4;
    if (b->status == WEZK_OK) return program;
    wz_program_free(program);
    return NULL;
}

void wz_program_free(wz_program *program)
{
    if (!program) return;
    wz_free(program->constants.items);
    wz_free(program->parameters.items);
    wz_free(program->steps.items);
    wz_free(program->calls.items);
    wz_free(program->arguments.items);
    wz_free(program->spans.items);
    wz_free(program->sources.items);
    wz_free(program->outputs.items);
    wz_free(program);
}
