#include "base/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system.h"

static wezk_status file_error(const wz_writer *writer, wz_error *error)
{
    return wz_fail(error, WEZK_ERR_IO, "%s: %s", writer->given.path, strerror(errno));
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* ---- The draft: a file in the target's folder, since a rename cannot cross file systems ---- */

#if defined(__linux__) && defined(O_TMPFILE)
enum { PROC_PATH_SIZE = 32 };

/* Linking through /proc is the only way to name such a file without privileges. */
static const char *proc_path(char path[PROC_PATH_SIZE], int descriptor)
{
    snprintf(path, PROC_PATH_SIZE, "/proc/self/fd/%d", descriptor);
    return path;
}

/* A file with no name, which no kill can leave behind; or -1 where the system has none. */
static int open_unnamed(const char *target)
{
    char folder[PATH_MAX + 2], path[PROC_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(target), target);
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0 || access(proc_path(path, descriptor), F_OK) == 0) return descriptor;
    close(descriptor);
    return -1;
}

static bool link_unnamed(int descriptor, const char *name)
{
    char path[PROC_PATH_SIZE];
    return linkat(AT_FDCWD, proc_path(path, descriptor), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}
#else
static int open_unnamed(const char *target)
{
    (void)target;
    return -1;
}

static bool link_unnamed(int descriptor, const char *name)
{
    (void)descriptor, (void)name;
    return false;
}
#endif

static wezk_status adopt(wz_writer *writer, wz_error *error, int descriptor)
{
    if (descriptor < 0) return file_error(writer, error);
    writer->file = fdopen(descriptor, "wb");
    if (writer->file) return WEZK_OK;
    wezk_status status = file_error(writer, error);
    close(descriptor);
    return status;
}

static wezk_status open_draft(wz_writer *writer, wz_error *error, const char *target)
{
    unsigned long long tag;
    if (!wz_system_random(&tag, sizeof tag)) return file_error(writer, error);
    wz_text_printf(&writer->draft, "%.*s.wezk-%016llx.tmp", folder_length(target), target, tag);
    wz_text_append(&writer->target, target);
    if (writer->draft.failed || writer->target.failed)
        return wz_out_of_memory(error, "a file name");

    int descriptor = open_unnamed(target);
    if (descriptor < 0) {
        descriptor = open(writer->draft.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        writer->draft_is_named = descriptor >= 0;
    }
    /* The lock tells whoever clears away old drafts that this one is in use. */
    if (descriptor >= 0) fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK});
    return adopt(writer, error, descriptor);
}

static bool publish_draft(wz_writer *writer)
{
    if (!writer->draft_is_named) {
        /* A link cannot replace a file, so that takes a name for a moment, and a rename. */
        if (link_unnamed(fileno(writer->file), writer->target.data)) return true;
        if (!link_unnamed(fileno(writer->file), writer->draft.data)) return false;
    }
    writer->draft_is_named = rename(writer->draft.data, writer->target.data) != 0;
    return !writer->draft_is_named;
}

/* ---- Writers ---- */

/* The descriptor that a name such as /dev/stdout stands for, or -1. */
static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "/dev/stdout") == 0) return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0) return STDERR_FILENO;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0) continue;
        const char *digits = path + strlen(folders[i]);
        char *end;
        long number = strtol(digits, &end, 10);
        if (end != digits && !*end && number >= 0 && number <= INT_MAX) return (int)number;
    }
    return -1;
}

wezk_status wz_writer_open(wz_writer *writer, wz_error *error, wezk_sink sink)
{
    *writer = (wz_writer){.given = sink};
    if (!sink.path && sink.write) return WEZK_OK;
    if (!sink.path || !*sink.path)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the output has no path or callback");

    /* Such a name means "go on writing there", even when the descriptor leads to a file. */
    int descriptor = descriptor_named(sink.path);
    if (descriptor >= 0) return adopt(writer, error, fcntl(descriptor, F_DUPFD_CLOEXEC, 0));

    struct stat old;
    if (stat(sink.path, &old) != 0)
        return errno == ENOENT ? open_draft(writer, error, sink.path) : file_error(writer, error);
    if (!S_ISREG(old.st_mode)) {
        /* Renaming would replace the pipe or device itself. */
        writer->file = fopen(sink.path, "wbe");
        return writer->file ? WEZK_OK : file_error(writer, error);
    }

    /* Replace what a link points to rather than the link, and keep its permissions. */
    char target[PATH_MAX];
    if (!realpath(sink.path, target) || access(target, W_OK) != 0) return file_error(writer, error);
    wezk_status status = open_draft(writer, error, target);
    if (status == WEZK_OK) fchmod(fileno(writer->file), old.st_mode & 0777);
    return status;
}

wezk_status wz_writer_write(wz_writer *writer, wz_error *error, const void *data, size_t length)
{
    if (length == 0) return WEZK_OK;
    writer->flushed = false;
    if (writer->file)
        return fwrite(data, 1, length, writer->file) == length ? WEZK_OK
                                                               : file_error(writer, error);
    if (writer->given.write(writer->given.user, data, length)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_IO, "the write callback failed");
}

wezk_status wz_writer_flush(wz_writer *writer, wz_error *error)
{
    FILE *file = writer->file;
    if (!file || writer->flushed) return WEZK_OK;
    writer->flushed = fflush(file) == 0 && (!writer->draft.data || fsync(fileno(file)) == 0);
    return writer->flushed ? WEZK_OK : file_error(writer, error);
}

wezk_status wz_writer_commit(wz_writer *writer, wz_error *error)
{
    wezk_status status = wz_writer_flush(writer, error);
    if (status != WEZK_OK || !writer->draft.data) return status;
    return publish_draft(writer) ? WEZK_OK : file_error(writer, error);
}

void wz_writer_close(wz_writer *writer)
{
    if (writer->file) fclose(writer->file);
    if (writer->draft_is_named) unlink(writer->draft.data);
    wz_text_free(&writer->draft);
    wz_text_free(&writer->target);
    *writer = (wz_writer){0};
}

wezk_status wz_write_bytes(wz_error *error, wezk_sink sink, const void *data, size_t length)
{
    wz_writer writer;
    wezk_status status = wz_writer_open(&writer, error, sink);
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
