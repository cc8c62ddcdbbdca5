/* What the jobs on a .ptau share: the opened file, an output, and how they end. */
#ifndef WZ_JOBS_CEREMONY_PTAU_JOB_H
#define WZ_JOBS_CEREMONY_PTAU_JOB_H

#include "formats/circom/ptau_ceremony.h"
#include "formats/file.h"

/* It must not move while it is open. */
typedef struct {
    wezk_context *ctx;
    wz_file file;
    wz_ptau ptau;
    wz_powers_history history;
    wz_powers_of_tau powers;
    wz_runner runner; /* for the job to begin, if it wants one */
    wz_output out;    /* likewise */
} wz_ptau_job;

typedef enum {
    WZ_NEEDS_POINTS = 1,
    WZ_NEEDS_WHOLE = 2, /* a file that was not cut down */
    WZ_NEEDS_PREPARED = 4
} wz_ptau_needs;

/* Open the file, read and check its records, and find its powers if it needs points. */
wezk_status wz_ptau_job_open(wz_ptau_job *job, wezk_context *ctx, wezk_source source,
                             unsigned needs);

static inline wz_powers_record *wz_last_record(const wz_ptau_job *job)
{
    return &job->history.records[job->history.count];
}

wezk_contribution wz_describe_last(const wz_ptau_job *job);

/* Begin the runner, and an audit of job->powers and perhaps of their Lagrange blocks. `work` has
 * the stage, and counts any transforms. */
wezk_status wz_ptau_job_audit(wz_ptau_job *job, wz_audit *audit, wz_points_work work,
                              bool with_blocks);

/* End the job, after a failed open too. With WEZK_OK this commits the output, if there is one, and
 * otherwise it names the file in a message that is not about the output. */
wezk_status wz_ptau_job_finish(wz_ptau_job *job, wezk_status status);

/* The last of those steps for any output and input. It closes both. */
wezk_status wz_finish_files(wezk_context *ctx, wz_output *out, wz_file *input, wezk_status status);

#endif
