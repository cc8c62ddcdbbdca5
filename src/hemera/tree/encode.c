/* Writing an outboard or a combined stream: the length, then the tree, each parent first. */
#include "base/memory.h"
#include "base/sink.h"
#include "hemera/tree/tree.h"

enum { CHUNK = WEZK_HEMERA_CHUNK_BYTES, BUFFER = 1 << 20 };

typedef struct {
    wezk_context *ctx;
    wezk_hemera_tree *tree;
    wz_reader data;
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

static wezk_status write_tree(encoder *e)
{
    e->buffer = wz_alloc(BUFFER, 1);
    if (!e->buffer) return wz_out_of_memory(&e->ctx->error, "the stream");
    append(e, &e->tree->length, sizeof e->tree->length);
    wezk_status status = write_span(e, 0, e->tree->chunks);
    if (status == WEZK_OK) status = flush(e, e->tree->chunks);
    return status == WEZK_OK ? wz_writer_commit(&e->out, &e->ctx->error) : status;
}

static wezk_status encode(wezk_hemera *hemera, void *root, wezk_sink out, wezk_source data,
                          bool with_chunks)
{
    encoder e = {.ctx = hemera->ctx, .with_chunks = with_chunks};
    wezk_status status = wz_hemera_open(hemera, &e.data, data);
    if (status == WEZK_OK) status = wz_writer_open(&e.out, &e.ctx->error, out, e.data.access);
    if (status == WEZK_OK) status = wz_hemera_tree_read(hemera, &e.tree, &e.data);
    if (status == WEZK_OK) status = write_tree(&e);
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
