/* What the module sets up or replaces in the libraries below wezk. */
#include <errno.h>
#include <iconv.h>
#include <unistd.h>

#include <jansson.h>

/* Jansson seeds its hash tables from /dev/urandom, or else from the clock. With a seed that could
 * be guessed, a proof's sender could choose names that collide. */
__attribute__((constructor)) static void seed_jansson(void)
{
    size_t seed;
    if (getentropy(&seed, sizeof seed) == 0) json_object_seed(seed);
}

/* An iconv that knows no encodings. The package passes the library only UTF-8, which needs no
 * conversion, and the C library's iconv would bring tables that weigh over 100 KB. */
iconv_t iconv_open(const char *tocode, const char *fromcode)
{
    (void)tocode, (void)fromcode;
    errno = EINVAL;
    return (iconv_t)-1; /* NOLINT(performance-no-int-to-ptr): POSIX's value for failure */
}

size_t iconv(iconv_t cd, char **inbuf, size_t *inbytesleft, char **outbuf, size_t *outbytesleft)
{
    (void)cd, (void)inbuf, (void)inbytesleft, (void)outbuf, (void)outbytesleft;
    errno = EBADF;
    return (size_t)-1;
}

int iconv_close(iconv_t cd)
{
    (void)cd;
    errno = EBADF;
    return -1;
}
