/* Where arrays may lie, slices, stage kernels and refusals. The CPU engine, which test_accuracy.c
 * holds to FFTW, is the oracle. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "fft/gpu/schedule.h"
#include "signals.h"

enum { SAMPLE = sizeof(float complex) };

static void assert_transform(const float complex *out, const float complex *in, size_t length,
                             size_t count, wezk_fft_direction direction)
{
    wezk_context *cpu = test_context(TEST_CPU);
    float complex *expected = transformed(cpu, in, length, count, direction, NULL);
    float unit = direction == WEZK_FFT_FORWARD ? 1 : 1 / (float)length;
    for (size_t i = 0; i < length * count; i++)
        if (!(cabsf(out[i] - expected[i]) <= 1e-4F * unit))
            fail_msg("length %zu: sample %zu is wrong", length, i);
    free(expected);
    wezk_context_destroy(cpu);
}

typedef enum { HOST, FIRST_BUFFER, LATER_IN_FIRST, SECOND_BUFFER, PLACES } place;

/* Transform from one place to another, and check that nothing after the result is touched. */
static void check_places(wezk_context *ctx, wezk_fft_plan *plan, size_t length, size_t count,
                         place from, place to)
{
    size_t bytes = length * count * SAMPLE, room = wz_round_up(bytes + SAMPLE, 256);
    wezk_buffer *first, *second;
    assert_ok(ctx, wezk_buffer_create(ctx, &first, 2 * room));
    assert_ok(ctx, wezk_buffer_create(ctx, &second, room));
    float complex *in = random_signal(length * count), *host = test_alloc(room, 1);
    memcpy(host, in, bytes);
    const wezk_output places[] = {wezk_to_host(host), wezk_to_buffer(first, 0),
                                  wezk_to_buffer(first, room), wezk_to_buffer(second, 0)};
    wezk_output a = places[from], b = places[to];

    if (a.buffer) assert_ok(ctx, wezk_buffer_write(ctx, a.buffer, a.offset, in, bytes));
    assert_ok(ctx, wezk_fft(ctx, b, plan, WEZK_FFT_INVERSE,
                            (wezk_input){.host = a.host, .buffer = a.buffer, .offset = a.offset},
                            count));
    if (b.buffer) assert_ok(ctx, wezk_buffer_read(ctx, host, room, b.buffer, b.offset));
    assert_transform(host, in, length, count, WEZK_FFT_INVERSE);
    assert_true(host[length * count] == 0);
    if (a.buffer && from != to) {
        assert_ok(ctx, wezk_buffer_read(ctx, host, bytes, a.buffer, a.offset));
        assert_memory_equal(host, in, bytes);
    }
    free(in);
    free(host);
    wezk_buffer_destroy(first);
    wezk_buffer_destroy(second);
}

static void check_all_places(wezk_context *ctx, size_t length, size_t count,
                             const wezk_fft_options *options)
{
    wezk_fft_plan *plan;
    assert_ok(ctx, wezk_fft_plan_create(ctx, &plan, length, options));
    for (place from = HOST; from < PLACES; from++)
        for (place to = HOST; to < PLACES; to++) check_places(ctx, plan, length, count, from, to);
    wezk_fft_plan_destroy(plan);
}

static void arrays_may_lie_anywhere_and_be_sliced(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "slice-log", 8);
    assert_ok(ctx, wezk_tune(ctx, "tile-log", 4));
    check_all_places(ctx, 2, 300, NULL);
    check_all_places(ctx, 3, 200, NULL); /* slices of 64 rows, which can be bound */
    check_all_places(ctx, 15, 40, NULL); /* slices of 17 rows, which cannot */
    check_all_places(ctx, 330, 3, NULL); /* three passes, and a row longer than a slice */
    check_all_places(ctx, 17, 11, NULL); /* Bluestein */
    check_all_places(ctx, 4, 70,
                     &(wezk_fft_options){.size = sizeof(wezk_fft_options), .stage_radix = 4});
    wezk_context_destroy(ctx);
}

static void host_arrays_need_no_alignment(void **state)
{
    float complex in[2] = {1 + 2 * I, 3 - 5 * I}, out[2];
    char bytes[1 + sizeof in];
    memcpy(bytes + 1, in, sizeof in);
    wezk_fft_plan *plan;
    assert_ok(*state, wezk_fft_plan_create(*state, &plan, 2, NULL));
    assert_ok(*state, wezk_fft(*state, wezk_to_host(bytes + 1), plan, WEZK_FFT_FORWARD,
                               wezk_from_host(bytes + 1), 1));
    memcpy(out, bytes + 1, sizeof out);
    assert_true(out[0] == 4 - 3 * I && out[1] == -2 + 7 * I);
    assert_ok(*state, wezk_fft(*state, wezk_to_host(NULL), plan, WEZK_FFT_FORWARD,
                               wezk_from_host(NULL), 0));
    wezk_fft_plan_destroy(plan);
}

static void slices_shrink_to_a_memory_budget(void **state)
{
    wezk_options options = ((wezk_context *)*state)->options;
    options.gpu_memory = 64 << 10;
    wezk_context *ctx;
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    float complex *in = random_signal(1 << 16);
    float complex *out = transformed(ctx, in, 2, 1 << 15, WEZK_FFT_FORWARD, NULL);
    assert_transform(out, in, 2, 1 << 15, WEZK_FFT_FORWARD);

    wezk_fft_plan *plan;
    assert_ok(ctx, wezk_fft_plan_create(ctx, &plan, 1 << 16, NULL));
    for (int attempt = 0; attempt < 2; attempt++)
        assert_fails(ctx, wezk_fft(ctx, wezk_to_host(out), plan, 0, wezk_from_host(in), 1),
                     WEZK_ERR_MEMORY, "budget");
    wezk_fft_plan_destroy(plan);
    free(in);
    free(out);
    wezk_context_destroy(ctx);
}

static void example_stages_transform_every_power_of_two(void **state)
{
    const char *paths[] = {"../examples/fft_stage2.wgsl", "../examples/fft_stage4.wgsl"};
    for (unsigned i = 0; i < 2; i++) {
        char *text = test_read_file(paths[i], NULL);
        wezk_fft_options options = {
            .size = sizeof options, .stage_radix = 2U << i, .stage_wgsl = text};
        for (size_t length = 1; length <= 1024; length *= 2) {
            float complex *in = random_signal(3 * length);
            wezk_fft_direction direction = wz_log2_floor(length) / 2 % 2;
            float complex *out = transformed(*state, in, length, 3, direction, &options);
            assert_transform(out, in, length, 3, direction);
            free(in);
            free(out);
        }
        free(text);
    }
}

static void the_callers_stage_is_the_one_that_runs(void **state)
{
    wezk_fft_options options = {
        .size = sizeof options,
        .stage_radix = 8,
        .stage_wgsl =
            "@compute @workgroup_size(256) fn main(@builtin(local_invocation_index) i: u32) {\n"
            "    if i < 8u * stage.butterflies { store(i, load(i) + root(2u)); }\n}\n"};
    const float complex in[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    float complex *out = transformed(*state, in, 8, 1, WEZK_FFT_FORWARD, &options);
    for (unsigned i = 0; i < 8; i++) assert_true(out[i] == in[i] - I);
    free(out);
}

static void refuses_plan(wezk_context *ctx, size_t length, uint32_t radix, const char *wgsl,
                         const char *words)
{
    wezk_fft_plan *plan;
    wezk_fft_options options = {.size = sizeof options, .stage_radix = radix, .stage_wgsl = wgsl};
    assert_fails(ctx, wezk_fft_plan_create(ctx, &plan, length, &options), WEZK_ERR_ARGUMENT, words);
    assert_null(plan);
    assert_null(strchr(wezk_last_error(ctx), '\n'));
}

static void a_bad_stage_is_refused_with_its_line(void **state)
{
    refuses_plan(*state, 8, 2, "// one\n\nfn main() { oops(); }", "stage, line 3, column 13: ");
    refuses_plan(*state, 8, 2, "fn other() {}", "entry point 'main'");
    refuses_plan(*state, 8, 2, "", "entry point 'main'");
    host_arrays_need_no_alignment(state);
}

static void bad_plans_are_refused(void **state)
{
    const size_t lengths[] = {0, (1 << 22) + 1, 3 << 22, 1 << 25, SIZE_MAX};
    for (size_t i = 0; i < WZ_COUNT(lengths); i++)
        refuses_plan(*state, lengths[i], 0, NULL, "length must be");
    refuses_plan(*state, 8, 0, "text", "stage_radix must be");
    refuses_plan(*state, 8, 3, NULL, "stage_radix must be");
    refuses_plan(*state, 8, 8, NULL, "needs stage_wgsl");
    refuses_plan(*state, 12, 2, NULL, "power of two, not 12");
    refuses_plan(*state, 8, 2, NULL, "needs a GPU");
}

static bool cancel(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

static void bad_calls_are_refused(void **state)
{
    wezk_context *ctx = *state, *other = test_context(TEST_CPU);
    float complex data[5] = {0};
    wezk_output out = wezk_to_host(data);
    wezk_input in = wezk_from_host(data);
    wezk_fft_plan *plan;
    assert_ok(ctx, wezk_fft_plan_create(ctx, &plan, 2, NULL));
    assert_fails(other, wezk_fft(other, out, plan, 0, in, 1), WEZK_ERR_ARGUMENT, "this context");
    assert_fails(ctx, wezk_fft(ctx, out, plan, 0, in, SIZE_MAX / 8), WEZK_ERR_ARGUMENT,
                 "cannot fit");
    assert_fails(ctx, wezk_fft(ctx, out, plan, 0, wezk_from_host(NULL), 1), WEZK_ERR_ARGUMENT,
                 "in is NULL");
    assert_fails(ctx, wezk_fft(ctx, out, plan, 0, wezk_from_host(data + 1), 2), WEZK_ERR_ARGUMENT,
                 "overlaps");
    wezk_set_progress(ctx, cancel, NULL);
    assert_fails(ctx, wezk_fft(ctx, out, plan, 0, in, 2), WEZK_ERR_CANCELLED, "FFT");
    wezk_set_progress(ctx, NULL, NULL);
    wezk_fft_plan_destroy(plan);
    wezk_context_destroy(other);
}

static unsigned check_schedule(const wz_target *target, uint32_t size, bool bluestein)
{
    wz_fft_schedule schedule;
    wz_fft_make_schedule(&schedule, target, size, bluestein);
    assert_uint_in_range(schedule.count, 1, WZ_FFT_MAX_PASSES);
    uint64_t product = 1;
    for (const wz_fft_pass *pass = schedule.passes; pass < schedule.passes + schedule.count;
         pass++) {
        assert_uint_in_range(pass->stage_count, 1, WZ_FFT_MAX_STAGES);
        assert_uint_in_range(4 * (pass->cells + 2 * pass->columns), 4, target->max_workgroup_bytes);
        assert_uint_in_range(pass->columns * pass->threads, 1, target->max_workgroup_size);
        for (unsigned s = 0; s < pass->stage_count; s++) product *= pass->stages[s].radix;
    }
    assert_int_equal(product, bluestein ? (uint64_t)size * size : size);
    return schedule.count;
}

/* Every size that has only primes from position `first` on, times `size`. */
static void check_multiples(const wz_target *target, uint32_t size, unsigned first)
{
    static const uint32_t primes[] = {2, 3, 5, 7, 11, 13};
    check_schedule(target, size, false);
    for (unsigned i = first; i < WZ_COUNT(primes) && size * primes[i] <= 1 << 22; i++)
        check_multiples(target, size * primes[i], i);
}

static void every_schedule_fits_its_device(void **state)
{
    (void)state;
    wz_tuning usual = {0}, tiny = {0};
    wz_tune(&tiny, &wz_knob_tile_log, 2);
    const wz_target targets[] = {
        {.max_workgroup_bytes = 48 << 10, .max_workgroup_size = 1024, .tuning = &usual},
        {.max_workgroup_bytes = 16 << 10, .max_workgroup_size = 256, .tuning = &usual},
        {.max_workgroup_bytes = 16 << 10, .max_workgroup_size = 256, .tuning = &tiny},
    };
    for (const wz_target *target = targets; target < targets + WZ_COUNT(targets); target++) {
        check_multiples(target, 1, 0);
        for (unsigned log = 6; log <= 23; log++) check_schedule(target, 1U << log, true);
    }
    for (unsigned log = 0; log <= 24; log++) {
        assert_int_equal(check_schedule(&targets[0], 1U << log, false),
                         1 + (log > 14) + (log > 22));
        assert_int_equal(check_schedule(&targets[1], 1U << log, false),
                         1 + (log > 12) + (log > 18));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(arrays_may_lie_anywhere_and_be_sliced),
        ON_ALL(host_arrays_need_no_alignment),
        ON_GPU(slices_shrink_to_a_memory_budget),
        ON_GPU(example_stages_transform_every_power_of_two),
        ON_GPU(the_callers_stage_is_the_one_that_runs),
        ON_GPU(a_bad_stage_is_refused_with_its_line),
        ON_CPU(bad_plans_are_refused),
        ON_ALL(bad_calls_are_refused),
        cmocka_unit_test(every_schedule_fits_its_device),
    };
    return RUN_TESTS(tests);
}
