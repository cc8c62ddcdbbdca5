/* wezk hemera encode, outboard and decode. */
#include <errno.h>
#include <string.h>

#include "base/os/file.h"
#include "cli/hemera/hemera.h"

/* Whether a file that the guard would keep has this root, so that decoding over it loses nothing.
 */
static bool is_guarded_copy(hemera_run *run, const char *path, const uint8_t *root)
{
    hemera_digest own;
    return wezk_check_replaceable(run->cli->ctx, path, WEZK_FILE_OTHER) == WEZK_ERR_INVALID &&
           wezk_hemera_root_of_source(run->hemera, own, wezk_source_file(path)) == WEZK_OK &&
           memcmp(own, root, run->digest_size) == 0;
}

/* Returns the path to write to, or NULL after printing why not. `root` is that of what will be
 * written, or NULL if that is not known. */
static const char *checked_output(hemera_run *run, const char *given, const uint8_t *root)
{
    const char *path = strcmp(given, "-") == 0 ? WZ_STANDARD_OUTPUT : given;
    bool fit = cli_check_apart(run->cli, path, hemera_input(run->operands[0])) == CLI_OK &&
               ((root && is_guarded_copy(run, path, root)) ||
                cli_check_output(run->cli, run->cli->ctx, path, WEZK_FILE_OTHER) == CLI_OK);
    return fit ? path : NULL;
}

/* Where the line that reports on an output goes, so as not to end up in it. */
static FILE *stream_for_report(const char *output)
{
    wz_node data, standard;
    bool same = wz_node_at(&data, output) && wz_node_of(&standard, stdout) &&
                wz_same_node(&data, &standard);
    return same ? stderr : stdout;
}

/* ---- Encoding ---- */

typedef wezk_status (*encode_fn)(wezk_hemera *hemera, void *root, wezk_sink out, wezk_source data);

static int write_encoding(hemera_run *run, encode_fn encode, const char *extension)
{
    const char *path = run->operands[0];
    if (!run->output && strcmp(path, "-") == 0)
        return cli_usage(run->cli, "name the output for standard input with -o");
    char beside[WZ_PATH_SIZE + 16]; /* A path too long for this fails to open. */
    snprintf(beside, sizeof beside, "%s.%s", path, extension);
    const char *name = run->output ? run->output : beside;
    const char *output = checked_output(run, name, NULL);
    if (!output) return CLI_FAILED;

    FILE *report = stream_for_report(output);
    hemera_digest root;
    wezk_status status = encode(run->hemera, root, wezk_sink_file(output), hemera_source(path));
    if (status == WEZK_OK) hemera_print_name(run, report, root, name, "");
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

/* ---- Decoding ---- */

/* A stream has no signature, so only after a failure is it worth asking what else the file is. */
static int report_decoding(hemera_run *run, wezk_status status)
{
    const char *path = hemera_input(run->operands[0]);
    int result = cli_report(run->cli, status);
    wz_node node;
    bool at_fault = status == WEZK_ERR_INVALID || status == WEZK_ERR_FORMAT;
    if (at_fault && wz_node_at(&node, path) && node.type == WZ_NODE_FILE)
        cli_report(run->cli,
                   wezk_expect_kind(run->cli->ctx, wezk_source_file(path), WEZK_FILE_OTHER));
    return result;
}

/* A temporary file that holds the data until all of it has been checked, since memory may not. */
typedef struct {
    FILE *file; /* has no name, so it cannot be left behind */
    int error;  /* an errno value */
} spool;

static bool write_spool(void *user, const void *data, size_t length)
{
    spool *s = user;
    if (fwrite(data, 1, length, s->file) != length) s->error = errno;
    return s->error == 0;
}

static int empty_spool(hemera_run *run, spool *s, const char *output)
{
    FILE *out = wz_open_stream(output, true);
    if (!out) return cli_path_error(run->cli, output);
    bool readable = wz_set_position(s->file, 0);
    for (char piece[1 << 16]; readable && !feof(s->file) && !ferror(out);) {
        size_t length = fread(piece, 1, sizeof piece, s->file);
        readable = !ferror(s->file);
        if (readable) fwrite(piece, 1, length, out);
    }
    if (!readable) s->error = errno;
    bool failed = ferror(out);
    return fclose(out) != 0 || failed ? cli_path_error(run->cli, output) : CLI_OK;
}

/* What goes into a pipe cannot be taken back. */
static int decode_to_stream(hemera_run *run, const char *output, const uint8_t *root)
{
    char path[WZ_PATH_SIZE];
    spool s = {.file = wz_open_temporary(path)};
    int result = CLI_FAILED;
    if (s.file) {
        wz_remove(path);
        wezk_status status = wezk_hemera_decode(run->hemera, wezk_sink_callback(write_spool, &s),
                                                hemera_source(run->operands[0]), root);
        if (s.error == 0) result = report_decoding(run, status);
        if (result == CLI_OK) result = empty_spool(run, &s, output);
        fclose(s.file);
    } else {
        s.error = errno;
    }
    if (s.error == 0) return result;
    return cli_fail(run->cli, "a temporary file in %s: %s; set %s or name a file with -o",
                    wz_temporary_folder(), strerror(s.error), WZ_TEMPORARY_VARIABLE);
}

int hemera_decode(hemera_run *run)
{
    const char *path = run->operands[0];
    hemera_digest root;
    if (!hemera_hex_operand(run, root, run->digest_size, run->operands[1], "the root"))
        return CLI_FAILED;
    const char *output = run->output ? checked_output(run, run->output, root) : WZ_STANDARD_OUTPUT;
    if (!output) return CLI_FAILED;

    FILE *report = stream_for_report(output);
    int result = wz_is_stream(output)
                     ? decode_to_stream(run, output, root)
                     : report_decoding(run, wezk_hemera_decode(run->hemera, wezk_sink_file(output),
                                                               hemera_source(path), root));
    if (result == CLI_OK && run->output) fprintf(report, "%s: OK → %s\n", path, run->output);
    return result;
}
