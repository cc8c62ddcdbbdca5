/* An iconv over the host's decoder, since the C library's would add 135 KB of gzipped tables. The
 * package passes its own JSON as UTF-8, so this only serves to name a UTF-16 file that was given in
 * place of a key or a witness. For that it is enough that a bad or cut character becomes U+FFFD. */
#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "../host.h"

static char little_endian, big_endian; /* Their addresses are the two converters. */

iconv_t iconv_open(const char *tocode, const char *fromcode)
{
    if (strcmp(tocode, "UTF-8") == 0 && strcmp(fromcode, "UTF-16LE") == 0) return &little_endian;
    if (strcmp(tocode, "UTF-8") == 0 && strcmp(fromcode, "UTF-16BE") == 0) return &big_endian;
    errno = EINVAL;
    return (iconv_t)-1; /* NOLINT(performance-no-int-to-ptr): POSIX's value for failure */
}

size_t iconv(iconv_t cd, char **inbuf, size_t *inbytesleft, char **outbuf, size_t *outbytesleft)
{
    size_t units = *inbytesleft / 2 < *outbytesleft / 3 ? *inbytesleft / 2 : *outbytesleft / 3;
    size_t written = host_from_utf16(*outbuf, *inbuf, units, cd == &big_endian);
    *inbuf += 2 * units;
    *inbytesleft -= 2 * units;
    *outbuf += written;
    *outbytesleft -= written;
    if (*inbytesleft == 0) return 0;
    errno = *inbytesleft == 1 ? EINVAL : E2BIG;
    return (size_t)-1;
}

int iconv_close(iconv_t cd)
{
    (void)cd;
    return 0;
}
