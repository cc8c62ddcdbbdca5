/* wezk tower */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli.h"

enum { BYTES = 16 };

typedef enum { ADD, MUL, SQUARE, INV, FROBENIUS, POW, CONVERT, EVAL } operation;

static const struct {
    const char *name;
    int least, most; /* operands */
} operations[] = {
    [ADD] = {"add", 2, 2},
    [MUL] = {"mul", 2, 2},
    [SQUARE] = {"square", 1, 1},
    [INV] = {"inv", 1, 1},
    [FROBENIUS] = {"frobenius", 1, 2},
    [POW] = {"pow", 2, 2},
    [CONVERT] = {"convert", 1, 1},
    [EVAL] = {"eval", 1, 1},
};

static unsigned bit_length(const uint8_t number[BYTES])
{
    unsigned bits = 8 * BYTES;
    while (bits > 0 && !(number[(bits - 1) / 8] >> (bits - 1) % 8 & 1)) bits--;
    return bits;
}

/* Read decimal, or hex after 0x, into a little-endian number. A mistake is printed. */
static void parse(cli_session *cli, uint8_t number[BYTES], const char *text, unsigned bits)
{
    bool hex = strncasecmp(text, "0x", 2) == 0, overflow = false;
    const char *digits = hex ? text + 2 : text;
    if (!*digits || digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")]) {
        cli_usage(cli, "'%s' is not a number in decimal, or in hex after 0x", text);
        return;
    }
    memset(number, 0, BYTES);
    for (; *digits; digits++) {
        unsigned carry = *digits <= '9' ? *digits - '0' : tolower(*digits) - 'a' + 10;
        for (unsigned i = 0; i < BYTES; i++, carry >>= 8) {
            carry += number[i] * (hex ? 16U : 10U);
            number[i] = (uint8_t)carry;
        }
        overflow |= carry != 0;
    }
    if (overflow || bit_length(number) > bits)
        cli_usage(cli, "%s does not fit in %u bit%s", text, bits, bits == 1 ? "" : "s");
}

static wezk_status compute(cli_session *cli, uint8_t *result, operation op, wezk_tower field,
                           const uint8_t *first, const uint8_t *second)
{
    wezk_context *ctx = cli->ctx;
    wezk_output out = wezk_to_host(result);
    wezk_input a = wezk_from_host(first), b = wezk_from_host(second);
    wezk_tower_basis other = field.basis == WEZK_TOWER_KURO ? WEZK_TOWER_BINIUS : WEZK_TOWER_KURO;
    switch (op) {
    case ADD: return wezk_tower_add(ctx, out, field, a, b, 1);
    case MUL: return wezk_tower_mul(ctx, out, field, a, b, 1);
    case SQUARE: return wezk_tower_square(ctx, out, field, a, 1);
    case INV: return wezk_tower_invert(ctx, out, field, a, 1);
    /* Its period divides 256, so the count's lowest byte decides. */
    case FROBENIUS: return wezk_tower_frobenius(ctx, out, field, second[0], a, 1);
    case POW: return wezk_tower_pow(ctx, out, field, second, a, 1);
    case CONVERT: return wezk_tower_convert(ctx, out, field, other, a, 1);
    default: return wezk_tower_eval_wgsl(ctx, result, field.basis, cli->args[0]);
    }
}

static int run(cli_session *cli)
{
    static const char *const bases[] = {"kuro", "binius", NULL};
    static const char *const widths[] = {"128", "64", "32", "16", "8", "4", "2", "1", NULL};
    wezk_tower field = {(wezk_tower_basis)cli_choice(cli, "--basis", bases),
                        128U >> cli_choice(cli, "--bits", widths)};
    operation op = ADD;
    while (op < EVAL && !cli_words(cli, operations[op].name)) op++;
    if (op == EVAL && !cli_words(cli, operations[op].name))
        return cli_usage(cli, "name an operation: add, mul, square, inv, frobenius, pow, convert "
                              "or eval");
    if (!cli_operands(cli, operations[op].least, operations[op].most)) return CLI_USAGE;

    uint8_t a[BYTES] = {0}, b[BYTES] = {1}, result[BYTES] = {0};
    if (op == EVAL && field.bits != 128) cli_usage(cli, "eval always gives 128 bits");
    if (op != EVAL) parse(cli, a, cli->args[0], field.bits);
    if (cli->count == 2) parse(cli, b, cli->args[1], op == ADD || op == MUL ? field.bits : 128);
    if (cli->misused) return CLI_USAGE;
    if (op == INV && bit_length(a) == 0) return cli_fail(cli, "zero has no inverse");
    if (op == EVAL && cli->options.device == WEZK_DEVICE_AUTO)
        cli->options.device = WEZK_DEVICE_GPU;
    if (!cli_context(cli)) return CLI_FAILED;
    wezk_status status = compute(cli, result, op, field, a, b);
    if (status != WEZK_OK) return cli_report(cli, status);

    cli_hide_progress(cli);
    fputs("0x", stdout);
    for (unsigned digit = (field.bits + 3) / 4; digit-- > 0;)
        printf("%x", result[digit / 2] >> 4 * (digit % 2) & 15);
    putchar('\n');
    return CLI_OK;
}

const cli_command cli_tower = {
    .name = "tower",
    .summary = "compute in a binary tower field",
    .help =
        "usage: wezk tower add|mul A B [--bits W] [--basis kuro|binius]\n"
        "       wezk tower square|inv A\n"
        "       wezk tower frobenius A [K]    square K times, by default once\n"
        "       wezk tower pow A EXPONENT\n"
        "       wezk tower convert A          from --basis to the other one\n"
        "       wezk tower eval EXPRESSION    WGSL such as 'vec4(f2_8_mul(2u, 3u))', on the GPU\n\n"
        "Numbers are decimal, or hex after 0x. W is 1, 2, 4, 8, 16, 32, 64 or 128, the default.\n"
        "The default basis is that of kuro's Rust library; kuro's shader, which is not a field,\n"
        "gives other products from 8 bits up.\n",
    .run = run,
};
