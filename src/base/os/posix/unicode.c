#include "base/os/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

bool wz_converter_open(wz_converter *converter, const char *encoding)
{
    converter->state = iconv_open("UTF-8", encoding);
    return (intptr_t)converter->state != -1;
}

size_t wz_convert(wz_converter converter, char *out, size_t *taken, const char *in, size_t length)
{
    char *next_in = (char *)in, *next_out = out;
    size_t room = 2 * length;
    iconv((iconv_t)converter.state, &next_in, &length, &next_out, &room);
    *taken = (size_t)(next_in - in);
    return (size_t)(next_out - out);
}

void wz_converter_close(wz_converter converter)
{
    iconv_close((iconv_t)converter.state);
}

bool wz_measure_utf16(size_t *bytes, size_t *units, const char *text, size_t most)
{
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    if ((intptr_t)converter == -1) return false;
    char wide[2 * WZ_MOST_UNITS], *in = (char *)text, *out = wide;
    size_t left = strlen(text), room = 2 * most;
    bool valid = iconv(converter, &in, &left, &out, &room) != (size_t)-1 || errno == E2BIG;
    iconv_close(converter);
    *bytes = (size_t)(in - text);
    *units = most - room / 2;
    return valid;
}
