/* What JavaScript provides, and how the module names what it offers in return. */
#ifndef WEZK_WEB_HOST_H
#define WEZK_WEB_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) web_##name
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name
#else /* for the linter */
#define EXPORT(name) web_##name
#define IMPORT(name) host_##name
#endif

/* A source or a sink is the host's number for an open file. Lengths that may pass 4 GiB are
 * doubles. */
double IMPORT(length)(void *source);
bool IMPORT(read)(void *source, void *out, double offset, size_t length);

bool IMPORT(write)(void *sink, const void *data, size_t length);

/* As in wezk_crew. */
void IMPORT(send)(void *user, uint32_t member, const void *request, size_t length);
double IMPORT(receive)(void *user, uint32_t member, void *reply);

bool IMPORT(progress)(double done, double total);
void IMPORT(log)(void *user, const char *line);
void IMPORT(print)(void *user, const char *line); /* of a circuit's log() */

/* Hand back an array, for an export that has more to return than a status. */
void IMPORT(result)(const void *data, size_t length);

/* Write `units` of UTF-16 as UTF-8, in at most three bytes each, and return how many bytes. */
size_t IMPORT(from_utf16)(char *out, const char *in, size_t units, bool big_endian);

#endif
