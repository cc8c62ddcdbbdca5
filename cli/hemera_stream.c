/* wezk hemera encode, outboard and decode. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hemera.h"
#include "paths.h"

typedef wezk_status (*encode_fn)(wezk_hemera *hemera, void *root, wezk_sink out, wezk_source data);

static int write_encoding(hemera_run *run, encode_fn encode, const char *extension)
{
    const char *path = run->cli->args[0];
    if (!run->output && strcmp(path, "-") == 0)
        return cli_usage(run->cli, "name the output for standard input with -o");
    char beside[PATH_MAX + 16]; /* A path too long for this fails to open. */
    snprintf(beside, sizeof beside, "%s.%s", path, extension);
    const char *output = run->output ? run->output : beside;
    if (cli_check_output(run->cli, output, hemera_source(path).path) != CLI_OK) return CLI_FAILED;

    hemera_digest root;
    wezk_status status = encode(run->hemera, root, wezk_sink_file(output), hemera_source(path));
    if (status == WEZK_OK) hemera_print_name(run, root, output, "");
    return cli_report(run->cli, status);
}

int hemera_encode(hemera_run *run)
{
    return write_encoding(run, wezk_hemera_encode, "hemera");
}

int hemera_outboard(hemera_run *run)
{
    return write_encoding(run, wezk_hemera_outboard, "obao");
}

/* Standard output gets nothing until all of it has been checked, and memory may not hold it. */
typedef struct {
    const char *folder;
    FILE *file; /* has no name, so it cannot be left behind */
    int error;  /* an errno value */
} spool;

static bool open_spool(spool *s)
{
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    s->folder = folder && *folder ? folder : "/tmp";
    snprintf(path, sizeof path, "%s/wezk-XXXXXX", s->folder);
    int descriptor = mkstemp(path);
    s->file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!s->file) s->error = errno;
    if (descriptor >= 0) unlink(path);
    if (descriptor >= 0 && !s->file) close(descriptor);
    return s->file;
}

static bool write_spool(void *user, const void *data, size_t length)
{
    spool *s = user;
    if (fwrite(data, 1, length, s->file) != length) s->error = errno;
    return s->error == 0;
}

static void print_spool(spool *s)
{
    char bytes[1 << 16];
    bool readable = fseek(s->file, 0, SEEK_SET) == 0;
    while (readable && !feof(s->file) && !ferror(stdout)) {
        size_t length = fread(bytes, 1, sizeof bytes, s->file);
        readable = !ferror(s->file);
        if (readable) fwrite(bytes, 1, length, stdout);
    }
    if (!readable) s->error = errno;
}

static int decode_to_stdout(hemera_run *run, wezk_source stream, const uint8_t *root)
{
    spool s = {0};
    wezk_status status = WEZK_OK;
    if (open_spool(&s)) {
        status = wezk_hemera_decode(run->hemera, wezk_sink_callback(write_spool, &s), stream, root);
        cli_hide_progress(run->cli);
        if (status == WEZK_OK) print_spool(&s);
        fclose(s.file);
    }
    if (s.error == 0) return cli_report(run->cli, status);
    return cli_fail(run->cli, "a temporary file in %s: %s; set TMPDIR or use -o", s.folder,
                    strerror(s.error));
}

int hemera_decode(hemera_run *run)
{
    const char *path = run->cli->args[0];
    hemera_digest root;
    if (!hemera_hex_operand(run, root, run->digest_size, run->cli->args[1], "the root"))
        return CLI_FAILED;
    if (!run->output) return decode_to_stdout(run, hemera_source(path), root);
    if (cli_check_output(run->cli, run->output, hemera_source(path).path) != CLI_OK)
        return CLI_FAILED;

    wezk_status status =
        wezk_hemera_decode(run->hemera, wezk_sink_file(run->output), hemera_source(path), root);
    if (cli_report(run->cli, status) != CLI_OK) return CLI_FAILED;
    printf("%s: OK → %s\n", path, run->output);
    return CLI_OK;
}
