/* wezk hemera: digests of files, and checking them. */
#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"
#include "cli/hemera/hemera.h"

static bool read_some(void *file, void *out, size_t capacity, size_t *length)
{
    *length = feof(file) ? 0 : fread(out, 1, capacity, file);
    return !ferror(file);
}

static bool root_of(hemera_run *run, uint8_t *root, const char *path)
{
    wz_node node;
    if (strcmp(path, "-") != 0 && wz_node_at(&node, path) && node.type == WZ_NODE_FILE)
        return cli_report(run->cli, wezk_hemera_root_of_source(run->hemera, root,
                                                               wezk_source_file(path))) == CLI_OK;
    FILE *file = hemera_open(run, path);
    if (!file) return false;
    wezk_status status = wezk_hemera_root_of_pipe(run->hemera, root, read_some, file);
    return hemera_close(run, file, path) && cli_report(run->cli, status) == CLI_OK;
}

/* ---- Paths ---- */

/* The folders that the walk is inside, to notice a link back to one of them. */
typedef struct folder {
    const struct folder *parent;
    wz_node node;
} folder;

static bool sum_path(hemera_run *run, const char *path, const folder *parent);

static bool sum_child(hemera_run *run, const char *path, const char *name, const folder *parent)
{
    size_t length = strlen(path), size = length + strlen(name) + 2;
    char *child = malloc(size);
    if (!child) return !cli_fail(run->cli, "%s: out of memory", path);
    snprintf(child, size, "%s%s%s", path, path[length - 1] == '/' ? "" : "/", name);
    bool done = sum_path(run, child, parent);
    free(child);
    return done;
}

static bool sum_folder(hemera_run *run, const char *path, const folder *self)
{
    for (const folder *above = self->parent; above; above = above->parent)
        if (wz_same_node(&above->node, &self->node))
            return !cli_fail(run->cli, "%s: a link leads back to a folder above it", path);
    wz_listing listing;
    if (!wz_list_folder(&listing, path, NULL, NULL)) return !cli_path_error(run->cli, path);
    bool done = true;
    for (size_t i = 0; done && i < listing.count; i++)
        done = sum_child(run, path, listing.names[i], self);
    wz_listing_free(&listing);
    return done;
}

static bool is_stream_of(FILE *stream, const wz_node *node)
{
    wz_node own;
    return wz_node_of(&own, stream) && wz_same_node(&own, node);
}

/* NULL, or why a walk passes over what it finds: it might never end, or is still being written. */
static const char *why_left_out(const wz_node *node)
{
    if (node->type == WZ_NODE_STREAM) return "it is a pipe, socket or device";
    return is_stream_of(stdout, node) || is_stream_of(stderr, node)
               ? "it is this command's own output"
               : NULL;
}

static bool sum_path(hemera_run *run, const char *path, const folder *parent)
{
    folder self = {.parent = parent};
    bool found = strcmp(path, "-") != 0 && wz_node_at(&self.node, path);
    if (found && self.node.type == WZ_NODE_FOLDER) return sum_folder(run, path, &self);
    const char *why = found && parent ? why_left_out(&self.node) : NULL;
    if (why) {
        cli_note(run->cli, "%s: left out, as %s", path, why);
        return true;
    }
    hemera_digest root;
    if (!root_of(run, root, path)) return false;
    hemera_print_name(run, stdout, root, path, "");
    return true;
}

int hemera_sum_paths(hemera_run *run)
{
    bool done = run->count > 0 || sum_path(run, "-", NULL);
    for (int i = 0; done && i < run->count; i++) done = sum_path(run, run->operands[i], NULL);
    return done ? CLI_OK : CLI_FAILED;
}

/* ---- Checking ---- */

static bool check_file(hemera_run *run, const char *path, const char *hex, bool any_case)
{
    hemera_digest root, expected;
    if (!root_of(run, root, path)) return false;
    bool same = hemera_hex_operand(run, expected, run->digest_size, hex, "the root") &&
                memcmp(root, expected, run->digest_size) == 0;
    if (same && !any_case && strpbrk(hex, "ABCDEF"))
        same = !cli_fail(run->cli, "the root matches only in lower case");
    hemera_print_name(run, stdout, NULL, path, same ? ": OK" : ": FAILED");
    return same;
}

/* The file may be a secret that was given by mistake, so a line is named and not quoted. */
static bool check_line(hemera_run *run, char *line, const char *sums, size_t number)
{
    bool escaped = *line == '\\';
    char *gap = strstr(line, "  ");
    if (!gap) return !cli_fail(run->cli, "%s: line %zu is malformed", sums, number);
    *gap = '\0';
    char *name = hemera_trim(gap + 2);
    if (escaped && !hemera_unescape(name))
        return !cli_fail(run->cli, "%s: line %zu has a malformed escape", sums, number);
    return check_file(run, name, hemera_trim(line + escaped), true);
}

static int check_sums(hemera_run *run, const char *sums)
{
    char *text = cli_read_text(run->cli, hemera_input(sums)), *rest = text;
    if (!text) return CLI_FAILED;
    size_t lines = 0, failures = 0, number = 0;
    for (char *line; (line = hemera_next_line(&rest, &number)); lines++)
        failures += !check_line(run, line, sums, number);
    free(text);
    if (lines == 0) return cli_fail(run->cli, "%s: there is nothing to check", sums);
    if (failures == 0) return CLI_OK;
    return cli_fail(run->cli, "%s: %zu of %zu lines failed", sums, failures, lines);
}

int hemera_verify(hemera_run *run)
{
    const char *const *args = run->operands;
    if (run->count == 1) return check_sums(run, args[0]);
    return check_file(run, args[0], args[1], false) ? CLI_OK : CLI_FAILED;
}
