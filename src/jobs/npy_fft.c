/* The FFT from one .npy file to another. */
#include <wezk/fft.h>

#include "base/bits.h"
#include "base/memory.h"
#include "context/context.h"
#include "fft/range.h"
#include "formats/file.h"
#include "formats/npy/npy.h"

/* An array in memory, and a plan for its last axis. */
typedef struct {
    wz_npy npy;
    wezk_fft_plan *plan;
    float *samples;
    size_t rows, length;
} array;

/* Doubles may underflow without harm in a row whose other samples are large enough. */
static wezk_status read_samples(wz_error *error, array *loaded)
{
    bool *underflowed = wz_alloc(loaded->rows, sizeof *underflowed);
    if (!underflowed) return wz_out_of_memory(error, "the array");
    size_t length = loaded->length;
    wezk_status status = wz_npy_read_complex(&loaded->npy, error, loaded->samples, underflowed);
    for (size_t row = 0; row < loaded->rows && status == WEZK_OK; row++)
        if (underflowed[row] && !wz_fft_is_large_enough(loaded->samples + 2 * row * length, length))
            status = wz_fail(error, WEZK_ERR_FORMAT,
                             "row %zu is too small for single precision, with a root mean square "
                             "below %g; scale the row up, or set it to zero",
                             row, wz_fft_least_rms(length));
    wz_free(underflowed);
    return status;
}

static wezk_status load(wezk_context *ctx, array *loaded, const wz_source *source)
{
    wz_npy *npy = &loaded->npy;
    wezk_status status = wz_npy_open(npy, &ctx->error, source);
    if (status != WEZK_OK) return status;
    if (npy->axes == 0)
        return wz_fail(&ctx->error, WEZK_ERR_FORMAT, "a single number has no axis to transform");

    /* An array with no rows can claim any length for them. A plan can take 100 MiB, so such an
     * array gets one for a length of 1. */
    size_t longest = npy->count ? SIZE_MAX : 1;
    loaded->length = (size_t)wz_min(wz_npy_row_length(npy), longest);
    status = wezk_fft_plan_create(ctx, &loaded->plan, loaded->length, NULL);
    if (status != WEZK_OK) return status;
    loaded->samples = wz_alloc(npy->count, 2 * sizeof *loaded->samples);
    if (!loaded->samples) return wz_out_of_memory(&ctx->error, "the array");
    loaded->rows = (size_t)(npy->count / wz_max(loaded->length, 1));

    wz_stage(ctx, "read the array");
    return read_samples(&ctx->error, loaded);
}

wezk_status wezk_fft_npy(wezk_context *ctx, wezk_sink out, wezk_fft_direction direction,
                         wezk_source in)
{
    wz_file file;
    wz_writer writer = {0};
    array loaded = {0};

    wezk_status status =
        wz_file_open(&file, &ctx->error, in, WZ_KIND(WZ_NPY), "a NumPy array (.npy)");
    if (status == WEZK_OK) status = load(ctx, &loaded, &file.reader.source);
    if (status != WEZK_OK) {
        wz_error_prefix(&ctx->error, in.path);
        goto done;
    }
    status = wz_writer_open(&writer, &ctx->error, out, file.reader.access);
    if (status != WEZK_OK) goto done;
    status = wezk_fft(ctx, wezk_to_host(loaded.samples), loaded.plan, direction,
                      wezk_from_host(loaded.samples), loaded.rows);
    if (status == WEZK_ERR_FORMAT) wz_error_prefix(&ctx->error, in.path);
    if (status != WEZK_OK) goto done;

    wz_stage(ctx, "write the array");
    status = wz_npy_write_complex(&writer, &ctx->error, &loaded.npy, loaded.samples);
    if (status == WEZK_OK) status = wz_writer_commit(&writer, &ctx->error);

done:
    wz_stage(ctx, NULL);
    wezk_fft_plan_destroy(loaded.plan);
    wz_free(loaded.samples);
    wz_writer_close(&writer);
    wz_file_close(&file);
    return status;
}
