/* Small files in the user's cache folder, which anyone may delete or damage at any time.
 *
 * The folder is WEZK_CACHE_DIR, or else wezk/ in XDG_CACHE_HOME or in ~/.cache (~/Library/Caches on
 * macOS), or on Windows in LOCALAPPDATA. There is none if WEZK_CACHE_DIR is empty, nor under
 * WebAssembly. Only regular files that the user owns are read or replaced, so a folder that others
 * can write is safe too. */
#ifndef WZ_BASE_OS_CACHE_H
#define WZ_BASE_OS_CACHE_H

#include <stddef.h>

/* Read at most `capacity` bytes of a file. Returns how many, which is 0 after any failure. */
size_t wz_cache_read(void *out, size_t capacity, const char *name);

/* Write a file whole, or else leave it as it was. */
void wz_cache_write(const char *name, const void *data, size_t length);

#endif
