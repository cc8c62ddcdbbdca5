#include "gpu/shader/shader.h"

#include <stdio.h>

#include "wgsl.h"

const wz_knob wz_knob_slice_log = {.name = "slice-log", .least = 3, .most = 26};
const wz_knob wz_knob_workgroup_size = {.name = "workgroup-size", .least = 8, .most = 256};
const wz_knob wz_knob_tile_log = {.name = "tile-log", .least = 2, .most = 10};

void wz_shader_name(char name[WZ_KERNEL_NAME], const wz_shader *shader, const wz_variant *variant)
{
    snprintf(name, WZ_KERNEL_NAME, "%s%s%s", shader->name, variant ? "." : "",
             variant ? variant->name : "");
}

void wz_shader_assemble(wz_text *out, const wz_target *target, const wz_shader *shader,
                        const wz_variant *variant)
{
    wz_text_printf(out, "%s\n%s\n", shader->source, wz_wgsl_gpu_shader_grid);
    if (variant) variant->write(out, target, variant->argument);
}
