/* The choice between the wide and f64 tiers. The linker puts a wrapper around WebGPU's compiler,
 * which counts the race's kernels and can spoil a kernel's text as a faulty driver would. */
#include <stdatomic.h>
#include <stdlib.h>
#include <wgpu.h>

#include "base/bits.h"
#include "gpu/record.h"
#include "gpu/tiers.h"
#include "race/race.h"
#include "support/groth16.h"

static char folder[WZ_PATH_SIZE];
static atomic_uint race_kernels;

/* In the kernels whose names have `kernels` in them, each `from` becomes `to`. */
typedef struct {
    const char *kernels, *from, *to;
} spoiling;
static spoiling spoilt;

/* The product is rounded before the addition, in a way that no compiler can undo. */
static const char unfused_fma[] =
    "fn unfused(x: f64, y: f64, z: f64) -> f64 {\n"
    "    return bitcast<f64>(bitcast<u64>(x * y) ^ u64(grid.first_group)) + z;\n}\n";

WGPUShaderModule real_compile(
    WGPUDevice device,
    const WGPUShaderModuleDescriptor *descriptor) __asm__("__real_wgpuDeviceCreateShaderModule");
/* NOLINTNEXTLINE(misc-use-internal-linkage): the linker needs it. */
WGPUShaderModule wrap_compile(
    WGPUDevice device,
    const WGPUShaderModuleDescriptor *descriptor) __asm__("__wrap_wgpuDeviceCreateShaderModule");

WGPUShaderModule wrap_compile(WGPUDevice device, const WGPUShaderModuleDescriptor *descriptor)
{
    const char *name = descriptor->label.data;
    if (strncmp(name, "race.", 5) == 0) race_kernels++;
    if (!spoilt.kernels || !strstr(name, spoilt.kernels)) return real_compile(device, descriptor);

    WGPUShaderSourceWGSL source = *(const WGPUShaderSourceWGSL *)descriptor->nextInChain;
    wz_text text = {0};
    const char *rest = source.code.data;
    for (const char *at; (at = strstr(rest, spoilt.from)); rest = at + strlen(spoilt.from))
        wz_text_printf(&text, "%.*s%s", (int)(at - rest), rest, spoilt.to);
    wz_text_printf(&text, "%s%s", rest, unfused_fma);
    source.code = (WGPUStringView){.data = text.data, .length = text.length};
    WGPUShaderModule module =
        real_compile(device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    wz_text_free(&text);
    return module;
}

static int start(void **state)
{
    (void)state;
    race_kernels = 0;
    spoilt = (spoiling){0};
    test_make_folder(folder);
    return setenv("WEZK_CACHE_DIR", folder, true);
}

static int end(void **state)
{
    (void)state;
    test_remove_folder(folder);
    return 0;
}

static wezk_context *context_in(wz_tier tier)
{
    wezk_context *ctx = test_context(TEST_WIDE);
    assert_ok(ctx, wezk_tune(ctx, "tier", tier));
    return ctx;
}

static wezk_status choose(wezk_context *ctx, wezk_curve curve)
{
    wz_gpu *gpu;
    return wz_choose_curve_engine(ctx, &gpu, wz_curve_find(curve), (wz_estimate){.what = "a test"});
}

static void assert_choice(wz_tier tier, wezk_curve curve, const char *tiers)
{
    wezk_context *ctx = context_in(tier);
    assert_ok(ctx, choose(ctx, curve));
    assert_string_equal(wezk_tiers_in_use(ctx), tiers);
    wezk_context_destroy(ctx);
}

static wezk_adapter best_adapter(void)
{
    wezk_adapter adapter;
    assert_int_equal(wz_gpu_adapters(&adapter, 1), 1);
    return adapter;
}

static const char *const names[][2] = {{"bn254-g1.wide", "bn254-g1.f64"},
                                       {"bn254-g2.wide", "bn254-g2.f64"},
                                       {"bn254-fr.wide", "bn254-fr.f64"}};

/* Record these rates for f64, and 100 for the wide tier. */
static void seed(uint64_t g1, uint64_t g2, uint64_t fr)
{
    const uint64_t rates[] = {g1, g2, fr};
    wezk_adapter adapter = best_adapter();
    wz_record record = {0};
    for (size_t i = 0; i < WZ_COUNT(names); i++) {
        wz_record_set(&record, names[i][0], 100);
        wz_record_set(&record, names[i][1], rates[i]);
    }
    wz_record_save(&record, &adapter);
}

static wz_record recorded(void)
{
    wezk_adapter adapter = best_adapter();
    wz_record record = {0};
    wz_record_load(&record, &adapter);
    return record;
}

static void a_race_is_run_once_and_a_wrong_runner_loses(void **state)
{
    (void)state;
    spoilt = (spoiling){.kernels = "race.bn254-g1.f64", .from = "fma(-x", .to = "unfused(-x"};
    wezk_context *ctx = context_in(WZ_TIER_RACE);
    assert_ok(ctx, choose(ctx, WEZK_BN254));
    assert_int_equal(race_kernels, 6);
    assert_null(strstr(wezk_tiers_in_use(ctx), "bn254-g1"));

    wz_record record = recorded();
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(*wz_record_find(&record, names[i / 2][i % 2]) == 0, i == 1);
    assert_choice(WZ_TIER_RACE, WEZK_BN254, wezk_tiers_in_use(ctx));
    assert_int_equal(race_kernels, 6);
    wezk_context_destroy(ctx);
}

static void a_race_that_fails_leaves_the_wide_tier_and_no_record(void **state)
{
    (void)state;
    spoilt = (spoiling){.kernels = "race.", .from = "fn main", .to = "not WGSL"};
    wezk_context *ctx = context_in(WZ_TIER_RACE);
    assert_ok(ctx, wezk_run_chains(ctx, WEZK_BN254, WEZK_CHAIN_PRODUCT, 8, 2));
    assert_string_equal(wezk_tiers_in_use(ctx), "wide");
    wz_record record = recorded();
    assert_null(wz_record_find(&record, names[0][0]));
    wezk_context_destroy(ctx);
}

static void a_device_that_is_wrong_in_every_tier_is_not_used(void **state)
{
    (void)state;
    spoilt = (spoiling){.kernels = "race.bn254-g2", .from = "earlier = latest;", .to = ""};
    wezk_context *ctx = context_in(WZ_TIER_RACE);
    assert_fails(ctx, choose(ctx, WEZK_BN254), WEZK_ERR_DEVICE, "wrong products for bn254-g2");
    wz_record record = recorded();
    assert_null(wz_record_find(&record, names[1][0]));

    wz_gpu *gpu;
    ctx->options.device = WEZK_DEVICE_AUTO;
    ctx->no_hardware = false;
    wz_tune(&ctx->tuning, &wz_knob_eager, 1);
    ctx->error = (wz_error){0};
    wz_estimate large = {.what = "a test", .cpu_seconds = 1e6};
    assert_ok(ctx, wz_choose_curve_engine(ctx, &gpu, wz_curve_find(WEZK_BN254), large));
    assert_null(gpu);
    assert_non_null(strstr(wezk_last_error(ctx), "wrong products"));
    wezk_context_destroy(ctx);
}

static void a_race_of_overridden_kernels_is_not_recorded(void **state)
{
    (void)state;
    wezk_context *ctx = context_in(WZ_TIER_RACE);
    assert_ok(ctx, wezk_tune(ctx, "limb-bits", 20));
    assert_ok(ctx, choose(ctx, WEZK_BN254));
    assert_int_equal(race_kernels, 6);
    wz_record record = recorded();
    assert_null(wz_record_find(&record, names[0][0]));
    wezk_context_destroy(ctx);
}

static void f64_needs_a_clear_lead_and_yields_to_overrides(void **state)
{
    (void)state;
    seed(105, 106, 50);
    assert_choice(WZ_TIER_RACE, WEZK_BN254, "wide, and f64 for bn254-g2");
    assert_choice(WZ_TIER_RACE, WEZK_BLS12_381, "wide");
    assert_choice(WZ_TIER_WIDE, WEZK_BN254, "wide");
    assert_choice(WZ_TIER_PORTABLE, WEZK_BN254, "portable");
    bool software = best_adapter().kind == WEZK_ADAPTER_SOFTWARE;
    assert_choice(0, WEZK_BN254, software ? "wide" : "wide, and f64 for bn254-g2");
    assert_int_equal(race_kernels, 0);

    wezk_context *ctx = test_context(TEST_PORTABLE);
    assert_ok(ctx, wezk_tune(ctx, "tier", WZ_TIER_F64));
    assert_fails(ctx, choose(ctx, WEZK_BN254), WEZK_ERR_DEVICE, "the portable option rules out");
    wezk_context_destroy(ctx);
}

static void no_record_excuses_the_known_answer_test(void **state)
{
    (void)state;
    const spoiling faults[] = {{.kernels = "f64", .from = "fma(", .to = "unfused("},
                               {.kernels = "f64", .from = "fn main", .to = "not WGSL"}};
    seed(900, 900, 900);
    for (size_t i = 0; i < WZ_COUNT(faults); i++) {
        spoilt = faults[i];
        assert_choice(WZ_TIER_RACE, WEZK_BN254, "wide");
        wezk_context *ctx = context_in(WZ_TIER_F64);
        assert_fails(ctx, choose(ctx, WEZK_BN254), WEZK_ERR_DEVICE, "fused multiply-add");
        wezk_context_destroy(ctx);
    }
}

/* Between them, each subject is in each tier beside another that is not. */
static void mixed_tiers_make_the_known_proof(void **state)
{
    (void)state;
    const char *const tiers[] = {"wide, and f64 for bn254-g1",
                                 "wide, and f64 for bn254-g2, bn254-fr"};
    for (size_t i = 0; i < WZ_COUNT(tiers); i++) {
        seed(i ? 1 : 900, i ? 900 : 1, i ? 900 : 1);
        wezk_context *ctx = context_in(WZ_TIER_RACE);
        test_known_answer(ctx, TEST_DATA "poly-bn254");
        assert_string_equal(wezk_tiers_in_use(ctx), tiers[i]);
        wezk_context_destroy(ctx);
    }
}

#define WITH_A_NEW_CACHE(test) cmocka_unit_test_setup_teardown(test, start, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_A_NEW_CACHE(a_race_is_run_once_and_a_wrong_runner_loses),
        WITH_A_NEW_CACHE(a_race_that_fails_leaves_the_wide_tier_and_no_record),
        WITH_A_NEW_CACHE(a_device_that_is_wrong_in_every_tier_is_not_used),
        WITH_A_NEW_CACHE(a_race_of_overridden_kernels_is_not_recorded),
        WITH_A_NEW_CACHE(f64_needs_a_clear_lead_and_yields_to_overrides),
        WITH_A_NEW_CACHE(no_record_excuses_the_known_answer_test),
        WITH_A_NEW_CACHE(mixed_tiers_make_the_known_proof),
    };
    return RUN_TESTS(tests);
}
