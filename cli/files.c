#include "cli/files.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"

static int refuse_dash(cli_session *cli)
{
    return cli_fail(cli, "-: write " WZ_STANDARD_OUTPUT
                         " for standard output, or ./- for a file of that name");
}

int cli_check_output(cli_session *cli, wezk_context *ctx, const char *path, wezk_file_kind kind)
{
    if (strcmp(path, "-") == 0) return refuse_dash(cli);
    if (!wz_may_write(path)) return cli_path_error(cli, path);
    /* A stream goes on where it stands, so it replaces nothing, even if it leads to a file. */
    if (wz_is_stream(path) || cli_flag(&cli->args, &cli_force) ||
        wezk_check_replaceable(ctx, path, kind) == WEZK_OK)
        return CLI_OK;
    return cli_fail(cli, "%s; check the arguments, or add --force", wezk_last_error(ctx));
}

int cli_check_apart(cli_session *cli, const char *output, const char *other)
{
    wz_node node;
    bool is_stream = wz_node_at(&node, output) && node.type == WZ_NODE_STREAM;
    if (!other || is_stream || !wz_same_place(output, other)) return CLI_OK;
    return cli_fail(cli, "%s: writing it would replace %s, which this command also uses", output,
                    other);
}

int cli_make_folder(cli_session *cli, const char *path)
{
    if (strcmp(path, "-") == 0) return refuse_dash(cli);
    return wz_make_folder(path) ? CLI_OK : cli_path_error(cli, path);
}

bool cli_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && strcmp(path + length - tail, ending) == 0;
}

/* ---- Small files ---- */

bool cli_append(void *bytes, const void *data, size_t length)
{
    cli_bytes *b = bytes;
    if (!b->data || length >= b->capacity - b->length) {
        size_t capacity = 2 * b->length + length + 1;
        char *larger = realloc(b->data, capacity);
        if (!larger) return false;
        b->data = larger;
        b->capacity = capacity;
    }
    memcpy(b->data + b->length, data, length);
    b->length += length;
    b->data[b->length] = '\0';
    return true;
}

char *cli_read_text(cli_session *cli, const char *path)
{
    cli_bytes text = {0};
    int result =
        cli_append(&text, "", 0)
            ? cli_report(cli, wezk_read_text(cli->ctx, cli_append, &text, wezk_source_file(path)))
            : cli_fail(cli, "%s: out of memory", path);
    if (result == CLI_OK) return text.data;
    free(text.data);
    return NULL;
}

static bool print(void *user, const void *data, size_t length)
{
    (void)user;
    return fwrite(data, 1, length, stdout) == length;
}

wezk_sink cli_standard_output(void)
{
    return wezk_sink_callback(print, NULL);
}
