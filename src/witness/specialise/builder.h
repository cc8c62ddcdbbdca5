/* A program in the making: a graph of nodes, and the value of each signal so far.
 *
 * Values here are constants or else name a node. Nothing returns a status. The first failure is
 * kept, and whatever is built after it is thrown away. */
#ifndef WZ_WITNESS_SPECIALISE_BUILDER_H
#define WZ_WITNESS_SPECIALISE_BUILDER_H

#include "witness/program/program.h"

/* Besides the kinds of steps. A node of WZ_STEP_BITS is one bit, and none is a product with a sum.
 */
enum {
    WZ_NODE_PARAMETER =
        WZ_STEP_CALL + 1, /* signal b as it was at the start; a is 1 once a call may have set it */
    WZ_NODE_RESULT        /* the next result of the call before it */
};

/* As a step. What is a number there is a small value here, and a call's number is b. */
typedef struct {
    uint8_t kind;
    bool is_bit;  /* its value is 0 or 1 */
    uint8_t uses; /* while finishing; it stops at 2 */
    uint32_t reg; /* the same */
    wz_value a, b, c;
} wz_graph_node;

/* A constant, and its register in the program whose number is `stamp`. */
typedef struct {
    wz_value value;
    uint32_t stamp, reg;
} wz_pooled;

enum { WZ_PAGE_SIGNALS = 512, WZ_MAX_CELLS = UINT32_MAX / WZ_CELL_BYTES };

typedef struct {
    const wezk_calculator *calculator;
    wezk_status status;       /* WZ_GIVE_UP if this template can have no program */
    wz_arithmetic arithmetic; /* its fuel is for all the templates together */
    int64_t room;             /* for nodes, signals, cells and constants, likewise */

    /* For all programs. */
    WZ_LIST(wz_pooled) pool; /* a hash table, whose capacity is a power of 2 */
    wz_constant_blocks *boxes;
    uint32_t stamp;

    /* For this one. */
    WZ_LIST(wz_graph_node) nodes;
    WZ_LIST(wz_call) calls;
    wz_value_list arguments;
    wz_value_list scratch;     /* the registers of a program that is being taken in */
    WZ_LIST(wz_value *) pages; /* of signals; NULL for one that is all unset */
    wz_value hidden_page[1];   /* its address stands for one that is all hidden */
    wz_footprint footprint;
    int64_t used; /* of the room */
} wz_builder;

static inline void wz_give_up(wz_builder *b)
{
    if (b->status == WEZK_OK) b->status = WZ_GIVE_UP;
}

/* Give up unless the condition holds. Says whether all is still well. */
static inline bool wz_insist(wz_builder *b, bool condition)
{
    if (!condition) wz_give_up(b);
    return condition && b->status == WEZK_OK;
}

/* The same for an allocation. */
static inline bool wz_allocated(wz_builder *b, bool done)
{
    if (!done) b->status = WEZK_ERR_MEMORY;
    return done && b->status == WEZK_OK;
}

/* The same for time and memory for that many more items. */
static inline bool wz_afford(wz_builder *b, uint64_t items)
{
    b->used += (int64_t)items;
    b->arithmetic.fuel -= (int64_t)items;
    return wz_insist(b, b->used <= b->room);
}

static inline bool wz_is_node(wz_value value)
{
    return (value & WZ_TAG_MASK) == WZ_TAG_NODE;
}

static inline wz_graph_node *wz_named_node(const wz_builder *b, wz_value value)
{
    return &b->nodes.items[value >> WZ_TAG_BITS];
}

/* The node, if the value is one of that kind, and otherwise NULL. The next new node may move it. */
static inline const wz_graph_node *wz_node_if(const wz_builder *b, wz_value value, unsigned kind)
{
    return wz_is_node(value) && wz_named_node(b, value)->kind == kind ? wz_named_node(b, value)
                                                                      : NULL;
}

/* ---- In constants.c ---- */

/* The constant's entry in the pool; NULL after a failure. */
wz_pooled *wz_pool_constant(wz_builder *b, wz_value constant);

/* The same value, but not on the heap. */
static inline wz_value wz_keep(wz_builder *b, wz_value value)
{
    if ((value & WZ_TAG_MASK) != WZ_TAG_HEAP) return value;
    const wz_pooled *pooled = wz_pool_constant(b, value);
    return pooled ? pooled->value : WZ_UNKNOWN_VALUE;
}

/* ---- In nodes.c. These fold what they can, and may give a constant. ---- */

wz_value wz_add_node(wz_builder *b, unsigned kind, wz_value x, wz_value y, wz_value z);
wz_value wz_build(wz_builder *b, wz_operator operation, wz_value x, wz_value y);
wz_value wz_build_select(wz_builder *b, wz_value condition, wz_value x, wz_value y);
wz_value wz_build_bit(wz_builder *b, wz_value x, unsigned position);
wz_value wz_build_low_bits(wz_builder *b, wz_value x, unsigned count);
void wz_require_equal(wz_builder *b, wz_value x, wz_value y);

/* ---- In signals.c ---- */

/* What a page holds for a signal that has not been touched, and for one that only a called program
 * knows. */
#define WZ_UNSET_SIGNAL ((wz_value)(1 << WZ_TAG_BITS | WZ_TAG_MARK))
#define WZ_HIDDEN_SIGNAL ((wz_value)(2 << WZ_TAG_BITS | WZ_TAG_MARK))

wz_value wz_read_signal(wz_builder *b, uint32_t signal);
void wz_write_signal(wz_builder *b, uint32_t signal, wz_value value);

/* Its entry, with no parameter made for it. */
wz_value wz_peek_signal(const wz_builder *b, uint32_t signal);

/* Whether that entry is one that this program has to publish. */
static inline bool wz_is_published(const wz_builder *b, uint32_t signal, wz_value entry)
{
    const wz_graph_node *parameter = wz_node_if(b, entry, WZ_NODE_PARAMETER);
    if (parameter) return parameter->b != wz_small(signal) || parameter->a != 0;
    return entry != WZ_UNSET_SIGNAL && entry != WZ_HIDDEN_SIGNAL;
}

/* Hide what a program sets when it is called for the component at that signal. */
void wz_hide_signals(wz_builder *b, const wz_program *program, uint32_t first);

void wz_forget_signals(wz_builder *b);

/* ---- In calls.c ---- */

/* Add a call whose arguments end the builder's list. Its results are consecutive nodes, of which
 * this gives the first. */
wz_value wz_add_call(wz_builder *b, wz_call call);

static inline wz_value wz_nth_result(wz_value first, uint32_t index)
{
    return first + ((wz_value)index << WZ_TAG_BITS);
}

void wz_add_argument(wz_builder *b, wz_value value);

/* Do what the program does for a component, by calling it or by taking in its steps. */
void wz_build_component(wz_builder *b, const wz_program *program, uint32_t signal, uint32_t stack);

/* ---- In finish.c ---- */

/* The program of the nodes that matter; NULL after a failure. */
wz_program *wz_finish_program(wz_builder *b);
void wz_program_free(wz_program *program);

#endif
