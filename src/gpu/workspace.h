/* Working memory: device buffers whose contents matter only during a job, kept for the next job.
 *
 * Each key, set of bases or plan owns a workspace. A function beside the kernels gives the *layout*
 * that a job needs, which is the size of each numbered *part*. The same layout is added up to plan
 * for a budget, and is given to wz_workspace_fit to allocate.
 *
 * Jobs run in order, so idle workspaces need not hold memory. One that is fitted takes over the
 * buffers of any other of its kind, and an allocation that would pass the budget frees those of
 * every workspace but the running job's. */
#ifndef WZ_GPU_WORKSPACE_H
#define WZ_GPU_WORKSPACE_H

#include "gpu/array.h"

enum { WZ_MAX_PARTS = 40 };

/* A family of workspaces whose parts have the same uses. It is known by its address. */
typedef struct {
    const char *labels[WZ_MAX_PARTS]; /* of the parts, for messages */
} wz_workspace_kind;

typedef struct {
    const wz_workspace_kind *kind;
    uint64_t bytes[WZ_MAX_PARTS]; /* 0 for a part that is not needed */
    uint64_t slice_bytes;         /* if not 0, each part is cut into buffers of this size */
} wz_workspace_layout;

uint64_t wz_layout_bytes(const wz_workspace_layout *layout);

/* Enlarge a layout so that it serves for `other` too. */
void wz_layout_cover(wz_workspace_layout *layout, wz_workspace_layout other);

/* It starts zeroed, and stays at one address until it is destroyed. Its members are private. */
typedef struct wz_workspace wz_workspace;
struct wz_workspace {
    wz_workspace_layout latest, largest;
    wz_buffer *parts[WZ_MAX_PARTS]; /* each a list of slices */
    uint64_t reserved;              /* bytes */
    wz_workspace *next;             /* among the device's */
};

/* Make each part as large as the layout says. A part that was large enough in the job's earlier
 * fits keeps its contents, unless the workspace is reserved; the contents of others are undefined.
 * A failure is reported as for queued work. */
void wz_workspace_fit(wz_gpu *gpu, wz_workspace *workspace, wz_workspace_layout layout);

/* A part as the latest layout has it: in one buffer, or for wz_array_free in slices. */
wz_span wz_workspace_span(const wz_workspace *workspace, unsigned part);
wz_array wz_workspace_array(wz_gpu *gpu, const wz_workspace *workspace, unsigned part,
                            wz_shape shape);

/* State the largest layout that this workspace will be fitted to. wz_gpu_committed counts it for as
 * long as the workspace lives, whether or not it is allocated. */
void wz_workspace_reserve(wz_gpu *gpu, wz_workspace *workspace, wz_workspace_layout layout);

/* Whether it may be fitted to a layout that is larger than it needs, to gain speed. That takes
 * room that nothing has a claim on, and under the options' budget a reservation too. */
bool wz_workspace_can_afford(const wz_gpu *gpu, const wz_workspace *workspace,
                             const wz_workspace_layout *layout);

/* Wipe and free its buffers. Those that another has taken over are wiped, and are freed too unless
 * that one has needed them whole. `gpu` may be NULL if the workspace was never used. */
void wz_workspace_destroy(wz_gpu *gpu, wz_workspace *workspace);

/* Wipe and free the buffers of every workspace but the running job's. They all stay usable. */
void wz_gpu_empty_workspaces(wz_gpu *gpu);

/* The bytes of the budget that a new object cannot count on: every buffer outside a workspace, and
 * every reservation. */
uint64_t wz_gpu_committed(const wz_gpu *gpu);

#endif
