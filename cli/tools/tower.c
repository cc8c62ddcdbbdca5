/* wezk tower */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/cli.h"

enum { BYTES = 16 };

typedef enum { ADD, MUL, SQUARE, INV, FROBENIUS, POW, CONVERT, EVAL } operation;

static const cli_option basis = {.name = "--basis",
                                 .value = "kuro|binius",
                                 .is_choice = true,
                                 .help = "by default, that of kuro's Rust library"};
static const cli_option width = {.name = "--bits",
                                 .value = "128|64|32|16|8|4|2|1",
                                 .is_choice = true,
                                 .help = "the field's width (default: 128)"};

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
    default: return wezk_tower_eval_wgsl(ctx, result, field.basis, cli->args.operands[0]);
    }
}

static int run(cli_session *cli)
{
    const cli_args *args = &cli->args;
    operation op = *(const operation *)args->form->data;
    wezk_tower field = {.basis = (wezk_tower_basis)cli_choice(args, &basis),
                        .bits = 128U >> cli_choice(args, &width)};
    uint8_t a[BYTES] = {0}, b[BYTES] = {1}, result[BYTES] = {0};
    if (op == EVAL && field.bits != 128) cli_usage(cli, "eval always gives 128 bits");
    if (op != EVAL) parse(cli, a, cli->args.operands[0], field.bits);
    if (args->count == 2)
        parse(cli, b, cli->args.operands[1], op == ADD || op == MUL ? field.bits : 128);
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

/* `arity` operands, of which the last may be `optional`. */
#define OPERATION(op, name, shown, arity, optional, what)                                          \
    &(const cli_form){.words = (name),                                                             \
                      .operands = (shown),                                                         \
                      .least = (arity) - (optional),                                               \
                      .most = (arity),                                                             \
                      .summary = (what),                                                           \
                      .run = run,                                                                  \
                      .data = &(const operation){op}}

const cli_command cli_tower = {
    .name = "tower",
    .summary = "compute in a binary tower field",
    .about =
        "Numbers are decimal, or hex after 0x. kuro's shader, which is not a field, gives other\n"
        "products than its library from 8 bits up.",
    .forms = CLI_LIST(
        cli_form, OPERATION(ADD, "add", "A B", 2, false, NULL),
        OPERATION(MUL, "mul", "A B", 2, false, NULL),
        OPERATION(SQUARE, "square", "A", 1, false, NULL),
        OPERATION(INV, "inv", "A", 1, false, NULL),
        OPERATION(FROBENIUS, "frobenius", "A [K]", 2, true, "square K times, by default once"),
        OPERATION(POW, "pow", "A EXPONENT", 2, false, NULL),
        OPERATION(CONVERT, "convert", "A", 1, false, "from --basis to the other one"),
        OPERATION(EVAL, "eval", "EXPRESSION", 1, false,
                  "WGSL such as 'vec4(f2_8_mul(2u, 3u))', on the GPU")),
    .options = CLI_LIST(cli_option, &width, &basis),
};
