/* Kernels over a field. */
#include <stdio.h>

#include "base/bits.h"
#include "field/kernel.h"

typedef struct {
    const wz_recipe *recipe;
    const wz_field *field;
} instance;

unsigned wz_field_workgroup(const wz_target *target)
{
    /* Small, so that short dispatches still reach many processors. */
    return target->tuning->workgroup_size ? target->tuning->workgroup_size : 64;
}

/* Barriers only slow a software adapter down, but tests can ask for them by size. */
static bool in_lockstep(const wz_target *target, const wz_recipe *recipe)
{
    return recipe->lockstep && (!target->software || target->tuning->workgroup_size);
}

unsigned wz_recipe_workgroup(const wz_target *target, const wz_recipe *recipe)
{
    bool large = in_lockstep(target, recipe) && !target->tuning->workgroup_size;
    return large ? (unsigned)wz_min(256, target->max_workgroup_size) : wz_field_workgroup(target);
}

void wz_write_recipe(wz_text *out, const wz_target *target, const wz_recipe *recipe,
                     const wz_field *f, unsigned products)
{
    wz_text_printf(out, "const WORKGROUP = %uu;\nconst LOCKSTEP = %s;\n\n",
                   wz_recipe_workgroup(target, recipe),
                   in_lockstep(target, recipe) ? "true" : "false");
    for (size_t i = 0; i < sizeof recipe->includes / sizeof *recipe->includes; i++)
        if (recipe->includes[i]) wz_text_printf(out, "%s\n", recipe->includes[i]);
    if (recipe->write) recipe->write(out, target, f);
    wz_write_field(out, target, f, products);
}

static void write_instance(wz_text *out, const wz_target *target, const void *argument)
{
    const instance *self = argument;
    wz_write_recipe(out, target, self->recipe, self->field, self->recipe->products);
}

static wz_variant variant_of(const instance *self)
{
    wz_variant variant = {.write = write_instance, .argument = self};
    snprintf(variant.name, sizeof variant.name, "%s", self->field->name);
    return variant;
}

wz_kernel *wz_field_kernel(wz_gpu *gpu, const wz_recipe *recipe, const wz_field *f)
{
    instance self = {recipe, f};
    wz_variant variant = variant_of(&self);
    return wz_gpu_kernel(gpu, &recipe->shader, &variant);
}

void wz_field_list_kernel(wz_catalogue *catalogue, const wz_recipe *recipe, const wz_field *f)
{
    instance self = {recipe, f};
    wz_variant variant = variant_of(&self);
    catalogue->add(catalogue, &recipe->shader, &variant);
}
