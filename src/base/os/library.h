/* Shared libraries that other code has loaded. */
#ifndef WZ_BASE_OS_LIBRARY_H
#define WZ_BASE_OS_LIBRARY_H

/* Cast it to its real type. */
typedef void (*wz_function)(void);

/* A function of a library that is in the process already, or NULL. This loads nothing, so the
 * function lasts only as long as its loader keeps the library. */
wz_function wz_loaded_function(const char *library, const char *name);

#endif
