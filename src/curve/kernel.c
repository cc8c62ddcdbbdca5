#include "curve/kernel.h"

#include "wgsl.h"

static void write_over_group(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_instance *self = argument;
    const wz_group *g = self->over;
    wz_text_append(out, g->degree == 2 ? "const CURVE_B = F(" : "const CURVE_B = (");
    for (unsigned part = 0; part < g->degree; part++) {
        wz_fe b;
        wz_to_device(target, g->fq, b.limb, g->b + part * g->fq->limbs);
        if (part > 0) wz_text_append(out, ", ");
        wz_write_limbs(out, target, g->fq, b.limb);
    }
    wz_text_printf(out, ");\n\n%s\n", wz_wgsl_curve_point);
    /* A product in Fq2 counts as schoolbook.wgsl's, a third longer than a product in Fq. Its rows
     * are long enough without unrolling, so a G2 kernel is never hot. */
    const wz_recipe *recipe = self->recipe;
    wz_code_size size = {.products = recipe->products * (2 + g->degree) / 3,
                         .hot = recipe->hot && g->degree == 1};
    wz_write_extension(out, target, g->fq, g->degree, size);
    wz_write_recipe(out, target, recipe, g->fq, size);
}

wz_instance wz_group_instance(const wz_recipe *recipe, const wz_group *g)
{
    return (wz_instance){
        .recipe = recipe, .over = g, .name = g->name, .field = g->fq, .write = write_over_group};
}

wz_kernel *wz_group_kernel(wz_gpu *gpu, const wz_recipe *recipe, const wz_group *g)
{
    return wz_instance_kernel(gpu, wz_group_instance(recipe, g));
}

void wz_group_list_kernel(wz_catalogue *catalogue, const wz_recipe *recipe, const wz_group *g)
{
    wz_instance_list_kernel(catalogue, wz_group_instance(recipe, g));
}

uint64_t wz_group_cost(const wz_target *target, const wz_group *g, uint64_t products)
{
    uint64_t digits = wz_field_limbs(target, g->fq).digits;
    return products * (g->degree == 2 ? 3 : 1) * 2 * digits * digits;
}
