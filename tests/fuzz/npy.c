/* The target for NumPy's arrays. */
#include <glob.h>

#include "formats/npy/npy.h"
#include "fuzz.h"

enum { VERSION_AT = 6, LENGTH_AT = 8 };

static void start(void)
{
    glob_t files;
    assert_int_equal(glob("data/fft/*.np[yz]", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) fuzz_seed(test_load(".", files.gl_pathv[i]));
    globfree(&files);
}

static wezk_status open_array(wz_npy *npy, test_bytes file)
{
    wz_source source = wz_source_memory(file.data, file.length);
    return wz_npy_open(npy, &fuzz_ctx->error, &source);
}

/* Change the header and correct its length, then make the data as long as the shape needs. */
static void mutate(test_bytes *file, uint64_t *seed)
{
    static const char *const words[] = {"0", "1", "7", "97", "4194301", "1,", "2,", "0,", "L"};
    if (file->length < LENGTH_AT + sizeof(uint32_t)) return;
    size_t start = LENGTH_AT + (file->data[VERSION_AT] == 1 ? 2 : 4);
    size_t length = wz_min(wz_load32(file->data + LENGTH_AT) & UINT16_MAX, file->length - start);
    const uint8_t *shape = memchr(file->data + start, '(', length);
    if (shape && fuzz_below(seed, 2)) {
        const char *word = words[fuzz_below(seed, WZ_COUNT(words))];
        size_t at = wz_min((size_t)(shape - file->data) + 1 + fuzz_below(seed, 8), start + length);
        size_t cut = wz_min(fuzz_below(seed, 3), start + length - at);
        fuzz_splice(file, at, cut, (test_bytes){(uint8_t *)word, strlen(word)});
        length += strlen(word) - cut;
    } else {
        length = fuzz_mutate_range(file, start, length);
    }
    memcpy(file->data + LENGTH_AT, &(uint16_t){(uint16_t)length}, sizeof(uint16_t));

    wz_npy npy;
    if (open_array(&npy, *file) == WEZK_OK || !npy.data.read || npy.count > FUZZ_MOST_BYTES) return;
    fuzz_stretch(file, npy.data.start, npy.data.length, npy.count * npy.parts * npy.part_bytes);
}

static void run(test_bytes input)
{
    test_bytes output = {0};
    wezk_status status =
        wezk_fft_npy(fuzz_ctx, test_sink(&output), WEZK_FFT_FORWARD, test_source(input));
    /* A last axis whose length the FFT does not take is an argument out of range. */
    if (fuzz_accepts(status, status == WEZK_ERR_ARGUMENT ? status : WEZK_ERR_FORMAT)) {
        wz_npy before, after;
        assert_ok(fuzz_ctx, open_array(&before, input));
        assert_ok(fuzz_ctx, open_array(&after, output));
        assert_int_equal(after.axes, before.axes);
        assert_memory_equal(after.shape, before.shape, before.axes * sizeof *before.shape);
    }
    assert_int_equal(status == WEZK_OK, output.length > 0);
    free(output.data);
}

const fuzz_target fuzz_npy = {"npy", start, run, mutate};
