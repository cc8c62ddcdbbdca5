/* The arguments of a ceremony's commands. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "cli/ceremony/ceremony.h"

const cli_option cli_name = {.name = "--name",
                             .short_name = "-n",
                             .any_dashes = true,
                             .value = "NAME",
                             .help = "what the ceremony's record calls this contribution"};
const cli_option cli_entropy = {
    .name = "--entropy",
    .short_name = "-e",
    .any_dashes = true,
    .value = "TEXT",
    .help =
        "text to mix with the system's randomness; without it, a\nterminal is asked for a line"};

void cli_take_name(cli_session *cli, cli_contribution *contribution)
{
    *contribution = (cli_contribution){.options = {.size = sizeof contribution->options,
                                                   .name = cli_value(&cli->args, &cli_name)}};
}

void cli_take_entropy(cli_session *cli, cli_contribution *contribution)
{
    cli_take_name(cli, contribution);
    const char *text = cli_value(&cli->args, &cli_entropy);
    size_t length = text ? strlen(text) : 0;
    if (!text && wz_is_terminal(stdin) && wz_is_terminal(stderr)) {
        fputs("Enter a random text. (Entropy): ", stderr);
        /* A buffer would keep a copy. All of a long line is read, lest the shell get the rest. */
        setvbuf(stdin, NULL, _IONBF, 0);
        for (int c; (c = getchar()) != EOF && c != '\n'; length++)
            contribution->typed[length % sizeof contribution->typed] ^= (uint8_t)c;
        if (length > sizeof contribution->typed) length = sizeof contribution->typed;
    }
    contribution->options.entropy = text ? (const void *)text : contribution->typed;
    contribution->options.entropy_length = length;
}

void cli_forget_entropy(cli_contribution *contribution)
{
    volatile uint8_t *typed = contribution->typed;
    for (size_t i = 0; i < sizeof contribution->typed; i++) typed[i] = 0;
}

int cli_take_beacon(cli_session *cli, cli_contribution *contribution, const char *hex,
                    const char *exponent)
{
    cli_take_name(cli, contribution);
    /* A block's hash is usually copied with its 0x. */
    const char *digits = hex[0] == '0' && tolower((unsigned char)hex[1]) == 'x' ? hex + 2 : hex;
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || count == 0 || count % 2 || count / 2 > WEZK_MAX_BEACON_BYTES)
        return cli_usage(cli, "a beacon is 1 to %d bytes of two hexadecimal digits each, not '%s'",
                         WEZK_MAX_BEACON_BYTES, hex);
    for (size_t i = 0; i < count; i += 2)
        contribution->beacon[i / 2] =
            (uint8_t)strtoul((char[]){digits[i], digits[i + 1], 0}, NULL, 16);

    uint64_t number;
    const char *end = cli_read_digits(&number, exponent);
    if (!end || *end || number < WEZK_MIN_BEACON_EXPONENT || number > WEZK_MAX_BEACON_EXPONENT)
        return cli_usage(cli, "a beacon's exponent is a number from %d to %d, not '%s'",
                         WEZK_MIN_BEACON_EXPONENT, WEZK_MAX_BEACON_EXPONENT, exponent);
    contribution->options.beacon = contribution->beacon;
    contribution->options.beacon_length = count / 2;
    contribution->options.beacon_exponent = (uint32_t)number;
    return CLI_OK;
}

int cli_take_curve(cli_session *cli, wezk_curve *curve, const char *name)
{
    if (wezk_curve_named(curve, name)) return CLI_OK;
    return cli_usage(cli, "the curve is bn128 (or bn254) or bls12381, not '%s'", name);
}

int cli_check_files(cli_session *cli, const char *const *paths, int count, wezk_file_kind kind)
{
    const char *output = paths[count - 1];
    for (int i = 0; i < count - 1; i++)
        if (!wz_exists(paths[i])) return cli_path_error(cli, paths[i]);
    int result = cli_context(cli) ? CLI_OK : CLI_FAILED;
    for (int i = 0; i < count - 1 && result == CLI_OK; i++)
        result = cli_check_apart(cli, output, paths[i]);
    return result == CLI_OK ? cli_check_output(cli, cli->ctx, output, kind) : result;
}
