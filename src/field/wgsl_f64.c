/* Montgomery products on five limbs of 52 bits, multiplied as f64 by gpu/shader/f64.wgsl.
 *
 * Column k gains the high halves of the limb products of weight k - 1, and loses the low halves of
 * those of weight k. Each function takes its halves' biases off again, and what is left is a signed
 * integer. Four products and a reduction give a column at most 25 halves of each kind and a carry,
 * so its magnitude stays below 2^58.
 *
 * The columns' sum is exact, so the result is that of any Montgomery product, (a b + m p) / R with
 * m < R, and has the same bounds. An operand is below 64 p < R, so its top limb is below 2^52 too.
 */
#include <inttypes.h>

#include "base/bits.h"
#include "field/wgsl_limbs.h"
#include "wgsl.h"

/* The halves that each column has taken. */
typedef struct {
    const wz_limb_writer *w;
    uint64_t highs[2 * WZ_MAX_DIGITS], lows[2 * WZ_MAX_DIGITS];
} columns;

/* Add the limb product that is in h. */
static void write_halves(columns *t, unsigned weight)
{
    wz_text_printf(t->w->out, "    t%u -= h.low;\n    t%u += h.high;\n", weight, weight + 1);
    t->lows[weight]++;
    t->highs[weight + 1]++;
}

static void write_unbiasing(const columns *t, unsigned k)
{
    wz_text_printf(t->w->out, "    t%u += biases(%" PRIu64 ", %" PRIu64 ");\n", k, t->lows[k],
                   t->highs[k]);
}

/* A square, where x and y are the same, does each cross term once and adds it twice. */
static void write_terms(const wz_limb_writer *w, char x, char y)
{
    columns t = {.w = w};
    unsigned n = w->limbs.count;
    wz_text_append(w->out, "    var h: Halves;\n");
    for (unsigned i = 0; i < n; i++) {
        wz_text_printf(w->out, "    let %c%u = f64(%c[%u]);\n", x, i, x, i);
        if (y != x) wz_text_printf(w->out, "    let %c%u = f64(%c[%u]);\n", y, i, y, i);
    }
    for (unsigned i = 0; i < n; i++) {
        for (unsigned j = x == y ? i : 0; j < n; j++) {
            wz_text_printf(w->out, "    h = multiply_exactly(%c%u, %c%u);\n", x, i, y, j);
            write_halves(&t, i + j);
            if (x == y && j > i) write_halves(&t, i + j);
        }
    }
    for (unsigned k = 0; k < 2 * n; k++) write_unbiasing(&t, k);
}

/* Add the multiple m of p that clears column i. The low half of m p[0] is not needed: it is within
 * 2^51 of zero and brings the column to a multiple of 2^52, so the carry is the column, rounded to
 * nearest. A tie means that m is 2^51. The high half was then p[0] / 2 rounded to even, and the
 * carry must round the other way. */
static void write_reduction_row(columns *t, unsigned i)
{
    const wz_limb_writer *w = t->w;
    uint64_t half = wz_pow2(w->limbs.bits - 1) - (w->p[0] >> 1 & 1);
    write_unbiasing(t, i);
    wz_text_printf(w->out, "    m = f64((t%u * FP_MINUS_INVERSE) & FP_MASK);\n", i);
    wz_text_printf(w->out, "    t%u += Column(SignedColumn(t%u + 0x%" PRIx64 ") >> %uu);\n", i + 1,
                   i, half, w->limbs.bits);
    for (unsigned j = 0; j < w->limbs.count; j++) {
        wz_text_printf(w->out, "    h = multiply_exactly(m, %" PRIu64 ".0lf);\n", w->p[j]);
        if (j > 0) {
            write_halves(t, i + j);
        } else {
            wz_text_printf(w->out, "    t%u += h.high;\n", i + 1);
            t->highs[i + 1]++;
        }
    }
}

static void write_reduction(const wz_limb_writer *w)
{
    columns t = {.w = w};
    unsigned n = w->limbs.count;
    wz_text_append(w->out, "    var h: Halves;\n    var m: f64;\n");
    for (unsigned i = 0; i < n; i++) write_reduction_row(&t, i);
    for (unsigned k = n; k < 2 * n; k++) write_unbiasing(&t, k);
    for (unsigned k = n; k < 2 * n; k++)
        wz_text_printf(w->out, "%st%u", k > n ? ", " : "    return fp_carry(Fp(", k);
    wz_text_append(w->out, "));\n}\n");
}

void wz_write_f64_products(const wz_limb_writer *w)
{
    wz_text_printf(w->out, "\n%s\n%s", wz_wgsl_gpu_shader_f64, wz_wgsl_field_f64);
    wz_open_columns(w, "fn fp_accumulate(t: FpColumns, a: Fp, b: Fp) -> FpColumns");
    write_terms(w, 'a', 'b');
    wz_return_columns(w);
    wz_open_columns(w, "fn fp_accumulate_square(t: FpColumns, a: Fp) -> FpColumns");
    write_terms(w, 'a', 'a');
    wz_return_columns(w);
    wz_open_columns(w, "fn fp_montgomery(t: FpColumns) -> Fp");
    write_reduction(w);
}
