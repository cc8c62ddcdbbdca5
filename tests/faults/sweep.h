/* Running a story of public calls again and again, with a fault one chance later each time. */
#ifndef TESTS_SWEEP_H
#define TESTS_SWEEP_H

#include "faults/faults.h"
#include "support/groth16.h"

/* Makes its calls through TRY, stops at the first that yields false, frees all that it made, and
 * says whether it got to the end. It appends its results to `out`. */
typedef bool story(wezk_context *ctx, wezk_sink out);

/* A call that fails must name the fault. It is then made again with no fault, and must succeed,
 * unless it has to use a device that is lost. */
#define TRY(ctx, call) (sweep_first_try(ctx, call) || sweep_second_try(ctx, call))
bool sweep_first_try(wezk_context *ctx, wezk_status status);
bool sweep_second_try(wezk_context *ctx, wezk_status status);

typedef struct {
    story *tell;
    wezk_device device;
    fault kind;
    bool lasting;
    bool warm;           /* all turns share a context whose kernels are built, which is quicker */
    unsigned stride;     /* to take only every so many chances; 0 is 1 */
    uint64_t gpu_memory; /* as in wezk_options */
} sweep_plan;

typedef struct {
    unsigned struck;  /* turns with a fault */
    unsigned refused; /* those in which a call failed */
} sweep_score;

/* Each turn must give what an undisturbed one gives, and a context must leave nothing behind. */
sweep_score sweep(sweep_plan plan);

#define assert_all_refused(score) assert_int_equal(sweep_quiet_turns(score), 0)
#define assert_some_refused(score) assert_true((score).refused > 0)
#define assert_none_refused(score) assert_int_equal((score).refused, 0)

static inline unsigned sweep_quiet_turns(sweep_score score)
{
    return score.struck - score.refused;
}

/* As RUN_TESTS, on a shared device. */
int sweeps_begin(void **state);
int sweeps_end(void **state);
#define RUN_SWEEPS(tests)                                                                          \
    (test_apply_filter(), cmocka_run_group_tests(tests, sweeps_begin, sweeps_end))

#endif
