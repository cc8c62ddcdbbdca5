/* The files of a batch. */
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "batch.h"

static const char extension[] = ".wtns";

static void join(char path[BATCH_PATH_SIZE], const char *folder, const char *name,
                 const char *ending)
{
    snprintf(path, BATCH_PATH_SIZE, "%s%s%.*s%s", folder, cli_ends_with(folder, "/") ? "" : "/",
             (int)(strlen(name) - strlen(extension)), name, ending);
}

void batch_files_for(const cli_prover *prover, batch_files *files, const char *name)
{
    const char *out = prover->paths[CLI_OUT_DIR];
    join(files->witness, prover->paths[CLI_WITNESS_DIR], name, extension);
    join(files->proof, out, name, prover->format == CLI_BELLMAN ? ".proof.bin" : ".proof.json");
    join(files->publics, out, name, ".public.json");
}

/* A link might lead to any other witness, and a pipe would hold up the batch. */
static bool is_plain(const cli_prover *prover, const char *output)
{
    struct stat info;
    if (lstat(output, &info) != 0 || S_ISREG(info.st_mode)) return true;
    return !cli_fail(prover->cli, "%s: a batch replaces only plain files", output);
}

bool batch_files_plain(const cli_prover *prover, const batch_files *files)
{
    struct stat info;
    if (stat(files->witness, &info) != 0) return !cli_path_error(prover->cli, files->witness);
    if (!S_ISREG(info.st_mode)) return !cli_fail(prover->cli, "%s: not a file", files->witness);
    return is_plain(prover, files->proof) && is_plain(prover, files->publics);
}

static bool is_writable(const cli_prover *prover, const char *output, const char *witness)
{
    return cli_check_output(prover->cli, output, witness) == CLI_OK &&
           cli_check_output(prover->cli, output, prover->paths[CLI_KEY]) == CLI_OK &&
           cli_check_output(prover->cli, output, prover->r1cs_path) == CLI_OK;
}

bool batch_files_writable(const cli_prover *prover, const batch_files *files)
{
    return is_writable(prover, files->proof, files->witness) &&
           is_writable(prover, files->publics, files->witness);
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* By the time of the last change to the file or to a link to it, which `cp -p`, `mv` and `tar`
 * cannot set back as they do the time of modification. */
bool batch_files_current(const batch_files *files)
{
    struct stat witness, name, proof;
    return access(files->publics, F_OK) == 0 && stat(files->proof, &proof) == 0 &&
           stat(files->witness, &witness) == 0 && lstat(files->witness, &name) == 0 &&
           !is_later(witness.st_ctim, proof.st_mtim) && !is_later(name.st_ctim, proof.st_mtim);
}

/* Where a file cannot be written without a name, a kill leaves the library's draft behind. Whoever
 * is still writing one holds a lock on it. */
static void remove_dead_drafts(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) return;
    int at = dirfd(folder);
    for (const struct dirent *entry; at >= 0 && (entry = readdir(folder));) {
        if (fnmatch(".wezk-????????????????.tmp", entry->d_name, 0) != 0) continue;
        int draft = openat(at, entry->d_name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (draft < 0) continue;
        struct flock lock = {.l_type = F_RDLCK};
        if (fcntl(draft, F_GETLK, &lock) == 0 && lock.l_type == F_UNLCK)
            unlinkat(at, entry->d_name, 0);
        close(draft);
    }
    closedir(folder);
}

static int is_witness(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && cli_ends_with(entry->d_name, extension);
}

int batch_list(const cli_prover *prover, batch_listing *listing)
{
    *listing = (batch_listing){0};
    cli_session *cli = prover->cli;
    const char *const *paths = prover->paths;
    if (access(paths[CLI_KEY], R_OK) != 0) return cli_path_error(cli, paths[CLI_KEY]);
    int count = scandir(paths[CLI_WITNESS_DIR], &listing->entries, is_witness, alphasort);
    if (count < 0) return cli_path_error(cli, paths[CLI_WITNESS_DIR]);
    if (count == 0) return cli_fail(cli, "%s: it holds no .wtns file", paths[CLI_WITNESS_DIR]);
    listing->count = (size_t)count;

    if (cli_make_folder(cli, paths[CLI_OUT_DIR]) != CLI_OK) return CLI_FAILED;
    remove_dead_drafts(paths[CLI_OUT_DIR]);
    for (size_t i = 0; i < listing->count; i++) {
        batch_files files;
        batch_files_for(prover, &files, listing->entries[i]->d_name);
        listing->unfinished += !batch_files_current(&files);
    }
    return CLI_OK;
}

void batch_listing_destroy(batch_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) free(listing->entries[i]);
    free(listing->entries);
}

bool batch_name(const batch_listing *listing, char name[BATCH_NAME_SIZE], size_t index)
{
    if (index >= listing->count) return false;
    snprintf(name, BATCH_NAME_SIZE, "%s", listing->entries[index]->d_name);
    return true;
}
