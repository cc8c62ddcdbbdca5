/* Every kind of length against FFTW in double precision. With WEZK_TEST_LONG set, the GPU takes the
 * CPU's many lengths too, and both take the largest. */
#include "signals.h"

#include <stdlib.h>

/* An odd number of rows, so that the last workgroup is seldom full. */
static void check_length(wezk_context *ctx, uint32_t length)
{
    uint32_t count = 20000 / length | 1;
    float complex *in = random_signal((size_t)length * count);
    for (wezk_fft_direction way = WEZK_FFT_FORWARD; way <= WEZK_FFT_INVERSE; way++) {
        float complex *out = transformed(ctx, in, length, count, way, NULL);
        double error = assert_accurate(out, in, length, count, way);
        if (length > 1 << 20) print_message("length %u: error %.2e\n", length, error);
        free(out);
    }
    free(in);
}

#define CHECK_LENGTHS(ctx, ...)                                                                    \
    for (const uint32_t *length = (const uint32_t[]){__VA_ARGS__, 0}; *length; length++)           \
    check_length(ctx, *length)

static void many_lengths(void **state)
{
    for (uint32_t length = 1; length <= 64; length++) check_length(*state, length);
    for (unsigned log = 7; log <= 18; log++) check_length(*state, 1U << log);
    CHECK_LENGTHS(*state, 243, 1000, 1001, 1009, 1025, 2197, 4095, 6561, 8125, 8191, 30030, 100003);
}

static void largest_lengths(void **state)
{
    for (unsigned log = 19; log <= 24; log++) check_length(*state, 1U << log);
    /* 5^9, 11^2 13^4, 2^8 5^6, the last prime and the last length. */
    CHECK_LENGTHS(*state, 1953125, 3455881, 4000000, 4194301, 4194303);
}

/* Each length compiles kernels of its own, so these are few, and each is here for a reason. */
static void one_pass(void **state)
{
    /* No stage to speak of; one stage; uneven radices; three stages, one with two butterflies for
     * each invocation; Bluestein; in the portable tier, halves. */
    CHECK_LENGTHS(*state, 1, 2, 91, 320, 17, 4096);
}

static void large_tiles(void **state)
{
    /* The longest row of one pass, on devices with 32 KiB and with 48 KiB for a workgroup. */
    CHECK_LENGTHS(*state, 8192, 16384, 1009);
}

static void two_passes(void **state)
{
    CHECK_LENGTHS(*state, 8192, 1031);
}

static void many_passes(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "tile-log", 4);
    CHECK_LENGTHS(ctx, 330, 131);
    wezk_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest quick[] = {
        ON_CPU(many_lengths),
        ON_GPU(one_pass),
        {"large_tiles (wide)", large_tiles, test_use_wide},
        {"two_passes (portable)", two_passes, test_use_portable},
        {"many_passes (portable)", many_passes, test_use_portable},
    };
    const struct CMUnitTest slow[] = {ON_GPU(many_lengths), ON_ALL(largest_lengths)};
    int failed = RUN_TESTS(quick);
    if (getenv("WEZK_TEST_LONG")) failed += RUN_TESTS(slow);
    forget_exact_transforms();
    return failed;
}
