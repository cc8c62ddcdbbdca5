/* The trials of `wezk devices --test`: one small job of each kind, whose answer the CPU gives. */
#ifndef CLI_TOOLS_TRIALS_H
#define CLI_TOOLS_TRIALS_H

#include "cli/cli.h"

typedef struct trial_kind trial_kind;

typedef struct {
    const char *name;
    const trial_kind *kind;
    wezk_curve curve;
    wezk_group group;
    bool has_f64; /* the f64 tier has kernels of its own for it */
} trial;

/* One with no name ends the list. */
extern const trial trials[];

/* A trial's inputs and its right answer. */
typedef struct {
    const trial *trial;
    unsigned log_n; /* of its items */
    size_t count;
    wezk_scalar *scalars; /* random, and below either curve's order */
    void *data;           /* points, samples or a key */
    size_t data_bytes;
    wezk_values witness;
    void *answer; /* as long as `scalars` */
    double cpu_seconds;
} trial_problem;

/* Whatever this returns, destroy the problem afterwards. `log_n` is at least 4. */
wezk_status trial_pose(wezk_context *cpu, trial_problem *problem, const trial *of, unsigned log_n);
void trial_problem_destroy(trial_problem *problem);

/* Do the job twice, and time the second. WEZK_ERR_INVALID is a wrong answer. */
wezk_status trial_attempt(wezk_context *ctx, double *seconds, const trial_problem *problem);

#endif
