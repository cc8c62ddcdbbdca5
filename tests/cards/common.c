#include "cards/common.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

#include "gpu/record.h"

card_state *card;
static char folder[WZ_PATH_SIZE];
static wz_text heard; /* the log */

int card_start(void **state)
{
    (void)state;
    void *driver = dlopen(CARD_DRIVER ".so", RTLD_NOW);
    if (!driver || setenv("VK_DRIVER_FILES", CARD_DRIVER ".json", true) != 0) return -1;
    card = dlsym(driver, "test_card");
    *card = (card_state){0};
    test_make_folder(folder);
    return setenv("WEZK_CACHE_DIR", folder, true);
}

int card_end(void **state)
{
    (void)state;
    wz_text_free(&heard);
    test_remove_folder(folder);
    return 0;
}

static void hear(void *unused, const char *line)
{
    (void)unused;
    wz_text_printf(&heard, "%s\n", line);
}

bool was_heard(const char *words)
{
    bool found = heard.data && strstr(heard.data, words);
    wz_text_free(&heard);
    return found;
}

wezk_context *context_in(wz_tier tier, bool eager)
{
    wezk_context *ctx;
    wezk_options options = {
        .size = sizeof options, .threads = 2, .portable = tier == WZ_TIER_PORTABLE};
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    assert_ok(ctx, wezk_tune(ctx, "tier", tier));
    assert_ok(ctx, wezk_tune(ctx, "eager", eager));
    assert_ok(ctx, wezk_tune(ctx, "unroll", 1));
    assert_ok(ctx, wezk_tune(ctx, "workgroup-size", 64));
    wezk_set_log(ctx, hear, NULL);
    return ctx;
}

wezk_adapter the_card(void)
{
    wezk_adapter adapter;
    assert_int_equal(wz_gpu_adapters(&adapter, 1), 1);
    assert_string_equal(adapter.name, "Test card");
    return adapter;
}

void record_speeds(wz_speeds speeds)
{
    wezk_adapter adapter = the_card();
    wz_record record = {0};
    wz_record_set(&record, "products.wide", (uint64_t)speeds.products);
    wz_record_set(&record, "products.portable", (uint64_t)speeds.portable_products);
    wz_record_set(&record, "chain.wide", (uint64_t)speeds.chain);
    wz_record_set(&record, "chain.portable", (uint64_t)speeds.chain);
    wz_record_set(&record, "bytes", (uint64_t)speeds.bytes);
    wz_record_set(&record, "waits", (uint64_t)speeds.waits);
    wz_record_set(&record, "date.wide", (uint64_t)time(NULL));
    wz_record_set(&record, "date.portable", (uint64_t)time(NULL));
    wz_record_set(&record, "term.wide", HOUR);
    wz_record_set(&record, "term.portable", HOUR);
    wz_record_save(&record, &adapter);
}

const wz_speeds large = {
    .products = 4e10, .chain = 2e6, .portable_products = 2e10, .bytes = 1e10, .waits = 1e4};
const wz_speeds modest = {
    .products = 1e8, .chain = 1e6, .portable_products = 5e7, .bytes = 1e9, .waits = 1e4};
