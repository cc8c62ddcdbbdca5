/* wezk devices */
#include <inttypes.h>
#include <stdio.h>

#include "base/os/system.h"
#include "cli/tools/trials.h"

/* ---- The list ---- */

static void describe(const wezk_adapter *adapter, size_t index)
{
    static const char *const kinds[] = {"discrete", "integrated", "other", "software"};
    printf("gpu:%zu  %s (%s, %s, %s), %s, bindings to %" PRIu64 " MiB\n", index, adapter->name,
           kinds[adapter->kind], adapter->backend, adapter->driver,
           adapter->f64    ? "wide or f64 tier"
           : adapter->wide ? "wide tier"
                           : "portable tier",
           adapter->max_binding >> 20);
}

static int find_adapters(cli_session *cli, const wezk_adapter *const **adapters, size_t *count)
{
    if (!cli_context(cli)) return CLI_FAILED;
    int result = cli_report(cli, wezk_adapters(cli->ctx, adapters, count));
    if (result == CLI_OK && *count == 0) cli_note(cli, WZ_NO_ADAPTER);
    return result;
}

static int list(cli_session *cli)
{
    const wezk_adapter *const *adapters;
    size_t count;
    if (find_adapters(cli, &adapters, &count) != CLI_OK) return CLI_FAILED;
    for (size_t i = 0; i < count; i++) describe(adapters[i], i);
    puts("cpu    always available");
    return CLI_OK;
}

/* ---- The test ---- */

enum { PORTABLE, WIDE, F64, TIERS }; /* each is one less than its value of the `tier` override */
enum { HARDWARE_LOG_N = 16, SOFTWARE_LOG_N = 8 };

static const char *const tier_names[TIERS] = {"portable", "wide", "f64"};

/* One adapter under test. The session's own context is the CPU's. */
typedef struct {
    cli_session *cli;
    wezk_context *tiers[TIERS]; /* NULL for one that is left out */
    unsigned faults;
} subject;

static void complain(subject *s, int tier, wezk_status status)
{
    const char *why = wezk_last_error(s->tiers[tier]);
    printf("    %s tier: %s\n", tier_names[tier], *why ? why : wezk_status_text(status));
    s->faults++;
}

static int open_tier(subject *s, uint32_t adapter, int tier)
{
    wezk_options options = s->cli->options;
    options.device = WEZK_DEVICE_GPU;
    options.adapter = adapter;
    options.portable = tier == PORTABLE;
    wezk_status status = wezk_context_create(&s->tiers[tier], &options);
    if (status != WEZK_OK) return cli_fail(s->cli, "cannot start: %s", wezk_status_text(status));
    wezk_context *ctx = s->tiers[tier];
    cli_log_if_verbose(s->cli, ctx);
    if (cli_apply_tuning(s->cli, ctx) != CLI_OK) return CLI_FAILED;
    wezk_buffer *buffer = NULL; /* Making one opens the device. */
    status = wezk_tune(ctx, "tier", (uint32_t)tier + 1);
    if (status == WEZK_OK) status = wezk_buffer_create(ctx, &buffer, 0);
    wezk_buffer_destroy(buffer);
    if (status == WEZK_OK) return CLI_OK;

    complain(s, tier, status);
    s->faults -= tier == F64; /* WGSL allows an fma that is not fused, and no job depends on one. */
    wezk_context_destroy(ctx);
    s->tiers[tier] = NULL;
    return CLI_OK;
}

static void print_speeds(subject *s, int tier)
{
    wezk_speeds speeds;
    wezk_status status = wezk_measure_speeds(s->tiers[tier], &speeds);
    if (status != WEZK_OK) {
        complain(s, tier, status);
        return;
    }
    printf("  millions of products a second: %.0f portable", 1e-6 * speeds.portable_products);
    if (tier == WIDE) printf(", %.0f wide", 1e-6 * speeds.products);
    printf(", %.0f on a thread of the CPU\n", 1e-6 * speeds.cpu_products);
    printf("  %" PRIu64 " lanes, %.2f GB/s to and from the host, %.2f ms for a wait, ",
           speeds.lanes, 1e-9 * speeds.bytes, 1e3 * speeds.wait);
    if (speeds.room)
        printf("%" PRIu64 " MiB for keys\n", speeds.room >> 20);
    else
        puts("free memory not known");
}

static void print_row(subject *s, const trial_problem *problem)
{
    wezk_status statuses[TIERS] = {WEZK_OK};
    printf("  %-18s%10.2f", problem->trial->name, 1e3 * problem->cpu_seconds);
    for (int tier = 0; tier < TIERS; tier++) {
        fflush(stdout); /* If the driver crashes, the report shows where. */
        double seconds = 0;
        bool applies = s->tiers[tier] && (tier != F64 || problem->trial->has_f64);
        if (applies) statuses[tier] = trial_attempt(s->tiers[tier], &seconds, problem);
        if (applies && statuses[tier] == WEZK_OK)
            printf("%10.2f", 1e3 * seconds);
        else
            printf("%10s", !applies                             ? "-"
                           : statuses[tier] == WEZK_ERR_INVALID ? "WRONG"
                                                                : "FAILED");
    }
    putchar('\n');
    for (int tier = 0; tier < TIERS; tier++) {
        s->faults += statuses[tier] == WEZK_ERR_INVALID;
        if (statuses[tier] != WEZK_OK && statuses[tier] != WEZK_ERR_INVALID)
            complain(s, tier, statuses[tier]);
    }
}

static int print_table(subject *s, unsigned log_n)
{
    char heading[32];
    snprintf(heading, sizeof heading, "2^%u items, ms", log_n);
    printf("  %-18s%10s%10s%10s%10s\n", heading, "cpu", tier_names[0], tier_names[1],
           tier_names[2]);
    wezk_status status = WEZK_OK;
    for (const trial *t = trials; t->name && status == WEZK_OK; t++) {
        trial_problem problem;
        status = trial_pose(s->cli->ctx, &problem, t, log_n);
        if (status == WEZK_OK) print_row(s, &problem);
        trial_problem_destroy(&problem);
    }
    if (status == WEZK_OK) return CLI_OK;
    return cli_fail(s->cli, "the CPU cannot make the answers: %s", wezk_status_text(status));
}

static int test_adapter(cli_session *cli, unsigned *faults, const wezk_adapter *adapter,
                        uint32_t index)
{
    putchar('\n');
    describe(adapter, index);
    subject s = {.cli = cli};
    int last = cli->options.portable || !adapter->wide ? PORTABLE : adapter->f64 ? F64 : WIDE;
    int result = CLI_OK;
    for (int tier = 0; tier <= last && result == CLI_OK; tier++)
        result = open_tier(&s, index, tier);
    int widest = s.tiers[WIDE] ? WIDE : PORTABLE;
    if (result == CLI_OK && s.tiers[widest]) {
        print_speeds(&s, widest);
        bool software = adapter->kind == WEZK_ADAPTER_SOFTWARE;
        result = print_table(&s, software ? SOFTWARE_LOG_N : HARDWARE_LOG_N);
    }
    for (int tier = 0; tier < TIERS; tier++) wezk_context_destroy(s.tiers[tier]);
    *faults += s.faults;
    return result;
}

static int test(cli_session *cli)
{
    const wezk_adapter *const *adapters;
    size_t count;
    cli->options.device = WEZK_DEVICE_CPU;
    if (find_adapters(cli, &adapters, &count) != CLI_OK || count == 0) return CLI_FAILED;
    if (cli->options.adapter >= count)
        return cli_fail(cli, "there is no adapter %u: the last is number %zu", cli->options.adapter,
                        count - 1);
    printf("wezk %s, with %u threads\n", wezk_version(),
           cli->options.threads ? cli->options.threads : wz_processor_count());
    unsigned faults = 0;
    size_t end = cli->adapter_named ? cli->options.adapter + (size_t)1 : count;
    for (uint32_t i = cli->options.adapter; i < end; i++)
        if (test_adapter(cli, &faults, adapters[i], i) != CLI_OK) return CLI_FAILED;
    if (faults)
        printf("\nfaults: %u\n", faults);
    else
        puts("\nevery answer is right");
    return faults ? CLI_FAILED : CLI_OK;
}

static const cli_option test_option = {.name = "--test"};

const cli_command cli_devices = {
    .name = "devices",
    .summary = "list the adapters, best first, or test them",
    .about = "Lists what --device can name, best first, without opening anything.",
    .forms = CLI_LIST(
        cli_form, &(const cli_form){.run = list},
        &(const cli_form){.when = &test_option,
                          .summary = "check and time each adapter and tier, for a bug report",
                          .run = test}),
};
