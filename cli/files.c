#include "files.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Move these options and their values behind the rest, lest a value be taken for a word. */
static void defer_values(cli_session *cli)
{
    char **args = cli->args;
    for (int i = 0, end = cli->open; i + 1 < end;) {
        if (strcmp(args[i], "--r1cs") != 0 && strcmp(args[i], "--format") != 0) {
            i++;
            continue;
        }
        char *pair[] = {args[i], args[i + 1]};
        memmove(args + i, args + i + 2, (size_t)(cli->open - i - 2) * sizeof *args);
        memcpy(args + cli->open - 2, pair, sizeof pair);
        end -= 2;
    }
}

bool cli_spelling(cli_session *cli, const char *const *phrases)
{
    defer_values(cli);
    while (*phrases && !cli_words(cli, *phrases)) phrases++;
    return *phrases != NULL;
}

int cli_files(cli_session *cli, const char **paths, int inputs, int outputs, const char *also_read)
{
    if (!cli_operands(cli, 0, inputs + outputs)) return CLI_USAGE;
    for (int i = 0; i < cli->count; i++) paths[i] = cli->args[i];

    struct stat info;
    for (int i = cli->count; i < inputs; i++)
        if (stat(paths[i], &info) != 0)
            return cli_usage(cli, "too few arguments, and there is no %s here", paths[i]);
    for (int i = 0; i < inputs; i++)
        if (stat(paths[i], &info) != 0) return cli_path_error(cli, paths[i]);
    for (int i = inputs; i < inputs + outputs; i++) {
        for (int j = 0; j <= i; j++)
            if (cli_check_output(cli, paths[i], j < i ? paths[j] : also_read) != CLI_OK)
                return CLI_FAILED;
        if (cli_check_replaceable(cli, paths[i]) != CLI_OK) return CLI_FAILED;
    }
    return cli_context(cli) ? CLI_OK : CLI_FAILED;
}

cli_format cli_take_format(cli_session *cli)
{
    static const char *const names[] = {"auto", "json", "bellman", NULL};
    return (cli_format)cli_choice(cli, "--format", names);
}

wezk_format cli_format_for(cli_format chosen, const char *path, wezk_curve curve)
{
    bool named = cli_ends_with(path, ".bin") || cli_ends_with(path, ".vk");
    bool implied = chosen == CLI_BY_NAME && named && curve == WEZK_BLS12_381;
    return chosen == CLI_BELLMAN || implied ? WEZK_FORMAT_BELLMAN : WEZK_FORMAT_JSON;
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

int cli_blame(cli_session *cli, const char *path)
{
    return cli_fail(cli, "%s: %s", path, wezk_last_error(cli->ctx));
}
