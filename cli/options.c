/* The options that every command has, and the context options that they stand for. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/cli.h"

const cli_option cli_device = {.name = "--device",
                               .value = "auto|cpu|gpu|gpu:N",
                               .help = "where to compute (default: WEZK_DEVICE, or auto)"};
const cli_option cli_portable = {.name = "--portable",
                                 .help = "only standard WGSL and WebGPU's default limits"};
const cli_option cli_threads = {.name = "--threads",
                                .value = "N",
                                .least = 1,
                                .most = 1024,
                                .help = "CPU threads (default: one per processor)"};
const cli_option cli_gpu_memory = {.name = "--gpu-memory",
                                   .value = "SIZE",
                                   .help = "the most to use, such as 4G; a larger key is streamed"};
const cli_option cli_force = {.name = "--force",
                              .help = "let an output replace a key, circuit, witness or ptau file"};
const cli_option cli_trace = {
    .name = "--trace", .value = "FILE", .help = "write a Chrome trace with each kernel's GPU time"};
const cli_option cli_tune = {.name = "--tune", .value = "NAME=NUMBER,..."};
const cli_option cli_verbose = {
    .name = "--verbose", .short_name = "-v", .help = "say which device is chosen"};
const cli_option cli_help = {.name = "--help", .short_name = "-h", .help = "print this"};
const cli_option cli_version = {.name = "--version", .help = "print the version"};

const cli_option *const cli_common_options[] = {
    &cli_device, &cli_portable, &cli_threads, &cli_gpu_memory, &cli_force, &cli_trace,
    &cli_tune,   &cli_verbose,  &cli_help,    &cli_version,    NULL};

static bool parse_device(cli_session *cli, const char *text)
{
    static const char *const names[] = {
        [WEZK_DEVICE_AUTO] = "auto", [WEZK_DEVICE_CPU] = "cpu", [WEZK_DEVICE_GPU] = "gpu"};
    wezk_options *options = &cli->options;
    for (unsigned i = 0; i < sizeof names / sizeof *names; i++) {
        options->device = (wezk_device)i;
        if (strcasecmp(text, names[i]) == 0) return true;
    }
    uint64_t adapter;
    const char *end =
        strncasecmp(text, "gpu:", 4) == 0 ? cli_read_digits(&adapter, text + 4) : NULL;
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

int cli_take_common_options(cli_session *cli)
{
    const cli_args *args = &cli->args;
    const char *device = cli_value(args, &cli_device), *memory = cli_value(args, &cli_gpu_memory);
    const char *origin = device ? cli_device.name : "WEZK_DEVICE";
    if (!device) device = getenv("WEZK_DEVICE");
    cli->trace_path = cli_value(args, &cli_trace);
    cli->options = (wezk_options){.size = sizeof cli->options,
                                  .threads = (uint32_t)cli_number(args, &cli_threads, 0),
                                  .portable = cli_flag(args, &cli_portable)};
    if (device && *device && !parse_device(cli, device))
        return cli_usage(cli, "%s takes auto, cpu, gpu or gpu:N, not '%s'", origin, device);
    if (memory && !parse_size(&cli->options.gpu_memory, memory))
        return cli_usage(cli, "--gpu-memory takes a size such as 512M or 4G, not '%s'", memory);
    return CLI_OK;
}

int cli_apply_tuning(cli_session *cli, wezk_context *ctx)
{
    const char *list = cli_value(&cli->args, &cli_tune);
    while (list && *list) {
        char name[32];
        uint64_t value;
        size_t length = strcspn(list, "=,");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        const char *end = list[length] == '=' ? cli_read_digits(&value, list + length + 1) : NULL;
        if (!end || (*end && *end != ',') || value > UINT32_MAX)
            return cli_usage(cli, "--tune takes NAME=NUMBER,... and not '%s'", list);
        if (wezk_tune(ctx, name, (uint32_t)value) != WEZK_OK)
            return cli_usage(cli, "--tune: %s", wezk_last_error(ctx));
        list = end + (*end == ',');
    }
    return CLI_OK;
}
