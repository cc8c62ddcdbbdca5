/* Kernels over a group: a recipe's text, with point.wgsl over the group's field. */
#ifndef WZ_CURVE_KERNEL_H
#define WZ_CURVE_KERNEL_H

#include "curve/curve.h"
#include "field/kernel.h"

/* The target of the kernels over a group. A curve's two groups may have different tiers, so what
 * touches a group's points on the device must be a kernel over that group, and not over Fq. */
static inline const wz_target *wz_group_target(const wz_gpu *gpu, const wz_group *g)
{
    return wz_gpu_target_for(gpu, g->name);
}

wz_instance wz_group_instance(const wz_recipe *recipe, const wz_group *g);
wz_kernel *wz_group_kernel(wz_gpu *gpu, const wz_recipe *recipe, const wz_group *g);
void wz_group_list_kernel(wz_catalogue *catalogue, const wz_recipe *recipe, const wz_group *g);

/* The products in point.wgsl's point_add_affine and point_add. */
enum { WZ_MIXED_ADDITION_PRODUCTS = 10, WZ_ADDITION_PRODUCTS = 14 };

/* The cost, for wz_dispatch, of that many products in the group's field. */
uint64_t wz_group_cost(const wz_target *target, const wz_group *g, uint64_t products);

#endif
