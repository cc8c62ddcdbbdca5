#include "ntt/gpu/kernels.h"

#include "base/bits.h"
#include "curve/curve.h"
#include "wgsl.h"

/* Larger tiles mean fewer passes, but measure slower: their barriers hold up more invocations. */
enum { TILE_LOG = 8 };

/* Narrow limbs lie two to a word in workgroup memory. */
static unsigned limbs_per_word(wz_limbs limbs)
{
    return limbs.bits <= 16 ? 2 : 1;
}

/* Invocations exchange elements through workgroup memory, half of the limbs at a time. That memory
 * limits how many workgroups a processor can hold, and with room for whole elements there would be
 * too few to hide each other's waits. */
static unsigned half_words(wz_limbs limbs)
{
    return (unsigned)wz_div_up(limbs.count, 2 * limbs_per_word(limbs));
}

unsigned wz_ntt_tile_log(const wz_target *target, const wz_field *f)
{
    unsigned most = wz_tuned(target->tuning, &wz_knob_tile_log, TILE_LOG);
    unsigned slot_bytes = 4 * half_words(wz_field_limbs(target, f));
    return (unsigned)wz_min(most, wz_log2_floor(target->max_workgroup_bytes / slot_bytes));
}

static void write_half(wz_text *out, wz_limbs limbs, const char *name, unsigned first)
{
    unsigned per_word = limbs_per_word(limbs);
    unsigned end = (unsigned)wz_min(first + half_words(limbs) * per_word, limbs.count);
    wz_text_printf(out, "fn put_%s(slot: u32, a: Fp) {\n", name);
    for (unsigned i = first; i < end; i += per_word) {
        wz_text_printf(out, "    tile[%u][slot] = a[%u]", (i - first) / per_word, i);
        if (per_word == 2 && i + 1 < end) wz_text_printf(out, " | (a[%u] << 16u)", i + 1);
        wz_text_append(out, ";\n");
    }
    wz_text_printf(out, "}\n\nfn take_%s(slot: u32, a: ptr<function, Fp>) {\n", name);
    for (unsigned i = first; i < end; i++) {
        const char *part = i % 2 ? " >> 16u" : " & 0xffffu";
        wz_text_printf(out, "    (*a)[%u] = tile[%u][slot]%s;\n", i, (i - first) / per_word,
                       per_word == 2 ? part : "");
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
    write_half(out, limbs, "low", 0);
    write_half(out, limbs, "high", half_words(limbs) * limbs_per_word(limbs));
}

const wz_recipe wz_ntt_passes[WZ_FUSED_STEPS] = {
    {.shader = {.name = "ntt-pass", .source = wz_wgsl_ntt_gpu_pass},
     .products = 4,
     .includes = {"const FUSED = PLAIN;"},
     .write = write_tile},
    {.shader = {.name = "ntt-pass-product", .source = wz_wgsl_ntt_gpu_pass},
     .products = 7,
     .includes = {"const FUSED = PRODUCT;"},
     .write = write_tile},
    {.shader = {.name = "ntt-pass-scaled", .source = wz_wgsl_ntt_gpu_pass},
     .products = 6,
     .includes = {"const FUSED = SCALED;"},
     .write = write_tile},
    {.shader = {.name = "ntt-pass-quotient", .source = wz_wgsl_ntt_gpu_pass},
     .products = 7,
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
