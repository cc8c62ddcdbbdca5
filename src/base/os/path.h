/* What paths lead to, and folders. On Windows a path is UTF-8, with either kind of slash. */
#ifndef WZ_BASE_OS_PATH_H
#define WZ_BASE_OS_PATH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Room for any path that the system opens, and for any one name in it. */
enum { WZ_PATH_SIZE = 4096, WZ_NAME_SIZE = 256 };

/* Paths that stand for the process's own streams, wherever those lead. */
#define WZ_STANDARD_INPUT "/dev/stdin"
#define WZ_STANDARD_OUTPUT "/dev/stdout"

/* Who may read a new file besides its owner. On Windows it is one of the two values below: usual
 * for a file that every user may read, and private for any other. */
typedef struct {
    unsigned mode; /* the group's and the others' permission bits */
    uint64_t group;
} wz_access;

#define WZ_ACCESS_PRIVATE ((wz_access){.mode = 0})

/* As many as the user's umask, or on Windows the folder, allows. */
#define WZ_ACCESS_USUAL ((wz_access){.mode = 0077})

typedef enum {
    WZ_NODE_FILE,
    WZ_NODE_FOLDER,
    WZ_NODE_LINK,
    WZ_NODE_STREAM /* a pipe, socket, terminal or other device */
} wz_node_type;

/* A node is whatever a path leads to. */
typedef struct {
    wz_node_type type;
    uint64_t volume, number; /* together they identify it */
    uint64_t size;
    int64_t modified; /* its contents, in nanoseconds; programs can set this */
    int64_t changed;  /* anything about it; nobody can set this back */
    wz_access access;
} wz_node;

bool wz_node_at(wz_node *node, const char *path);

/* The same, but if the path's last name is a link, the link itself. */
bool wz_node_at_link(wz_node *node, const char *path);

bool wz_node_of(wz_node *node, FILE *file);

static inline bool wz_same_node(const wz_node *a, const wz_node *b)
{
    return a->volume == b->volume && a->number == b->number;
}

/* Whether both paths lead to one node, or will once a file is made at one of them. */
bool wz_same_place(const char *path, const char *other);

bool wz_exists(const char *path);
bool wz_may_read(const char *path);

/* Whether a file could be written there, as far as can be told without opening anything. */
bool wz_may_write(const char *path);

/* The last name in a path. What comes before it is the folder. */
const char *wz_base_name(const char *path);

/* Make a folder unless it is there, and check that files can be made in it. */
bool wz_make_folder(const char *path);

/* Remove a file, even an open one, or an empty folder. */
bool wz_remove(const char *path);

/* The names in a folder, without . and .., in the order of their bytes. Zeroed, it is empty. */
typedef struct {
    char **names;
    size_t count;
} wz_listing;

/* `keep` chooses among the names, or is NULL for all. */
bool wz_list_folder(wz_listing *listing, const char *path,
                    bool (*keep)(const char *name, const void *user), const void *user);
void wz_listing_free(wz_listing *listing);

#endif
