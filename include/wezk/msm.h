/* Multi-scalar multiplication: the sum of scalars[i] * bases[i], in G1 or G2 of either curve.
 *
 * Scalars and points are laid out as in curve.h, and the caller's arrays are not used after a call.
 * Running time depends on the scalars. Besides the statuses listed, a call may return
 * WEZK_ERR_ARGUMENT, WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. Threads: as for the context. */
#ifndef WEZK_MSM_H
#define WEZK_MSM_H

#include "buffer.h"
#include "curve.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Points that stay on the CPU or the GPU for many sums. */
typedef struct wezk_bases wezk_bases;

typedef struct {
    size_t size;
    uint32_t sums;   /* how many are expected, for WEZK_DEVICE_AUTO to weigh; 0 is a great many */
    bool montgomery; /* coordinates are times 2^256, or 2^384 on BLS12-381, as in a .zkey */
    /* The caller vouches that the points have order r, so a shortcut that needs this is taken
     * without checking. If that is untrue, sums may be wrong. */
    bool in_subgroup;
} wezk_bases_options;

/* Copy `count` points, at most 2^30, to the engine that will sum them. Any points on the curve will
 * do: infinite, repeated, or outside the subgroup. With WEZK_DEVICE_AUTO the host keeps a copy of
 * points that go to the GPU, so that sums of host scalars can go on if that fails.
 * Returns WEZK_OK, or WEZK_ERR_FORMAT naming the first that is unreduced or off the curve. */
WEZK_API WEZK_MUST_USE wezk_status wezk_bases_create(wezk_context *ctx, wezk_bases **bases,
                                                     wezk_curve curve, wezk_group group,
                                                     const void *points, size_t count,
                                                     const wezk_bases_options *options);

/* On a GPU this also wipes and frees the working memory of its sums, and the context's own. Other
 * objects keep what they need of theirs. */
WEZK_API void wezk_bases_destroy(wezk_bases *bases);

/* The engine that holds the bases and makes their next sum. With WEZK_DEVICE_AUTO, a sum that fails
 * on the GPU moves them to the CPU for good. */
WEZK_API wezk_engine wezk_bases_engine(const wezk_bases *bases);

/* Sum the first `count` bases times their scalars.
 *
 * out      wezk_point_bytes bytes, never in Montgomery form; written only on WEZK_OK.
 * scalars  below r in host memory; in a device buffer they are taken modulo r.
 * count    may be 0, which gives infinity; scalars may then be NULL.
 *
 * Returns WEZK_OK, WEZK_ERR_FORMAT for a scalar that is not below r, or WEZK_ERR_CANCELLED. A sum
 * that a GPU has begun runs to its end. */
WEZK_API WEZK_MUST_USE wezk_status wezk_msm(wezk_context *ctx, void *out, const wezk_bases *bases,
                                            wezk_input scalars, size_t count);

/* The arguments of wezk_msm. These go in arrays, so no release will add a member: options belong to
 * the bases. */
typedef struct {
    void *out;
    const wezk_bases *bases;
    wezk_input scalars;
    size_t count;
} wezk_msm_job;

/* Do several sums, of any curves and groups, uploading each one's scalars while the GPU works on
 * the one before. After a failure some results may have been written. */
WEZK_API WEZK_MUST_USE wezk_status wezk_msm_many(wezk_context *ctx, const wezk_msm_job *jobs,
                                                 size_t count);

/* One sum, over points that are not needed again. options->sums is ignored. */
WEZK_API WEZK_MUST_USE wezk_status wezk_msm_once(wezk_context *ctx, void *out, wezk_curve curve,
                                                 wezk_group group, const void *points,
                                                 wezk_input scalars, size_t count,
                                                 const wezk_bases_options *options);

#ifdef __cplusplus
}
#endif

#endif
