/* wezk hemera: digests of files, and checking them. */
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
    /* A small file is read to its end, because those that the system makes up misstate their size.
     */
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

static bool check_line(hemera_run *run, char *line, const char *sums)
{
    bool escaped = *line == '\\';
    char *gap = strstr(line, "  ");
    if (!gap) return !cli_fail(run->cli, "%s: malformed line: %.200s", sums, line);
    *gap = '\0';
    char *name = hemera_trim(gap + 2);
    if (escaped && !hemera_unescape(name))
        return !cli_fail(run->cli, "%s: malformed escape in the name for %.200s", sums, line + 1);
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

/* ---- One sponge over a whole file ---- */

static wezk_hemera_hasher *start_sponge(hemera_run *run, wezk_hemera_mode mode, const void *key,
                                        size_t key_length)
{
    if (run->cli->options.device == WEZK_DEVICE_GPU)
        cli_fail(run->cli, "note: one sponge is a single chain, so it runs on the CPU");
    wezk_hemera_hasher *hasher;
    cli_report(run->cli, wezk_hemera_hasher_create(run->hemera, &hasher, mode, key, key_length));
    return hasher;
}

static bool absorb_file(hemera_run *run, wezk_hemera_hasher *hasher, const char *path)
{
    FILE *file = hemera_open(run, path);
    if (!file) return false;
    uint8_t bytes[1 << 16];
    for (size_t length; read_some(file, bytes, sizeof bytes, &length) && length > 0;)
        wezk_hemera_hasher_update(hasher, bytes, length);
    return hemera_close(run, file, path);
}

static int sum_with_key(hemera_run *run, wezk_hemera_mode mode, const void *key, size_t key_length)
{
    const char *path = run->cli->args[1];
    wezk_hemera_hasher *hasher = start_sponge(run, mode, key, key_length);
    bool done = hasher && absorb_file(run, hasher, path);
    if (done) {
        hemera_digest digest;
        wezk_hemera_hasher_read(hasher, digest, run->digest_size);
        hemera_print_name(run, digest, path, "");
    }
    wezk_hemera_hasher_destroy(hasher);
    return done ? CLI_OK : CLI_FAILED;
}

int hemera_keyed_hash(hemera_run *run)
{
    hemera_digest key;
    if (!hemera_hex_operand(run, key, run->digest_size, run->cli->args[0], "the key"))
        return CLI_FAILED;
    return sum_with_key(run, WEZK_HEMERA_KEYED, key, run->digest_size);
}

int hemera_derive_key(hemera_run *run)
{
    const char *context = run->cli->args[0];
    return sum_with_key(run, WEZK_HEMERA_DERIVE_KEY, context, strlen(context));
}

int hemera_sparse_leaf(hemera_run *run)
{
    uint8_t key[WEZK_HEMERA_SPARSE_KEY_BYTES];
    if (!hemera_hex_operand(run, key, sizeof key, run->cli->args[0], "the key")) return CLI_FAILED;
    wezk_hemera_hasher *hasher = start_sponge(run, WEZK_HEMERA_PLAIN, NULL, 0);
    if (!hasher) return CLI_FAILED;
    wezk_hemera_hasher_update(hasher, key, sizeof key);
    bool done = absorb_file(run, hasher, run->cli->args[1]);
    if (done) {
        hemera_digest digest;
        wezk_hemera_hasher_leaf(hasher, digest, 0, false);
        hemera_print_hex(digest, run->digest_size);
        putchar('\n');
    }
    wezk_hemera_hasher_destroy(hasher);
    return done ? CLI_OK : CLI_FAILED;
}
