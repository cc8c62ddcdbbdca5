/* Montgomery products on integer digits, as straight-line code: the fastest.
 *
 * Column k gathers the products of digits whose indices add up to k. The operands' come first, row
 * by row, so that neighbouring steps do not wait for each other. The reduction then adds the
 * multiple m of p that clears the lower half of the columns. The generator keeps a bound on each
 * column, and sweeps its excess into the next only when it could overflow. */
#include <inttypes.h>

#include "base/bits.h"
#include "field/wgsl_limbs.h"

typedef struct {
    const wz_limb_writer *w;
    uint64_t bound[2 * WZ_MAX_DIGITS];
} columns;

/* Make room in column k for `more`. */
static void reserve(columns *t, unsigned k, uint64_t more)
{
    unsigned bits = t->w->limbs.digit_bits;
    if (more > wz_column_limit(t->w) - t->bound[k]) {
        reserve(t, k + 1, t->bound[k] >> bits);
        wz_text_printf(t->w->out, "    t%u += t%u >> %uu;\n    t%u &= FP_DIGIT_MASK;\n", k + 1, k,
                       bits, k);
        t->bound[k] = t->w->digit_mask;
    }
    t->bound[k] += more;
}

/* An operand is below 64 p, which may not fill its top digit. */
static uint64_t digit_bound(const wz_limb_writer *w, unsigned i)
{
    unsigned left = w->field->bits + WZ_SPARE_BITS - i * w->limbs.digit_bits;
    return wz_pow2((unsigned)wz_min(left, w->limbs.digit_bits)) - 1;
}

/* A square, where x and y are the same, does each cross term once, doubled. */
static void write_terms(columns *t, char x, char y)
{
    const wz_limb_writer *w = t->w;
    wz_text_printf(w->out, "    let %c_digits = fp_split(%c);\n", x, x);
    if (y != x) wz_text_printf(w->out, "    let %c_digits = fp_split(%c);\n", y, y);
    for (unsigned i = 0; i < w->limbs.digits; i++) {
        for (unsigned j = x == y ? i : 0; j < w->limbs.digits; j++) {
            bool doubled = x == y && j > i;
            reserve(t, i + j, digit_bound(w, i) * digit_bound(w, j) << doubled);
            wz_text_printf(w->out, "    t%u += Column(%s%c_digits[%u]) * Column(%c_digits[%u]);\n",
                           i + j, doubled ? "2u * " : "", x, i, y, j);
        }
    }
}

/* The most that m p and the carry from below add to column k, or UINT64_MAX if that overflows. */
static uint64_t reduction_bound(const wz_limb_writer *w, unsigned k)
{
    uint64_t digits_of_p = 0, carry = wz_column_limit(w) >> w->limbs.digit_bits;
    for (unsigned j = 0; j < w->limbs.digits; j++)
        if (j <= k && k - j < w->limbs.digits) digits_of_p += w->p[j];
    bool overflows = digits_of_p > (UINT64_MAX - carry) / w->digit_mask;
    return overflows ? UINT64_MAX : digits_of_p * w->digit_mask + carry;
}

bool wz_reduction_fits(const wz_limb_writer *w)
{
    return reduction_bound(w, w->limbs.digits - 1) <= wz_column_limit(w) - w->digit_mask;
}

/* Add m[i] times a constant to column k. */
static void write_term_of_reduction(const wz_limb_writer *w, unsigned k, unsigned i, uint64_t by)
{
    wz_text_printf(w->out, "    t%u += Column(m%u) * 0x%" PRIx64 ";\n", k, i, by);
}

/* Two terms of m p take one multiplication, by Karatsuba's identity:
 *
 *     m[i] p[j] + m[j] p[i] = (m[i] - m[j]) (p[j] - p[i]) + m[i] p[i] + m[j] p[j].
 *
 * A column's terms m[i] p[i] have consecutive i, so they are the difference of two of the running
 * sums s[i]. Index 0 stays out of this, since m[k] is known only when the rest of column k is. A
 * column may wrap around on the way, but it is whole, and within its bound, before it is read.
 *
 * Narrow products cannot take a difference, which may be negative, so they use
 *
 *     m[i] p[j] + m[j] p[i] = (m[i] + m[j]) (p[i] + p[j]) - m[i] p[i] - m[j] p[j].
 *
 * That takes m[i] p[i] from column 2 i, which should gain it, so it is added there twice. */
static void write_diagonal(const wz_limb_writer *w, unsigned k)
{
    unsigned n = w->limbs.digits;
    if (k < 2) return;
    if (k <= n)
        wz_text_printf(w->out, "    let s%u = s%u + Column(m%u) * 0x%" PRIx64 ";\n", k - 1, k - 2,
                       k - 1, w->p[k - 1]);
    wz_text_printf(w->out, "    t%u %c= s%u - s%u;\n", k, w->narrow ? '-' : '+',
                   (unsigned)wz_min(k, n) - 1, (unsigned)wz_max(k, n) - n);
    if (w->narrow && k <= n) write_term_of_reduction(w, 2 * (k - 1), k - 1, 2 * w->p[k - 1]);
}

static void write_two_terms(const wz_limb_writer *w, unsigned i, unsigned j)
{
    if (w->narrow)
        wz_text_printf(w->out, "    t%u += Column(m%u + m%u) * 0x%" PRIx64 ";\n", i + j, i, j,
                       w->p[i] + w->p[j]);
    else
        wz_text_printf(w->out, "    t%u += Column(SignedColumn(i32(m%u - m%u)) * %" PRId64 ");\n",
                       i + j, i, j, (int64_t)(w->p[j] - w->p[i]));
}

static void write_reduction_row(const wz_limb_writer *w, unsigned k)
{
    wz_text_printf(w->out, "    let m%u = fp_clearing_digit(t%u);\n", k, k);
    write_term_of_reduction(w, k, k, w->p[0]);
    for (unsigned j = 1; k == 0 && j < w->limbs.digits; j++)
        write_term_of_reduction(w, j, 0, w->p[j]);
    for (unsigned j = 1; j < k; j++) write_two_terms(w, j, k);
}

static void write_reduction(columns *t)
{
    const wz_limb_writer *w = t->w;
    unsigned n = w->limbs.digits, top = 2 * n - 1;
    for (unsigned k = 0; k < top; k++) reserve(t, k, reduction_bound(w, k));
    wz_text_append(w->out, "    let s0 = Column(0);\n");
    for (unsigned k = 0; k < top; k++) {
        write_diagonal(w, k);
        if (k < n) write_reduction_row(w, k);
        wz_text_printf(w->out, "    t%u += t%u >> %uu;\n", k + 1, k, w->limbs.digit_bits);
    }
    wz_text_append(w->out, "    return fp_merge(FpDigits(");
    for (unsigned k = n; k < top; k++) wz_text_printf(w->out, "u32(t%u) & FP_DIGIT_MASK, ", k);
    wz_text_printf(w->out, "u32(t%u)));\n}\n", top);
}

static void write_product(const wz_limb_writer *w, const char *heading, const char *operands)
{
    columns t = {.w = w};
    wz_text_printf(w->out, "\n%s -> Fp {\n", heading);
    for (unsigned k = 0; k < 2 * w->limbs.digits; k++)
        wz_text_printf(w->out, "    var t%u = Column(0);\n", k);
    for (const char *pair = operands; *pair; pair += 2) write_terms(&t, pair[0], pair[1]);
    write_reduction(&t);
}

void wz_write_flat_products(const wz_limb_writer *w)
{
    write_product(w, "fn fp_mul(a: Fp, b: Fp)", "ab");
    write_product(w, "fn fp_sqr(a: Fp)", "aa");
    write_product(w, "fn fp_dot(a: Fp, b: Fp, c: Fp, d: Fp)", "abcd");
}

void wz_open_columns(const wz_limb_writer *w, const char *heading)
{
    wz_text_printf(w->out, "\n%s {\n", heading);
    for (unsigned k = 0; k < 2 * w->limbs.digits; k++)
        wz_text_printf(w->out, "    var t%u = t[%u];\n", k, k);
}

void wz_return_columns(const wz_limb_writer *w)
{
    for (unsigned k = 0; k < 2 * w->limbs.digits; k++)
        wz_text_printf(w->out, "%st%u", k ? ", " : "    return FpColumns(", k);
    wz_text_append(w->out, ");\n}\n");
}

void wz_write_column_functions(const wz_limb_writer *w)
{
    wz_open_columns(w, "fn fp_accumulate(t: FpColumns, a: Fp, b: Fp) -> FpColumns");
    write_terms(&(columns){.w = w}, 'a', 'b');
    wz_return_columns(w);
    wz_open_columns(w, "fn fp_montgomery(t: FpColumns) -> Fp");
    write_reduction(&(columns){.w = w});
}
