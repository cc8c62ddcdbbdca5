/* Montgomery products on integer digits, as a loop over their rows: the smallest code.
 *
 * A row multiplies one digit of the first operand by all of the second, adds the multiple m of p
 * that clears the lowest column, and moves the columns down by one. Columns are wide enough to take
 * several rows with no carry between them, so each step is a single multiply-add. */
#include <inttypes.h>

#include "base/bits.h"
#include "field/wgsl_limbs.h"

typedef struct {
    const wz_limb_writer *w;
    const char *operands; /* in pairs to be multiplied: "ab" or "abcd" */
    unsigned room;        /* rows that the columns can take between sweeps */
} product;

/* What a row adds to column j, besides the multiple of p. */
static void write_terms(const product *op, unsigned j)
{
    for (const char *pair = op->operands; *pair; pair += 2)
        wz_text_printf(op->w->out, " + %c_digit * Column(%c[%u])", pair[0], pair[1], j);
}

static void write_row(const product *op, unsigned row)
{
    const wz_limb_writer *w = op->w;
    unsigned count = w->limbs.digits, bits = w->limbs.digit_bits;
    for (const char *pair = op->operands; *pair; pair += 2)
        wz_text_printf(w->out, "    %c_digit = Column(fp_split(%c)[%u]);\n", pair[0], pair[0], row);
    wz_text_append(w->out, "    low = t0");
    write_terms(op, 0);
    wz_text_append(w->out, ";\n    m = Column(fp_clearing_digit(low));\n");
    for (unsigned j = 1; j < count; j++) {
        wz_text_printf(w->out, "    t%u = ", j - 1);
        if (j + 1 < count) wz_text_printf(w->out, "t%u + ", j);
        wz_text_printf(w->out, "m * 0x%" PRIx64, w->p[j]);
        write_terms(op, j);
        wz_text_append(w->out, ";\n");
    }
    wz_text_printf(w->out, "    t0 += (low + m * 0x%" PRIx64 ") >> %uu;\n", w->p[0], bits);
}

/* A sweep makes room in the columns without a chain of carries: each keeps one digit and takes the
 * excess of the one below. The top column has only just been started, and keeps everything. */
static void write_sweep(const wz_limb_writer *w)
{
    unsigned top = w->limbs.digits - 2, bits = w->limbs.digit_bits;
    wz_text_printf(w->out, "    t%u += t%u >> %uu;\n", top, top - 1, bits);
    for (unsigned j = top - 1; j > 0; j--)
        wz_text_printf(w->out, "    t%u = (t%u & FP_DIGIT_MASK) + (t%u >> %uu);\n", j, j, j - 1,
                       bits);
    wz_text_append(w->out, "    t0 &= FP_DIGIT_MASK;\n");
}

/* Move the digits of a variable down, so that each turn of a loop finds its own at literal indices.
 * Whole limbs move as they are, since they may be loose. */
static void write_shift(const wz_limb_writer *w, char name, unsigned digits)
{
    unsigned by = digits * w->limbs.digit_bits, bits = w->limbs.bits;
    wz_text_printf(w->out, "    %c = ", name);
    for (unsigned i = 0; i < w->limbs.count; i++) {
        wz_text_append(w->out, i ? ", " : "Fp(");
        wz_write_bits(w, name, i * bits + by, bits);
        if (by % bits) wz_text_append(w->out, " & FP_MASK");
    }
    wz_text_append(w->out, ");\n");
}

/* Write as many turns of `rows` <= room rows as fit. Returns the rows since the last sweep. */
static unsigned write_loop(const product *op, unsigned rows)
{
    const wz_limb_writer *w = op->w;
    unsigned turns = w->limbs.digits / rows, period = op->room / rows;
    wz_text_printf(w->out, "    for (var turn = 1u; turn <= %uu; turn++) {\n", turns);
    for (unsigned row = 0; row < rows; row++) write_row(op, row);
    for (const char *pair = op->operands; *pair; pair += 2) write_shift(w, pair[0], rows);
    bool sweeps = turns > period;
    if (sweeps) {
        wz_text_printf(w->out, "    if turn %% %uu == 0u {\n", period);
        write_sweep(w);
        wz_text_append(w->out, "    }\n");
    }
    wz_text_append(w->out, "    }\n");
    return (sweeps ? turns % period : turns) * rows;
}

static void write_result(const wz_limb_writer *w)
{
    unsigned top = w->limbs.digits - 2, bits = w->limbs.digit_bits;
    for (unsigned j = 1; j <= top; j++)
        wz_text_printf(w->out, "    t%u += t%u >> %uu;\n", j, j - 1, bits);
    wz_text_append(w->out, "    return fp_merge(FpDigits(");
    for (unsigned j = 0; j <= top; j++) wz_text_printf(w->out, "u32(t%u) & FP_DIGIT_MASK, ", j);
    wz_text_printf(w->out, "u32(t%u >> %uu)));\n}\n", top, bits);
}

static void write_product(const wz_limb_writer *w, const char *heading, const char *operands,
                          unsigned rows_per_turn)
{
    /* A column's capacity is counted in products of full digits, keeping one back for carries. A
     * row adds one for each pair of operands, and one for the multiple of p. */
    uint64_t capacity = wz_column_limit(w) >> 2 * w->limbs.digit_bits;
    product op = {.w = w,
                  .operands = operands,
                  .room = (unsigned)wz_min(capacity / (strlen(operands) / 2 + 1), w->limbs.digits)};
    wz_text_printf(w->out, "\n%s -> Fp {\n    var m: Column;\n    var low: Column;\n", heading);
    for (const char *pair = operands; *pair; pair += 2)
        wz_text_printf(w->out,
                       "    var %c = given_%c;\n    var %c_digit: Column;\n"
                       "    let %c = fp_split(given_%c);\n",
                       pair[0], pair[0], pair[0], pair[1], pair[1]);
    for (unsigned j = 0; j + 1 < w->limbs.digits; j++)
        wz_text_printf(w->out, "    var t%u = Column(0);\n", j);

    unsigned rows = (unsigned)wz_min(rows_per_turn, op.room), pending = write_loop(&op, rows);
    for (unsigned row = 0; row < w->limbs.digits % rows; row++, pending++) {
        if (pending == op.room) {
            write_sweep(w);
            pending = 0;
        }
        write_row(&op, row);
    }
    write_result(w);
}

void wz_write_looped_products(const wz_limb_writer *w, unsigned rows_per_turn)
{
    write_product(w, "fn fp_mul(given_a: Fp, given_b: Fp)", "ab", rows_per_turn);
    write_product(w, "fn fp_dot(given_a: Fp, given_b: Fp, given_c: Fp, given_d: Fp)", "abcd",
                  rows_per_turn);
    /* A square's rows all differ, so they cannot share a loop. */
    wz_text_append(w->out, "\nfn fp_sqr(a: Fp) -> Fp {\n    return fp_mul(a, a);\n}\n");
}
