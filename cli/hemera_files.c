/* wezk hemera: opening files, and reading them whole. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hemera.h"

enum { MOST_BYTES = 1 << 30 }; /* in a file that is read whole */

FILE *hemera_open(hemera_run *run, const char *path)
{
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (!file) cli_fail(run->cli, "%s: %s", path, strerror(errno));
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

bool hemera_close(hemera_run *run, FILE *file, const char *path)
{
    bool failed = ferror(file);
    if (failed) cli_fail(run->cli, "%s: %s", path, strerror(errno));
    fclose(file);
    return !failed;
}

wezk_source hemera_source(const char *path)
{
    return wezk_source_file(strcmp(path, "-") == 0 ? "/dev/stdin" : path);
}

/* The rest of a file and then a NUL, for free(); or NULL with errno set. */
static char *read_rest(FILE *file, size_t *length)
{
    char *bytes = NULL;
    *length = 0;
    for (size_t capacity = 65536; capacity <= MOST_BYTES; capacity *= 2) {
        char *larger = realloc(bytes, capacity + 1);
        if (!larger) break;
        bytes = larger;
        *length += fread(bytes + *length, 1, capacity - *length, file);
        bytes[*length] = '\0'; /* NOLINT(*.ArrayBound): fread gives no more than was asked */
        if (ferror(file) || feof(file)) return bytes;
    }
    free(bytes);
    errno = *length == MOST_BYTES ? EFBIG : ENOMEM;
    return NULL;
}

char *hemera_read_all(hemera_run *run, size_t *length, const char *path)
{
    FILE *file = hemera_open(run, path);
    if (!file) return NULL;
    char *bytes = read_rest(file, length);
    if (!bytes) cli_fail(run->cli, "%s: %s", path, strerror(errno));
    if (hemera_close(run, file, path)) return bytes;
    free(bytes);
    return NULL;
}

/* UTF-16 of either byte order as UTF-8, for free(). Windows PowerShell saves output that way. */
static char *from_utf16(const uint8_t *in, size_t *length)
{
    size_t units = *length / 2, high = in[0] == 0xff;
    char *text = malloc(3 * units + 1); /* NOLINT(*.TaintedAlloc): bounded by MOST_BYTES */
    *length = 0;
    for (size_t i = 1; text && i < units; i++) {
        uint32_t c = (uint32_t)in[2 * i + high] << 8 | in[2 * i + !high];
        if (c >> 10 == 0xd800 >> 10 && ++i < units)
            c = 0x10000 + ((c & 0x3ff) << 10 | (in[2 * i + high] & 3U) << 8 | in[2 * i + !high]);
        unsigned more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
        text[(*length)++] = (char)((more ? 0xff80U >> more : 0) | c >> 6 * more);
        while (more-- > 0) text[(*length)++] = (char)(0x80 | (c >> 6 * more & 0x3f));
    }
    if (text) text[*length] = '\0';
    return text;
}

char *hemera_read_text(hemera_run *run, const char *path)
{
    size_t length;
    char *text = hemera_read_all(run, &length, path);
    if (text && (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)) {
        char *wide = text;
        text = from_utf16((const uint8_t *)wide, &length);
        free(wide);
        if (!text) cli_fail(run->cli, "%s: out of memory", path);
    }
    if (!text || strlen(text) == length) return text;
    cli_fail(run->cli, "%s: not a text file", path);
    free(text);
    return NULL;
}
