/* The pipeline cache. */
#include "base/bits.h"
#include "base/memory.h"
#include "base/os/system.h"
#include "gpu/device.h"

/* Drivers' compilers recurse deeply on long straight-line code. */
enum { COMPILER_STACK = 64 << 20 };

/* Read the storage bindings off their declarations, so that they are stated only once. */
static wz_bindings read_bindings(const char *text)
{
    static const char start[] = "\n@group(0) @binding(", storage[] = ") var<storage, read";
    wz_bindings layout = {0};
    while ((text = strstr(text, start))) {
        text += strlen(start);
        unsigned binding = (unsigned)(*text - '0');
        if (binding < 1 || binding > WZ_MAX_BINDINGS) continue;
        if (strncmp(text + 1, storage, strlen(storage)) != 0) continue;
        layout.count = (unsigned)wz_max(layout.count, binding);
        if (text[1 + strlen(storage)] == '_') layout.writable |= 1U << (binding - 1);
    }
    return layout;
}

static wz_kernel *prepare(wz_gpu *gpu, const wz_shader *shader, const wz_variant *variant)
{
    wz_kernel *kernel = wz_alloc(1, sizeof *kernel);
    if (!kernel) return NULL;
    wz_shader_name(kernel->name, shader, variant);
    wz_shader_assemble(&kernel->text, &gpu->facts.target, shader, variant);
    if (kernel->text.failed) {
        wz_text_free(&kernel->text);
        wz_free(kernel);
        return NULL;
    }
    kernel->backend = gpu->backend;
    kernel->maker = wz_this_process();
    kernel->layout = read_bindings(kernel->text.data);
    kernel->state = WZ_COMPILED;
    kernel->build = (wz_event){
        .track = WZ_TRACK_COMPILE, .stage = gpu->options.trace->stage, .start = wz_now()};
    return kernel;
}

static void *compile(void *argument)
{
    wz_kernel *kernel = argument;
    kernel->pipeline = wz_backend_compile(kernel->backend, &kernel->error, kernel->name,
                                          kernel->text.data, kernel->layout);
    kernel->build.duration = wz_now() - kernel->build.start;
    if (kernel->pipeline) wz_text_free(&kernel->text);
    return NULL;
}

static void settle(wz_gpu *gpu, wz_kernel *kernel)
{
    if (kernel->state == WZ_SETTLED) return;
    /* A child of fork does not have the thread. */
    if (kernel->state == WZ_COMPILING && kernel->maker == wz_this_process())
        wz_thread_join(kernel->thread);
    kernel->state = WZ_SETTLED;
    kernel->build.name = kernel->label;
    wz_trace_add(gpu->options.trace, kernel->build);
}

bool wz_gpu_kernel_ready(wz_gpu *gpu, wz_kernel *kernel)
{
    if (kernel->state == WZ_COMPILING) wz_gpu_submit(gpu); /* The device works while we wait. */
    settle(gpu, kernel);
    /* Try a failed one again, since memory may have run out only because many were compiling. */
    if (!kernel->pipeline) compile(kernel);
    if (kernel->pipeline) return true;
    if (kernel->error.message[0])
        wz_gpu_fail(gpu, WEZK_ERR_DEVICE, "%s cannot build the kernel %s: %s",
                    gpu->facts.adapter.name, kernel->name, kernel->error.message);
    else
        wz_gpu_fail(gpu, WEZK_ERR_MEMORY, "out of memory for the kernel %s", kernel->name);
    return false;
}

wz_kernel *wz_gpu_kernel(wz_gpu *gpu, const wz_shader *shader, const wz_variant *variant)
{
    char name[WZ_KERNEL_NAME];
    wz_shader_name(name, shader, variant);
    for (wz_kernel *known = gpu->kernels; known; known = known->next)
        if (strcmp(known->name, name) == 0) return known;
    if (wz_gpu_failed(gpu)) return NULL;

    wz_kernel *kernel = prepare(gpu, shader, variant);
    if (!kernel) {
        wz_gpu_fail(gpu, WEZK_ERR_MEMORY, "out of memory for the kernel %s", name);
        return NULL;
    }
    kernel->label = kernel->name;
    kernel->next = gpu->kernels;
    gpu->kernels = kernel;
    if (wz_pool_threads(gpu->options.pool) > 1 &&
        wz_thread_start_with_stack(&kernel->thread, compile, kernel, COMPILER_STACK))
        kernel->state = WZ_COMPILING;
    else
        compile(kernel);
    return kernel;
}

wezk_status wz_gpu_compile(wz_gpu *gpu, wz_kernel **kernel, const wz_shader *shader,
                           const wz_variant *variant)
{
    wz_kernel *made = prepare(gpu, shader, variant);
    if (!made) return wz_out_of_memory(gpu->options.error, "a kernel");
    made->label = shader->name;
    compile(made);
    settle(gpu, made);
    if (made->pipeline) {
        *kernel = made;
        return WEZK_OK;
    }
    wz_error *error = gpu->options.error;
    *error = made->error; /* with its lines, for wz_condense_diagnostic */
    wz_gpu_release(gpu, made);
    if (!error->message[0]) return wz_out_of_memory(error, "a kernel");
    if (!wz_backend_failure(gpu->backend)) return WEZK_ERR_ARGUMENT;
    return wz_fail(error, WEZK_ERR_DEVICE, "%s", error->message);
}

void wz_gpu_release(wz_gpu *gpu, wz_kernel *kernel)
{
    if (!kernel) return;
    settle(gpu, kernel);
    wz_gpu_forget_kernel(gpu, kernel);
    wz_backend_release(kernel->pipeline);
    wz_text_free(&kernel->text);
    wz_free(kernel);
}
