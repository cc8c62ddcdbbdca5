/* A module's exports are the public interface, flattened to numbers and addresses. An instance
 * has one context, and runs one call at a time. */
#ifndef WEZK_WEB_EXPORTS_H
#define WEZK_WEB_EXPORTS_H

#include <wezk/unstable.h>
#include <wezk/wezk.h>

#include "host.h"

/* Only JavaScript calls the exports. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

extern wezk_context *ctx;

wezk_source from_host(void *source);
wezk_sink to_host(void *sink);

#endif
