#include "faults/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

static const sweep_plan *current;
static unsigned turn;
static bool refused;

static bool says(const wezk_context *ctx, const char *words)
{
    return strstr(wezk_last_error(ctx), words);
}

static bool names_the_fault(const wezk_context *ctx, wezk_status status)
{
    bool device = status == WEZK_ERR_DEVICE;
    switch (current->kind) {
    case FAULT_MEMORY:
        return status == WEZK_ERR_MEMORY && says(ctx, "out of") && says(ctx, "memory");
    case FAULT_READ: return status == WEZK_ERR_IO && says(ctx, "the read callback failed");
    case FAULT_BUFFER: return status == WEZK_ERR_MEMORY && says(ctx, "bytes of GPU memory for");
    case FAULT_PIPELINE: return device && says(ctx, "cannot build the kernel");
    case FAULT_SUBMISSION: return device && says(ctx, "wgpuCommandEncoderFinish");
    case FAULT_MAP: return device && says(ctx, "wgpuBufferMapAsync");
    case FAULT_RESULT:
        return device ? says(ctx, "wrong results in the known-answer test")
                      : status == WEZK_ERR_INVALID && says(ctx, "made an error");
    case FAULT_LOSS:
    case FAULT_DESTROY: return device && says(ctx, "the device was lost");
    default: return false;
    }
}

static void expect_the_fault(const wezk_context *ctx, wezk_status status)
{
    if (!fault_struck() || !names_the_fault(ctx, status))
        fail_msg("turn %u: %s: %s", turn, wezk_status_text(status), wezk_last_error(ctx));
}

bool sweep_first_try(wezk_context *ctx, wezk_status status)
{
    if (status == WEZK_OK) return true;
    fault_disarm();
    expect_the_fault(ctx, status);
    refused = true;
    return false;
}

bool sweep_second_try(wezk_context *ctx, wezk_status status)
{
    if (status == WEZK_OK) return true;
    bool lost = current->kind == FAULT_LOSS || current->kind == FAULT_DESTROY;
    if (!lost || current->device == WEZK_DEVICE_AUTO)
        fail_msg("turn %u, second try: %s", turn, wezk_last_error(ctx));
    expect_the_fault(ctx, status);
    return false;
}

static wezk_context *new_context(void)
{
    wezk_context *ctx;
    wezk_options options = {sizeof options, current->device, .threads = 2,
                            .gpu_memory = current->gpu_memory};
    wezk_status status = wezk_context_create(&ctx, &options);
    refused = status != WEZK_OK;
    if (refused) assert_true(status == WEZK_ERR_MEMORY && fault_struck() && !ctx);
    return ctx;
}

/* Freeing has no status, so a failure there is reported by the next call that waits. */
static void hear_late_failure(wezk_context *ctx)
{
    wezk_status status = wezk_wait(ctx);
    if (status == WEZK_OK) return;
    expect_the_fault(ctx, status);
    if (current->device != WEZK_DEVICE_AUTO) refused = true;
}

/* Returns whether the story got to its end. */
static bool take_turn(fault kind, wezk_context *warm, test_bytes *results)
{
    refused = false;
    fault_arm(kind, turn, current->lasting);
    wezk_context *ctx = warm ? warm : new_context();
    bool finished = ctx && current->tell(ctx, test_sink(results));
    if (!warm) wezk_context_destroy(ctx);
    fault_disarm();
    if (warm) hear_late_failure(warm);
    if (current->kind == FAULT_DESTROY) faults_drop_device();
    return finished;
}

sweep_score sweep(sweep_plan plan)
{
    current = &plan;
    test_bytes expected = {0}, got = {0};
    assert_true(take_turn(FAULT_NONE, NULL, &expected) && expected.length > 0);
    census before = faults_census();
    wezk_context *warm = plan.warm ? new_context() : NULL;
    if (warm) take_turn(FAULT_NONE, warm, &got);

    sweep_score score = {0};
    for (turn = 0;; turn += (unsigned)wz_max(plan.stride, 1)) {
        if (take_turn(plan.kind, warm, &got)) {
            assert_int_equal(got.length, expected.length);
            assert_memory_equal(got.data, expected.data, got.length);
        }
        if (!warm) assert_same_census(before, faults_census());
        if (!fault_struck()) break;
        score.struck++;
        score.refused += refused;
    }
    wezk_context_destroy(warm);
    assert_same_census(before, faults_census());
    print_message("%u turns, %u with an error\n", score.struck, score.refused);
    assert_true(score.struck > 0);
    free(expected.data);
    free(got.data);
    current = NULL;
    return score;
}

int sweeps_begin(void **state)
{
    (void)state;
    faults_include_json();
    faults_share_device();
    return 0;
}

int sweeps_end(void **state)
{
    (void)state;
    faults_drop_device();
    return 0;
}
