/* Checking a combined stream, or data and its outboard.
 *
 * The walk reads ahead on trust, noting the digest that each parent and chunk should have, and a
 * window of them is then hashed at once. Nothing is written until its window has passed. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/sink.h"
#include "hemera/tree/tree.h"

enum { CHUNK = WEZK_HEMERA_CHUNK_BYTES, MOST_WINDOW_LOG = 14 };

static const char STAGE[] = "the stream";

/* Chunks, or pairs of digests, that wait to be checked. */
typedef struct {
    uint8_t *bytes, *expected;
    size_t length, count;
} backlog;

typedef struct {
    wezk_hemera *hemera;
    wz_gpu *gpu;
    wz_reader tree, data; /* the second only with an outboard */
    bool combined;
    wz_writer out;

    uint64_t position;       /* in `tree` */
    uint64_t length, chunks; /* as the header claims */
    uint64_t checked;        /* chunks */
    size_t window;           /* chunks */
    backlog leaves, parents;
    uint8_t *computed;
} decoder;

static wezk_status mismatch(const decoder *d)
{
    wz_error *error = &d->hemera->ctx->error;
    wz_error_set(error, "mismatch: the %s is damaged, or the root is not its own",
                 d->combined ? "stream" : "data or its outboard");
    if (d->combined && d->length > d->tree.source.length)
        wz_error_set(error, "%s; its header claims %" PRIu64 " bytes, more than it holds",
                     error->message, d->length);
    wz_error_prefix(error, d->combined ? d->tree.path : d->data.path);
    return WEZK_ERR_INVALID;
}

static wezk_status read_from(decoder *d, const wz_reader *reader, void *out, uint64_t offset,
                             size_t length)
{
    wz_error *error = &d->hemera->ctx->error;
    wezk_status status = wz_source_read(&reader->source, error, out, offset, length);
    if (status != WEZK_OK) wz_error_prefix(error, reader->path);
    return status;
}

static wezk_status read_next(decoder *d, void *out, size_t length)
{
    d->position += length;
    return read_from(d, &d->tree, out, d->position - length, length);
}

static wezk_status check_backlog(decoder *d, const backlog *waiting, wz_hemera_job job)
{
    if (waiting->count == 0) return WEZK_OK;
    job.in.host = waiting->bytes;
    job.out.host = d->computed;
    wezk_status status = wz_hemera_complete(d->hemera, &d->gpu, &job, NULL);
    if (status != WEZK_OK) return status;
    size_t size = waiting->count * d->hemera->digest_size;
    return memcmp(d->computed, waiting->expected, size) == 0 ? WEZK_OK : mismatch(d);
}

static wezk_status check_window(decoder *d)
{
    wezk_hemera *hemera = d->hemera;
    wezk_status status =
        check_backlog(d, &d->parents, wz_hemera_node_job(hemera, d->parents.count, false));
    if (status != WEZK_OK) return status;
    return check_backlog(
        d, &d->leaves,
        wz_hemera_leaf_job(hemera, d->leaves.length, CHUNK, d->checked, d->chunks == 1));
}

static wezk_status pass_window(decoder *d)
{
    wezk_context *ctx = d->hemera->ctx;
    wezk_status status = check_window(d);
    if (status == WEZK_OK && d->combined)
        status = wz_writer_write(&d->out, &ctx->error, d->leaves.bytes, d->leaves.length);
    d->checked += d->leaves.count;
    d->leaves.count = d->leaves.length = d->parents.count = d->parents.length = 0;
    return status == WEZK_OK ? wz_progress(ctx, STAGE, d->checked, d->chunks) : status;
}

/* Add the `length` bytes that have been put at the end of a backlog. */
static void expect(const decoder *d, backlog *waiting, size_t length, const uint8_t *digest)
{
    size_t size = d->hemera->digest_size;
    memcpy(waiting->expected + waiting->count++ * size, digest, size);
    waiting->length += length;
}

static wezk_status walk_chunk(decoder *d, uint64_t index, const uint8_t *expected)
{
    size_t length = wz_min(d->length - index * CHUNK, CHUNK);
    uint8_t *bytes = d->leaves.bytes + d->leaves.length;
    wezk_status status = d->combined ? read_next(d, bytes, length)
                                     : read_from(d, &d->data, bytes, index * CHUNK, length);
    if (status != WEZK_OK) return status;
    expect(d, &d->leaves, length, expected);
    return d->leaves.count == d->window || index + 1 == d->chunks ? pass_window(d) : WEZK_OK;
}

static wezk_status walk(decoder *d, uint64_t start, uint64_t end, const uint8_t *expected)
{
    if (end - start == 1) return walk_chunk(d, start, expected);
    size_t size = d->hemera->digest_size;
    uint8_t pair[2 * WEZK_HEMERA_MAX_DIGEST_BYTES];
    wezk_status status = read_next(d, pair, 2 * size);
    if (status != WEZK_OK) return status;

    if (end - start == d->chunks) {
        /* The root has a flag of its own, and a wrong one is the commonest fault. */
        wz_hemera_node(d->hemera, d->computed, pair, pair + size, true);
        if (memcmp(d->computed, expected, size) != 0) return mismatch(d);
    } else {
        memcpy(d->parents.bytes + d->parents.length, pair, 2 * size);
        expect(d, &d->parents, 2 * size, expected);
    }
    uint64_t middle = wz_hemera_middle(start, end);
    status = walk(d, start, middle, pair);
    return status == WEZK_OK ? walk(d, middle, end, pair + size) : status;
}

/* Sized by the bytes that are really there, since the header is not yet to be trusted. */
static wezk_status reserve_window(decoder *d, uint64_t real_length)
{
    size_t size = d->hemera->digest_size;
    unsigned log = (unsigned)wz_min(wz_hemera_slice_log(d->hemera, d->gpu), MOST_WINDOW_LOG);
    d->window = wz_min(wz_pow2(log), wz_hemera_chunks(real_length));
    size_t parents = d->window + WEZK_HEMERA_MAX_PATH;
    d->leaves =
        (backlog){.bytes = wz_alloc(d->window, CHUNK), .expected = wz_alloc(d->window, size)};
    d->parents =
        (backlog){.bytes = wz_alloc(parents, 2 * size), .expected = wz_alloc(parents, size)};
    d->computed = wz_alloc(parents, size);
    if (d->leaves.bytes && d->leaves.expected && d->parents.bytes && d->parents.expected &&
        d->computed)
        return WEZK_OK;
    return wz_out_of_memory(&d->hemera->ctx->error, STAGE);
}

static wezk_status check_all(decoder *d, const void *root)
{
    wz_error *error = &d->hemera->ctx->error;
    if (!root) return wz_null_argument(error, "the root");
    wezk_status status = read_next(d, &d->length, sizeof d->length);
    if (status != WEZK_OK) return status;
    d->chunks = wz_hemera_chunks(d->length);
    uint64_t real_length = (d->combined ? &d->tree : &d->data)->source.length;
    if (!d->combined && d->length != real_length)
        return wz_fail(error, WEZK_ERR_INVALID,
                       "mismatch: the outboard is for %" PRIu64 " bytes, but the data has %" PRIu64,
                       d->length, real_length);

    status = wz_hemera_begin(d->hemera, &d->gpu, wz_hemera_tree_cost(STAGE, real_length));
    if (status == WEZK_OK) status = reserve_window(d, real_length);
    if (status == WEZK_OK) status = walk(d, 0, d->chunks, root);
    if (status == WEZK_ERR_FORMAT) {
        /* A fault in what was read before the bytes ran out comes first. */
        wezk_status earlier = check_window(d);
        if (earlier != WEZK_OK) status = earlier;
    }
    return wz_hemera_end(d->hemera, d->gpu, status);
}

static void close_decoder(decoder *d)
{
    wz_free(d->leaves.bytes);
    wz_free(d->leaves.expected);
    wz_free(d->parents.bytes);
    wz_free(d->parents.expected);
    wz_free(d->computed);
    wz_writer_close(&d->out);
    wz_reader_close(&d->tree);
    wz_reader_close(&d->data);
}

wezk_status wezk_hemera_decode(wezk_hemera *hemera, wezk_sink data, wezk_source stream,
                               const void *root)
{
    decoder d = {.hemera = hemera, .combined = true};
    wezk_status status = wz_hemera_open(hemera, &d.tree, stream);
    if (status == WEZK_OK)
        status = wz_writer_open(&d.out, &hemera->ctx->error, data, d.tree.access);
    if (status == WEZK_OK) status = check_all(&d, root);
    if (status == WEZK_OK) status = wz_writer_commit(&d.out, &hemera->ctx->error);
    close_decoder(&d);
    return status;
}

wezk_status wezk_hemera_check_outboard(wezk_hemera *hemera, wezk_source data, wezk_source outboard,
                                       const void *root)
{
    decoder d = {.hemera = hemera};
    wezk_status status = wz_hemera_open(hemera, &d.data, data);
    if (status == WEZK_OK) status = wz_hemera_open(hemera, &d.tree, outboard);
    if (status == WEZK_OK) status = check_all(&d, root);
    close_decoder(&d);
    return status;
}
