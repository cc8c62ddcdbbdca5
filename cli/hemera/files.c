/* wezk hemera: opening its inputs. */
#include <errno.h>
#include <string.h>

#include "base/os/file.h"
#include "cli/hemera/hemera.h"

const char *hemera_input(const char *path)
{
    return strcmp(path, "-") == 0 ? WZ_STANDARD_INPUT : path;
}

FILE *hemera_open(hemera_run *run, const char *path)
{
    FILE *file = wz_open_input(hemera_input(path));
    if (!file) cli_path_error(run->cli, path);
    return file;
}

bool hemera_close(hemera_run *run, FILE *file, const char *path)
{
    bool failed = ferror(file);
    if (failed) cli_path_error(run->cli, path);
    fclose(file);
    return !failed;
}

bool hemera_read_all(hemera_run *run, cli_bytes *bytes, const char *path)
{
    enum { MOST_BYTES = 1 << 30 };
    FILE *file = hemera_open(run, path);
    if (!file) return false;
    bool fits = true;
    for (char piece[1 << 16]; fits && !feof(file) && !ferror(file);)
        fits = cli_append(bytes, piece, fread(piece, 1, sizeof piece, file)) &&
               bytes->length < MOST_BYTES;
    if (!fits)
        cli_fail(run->cli, "%s: %s", path, strerror(bytes->length < MOST_BYTES ? ENOMEM : EFBIG));
    return hemera_close(run, file, path) && fits;
}
