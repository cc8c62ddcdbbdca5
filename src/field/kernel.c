/* Kernels over a field. */
#include <stdio.h>

#include "base/bits.h"
#include "field/kernel.h"

unsigned wz_field_workgroup(const wz_target *target)
{
    /* Small, so that short dispatches still reach many processors. */
    return wz_tuned(target->tuning, &wz_knob_workgroup_size, 64);
}

/* Lockstep only slows a software adapter down. Tests get it there by tuning the workgroup size. */
bool wz_recipe_in_lockstep(const wz_target *target, const wz_recipe *recipe)
{
    return recipe->lockstep &&
           (!target->software || wz_tuned(target->tuning, &wz_knob_workgroup_size, 0));
}

unsigned wz_recipe_workgroup(const wz_target *target, const wz_recipe *recipe)
{
    bool large = wz_recipe_in_lockstep(target, recipe) &&
                 !wz_tuned(target->tuning, &wz_knob_workgroup_size, 0);
    return large ? (unsigned)wz_min(256, target->max_workgroup_size) : wz_field_workgroup(target);
}

void wz_write_recipe(wz_text *out, const wz_target *target, const wz_recipe *recipe,
                     const wz_field *f, wz_code_size size)
{
    wz_text_printf(out, "const WORKGROUP = %uu;\nconst LOCKSTEP = %s;\n\n",
                   wz_recipe_workgroup(target, recipe),
                   wz_recipe_in_lockstep(target, recipe) ? "true" : "false");
    for (size_t i = 0; i < WZ_COUNT(recipe->includes); i++)
        if (recipe->includes[i]) wz_text_printf(out, "%s\n", recipe->includes[i]);
    if (recipe->write) recipe->write(out, target, f);
    wz_write_field(out, target, f, size);
}

static void write_with_f64(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_instance *instance = argument;
    wz_target with_f64 = *target;
    with_f64.f64 = true;
    instance->write(out, &with_f64, instance);
}

static wz_variant variant_of(const wz_instance *instance, bool f64)
{
    f64 = f64 && wz_field_fits_f64(instance->field);
    wz_variant variant = {.write = f64 ? write_with_f64 : instance->write, .argument = instance};
    snprintf(variant.name, sizeof variant.name, "%s%s", instance->name, f64 ? ".f64" : "");
    return variant;
}

wz_kernel *wz_instance_kernel_in(wz_gpu *gpu, wz_instance instance, bool f64)
{
    wz_variant variant = variant_of(&instance, f64);
    return wz_gpu_kernel(gpu, &instance.recipe->shader, &variant);
}

wz_kernel *wz_instance_kernel(wz_gpu *gpu, wz_instance instance)
{
    bool f64 = wz_gpu_target_for(gpu, instance.name)->f64 && wz_field_fits_f64(instance.field);
    wz_gpu_settle_tier(gpu, instance.name, f64);
    return wz_instance_kernel_in(gpu, instance, f64);
}

void wz_instance_list_kernel(wz_catalogue *catalogue, wz_instance instance)
{
    wz_variant variant = variant_of(&instance, catalogue->target->f64);
    catalogue->add(catalogue, &instance.recipe->shader, &variant);
}

static void write_over_field(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_instance *self = argument;
    wz_write_recipe(out, target, self->recipe, self->field,
                    (wz_code_size){.products = self->recipe->products, .hot = self->recipe->hot});
}

wz_instance wz_field_instance(const wz_recipe *recipe, const wz_field *f)
{
    return (wz_instance){
        .recipe = recipe, .over = f, .name = f->name, .field = f, .write = write_over_field};
}

wz_kernel *wz_field_kernel(wz_gpu *gpu, const wz_recipe *recipe, const wz_field *f)
{
    return wz_instance_kernel(gpu, wz_field_instance(recipe, f));
}

void wz_field_list_kernel(wz_catalogue *catalogue, const wz_recipe *recipe, const wz_field *f)
{
    wz_instance_list_kernel(catalogue, wz_field_instance(recipe, f));
}
