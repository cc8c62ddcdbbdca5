#include "server/pinned.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool pinned_open(pinned_file *file, const char *path)
{
    /* Without O_NONBLOCK, a named pipe would wait for a writer before it could be refused. */
    *file = (pinned_file){.descriptor = open(path, O_RDONLY | O_NONBLOCK)};
    if (file->descriptor < 0) return false;
    snprintf(file->alias, sizeof file->alias, "/dev/fd/%d", file->descriptor);
    snprintf(file->name, sizeof file->name, "%s", wz_base_name(path));

    wz_node node;
    if (!wz_node_at(&node, file->alias)) return false;
    file->size = node.size;
    file->modified = node.modified;
    errno = node.type == WZ_NODE_FOLDER ? EISDIR : ESPIPE;
    return node.type == WZ_NODE_FILE;
}

void pinned_close(pinned_file *file)
{
    if (pinned_exists(file)) close(file->descriptor);
    *file = (pinned_file){0};
}

bool pinned_check(const pinned_file *file, server_fault *fault)
{
    wz_node node;
    if (wz_node_at(&node, file->alias) && node.size == file->size &&
        node.modified == file->modified)
        return true;
    return fault_set(fault, FAULT_INTERNAL, "%s has been written to since the server started",
                     file->name);
}

bool pinned_blame(const pinned_file *file, server_fault *fault, const wezk_context *ctx)
{
    const char *cause = wezk_last_error(ctx);
    size_t length = strlen(file->alias);
    if (strncmp(cause, file->alias, length) == 0 && strncmp(cause + length, ": ", 2) == 0)
        cause += length + 2;
    return fault_set(fault, FAULT_INTERNAL, "%s: %s", file->name, cause);
}
