/* The FFT from one .npy file to another. */
#include <wezk/fft.h>

#include "base/bits.h"
#include "base/memory.h"
#include "context/context.h"
#include "formats/npy/npy.h"

/* An array in memory, and a plan for its last axis. */
typedef struct {
    wz_npy npy;
    wezk_fft_plan *plan;
    float *samples;
    size_t rows;
} array;

static wezk_status load(wezk_context *ctx, array *loaded, const wz_source *source)
{
    wz_npy *npy = &loaded->npy;
    wezk_status status = wz_npy_open(npy, &ctx->error, source);
    if (status != WEZK_OK) return status;
    if (npy->axes == 0)
        return wz_fail(&ctx->error, WEZK_ERR_FORMAT, "a single number has no axis to transform");

    /* With no rows, nothing in the file stands behind their length, and a plan can take 100 MiB. */
    size_t longest = npy->count ? SIZE_MAX : 1;
    size_t length = (size_t)wz_min(npy->shape[npy->axes - 1], longest);
    status = wezk_fft_plan_create(ctx, &loaded->plan, length, NULL);
    if (status != WEZK_OK) return status;
    loaded->samples = wz_alloc(npy->count, 2 * sizeof *loaded->samples);
    if (!loaded->samples) return wz_out_of_memory(&ctx->error, "the array");
    loaded->rows = (size_t)(npy->count / wz_max(length, 1));

    wz_stage(ctx, "read the array");
    return wz_npy_read_complex(npy, &ctx->error, loaded->samples);
}

wezk_status wezk_fft_npy(wezk_context *ctx, wezk_sink out, wezk_fft_direction direction,
                         wezk_source in)
{
    wz_reader reader = {0};
    wz_writer writer = {0};
    array loaded = {0};

    wezk_status status = wz_reader_open(&reader, &ctx->error, in);
    if (status == WEZK_OK) status = load(ctx, &loaded, &reader.source);
    if (status != WEZK_OK) {
        wz_error_prefix(&ctx->error, in.path);
        goto done;
    }
    status = wz_writer_open(&writer, &ctx->error, out);
    if (status != WEZK_OK) goto done;
    status = wezk_fft(ctx, wezk_to_host(loaded.samples), loaded.plan, direction,
                      wezk_from_host(loaded.samples), loaded.rows);
    if (status != WEZK_OK) goto done;

    wz_stage(ctx, "write the array");
    status = wz_npy_write_complex(&writer, &ctx->error, &loaded.npy, loaded.samples);
    if (status == WEZK_OK) status = wz_writer_commit(&writer, &ctx->error);

done:
    wz_stage(ctx, NULL);
    wezk_fft_plan_destroy(loaded.plan);
    wz_free(loaded.samples);
    wz_writer_close(&writer);
    wz_reader_close(&reader);
    return status;
}
