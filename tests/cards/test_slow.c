/* What follows from a card's measured speeds. */
#include <time.h>

#include "base/bits.h"
#include "cards/common.h"
#include "gpu/record.h"
#include "msm/gpu/plan.h"

/* The engine for a job that takes the context's two threads so many seconds. */
static wezk_engine engine_for(wezk_context *ctx, double seconds, wz_work work)
{
    wz_gpu *gpu;
    wz_estimate job = {.what = "a job", .cpu_seconds = 2 * seconds, .gpu = work};
    assert_ok(ctx, wz_choose_engine(ctx, &gpu, job));
    return wezk_last_engine(ctx);
}

/* Each wait takes at least 3 ms, and no processor makes ten billion products a second. */
static void a_slow_card_is_found_out_once(void **state)
{
    (void)state;
    card->wait_ms = 3;
    for (unsigned process = 0; process < 2; process++) {
        wezk_context *ctx = context_in(WZ_TIER_WIDE, false);
        assert_int_equal(engine_for(ctx, 1, (wz_work){.products = 1e10}), WEZK_ENGINE_CPU);
        assert_int_equal(engine_for(ctx, 1, (wz_work){.waits = 400}), WEZK_ENGINE_CPU);
        assert_int_equal(engine_for(ctx, 1, (wz_work){.bytes = 1e12}), WEZK_ENGINE_CPU);
        assert_int_equal(card->devices, 1);
        assert_int_equal(card->instances, 1 + process);
        assert_int_equal(engine_for(ctx, 1e6, (wz_work){.products = 1}), WEZK_ENGINE_GPU);
        wezk_context_destroy(ctx);
    }
}

static void backdate_the_record(int64_t seconds)
{
    wezk_adapter adapter = the_card();
    wz_record record = {0};
    wz_record_set(&record, "date.portable", (uint64_t)(time(NULL) - seconds));
    wz_record_save(&record, &adapter);
}

static wezk_engine engine_for_a_long_job(void)
{
    wezk_context *ctx = context_in(WZ_TIER_PORTABLE, false);
    wezk_engine engine = engine_for(ctx, 1e6, (wz_work){.products = 1e6});
    wezk_context_destroy(ctx);
    return engine;
}

static void a_card_that_was_busy_gets_another_chance(void **state)
{
    (void)state;
    wezk_adapter adapter = the_card();
    record_speeds(
        (wz_speeds){.products = 1, .chain = 1, .portable_products = 1, .bytes = 1e15, .waits = 1});
    assert_int_equal(engine_for_a_long_job(), WEZK_ENGINE_CPU);
    assert_int_equal(card->devices, 0);
    backdate_the_record(HOUR);
    assert_int_equal(engine_for_a_long_job(), WEZK_ENGINE_GPU);

    /* The better of each figure is kept, and for longer. */
    backdate_the_record(7 * HOUR);
    wz_speeds kept = wz_recorded_speeds(&adapter, false);
    assert_true(kept.products > 1 && kept.bytes == 1e15);
    backdate_the_record(8 * HOUR);
    assert_true(wz_recorded_speeds(&adapter, false).products == 0);
    backdate_the_record(-HOUR);
    assert_true(wz_recorded_speeds(&adapter, false).products == 0);
}

static void a_short_job_never_looks_for_a_card(void **state)
{
    (void)state;
    record_speeds(large);
    card->instances = 0;
    wezk_context *ctx = context_in(WZ_TIER_WIDE, false);
    const wz_work little = {.products = 1e6, .waits = 1};
    for (unsigned i = 0; i < 3; i++)
        assert_int_equal(engine_for(ctx, 0.1, little), WEZK_ENGINE_CPU);
    assert_int_equal(card->instances, 0);
    assert_int_equal(engine_for(ctx, 0.1, little), WEZK_ENGINE_GPU);
    assert_int_equal(engine_for(ctx, 1e-5, little), WEZK_ENGINE_CPU);
    wezk_context_destroy(ctx);
}

static const wz_shader idle = {.name = "idle",
                               .source = "@compute @workgroup_size(1) fn main() {}"};

/* Of a dispatch that claims to be a billion products. */
static uint64_t count_submissions(wz_gpu *gpu)
{
    wz_kernel *kernel = wz_gpu_kernel(gpu, &idle, NULL);
    uint64_t before = card->submissions;
    wz_gpu_run(gpu, kernel, 10000, .cost = 162 * 100000);
    assert_int_equal(wz_gpu_finish(gpu, WEZK_OK), WEZK_OK);
    return card->submissions - before;
}

static void work_is_cut_to_the_cards_measure(void **state)
{
    (void)state;
    const wz_group *g1 = wz_curve_find(WEZK_BN254)->g1;
    const struct {
        wz_speeds speeds;
        uint64_t fewest, most, threads;
    } cases[] = {/* The dispatch would take 25 ms on the first, and 10 s on the second. */
                 {.speeds = large, .fewest = 1, .most = 2, .threads = 1 << 16},
                 {.speeds = modest, .fewest = 100, .most = 200, .threads = 1 << 10}};
    for (size_t i = 0; i < WZ_COUNT(cases); i++) {
        record_speeds(cases[i].speeds);
        wezk_context *ctx = context_in(WZ_TIER_WIDE, true);
        assert_ok(ctx, wz_open_gpu(ctx, NULL, NULL));
        assert_uint_in_range(count_submissions(ctx->gpu), cases[i].fewest, cases[i].most);
        assert_int_equal(wz_choose_threads(ctx->gpu, g1, 1 << 22, 1 << 15, &wz_msm_unlimited),
                         cases[i].threads);
        wezk_context_destroy(ctx);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_NEW_CARD(a_slow_card_is_found_out_once),
        ON_A_NEW_CARD(a_card_that_was_busy_gets_another_chance),
        ON_A_NEW_CARD(a_short_job_never_looks_for_a_card),
        ON_A_NEW_CARD(work_is_cut_to_the_cards_measure),
    };
    return RUN_TESTS(tests);
}
