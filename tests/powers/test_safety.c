/* In either phase, a contribution leaves no secret in memory, and a wrong result never becomes a
 * file. The linker sends the library's calls of three functions here. */
#include <malloc.h>
#include <pthread.h>

#include "ceremony/powers/record.h"
#include "common.h"
#include "faults/faults.h"
#include "points/factors.h"

/* ---- Secrets. A beacon's go the same way as any, and are known. ---- */

/* A word of the generator's key, and of both forms of each secret and of the first one's inverse.
 */
static uint64_t traces[1 + 2 * (WZ_SECRETS + 1)];
static wz_scalar tau;
static unsigned leaks;

static void inspect(const void *memory, size_t length)
{
    for (size_t i = 0; traces[0] && i < WZ_COUNT(traces); i++)
        leaks += memmem(memory, length, &traces[i], sizeof *traces) != NULL;
}

WRAP(void, free, void *block)
{
    if (block) inspect(block, malloc_usable_size(block));
    real_free(block);
}

static void find_traces(wezk_context *ctx)
{
    wezk_contribution_options options, beacon = coffee_beacon();
    wz_origin origin;
    wz_generator generator;
    assert_ok(ctx, wz_read_contribution_options(&ctx->error, &options, &origin, &beacon, true));
    assert_ok(ctx, wz_seed_beacon(ctx, &generator, &origin));
    memcpy(traces, &generator.input[4], sizeof *traces);
    wz_scalar secrets[WZ_SECRETS + 1];
    for (size_t i = 0; i < WZ_SECRETS; i++)
        wz_draw_element(&generator, &wz_bn254_fr, secrets[i].limb);
    tau = secrets[0];
    wz_fe_invert(&wz_bn254_fr, secrets[WZ_SECRETS].limb, secrets[0].limb);
    for (size_t i = 0; i < WZ_COUNT(secrets); i++) {
        wz_scalar secret = secrets[i];
        traces[1 + 2 * i] = secret.limb[1];
        wz_fe_to_plain(&wz_bn254_fr, secret.limb, secret.limb);
        traces[2 + 2 * i] = secret.limb[1];
    }
}

static void *contribute_to_powers(void *ctx)
{
    wezk_contribution_options beacon = coffee_beacon();
    test_bytes file = {0};
    wezk_status status = wezk_ptau_contribute(ctx, test_sink(&file), NULL,
                                              test_file(BN254_DATA, "pot0.ptau"), &beacon);
    free(file.data);
    return status == WEZK_OK ? ctx : NULL;
}

static void *contribute_to_key(void *ctx)
{
    wezk_contribution_options beacon = coffee_beacon();
    test_bytes file = {0};
    wezk_status status = wezk_zkey_contribute(ctx, test_sink(&file), NULL,
                                              test_file(BN254_DATA, "key0.zkey"), &beacon);
    free(file.data);
    return status == WEZK_OK ? ctx : NULL;
}

static bool stop_at_once(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

/* The stack is freed, and so inspected, as the work left it. */
static void *run_on_own_stack(void *(*work)(void *), void *argument)
{
    enum { STACK_BYTES = 4 << 20 };
    void *stack = test_alloc(STACK_BYTES, 1), *result;
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, work, argument), 0);
    assert_int_equal(pthread_join(thread, &result), 0);
    pthread_attr_destroy(&attributes);
    free(stack);
    return result;
}

static void no_secret_stays_on_the_heap_or_the_stack(void **state)
{
    find_traces(*state);
    for (int turn = 0; turn < 4; turn++) {
        bool cancelled = turn % 2;
        wezk_context *ctx = test_cpu_context(1, false);
        wezk_set_progress(ctx, cancelled ? stop_at_once : NULL, NULL);
        void *result = run_on_own_stack(turn < 2 ? contribute_to_powers : contribute_to_key, ctx);
        assert_int_equal(result == NULL, cancelled);
        wezk_context_destroy(ctx);
        assert_int_equal(leaks, 0);
    }
    inspect(&traces[1], sizeof *traces);
    assert_int_equal(leaks, 1);
    traces[0] = leaks = 0;
}

static void *make_factor(void *factors)
{
    wz_factor factor;
    wz_make_factors(&factor, factors, 100, 1);
    return NULL;
}

/* For a GPU that is all that a worker does, so no later work covers what it leaves. */
static void no_secret_stays_on_the_stack_of_a_worker(void **state)
{
    find_traces(*state);
    wz_powers powers = {.first = tau, .ratio = tau};
    run_on_own_stack(
        make_factor,
        &(wz_factors){.fr = &wz_bn254_fr, .glv = &wz_bn254.glv, .powers = &powers, .secret = true});
    traces[0] = 0;
    assert_int_equal(leaks, 0);
}

/* ---- Wrong results ---- */

static struct {
    int calls_left; /* before the one to spoil; negative for none */
    bool stays_on_curve;
} spoiler = {.calls_left = -1};

static wezk_status spoil(wezk_status status, const wz_group *g, uint64_t *points, size_t count)
{
    uint64_t *last = points + (count - 1) * wz_affine_words(g);
    if (spoiler.calls_left-- != 0) return status;
    if (spoiler.stays_on_curve)
        wz_affine_neg(g, last, last);
    else
        *last ^= 1;
    return status;
}

WRAP(wezk_status, wz_points_multiply, wz_points_job *job, const wz_group *g, uint64_t *points,
     size_t count, const wz_powers *powers, uint64_t start)
{
    return spoil(real_wz_points_multiply(job, g, points, count, powers, start), g, points, count);
}

WRAP(wezk_status, wz_points_invert_blocks, wz_points_job *job, const wz_group *g, uint64_t *points,
     const wz_domain *domain)
{
    return spoil(real_wz_points_invert_blocks(job, g, points, domain), g, points,
                 (size_t)wz_pow2(domain->log_n + 1) - 1);
}

static void a_wrong_point_in_any_list_is_caught(void **state)
{
    wezk_context *ctx = *state;
    char folder[WZ_PATH_SIZE], path[WZ_PATH_SIZE + 8];
    test_make_folder(folder);
    snprintf(path, sizeof path, "%s/out", folder);
    wezk_sink out = wezk_sink_file(path);
    for (int turn = 0; turn < 2 * WZ_POWER_LISTS; turn++) {
        wezk_source old = test_file(BN254_DATA, "pot1.ptau");
        int list = turn / 2;
        spoiler.stays_on_curve = turn % 2;
        spoiler.calls_left = list;
        assert_fails(ctx, wezk_ptau_contribute(ctx, out, NULL, old, NULL), WEZK_ERR_DEVICE,
                     "faulty");
        spoiler.calls_left = list;
        assert_fails(
            ctx,
            wezk_ptau_respond(ctx, out, NULL, WEZK_BN254, test_file(BN254_DATA, "challenge"), NULL),
            WEZK_ERR_DEVICE, "faulty");
        if (list == WZ_LAGRANGE_LISTS) continue;
        spoiler.calls_left = list;
        assert_fails(ctx, wezk_ptau_prepare(ctx, out, old), WEZK_ERR_DEVICE, "faulty");
    }
    for (int turn = 0; turn < 4; turn++) {
        wezk_source key = test_file(BN254_DATA, "key1.zkey");
        wezk_source challenge = test_file(BN254_DATA, "challenge.mpcparams");
        spoiler.stays_on_curve = turn % 2;
        spoiler.calls_left = turn / 2;
        assert_fails(ctx, wezk_zkey_contribute(ctx, out, NULL, key, NULL), WEZK_ERR_DEVICE,
                     "faulty");
        spoiler.calls_left = turn / 2;
        assert_fails(ctx, wezk_zkey_respond(ctx, out, NULL, WEZK_BN254, challenge, NULL),
                     WEZK_ERR_DEVICE, "faulty");
    }
    assert_false(wz_exists(path));
    test_remove_folder(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(no_secret_stays_on_the_heap_or_the_stack),
        ON_CPU(no_secret_stays_on_the_stack_of_a_worker),
        ON_CPU(a_wrong_point_in_any_list_is_caught),
    };
    return RUN_TESTS(tests);
}
