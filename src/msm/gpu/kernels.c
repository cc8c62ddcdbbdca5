#include "msm/gpu/kernels.h"

#include "base/bits.h"
#include "msm/msm.h"
#include "wgsl.h"

/* How team.wgsl posts a product: as it is, where those of G2 fit in workgroup memory. */
static void write_posting(wz_text *out, const wz_target *target, const wz_field *f)
{
    enum { TEAM_LANES = 128, OTHER_BYTES = 2048 };
    wz_limbs limbs = wz_field_limbs(target, f);
    uint64_t bytes = 2 * limbs.count * wz_round_up(limbs.bits, 32) / 8;
    bool fits = TEAM_LANES * bytes + OTHER_BYTES <= target->max_workgroup_bytes;
    wz_text_printf(out,
                   "alias Posted = %s;\nfn post(a: F) -> Posted { return %s(a); }\n"
                   "fn read_post(a: Posted) -> F { return %s(a); }\n",
                   fits ? "F" : "FPacked", fits ? "" : "f_pack", fits ? "" : "f_unpack");
}

const wz_recipe wz_msm_import = {
    .shader = {.name = "msm-import", .source = wz_wgsl_msm_gpu_import}};
const wz_recipe wz_msm_accumulate = {
    .shader = {.name = "msm-accumulate", .source = wz_wgsl_msm_gpu_accumulate},
    .products = 6,
    .hot = true,
    .includes = {wz_wgsl_segmented_sum, wz_wgsl_segmented_leftovers, wz_wgsl_msm_gpu_buckets},
    .lockstep = true};
const wz_recipe wz_msm_fold = {.shader = {.name = "msm-fold", .source = wz_wgsl_msm_gpu_fold},
                               .products = 1,
                               .includes = {wz_wgsl_msm_gpu_team, wz_wgsl_segmented_merge,
                                            wz_wgsl_segmented_leftovers, wz_wgsl_msm_gpu_buckets},
                               .write = write_posting};
const wz_recipe wz_msm_runs[2] = {{.shader = {.name = "msm-runs", .source = wz_wgsl_msm_gpu_runs},
                                   .products = 7,
                                   .hot = true,
                                   .lockstep = true,
                                   .includes = {wz_wgsl_msm_gpu_norm1},
                                   .write = wz_write_inversion},
                                  {.shader = {.name = "msm-runs", .source = wz_wgsl_msm_gpu_runs},
                                   .products = 7,
                                   .lockstep = true,
                                   .includes = {wz_wgsl_msm_gpu_norm2},
                                   .write = wz_write_inversion}};
const wz_recipe wz_msm_table = {.shader = {.name = "msm-table", .source = wz_wgsl_msm_gpu_table},
                                .includes = {wz_wgsl_msm_gpu_norm1},
                                .write = wz_write_inversion};
const wz_recipe wz_msm_fixed = {.shader = {.name = "msm-fixed", .source = wz_wgsl_msm_gpu_fixed}};
const wz_recipe wz_msm_export = {
    .shader = {.name = "msm-export", .source = wz_wgsl_msm_gpu_export}};
const wz_recipe wz_msm_reduce = {
    .shader = {.name = "msm-reduce", .source = wz_wgsl_msm_gpu_reduce}};

static void write_text(wz_text *out, const wz_target *target, const void *text)
{
    (void)target;
    wz_text_append(out, text);
}

static const struct {
    wz_shader shader;
    wz_variant variant;
} sort_steps[WZ_SORT_STEPS] = {
    {.shader = {.name = "msm-sort", .source = wz_wgsl_msm_gpu_digits},
     .variant = {.name = "count", .write = write_text, .argument = "const SCATTER = false;\n"}},
    {.shader = {.name = "msm-sort", .source = wz_wgsl_msm_gpu_offsets},
     .variant = {.name = "totals", .write = write_text, .argument = "const PLACE = false;\n"}},
    {.shader = {.name = "msm-sort", .source = wz_wgsl_msm_gpu_offsets},
     .variant = {.name = "offsets", .write = write_text, .argument = "const PLACE = true;\n"}},
    {.shader = {.name = "msm-sort", .source = wz_wgsl_msm_gpu_digits},
     .variant = {.name = "scatter", .write = write_text, .argument = "const SCATTER = true;\n"}},
};

wz_kernel *wz_msm_sort_kernel(wz_gpu *gpu, wz_sort_step step)
{
    return wz_gpu_kernel(gpu, &sort_steps[step].shader, &sort_steps[step].variant);
}

void wz_msm_list_kernels(wz_catalogue *catalogue)
{
    const wz_recipe *const recipes[] = {&wz_msm_import, &wz_msm_accumulate, &wz_msm_fold,
                                        &wz_msm_fixed, &wz_msm_export};
    for (size_t i = 0; i < WZ_SORT_STEPS; i++)
        catalogue->add(catalogue, &sort_steps[i].shader, &sort_steps[i].variant);
    for (size_t c = 0; wz_curves[c]; c++) {
        const wz_curve *curve = wz_curves[c];
        for (size_t i = 0; i < WZ_COUNT(recipes); i++) {
            wz_group_list_kernel(catalogue, recipes[i], curve->g1);
            wz_group_list_kernel(catalogue, recipes[i], curve->g2);
        }
        wz_group_list_kernel(catalogue, &wz_msm_runs[0], curve->g1);
        wz_group_list_kernel(catalogue, &wz_msm_runs[1], curve->g2);
        wz_group_list_kernel(catalogue, &wz_msm_table, curve->g1);
        wz_field_list_kernel(catalogue, &wz_msm_reduce, curve->fr);
    }
}
