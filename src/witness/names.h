/* A module knows its input signals only by hashes of their names. */
#ifndef WZ_WITNESS_NAMES_H
#define WZ_WITNESS_NAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WZ_FOUND_NAME = 64 };

uint64_t wz_name_hash(const char *name, size_t length);

/* Find what follows the first `length` characters of `prefix` in the name that has this hash, if
 * that is at most six characters, or a few common words. It takes some tens of milliseconds, and
 * is wrong with a chance below 2^-26. */
bool wz_find_name(char rest[WZ_FOUND_NAME], uint64_t hash, const char *prefix, size_t length);

#endif
