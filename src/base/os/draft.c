/* The names of drafts. */
#include "base/os/draft.h"

#include <inttypes.h>
#include <string.h>

#include "base/os/inner.h"

#define PREFIX ".wezk-"
#define SUFFIX ".tmp"

void wz_disposable_path(char path[WZ_PATH_SIZE + WZ_NAME_SIZE], const char *folder, uint64_t tag)
{
    snprintf(path, WZ_PATH_SIZE + WZ_NAME_SIZE, "%s/" PREFIX "%016" PRIx64 SUFFIX, folder, tag);
}

static bool is_disposable(const char *name, const void *unused)
{
    (void)unused;
    size_t stem = strlen(PREFIX) + 16;
    return strncmp(name, PREFIX, strlen(PREFIX)) == 0 && strlen(name) > stem &&
           strcmp(name + stem, SUFFIX) == 0;
}

void wz_clear_dead_drafts(const char *folder)
{
    wz_listing drafts;
    if (!wz_list_folder(&drafts, folder, is_disposable, NULL)) return;
    for (size_t i = 0; i < drafts.count; i++) {
        char path[WZ_PATH_SIZE + WZ_NAME_SIZE];
        snprintf(path, sizeof path, "%s/%s", folder, drafts.names[i]);
        wz_remove_if_dead(path);
    }
    wz_listing_free(&drafts);
}
