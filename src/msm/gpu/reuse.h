/* What pays only for bases that serve many sums, and is therefore done once they have served some.
 *
 * Each call is a job of its own. None can fail: bases that could not be improved stay as they were.
 * So make one only just after a job that has succeeded, or it could swallow that job's failure. */
#ifndef WZ_MSM_GPU_REUSE_H
#define WZ_MSM_GPU_REUSE_H

#include "msm/gpu/sum.h"

enum { WZ_SUMS_BEFORE_RACE = 8, WZ_SUMS_BEFORE_TABLE = 32 };

/* Runs (runs.wgsl) trade arithmetic for memory traffic, which some devices cannot afford. So after
 * enough long sums, time one each way and set bases->runs. The workspace and limits are the sums'.
 */
void wz_race_runs_if_due(wezk_context *ctx, wz_workspace *workspace, wz_gpu_bases *bases,
                         const wz_msm_limits *limits);

/* After enough sums, and if memory is plentiful, make bases->table for scalars of so many bits. */
void wz_tabulate_if_due(wezk_context *ctx, wz_gpu_bases *bases, unsigned bits);

#endif
