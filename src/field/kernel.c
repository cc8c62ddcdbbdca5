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

static void write_f64(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_instance *instance = argument;
    wz_target other = wz_target_in(*target, WZ_TIER_F64);
    instance->write(out, &other, instance);
}

static void write_portable(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_instance *instance = argument;
    wz_target other = wz_target_in(*target, WZ_TIER_PORTABLE);
    instance->write(out, &other, instance);
}

static wz_tier tier_that_fits(const wz_instance *instance, wz_tier tier)
{
    return tier == WZ_TIER_F64 && !wz_field_fits_f64(instance->field) ? WZ_TIER_WIDE : tier;
}

/* A kernel's name has its tier, unless that is the device's widest integer one. */
static wz_variant variant_of(const wz_instance *instance, const wz_target *device, wz_tier tier)
{
    bool is_usual = !device->wide || tier == WZ_TIER_WIDE;
    wz_variant variant = {.write = is_usual              ? instance->write
                                   : tier == WZ_TIER_F64 ? write_f64
                                                         : write_portable,
                          .argument = instance};
    snprintf(variant.name, sizeof variant.name, "%s%s%s", instance->name, is_usual ? "" : ".",
             is_usual ? "" : wz_tier_name(tier));
    return variant;
}

wz_kernel *wz_instance_kernel_in(wz_gpu *gpu, wz_instance instance, wz_tier tier)
{
    wz_variant variant = variant_of(&instance, wz_gpu_target(gpu), tier);
    return wz_gpu_kernel(gpu, &instance.recipe->shader, &variant);
}

wz_kernel *wz_instance_kernel(wz_gpu *gpu, wz_instance instance)
{
    wz_tier tier = tier_that_fits(&instance, wz_target_tier(wz_gpu_target_for(gpu, instance.name)));
    wz_gpu_settle_tier(gpu, instance.name, tier);
    return wz_instance_kernel_in(gpu, instance, tier);
}

void wz_instance_list_kernel(wz_catalogue *catalogue, wz_instance instance)
{
    wz_tier tier = tier_that_fits(&instance, wz_target_tier(catalogue->target));
    wz_variant variant = variant_of(&instance, catalogue->target, tier);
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
