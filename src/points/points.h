/* Arithmetic on many points at once, on either engine: the work of a ceremony.
 *
 * Each call takes a *run*: packed affine points in host memory, as in curve.h and in ptau and zkey
 * files. A run may have any length, and the GPU takes it in pieces that fit its budget. To stream
 * a file, pass it in runs of WZ_POINTS_RUN. Every call waits for its result, reports progress and
 * may be cancelled; after a failure the run's contents are undefined. Scalars are elements of the
 * curve's scalar field. */
#ifndef WZ_POINTS_POINTS_H
#define WZ_POINTS_POINTS_H

#include "curve/curve.h"
#include "ntt/ntt.h"

enum { WZ_POINTS_RUN = 1 << 18 }; /* long enough to fill a large GPU */

/* ---- A job: the calls of one command, which share an engine and a count of progress ---- */

typedef struct wz_points_job wz_points_job;

/* How many points of one group the job will give to each call below. Rough counts will do. */
typedef struct {
    uint64_t checked, decompressed, multiplied, summed;
    uint64_t transformed; /* 2^log_n times log_n for each transform */
} wz_points_counts;

typedef struct {
    const char *stage; /* for progress, the log and the trace: "apply the secrets" */
    const wz_curve *curve;
    wz_points_counts g1, g2;
    bool silent; /* the caller reports progress, and the calls cannot be cancelled */
} wz_points_work;

/* Choose the engine for all of this work, and start to compile its kernels. Progress is reported
 * under the one stage, as a part of the estimated time of all the work. */
wezk_status wz_points_begin(wezk_context *ctx, wz_points_job **job, const wz_points_work *work);

bool wz_points_on_gpu(const wz_points_job *job);

/* Wipe and free what the job holds on either processor. Accepts NULL. */
void wz_points_end(wz_points_job *job);

/* ---- Points from outside ---- */

/* The first point of a run that is at fault. Such a point makes a call return WEZK_ERR_FORMAT with
 * a message that counts from the start of the run, so a caller that knows more writes its own. */
typedef struct {
    size_t index;
    const char *fault; /* what follows the point's name: "is not on the curve"; NULL if none is */
} wz_bad_point;

/* Test that each point is reduced, on the curve and in the subgroup, and if `finite` is set that it
 * is not infinity. The calls that follow take only points that have passed this test. */
wezk_status wz_points_check(wz_points_job *job, wz_bad_point *bad, const wz_group *g,
                            const uint64_t *points, size_t count, bool finite);

/* Each point has its x, reduced and in Montgomery form. Fill in the y that wz_y_is_high calls high
 * if high[i] is not 0, and otherwise the other. An x that no point has is a fault. Subgroups are
 * not tested. */
wezk_status wz_points_decompress(wz_points_job *job, wz_bad_point *bad, const wz_group *g,
                                 uint64_t *points, const uint8_t *high, size_t count);

/* ---- Multiples ---- */

/* The scalars first * ratio^j, both in Montgomery form. A ratio of one makes them all the same. */
typedef struct {
    wz_scalar first, ratio;
} wz_powers;

/* Multiply point i, in place, by scalar `start` + i of the powers. They may be secret: the sequence
 * of operations and addresses does not depend on them, and every copy is wiped by the time that the
 * job has ended. Infinity stays infinity. */
wezk_status wz_points_multiply(wz_points_job *job, const wz_group *g, uint64_t *points,
                               size_t count, const wz_powers *powers, uint64_t start);

/* Multiply each point, in place, by its own scalar, which is plain, reduced and public. */
wezk_status wz_points_multiply_each(wz_points_job *job, const wz_group *g, uint64_t *points,
                                    size_t count, const wz_scalar *scalars);

/* Add each scalars[i] * points[i] to `sum`. The scalars are plain, below the group's order, and
 * public. Short ones take less time. */
wezk_status wz_points_sum(wz_points_job *job, const wz_group *g, wz_point *sum,
                          const uint64_t *points, size_t count, const wz_scalar *scalars);

/* ---- The NTT ---- */

/* Transform 2^log_n points in place, in natural order, with the domain's root w. Point j becomes
 * the sum of w^(ij) * points[i], or if `inverse` is set, of w^(-ij) * points[i] / 2^log_n. The
 * domain's shift is not used: multiply by its powers before or after. Infinity is allowed. The host
 * needs little memory beside the points, and the GPU keeps to its budget at any size. */
wezk_status wz_points_transform(wz_points_job *job, const wz_group *g, uint64_t *points,
                                const wz_domain *domain, bool inverse);

/* The inverse transforms of consecutive blocks of 1, 2, 4, ... and 2^log_n points, as a prepared
 * ptau has them. The root is the last block's. A GPU does them side by side, which is much faster
 * than one at a time for blocks that are shorter than a run. */
wezk_status wz_points_invert_blocks(wz_points_job *job, const wz_group *g, uint64_t *points,
                                    const wz_domain *domain);

void wz_points_list_kernels(wz_catalogue *catalogue);

#endif
