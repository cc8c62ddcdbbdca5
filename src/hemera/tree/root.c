/* Hashing data into a tree.
 *
 * Data arrives in slices, and on the GPU each is read and uploaded while the one before is hashed.
 * The leaves of several slices make a group, whose levels are then hashed where they lie: a level
 * takes about as long however narrow it is. The groups' tops are hashed in the same way, last.
 *
 * If the GPU fails and the CPU may take over, that starts again from the beginning. A pipe cannot
 * be read again, so there the levels stay on the host, and a slice is kept until its leaves arrive.
 */
#include "base/memory.h"
#include "hemera/tree/tree.h"

enum {
    CHUNK = WEZK_HEMERA_CHUNK_BYTES,
    PIPE_SLICE_LOG = 14, /* a pipe's slice is held on the host too */
    GROUP_SLICES_LOG = 3
};

static const char STAGE[] = "the tree";

typedef struct {
    wezk_hemera *hemera;
    wz_gpu *gpu;
    wezk_hemera_tree *kept; /* gets every level; may be NULL */

    /* The data: an array of known length, or a pipe. */
    wz_hemera_array data;
    uint64_t length; /* of a pipe, what has been read so far */
    wezk_hemera_pipe_fn next;
    void *user;
    bool ended;      /* the pipe has */
    uint8_t *buffer; /* for a pipe, or a source on the CPU */
    size_t spent;    /* bytes of a pipe in the buffer that have been hashed */
    uint8_t *spare;  /* takes turns with the buffer, for a pipe on a GPU that may fall back */

    unsigned slice_log, group_log; /* of chunks */
    uint64_t position;             /* bytes hashed */
    uint64_t hashed;               /* leaves and parents */
    wz_hemera_array levels[2];     /* one is hashed into the other, by turns */
    uint8_t *tops;
    uint64_t groups;
} builder;

wz_hemera_cost wz_hemera_tree_cost(const char *what, uint64_t length)
{
    uint64_t chunks = wz_hemera_chunks(length);
    return (wz_hemera_cost){.what = what,
                            .permutations = (double)chunks * (WZ_CHUNK_PERMUTATIONS + 2),
                            .chain = WZ_CHUNK_PERMUTATIONS + 2 * wz_log2_ceil(chunks),
                            .host_bytes = (double)length};
}

/* ---- Digests, on whichever side the engine is ---- */

static wezk_status reserve_levels(builder *b, uint64_t count)
{
    wz_workspace_layout layout = wz_hemera_levels_layout(b->hemera, count);
    bool on_device = b->gpu && !b->spare;
    if (on_device) wz_workspace_fit(b->gpu, &b->hemera->workspace, layout);
    for (unsigned i = 0; i < 2; i++) {
        if (on_device) {
            b->levels[i].span = wz_workspace_span(&b->hemera->workspace, WZ_HEMERA_LEVELS + i);
            if (!b->levels[i].span.buffer) return wz_gpu_await(b->gpu, 0);
        } else {
            wz_free(b->levels[i].host);
            b->levels[i].host = wz_alloc(layout.bytes[WZ_HEMERA_LEVELS + i], 1);
            if (!b->levels[i].host) return wz_out_of_memory(&b->hemera->ctx->error, STAGE);
        }
    }
    return WEZK_OK;
}

static void copy(builder *b, wz_hemera_array to, wz_hemera_array from, uint64_t count)
{
    size_t size = count * b->hemera->digest_size;
    wz_span target = wz_span_part(to.span, to.offset, size);
    wz_span origin = wz_span_part(from.span, from.offset, size);
    if (to.host && from.host)
        memcpy(to.host + to.offset, from.host + from.offset, size);
    else if (to.host)
        wz_gpu_download(b->gpu, to.host + to.offset, size, origin);
    else if (from.host)
        wz_gpu_write(b->gpu, target, from.host + from.offset, size);
    else
        wz_gpu_copy(b->gpu, target, origin);
}

/* Hash levels[0], which holds `count` entries of `level` from chunk `first` on, up to one. */
static wezk_status hash_levels(builder *b, uint8_t *top, uint64_t count, unsigned level,
                               uint64_t first, unsigned top_level, bool is_root)
{
    size_t size = b->hemera->digest_size;
    for (unsigned side = 0;; side ^= 1, level++, count = wz_div_up(count, 2)) {
        wz_hemera_array from = b->levels[side], to = b->levels[side ^ 1];
        if (b->kept)
            copy(b, (wz_hemera_array){.host = b->kept->levels[level] + (first >> level) * size},
                 from, count);
        if (level == top_level) {
            copy(b, (wz_hemera_array){.host = top}, from, 1);
            return b->gpu ? wz_gpu_send(b->gpu, WEZK_OK) : WEZK_OK;
        }

        wz_hemera_job job = wz_hemera_node_job(b->hemera, count / 2, is_root && count == 2);
        job.in = from;
        job.out = to;
        wezk_status status = b->spare ? wz_hemera_complete(b->hemera, &b->gpu, &job, NULL)
                                      : wz_hemera_run(b->hemera, b->gpu, &job, NULL);
        if (status != WEZK_OK) return status;
        b->hashed += job.count;
        if (count % 2)
            copy(b, wz_hemera_skip(to, count / 2 * size), wz_hemera_skip(from, (count - 1) * size),
                 1);
    }
}

/* ---- The data ---- */

/* Read until more than `size` bytes are waiting, so that we know whether they are the last. */
static wezk_status fill_from_pipe(builder *b, size_t size)
{
    if (b->length - b->position > size) return WEZK_OK;
    uint8_t *used = b->buffer;
    if (b->spare) {
        b->buffer = b->spare;
        b->spare = used;
    }
    memmove(b->buffer, used + b->spent, b->length - b->position);
    b->spent = 0;
    while (!b->ended && b->length - b->position <= size) {
        size_t held = b->length - b->position, room = size + 1 - held, got = 0;
        if (!b->next(b->user, b->buffer + held, room, &got) || got > room)
            return wz_fail(&b->hemera->ctx->error, WEZK_ERR_IO, "the read callback failed");
        b->length += got;
        b->ended = got == 0;
    }
    return WEZK_OK;
}

/* Hash the next slice into the group's leaves, of which there are `*count`. */
static wezk_status hash_slice(builder *b, uint64_t *count)
{
    wezk_context *ctx = b->hemera->ctx;
    uint64_t size = wz_min(CHUNK * wz_pow2(b->slice_log), b->length - b->position);
    wz_hemera_job job =
        wz_hemera_leaf_job(b->hemera, size, CHUNK, b->position / CHUNK, b->length <= CHUNK);
    job.in = b->buffer ? (wz_hemera_array){.host = b->buffer + b->spent}
                       : wz_hemera_skip(b->data, b->position);
    job.out = wz_hemera_skip(b->levels[0], *count * job.out_size);

    wezk_status status = WEZK_OK;
    if (b->buffer && b->data.source) {
        wz_source part = wz_source_part(b->data.source, b->position, size);
        status = wz_source_read_all(&part, &ctx->error, ctx->pool, b->buffer);
    }
    if (status == WEZK_OK) status = wz_hemera_run(b->hemera, b->gpu, &job, NULL);
    if (b->gpu) wz_gpu_submit(b->gpu);
    *count += job.count;
    b->hashed += job.count;
    b->position += size;
    if (!b->buffer || !b->next || (status != WEZK_OK && !b->spare)) return status;

    b->spent += size;
    wezk_status read = fill_from_pipe(b, CHUNK * wz_pow2(b->slice_log));
    if (read != WEZK_OK || !b->spare) return read;
    status = wz_hemera_send(b->hemera, b->gpu, status);
    if (!wz_hemera_fall_back(b->hemera, &b->gpu, status)) return status;
    return wz_hemera_run(b->hemera, NULL, &job, NULL);
}

/* ---- The whole ---- */

static wezk_status report(const builder *b)
{
    uint64_t chunks = wz_hemera_chunks(b->length);
    if (b->next || chunks == 1) return WEZK_OK;
    return wz_progress(b->hemera->ctx, STAGE, b->hashed, 2 * chunks - 1);
}

static wezk_status hash_group(builder *b)
{
    uint64_t first = b->position / CHUNK, count = 0;
    do {
        wezk_status status = hash_slice(b, &count);
        if (status == WEZK_OK) status = report(b);
        if (status != WEZK_OK) return status;
    } while (count < wz_pow2(b->group_log) && b->position < b->length);

    uint8_t *tops = wz_resize(b->tops, b->groups + 1, b->hemera->digest_size);
    if (!tops) return wz_out_of_memory(&b->hemera->ctx->error, STAGE);
    b->tops = tops;
    bool is_root = first == 0 && b->position == b->length;
    return hash_levels(b, tops + b->groups++ * b->hemera->digest_size, count, 0, first,
                       is_root ? wz_log2_ceil(count) : b->group_log, is_root);
}

static wezk_status hash_tops(builder *b)
{
    wezk_status status = reserve_levels(b, b->groups);
    if (status != WEZK_OK) return status;
    copy(b, b->levels[0], (wz_hemera_array){.host = b->tops}, b->groups);
    return hash_levels(b, b->tops, b->groups, b->group_log, 0,
                       b->group_log + wz_log2_ceil(b->groups), true);
}

/* A pipe that has not ended after its first slice is likely to go on for a good while. */
static uint64_t expected_length(const builder *b)
{
    return b->next && !b->ended ? 16 * b->length : b->length;
}

/* Get the memory that the engine needs. */
static wezk_status prepare(builder *b)
{
    wezk_hemera *hemera = b->hemera;
    if (b->gpu) wz_hemera_kernel(hemera, b->gpu, WZ_JOB_SPONGE);
    if (b->gpu && b->length > CHUNK) wz_hemera_kernel(hemera, b->gpu, WZ_JOB_NODE);

    b->slice_log = wz_hemera_slice_log(hemera, b->gpu);
    if (b->next && b->slice_log > PIPE_SLICE_LOG) b->slice_log = PIPE_SLICE_LOG;
    b->group_log = b->slice_log + GROUP_SLICES_LOG;
    size_t slice = CHUNK * wz_pow2(b->slice_log);
    if (b->data.source && !b->gpu) {
        b->buffer = wz_alloc(wz_min(b->length, slice), 1);
        if (!b->buffer) return wz_out_of_memory(&hemera->ctx->error, STAGE);
    } else if (b->next && b->gpu && hemera->ctx->options.device == WEZK_DEVICE_AUTO) {
        b->spare = wz_alloc(slice + 1, 1);
        if (!b->spare) return wz_out_of_memory(&hemera->ctx->error, STAGE);
    }
    return reserve_levels(b, wz_min(wz_hemera_chunks(expected_length(b)), wz_pow2(b->group_log)));
}

static wezk_status hash_all(builder *b)
{
    wezk_status status = prepare(b);
    while (status == WEZK_OK && (b->groups == 0 || b->position < b->length)) status = hash_group(b);
    if (status == WEZK_OK && b->groups > 1) status = hash_tops(b);
    return wz_hemera_send(b->hemera, b->gpu, status);
}

/* `root` may be NULL. This frees all that the builder holds. */
static wezk_status build(builder *b, void *root)
{
    wz_hemera_cost cost = wz_hemera_tree_cost(STAGE, expected_length(b));
    cost.needs_gpu = b->data.span.buffer;
    wezk_status status = wz_hemera_begin(b->hemera, &b->gpu, cost);
    if (status == WEZK_OK) status = hash_all(b);
    if (!b->next && !cost.needs_gpu && wz_hemera_fall_back(b->hemera, &b->gpu, status)) {
        b->position = b->hashed = b->groups = 0;
        b->levels[0] = b->levels[1] = (wz_hemera_array){0};
        status = hash_all(b);
    }
    if (status == WEZK_OK) status = report(b);
    status = wz_hemera_end(b->hemera, b->gpu, status);
    if (status == WEZK_OK && root && b->tops) memcpy(root, b->tops, b->hemera->digest_size);

    wz_free(b->levels[0].host);
    wz_free(b->levels[1].host);
    wz_free(b->tops);
    wz_free(b->buffer);
    wz_free(b->spare);
    return status;
}

wezk_status wz_hemera_hash_tree(wezk_hemera *hemera, void *root, wezk_hemera_tree *kept,
                                const wz_reader *reader)
{
    builder b = {.hemera = hemera, .kept = kept, .length = reader->source.length};
    if (reader->given.path || reader->given.read)
        b.data.source = &reader->source;
    else
        b.data.host = (uint8_t *)reader->given.data;
    wezk_status status = build(&b, root);
    if (status == WEZK_ERR_IO) wz_error_prefix(&hemera->ctx->error, reader->path);
    return status;
}

wezk_status wz_hemera_open(wezk_hemera *hemera, wz_reader *reader, wezk_source source)
{
    wezk_status status = wz_reader_open(reader, &hemera->ctx->error, source);
    if (status != WEZK_OK) wz_error_prefix(&hemera->ctx->error, source.path);
    return status;
}

wezk_status wezk_hemera_root(wezk_hemera *hemera, void *root, wezk_input data, uint64_t length)
{
    builder b = {.hemera = hemera, .data.host = (uint8_t *)data.host, .length = length};
    wezk_status status = wz_check_input(hemera->ctx, &b.data.span, data, length, "the data");
    return status == WEZK_OK ? build(&b, root) : status;
}

wezk_status wezk_hemera_root_of_source(wezk_hemera *hemera, void *root, wezk_source data)
{
    wz_reader reader;
    wezk_status status = wz_hemera_open(hemera, &reader, data);
    if (status == WEZK_OK) status = wz_hemera_hash_tree(hemera, root, NULL, &reader);
    wz_reader_close(&reader);
    return status;
}

wezk_status wezk_hemera_root_of_pipe(wezk_hemera *hemera, void *root, wezk_hemera_pipe_fn next,
                                     void *user)
{
    wz_error *error = &hemera->ctx->error;
    if (!next) return wz_null_argument(error, "the read callback");
    unsigned log = wz_tuned(&hemera->ctx->tuning, &wz_knob_slice_log, PIPE_SLICE_LOG);
    const size_t size = (size_t)CHUNK << wz_min(log, PIPE_SLICE_LOG);
    builder b = {.hemera = hemera, .next = next, .user = user, .buffer = wz_alloc(size + 1, 1)};
    wezk_status status = b.buffer ? fill_from_pipe(&b, size) : wz_out_of_memory(error, STAGE);
    if (status == WEZK_OK) return build(&b, root);
    wz_free(b.buffer);
    return status;
}
