/* The bases of sums on the GPU: all on the device, or some of them streamed a slice at a time.
 * These calls queue work, as in gpu/gpu.h. */
#ifndef WZ_MSM_GPU_BASES_H
#define WZ_MSM_GPU_BASES_H

#include "msm/gpu/layout.h"
#include "msm/msm.h"

typedef struct {
    const wz_group *group;
    wz_source points; /* packed and affine; read again for each sum if any are streamed */
    bool plain;       /* they are not in the host's Montgomery form */
    unsigned slice_log;
    uint64_t streamed; /* the number of slices, at the end, that do not stay on the device */
} wz_bases_request;

/* Whether adding them in runs is faster on this device. */
typedef enum { WZ_RUNS_UNTRIED, WZ_RUNS_WON, WZ_RUNS_LOST, WZ_RUNS_FAILED } wz_runs_verdict;

typedef struct {
    const wz_group *group;
    uint64_t count, finite;
    wz_array points;  /* those that stay on the device */
    wz_source source; /* of all of them */
    wz_fe factor;     /* that takes a coordinate from the source's form to the device's */
    /* For each slice, the report of import.wgsl on which points are bad and which are finite. */
    wz_array reports;
    uint32_t *host_reports;

    /* What reuse.h keeps: how many sums they have served, and how many of those were long. */
    uint64_t sums, long_sums;
    wz_runs_verdict runs;
    /* Optional: for each of these windows, every point times the window's lowest power of two. */
    wz_span table;
    wz_windows table_windows;
} wz_gpu_bases;

/* The slices of all bases, whatever their group, so that one sort can serve several. */
unsigned wz_msm_slice_log(const wz_gpu *gpu);

/* The shapes of so many points, and of the reports that stay on the device beside them. */
wz_shape wz_bases_shape(const wz_group *g, uint64_t count, unsigned slice_log);
wz_shape wz_reports_shape(wz_shape points);

/* Upload and check the points. `workspace` may be NULL if none are streamed. */
wezk_status wz_gpu_bases_load(wezk_context *ctx, wz_workspace *workspace, wz_gpu_bases *bases,
                              const wz_bases_request *request);

/* Read the reports, after the load has been waited for and before any use. Returns the index of the
 * first point that is unreduced or off the curve, or the number of points if all are good. */
uint64_t wz_gpu_bases_review(wz_gpu_bases *bases);

/* Accepts zeroed bases, and leaves them so. */
void wz_gpu_bases_free(wz_gpu *gpu, wz_gpu_bases *bases);

static inline bool wz_gpu_bases_streamed(const wz_gpu_bases *bases)
{
    return bases->points.shape.count < bases->count;
}

/* A slice of the points. One that is streamed lasts until the next is asked for, and needs a
 * workspace that is fitted to this layout. */
wz_span wz_gpu_bases_slice(wz_gpu *gpu, const wz_workspace *workspace, const wz_gpu_bases *bases,
                           uint64_t slice);
wz_workspace_layout wz_gpu_bases_layout(const wz_gpu_bases *bases);

/* Whether the two have their infinite points in the same places. */
bool wz_gpu_bases_alike(const wz_gpu_bases *a, const wz_gpu_bases *b);

#endif
