/* The library's way of writing a file, for a caller's own bytes. */
#include <wezk/unstable.h>

#include "base/sink.h"
#include "context/context.h"

wezk_status wezk_write(wezk_context *ctx, wezk_sink out, const void *data, size_t length)
{
    return wz_write_bytes(&ctx->error, out, data, length);
}
