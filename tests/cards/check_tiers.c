/* A card whose 64-bit products are slow. */
#include <stdio.h>

#include "base/bits.h"
#include "cards/common.h"
#include "gpu/record.h"
#include "race/race.h"

static void the_portable_tier_races_where_it_is_near_and_may_win(void **state)
{
    (void)state;
    wz_speeds speeds = modest;
    speeds.portable_products = speeds.products;
    record_speeds(speeds);
    wezk_adapter adapter = the_card();
    wz_record record = {0};
    const char *const subjects[] = {"bn254-g1", "bn254-g2", "bn254-fr"};
    for (size_t i = 0; i < WZ_COUNT(subjects); i++) {
        for (wz_tier tier = WZ_TIER_PORTABLE; tier <= WZ_TIER_F64; tier++) {
            char name[WZ_MEASUREMENT_NAME];
            snprintf(name, sizeof name, "%s.%s", subjects[i], wz_tier_name(tier));
            wz_record_set(&record, name, tier == WZ_TIER_PORTABLE && i != 1 ? 200 : 100);
        }
    }
    wz_record_save(&record, &adapter);

    wezk_context *ctx = context_in(0, true);
    test_known_answer(ctx, POLY);
    assert_int_equal(wezk_last_engine(ctx), WEZK_ENGINE_GPU);
    assert_string_equal(wezk_tiers_in_use(ctx), "wide, and portable for bn254-g1, bn254-fr");
    wezk_context_destroy(ctx);

    /* The record has nothing on this curve. A runner whose products are wrong would get 0. */
    wz_gpu *gpu;
    ctx = context_in(0, true);
    assert_ok(ctx, wezk_tune(ctx, "unroll", 0)); /* Only a race of the usual kernels is kept. */
    assert_ok(ctx, wezk_tune(ctx, "workgroup-size", 0));
    assert_ok(ctx, wz_choose_curve_engine(ctx, &gpu, wz_curve_find(WEZK_BLS12_381),
                                          (wz_estimate){.what = "a job"}));
    wz_record_load(&record, &adapter);
    assert_int_equal(record.count, 10 + 9 + 6);
    for (size_t i = 0; i < record.count; i++) assert_true(record.measurements[i].value > 0);
    wezk_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_NEW_CARD(the_portable_tier_races_where_it_is_near_and_may_win),
    };
    return RUN_TESTS(tests);
}
