/* Montgomery products on unsaturated limbs.
 *
 * A row multiplies one limb x of the first operand by all of the second, adds the multiple m of p
 * that clears the lowest column, and moves the columns down by one. Columns are wide enough to take
 * several rows with no carry between them, so each step is a single multiply-add. */
#include "base/bits.h"
#include "field/wgsl_limbs.h"

typedef enum { PRODUCT, SQUARE, DOT } product_kind;

typedef struct {
    const wz_limb_writer *w;
    product_kind kind;
    unsigned room; /* rows that the columns can take between sweeps */
} product;

/* What row `row` adds to column j, besides the multiple of p. A square does each cross term once,
 * doubled, in the earlier of its two rows. */
static void write_terms(const product *op, unsigned row, unsigned j)
{
    const char *cast = op->w->cast;
    wz_text *out = op->w->out;
    if (op->kind != SQUARE)
        wz_text_printf(out, " + %s(x[%u]) * %s(b[%u])", cast, row, cast, j);
    else if (j >= row)
        wz_text_printf(out, " + %s(%sx[%u]) * %s(x[%u])", cast, j > row ? "2u * " : "", row, cast,
                       j);
    if (op->kind == DOT) wz_text_printf(out, " + %s(y[%u]) * %s(d[%u])", cast, row, cast, j);
}

static void write_row(const product *op, unsigned row)
{
    const wz_limb_writer *w = op->w;
    wz_text_append(w->out, "    low = t0");
    write_terms(op, row, 0);
    wz_text_append(w->out, ";\n    m = (u32(low) * FP_MINUS_INVERSE) & FP_MASK;\n");
    for (unsigned j = 1; j < w->count; j++) {
        wz_text_printf(w->out, "    t%u = ", j - 1);
        if (j + 1 < w->count) wz_text_printf(w->out, "t%u + ", j);
        wz_text_printf(w->out, "%s(m) * %s(0x%xu)", w->cast, w->cast, w->p[j]);
        write_terms(op, row, j);
        wz_text_append(w->out, ";\n");
    }
    wz_text_printf(w->out, "    t0 += (low + %s(m) * %s(0x%xu)) >> %uu;\n", w->cast, w->cast,
                   w->p[0], w->bits);
}

/* A sweep makes room in the columns without a chain of carries: each keeps one limb and takes the
 * excess of the one below. The top column has only just been started, and keeps everything. */
static void write_sweep(const wz_limb_writer *w)
{
    unsigned top = w->count - 2;
    wz_text_printf(w->out, "    t%u += t%u >> %uu;\n", top, top - 1, w->bits);
    for (unsigned j = top - 1; j > 0; j--)
        wz_text_printf(w->out, "    t%u = (t%u & %s(FP_MASK)) + (t%u >> %uu);\n", j, j, w->cast,
                       j - 1, w->bits);
    wz_text_printf(w->out, "    t0 &= %s(FP_MASK);\n", w->cast);
}

/* Move the limbs of a variable down, so that each turn of a loop finds its own at literal indices.
 */
static void write_rotation(const wz_limb_writer *w, char name, unsigned by)
{
    wz_text_printf(w->out, "    %c = ", name);
    for (unsigned i = 0; i < w->count; i++) {
        wz_text_append(w->out, i ? ", " : "Fp(");
        if (i + by < w->count)
            wz_text_printf(w->out, "%c[%u]", name, i + by);
        else
            wz_text_append(w->out, "0u");
    }
    wz_text_append(w->out, ");\n");
}

/* Write as many turns of `unroll` <= room rows as fit. Returns the rows since the last sweep. */
static unsigned write_loop(const product *op, unsigned unroll)
{
    const wz_limb_writer *w = op->w;
    unsigned turns = w->count / unroll, period = op->room / unroll;
    wz_text_printf(w->out, "    for (var turn = 1u; turn <= %uu; turn++) {\n", turns);
    for (unsigned row = 0; row < unroll; row++) write_row(op, row);
    write_rotation(w, 'x', unroll);
    if (op->kind == DOT) write_rotation(w, 'y', unroll);
    bool sweeps = turns > period;
    if (sweeps) {
        wz_text_printf(w->out, "    if turn %% %uu == 0u {\n", period);
        write_sweep(w);
        wz_text_append(w->out, "    }\n");
    }
    wz_text_append(w->out, "    }\n");
    return (sweeps ? turns % period : turns) * unroll;
}

static void write_result(const wz_limb_writer *w)
{
    unsigned top = w->count - 2;
    for (unsigned j = 1; j <= top; j++)
        wz_text_printf(w->out, "    t%u += t%u >> %uu;\n", j, j - 1, w->bits);
    wz_text_append(w->out, "    return Fp(");
    for (unsigned j = 0; j <= top; j++) wz_text_printf(w->out, "u32(t%u) & FP_MASK, ", j);
    wz_text_printf(w->out, "u32(t%u >> %uu));\n}\n", top, w->bits);
}

/* A column's capacity is counted in full-sized limb products, keeping one back for carries. */
static unsigned rows_between_sweeps(const wz_limb_writer *w, product_kind kind)
{
    uint64_t capacity = wz_pow2((w->wide ? 64 : 32) - 2 * w->bits) - 1;
    /* Over all its rows, a square adds no more than a product does. */
    if (kind == SQUARE && capacity / 2 >= w->count) return w->count;
    return (unsigned)wz_min(capacity / (kind == PRODUCT ? 2 : 3), w->count);
}

static void write_product(const wz_limb_writer *w, product_kind kind, unsigned unroll)
{
    static const char *const openings[] = {
        [PRODUCT] = "fn fp_mul(a: Fp, b: Fp) -> Fp {\n",
        [SQUARE] = "fn fp_sqr(a: Fp) -> Fp {\n",
        [DOT] = "fn fp_dot(a: Fp, b: Fp, c: Fp, d: Fp) -> Fp {\n    var y = c;\n",
    };
    product op = {.w = w, .kind = kind, .room = rows_between_sweeps(w, kind)};
    wz_text_printf(w->out, "\n%s    var x = a;\n    var m: u32;\n", openings[kind]);
    const char *column = w->wide ? "u64" : "u32";
    wz_text_printf(w->out, "    var low: %s;\n", column);
    for (unsigned j = 0; j + 1 < w->count; j++)
        wz_text_printf(w->out, "    var t%u = %s(0);\n", j, column);

    unsigned rows = w->count, pending = 0;
    if (2 * unroll <= w->count) {
        unroll = (unsigned)wz_min(unroll, op.room);
        pending = write_loop(&op, unroll);
        rows %= unroll;
    }
    for (unsigned row = 0; row < rows; row++, pending++) {
        if (pending == op.room) {
            write_sweep(w);
            pending = 0;
        }
        write_row(&op, row);
    }
    write_result(w);
}

void wz_write_products(const wz_limb_writer *w, unsigned unroll)
{
    write_product(w, PRODUCT, unroll);
    write_product(w, DOT, unroll);
    /* A square's rows all differ, so they cannot share a loop. */
    if (2 * unroll > w->count)
        write_product(w, SQUARE, unroll);
    else
        wz_text_append(w->out, "\nfn fp_sqr(a: Fp) -> Fp {\n    return fp_mul(a, a);\n}\n");
}
