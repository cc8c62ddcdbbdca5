/* Who holds working memory, and when it is wiped and freed. */
#include "gpu/device.h"
#include "support/support.h"

static const wz_workspace_kind sums = {.labels = {"first", "second"}};
static const wz_workspace_kind hashes = {.labels = {"only"}};

static void fit(wezk_context *ctx, wz_workspace *workspace, const wz_workspace_kind *kind,
                uint64_t first, uint64_t second)
{
    wz_workspace_layout layout = {.kind = kind, .bytes = {first, second}};
    wz_workspace_fit(ctx->gpu, workspace, layout);
    assert_ok(ctx, wz_gpu_finish(ctx->gpu, WEZK_OK));
}

static void write_word(wezk_context *ctx, const wz_workspace *workspace, uint32_t word)
{
    wz_gpu_write(ctx->gpu, wz_workspace_span(workspace, 0), &word, sizeof word);
}

static uint32_t read_word(wezk_context *ctx, const wz_workspace *workspace)
{
    uint32_t word = 0;
    wz_gpu_download(ctx->gpu, &word, sizeof word, wz_workspace_span(workspace, 0));
    assert_ok(ctx, wz_gpu_finish(ctx->gpu, WEZK_OK));
    return word;
}

static void workspaces_of_one_kind_take_turns_with_their_buffers(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    uint64_t before = gpu->held;
    wz_workspace a = {0}, b = {0}, other = {0};
    fit(ctx, &a, &sums, 1000, 400);
    fit(ctx, &b, &sums, 200, 800);
    fit(ctx, &other, &hashes, 100, 0);
    assert_int_equal(gpu->held - before, 1000 + 800 + 100);
    assert_int_equal(wz_workspace_span(&b, 0).length, 200);
    assert_int_equal(wz_gpu_committed(gpu), before);

    write_word(ctx, &other, 7);
    wz_workspace_destroy(gpu, &a); /* The first part had grown for it alone. */
    assert_int_equal(gpu->held - before, 800 + 100);
    wz_workspace_destroy(gpu, &b);
    assert_int_equal(read_word(ctx, &other), 7);
    wz_workspace_destroy(gpu, &other);
    assert_int_equal(gpu->held, before);
}

static void data_is_wiped_from_buffers_that_were_taken_over(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    wz_workspace a = {0}, b = {0};
    fit(ctx, &a, &sums, 64, 0);
    write_word(ctx, &a, 7);
    fit(ctx, &b, &sums, 64, 0);
    assert_int_equal(read_word(ctx, &b), 7);
    wz_workspace_destroy(gpu, &a);
    assert_int_equal(read_word(ctx, &b), 0);
    wz_workspace_destroy(gpu, &b);
}

static void a_budget_empties_only_idle_workspaces(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    wz_workspace idle = {0}, running = {0};
    gpu->options.budget = gpu->held + 1000;
    fit(ctx, &idle, &hashes, 600, 0);
    fit(ctx, &running, &sums, 600, 0);

    wz_workspace_fit(gpu, &running, (wz_workspace_layout){.kind = &sums, .bytes = {600}});
    assert_null(wz_gpu_alloc(gpu, 600, "a table").buffer);
    assert_fails(ctx, wz_gpu_finish(gpu, WEZK_OK), WEZK_ERR_MEMORY, "needed for a table");
    wz_span table = wz_gpu_alloc(gpu, 600, "a table");
    assert_ok(ctx, wz_gpu_finish(gpu, WEZK_OK));

    wz_gpu_free(gpu, &table);
    wz_workspace_destroy(gpu, &idle);
    wz_workspace_destroy(gpu, &running);
    gpu->options.budget = 0;
}

static void a_reservation_holds_whatever_was_taken_over(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    uint64_t before = gpu->held;
    wz_workspace key = {0}, bases = {0};
    gpu->options.budget = before + 1000;
    wz_workspace_reserve(gpu, &key, (wz_workspace_layout){.kind = &sums, .bytes = {100, 900}});
    assert_int_equal(wz_gpu_committed(gpu), before + 1000);
    fit(ctx, &bases, &sums, 900, 100);
    fit(ctx, &key, &sums, 100, 900);

    wz_workspace_destroy(gpu, &key);
    wz_workspace_destroy(gpu, &bases);
    assert_int_equal(wz_gpu_committed(gpu), before);
    gpu->options.budget = 0;
}

static void destroying_an_object_frees_its_memory_and_no_other(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    uint64_t before = gpu->held;
    wezk_scalar values[4] = {{{1}}};
    const float samples[4][2] = {{1, 2}};
    wezk_output out = wezk_to_host(values);
    wezk_input in = wezk_from_host(values);
    wezk_ntt_plan *ntt;
    wezk_fft_plan *fft;
    assert_ok(ctx, wezk_ntt_plan_create(ctx, &ntt, WEZK_BN254, 2, NULL));
    assert_ok(ctx, wezk_ntt(ctx, out, ntt, WEZK_NTT_OUTPUT_REVERSED, in, 1));
    uint64_t with_ntt = gpu->held;

    assert_ok(ctx, wezk_packed_not(ctx, out, in, 8)); /* in the context's own workspace */
    assert_ok(ctx, wezk_fft_plan_create(ctx, &fft, 4, NULL));
    assert_ok(ctx, wezk_fft(ctx, out, fft, WEZK_FFT_FORWARD, wezk_from_host(samples), 1));
    wezk_fft_plan_destroy(fft);
    assert_int_equal(gpu->held, with_ntt);
    for (size_t i = 0; i < WZ_UPLOAD_SLOTS; i++) assert_null(gpu->uploads[i].memory);
    wezk_ntt_plan_destroy(ntt);
    assert_int_equal(gpu->held, before);
}

/* What the device holds where the next new dispatch's parameters would go. */
static uint32_t stale_parameter(wezk_context *ctx)
{
    static const wz_shader echo = {
        .name = "echo",
        .source = "\n@group(0) @binding(0) var<uniform> given: u32;"
                  "\n@group(0) @binding(1) var<storage, read_write> out: u32;\n"
                  "@compute @workgroup_size(1)\nfn main() { out = given; }\n"};
    wz_gpu *gpu = ctx->gpu;
    uint32_t word = 0;
    wz_span out = wz_gpu_alloc(gpu, sizeof word, "a parameter");
    wz_gpu_run(gpu, wz_gpu_kernel(gpu, &echo, NULL), 1, WZ_PARAMS(word), {out});
    gpu->bind_cache.written = gpu->bind_cache.used;
    wz_gpu_download(gpu, &word, sizeof word, out);
    wz_gpu_free(gpu, &out);
    assert_ok(ctx, wz_gpu_finish(gpu, WEZK_OK));
    return word;
}

/* A keyed hash's first state is a kernel's parameter, and gives away the key. */
static void parameters_are_wiped_with_their_object(void **state)
{
    wezk_context *ctx = *state;
    wz_gpu *gpu = test_gpu(ctx);
    const uint8_t key[32] = {1, 2, 3}, data[8] = {0};
    uint8_t digest[sizeof key];
    wezk_hemera *hemera;
    wz_gpu_forget_bind_groups(gpu);
    assert_ok(ctx, wezk_hemera_create(ctx, &hemera, WEZK_HEMERA_32));
    assert_ok(ctx, wezk_hemera_hash_pieces(hemera, wezk_to_host(digest), wezk_from_host(data),
                                           sizeof data, sizeof data, WEZK_HEMERA_KEYED, key,
                                           sizeof key));
    static const wz_uniforms blank;
    assert_memory_not_equal(gpu->bind_cache.uniforms->params, blank.params, sizeof(uint32_t));
    wezk_hemera_destroy(hemera);
    assert_memory_equal(gpu->bind_cache.uniforms, &blank, sizeof blank);
    assert_int_equal(stale_parameter(ctx), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(workspaces_of_one_kind_take_turns_with_their_buffers),
        ON_GPU(data_is_wiped_from_buffers_that_were_taken_over),
        ON_GPU(a_budget_empties_only_idle_workspaces),
        ON_GPU(a_reservation_holds_whatever_was_taken_over),
        ON_GPU(destroying_an_object_frees_its_memory_and_no_other),
        ON_GPU(parameters_are_wiped_with_their_object),
    };
    return RUN_TESTS(tests);
}
