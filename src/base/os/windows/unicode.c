/* Windows converts only UTF-16 in its own byte order, and does not say where a text goes wrong. So
 * it is given one character at a time. */
#include "base/os/unicode.h"

#include <string.h>

#include "base/os/windows/win32.h"

bool wz_converter_open(wz_converter *converter, const char *encoding)
{
    converter->state = encoding;
    return true;
}

static uint32_t read_unit(const char *in, size_t width, bool big_endian)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < width; i++)
        unit = unit << 8 | (uint8_t)in[big_endian ? i : width - 1 - i];
    return unit;
}

size_t wz_convert(wz_converter converter, char *out, size_t *taken, const char *in, size_t length)
{
    size_t width = strstr(converter.state, "32") ? 4 : 2, written = 0;
    bool big_endian = strstr(converter.state, "BE");
    for (*taken = 0; length - *taken >= width;) {
        uint32_t unit = read_unit(in + *taken, width, big_endian);
        if (unit > 0x10ffff) break;
        /* The second half of a pair is set only for a character that has one. */
        wchar_t pair[2] = {(wchar_t)unit};
        if (unit > 0xffff) {
            pair[0] = (wchar_t)(HIGH_SURROGATE_START + ((unit - 0x10000) >> 10));
            pair[1] = (wchar_t)(LOW_SURROGATE_START + (unit & 0x3ff));
        } else if (width == 2 && IS_HIGH_SURROGATE(unit) && length - *taken >= 4) {
            pair[1] = (wchar_t)read_unit(in + *taken + 2, width, big_endian);
        }
        int bytes = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, pair, pair[1] ? 2 : 1,
                                        out + written, 4, NULL, NULL);
        if (bytes == 0) break;
        written += (size_t)bytes;
        *taken += pair[1] ? 4 : width;
    }
    return written;
}

void wz_converter_close(wz_converter converter)
{
    (void)converter;
}

bool wz_measure_utf16(size_t *bytes, size_t *units, const char *text, size_t most)
{
    for (*bytes = *units = 0; text[*bytes];) {
        const char *character = text + *bytes;
        int length = 1;
        while (length < 4 && (character[length] & 0xc0) == 0x80) length++;
        int more = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, character, length, NULL, 0);
        if (!wz_succeeded(more)) return false;
        if (*units + more > most) break;
        *bytes += length;
        *units += more;
    }
    return true;
}
