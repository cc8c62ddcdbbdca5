/* Hemera, the towers and the FFT under `auto`, when the GPU fails at each submission in turn. Each
 * job has several slices, and either overwrites its input or cannot read it twice. */
#include "base/bits.h"
#include "faults/stories.h"

static bool emit(wezk_sink out, const void *data, size_t length)
{
    return out.write(out.user, data, length);
}

static void fill(wezk_context *ctx, void *data, size_t length)
{
    uint64_t seed = 1;
    test_random_bytes(&seed, data, length);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 3);
}

/* The ring of downloads has eight slots, so only a longer job gets some results before it fails. */
static bool towers_in_place(wezk_context *ctx, wezk_sink out)
{
    const wezk_tower field = {.basis = WEZK_TOWER_BINIUS, .bits = 8};
    uint8_t a[11 * 2048 + 5];
    uint64_t ones;
    fill(ctx, a, sizeof a);
    return TRY(ctx, wezk_tower_mul(ctx, wezk_to_host(a), field, wezk_from_host(a),
                                   wezk_from_host(a), sizeof a)) &&
           TRY(ctx, wezk_packed_inner_product(ctx, &ones, wezk_from_host(a),
                                              wezk_from_host(a + 256), 8 * 5000)) &&
           emit(out, a, sizeof a) && emit(out, &ones, sizeof ones);
}

/* Transforms of four small integers are exact on either engine. */
static bool rows_in_place(wezk_context *ctx, wezk_sink out)
{
    enum { LENGTH = 4, ROWS = 13 };
    int16_t parts[2 * LENGTH * ROWS];
    float samples[WZ_COUNT(parts)];
    fill(ctx, parts, sizeof parts);
    for (size_t i = 0; i < WZ_COUNT(parts); i++) samples[i] = (float)(parts[i] % 1000);
    wezk_fft_plan *plan = NULL;
    bool done = TRY(ctx, wezk_fft_plan_create(ctx, &plan, LENGTH, NULL)) &&
                TRY(ctx, wezk_fft(ctx, wezk_to_host(samples), plan, WEZK_FFT_FORWARD,
                                  wezk_from_host(samples), ROWS));
    wezk_fft_plan_destroy(plan);
    for (size_t i = 0; i < WZ_COUNT(parts); i++) parts[i] = (int16_t)samples[i];
    return done && emit(out, parts, sizeof parts);
}

static bool states_in_place(wezk_context *ctx, wezk_sink out)
{
    uint8_t states[85][WEZK_HEMERA_STATE_BYTES];
    fill(ctx, states, sizeof states);
    wezk_hemera *hemera = NULL;
    bool done = TRY(ctx, wezk_hemera_create(ctx, &hemera, WEZK_HEMERA_32)) &&
                TRY(ctx, wezk_hemera_permute(hemera, wezk_to_host(states), wezk_from_host(states),
                                             WZ_COUNT(states)));
    wezk_hemera_destroy(hemera);
    return done && emit(out, states, sizeof states);
}

static bool read_once(void *rest, void *out, size_t capacity, size_t *length)
{
    test_bytes *left = rest;
    *length = wz_min(capacity, left->length);
    memcpy(out, left->data, *length);
    *left = (test_bytes){.data = left->data + *length, .length = left->length - *length};
    return true;
}

static bool root_of_a_pipe(wezk_context *ctx, wezk_sink out)
{
    static uint8_t data[17 * WEZK_HEMERA_CHUNK_BYTES + 9];
    uint8_t root[32], expected[32];
    fill(ctx, data, sizeof data);
    test_bytes rest = {.data = data, .length = sizeof data};
    wezk_hemera *hemera = NULL;
    bool done = TRY(ctx, wezk_hemera_create(ctx, &hemera, WEZK_HEMERA_32)) &&
                TRY(ctx, wezk_hemera_root_of_pipe(hemera, root, read_once, &rest));
    wezk_hemera_destroy(hemera);

    wezk_context *cpu = test_context(TEST_CPU);
    assert_ok(cpu, wezk_hemera_create(cpu, &hemera, WEZK_HEMERA_32));
    assert_ok(cpu, wezk_hemera_root(hemera, expected, wezk_from_host(data), sizeof data));
    assert_memory_equal(root, expected, sizeof root);
    wezk_hemera_destroy(hemera);
    wezk_context_destroy(cpu);
    return done && emit(out, root, sizeof root);
}

static void the_cpu_goes_on_from_what_has_arrived(void **state)
{
    (void)state;
    story *const stories[] = {towers_in_place, rows_in_place, states_in_place, root_of_a_pipe};
    for (size_t i = 0; i < WZ_COUNT(stories); i++) {
        sweep_plan plan = {
            .tell = stories[i], .device = WEZK_DEVICE_AUTO, .kind = FAULT_SUBMISSION, .warm = true};
        assert_none_refused(sweep(plan));
    }
}

static void trees_streams_and_proofs_fall_back(void **state)
{
    (void)state;
    sweep_plan plan = {
        .tell = hemera_story, .device = WEZK_DEVICE_AUTO, .kind = FAULT_MAP, .warm = true};
    assert_none_refused(sweep(plan));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_goes_on_from_what_has_arrived),
        cmocka_unit_test(trees_streams_and_proofs_fall_back),
    };
    return RUN_SWEEPS(tests);
}
