/* Taking options and operands out of the argument list. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli.h"

void cli_remove(cli_session *cli, int index)
{
    memmove(cli->args + index, cli->args + index + 1,
            (size_t)(--cli->count - index) * sizeof *cli->args);
    if (index < cli->open) cli->open--;
}

static bool is_option(const cli_session *cli, int index)
{
    return index < cli->open && cli->args[index][0] == '-' && cli->args[index][1];
}

bool cli_flag(cli_session *cli, const char *name)
{
    int before = cli->count;
    for (int i = cli->open - 1; i >= 0; i--)
        if (strcmp(cli->args[i], name) == 0) cli_remove(cli, i);
    return cli->count < before;
}

const char *cli_value(cli_session *cli, const char *name)
{
    const char *value = NULL;
    size_t length = strlen(name);
    for (int i = 0; i < cli->open;) {
        const char *arg = cli->args[i];
        if (strncmp(arg, name, length) != 0 || (arg[length] && arg[length] != '=')) {
            i++;
            continue;
        }
        cli_remove(cli, i);
        if (arg[length]) {
            value = arg + length + 1;
        } else if (i < cli->open && strncmp(cli->args[i], "--", 2) != 0) {
            value = cli->args[i];
            cli_remove(cli, i);
        } else {
            cli_usage(cli, "%s needs a value", name);
        }
    }
    return value;
}

/* Read the digits that `text` starts with. Returns what follows them, or NULL. */
static const char *read_digits(uint64_t *value, const char *text)
{
    if (*text < '0' || *text > '9') return NULL;
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return errno ? NULL : end;
}

uint64_t cli_number(cli_session *cli, const char *name, uint64_t least, uint64_t most,
                    uint64_t fallback)
{
    const char *text = cli_value(cli, name);
    if (!text) return fallback;
    uint64_t value;
    const char *end = read_digits(&value, text);
    if (end && !*end && value >= least && value <= most) return value;
    cli_usage(cli, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, least, most,
              text);
    return fallback;
}

unsigned cli_choice(cli_session *cli, const char *name, const char *const *choices)
{
    const char *text = cli_value(cli, name);
    if (!text) return 0;
    char list[256] = "";
    for (unsigned i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) return i;
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i ? " or " : "", choices[i]);
    }
    cli_usage(cli, "%s takes %s, not '%s'", name, list, text);
    return 0;
}

bool cli_words(cli_session *cli, const char *words)
{
    enum { MAX_WORDS = 4 };
    int found[MAX_WORDS], count = 0;
    for (int i = 0; *words; i++) {
        if (i == cli->count || count == MAX_WORDS) return false;
        if (is_option(cli, i)) continue;
        size_t length = strcspn(words, " ");
        if (strlen(cli->args[i]) != length || strncasecmp(cli->args[i], words, length) != 0)
            return false;
        found[count++] = i;
        words += length + (words[length] == ' ');
    }
    while (count > 0) cli_remove(cli, found[--count]);
    return true;
}

bool cli_operands(cli_session *cli, int least, int most)
{
    for (int i = 0; i < cli->open; i++)
        if (is_option(cli, i)) cli_usage(cli, "unknown option %s", cli->args[i]);
    if (cli->count < least) cli_usage(cli, "too few arguments");
    if (cli->count > most) cli_usage(cli, "unexpected argument '%s'", cli->args[most]);
    return !cli->misused;
}

static bool parse_device(cli_session *cli, const char *text)
{
    wezk_options *options = &cli->options;
    static const char *const names[] = {"auto", "cpu", "gpu"};
    for (unsigned i = 0; i < sizeof names / sizeof *names; i++) {
        options->device = (wezk_device)i;
        if (strcasecmp(text, names[i]) == 0) return true;
    }
    uint64_t adapter;
    const char *end = strncasecmp(text, "gpu:", 4) == 0 ? read_digits(&adapter, text + 4) : NULL;
    if (!end || *end || adapter > UINT32_MAX) return false;
    options->adapter = (uint32_t)adapter;
    cli->adapter_named = true;
    return true;
}

/* 4096, 512M, 1.5G, 4GiB or 4GB; every unit is a power of 1024. */
static bool parse_size(uint64_t *bytes, const char *text)
{
    static const char units[] = "KMGT";
    if (*text < '0' || *text > '9') return false;
    char *end;
    double size = strtod(text, &end);
    end += *end == ' ';
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        size *= (double)((uint64_t)1024 << 10 * (unit - units));
        end += 1 + (end[1] == 'i');
    }
    if ((*end && strcasecmp(end, "B") != 0) || size < 1 || size > 1e18) return false;
    *bytes = (uint64_t)size;
    return true;
}

void cli_common_options(cli_session *cli)
{
    wezk_options *options = &cli->options;
    const char *device = cli_value(cli, "--device");
    const char *origin = device ? "--device" : "WEZK_DEVICE";
    if (!device) device = getenv("WEZK_DEVICE");
    if (device && *device && !parse_device(cli, device))
        cli_usage(cli, "%s takes auto, cpu, gpu or gpu:N, not '%s'", origin, device);

    const char *memory = cli_value(cli, "--gpu-memory");
    if (memory && !parse_size(&options->gpu_memory, memory))
        cli_usage(cli, "--gpu-memory takes a size such as 512M or 4G, not '%s'", memory);

    options->size = sizeof *options;
    options->threads = (uint32_t)cli_number(cli, "--threads", 1, 1024, 0);
    options->portable = cli_flag(cli, "--portable");
    cli->trace_path = cli_value(cli, "--trace");
    cli->tuning = cli_value(cli, "--tune");
    cli->verbose = cli_flag(cli, "--verbose");
    if (cli_flag(cli, "-v")) cli->verbose = true;
}
