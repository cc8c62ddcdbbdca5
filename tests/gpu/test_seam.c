/* The device seam: transfers, split dispatches, failures and tracing. */
#include <stdlib.h>
#include <string.h>

#include "gpu/device.h"
#include "support/support.h"

static const wz_shader add_index = {
    "add-index",
    "struct Params { count: u32 }\n"
    "@group(0) @binding(0) var<uniform> params: Params;\n"
    "@group(0) @binding(1) var<storage, read_write> data: array<u32>;\n"
    "@group(0) @binding(2) var<storage, read> unused: array<u32>;\n"
    "@compute @workgroup_size(1)\n"
    "fn main(@builtin(workgroup_id) id: vec3<u32>) {\n"
    "    if group_index(id) < params.count { data[group_index(id)] += group_index(id); }\n"
    "}\n"};

static void round_trip(wezk_context *ctx, size_t length)
{
    uint64_t seed = length;
    uint8_t *sent = test_alloc(length, 1), *received = test_alloc(length + 1, 1);
    test_random_bytes(&seed, sent, length);
    wezk_buffer *buffer;
    assert_ok(ctx, wezk_buffer_create(ctx, &buffer, length));
    assert_ok(ctx, wezk_buffer_write(ctx, buffer, 0, sent, length));
    assert_ok(ctx, wezk_buffer_read(ctx, received, length, buffer, 0));
    assert_true(memcmp(sent, received, length) == 0);
    assert_int_equal(received[length], 0);
    wezk_buffer_destroy(buffer);
    free(sent);
    free(received);
}

static void bytes_survive_the_staging_rings(void **state)
{
    /* Around one slot of 8 MiB, and more than a whole ring. */
    const size_t lengths[] = {0, 1, 4, 65537, (8 << 20) - 4, 8 << 20, (8 << 20) + 1, 75 << 20};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) round_trip(*state, lengths[i]);
}

static void check_dispatch(wezk_context *ctx, uint32_t count, uint64_t cost, unsigned repeats)
{
    wz_gpu *gpu = test_gpu(ctx);
    uint32_t *data = test_alloc(count, 4);
    wz_span span = wz_gpu_alloc(gpu, 4 * count, "data");
    for (unsigned i = 0; i < repeats; i++)
        wz_gpu_run(gpu, wz_gpu_kernel(gpu, &add_index, NULL), count, WZ_PARAMS(count), {span},
                   cost);
    wz_gpu_download(gpu, data, 4 * count, span);
    wz_gpu_free(gpu, &span);
    assert_ok(ctx, wz_gpu_finish(gpu, WEZK_OK));
    for (uint32_t i = 0; i < count; i++) assert_int_equal(data[i], i * repeats);
    free(data);
}

static void large_and_costly_dispatches_are_split(void **state)
{
    const uint32_t counts[] = {0, 1, 65535, 65536, 140000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        check_dispatch(*state, counts[i], 0, 1);
    check_dispatch(*state, 1000, (uint64_t)1 << 40, 1);
    check_dispatch(*state, 10, 0, 1000);
}

/* Each dispatch is too costly to share a submission, and the second is expected to do little. */
static void milestones_follow_the_likely_work(void **state)
{
    wz_gpu *gpu = test_gpu(*state);
    const uint32_t count = 1;
    const double idle[] = {0, 0.75, 0.25}, expected[] = {0.5, 0.625};
    wz_span span = wz_gpu_alloc(gpu, 4, "data");
    assert_ok(*state, wz_gpu_finish(gpu, WEZK_OK));
    for (size_t i = 0; i < sizeof idle / sizeof *idle; i++)
        wz_gpu_run(gpu, wz_gpu_kernel(gpu, &add_index, NULL), count, WZ_PARAMS(count), {span},
                   (uint64_t)1 << 52, idle[i]);
    double done;
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_true(wz_gpu_reach_milestone(gpu, &done) && done == expected[i]);
    assert_false(wz_gpu_reach_milestone(gpu, &done));
    assert_ok(*state, wz_gpu_finish(gpu, WEZK_OK));

    wz_gpu_run(gpu, wz_gpu_kernel(gpu, &add_index, NULL), count, WZ_PARAMS(count), {span});
    assert_false(wz_gpu_reach_milestone(gpu, &done));
    wz_gpu_free(gpu, &span);
    assert_ok(*state, wz_gpu_finish(gpu, WEZK_OK));
}

/* Each dispatch differs from an earlier one in only its parameters, its offset or its buffer. */
static void bind_groups_are_kept_and_never_mistaken(void **state)
{
    enum { WORDS = 2 * WZ_BINDING_ALIGN / 4, ROUNDS = 3 };
    wz_gpu *gpu = test_gpu(*state);
    wz_kernel *kernel = wz_gpu_kernel(gpu, &add_index, NULL);
    wz_gpu_forget_bind_groups(gpu);
    for (unsigned buffer = 1; buffer <= 2; buffer++) {
        wz_span span = wz_gpu_alloc(gpu, 4 * WORDS, "data");
        for (unsigned round = 0; round < ROUNDS; round++)
            for (uint32_t count = 2; count <= 3; count++)
                for (uint64_t at = 0; at < span.length; at += WZ_BINDING_ALIGN)
                    wz_gpu_run(gpu, kernel, 4, WZ_PARAMS(count), {wz_span_part(span, at, 16)});
        assert_int_equal(gpu->bind_cache.used, 4 * buffer);
        uint32_t data[WORDS];
        const uint32_t expected[] = {0, 2 * ROUNDS, 2 * ROUNDS, 0};
        wz_gpu_download(gpu, data, sizeof data, span);
        wz_gpu_free(gpu, &span);
        assert_ok(*state, wz_gpu_finish(gpu, WEZK_OK));
        assert_memory_equal(data, expected, sizeof expected);
        assert_memory_equal(data + WORDS / 2, expected, sizeof expected);
        for (unsigned i = 0; i < 4 * buffer; i++) assert_null(gpu->bind_cache.entries[i].group);
    }
}

static void a_job_may_overflow_the_bind_groups(void **state)
{
    enum { COUNT = 2 * WZ_BIND_GROUPS + 1 };
    wz_gpu *gpu = test_gpu(*state);
    uint32_t data[COUNT];
    wz_span span = wz_gpu_alloc(gpu, sizeof data, "data");
    for (uint32_t count = 1; count <= COUNT; count++)
        wz_gpu_run(gpu, wz_gpu_kernel(gpu, &add_index, NULL), COUNT, WZ_PARAMS(count), {span});
    wz_gpu_download(gpu, data, sizeof data, span);
    wz_gpu_free(gpu, &span);
    assert_ok(*state, wz_gpu_finish(gpu, WEZK_OK));
    for (uint32_t i = 0; i < COUNT; i++) assert_int_equal(data[i], i * (COUNT - i));
}

/* Triples each word and adds the parameter, so the order of dispatches shows in the result. */
static const wz_shader triple = {"triple",
                                 "@group(0) @binding(0) var<uniform> term: u32;\n"
                                 "@group(0) @binding(1) var<storage, read_write> word: u32;\n"
                                 "@compute @workgroup_size(1)\n"
                                 "fn main() { word = 3u * word + term; }\n"};

static void each_strand_keeps_its_order(void **state)
{
    static const uint32_t lengths[] = {3, 0, 7, WZ_HELD_DISPATCHES + 1, 1};
    enum { STRANDS = sizeof lengths / sizeof *lengths };
    wz_gpu *gpu = test_gpu(*state);
    wz_span spans[STRANDS];
    uint32_t expected[STRANDS] = {0}, got[STRANDS];
    for (size_t i = 0; i < STRANDS; i++) spans[i] = wz_gpu_alloc(gpu, 4, "a word");
    for (size_t i = 0; i < STRANDS; i++) {
        wz_gpu_strand(gpu);
        for (uint32_t term = 1; term <= lengths[i]; term++) {
            wz_gpu_run(gpu, wz_gpu_kernel(gpu, &triple, NULL), 1, WZ_PARAMS(term), {spans[i]});
            expected[i] = 3 * expected[i] + term;
        }
    }
    wz_gpu_join_strands(gpu);
    for (size_t i = 0; i < STRANDS; i++) {
        wz_gpu_download(gpu, &got[i], 4, spans[i]);
        wz_gpu_free(gpu, &spans[i]);
    }
    assert_ok(*state, wz_gpu_finish(gpu, WEZK_OK));
    assert_memory_equal(got, expected, sizeof got);
}

/* Returns the bytes that were prefetched. */
static uint64_t prefetch_round_trip(wezk_context *ctx, size_t length, bool dispatch)
{
    wz_gpu *gpu = test_gpu(ctx);
    uint64_t seed = length;
    uint8_t *sent = test_alloc(length, 1), *received = test_alloc(length, 1);
    test_random_bytes(&seed, sent, length);
    wz_span span = wz_gpu_alloc(gpu, length, "data"), word = wz_gpu_alloc(gpu, 4, "a word");
    wz_source source = wz_source_memory(sent, length);
    uint64_t taken = wz_gpu_prefetch(gpu, span, &source, 16);
    if (dispatch) wz_gpu_run(gpu, wz_gpu_kernel(gpu, &triple, NULL), 1, NULL, 0, {word});
    wz_gpu_write(gpu, wz_span_part(span, taken, length - taken), sent + taken, length - taken);
    wz_gpu_download(gpu, received, length, span);
    wz_gpu_free(gpu, &span);
    wz_gpu_free(gpu, &word);
    assert_ok(ctx, wz_gpu_finish(gpu, WEZK_OK));
    assert_true(memcmp(sent, received, length) == 0);
    free(sent);
    free(received);
    return taken;
}

static void prefetched_bytes_arrive(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    bool offered = !ctx->options.portable;
    gpu->upload_waiting = 0; /* The ring has two slots of 4 MiB, */
    assert_int_equal(prefetch_round_trip(ctx, 16, false), offered ? 16 : 0);
    assert_int_equal(prefetch_round_trip(ctx, (4 << 20) + 48, true), offered ? (4 << 20) + 48 : 0);
    assert_int_equal(prefetch_round_trip(ctx, 9 << 20, true) > 0, offered);
    gpu->upload_waiting = 1; /* and now all of them. */
    assert_int_equal(prefetch_round_trip(ctx, 32 << 20, true), offered ? 28 << 20 : 0);
}

static wezk_status fail_late(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                             size_t length)
{
    memset(out, 1, length);
    if (offset + length < source->length) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_IO, "the end cannot be read");
}

static void an_upload_may_break_off(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    wz_source source = {.read = fail_late, .length = 13 << 20, .concurrent = true};
    wz_span span = wz_gpu_alloc(gpu, source.length, "data");
    gpu->upload_waiting = 1;
    for (unsigned prefetch = 0; prefetch < 2; prefetch++) {
        if (!prefetch || !wz_gpu_prefetch(gpu, span, &source, 16))
            wz_gpu_upload(gpu, span, &source, 16);
        assert_fails(ctx, wz_gpu_finish(gpu, WEZK_OK), WEZK_ERR_IO, "the end cannot be read");
        round_trip(ctx, 20 << 20);
    }
    wz_gpu_free(gpu, &span);
}

static void failures_are_reported_once_and_leave_the_device_usable(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    uint32_t count = 1;
    wz_span span = wz_gpu_alloc(gpu, 1024, "data");
    wz_kernel *kernel = wz_gpu_kernel(gpu, &add_index, NULL);

    wz_gpu_clear(gpu, wz_span_part(span, 1020, 8));
    assert_fails(ctx, wz_gpu_finish(gpu, WEZK_OK), WEZK_ERR_ARGUMENT, "buffer for data");
    wz_gpu_run(gpu, kernel, 1, WZ_PARAMS(count), {wz_span_part(span, 4, 4)});
    assert_fails(ctx, wz_gpu_finish(gpu, WEZK_OK), WEZK_ERR_ARGUMENT, "cannot bind");

    /* WebGPU itself refuses these two, and submitting them would abort. */
    wz_gpu_run(gpu, kernel, 1, WZ_PARAMS(count), {span, span});
    assert_fails(ctx, wz_gpu_finish(gpu, WEZK_OK), WEZK_ERR_DEVICE, "conflicting usages");
    wz_gpu_copy(gpu, span, wz_span_part(span, 512, 4));
    wz_gpu_download(gpu, &count, sizeof count, span);
    assert_fails(ctx, wz_gpu_finish(gpu, WEZK_OK), WEZK_ERR_DEVICE, "same buffer");

    const wz_shader broken = {"broken", "\n\nfn main() { oops }"};
    wz_gpu_run(gpu, wz_gpu_kernel(gpu, &broken, NULL), 1);
    assert_fails(ctx, wz_gpu_finish(gpu, WEZK_OK), WEZK_ERR_DEVICE, "the kernel broken");
    assert_fails(ctx, wz_gpu_compile(gpu, &kernel, &broken, NULL), WEZK_ERR_ARGUMENT, ":3:");

    wz_gpu_free(gpu, &span);
    check_dispatch(ctx, 100, 0, 2);
    round_trip(ctx, 1000);
}

/* A map that is left pending must not be taken for the next one of its slot. */
static void abandoned_downloads_leave_nothing_stale(void **state)
{
    enum { SLOTS = 8, GROUPS = 200000 };
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    uint32_t count = GROUPS, got[2][SLOTS];
    wz_span span = wz_gpu_alloc(gpu, 4 * GROUPS, "data");
    for (unsigned job = 0; job < 2; job++) {
        for (unsigned i = 0; i < SLOTS; i++) {
            wz_gpu_run(gpu, wz_gpu_kernel(gpu, &add_index, NULL), GROUPS, WZ_PARAMS(count), {span});
            wz_gpu_download(gpu, &got[job][i], 4, wz_span_part(span, 4, 4));
        }
        wezk_status ending = job == 0 ? WEZK_ERR_CANCELLED : WEZK_OK;
        assert_int_equal(wz_gpu_send(gpu, ending), ending);
    }
    for (unsigned i = 0; i < SLOTS; i++) assert_int_equal(got[1][i], SLOTS + i + 1);
    wz_gpu_free(gpu, &span);
}

static void buffers_refuse_bad_ranges(void **state)
{
    wezk_context *ctx = *state;
    wezk_buffer *buffer;
    uint8_t bytes[16] = {0};
    assert_fails(ctx, wezk_buffer_create(ctx, &buffer, UINT64_MAX), WEZK_ERR_MEMORY, "limit");
    assert_ok(ctx, wezk_buffer_create(ctx, &buffer, 16));
    assert_fails(ctx, wezk_buffer_write(ctx, buffer, 2, bytes, 4), WEZK_ERR_ARGUMENT, "offset");
    assert_fails(ctx, wezk_buffer_write(ctx, buffer, 0, bytes, 3), WEZK_ERR_ARGUMENT, "length");
    assert_fails(ctx, wezk_buffer_read(ctx, bytes, 16, buffer, 4), WEZK_ERR_ARGUMENT, "do not fit");
    assert_fails(ctx, wezk_buffer_read(ctx, NULL, 4, buffer, 0), WEZK_ERR_ARGUMENT, "NULL");
    wezk_buffer_destroy(buffer);
}

static void the_trace_times_every_dispatch(void **state)
{
    enum { DISPATCHES = 2100 }; /* more than one set of timestamps */
    wezk_context *ctx = *state;
    test_gpu(ctx);
    wezk_trace_start(ctx);
    wz_stage(ctx, "counting");
    check_dispatch(ctx, 4, 0, DISPATCHES);

    const wezk_event *events;
    size_t count, timed = 0;
    assert_ok(ctx, wezk_trace_events(ctx, &events, &count));
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(events[i].stage, "counting");
        assert_true(events[i].start >= 0 && events[i].duration >= 0);
        timed += events[i].track == WEZK_TRACK_GPU && strcmp(events[i].name, "add-index") == 0;
    }
    assert_int_equal(timed, DISPATCHES);
}

/* The CPU goes on from the last byte that arrived, so one too many would leave a result unmade. */
static void timestamps_are_not_counted_as_results(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    uint64_t arrivals[2];
    for (size_t traced = 0; traced < 2; traced++) {
        if (traced) wezk_trace_start(ctx);
        uint64_t before = wz_gpu_arrivals(gpu);
        check_dispatch(ctx, 4, 0, 1);
        const wezk_event *events;
        size_t count;
        assert_ok(ctx, wezk_trace_events(ctx, &events, &count));
        arrivals[traced] = wz_gpu_arrivals(gpu) - before;
    }
    assert_int_equal(arrivals[1], arrivals[0]);
}

static void short_jobs_use_the_same_staging(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    wz_gpu_drop_staging(gpu);
    wz_span span = wz_gpu_alloc(gpu, sizeof(uint32_t), "a word");
    for (uint32_t word = 1, copy = 0; word <= 2 * WZ_UPLOAD_SLOTS; word++) {
        wz_gpu_write(gpu, span, &word, sizeof word);
        wz_gpu_download(gpu, &copy, sizeof copy, span);
        assert_ok(ctx, wz_gpu_send(gpu, WEZK_OK));
        assert_int_equal(copy, word);
    }
    wz_gpu_free(gpu, &span);
    unsigned made = 0; /* An earlier job may have left the uploads at another slot. */
    for (size_t i = 0; i < WZ_UPLOAD_SLOTS; i++) made += gpu->uploads[i].memory != NULL;
    assert_true(made <= 2);
    assert_null(gpu->downloads[1].memory);
}

static void the_budget_is_kept(void **state)
{
    (void)state;
    wezk_context *ctx;
    wezk_options options = {sizeof options, WEZK_DEVICE_GPU, .gpu_memory = 1 << 20};
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    wezk_buffer *first, *second;
    assert_ok(ctx, wezk_buffer_create(ctx, &first, 600000));
    assert_fails(ctx, wezk_buffer_create(ctx, &second, 600000), WEZK_ERR_MEMORY, "budget");
    wezk_buffer_destroy(first);
    assert_ok(ctx, wezk_buffer_create(ctx, &second, 600000));
    wezk_buffer_destroy(second);
    assert_uint_in_range(wezk_peak_gpu_memory(ctx), 600000, 1 << 20);
    wezk_context_destroy(ctx);
}

static void the_tiers_are_what_they_claim(void **state)
{
    const wezk_context *ctx = *state;
    const wz_target *target = wz_gpu_target(test_gpu(*state));
    assert_int_equal(target->wide, !ctx->options.portable);
    if (!ctx->options.portable) return;
    assert_int_equal(target->max_binding, 128 << 20);
    assert_int_equal(target->max_workgroup_bytes, 16 << 10);
    assert_int_equal(target->max_workgroup_size, 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(the_tiers_are_what_they_claim),
        ON_GPU(bytes_survive_the_staging_rings),
        ON_GPU(large_and_costly_dispatches_are_split),
        ON_GPU(milestones_follow_the_likely_work),
        ON_GPU(bind_groups_are_kept_and_never_mistaken),
        ON_GPU(a_job_may_overflow_the_bind_groups),
        ON_GPU(each_strand_keeps_its_order),
        ON_GPU(prefetched_bytes_arrive),
        ON_GPU(an_upload_may_break_off),
        ON_GPU(failures_are_reported_once_and_leave_the_device_usable),
        ON_GPU(abandoned_downloads_leave_nothing_stale),
        ON_GPU(buffers_refuse_bad_ranges),
        ON_GPU(the_trace_times_every_dispatch),
        ON_GPU(timestamps_are_not_counted_as_results),
        ON_GPU(short_jobs_use_the_same_staging),
        cmocka_unit_test(the_budget_is_kept),
    };
    return RUN_TESTS(tests);
}
