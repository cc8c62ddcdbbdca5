#include "hemera/gpu/kernels.h"

#include <stdio.h>

#include "wgsl.h"

static const wz_shader squeeze = {.name = "hemera-squeeze", .source = wz_wgsl_hemera_gpu_squeeze};
static const wz_shader sponge = {.name = "hemera-sponge", .source = wz_wgsl_hemera_gpu_sponge};
static const wz_shader node = {.name = "hemera-node", .source = wz_wgsl_hemera_gpu_node};

typedef struct {
    const char *source;
    unsigned limbs, limb_bits; /* that its `scale` cuts a lane into */
} tier;

static const tier wide = {.source = wz_wgsl_hemera_gpu_field_wide, .limbs = 3, .limb_bits = 24};
static const tier portable = {
    .source = wz_wgsl_hemera_gpu_field_portable, .limbs = 5, .limb_bits = 13};

unsigned wz_hemera_workgroup(const wz_target *target)
{
    return wz_tuned(target->tuning, &wz_knob_workgroup_size, 64);
}

static void write_factor(wz_text *out, const tier *field, uint64_t value)
{
    wz_text_append(out, "    Factor(");
    for (unsigned limb = 0; limb < field->limbs; limb++) {
        wz_text_printf(out, "%sLane(0x%08xu, 0x%08xu)", limb ? ", " : "", (uint32_t)value,
                       (uint32_t)(value >> 32));
        for (unsigned bit = 0; bit < field->limb_bits; bit++)
            value = wz_goldilocks_add(value, value);
    }
    wz_text_append(out, "),\n");
}

static void write_matrices(wz_text *out, const tier *field, const wz_hemera_profile *profile)
{
    wz_text_append(out, "const MATRIX = array<vec4<u32>, 4>(\n");
    for (unsigned i = 0; i < 4; i++) {
        const uint8_t *row = profile->matrix[i];
        wz_text_printf(out, "    vec4(%uu, %uu, %uu, %uu),\n", row[0], row[1], row[2], row[3]);
    }
    wz_text_append(out, ");\n");
    for (unsigned quad = 0; quad < 4; quad++) {
        wz_text_printf(out, "const DIAGONAL_%u = array<Factor, 4>(\n", quad);
        for (unsigned i = 0; i < 4; i++) write_factor(out, field, profile->diagonal[4 * quad + i]);
        wz_text_append(out, ");\n");
    }
}

static void write_profile(wz_text *out, const wz_target *target, const void *argument)
{
    const wz_hemera_profile *profile = argument;
    const tier *field = target->wide ? &wide : &portable;
    wz_text_printf(out,
                   "const WORKGROUP = %uu;\nconst MAX_CHAIN = %uu;\nconst DIGEST_QUADS = %uu;\n",
                   wz_hemera_workgroup(target), WZ_HEMERA_MAX_CHAIN, profile->digest_lanes / 4);
    wz_text_printf(out, "const FULL_ROUNDS = %uu;\nconst PARTIAL_ROUNDS = %uu;\n",
                   profile->full_rounds, profile->partial_rounds);
    write_matrices(out, field, profile);
    wz_text_printf(out, "\n%s\n%s\n%s\n%s", wz_wgsl_hemera_gpu_permutation,
                   profile->partial_sbox == WZ_SBOX_INVERSE ? wz_wgsl_hemera_gpu_partial_inverse
                                                            : wz_wgsl_hemera_gpu_partial_power,
                   wz_wgsl_hemera_gpu_field, field->source);
}

static wz_variant variant_for(const wz_hemera_profile *profile)
{
    wz_variant variant = {.write = write_profile, .argument = profile};
    snprintf(variant.name, sizeof variant.name, "%s", profile->name);
    return variant;
}

wz_kernel *wz_hemera_kernel(const wezk_hemera *hemera, wz_gpu *gpu, wz_hemera_job_kind kind)
{
    const wz_shader *shader = kind == WZ_JOB_SPONGE ? &sponge
                              : kind == WZ_JOB_NODE ? &node
                                                    : &squeeze;
    wz_variant variant = variant_for(hemera->profile);
    return wz_gpu_kernel(gpu, shader, &variant);
}

void wz_hemera_list_kernels(wz_catalogue *catalogue)
{
    for (size_t i = 0; i < WZ_COUNT(wz_hemera_profiles); i++) {
        wz_variant variant = variant_for(&wz_hemera_profiles[i]);
        catalogue->add(catalogue, &squeeze, &variant);
        catalogue->add(catalogue, &sponge, &variant);
        catalogue->add(catalogue, &node, &variant);
    }
}
