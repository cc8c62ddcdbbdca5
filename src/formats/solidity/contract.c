/* Each curve's contract is a .sol file beside this one, in which a dollar sign starts a directive.
 * $IF_SIGNALS, $ELSE and $END choose lines by whether the key has public signals, and do not nest.
 * The others stand for the text that `substitute` prints. */
#include "formats/solidity/contract.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "curve/big_endian.h"
#include "formats/solidity/words.h"
#include "sol.h"

/* A constant for each word, which is the cheapest form to put in memory. */
static void print_as_words(wz_text *text, const char *name, const uint8_t *words, size_t length)
{
    size_t count = length / WZ_EVM_WORD;
    for (size_t i = 0; i < count; i++) {
        const char *half = count == 2 ? "" : i % 2 ? "_C0" : "_C1";
        wz_text_printf(text, "    uint256 private constant %s_%c%s = 0x", name,
                       i < count / 2 ? 'X' : 'Y', half);
        wz_print_hex(text, words + i * WZ_EVM_WORD, WZ_EVM_WORD);
        wz_text_append(text, ";\n");
    }
}

/* One literal over several lines, with no end to the last. */
static void print_literal(wz_text *text, const uint8_t *bytes, size_t length, size_t per_line)
{
    for (size_t i = 0; i < length; i += per_line) {
        wz_text_printf(text, "%s        hex\"", i ? "\n" : "");
        wz_print_hex(text, bytes + i, per_line);
        wz_text_append(text, "\"");
    }
}

static void print_point(wz_text *text, const char *name, const wz_group *g, const uint64_t *point)
{
    uint8_t words[WZ_EVM_MOST_POINT_BYTES];
    size_t length = wz_evm_point(g, words, point);
    if (g->curve == &wz_bn254) {
        print_as_words(text, name, words, length);
        return;
    }
    wz_text_printf(text, "    bytes private constant %s =\n", name);
    print_literal(text, words, length, WZ_EVM_WORD);
    wz_text_append(text, ";\n");
}

/* Negating these here spares the contract any arithmetic on the proof. */
static void print_negated(wz_text *text, const char *name, const wezk_vkey *vkey, int point)
{
    wz_affine negated;
    wz_affine_neg(vkey->curve->g2, negated.word, vkey->fixed[point].word);
    print_point(text, name, vkey->curve->g2, negated.word);
}

static void print_key(wz_text *text, const wezk_vkey *vkey)
{
    print_point(text, "ALPHA", vkey->curve->g1, vkey->fixed[WZ_ALPHA_1].word);
    print_negated(text, "MINUS_BETA", vkey, WZ_BETA_2);
    print_negated(text, "MINUS_GAMMA", vkey, WZ_GAMMA_2);
    print_negated(text, "MINUS_DELTA", vkey, WZ_DELTA_2);
    print_point(text, "IC_0", vkey->curve->g1, vkey->ic);
}

static void print_signal_points(wz_text *text, const wezk_vkey *vkey)
{
    const wz_group *g1 = vkey->curve->g1;
    for (size_t i = 1; i <= vkey->publics; i++) {
        uint8_t bytes[WEZK_MAX_G1_BYTES];
        wz_affine_to_big_endian(g1, bytes, vkey->ic + i * wz_affine_words(g1));
        if (i > 1) wz_text_append(text, "\n");
        print_literal(text, bytes, wz_affine_bytes(g1), wz_affine_bytes(g1) / 2);
    }
}

static void print_signal_constants(wz_text *text, const wezk_vkey *vkey)
{
    const wz_group *g1 = vkey->curve->g1;
    for (size_t i = 1; i <= vkey->publics; i++) {
        char name[32];
        snprintf(name, sizeof name, "IC_%zu", i);
        print_point(text, name, g1, vkey->ic + i * wz_affine_words(g1));
    }
}

/* A loop would let a quarter more signals fit a contract, but costs more gas for the usual few. */
static void print_terms(wz_text *text, const wezk_vkey *vkey)
{
    for (size_t i = 1; i <= vkey->publics; i++)
        wz_text_printf(text,
                       "            valid := and(valid, addTerm(pairs, IC_%zu_X, IC_%zu_Y, "
                       "calldataload(add(_pubSignals, %zu))))\n",
                       i, i, (i - 1) * WZ_EVM_WORD);
}

static bool skip(const char **at, const char *directive)
{
    bool found = strncmp(*at, directive, strlen(directive)) == 0;
    if (found) *at += strlen(directive);
    return found;
}

/* Print the text that the directive at `at` stands for, and return what follows it. */
static const char *substitute(wz_text *text, const char *at, const wezk_vkey *vkey,
                              const char *warning)
{
    if (skip(&at, "$R")) {
        wz_print_word(text, vkey->curve->fr->modulus);
    } else if (skip(&at, "$SIGNALS")) {
        if (vkey->publics > 0) wz_text_printf(text, "%" PRIu32, vkey->publics);
    } else if (skip(&at, "$SIGNAL_POINTS")) {
        print_signal_points(text, vkey);
    } else if (skip(&at, "$SIGNAL_CONSTANTS\n")) {
        print_signal_constants(text, vkey);
    } else if (skip(&at, "$TERMS\n")) {
        print_terms(text, vkey);
    } else if (skip(&at, "$KEY\n")) {
        print_key(text, vkey);
    } else if (skip(&at, "$WARNING\n") && warning) {
        wz_text_printf(text, "// INSECURE, FOR DEVELOPMENT ONLY: %s.\n\n", warning);
    }
    return at;
}

void wz_contract_print(wz_text *text, const wezk_vkey *vkey, const char *warning)
{
    const char *at = vkey->curve == &wz_bn254 ? wz_sol_formats_solidity_bn254
                                              : wz_sol_formats_solidity_bls12_381;
    bool shown = true;
    while (*at) {
        if (skip(&at, "$IF_SIGNALS\n")) {
            shown = vkey->publics > 0;
        } else if (skip(&at, "$ELSE\n")) {
            shown = !shown;
        } else if (skip(&at, "$END\n")) {
            shown = true;
        } else if (*at == '$' && shown) {
            at = substitute(text, at, vkey, warning);
        } else {
            size_t length = 1 + strcspn(at + 1, "$");
            if (shown) wz_text_printf(text, "%.*s", (int)length, at);
            at += length;
        }
    }
}
