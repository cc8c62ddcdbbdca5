#include "base/sink.h"

#include <errno.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/file.h"
#include "base/os/system.h"
#include "base/os/thread.h"

static wezk_status check(const wz_writer *writer, wz_error *error, bool done)
{
    if (done) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_IO, "%s: %s", writer->given.path, strerror(errno));
}

wezk_status wz_writer_open(wz_writer *writer, wz_error *error, wezk_sink sink, wz_access access)
{
    *writer = (wz_writer){.given = sink};
    if (!sink.path && sink.write) return WEZK_OK;
    if (!sink.path || !*sink.path)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the output has no path or callback");
    FILE *file = NULL;
    if (wz_is_stream(sink.path))
        file = writer->stream = wz_open_stream(sink.path, true);
    else if (wz_draft_open(&writer->draft, sink.path, access))
        file = writer->draft.file;
    /* A buffer would be freed with the secret still in it. */
    if (file && access.mode == 0) setvbuf(file, NULL, _IONBF, 0);
    return check(writer, error, file);
}

wezk_status wz_writer_write(wz_writer *writer, wz_error *error, const void *data, size_t length)
{
    if (length == 0) return WEZK_OK;
    if (writer->copy && writer->written < writer->kept)
        memcpy(writer->copy + writer->written, data,
               wz_min(length, writer->kept - writer->written));
    writer->written += length;
    FILE *file = writer->stream ? writer->stream : writer->draft.file;
    if (file) return check(writer, error, fwrite(data, 1, length, file) == length);
    if (writer->given.write(writer->given.user, data, length)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_IO, "the write callback failed");
}

wezk_status wz_writer_keep(wz_writer *writer, wz_error *error, uint64_t length)
{
    writer->kept = length;
    if (writer->draft.file) return WEZK_OK;
    if (length > INT32_MAX)
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "this output is read again, so over 2 GiB of it must go to a file");
    writer->copy = wz_alloc(length, 1);
    return writer->copy ? WEZK_OK : wz_out_of_memory(error, "a copy of the output");
}

static wezk_status read_draft(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                              size_t length)
{
    const wz_writer *writer = source->state;
    size_t got;
    bool done = wz_read_at(writer->draft.file, out, &got, offset, length);
    if (done && got < length) errno = EIO;
    return check(writer, error, done && got == length);
}

wezk_status wz_writer_reread(wz_writer *writer, wz_error *error, wz_source *source)
{
    *source = wz_source_memory(writer->copy, writer->kept);
    if (writer->copy) return WEZK_OK;
    source->read = read_draft;
    source->state = writer;
    return check(writer, error, fflush(writer->draft.file) == 0);
}

static wezk_status flush(wz_writer *writer, wz_error *error)
{
    if (writer->stream) return check(writer, error, fflush(writer->stream) == 0);
    return check(writer, error, !writer->draft.file || wz_draft_sync(&writer->draft));
}

static wezk_status publish(wz_writer *writer, wz_error *error)
{
    return check(writer, error, !writer->draft.file || wz_draft_publish(&writer->draft));
}

wezk_status wz_writer_commit(wz_writer *writer, wz_error *error)
{
    wezk_status status = flush(writer, error);
    return status == WEZK_OK ? publish(writer, error) : status;
}

void wz_writer_close(wz_writer *writer)
{
    if (writer->stream) fclose(writer->stream);
    writer->stream = NULL;
    wz_free(writer->copy);
    writer->copy = NULL;
    wz_draft_close(&writer->draft);
}

wezk_status wz_write_bytes(wz_error *error, wezk_sink sink, const void *data, size_t length)
{
    wz_writer writer;
    wezk_status status = wz_writer_open(&writer, error, sink, WZ_ACCESS_USUAL);
    if (status == WEZK_OK) status = wz_writer_write(&writer, error, data, length);
    if (status == WEZK_OK) status = wz_writer_commit(&writer, error);
    wz_writer_close(&writer);
    return status;
}

wezk_status wz_write_text(wz_error *error, wezk_sink sink, const wz_text *text)
{
    if (text->failed) return wz_out_of_memory(error, "the output text");
    return wz_write_bytes(error, sink, text->data, text->length);
}

/* ---- Two outputs that belong together ---- */

typedef struct {
    wz_error *error;
    wezk_status status;
    const wz_content *contents;
    wz_writer writers[2];
    bool in_one_place;
    bool unserved[2]; /* a stream that has not been written yet */
} pair_job;

static void put(pair_job *job, wz_writer *writer, int which)
{
    const wz_content *content = &job->contents[which];
    if (job->status == WEZK_OK)
        job->status = wz_writer_write(writer, job->error, content->data, content->length);
    if (job->status == WEZK_OK) job->status = flush(writer, job->error);
}

/* Each is closed before the next is opened, since its reader may be waiting for its end. */
static void serve_stream(pair_job *job, int which)
{
    wz_writer *writer = &job->writers[which];
    bool alone = job->in_one_place || !job->unserved[!which];
    writer->given = job->contents[which].sink;
    writer->stream = wz_open_stream(writer->given.path, alone);
    if (!writer->stream && !alone && errno == EAGAIN) {
        wz_sleep(0.002);
        return;
    }
    job->status = check(writer, job->error, writer->stream);
    for (int i = which; i <= (job->in_one_place ? 1 : which); i++) {
        put(job, writer, i);
        job->unserved[i] = false;
    }
    wz_writer_close(writer);
}

static void publish_both(void *argument)
{
    pair_job *job = argument;
    for (int i = 0; i < 2 && job->status == WEZK_OK; i++)
        job->status = publish(&job->writers[i], job->error);
}

wezk_status wz_write_pair(wz_error *error, const wz_content pair[2])
{
    const char *paths[] = {pair[0].sink.path, pair[1].sink.path};
    pair_job job = {.error = error, .contents = pair};
    job.in_one_place = paths[0] && paths[1] && *paths[0] && wz_same_place(paths[0], paths[1]);
    for (int i = 0; i < 2; i++) job.unserved[i] = paths[i] && wz_is_stream(paths[i]);
    if (job.in_one_place && !(job.unserved[0] && job.unserved[1]))
        return wz_fail(error, WEZK_ERR_ARGUMENT, "%s: it is named for both outputs", paths[0]);

    /* What cannot be taken back comes last: opening files, filling them, streams, and naming. */
    for (int i = 0; i < 2 && job.status == WEZK_OK; i++)
        if (!job.unserved[i])
            job.status = wz_writer_open(&job.writers[i], error, pair[i].sink, WZ_ACCESS_USUAL);
    for (int i = 0; i < 2; i++)
        if (!job.unserved[i]) put(&job, &job.writers[i], i);
    for (int i = 0; job.status == WEZK_OK && (job.unserved[0] || job.unserved[1]); i = !i)
        if (job.unserved[i]) serve_stream(&job, i);
    wz_run_uninterrupted(publish_both, &job);

    for (int i = 0; i < 2; i++) wz_writer_close(&job.writers[i]);
    return job.status;
}
