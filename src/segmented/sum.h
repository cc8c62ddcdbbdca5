/* Segmented sums on the GPU: adding a list of items to totals, where the items of one total stand
 * together. The MSM adds points to buckets in this way, and a proof adds terms to rows.
 * sum.wgsl and merge.wgsl describe the method; this is the host's half. */
#ifndef WZ_SEGMENTED_SUM_H
#define WZ_SEGMENTED_SUM_H

#include "gpu/workspace.h"

/* The parts that it needs in the caller's workspace, counted from a first of the caller's choice.
 */
enum { WZ_PART_LEFTOVER_KEYS, WZ_PART_LEFTOVERS, WZ_SEGMENTED_PARTS };

/* The most invocations whose leftovers fit a binding, where a total takes `stored_bytes`. */
uint32_t wz_segmented_max_threads(const wz_gpu *gpu, size_t stored_bytes);

/* Those parts, for so many invocations. The layout has no kind. */
wz_workspace_layout wz_segmented_layout(unsigned first_part, uint64_t threads, size_t stored_bytes);

typedef struct {
    wz_dispatch add;  /* of a kernel that includes sum.wgsl, without its first two bindings */
    uint32_t threads; /* its invocations */
    unsigned first_part;
    wz_kernel *merge;       /* takes the same bindings; its parameters are a Merge and then zeros */
    uint64_t addition_cost; /* of merging one leftover */
} wz_segmented_sum;

/* Queue the additions, and then the merging of their leftovers. The workspace has been fitted. */
void wz_segmented_queue(wz_gpu *gpu, const wz_workspace *workspace, wz_segmented_sum sum);

#endif
