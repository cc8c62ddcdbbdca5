#include "base/source.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/file.h"

enum { READ_GRAIN = 2 << 20, ITEM_GRAIN = 1 << 14, PIPE_LIMIT = INT32_MAX };

static wezk_status system_error(wz_error *error)
{
    return wz_fail(error, WEZK_ERR_IO, "%s", strerror(errno));
}

static wezk_status read_memory(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                               size_t length)
{
    (void)error;
    memcpy(out, (const char *)source->state + offset, length);
    return WEZK_OK;
}

static wezk_status read_callback(const wz_source *source, wz_error *error, void *out,
                                 uint64_t offset, size_t length)
{
    const wz_reader *reader = source->state;
    if (reader->given.read(reader->given.user, out, offset, length)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_IO, "the read callback failed at byte %" PRIu64, offset);
}

/* Files are read, not mapped: one that shrinks under a mapping would kill the process. */
static wezk_status read_file(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                             size_t length)
{
    const wz_reader *reader = source->state;
    size_t got;
    if (!wz_read_at(reader->file, out, &got, reader->file_start + offset, length))
        return system_error(error);
    if (got == length) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_IO, "the file shrank while it was being read");
}

wz_source wz_source_memory(const void *data, uint64_t length)
{
    return (wz_source){.read = read_memory, .state = data, .length = length, .concurrent = true};
}

wz_source wz_source_part(const wz_source *source, uint64_t offset, uint64_t length)
{
    wz_source part = *source;
    part.start += offset;
    part.length = length;
    return part;
}

wezk_status wz_source_read(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                           size_t length)
{
    if (offset > source->length || length > source->length - offset)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "truncated: %zu bytes are needed at byte %" PRIu64
                       ", but the data ends at %" PRIu64,
                       length, source->start + offset, source->start + source->length);
    return length ? source->read(source, error, out, source->start + offset, length) : WEZK_OK;
}

typedef struct {
    const wz_source *source;
    char *out;
} copy_job;

static wezk_status copy_range(void *user, wz_error *error, size_t begin, size_t end)
{
    const copy_job *job = user;
    return wz_source_read(job->source, error, job->out + begin, begin, end - begin);
}

wezk_status wz_source_read_all(const wz_source *source, wz_error *error, wz_pool *pool, void *out)
{
    copy_job job = {source, out};
    return wz_parallel_try(source->concurrent ? pool : NULL, error, (size_t)source->length,
                           READ_GRAIN, copy_range, &job);
}

wezk_status wz_source_read_items(const wz_source *source, wz_error *error, wz_pool *pool, void *out,
                                 size_t item_bytes)
{
    size_t length = (size_t)source->length;
    if (!source->concurrent) return wz_source_read(source, error, out, 0, length);
    return wz_parallel_try(pool, error, length, ITEM_GRAIN * item_bytes, copy_range,
                           &(copy_job){source, out});
}

/* A pipe may carry a witness, so every block is wiped as it is outgrown. */
static wezk_status spool(wz_reader *reader, wz_error *error, uint64_t most)
{
    uint64_t *length = &reader->source.length;
    for (uint64_t capacity = 0; *length <= most;) {
        if (*length == capacity) {
            if (capacity > PIPE_LIMIT)
                return wz_fail(error, WEZK_ERR_IO, "over 2 GiB from a pipe; save it to a file");
            capacity = capacity ? 2 * capacity : 65536;
            void *larger = wz_alloc(capacity, 1);
            if (!larger) return wz_out_of_memory(error, "the contents of a pipe");
            if (reader->spooled) memcpy(larger, reader->spooled, *length);
            wz_free_secret(reader->spooled, *length, 1);
            reader->spooled = larger;
        }
        *length += fread((char *)reader->spooled + *length, 1, capacity - *length, reader->file);
        if (feof(reader->file)) break;
        if (ferror(reader->file) && errno != EINTR) return system_error(error);
        clearerr(reader->file);
    }
    reader->source = wz_source_memory(reader->spooled, *length);
    return WEZK_OK;
}

/* Files that the system makes up, as in /proc and /sys, claim to have 0 bytes or a page. */
static bool has_stated_size(FILE *file, uint64_t size)
{
    enum { LARGEST_PAGE = 65536 };
    if (size > LARGEST_PAGE) return true;
    uint8_t end[2];
    size_t got, last = size > 0;
    return wz_read_at(file, end, &got, size - last, sizeof end) && got == last;
}

static wezk_status open_file(wz_reader *reader, wz_error *error, const char *path, uint64_t most)
{
    if (!*path) return wz_fail(error, WEZK_ERR_ARGUMENT, "the input's path is empty");
    size_t size = strlen(path) + 1;
    reader->path = wz_alloc(size, 1);
    if (!reader->path) return wz_out_of_memory(error, "a file name");
    memcpy(reader->path, path, size);

    wz_node node;
    reader->file = wz_open_input(path);
    if (!reader->file || !wz_node_of(&node, reader->file)) return system_error(error);
    reader->access = node.access;
    if (node.type != WZ_NODE_FILE || !has_stated_size(reader->file, node.size))
        return spool(reader, error, most);
    if (!wz_tell_position(reader->file, &reader->file_start)) return system_error(error);
    reader->source = (wz_source){.read = read_file,
                                 .state = reader,
                                 .length = node.size - wz_min(reader->file_start, node.size),
                                 .concurrent = true};
    return WEZK_OK;
}

wezk_status wz_reader_open_within(wz_reader *reader, wz_error *error, wezk_source source,
                                  uint64_t most)
{
    *reader = (wz_reader){.given = source, .access = WZ_ACCESS_USUAL};
    if (source.path) return open_file(reader, error, source.path, most);
    if (source.read)
        reader->source =
            (wz_source){.read = read_callback, .state = reader, .length = source.length};
    else if (source.data || source.length == 0)
        reader->source = wz_source_memory(source.data, source.length);
    else
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the source has no path, data or callback");
    return WEZK_OK;
}

wezk_status wz_reader_open(wz_reader *reader, wz_error *error, wezk_source source)
{
    return wz_reader_open_within(reader, error, source, UINT64_MAX);
}

void wz_reader_close(wz_reader *reader)
{
    if (reader->file) fclose(reader->file);
    wz_free_secret(reader->spooled, reader->source.length, 1);
    wz_free(reader->path);
    *reader = (wz_reader){0};
}
