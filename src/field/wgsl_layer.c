/* The choices behind a field's WGSL: its limbs, and the form of its products. */
#include "base/bits.h"
#include "field/wgsl_limbs.h"
#include "wgsl.h"

const wz_knob wz_knob_limb_bits = {.name = "limb-bits", .least = 11, .most = 30};
const wz_knob wz_knob_unroll = {.name = "unroll", .least = 1, .most = 64};

enum {
    /* A column holds 16 products of such digits. Fewer would need a carry after every row. */
    WIDEST_IN_U64 = 30,
    WIDEST_IN_U32 = 14,
    F64_LIMBS = 5,
    F64_LIMB_BITS = 52,
    /* Instructions of products in a kernel that NVIDIA's compiler gets through in 2-3 s. */
    CODE_BUDGET = 6200,
    /* Four of the portable tier's rows get most of the speed, in half the time to compile. */
    PORTABLE_ROWS = 4,
    /* Seven make four whole turns of BLS12-381's Fq. With seven turns of four, AMD's compiler
       spills. */
    HOT_PORTABLE_ROWS = 7,
    /* The products of full digits that field.wgsl lets each row add to a column, m p included. */
    LOOSE_ROW_WEIGHT = 7
};

/* With more limbs the f64 tier is no faster than the wide one, even where f64 is fastest. */
bool wz_field_fits_f64(const wz_field *f)
{
    return f->bits + WZ_SPARE_BITS <= F64_LIMBS * F64_LIMB_BITS;
}

static bool uses_f64(const wz_target *target, const wz_field *f)
{
    return target->f64 && wz_field_fits_f64(f);
}

wz_limbs wz_field_limbs(const wz_target *target, const wz_field *f)
{
    if (uses_f64(target, f))
        return (wz_limbs){.count = F64_LIMBS,
                          .bits = F64_LIMB_BITS,
                          .digits = F64_LIMBS,
                          .digit_bits = F64_LIMB_BITS};
    unsigned needed = f->bits + WZ_SPARE_BITS, per_limb = target->wide ? 1 : 2;
    unsigned widest = target->wide ? WIDEST_IN_U64 : WIDEST_IN_U32;
    widest = (unsigned)wz_min(widest, wz_tuned(target->tuning, &wz_knob_limb_bits, widest));
    /* As few digits as possible, and then as narrow as possible. */
    unsigned digits = (unsigned)wz_div_up(needed, widest);
    unsigned digit_bits = (unsigned)wz_div_up(needed, digits);
    return (wz_limbs){.count = (unsigned)wz_div_up(digits, per_limb),
                      .bits = per_limb * digit_bits,
                      .digits = digits,
                      .digit_bits = digit_bits};
}

void wz_device_radix(const wz_target *target, const wz_field *f, uint64_t *out)
{
    wz_limbs limbs = wz_field_limbs(target, f);
    uint64_t exponent = (uint64_t)limbs.digits * limbs.digit_bits;
    wz_fe_from_u64(f, out, 2);
    wz_fe_pow(f, out, out, &exponent, 1);
}

void wz_to_device(const wz_target *target, const wz_field *f, uint64_t *out, const uint64_t *a)
{
    wz_fe radix;
    wz_device_radix(target, f, radix.limb);
    wz_fe_mul(f, out, a, radix.limb);
    wz_fe_to_plain(f, out, out);
}

/* The rows of an integer product in each turn of its loop. Over half of them means no loop. */
static unsigned choose_unroll(const wz_target *target, unsigned digits, wz_code_size size)
{
    unsigned forced = wz_tuned(target->tuning, &wz_knob_unroll, 0);
    if (forced) return forced;
    if (target->software || size.products == 0) return 1;
    /* A row has two multiplications for each digit, and its part of the carries and sums. */
    unsigned per_row = target->wide ? 4 * digits : 13 * digits / 5;
    unsigned rows = CODE_BUDGET / (size.products * per_row), unroll = digits;
    if (!target->wide && !size.hot) return PORTABLE_ROWS;
    if (!target->wide) return rows >= digits ? digits : HOT_PORTABLE_ROWS;
    /* Rows that do not fill a turn are written out after the loop. */
    while (unroll > 1 && unroll + digits % unroll > rows) unroll--;
    return unroll;
}

/* Whether integer products can take loose operands. A loose difference has a top limb that is not
 * negative only if that of p is not zero. */
static bool takes_loose_operands(const wz_limb_writer *w, const wz_target *target)
{
    unsigned digits = w->limbs.digits;
    return target->wide && !uses_f64(target, w->field) && w->p[digits - 1] > 0 &&
           LOOSE_ROW_WEIGHT * digits <= wz_column_limit(w) >> 2 * w->limbs.digit_bits;
}

wz_product_form wz_field_product_form(const wz_target *target, const wz_field *f, wz_code_size size)
{
    if (uses_f64(target, f)) return WZ_PRODUCTS_IN_COLUMNS;
    wz_limb_writer w = wz_limb_writer_for(NULL, target, f);
    if (2 * choose_unroll(target, w.limbs.digits, size) <= w.limbs.digits || !wz_reduction_fits(&w))
        return WZ_PRODUCTS_LOOPED;
    return takes_loose_operands(&w, target) ? WZ_PRODUCTS_IN_COLUMNS : WZ_PRODUCTS_FLAT;
}

/* The digit m for which a column plus m p ends in a zero digit. */
static void write_clearing_digit(const wz_limb_writer *w)
{
    wz_text_printf(w->out,
                   "\nfn fp_clearing_digit(t: Column) -> u32 {\n"
                   "    return (%s * FP_MINUS_INVERSE) & FP_DIGIT_MASK;\n}\n",
                   w->narrow ? "(t & FP_DIGIT_MASK)" : "u32(t)");
}

void wz_write_field(wz_text *out, const wz_target *target, const wz_field *f, wz_code_size size)
{
    wz_limb_writer w = wz_limb_writer_for(out, target, f);
    wz_product_form form = wz_field_product_form(target, f, size);
    wz_text_printf(out, "%s\nconst FP_LOOSE_OPERANDS = %s;\n\n", wz_wgsl_field_field,
                   takes_loose_operands(&w, target) ? "true" : "false");
    wz_write_linear_part(&w, target);
    if (uses_f64(target, f)) {
        wz_write_f64_products(&w);
        return;
    }
    write_clearing_digit(&w);
    if (form == WZ_PRODUCTS_LOOPED) {
        wz_write_looped_products(&w, choose_unroll(target, w.limbs.digits, size));
    } else {
        wz_write_flat_products(&w);
        if (form == WZ_PRODUCTS_IN_COLUMNS) wz_write_column_functions(&w);
    }
}

void wz_write_extension(wz_text *out, const wz_target *target, const wz_field *f, unsigned degree,
                        wz_code_size size)
{
    wz_product_form form = wz_field_product_form(target, f, size);
    bool flat_pairs = degree == 1 && size.hot && target->wide && form != WZ_PRODUCTS_LOOPED;
    wz_text_printf(out, "%s\nconst FLAT_PAIRS = %s;\nconst LONG_QUEUES = %s;\n\n%s\n",
                   wz_wgsl_field_pair, flat_pairs ? "true" : "false",
                   target->wide ? "false" : "true",
                   degree == 2 ? wz_wgsl_field_degree2 : wz_wgsl_field_degree1);
    if (degree == 2)
        wz_text_printf(out, "%s\n",
                       form == WZ_PRODUCTS_IN_COLUMNS ? wz_wgsl_field_karatsuba
                                                      : wz_wgsl_field_schoolbook);
}
