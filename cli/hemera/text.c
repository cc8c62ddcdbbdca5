/* wezk hemera: hex, file names and lines of text. */
#include <ctype.h>
#include <string.h>

#include "cli/hemera/hemera.h"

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

void hemera_print_hex(FILE *out, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) fprintf(out, "%02x", ((const uint8_t *)bytes)[i]);
}

static bool is_fragile(const char *name, size_t at)
{
    bool at_edge = at == 0 || !name[at + 1];
    return name[at] == '\n' || name[at] == '\r' || (at_edge && isspace((unsigned char)name[at]));
}

void hemera_print_name(hemera_run *run, FILE *out, const void *digest, const char *name,
                       const char *suffix)
{
    bool escaped = false;
    for (size_t i = 0; name[i]; i++) escaped |= is_fragile(name, i);
    cli_hide_progress(run->cli);
    if (escaped) fputc('\\', out);
    if (digest) {
        hemera_print_hex(out, digest, run->digest_size);
        fputs("  ", out);
    }
    for (size_t i = 0; name[i]; i++) {
        char c = name[i];
        if (!escaped || (c != '\\' && !is_fragile(name, i)))
            fputc(c, out);
        else if (c == '\\' || c == '\n' || c == '\r')
            fprintf(out, "\\%c", c == '\n' ? 'n' : c == '\r' ? 'r' : c);
        else
            fprintf(out, "\\x%02x", (unsigned)c);
    }
    fprintf(out, "%s\n", suffix);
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

char *hemera_trim(char *text)
{
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
    text[length] = '\0';
    return text;
}

char *hemera_next_line(char **text, size_t *number)
{
    while (**text) {
        char *line = *text, *end = line + strcspn(line, "\r\n");
        *text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        ++*number;
        *end = '\0';
        /* Files that were joined may each have brought a byte-order mark. */
        if (strncmp(line, "\xef\xbb\xbf", 3) == 0) line += 3;
        line = hemera_trim(line);
        if (*line) return line;
    }
    return NULL;
}
