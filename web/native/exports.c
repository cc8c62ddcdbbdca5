/* The exports that both modules have. */
#include "exports.h"

#include <stdlib.h>

/* NOLINTBEGIN(misc-use-internal-linkage) */

wezk_context *ctx;

static bool read_source(void *source, void *out, uint64_t offset, size_t length)
{
    return host_read(source, out, (double)offset, length);
}

wezk_source from_host(void *source)
{
    return wezk_source_callback(read_source, source, (uint64_t)host_length(source));
}

static bool write_sink(void *sink, const void *data, size_t length)
{
    return host_write(sink, data, length);
}

wezk_sink to_host(void *sink)
{
    return wezk_sink_callback(write_sink, sink);
}

static bool report_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage;
    return host_progress((double)done, (double)total);
}

wezk_status EXPORT(start)(wezk_device device, double gpu_memory)
{
    wezk_options options = {
        .size = sizeof options, .device = device, .threads = 1, .gpu_memory = (uint64_t)gpu_memory};
    wezk_status status = wezk_context_create(&ctx, &options);
    if (status != WEZK_OK) return status;
    wezk_set_progress(ctx, report_progress, NULL);
    wezk_set_log(ctx, host_log, NULL);
    return WEZK_OK;
}

const char *EXPORT(last_error)(void)
{
    return wezk_last_error(ctx);
}

wezk_engine EXPORT(last_engine)(void)
{
    return wezk_last_engine(ctx);
}

/* Only for when some work has run on the GPU. */
const char *EXPORT(adapter_name)(void)
{
    return wezk_adapter_in_use(ctx)->name;
}

wezk_status EXPORT(expect_kind)(void *source, wezk_file_kind kind)
{
    return wezk_expect_kind(ctx, from_host(source), kind);
}

void *EXPORT(allocate)(size_t length)
{
    return malloc(length ? length : 1);
}

void EXPORT(release)(void *block)
{
    free(block);
}

/* NOLINTEND(misc-use-internal-linkage) */
