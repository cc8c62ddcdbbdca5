/* wezk devices */
#include <inttypes.h>
#include <stdio.h>

#include "cli/cli.h"

static int run(cli_session *cli)
{
    static const char *const kinds[] = {"discrete", "integrated", "other", "software"};
    if (!cli_context(cli)) return CLI_FAILED;
    const wezk_adapter *const *adapters;
    size_t count;
    wezk_status status = wezk_adapters(cli->ctx, &adapters, &count);
    if (status != WEZK_OK) return cli_report(cli, status);

    for (size_t i = 0; i < count; i++) {
        const wezk_adapter *adapter = adapters[i];
        printf("gpu:%zu  %s (%s, %s, %s), %s, bindings to %" PRIu64 " MiB\n", i, adapter->name,
               kinds[adapter->kind], adapter->backend, adapter->driver,
               adapter->f64    ? "wide or f64 tier"
               : adapter->wide ? "wide tier"
                               : "portable tier",
               adapter->max_binding >> 20);
    }
    puts("cpu    always available");
    if (count == 0)
        cli_note(cli, "no GPU adapter was found; on Linux this needs a Vulkan driver and "
                      "libvulkan.so.1, and NVIDIA's driver also needs libEGL.so.1");
    return CLI_OK;
}

const cli_command cli_devices = {
    .name = "devices",
    .summary = "list the adapters, best first",
    .about = "Lists what --device can name, best first, without opening anything.",
    .forms = CLI_LIST(cli_form, &(const cli_form){.run = run}),
};
