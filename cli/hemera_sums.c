/* wezk hemera: digests of files, and checking them. */
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "hemera.h"

static bool read_some(void *file, void *out, size_t capacity, size_t *length)
{
    *length = feof(file) ? 0 : fread(out, 1, capacity, file);
    return !ferror(file);
}

static bool root_of(hemera_run *run, uint8_t *root, const char *path)
{
    /* A small file is read to its end: those that the system makes up misstate their size. */
    enum { SMALL = 1 << 16 };
    struct stat info;
    if (strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
        info.st_size > SMALL)
        return cli_report(run->cli, wezk_hemera_root_of_source(run->hemera, root,
                                                               wezk_source_file(path))) == CLI_OK;
    FILE *file = hemera_open(run, path);
    if (!file) return false;
    wezk_status status = wezk_hemera_root_of_pipe(run->hemera, root, read_some, file);
    return hemera_close(run, file, path) && cli_report(run->cli, status) == CLI_OK;
}

/* ---- Paths ---- */

/* The directories that the walk is inside, to notice a link back to one of them. */
typedef struct folder {
    const struct folder *parent;
    struct stat info;
} folder;

static bool sum_path(hemera_run *run, const char *path, const folder *parent);

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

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
        if (above->info.st_dev == self->info.st_dev && above->info.st_ino == self->info.st_ino)
            return !cli_fail(run->cli, "%s: a link leads back to a directory above it", path);
    struct dirent **entries;
    int count = scandir(path, &entries, is_child, by_bytes);
    if (count < 0) return !cli_fail(run->cli, "%s: %s", path, strerror(errno));
    bool done = true;
    for (int i = 0; i < count; i++) {
        done = done && sum_child(run, path, entries[i]->d_name, self);
        free(entries[i]);
    }
    free(entries);
    return done;
}

static bool sum_path(hemera_run *run, const char *path, const folder *parent)
{
    folder self = {.parent = parent};
    if (strcmp(path, "-") != 0 && stat(path, &self.info) == 0 && S_ISDIR(self.info.st_mode))
        return sum_folder(run, path, &self);
    hemera_digest root;
    if (!root_of(run, root, path)) return false;
    hemera_print_name(run, root, path, "");
    return true;
}

int hemera_sum_paths(hemera_run *run)
{
    bool done = run->cli->count > 0 || sum_path(run, "-", NULL);
    for (int i = 0; done && i < run->cli->count; i++) done = sum_path(run, run->cli->args[i], NULL);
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
    hemera_print_name(run, NULL, path, same ? ": OK" : ": FAILED");
    return same;
}

/* What is not a checksum may be anything, so it is not let near the terminal as it is. */
static bool malformed(hemera_run *run, const char *sums, const char *what, char *text)
{
    for (char *c = text; *c; c++)
        if (iscntrl((unsigned char)*c)) *c = '?';
    return !cli_fail(run->cli, "%s: malformed %s %.200s", sums, what, text);
}

static bool check_line(hemera_run *run, char *line, const char *sums)
{
    bool escaped = *line == '\\';
    char *gap = strstr(line, "  ");
    if (!gap) return malformed(run, sums, "line:", line);
    *gap = '\0';
    char *name = hemera_trim(gap + 2);
    if (escaped && !hemera_unescape(name))
        return malformed(run, sums, "escape in the name for", line + 1);
    return check_file(run, name, hemera_trim(line + escaped), true);
}

static int check_sums(hemera_run *run, const char *sums)
{
    char *text = hemera_read_text(run, sums), *rest = text;
    if (!text) return CLI_FAILED;
    size_t lines = 0, failures = 0;
    for (char *line; (line = hemera_next_line(&rest)); lines++)
        failures += !check_line(run, line, sums);
    free(text);
    if (lines == 0) return cli_fail(run->cli, "%s: there is nothing to check", sums);
    if (failures == 0) return CLI_OK;
    return cli_fail(run->cli, "%s: %zu of %zu lines failed", sums, failures, lines);
}

int hemera_verify(hemera_run *run)
{
    char **args = run->cli->args;
    if (run->cli->count == 1) return check_sums(run, args[0]);
    return check_file(run, args[0], args[1], false) ? CLI_OK : CLI_FAILED;
}
