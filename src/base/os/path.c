#include "base/os/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/inner.h"

wz_long_path wz_folder_of(const char *path)
{
    wz_long_path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(wz_base_name(path) - path), path);
    return folder;
}

static bool lead_to_one_node(const char *path, const char *other)
{
    wz_node a, b;
    return wz_node_at(&a, path) && wz_node_at(&b, other) && wz_same_node(&a, &b);
}

bool wz_same_place(const char *path, const char *other)
{
    if (wz_exists(path)) return lead_to_one_node(path, other);
    wz_long_path a = wz_folder_of(path), b = wz_folder_of(other);
    return wz_same_name(a.text, wz_base_name(path), wz_base_name(other)) &&
           lead_to_one_node(a.text, b.text);
}

/* ---- Listings ---- */

typedef struct {
    wz_listing *listing;
    size_t capacity;
    bool (*keep)(const char *name, const void *user);
    const void *user;
} listing_job;

static bool add_name(void *user, const char *name)
{
    listing_job *job = user;
    wz_listing *listing = job->listing;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    if (job->keep && !job->keep(name, job->user)) return true;
    if (listing->count == job->capacity) {
        job->capacity = 2 * job->capacity + 16;
        char **names = realloc(listing->names, job->capacity * sizeof *names);
        if (!names) return false;
        listing->names = names;
    }
    char *copy = strdup(name);
    if (copy) listing->names[listing->count++] = copy;
    return copy;
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool wz_list_folder(wz_listing *listing, const char *path,
                    bool (*keep)(const char *name, const void *user), const void *user)
{
    *listing = (wz_listing){0};
    listing_job job = {.listing = listing, .keep = keep, .user = user};
    if (!wz_visit_folder(path, add_name, &job)) {
        int error = errno;
        wz_listing_free(listing);
        errno = error;
        return false;
    }
    if (listing->count) qsort(listing->names, listing->count, sizeof *listing->names, by_bytes);
    return true;
}

void wz_listing_free(wz_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) free(listing->names[i]);
    free(listing->names);
    *listing = (wz_listing){0};
}
