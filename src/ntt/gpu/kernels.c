#include "ntt/gpu/kernels.h"

#include "base/bits.h"
#include "curve/curve.h"
#include "wgsl.h"

/* Larger tiles mean fewer passes, but measure slower: their barriers hold up more invocations. */
enum { TILE_LOG = 8 };

/* Invocations exchange elements through workgroup memory, half of the words at a time. That memory
 * limits how many workgroups a processor can hold, and with room for whole elements there would be
 * too few to hide each other's waits. Limbs of two words go one word at a time. */
static unsigned half_words(wz_limbs limbs)
{
    return limbs.bits > 32 ? limbs.count : (unsigned)wz_div_up(limbs.count, 2);
}

unsigned wz_ntt_tile_log(const wz_target *target, const wz_field *f)
{
    unsigned most = wz_tuned(target->tuning, &wz_knob_tile_log, TILE_LOG);
    unsigned slot_bytes = 4 * half_words(wz_field_limbs(target, f));
    return (unsigned)wz_min(most, wz_log2_floor(target->max_workgroup_bytes / slot_bytes));
}

/* put_low and take_low for half 0, put_high and take_high for half 1. */
static void write_half(wz_text *out, wz_limbs limbs, unsigned half)
{
    const char *name = half ? "high" : "low";
    bool split = limbs.bits > 32;
    unsigned first = split ? 0 : half * half_words(limbs);
    unsigned words = (unsigned)wz_min(half_words(limbs), limbs.count - first);
    wz_text_printf(out, "fn put_%s(slot: u32, a: Fp) {\n", name);
    for (unsigned i = 0; i < words; i++)
        wz_text_printf(out, "    tile[%u][slot] = u32(a[%u]%s);\n", i, first + i,
                       split && half ? " >> 32u" : "");
    wz_text_printf(out, "}\n\nfn take_%s(slot: u32, a: ptr<function, Fp>) {\n", name);
    for (unsigned i = 0; i < words; i++) {
        if (split && half)
            wz_text_printf(out, "    (*a)[%u] |= u64(tile[%u][slot]) << 32u;\n", i, i);
        else
            wz_text_printf(out, "    (*a)[%u] = Limb(tile[%u][slot]);\n", first + i, i);
    }
    wz_text_append(out, "}\n\n");
}

/* The tile is laid out word by word, so that neighbouring slots fall in neighbouring banks. */
static void write_tile(wz_text *out, const wz_target *target, const wz_field *f)
{
    wz_limbs limbs = wz_field_limbs(target, f);
    unsigned log = wz_ntt_tile_log(target, f);
    wz_text_printf(out,
                   "const TILE_LOG = %uu;\nvar<workgroup> tile: array<array<u32, %u>, %u>;\n\n",
                   log, 1U << log, half_words(limbs));
    write_half(out, limbs, 0);
    write_half(out, limbs, 1);
}

const wz_recipe wz_ntt_passes[WZ_FUSED_STEPS] = {
    {.shader = {.name = "ntt-pass", .source = wz_wgsl_ntt_gpu_pass},
     .products = 6,
     .includes = {"const FUSED = PLAIN;"},
     .write = write_tile},
    {.shader = {.name = "ntt-pass-product", .source = wz_wgsl_ntt_gpu_pass},
     .products = 10,
     .includes = {"const FUSED = PRODUCT;"},
     .write = write_tile},
    {.shader = {.name = "ntt-pass-scaled", .source = wz_wgsl_ntt_gpu_pass},
     .products = 8,
     .includes = {"const FUSED = SCALED;"},
     .write = write_tile},
    {.shader = {.name = "ntt-pass-quotient", .source = wz_wgsl_ntt_gpu_pass},
     .products = 9,
     .includes = {"const FUSED = QUOTIENT;"},
     .write = write_tile},
};
const wz_recipe wz_ntt_powers = {
    .shader = {.name = "ntt-powers", .source = wz_wgsl_ntt_gpu_powers}};
const wz_recipe wz_ntt_cross = {.shader = {.name = "ntt-cross", .source = wz_wgsl_ntt_gpu_cross},
                                .products = 2};
const wz_shader wz_ntt_reverse = {.name = "ntt-reverse", .source = wz_wgsl_ntt_gpu_reverse};

void wz_ntt_list_kernels(wz_catalogue *catalogue)
{
    catalogue->add(catalogue, &wz_ntt_reverse, NULL);
    for (size_t c = 0; wz_curves[c]; c++) {
        const wz_curve *curve = wz_curves[c];
        for (size_t i = 0; i < WZ_FUSED_STEPS; i++)
            wz_field_list_kernel(catalogue, &wz_ntt_passes[i], curve->fr);
        wz_field_list_kernel(catalogue, &wz_ntt_powers, curve->fr);
        wz_field_list_kernel(catalogue, &wz_ntt_cross, curve->fr);
    }
}
