/* A template, specialised: the field operations that depend on its inputs, in a straight line.
 *
 * A program has no loops, indices or copies, and serves every component of its template. Its
 * registers hold its constants, then its parameters, and then the results of its steps in order, so
 * that each is written once. Signals and stack addresses count from the component's own. */
#ifndef WZ_WITNESS_PROGRAM_PROGRAM_H
#define WZ_WITNESS_PROGRAM_PROGRAM_H

#include "witness/machine/machine.h"

/* The kinds below these are wz_operator's, on registers a and b. */
enum {
    WZ_STEP_MULTIPLY_ADD = WZ_OPERATORS, /* c + a * b */
    WZ_STEP_MULTIPLY_SUBTRACT,           /* c - a * b */
    WZ_STEP_SELECT,                      /* c ? a : b */
    WZ_STEP_LOW_BITS,                    /* a mod 2^b, where b is a number and not a register */
    WZ_STEP_BITS,                        /* the c bits of a from bit b on; both are numbers */
    WZ_STEP_REQUIRE_EQUAL,               /* no result; gives up unless a = b */
    WZ_STEP_CALL                         /* the results of call number a */
};

typedef struct {
    uint32_t kind, a, b, c;
} wz_step;

/* A call of another program, or of a function that is left to the machine. */
typedef struct {
    const wz_program *program; /* NULL for a function */
    uint32_t function;
    uint32_t signal;       /* the component's first, or where a function's results go */
    uint32_t stack;        /* the stack pointer, in cells */
    bool results_on_stack; /* then `signal` is a cell of the stack */
    uint32_t results;
    /* A program takes its parameters. A function takes whether to call it at all, what the cells of
     * its results hold before, and its arguments. */
    uint32_t first_argument, argument_count;
} wz_call;

/* Consecutive signals that the program sets. */
typedef struct {
    uint32_t signal, count;
} wz_signal_span;

typedef struct {
    uint32_t signal, reg;
} wz_output_signal;

/* What the template would have touched, had the machine run it. */
typedef struct {
    uint32_t signals;      /* it and its components use no more than these */
    uint32_t first_called; /* the programs that it calls set no signal before this */
    uint32_t record_bytes; /* of its own record in the tree */
    uint32_t tree_bytes;   /* that it adds to the tree */
    uint32_t stack_reserved, stack_touched; /* cells */
} wz_footprint;

struct wz_program {
    wz_value_list constants;
    wz_numbers parameters; /* the signals that it reads without having set them */
    WZ_LIST(wz_step) steps;
    WZ_LIST(wz_call) calls;
    wz_numbers arguments;

    WZ_LIST(wz_signal_span) spans;
    wz_numbers sources;                /* the register of each signal of each span */
    WZ_LIST(wz_output_signal) outputs; /* the signals that a caller gets as results */

    wz_footprint footprint;
    uint32_t registers;
    uint64_t all_registers; /* with those of the calls that it has under way at once */
    uint32_t depth;         /* of those calls, which use the C stack */
};

enum { WZ_MAX_PROGRAM_DEPTH = 100 };

/* A component's record: its template, its first signal's address, how many inputs it still waits
 * for, and the addresses of its components' records. */
enum { WZ_RECORD_SIGNALS_AT = 4, WZ_RECORD_COMPONENTS_AT = 12 };

/* Run the program in the place of a call of its template for the component at that address, and say
 * so in `*done`, unless the machine's state is not one that the program was made for. */
wezk_status wz_run_component(wz_machine *machine, bool *done, const wz_program *program,
                             uint32_t component);

/* ---- For component.c, in execute.c ---- */

typedef struct {
    uint32_t signal; /* the number of the component's first */
    uint32_t stack;  /* an address */
} wz_site;

/* Add a frame to the run's registers, which have room for it, and give its parameters' place. */
wz_value *wz_begin_program(wz_run *run, const wz_program *program);

/* Run the latest frame's steps, and publish its signals: to the witness if the run writes that
 * directly, and otherwise to the machine's cells. */
wezk_status wz_execute(wz_run *run, const wz_program *program, wz_site site);

#endif
