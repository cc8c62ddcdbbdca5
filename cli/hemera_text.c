/* wezk hemera: hex, file names and lines of text. */
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hemera.h"

enum { MOST_BYTES = 1 << 30 }; /* in a file that is read whole */

static int hex_digit(char c)
{
    return isdigit((unsigned char)c) ? c - '0' : tolower((unsigned char)c) - 'a' + 10;
}

static bool parse_byte(uint8_t *out, const char *text)
{
    if (!isxdigit((unsigned char)text[0]) || !isxdigit((unsigned char)text[1])) return false;
    *out = (uint8_t)(16 * hex_digit(text[0]) + hex_digit(text[1]));
    return true;
}

bool hemera_parse_hex(uint8_t *out, size_t size, const char *text)
{
    if (strlen(text) != 2 * size) return false;
    for (size_t i = 0; i < size; i++)
        if (!parse_byte(&out[i], text + 2 * i)) return false;
    return true;
}

/* The text may be a secret key, so it is not repeated. */
bool hemera_hex_operand(hemera_run *run, uint8_t *out, size_t size, const char *text,
                        const char *what)
{
    if (hemera_parse_hex(out, size, text)) return true;
    size_t length = strlen(text);
    if (length == 2 * size)
        cli_fail(run->cli, "%s has a character that is not a hex digit", what);
    else
        cli_fail(run->cli, "%s must have %zu hex digits, not %zu%s", what, 2 * size, length,
                 size == run->digest_size && (length == 64 || length == 128)
                     ? "; is it for the other --profile?"
                     : "");
    return false;
}

const char *hemera_parse_number(uint64_t *value, const char *text)
{
    const char *start = text;
    for (*value = 0; isdigit((unsigned char)*text); text++) {
        uint64_t digit = (uint64_t)(*text - '0');
        if (*value > (UINT64_MAX - digit) / 10) return NULL;
        *value = 10 * *value + digit;
    }
    return text == start ? NULL : text;
}

void hemera_print_hex(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) printf("%02x", ((const uint8_t *)bytes)[i]);
}

static bool is_fragile(const char *name, size_t at)
{
    bool at_edge = at == 0 || !name[at + 1];
    return name[at] == '\n' || name[at] == '\r' || (at_edge && isspace((unsigned char)name[at]));
}

void hemera_print_name(hemera_run *run, const void *digest, const char *name, const char *suffix)
{
    bool escaped = false;
    for (size_t i = 0; name[i]; i++) escaped |= is_fragile(name, i);
    cli_hide_progress(run->cli);
    if (escaped) putchar('\\');
    if (digest) {
        hemera_print_hex(digest, run->digest_size);
        fputs("  ", stdout);
    }
    for (size_t i = 0; name[i]; i++) {
        char c = name[i];
        if (!escaped || (c != '\\' && !is_fragile(name, i)))
            putchar(c);
        else if (c == '\\' || c == '\n' || c == '\r')
            printf("\\%c", c == '\n' ? 'n' : c == '\r' ? 'r' : c);
        else
            printf("\\x%02x", (unsigned)c);
    }
    puts(suffix);
}

bool hemera_unescape(char *name)
{
    char *out = name;
    for (const char *in = name; *in; in++) {
        uint8_t byte = (uint8_t)*in;
        if (byte == '\\') {
            in++;
            if (*in == 'n' || *in == 'r')
                byte = *in == 'n' ? '\n' : '\r';
            else if (*in == 'x' && parse_byte(&byte, in + 1) && byte != 0)
                in += 2;
            else if (*in != '\\')
                return false;
        }
        *out++ = (char)byte;
    }
    *out = '\0';
    return true;
}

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

char *hemera_trim(char *text)
{
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
    text[length] = '\0';
    return text;
}

char *hemera_next_line(char **text)
{
    while (**text) {
        char *line = *text, *end = line + strcspn(line, "\r\n");
        *text = end + (*end != '\0');
        *end = '\0';
        /* Files that were joined may each have brought a byte-order mark. */
        if (strncmp(line, "\xef\xbb\xbf", 3) == 0) line += 3;
        line = hemera_trim(line);
        if (*line) return line;
    }
    return NULL;
}
