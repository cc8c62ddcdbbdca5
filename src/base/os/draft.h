/* A draft is a file that gets its name, and replaces any older one, only once it is whole. Until
 * then it has no name, or where the file system insists on one, .wezk-*.tmp in the same folder. */
#ifndef WZ_BASE_OS_DRAFT_H
#define WZ_BASE_OS_DRAFT_H

#include "base/os/path.h"

typedef struct {
    FILE *file; /* once it is flushed, wz_read_at reads it too */
    bool is_named;
    char target[WZ_PATH_SIZE], name[WZ_PATH_SIZE + WZ_NAME_SIZE];
} wz_draft;

/* Start the draft of `path`, or of what it links to. It is no more open than `limit`, nor than the
 * file that it will replace. Close it after a failure too. */
bool wz_draft_open(wz_draft *draft, const char *path, wz_access limit);

/* Get everything onto the disk, so that only the naming is left to fail. */
bool wz_draft_sync(wz_draft *draft);

bool wz_draft_publish(wz_draft *draft);

/* Discards the draft unless it was published. Also right for a zeroed one. */
void wz_draft_close(wz_draft *draft);

/* Remove the named drafts that killed processes have left in a folder. */
void wz_clear_dead_drafts(const char *folder);

/* The path of a file in `folder` that the call above removes; `tag` tells such files apart. */
void wz_disposable_path(char path[WZ_PATH_SIZE + WZ_NAME_SIZE], const char *folder, uint64_t tag);

#endif
