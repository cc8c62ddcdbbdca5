/* A broken constraint, written out with its signals' names. It never shows a witness's values. */
#include <inttypes.h>

#include "formats/circom/sym.h"
#include "formats/file.h"
#include "formats/printable.h"
#include "groth16/circuit/witness.h"

/* Of each sum. The constraint must fit one message. */
enum { SHOWN_TERMS = 5 };

typedef struct {
    const wezk_circuit *circuit;
    uint32_t row;
    wz_symbol symbols[WZ_MATRICES * SHOWN_TERMS];
    size_t count;
} constraint;

static wezk_sum shown_terms(const constraint *c, int matrix)
{
    wezk_sum sum = wz_row(&c->circuit->matrices[matrix], c->row);
    sum.count = (size_t)wz_min(sum.count, SHOWN_TERMS);
    return sum;
}

static void list_wires(constraint *c)
{
    for (int m = 0; m < WZ_MATRICES; m++) {
        wezk_sum sum = shown_terms(c, m);
        for (size_t i = 0; i < sum.count; i++)
            if (sum.terms[i].variable != WEZK_ONE)
                c->symbols[c->count++].wire = sum.terms[i].variable;
    }
}

static bool fits_a_word(const wz_scalar *number)
{
    return (number->limb[1] | number->limb[2] | number->limb[3]) == 0;
}

/* A coefficient that is long either way round is shown as k. `symbol` is NULL for the constant. */
static void print_term(wz_text *text, const wz_field *fr, bool first, const wezk_term *term,
                       const wz_symbol *symbol)
{
    wz_scalar size = wz_scalar_load(&term->coefficient), opposite;
    wz_fe_neg(fr, opposite.limb, size.limb);
    bool negative = !fits_a_word(&size) && fits_a_word(&opposite);
    if (negative) size = opposite;
    wz_text_append(text, first ? (negative ? "-" : "") : negative ? " - " : " + ");
    if (!fits_a_word(&size))
        wz_text_printf(text, "k%s", symbol ? "*" : "");
    else if (size.limb[0] != 1 || !symbol)
        wz_text_printf(text, "%" PRIu64 "%s", size.limb[0], symbol ? "*" : "");
    if (symbol && *symbol->name)
        wz_text_append(text, symbol->name);
    else if (symbol)
        wz_text_printf(text, "wire[%" PRIu32 "]", symbol->wire);
}

static void print_constraint(wz_text *text, const constraint *c)
{
    static const char *const openings[] = {"(", ") * (", ") = ("};
    const wz_symbol *symbol = c->symbols;
    for (int m = 0; m < WZ_MATRICES; m++) {
        wezk_sum sum = shown_terms(c, m);
        size_t hidden = wz_row(&c->circuit->matrices[m], c->row).count - sum.count;
        wz_text_printf(text, "%s%s", openings[m], sum.count ? "" : "0");
        for (size_t i = 0; i < sum.count; i++)
            print_term(text, c->circuit->curve->fr, i == 0, &sum.terms[i],
                       sum.terms[i].variable == WEZK_ONE ? NULL : symbol++);
        if (hidden) wz_text_printf(text, " + %zu more", hidden);
    }
    wz_text_append(text, ")");
}

static wezk_status read_names(wz_error *error, constraint *c, wezk_source symbols)
{
    wz_file file;
    wezk_status status =
        wz_file_open(&file, error, symbols, WZ_KIND(WZ_OTHER_TEXT), "signals' names (.sym)");
    if (status == WEZK_OK)
        status =
            wz_sym_look_up(error, c->symbols, c->count, c->circuit->wires, &file.reader.source);
    return wz_file_finish(&file, error, status);
}

wezk_status wezk_circuit_explain(wezk_context *ctx, const wezk_circuit *circuit,
                                 const wezk_scalar *witness, size_t count, wezk_source symbols)
{
    constraint c = {.circuit = circuit};
    wezk_status verdict = wz_circuit_check(ctx, &c.row, circuit, witness, count);
    if (verdict != WEZK_OK && verdict != WEZK_ERR_INVALID) return verdict;
    if (verdict == WEZK_ERR_INVALID) list_wires(&c);
    wz_error why;
    wezk_status status = read_names(&why, &c, symbols);
    if (verdict == WEZK_OK)
        return status == WEZK_OK ? WEZK_OK : wz_fail(&ctx->error, status, "%s", why.message);
    if (status != WEZK_OK)
        return wz_fail(&ctx->error, verdict, "%s, whose signals cannot be named: %s",
                       ctx->error.message, why.message);

    wz_text text = {0};
    print_constraint(&text, &c);
    if (!text.failed) wz_error_set(&ctx->error, "%s: %s", ctx->error.message, text.data);
    wz_make_printable(&ctx->error);
    wz_text_free(&text);
    return verdict;
}
