/* Cards with little memory, and no option to say so. */
#include "base/bits.h"
#include "cards/common.h"

static void assert_proves_on(wezk_context *ctx, wezk_engine engine)
{
    test_known_answer(ctx, POLY);
    assert_int_equal(wezk_last_engine(ctx), engine);
}

/* One context serves for all, to spare it the compiling, so each key must ask afresh. */
static void a_key_fits_itself_to_the_card(void **state)
{
    (void)state;
    record_speeds(modest);
    wezk_context *ctx = context_in(WZ_TIER_PORTABLE, true);
    card->reported = 4 << 10;
    assert_proves_on(ctx, WEZK_ENGINE_CPU);
    assert_true(was_heard("CPU after all: Test card has 0 MiB to spare"));

    /* Each card is an eighth larger than the last. The first that will do has no room to spare. */
    test_prover prover = {0};
    ctx->options.device = WEZK_DEVICE_GPU;
    test_fix_blinding(ctx);
    while (wezk_key_load(ctx, &prover.key, test_file(POLY, "circuit.zkey"), NULL) != WEZK_OK) {
        assert_non_null(strstr(wezk_last_error(ctx), "even when it is streamed"));
        card->reported += card->reported / 8;
    }
    test_prover_free(&prover);
    was_heard("");
    assert_proves_on(ctx, WEZK_ENGINE_GPU);
    assert_true(was_heard("are streamed"));
    uint64_t least = wz_gpu_budget(ctx->gpu);
    assert_true(wezk_peak_gpu_memory(ctx) <= least && least < card->reported);

    /* A driver that tells only the size of its heap. */
    card->reported = 0;
    assert_proves_on(ctx, WEZK_ENGINE_GPU);
    assert_false(was_heard("are streamed"));
    assert_int_equal(wz_gpu_budget(ctx->gpu) >> 30, 14);
    assert_true(wezk_peak_gpu_memory(ctx) > 2 * least);
    assert_int_equal(card->refusals, 0);

    /* And one that then refuses. */
    card->storage = least * 3 / 2;
    assert_proves_on(ctx, WEZK_ENGINE_GPU);
    assert_true(card->refusals > 0);
    assert_true(was_heard("loading it again, for less memory"));

    card->storage = 1;
    assert_fails(ctx, wezk_key_load(ctx, &prover.key, test_file(POLY, "circuit.zkey"), NULL),
                 WEZK_ERR_MEMORY, "bytes of GPU memory for");
    ctx->options.device = WEZK_DEVICE_AUTO;
    assert_proves_on(ctx, WEZK_ENGINE_CPU);
    card->storage = 0;
    assert_proves_on(ctx, WEZK_ENGINE_GPU);
    wezk_context_destroy(ctx);
}

/* Past its own heap, wgpu-native takes the host's and says nothing. Only the card sees that. */
static void what_is_planned_for_stays_on_the_card(void **state)
{
    (void)state;
    enum { PIECE = 5 << 20 };
    record_speeds(modest);
    card->heap = 96 << 20;
    wezk_context *ctx = context_in(WZ_TIER_PORTABLE, true);
    assert_ok(ctx, wz_open_gpu(ctx, NULL, NULL));
    wz_gpu *gpu = ctx->gpu;
    wz_gpu_survey_memory(gpu, UINT64_MAX);
    size_t fitting = wz_gpu_budget(gpu) / PIECE;
    assert_true(fitting * PIECE > card->heap / 3);

    wz_span pieces[24];
    for (size_t i = 0; i < WZ_COUNT(pieces); i++) {
        if (i == fitting) assert_int_equal(card->refusals, 0);
        pieces[i] = wz_gpu_alloc(gpu, PIECE, "a piece");
    }
    assert_true(card->refusals > 0);
    for (size_t i = 0; i < WZ_COUNT(pieces); i++) wz_gpu_free(gpu, &pieces[i]);
    assert_ok(ctx, wz_gpu_finish(gpu, WEZK_OK));
    wezk_context_destroy(ctx);
}

static void the_least_budget_is_the_same_at_any_speed(void **state)
{
    (void)state;
    wz_speeds one_lane = modest;
    one_lane.chain = one_lane.products;
    const wz_speeds cards[] = {large, modest, one_lane};
    wz_error first;
    for (size_t i = 0; i < WZ_COUNT(cards); i++) {
        record_speeds(cards[i]);
        wezk_context *ctx = context_in(WZ_TIER_WIDE, true);
        ctx->options.device = WEZK_DEVICE_GPU;
        ctx->options.gpu_memory = 1024;
        wezk_key *key;
        assert_fails(ctx, wezk_key_load(ctx, &key, test_file(POLY, "circuit.zkey"), NULL),
                     WEZK_ERR_MEMORY, "the least that would do");
        if (i == 0) first = ctx->error;
        assert_string_equal(wezk_last_error(ctx), first.message);
        wezk_context_destroy(ctx);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_NEW_CARD(a_key_fits_itself_to_the_card),
        ON_A_NEW_CARD(what_is_planned_for_stays_on_the_card),
        ON_A_NEW_CARD(the_least_budget_is_the_same_at_any_speed),
    };
    return RUN_TESTS(tests);
}
