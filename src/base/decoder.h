/* Text as UTF-8, from a source in the encoding that its byte-order mark names. Without a mark the
 * bytes pass as they are. */
#ifndef WZ_BASE_DECODER_H
#define WZ_BASE_DECODER_H

#include "base/os/unicode.h"
#include "base/source.h"

enum { WZ_DECODED_BYTES = 16384 };

typedef struct {
    wz_source rest;
    const char *encoding; /* NULL for UTF-8 */
    wz_converter converter;
    char piece[WZ_DECODED_BYTES];
    size_t length; /* of the piece */
} wz_decoder;

/* Close it after a failure too. */
wezk_status wz_decoder_open(wz_decoder *decoder, wz_error *error, const wz_source *source);

/* Decode the next piece, which is empty at the end. */
wezk_status wz_decoder_next(wz_decoder *decoder, wz_error *error);

/* Wipes the piece, since the text may be secret. */
void wz_decoder_close(wz_decoder *decoder);

#endif
