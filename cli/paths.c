#include "paths.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_SIZE = PATH_MAX + 2 };

bool cli_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && strcmp(path + length - tail, ending) == 0;
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *folder_of(char folder[FOLDER_SIZE], const char *path)
{
    snprintf(folder, FOLDER_SIZE, "%.*s.", (int)(base_name(path) - path), path);
    return folder;
}

static bool same_node(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool cli_same_file(const char *path, const char *other)
{
    struct stat info;
    if (stat(path, &info) == 0) return S_ISREG(info.st_mode) && same_node(path, other);
    char a[FOLDER_SIZE], b[FOLDER_SIZE];
    return strcmp(base_name(path), base_name(other)) == 0 &&
           same_node(folder_of(a, path), folder_of(b, other));
}

bool cli_peek(char *start, int size, const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0) return false;
    FILE *file = fopen(path, "rb");
    if (!file || !fgets(start, size, file)) start[0] = '\0';
    if (file) fclose(file);
    return true;
}

int cli_path_error(cli_session *cli, const char *path)
{
    return cli_fail(cli, "%s: %s", path, strerror(errno));
}

static bool is_dash(cli_session *cli, const char *output)
{
    if (strcmp(output, "-") != 0) return false;
    cli_fail(cli, "-: write /dev/stdout for standard output, or ./- for a file of that name");
    return true;
}

int cli_check_output(cli_session *cli, const char *output, const char *other)
{
    if (is_dash(cli, output)) return CLI_FAILED;
    char folder[FOLDER_SIZE];
    struct stat info;
    if (stat(output, &info) != 0) {
        if (errno != ENOENT || access(folder_of(folder, output), W_OK) != 0)
            return cli_path_error(cli, output);
    } else if (S_ISDIR(info.st_mode)) {
        errno = EISDIR;
        return cli_path_error(cli, output);
    } else if (S_ISREG(info.st_mode) && access(output, W_OK) != 0) {
        return cli_path_error(cli, output);
    }
    if (!other || !cli_same_file(output, other)) return CLI_OK;
    return cli_fail(cli, "%s: writing it would replace %s, which this command also uses", output,
                    other);
}

int cli_check_replaceable(cli_session *cli, const char *output)
{
    static const struct {
        const char *magic, *what;
    } kinds[] = {{"zkey", "a proving key"},
                 {"wtns", "a witness"},
                 {"r1cs", "a circuit"},
                 {"ptau", "powers of tau"}};
    char magic[5];
    if (!cli_peek(magic, sizeof magic, output)) return CLI_OK;
    if (cli->command->writes_key && strcmp(magic, "zkey") == 0) return CLI_OK;

    /* These have no magic number. */
    const char *what = cli_ends_with(output, ".params") ? "bellman's parameters" : NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(magic, kinds[i].magic) == 0) what = kinds[i].what;
    if (!what) return CLI_OK;
    return cli_fail(cli, "%s: writing it would replace %s; check the order of the arguments",
                    output, what);
}

int cli_make_folder(cli_session *cli, const char *path)
{
    if (is_dash(cli, path)) return CLI_FAILED;
    char inside[FOLDER_SIZE];
    snprintf(inside, sizeof inside, "%s/.", path);
    bool usable = (mkdir(path, 0777) == 0 || errno == EEXIST) && access(inside, W_OK) == 0;
    return usable ? CLI_OK : cli_path_error(cli, path);
}
