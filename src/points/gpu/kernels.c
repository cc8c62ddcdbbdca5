#include "points/gpu/kernels.h"

#include "msm/gpu/sum.h"
#include "points/gpu/engine.h"
#include "wgsl.h"

static const struct {
    wz_recipe recipe;
    unsigned cost; /* the products that an invocation makes, roughly */
} kernels[WZ_POINTS_KERNELS] = {
    [WZ_CONVERT] = {.recipe = {.shader = {.name = "points-convert",
                                          .source = wz_wgsl_points_gpu_convert}},
                    .cost = 500},
    [WZ_MULTIPLY] = {.recipe = {.shader = {.name = "points-multiply",
                                           .source = wz_wgsl_points_gpu_multiply},
                                .products = 6,
                                .hot = true,
                                .lockstep = true},
                     .cost = 2000},
    [WZ_BUTTERFLIES] = {.recipe = {.shader = {.name = "points-butterflies",
                                              .source = wz_wgsl_points_gpu_butterflies}},
                        .cost = 2 * WZ_ADDITION_PRODUCTS},
    [WZ_SUBGROUP] = {.recipe = {.shader = {.name = "points-subgroup",
                                           .source = wz_wgsl_points_gpu_subgroup}},
                     .cost = 1400},
    [WZ_SOLVE] = {.recipe = {.shader = {.name = "points-solve",
                                        .source = wz_wgsl_points_gpu_solve}},
                  .cost = 600},
};

/* An element of Fq, or of Fq2 if it has two parts. */
static void write_constant(wz_text *out, const wz_target *target, const wz_field *fq,
                           const char *name, const uint64_t *value, unsigned parts)
{
    wz_text_printf(out, "const %s = %s(", name, parts == 2 ? "F" : "");
    for (unsigned part = 0; part < parts; part++) {
        wz_fe on_device;
        wz_to_device(target, fq, on_device.limb, value + part * fq->limbs);
        if (part > 0) wz_text_append(out, ", ");
        wz_write_limbs(out, target, fq, on_device.limb);
    }
    wz_text_append(out, ");\n");
}

/* Every index is a literal, as in the field's own code. */
static void write_choice(wz_text *out, const wz_group *g)
{
    wz_text_append(out, "\nfn packed_choose(a: Packed, b: Packed, take_b: bool) -> Packed {\n"
                        "    return Packed(");
    for (unsigned i = 0; i < g->fq->limbs / 2; i++)
        wz_text_printf(out, "%sselect(a[%u], b[%u], take_b)", i ? ", " : "", i, i);
    wz_text_printf(out,
                   ");\n}\n\nfn f_choose(a: FPacked, b: FPacked, take_b: bool) -> FPacked {\n"
                   "    return %s;\n}\n\n",
                   g->degree == 1 ? "packed_choose(a, b, take_b)"
                                  : "FPacked(packed_choose(a.c0, b.c0, take_b), "
                                    "packed_choose(a.c1, b.c1, take_b))");
}

/* Beside what every kernel over a group has, these get the parts of F from the MSM's norm1.wgsl or
 * norm2.wgsl, and
 *     FROM_HOST        the Fp that takes an element from the host's Montgomery form to theirs
 *     BETA             the Fp of wz_group_beta
 *     ENDO_X, ENDO_Y   the F of wz_point_endomorphism
 *     f_choose         one of two FPacked, without a branch */
static void write_kernel(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_instance *self = argument;
    const wz_group *g = self->over;
    wz_fe from_host, beta;
    wz_device_radix(target, g->fq, from_host.limb);
    wz_fe_to_plain(g->fq, from_host.limb, from_host.limb);
    wz_group_beta(g, beta.limb);
    write_constant(out, target, g->fq, "FROM_HOST", from_host.limb, 1);
    write_constant(out, target, g->fq, "BETA", beta.limb, 1);
    write_constant(out, target, g->fq, "ENDO_X", g->endo_x, g->degree);
    write_constant(out, target, g->fq, "ENDO_Y", g->endo_y, g->degree);
    write_choice(out, g);
    wz_text_printf(out, "%s\n", g->degree == 1 ? wz_wgsl_msm_gpu_norm1 : wz_wgsl_msm_gpu_norm2);
    wz_group_instance(self->recipe, g).write(out, target, self);
}

static wz_instance instance_of(wz_points_kernel which, const wz_group *g)
{
    wz_instance instance = wz_group_instance(&kernels[which].recipe, g);
    instance.write = write_kernel;
    return instance;
}

wz_dispatch wz_points_dispatch(wz_gpu *gpu, wz_points_kernel which, const wz_group *g,
                               size_t invocations)
{
    const wz_target *target = wz_gpu_target(gpu);
    uint64_t workgroup = wz_recipe_workgroup(target, &kernels[which].recipe);
    return (wz_dispatch){.kernel = wz_instance_kernel(gpu, instance_of(which, g)),
                         .groups = wz_div_up(invocations, workgroup),
                         .cost = wz_group_cost(target, g, kernels[which].cost * workgroup)};
}

void wz_points_gpu_prepare(wz_gpu *gpu, const wz_group *g, const wz_points_counts *counts)
{
    const bool needed[WZ_POINTS_KERNELS] = {
        [WZ_CONVERT] = counts->multiplied || counts->transformed,
        [WZ_MULTIPLY] = counts->multiplied || counts->transformed,
        [WZ_BUTTERFLIES] = counts->transformed,
        [WZ_SUBGROUP] = counts->checked && wz_has_cofactor(g),
        [WZ_SOLVE] = counts->decompressed};
    for (wz_points_kernel which = 0; which < WZ_POINTS_KERNELS; which++)
        if (needed[which]) wz_instance_kernel(gpu, instance_of(which, g));
    if (counts->summed) wz_gpu_msm_prepare(gpu, g);
}

void wz_points_list_kernels(wz_catalogue *catalogue)
{
    for (size_t c = 0; wz_curves[c]; c++) {
        const wz_group *const groups[] = {wz_curves[c]->g1, wz_curves[c]->g2};
        for (size_t i = 0; i < WZ_COUNT(groups); i++)
            for (wz_points_kernel which = 0; which < WZ_POINTS_KERNELS; which++)
                if (which != WZ_SUBGROUP || wz_has_cofactor(groups[i]))
                    wz_instance_list_kernel(catalogue, instance_of(which, groups[i]));
    }
}
