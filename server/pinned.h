/* A pinned file is held open from the server's start. Keys are read again, after a restart of the
 * prover or to take turns on a GPU, and must then be the keys whose verifying keys clients have,
 * whatever has become of their names. */
#ifndef SERVER_PINNED_H
#define SERVER_PINNED_H

#include "base/os/path.h"
#include "server/fault.h"

/* The prover inherits the descriptor, so this means the same in both processes. Zeroed, it stands
 * for no file. */
typedef struct {
    int descriptor;
    char alias[24];          /* a path that leads to the descriptor */
    char name[WZ_NAME_SIZE]; /* for messages, without its folder */
    uint64_t size;
    int64_t modified;
} pinned_file;

/* False with errno set. */
bool pinned_open(pinned_file *file, const char *path);
void pinned_close(pinned_file *file);

static inline bool pinned_exists(const pinned_file *file)
{
    return file->alias[0];
}

static inline wezk_source pinned_source(const pinned_file *file)
{
    return wezk_source_file(file->alias);
}

/* Fails if the file has been written to, which holding it open cannot prevent. */
bool pinned_check(const pinned_file *file, server_fault *fault);

/* Set the fault to the context's last error, under the file's real name. Returns false. */
bool pinned_blame(const pinned_file *file, server_fault *fault, const wezk_context *ctx);

#endif
