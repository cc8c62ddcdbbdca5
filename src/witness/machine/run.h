/* One attempt at a witness by one method: what all the code that takes part in it shares. */
#ifndef WZ_WITNESS_MACHINE_RUN_H
#define WZ_WITNESS_MACHINE_RUN_H

#include "witness/calculator.h"

typedef struct wz_machine wz_machine;

typedef WZ_LIST(wz_value) wz_value_list;

#define WZ_COMPUTING "compute the witness"

enum { WZ_MAX_TRACE = 900 };

typedef struct {
    wezk_context *ctx;
    const wezk_calculator *calculator;
    wz_method method;
    const wz_code *code;
    wz_code own_code; /* literal code, if the calculator has only native code */

    wz_arithmetic arithmetic;
    uint64_t steps, pauses;
    uint64_t memory_bytes; /* the size of the module's memory; with programs, a lower bound */
    wz_scalar shared;      /* what native code has in the shared cell */

    wz_machine *machine;
    wz_value_list registers; /* of the programs under way */
    wezk_scalar *wires;      /* the witness, which starts as zeros */
    bool writes_wires;       /* programs publish their signals there, and not to cells */

    uint32_t exception;       /* the code that the module raised */
    char trace[WZ_MAX_TRACE]; /* what it said before that */
    WZ_LIST(char) line;       /* of log(), so far */
    uint64_t lines;           /* how many have ended */
    uint64_t lines_passed_on; /* how many of them the callback has had, from any attempt */
} wz_run;

/* Makes its machine too. Destroy it after a failure as well. */
wezk_status wz_run_create(wezk_context *ctx, wz_run **run, const wezk_calculator *calculator,
                          wz_method method);

/* Wipes everything that it has held. */
void wz_run_destroy(wz_run *run);

/* To be called when the fuel runs out, at a point where every live value is in a cell or in a
 * program's register. It checks the limit on steps, reports progress and collects garbage. */
wezk_status wz_run_pause(wz_run *run);

/* Count that many steps, and pause if it is time to. */
static inline wezk_status wz_run_spend(wz_run *run, uint64_t steps)
{
    run->arithmetic.fuel -= (int64_t)steps;
    return WZ_LIKELY(run->arithmetic.fuel >= 0) ? WEZK_OK : wz_run_pause(run);
}

/* Let the module's memory have at least that many bytes, if the limit allows it. */
wezk_status wz_run_grow_memory(wz_run *run, uint64_t bytes);

/* Stop the module, as WebAssembly would. */
#define wz_trap(run, why)                                                                          \
    wz_fail(&(run)->ctx->error, WEZK_ERR_INVALID, "the circuit's code %s", why)

#define wz_run_out_of_memory(run) wz_out_of_memory(&(run)->ctx->error, "computing a witness")

#endif
