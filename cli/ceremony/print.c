/* What a ceremony's commands print. Scripts and participants compare it with snarkjs's. */
#include <inttypes.h>
#include <stdarg.h>

#include "base/os/file.h"
#include "cli/ceremony/ceremony.h"

static FILE *results(cli_session *cli)
{
    cli_hide_progress(cli);
    for (int i = 0; i < cli->args.count; i++)
        if (wz_same_place(cli->args.operands[i], WZ_STANDARD_OUTPUT)) return stderr;
    return stdout;
}

void cli_print_line(cli_session *cli, const char *format, ...)
{
    FILE *out = results(cli);
    va_list args;
    va_start(args, format);
    vfprintf(out, format, args);
    va_end(args);
    fputc('\n', out);
}

void cli_print_hash(cli_session *cli, const char *title, const wezk_ceremony_hash *hash)
{
    cli_print_line(cli, "%s", title);
    FILE *out = results(cli);
    for (size_t i = 0; i < sizeof hash->bytes; i++) {
        const char *before = i % 16 == 0 ? "\t\t" : i % 4 == 0 ? " " : "";
        fprintf(out, "%s%02x%s", before, hash->bytes[i], i % 16 == 15 ? "\n" : "");
    }
}

void cli_print_beacon(cli_session *cli, const wezk_contribution *contribution)
{
    if (!contribution->beacon_length) return;
    char hex[2 * WEZK_MAX_BEACON_BYTES + 1];
    for (size_t i = 0; i < contribution->beacon_length; i++)
        snprintf(hex + 2 * i, 3, "%02x", contribution->beacon[i]);
    cli_print_line(cli, "Beacon generator: %s", hex);
    cli_print_line(cli, "Beacon iterations Exp: %" PRIu32, contribution->beacon_exponent);
}

void cli_warn_of_beacons(cli_session *cli, const wezk_history *history, const char *path)
{
    if (history->only_beacons)
        cli_note(cli,
                 "warning: every contribution to %s is a beacon, so its secrets are public and "
                 "anyone can forge proofs",
                 path);
}
