/* Opening files, for fclose. None is passed on to a child program, and none takes the place of a
 * closed standard stream, where it would collect the program's messages.
 *
 * /dev/stdin, and an output such as /dev/fd/5, mean "go on where that stream is", even in a file.
 * Windows has the names of the three standard streams too, and no /dev/fd.
 */
#ifndef WZ_BASE_OS_FILE_H
#define WZ_BASE_OS_FILE_H

#include "base/os/path.h"

/* It has no buffer, in which a secret could be left behind. */
FILE *wz_open_input(const char *path);

/* Read up to `length` bytes at `offset`, from any thread and without moving the file's position.
 * `*got` is short only at the end of the file. */
bool wz_read_at(FILE *file, void *out, size_t *got, uint64_t offset, size_t length);

/* These fail for a pipe or terminal. */
bool wz_tell_position(FILE *file, uint64_t *position);
bool wz_set_position(FILE *file, uint64_t position);

/* Whether an output there must be written in place, since no file can be renamed over it. */
bool wz_is_stream(const char *path);

/* Open such an output. Unless `wait`, a named pipe that nobody reads yet gives errno EAGAIN. */
FILE *wz_open_stream(const char *path, bool wait);

bool wz_is_terminal(FILE *file);

/* The variable that names the folder for temporary files. */
#ifdef _WIN32
#define WZ_TEMPORARY_VARIABLE "TMP"
#else
#define WZ_TEMPORARY_VARIABLE "TMPDIR"
#endif

/* That folder, or else the system's. */
const char *wz_temporary_folder(void);

/* Make an empty file there that only its owner may read, for the caller to remove. */
FILE *wz_open_temporary(char path[WZ_PATH_SIZE]);

#endif
