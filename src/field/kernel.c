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

static wz_variant variant_of(const wz_instance *instance)
{
    wz_variant variant = {.write = instance->write, .argument = instance};
    snprintf(variant.name, sizeof variant.name, "%s", instance->name);
    return variant;
}

wz_kernel *wz_instance_kernel(wz_gpu *gpu, wz_instance instance)
{
    wz_variant variant = variant_of(&instance);
    return wz_gpu_kernel(gpu, &instance.recipe->shader, &variant);
}

void wz_instance_list_kernel(wz_catalogue *catalogue, wz_instance instance)
{
    wz_variant variant = variant_of(&instance);
    catalogue->add(catalogue, &instance.recipe->shader, &variant);
}

static void write_over_field(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_instance *self = argument;
    wz_write_recipe(out, target, self->recipe, self->over,
                    (wz_code_size){.products = self->recipe->products, .hot = self->recipe->hot});
}

wz_kernel *wz_field_kernel(wz_gpu *gpu, const wz_recipe *recipe, const wz_field *f)
{
    return wz_instance_kernel(
        gpu,
        (wz_instance){.recipe = recipe, .over = f, .name = f->name, .write = write_over_field});
}

void wz_field_list_kernel(wz_catalogue *catalogue, const wz_recipe *recipe, const wz_field *f)
{
    wz_instance_list_kernel(
        catalogue,
        (wz_instance){.recipe = recipe, .over = f, .name = f->name, .write = write_over_field});
}
