/* What passes between the code for every system, in this folder, and that for one system. */
#ifndef WZ_BASE_OS_INNER_H
#define WZ_BASE_OS_INNER_H

#include "base/os/path.h"

/* A byte more than a path may have, so that one which is cut short cannot be opened. */
typedef struct {
    char text[WZ_PATH_SIZE + 1];
} wz_long_path;

wz_long_path wz_folder_of(const char *path);

/* ---- Each system has its own of these. ---- */

/* Whether two names in this folder would be one file. */
bool wz_same_name(const char *folder, const char *name, const char *other);

/* Call visit for each name in a folder, . and .. too. It fails the walk by returning false. */
bool wz_visit_folder(const char *path, bool (*visit)(void *user, const char *name), void *user);

/* Remove a named draft, unless a process still has it open. */
void wz_remove_if_dead(const char *path);

#endif
