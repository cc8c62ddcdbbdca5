#include "hemera/gpu/jobs.h"

enum {
    SLICE_LOG = 15,       /* An invocation takes a whole chunk, and a large GPU wants this many. */
    SLICES_IN_BUDGET = 8, /* input, output, saved states, lists and tree levels, with room over */
    QUAD = 32,            /* bytes */
    ITEMS_LOG = 20,       /* the most in a slice */
    PERMUTATION_COST = 1 << 15 /* multiplications of words, roughly */
};

/* These mirror the kernels' Params. */
typedef struct {
    uint32_t count, steps, width, first_permuted, in_offset, out_offset, out_stride, resume,
        suspend;
} squeeze_params;

typedef struct {
    wz_hemera_state start;
    uint64_t length, last_length, counter;
    uint32_t count, listed, leaf_flags, filled, in_offset, in_stride, left, last_left, out_offset,
        resume;
} sponge_params;

typedef struct {
    wz_hemera_state start;
    uint32_t count, listed, in_offset, out_offset;
} node_params;

/* Bytes of an array as a kernel sees them: a binding, and where in it they start. */
typedef struct {
    wz_span binding;
    uint32_t offset;
} view;

static view view_of(wz_hemera_array array, uint64_t length)
{
    uint32_t offset = array.offset % WZ_BINDING_ALIGN;
    return (view){
        .binding = wz_span_part(array.span, array.offset - offset, wz_round_up(offset + length, 4)),
        .offset = offset};
}

/* The first `length` bytes of a part of the workspace. */
static wz_span room(const wezk_hemera *hemera, unsigned part, uint64_t length)
{
    return wz_span_part(wz_workspace_span(&hemera->workspace, part), 0, wz_round_up(length, 4));
}

/* `length` bytes of the job's input, from `skip` on, copied if they cannot be bound where they are.
 */
static view stage_input(const wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job,
                        uint64_t skip, uint64_t length)
{
    wz_hemera_array in = wz_hemera_skip(job->in, skip);
    if (length == 0) return (view){0};
    view given = in.span.buffer ? view_of(in, length) : (view){.binding.length = length};
    if (wz_hemera_binds_input(job)) return given;

    wz_span copy = room(hemera, WZ_HEMERA_INPUT, given.binding.length);
    if (in.span.buffer) {
        wz_gpu_copy(gpu, copy, given.binding);
    } else if (in.source) {
        wz_source part = wz_source_part(in.source, in.offset, length);
        wz_gpu_upload(gpu, copy, &part, 4);
    } else {
        wz_gpu_write(gpu, copy, in.host + in.offset, length);
    }
    return (view){.binding = copy, .offset = given.offset};
}

static view stage_output(const wezk_hemera *hemera, wz_hemera_array out, uint64_t length)
{
    if (out.span.buffer) return view_of(out, length);
    return (view){.binding = room(hemera, WZ_HEMERA_OUTPUT, length)};
}

static void deliver(wz_gpu *gpu, wz_hemera_array out, view staged)
{
    if (!out.span.buffer)
        wz_gpu_download(gpu, out.host + out.offset, staged.binding.length, staged.binding);
}

/* Run `count` invocations of `permutations` permutations each. The first binding is filled in here.
 */
static void dispatch_chains(wezk_hemera *hemera, wz_gpu *gpu, wz_hemera_job_kind kind,
                            uint64_t count, uint64_t permutations, wz_dispatch dispatch)
{
    if (count == 0) return;
    if (!hemera->gpu_constants.buffer) {
        hemera->gpu_constants = wz_gpu_alloc(gpu, sizeof hemera->constants, "Hemera's constants");
        wz_gpu_write(gpu, hemera->gpu_constants, hemera->constants, sizeof hemera->constants);
    }
    unsigned workgroup = wz_hemera_workgroup(wz_gpu_target(gpu));
    dispatch.kernel = wz_hemera_kernel(hemera, gpu, kind);
    dispatch.groups = wz_div_up(count, workgroup);
    dispatch.cost = workgroup * permutations * PERMUTATION_COST;
    dispatch.bindings[0] = hemera->gpu_constants;
    wz_gpu_dispatch(gpu, &dispatch);
}

#define WITH(values, ...)                                                                          \
    ((wz_dispatch){.params = WZ_PARAMS(values), .bindings = {{0}, __VA_ARGS__}})

/* Here and in run_sponges, a lone item is staged a dispatch's worth at a time. */
static void run_squeeze(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job)
{
    uint64_t width = job->kind == WZ_JOB_PERMUTE ? job->out_size : hemera->digest_size;
    uint64_t steps = job->out_size / width;
    bool lone = job->count == 1;
    view in = stage_input(hemera, gpu, job, 0, job->in_length);
    view out = lone ? (view){0} : stage_output(hemera, job->out, job->count * job->out_size);
    wz_span saved = wz_workspace_span(&hemera->workspace, WZ_HEMERA_STATES);

    for (uint64_t done = 0; done < steps && !wz_gpu_failed(gpu); done += WZ_HEMERA_MAX_CHAIN) {
        uint64_t part = wz_min(steps - done, WZ_HEMERA_MAX_CHAIN);
        wz_hemera_array target = wz_hemera_skip(job->out, done * width);
        if (lone) out = stage_output(hemera, target, part * width);
        squeeze_params params = {
            .count = (uint32_t)job->count,
            .steps = (uint32_t)part,
            .width = (uint32_t)(width / QUAD),
            .first_permuted = job->kind == WZ_JOB_SQUEEZE && done == 0,
            .in_offset = in.offset / QUAD,
            .out_offset = (uint32_t)((out.offset + (lone ? 0 : done * width)) / QUAD),
            .out_stride = (uint32_t)(job->out_size / QUAD),
            .resume = done > 0,
            .suspend = done + part < steps,
        };
        dispatch_chains(hemera, gpu, job->kind, job->count, part,
                        WITH(params, in.binding, out.binding, saved));
        if (lone) deliver(gpu, target, out);
    }
    if (!lone) deliver(gpu, job->out, out);
}

static void run_sponges(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job)
{
    const uint64_t chain_bytes = WZ_HEMERA_CHAIN_BYTES;
    bool lone = job->count == 1;
    uint64_t last = job->in_length - (job->count - 1) * job->in_size;
    uint64_t longest = lone ? last : job->in_size, filled = job->start.length % WZ_HEMERA_BLOCK;
    view in = lone ? (view){0} : stage_input(hemera, gpu, job, 0, job->in_length);
    view out = stage_output(hemera, job->out, job->count * job->out_size);
    wz_span saved = wz_workspace_span(&hemera->workspace, WZ_HEMERA_STATES);

    for (uint64_t done = 0; done <= longest && !wz_gpu_failed(gpu);) {
        /* A short last piece drops out when it is finished, and another becomes the last. */
        uint64_t count = job->count - (done > last), last_size = done > last ? longest : last;
        uint64_t left = wz_min(longest - done, chain_bytes);
        if (lone) in = stage_input(hemera, gpu, job, done, left);
        sponge_params params = {
            .start = job->start.state,
            .length = job->start.length + longest,
            .last_length = job->start.length + last_size,
            .counter = job->counter,
            .count = (uint32_t)count,
            .leaf_flags = job->leaf_flags,
            .filled = (uint32_t)filled,
            .in_offset = in.offset + (lone ? 0 : (uint32_t)done),
            .in_stride = (uint32_t)job->in_size,
            .left = (uint32_t)left,
            .last_left = (uint32_t)wz_min(last_size - done, chain_bytes),
            .out_offset = (uint32_t)(out.offset / job->out_size),
            .resume = done > 0,
        };
        dispatch_chains(hemera, gpu, job->kind, count, left / WZ_HEMERA_BLOCK + 2,
                        WITH(params, in.binding, out.binding, saved));
        done += chain_bytes - filled;
        filled = 0;
    }
    deliver(gpu, job->out, out);
}

static void run_nodes(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job)
{
    view in = stage_input(hemera, gpu, job, 0, job->in_length);
    view out = stage_output(hemera, job->out, job->count * job->out_size);
    node_params params = {.start = job->start.state,
                          .count = (uint32_t)job->count,
                          .in_offset = (uint32_t)(in.offset / job->out_size),
                          .out_offset = (uint32_t)(out.offset / job->out_size)};
    dispatch_chains(hemera, gpu, job->kind, job->count, wz_hemera_node_permutations(hemera),
                    WITH(params, in.binding, out.binding));
    deliver(gpu, job->out, out);
}

unsigned wz_hemera_gpu_slice_log(const wz_gpu *gpu)
{
    uint64_t budget = wz_gpu_budget(gpu);
    uint64_t log = wz_gpu_slice_log(gpu, WEZK_HEMERA_CHUNK_BYTES, SLICE_LOG);
    uint64_t affordable = budget / SLICES_IN_BUDGET / WEZK_HEMERA_CHUNK_BYTES;
    if (budget) log = wz_min(log, wz_max(wz_log2_floor(affordable), 3));
    return (unsigned)wz_min(log, WZ_HEMERA_MAX_SLICE_LOG);
}

/* A slice of a device buffer may start off a binding's boundary, and then needs room for that. */
static uint64_t items_that_fit(uint64_t bytes, uint64_t size)
{
    return (bytes - (size % WZ_BINDING_ALIGN ? WZ_BINDING_ALIGN : 0)) / size;
}

uint64_t wz_hemera_gpu_items(const wz_gpu *gpu, const wz_hemera_job *job)
{
    uint64_t bytes = WEZK_HEMERA_CHUNK_BYTES * wz_pow2(wz_hemera_gpu_slice_log(gpu));
    uint64_t fit =
        wz_min(items_that_fit(bytes, job->in_size), items_that_fit(bytes, job->out_size));
    return wz_max(wz_min(fit, wz_pow2(wz_gpu_slice_log(gpu, QUAD, ITEMS_LOG))), 1);
}

void wz_hemera_gpu_job(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job)
{
    wz_hemera_kernel(hemera, gpu, job->kind); /* It compiles during the upload. */
    wz_workspace_fit(gpu, &hemera->workspace, wz_hemera_job_layout(hemera, job));
    if (job->kind == WZ_JOB_SPONGE)
        run_sponges(hemera, gpu, job);
    else if (job->kind == WZ_JOB_NODE)
        run_nodes(hemera, gpu, job);
    else
        run_squeeze(hemera, gpu, job);
}

static wz_span upload_list(const wezk_hemera *hemera, wz_gpu *gpu, unsigned part,
                           const wz_list *list, size_t size)
{
    wz_span span = room(hemera, part, (uint64_t)list->count * size);
    wz_gpu_write(gpu, span, list->items, list->count * size);
    return span;
}

/* The levels' lists, read as one. */
static wezk_status read_levels(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                               size_t length)
{
    (void)error;
    for (const wz_list *level = source->state; length > 0; level++) {
        size_t size = level->count * sizeof(wz_listed_node), skipped = wz_min(offset, size);
        size_t part = wz_min(size - skipped, length);
        if (part) memcpy(out, (const char *)level->items + skipped, part);
        out = (char *)out + part;
        offset -= skipped;
        length -= part;
    }
    return WEZK_OK;
}

static void run_levels(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_lists *lists,
                       wz_span digests)
{
    wz_source all = {.read = read_levels,
                     .state = lists->nodes,
                     .length = wz_hemera_node_list_bytes(lists),
                     .concurrent = true};
    wz_span list = room(hemera, WZ_HEMERA_LIST, all.length);
    wz_gpu_upload(gpu, list, &all, sizeof(wz_listed_node));

    node_params params = {.listed = true};
    for (size_t i = 0; i < WZ_COUNT(lists->nodes); i++) {
        params.count = (uint32_t)lists->nodes[i].count;
        dispatch_chains(hemera, gpu, WZ_JOB_NODE, params.count, wz_hemera_node_permutations(hemera),
                        WITH(params, {0}, digests, list));
        params.in_offset += params.count;
    }
}

void wz_hemera_gpu_lists(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_lists *lists)
{
    wz_workspace_fit(gpu, &hemera->workspace, wz_hemera_lists_layout(hemera, lists));
    wz_span digests =
        upload_list(hemera, gpu, WZ_HEMERA_OUTPUT, &lists->digests, hemera->digest_size);
    wz_span bytes = upload_list(hemera, gpu, WZ_HEMERA_INPUT, &lists->bytes, 1);
    wz_span leaves =
        upload_list(hemera, gpu, WZ_HEMERA_LIST, &lists->leaves, sizeof(wz_listed_leaf));
    sponge_params params = {.count = (uint32_t)lists->leaves.count, .listed = true};
    uint64_t permutations = lists->bytes.count / wz_max(params.count, 1) / WZ_HEMERA_BLOCK + 2;
    dispatch_chains(hemera, gpu, WZ_JOB_SPONGE, params.count, permutations,
                    WITH(params, bytes, digests, {0}, leaves));
    run_levels(hemera, gpu, lists, digests);
    wz_gpu_download(gpu, lists->digests.items, digests.length, digests);
}
