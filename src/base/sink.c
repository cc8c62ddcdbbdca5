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

/* Create an empty file in the target's folder, since a rename cannot cross file systems. */
static wezk_status open_temporary(wz_writer *writer, wz_error *error, const char *target)
{
    unsigned long long tag;
    if (!wz_system_random(&tag, sizeof tag)) return file_error(writer, error);
    const char *slash = strrchr(target, '/');
    wz_text name = {0};
    wz_text_printf(&name, "%.*s.wezk-%016llx.tmp", slash ? (int)(slash + 1 - target) : 0, target,
                   tag);
    wz_text_append(&writer->target, target);

    wezk_status status = WEZK_OK;
    if (name.failed || writer->target.failed) {
        status = wz_out_of_memory(error, "a file name");
    } else {
        writer->file = fopen(name.data, "wbxe");
        if (!writer->file) status = file_error(writer, error);
    }
    if (status == WEZK_OK)
        writer->temporary = name;
    else
        wz_text_free(&name);
    return status;
}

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

/* Such a name means "go on writing there", even when the descriptor leads to a file. */
static wezk_status open_descriptor(wz_writer *writer, wz_error *error, int descriptor)
{
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) return file_error(writer, error);
    writer->file = fdopen(copy, "wb");
    if (writer->file) return WEZK_OK;
    wezk_status status = file_error(writer, error);
    close(copy);
    return status;
}

wezk_status wz_writer_open(wz_writer *writer, wz_error *error, wezk_sink sink)
{
    *writer = (wz_writer){.given = sink};
    if (!sink.path && sink.write) return WEZK_OK;
    if (!sink.path || !*sink.path)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the output has no path or callback");

    int descriptor = descriptor_named(sink.path);
    if (descriptor >= 0) return open_descriptor(writer, error, descriptor);

    struct stat old;
    if (stat(sink.path, &old) != 0)
        return errno == ENOENT ? open_temporary(writer, error, sink.path)
                               : file_error(writer, error);
    if (!S_ISREG(old.st_mode)) {
        /* Renaming would replace the pipe or device itself. */
        writer->file = fopen(sink.path, "wbe");
        return writer->file ? WEZK_OK : file_error(writer, error);
    }

    /* Replace what a link points to rather than the link, and keep its permissions. */
    char target[PATH_MAX];
    if (!realpath(sink.path, target) || access(target, W_OK) != 0) return file_error(writer, error);
    wezk_status status = open_temporary(writer, error, target);
    if (status == WEZK_OK) fchmod(fileno(writer->file), old.st_mode & 0777);
    return status;
}

wezk_status wz_writer_write(wz_writer *writer, wz_error *error, const void *data, size_t length)
{
    if (length == 0) return WEZK_OK;
    if (writer->file)
        return fwrite(data, 1, length, writer->file) == length ? WEZK_OK
                                                               : file_error(writer, error);
    if (writer->given.write(writer->given.user, data, length)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_IO, "the write callback failed");
}

wezk_status wz_writer_flush(wz_writer *writer, wz_error *error)
{
    FILE *file = writer->file;
    if (!file) return WEZK_OK;
    writer->file = NULL;
    bool written = fflush(file) == 0 && (!writer->temporary.data || fsync(fileno(file)) == 0);
    wezk_status status = written ? WEZK_OK : file_error(writer, error);
    if (fclose(file) != 0 && status == WEZK_OK) status = file_error(writer, error);
    return status;
}

wezk_status wz_writer_commit(wz_writer *writer, wz_error *error)
{
    wezk_status status = wz_writer_flush(writer, error);
    if (status != WEZK_OK || !writer->temporary.data) return status;
    if (rename(writer->temporary.data, writer->target.data) != 0) return file_error(writer, error);
    wz_text_free(&writer->temporary);
    return WEZK_OK;
}

void wz_writer_close(wz_writer *writer)
{
    if (writer->file) fclose(writer->file);
    if (writer->temporary.data) unlink(writer->temporary.data);
    wz_text_free(&writer->temporary);
    wz_text_free(&writer->target);
    writer->file = NULL;
}

wezk_status wz_write_text(wz_error *error, wezk_sink sink, const wz_text *text)
{
    if (text->failed) return wz_out_of_memory(error, "the output text");
    wz_writer writer;
    wezk_status status = wz_writer_open(&writer, error, sink);
    if (status == WEZK_OK) status = wz_writer_write(&writer, error, text->data, text->length);
    if (status == WEZK_OK) status = wz_writer_commit(&writer, error);
    wz_writer_close(&writer);
    return status;
}
