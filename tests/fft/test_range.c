/* Rows near either end of single precision's range, against FFTW in double precision. */
#include "signals.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

/* ---- Rows that fit ---- */

typedef enum {
    NOISE,    /* every sample is about as large */
    CONSTANT, /* its sums grow the most */
    SPIKE,    /* one sample is large, and the rest are 2^-100 of it or zero */
    FADING,   /* each sample is half the one before, so columns of one row differ in scale */
    SHAPES
} shape;

static double complex shaped(shape kind, float complex noise, size_t i, size_t length)
{
    switch (kind) {
    case NOISE: return noise;
    case CONSTANT: return 1 - I;
    case SPIKE: return i == 2 * length / 3 ? I : 0x1p-100 * (double)(i % 3) * noise;
    default: return ldexp(1, -(int)i) * (1 + noise / 4);
    }
}

/* Append a row of this shape and scale, unless it or its transform is outside the stated range. */
static void add_row(float complex *rows, size_t *count, size_t length, wezk_fft_direction way,
                    shape kind, double scale)
{
    float complex *row = rows + *count * length, *noise = random_signal(length);
    for (size_t i = 0; i < length; i++)
        row[i] = (float complex)(scale * shaped(kind, noise[i], i, length));
    double complex *exact = exact_transform(row, length, 1, way);
    bool finite = true;
    for (size_t i = 0; i < length; i++)
        finite &= fabs(creal(exact[i])) < FLT_MAX && fabs(cimag(exact[i])) < FLT_MAX;
    double rms = sqrt(energy_of(exact, length) / (double)length);
    *count += finite && (rms == 0 || rms > (wz_is_pow2(length) ? 4e-39 : 1e-39));
    free(exact);
    free(noise);
}

/* One batch has rows of every shape and scale. It goes from host memory to host memory, and on a
 * GPU also from a buffer to itself. */
static void check_scales(wezk_context *ctx, size_t length, const wezk_fft_options *options)
{
    static const double scales[] = {1e36,    1e-36, 0,     3e38,   1,     1e-38, 0x1p64,
                                    0x1p-64, 1e34,  1e-40, 0x1p63, 2e-20, 1e-33};
    float complex *in = test_alloc(SHAPES * WZ_COUNT(scales) * length, sizeof *in);
    wezk_fft_plan *plan;
    assert_ok(ctx, wezk_fft_plan_create(ctx, &plan, length, options));
    for (wezk_fft_direction way = WEZK_FFT_FORWARD; way <= WEZK_FFT_INVERSE; way++) {
        size_t count = 0;
        for (shape kind = NOISE; kind < SHAPES; kind++)
            for (size_t i = 0; i < WZ_COUNT(scales); i++)
                add_row(in, &count, length, way, kind, scales[i]);
        assert_true(count >= 3 * WZ_COUNT(scales));

        size_t bytes = count * length * sizeof *in;
        float complex *out = test_alloc(bytes, 1);
        assert_ok(ctx, wezk_fft(ctx, wezk_to_host(out), plan, way, wezk_from_host(in), count));
        for (size_t row = 0; row < count; row++)
            assert_accurate(out + row * length, in + row * length, length, 1, way);

        if (wezk_fft_plan_engine(plan) == WEZK_ENGINE_GPU) {
            float complex *same = transformed_in_buffer(ctx, plan, in, length, count, way);
            assert_memory_equal(same, out, bytes);
            free(same);
        }
        free(out);
    }
    wezk_fft_plan_destroy(plan);
    free(in);
}

static void every_kind_of_length(void **state)
{
    static const size_t lengths[] = {1, 2, 13, 17, 1000, 1009, 1024, 1 << 14, 10007};
    for (size_t i = 0; i < WZ_COUNT(lengths); i++) check_scales(*state, lengths[i], NULL);
}

/* Each length compiles kernels of its own, so the GPU has fewer. */
static void one_pass(void **state)
{
    check_scales(*state, 2, NULL);
    check_scales(*state, 320, NULL);
    check_scales(*state, 17, NULL);
}

static void two_passes(void **state)
{
    check_scales(*state, 8192, NULL);
    check_scales(*state, 1031, NULL);
}

static void many_passes_in_slices(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "tile-log", 4);
    assert_ok(ctx, wezk_tune(ctx, "slice-log", 12));
    check_scales(ctx, 330, NULL);
    check_scales(ctx, 131, NULL);
    wezk_context_destroy(ctx);
}

/* The text may use the names that the library's scaling has in its own kernels. */
static void a_callers_stage(void **state)
{
    char *example = test_read_file("../examples/fft_stage4.wgsl", NULL);
    wz_text text = {0};
    wz_text_printf(&text, "%s\nconst range_tiny = 0;\nfn range_enter() {}\n", example);
    wezk_fft_options options = {.size = sizeof options, .stage_radix = 4, .stage_wgsl = text.data};
    check_scales(*state, 4, &options);
    check_scales(*state, 512, &options);
    wz_text_free(&text);
    free(example);
}

/* ---- Rows that do not ---- */

enum { ROWS = 3, BAD_ROW = 1 };

/* The middle row of three is `first` followed by copies of `rest`. Whatever becomes of it, the
 * others are right. Gives its result's first real part, which a device buffer has too. */
static float check_middle_row(wezk_context *ctx, size_t length, wezk_fft_direction way, float first,
                              float rest, const char *refusal)
{
    float complex *in = random_signal(ROWS * length), *out = test_alloc(ROWS * length, sizeof *out);
    for (size_t i = 0; i < length; i++) in[BAD_ROW * length + i] = i ? rest : first;
    wezk_fft_plan *plan;
    assert_ok(ctx, wezk_fft_plan_create(ctx, &plan, length, NULL));
    assert_fails(ctx, wezk_fft(ctx, wezk_to_host(out), plan, way, wezk_from_host(in), ROWS),
                 refusal ? WEZK_ERR_FORMAT : WEZK_OK, refusal);
    for (size_t row = 0; row < ROWS; row++)
        if (row != BAD_ROW) assert_accurate(out + row * length, in + row * length, length, 1, way);

    if (wezk_fft_plan_engine(plan) == WEZK_ENGINE_GPU && refusal) {
        float complex *same = transformed_in_buffer(ctx, plan, in, length, ROWS, way);
        assert_memory_equal(same, out, ROWS * length * sizeof *out);
        free(same);
    }
    float result = crealf(out[BAD_ROW * length]);
    wezk_fft_plan_destroy(plan);
    free(in);
    free(out);
    return result;
}

static void check_refusals(wezk_context *ctx, size_t length)
{
    const wezk_fft_direction forward = WEZK_FFT_FORWARD, inverse = WEZK_FFT_INVERSE;
    const char *large = "row 1 is too large", *small = "row 1 is too small";
    const float over = 1.01F * (FLT_MAX / (float)length), least = FLT_TRUE_MIN;
    assert_true(check_middle_row(ctx, length, forward, -over, -over, large) == -INFINITY);
    assert_true(check_middle_row(ctx, length, forward, -7 * least, 0, small) == -7 * least);
    assert_true(check_middle_row(ctx, length, inverse, least, 0, small) == 0);

    float limit = wz_is_pow2(length) ? 4e-39F : 1e-39F;
    check_middle_row(ctx, length, forward, 0.99F * limit, 0, small);
    check_middle_row(ctx, length, forward, 1.01F * limit, 0, NULL);

    /* A row that is meaningless to begin with is not refused. */
    check_middle_row(ctx, length, forward, INFINITY, over, NULL);
    check_middle_row(ctx, length, inverse, NAN, least, NULL);
}

static void results_that_do_not_fit_are_refused(void **state)
{
    check_refusals(*state, 2);
    check_refusals(*state, 17);
}

static void and_after_several_passes(void **state)
{
    check_refusals(*state, 8192);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(every_kind_of_length),
        ON_GPU(one_pass),
        {"two_passes (portable)", two_passes, test_use_portable},
        {"many_passes_in_slices (wide)", many_passes_in_slices, test_use_wide},
        ON_GPU(a_callers_stage),
        ON_ALL(results_that_do_not_fit_are_refused),
        {"and_after_several_passes (portable)", and_after_several_passes, test_use_portable},
    };
    int failed = RUN_TESTS(tests);
    forget_exact_transforms();
    return failed;
}
