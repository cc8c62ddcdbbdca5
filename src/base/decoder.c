#include "base/decoder.h"

#include "base/bits.h"
#include "base/memory.h"

static void skip(wz_decoder *decoder, size_t length)
{
    decoder->rest = wz_source_part(&decoder->rest, length, decoder->rest.length - length);
}

static wezk_status start_converter(wz_decoder *decoder, wz_error *error, const char *encoding)
{
    if (!wz_converter_open(&decoder->converter, encoding))
        return wz_fail(error, WEZK_ERR_FORMAT, "it is %s, which this system cannot convert",
                       encoding);
    decoder->encoding = encoding;
    return WEZK_OK;
}

wezk_status wz_decoder_open(wz_decoder *decoder, wz_error *error, const wz_source *source)
{
    static const struct {
        const char *bytes;
        size_t length;
        const char *encoding;
    } marks[] = {
        {"\xef\xbb\xbf", 3, NULL},       {"\xff\xfe\0\0", 4, "UTF-32LE"},
        {"\0\0\xfe\xff", 4, "UTF-32BE"}, {"\xff\xfe", 2, "UTF-16LE"},
        {"\xfe\xff", 2, "UTF-16BE"},
    };
    *decoder = (wz_decoder){.rest = *source};
    char start[4];
    size_t length = (size_t)wz_min(source->length, sizeof start);
    wezk_status status = wz_source_read(source, error, start, 0, length);
    for (size_t i = 0; i < WZ_COUNT(marks) && status == WEZK_OK; i++) {
        if (length < marks[i].length || memcmp(start, marks[i].bytes, marks[i].length) != 0)
            continue;
        skip(decoder, marks[i].length);
        return marks[i].encoding ? start_converter(decoder, error, marks[i].encoding) : WEZK_OK;
    }
    return status;
}

/* It stops before a character that is cut off or wrong. If that is the first, it is wrong. */
static wezk_status convert(wz_decoder *decoder, wz_error *error)
{
    char raw[WZ_DECODED_BYTES / 2];
    size_t length = (size_t)wz_min(decoder->rest.length, sizeof raw), taken = 0;
    wezk_status status = wz_source_read(&decoder->rest, error, raw, 0, length);
    decoder->length =
        status == WEZK_OK ? wz_convert(decoder->converter, decoder->piece, &taken, raw, length) : 0;
    wz_wipe(raw, sizeof raw);
    skip(decoder, taken);
    if (status != WEZK_OK || taken > 0 || length == 0) return status;
    return wz_fail(error, WEZK_ERR_FORMAT, "it is marked as %s, but is not that at byte %llu",
                   decoder->encoding, (unsigned long long)decoder->rest.start);
}

wezk_status wz_decoder_next(wz_decoder *decoder, wz_error *error)
{
    if (decoder->encoding) return convert(decoder, error);
    decoder->length = (size_t)wz_min(decoder->rest.length, sizeof decoder->piece);
    wezk_status status = wz_source_read(&decoder->rest, error, decoder->piece, 0, decoder->length);
    skip(decoder, decoder->length);
    return status;
}

void wz_decoder_close(wz_decoder *decoder)
{
    if (decoder->encoding) wz_converter_close(decoder->converter);
    wz_wipe(decoder, sizeof *decoder);
}
