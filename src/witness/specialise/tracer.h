/* The run of one template that builds its program. It goes through native code as the machine does,
 * but knows addresses only relative to the component's own, so that the program suits any. */
#ifndef WZ_WITNESS_SPECIALISE_TRACER_H
#define WZ_WITNESS_SPECIALISE_TRACER_H

#include "witness/specialise/builder.h"

/* What an integer counts from. */
typedef enum {
    WZ_FROM_ZERO,
    WZ_FROM_STACK,   /* the stack pointer as the template starts */
    WZ_FROM_SIGNALS, /* the component's first signal */
    WZ_FROM_RECORD,  /* its record in the tree */
    WZ_FROM_FREE,    /* the free part of the tree as the template starts */
    WZ_FROM_UNKNOWN  /* any use of it gives up */
} wz_origin;

typedef struct {
    uint32_t offset;
    wz_origin origin;
} wz_word;

typedef WZ_LIST(wz_word) wz_words;

/* How a function is dealt with. It moves down this list when it cannot be followed. */
typedef enum { WZ_FOLLOWED, WZ_FOLLOWED_ON_CONSTANTS, WZ_NEVER_FOLLOWED } wz_treatment;

/* A call that is being followed. */
typedef struct {
    const wz_op *call;
    uint32_t base; /* of the caller's registers */
    uint32_t function, first_node;
    wz_treatment next_treatment; /* WZ_FOLLOWED if it is not one of the circuit's functions */
} wz_visit;

/* A cell that was written within a branch. */
typedef struct {
    wz_word address;
    wz_value before, first_way, second_way;
} wz_change;

/* A branch on the inputs, in the template's own code. Its first way is the op after the jump. */
typedef struct {
    const wz_op *jump, *join;
    wz_value condition, outer_path;
    bool on_second_way;
    uint32_t first_change, second_change; /* where each way's changes start */
    uint32_t first_saved, stack_pointer;
} wz_branch;

typedef struct {
    wz_builder builder;
    wezk_context *ctx;
    uint8_t *treatments;      /* for each function */
    int64_t next_pause, stop; /* levels of fuel */
    uint32_t done;            /* templates so far */

    const wz_routine *routine; /* the template's */
    wz_words registers;
    WZ_LIST(wz_visit) visits;

    uint32_t stack_pointer; /* in cells */
    wz_value_list stack;
    wz_words record, tree; /* words of the tree: the component's own, and those that it adds */

    WZ_LIST(wz_branch) branches;
    WZ_LIST(wz_change) changes;
    wz_words saved; /* registers, for each branch's other way */
    wz_value path;  /* whether the inputs lead here */
} wz_tracer;

/* Run the template's function to its end, or to a failure. */
void wz_trace_template(wz_tracer *t, uint32_t function);

/* ---- In state.c ---- */

wz_value wz_read_cell(wz_tracer *t, wz_word address);
void wz_write_cell(wz_tracer *t, wz_word address, wz_value value);

/* The same with no change noted. */
void wz_set_cell(wz_tracer *t, wz_word address, wz_value value);

/* Make the cells above the stack pointer unknown. */
void wz_forget_free_stack(wz_tracer *t);

wz_word wz_read_word(wz_tracer *t, wz_word address);
void wz_write_word(wz_tracer *t, wz_word address, wz_word value);

/* A template's call for the component whose record is there. */
void wz_trace_component(wz_tracer *t, const wz_program *program, wz_word record);

/* ---- In branches.c ---- */

/* Have the program give up if the inputs lead here and the value's truth is not `wanted`. */
void wz_require(wz_tracer *t, wz_value value, bool wanted);

/* Where a conditional jump on that value leads. */
const wz_op *wz_trace_branch(wz_tracer *t, const wz_op *jump, wz_value value);

/* Where to go on from the join of the innermost branch. */
const wz_op *wz_trace_join(wz_tracer *t);

/* The jump's target, which must not leave a branch. */
const wz_op *wz_trace_jump(wz_tracer *t, const wz_op *jump);

#endif
