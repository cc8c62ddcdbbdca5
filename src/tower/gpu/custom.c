/* Running the caller's own WGSL. */
#include "base/bits.h"
#include "gpu/shader/diagnostic.h"
#include "tower/gpu/kernels.h"

enum { MAX_WORDS_LOG = 25 }; /* what fits WebGPU's default limit for a binding */

/* What goes around the caller's text. `before` has no line break, so line numbers stay theirs. */
typedef struct {
    const char *name, *before, *after;
} wrapping;

#define ENTRY "@compute @workgroup_size(1) fn main() { "

static const wrapping statements = {.name = "body", .before = ENTRY, .after = "\n}\n"};
static const wrapping value = {.name = "expression",
                               .before = ENTRY "let tower_value = (",
                               .after = "\n);\n"
                                        "out[0] = tower_value[0]; out[1] = tower_value[1];\n"
                                        "out[2] = tower_value[2]; out[3] = tower_value[3];\n}\n"};

static wezk_status compile(wezk_context *ctx, wz_gpu *gpu, wz_kernel **kernel, const wrapping *wrap,
                           wezk_tower_basis basis, const char *text)
{
    wz_text source = {0};
    wz_text_printf(&source, "%s%s%s", wrap->before, text, wrap->after);
    wezk_status status =
        source.failed
            ? wz_out_of_memory(&ctx->error, "a kernel")
            : wz_tower_compile(gpu, kernel, &(wz_shader){.name = wrap->name, .source = source.data},
                               basis);
    wz_text_free(&source);
    if (status == WEZK_ERR_ARGUMENT)
        wz_condense_diagnostic(&ctx->error, wrap->name, text, strlen(wrap->before));
    return status;
}

static wezk_status run(wezk_context *ctx, void *out, size_t words, const wrapping *wrap,
                       wezk_tower_basis basis, const char *text)
{
    if (!text) return wz_null_argument(&ctx->error, wrap->name);
    if (!out && words) return wz_null_argument(&ctx->error, "out");
    if (words > wz_pow2(MAX_WORDS_LOG))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "out may have 2^%d words, not %zu",
                       MAX_WORDS_LOG, words);

    wz_gpu *gpu = NULL;
    wz_kernel *kernel = NULL;
    wezk_status status = wz_tower_check_basis(&ctx->error, basis);
    if (status == WEZK_OK)
        status = wz_choose_engine(ctx, &gpu, (wz_estimate){.what = "WGSL text", .needs_gpu = true});
    if (status == WEZK_OK) status = compile(ctx, gpu, &kernel, wrap, basis, text);
    if (status != WEZK_OK) return status;

    if (words > 0) {
        static const wz_workspace_kind kind = {.labels = {"the result of WGSL text"}};
        wz_workspace_fit(gpu, &ctx->workspace,
                         (wz_workspace_layout){.kind = &kind, .bytes = {4 * words}});
        wz_span span = wz_workspace_span(&ctx->workspace, 0);
        wz_gpu_clear(gpu, span);
        wz_gpu_run(gpu, kernel, 1, NULL, 0, {span});
        wz_gpu_download(gpu, out, 4 * words, span);
    }
    status = wz_gpu_finish(gpu, WEZK_OK);
    wz_gpu_release(gpu, kernel);
    return status;
}

wezk_status wezk_tower_eval_wgsl(wezk_context *ctx, uint8_t out[16], wezk_tower_basis basis,
                                 const char *expression)
{
    return run(ctx, out, 4, &value, basis, expression);
}

wezk_status wezk_tower_run_wgsl(wezk_context *ctx, uint32_t *out, size_t words,
                                wezk_tower_basis basis, const char *body)
{
    return run(ctx, out, words, &statements, basis, body);
}
