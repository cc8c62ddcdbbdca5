/* Writing an outboard or a combined stream: the length, then the tree, each parent first.
 *
 * Parents come before the data that they cover, so a stream needs the data twice. If it changed in
 * between, the stream would not decode; a checksum of each reading shows that. */
#include <stdatomic.h>

#include "base/memory.h"
#include "base/sink.h"
#include "hemera/tree/tree.h"

enum { CHUNK = WEZK_HEMERA_CHUNK_BYTES, BUFFER = 1 << 20 };

/* The state of a source that adds what is read through it to a checksum. */
typedef struct {
    wz_source inner;
    _Atomic uint64_t checksum;
} watch;

/* Each 4-byte word counts with a weight that its offset gives, so reads may come in any order and
 * from any thread. They start at multiples of 4, as a GPU's copies must. */
static wezk_status read_watched(const wz_source *source, wz_error *error, void *out,
                                uint64_t offset, size_t length)
{
    watch *w = (watch *)source->state;
    uint8_t piece[16 * CHUNK]; /* `out` may be device memory, which is slow to read back. */
    uint64_t sum = 0;
    for (size_t done = 0; done < length; done += sizeof piece) {
        size_t step = (size_t)wz_min(length - done, sizeof piece);
        wezk_status status = wz_source_read(&w->inner, error, piece, offset + done, step);
        if (status != WEZK_OK) return status;
        memcpy((uint8_t *)out + done, piece, step);
        memset(piece + step, 0, -step % 4);
        for (size_t at = 0; at < step; at += 4) {
            uint64_t mixed = (offset + done + at + 1) * 0x9e3779b97f4a7c15;
            sum += wz_load32(piece + at) * ((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9 | 1);
        }
    }
    w->checksum += sum;
    return WEZK_OK;
}

typedef struct {
    wezk_context *ctx;
    wezk_hemera_tree *tree;
    wz_reader data;
    watch watch;
    bool with_chunks;
    wz_writer out;
    uint8_t *buffer;
    size_t used;
} encoder;

static void append(encoder *e, const void *bytes, size_t length)
{
    memcpy(e->buffer + e->used, bytes, length);
    e->used += length;
}

static wezk_status flush(encoder *e, uint64_t chunks_done)
{
    wezk_status status = wz_writer_write(&e->out, &e->ctx->error, e->buffer, e->used);
    e->used = 0;
    if (status != WEZK_OK || !e->with_chunks) return status;
    return wz_progress(e->ctx, "the stream", chunks_done, e->tree->chunks);
}

static wezk_status append_chunk(encoder *e, uint64_t index)
{
    size_t length = wz_min(e->tree->length - index * CHUNK, CHUNK);
    wezk_status status =
        wz_source_read(&e->data.source, &e->ctx->error, e->buffer + e->used, index * CHUNK, length);
    if (status != WEZK_OK) wz_error_prefix(&e->ctx->error, e->data.path);
    e->used += length;
    return status;
}

static wezk_status write_span(encoder *e, uint64_t start, uint64_t end)
{
    wezk_status status = e->used + CHUNK > BUFFER ? flush(e, start) : WEZK_OK;
    if (status != WEZK_OK) return status;
    if (end - start == 1) return e->with_chunks ? append_chunk(e, start) : WEZK_OK;

    uint64_t middle = wz_hemera_middle(start, end);
    size_t size = e->tree->hemera->digest_size;
    append(e, wz_hemera_tree_digest(e->tree, start, middle), size);
    append(e, wz_hemera_tree_digest(e->tree, middle, end), size);
    status = write_span(e, start, middle);
    return status == WEZK_OK ? write_span(e, middle, end) : status;
}

/* Build the tree, and write it with the data if that is wanted. */
static wezk_status write_tree(encoder *e, wezk_hemera *hemera)
{
    e->watch.inner = e->data.source;
    if (e->with_chunks && (e->data.given.path || e->data.given.read))
        e->data.source = (wz_source){.read = read_watched,
                                     .state = &e->watch,
                                     .length = e->watch.inner.length,
                                     .concurrent = e->watch.inner.concurrent};
    wezk_status status = wz_hemera_tree_read(hemera, &e->tree, &e->data);
    uint64_t hashed = atomic_exchange(&e->watch.checksum, 0);
    if (status != WEZK_OK) return status;

    e->buffer = wz_alloc(BUFFER, 1);
    if (!e->buffer) return wz_out_of_memory(&e->ctx->error, "the stream");
    append(e, &e->tree->length, sizeof e->tree->length);
    status = write_span(e, 0, e->tree->chunks);
    if (status == WEZK_OK && e->watch.checksum != hashed) {
        status = wz_fail(&e->ctx->error, WEZK_ERR_IO, "it changed while it was being read");
        wz_error_prefix(&e->ctx->error, e->data.path);
    }
    if (status == WEZK_OK) status = flush(e, e->tree->chunks);
    return status == WEZK_OK ? wz_writer_commit(&e->out, &e->ctx->error) : status;
}

static wezk_status encode(wezk_hemera *hemera, void *root, wezk_sink out, wezk_source data,
                          bool with_chunks)
{
    encoder e = {.ctx = hemera->ctx, .with_chunks = with_chunks};
    wezk_status status = wz_hemera_open(hemera, &e.data, data);
    if (status == WEZK_OK) status = wz_writer_open(&e.out, &e.ctx->error, out, e.data.access);
    if (status == WEZK_OK) status = write_tree(&e, hemera);
    if (status == WEZK_OK)
        memcpy(root, wz_hemera_tree_digest(e.tree, 0, e.tree->chunks), hemera->digest_size);
    wz_free(e.buffer);
    wezk_hemera_tree_destroy(e.tree);
    wz_writer_close(&e.out);
    wz_reader_close(&e.data);
    return status;
}

wezk_status wezk_hemera_outboard(wezk_hemera *hemera, void *root, wezk_sink outboard,
                                 wezk_source data)
{
    return encode(hemera, root, outboard, data, false);
}

wezk_status wezk_hemera_encode(wezk_hemera *hemera, void *root, wezk_sink stream, wezk_source data)
{
    return encode(hemera, root, stream, data, true);
}
