/* The generated part of invert.wgsl. Every index is a literal, as in the field's own code. */
#include "base/bits.h"
#include "msm/gpu/kernels.h"
#include "wgsl.h"

enum { DIGIT_BITS = 14, DIGIT_MASK = (1 << DIGIT_BITS) - 1 };

/* Enough for twice the modulus. */
static unsigned digit_count(const wz_field *f)
{
    return (unsigned)wz_div_up(f->bits + 1, DIGIT_BITS);
}

static void write_constant(wz_text *out, const wz_field *f, const char *name, const uint64_t *value)
{
    wz_text_printf(out, "const %s = ", name);
    for (unsigned i = 0; i < digit_count(f); i++) {
        unsigned limb = i * DIGIT_BITS / 64, shift = i * DIGIT_BITS % 64;
        uint64_t above = limb + 1 < f->limbs ? value[limb + 1] << 1 << (63 - shift) : 0;
        wz_text_printf(out, "%s%u", i ? ", " : "Digits(",
                       (unsigned)((value[limb] >> shift | above) & DIGIT_MASK));
    }
    wz_text_append(out, ");\n");
}

static void write_combine(wz_text *out, unsigned count)
{
    wz_text_append(out, "\nfn combine(u: i32, a: Digits, v: i32, b: Digits, m: i32) -> Digits {\n");
    for (unsigned i = 0; i < count; i++) {
        wz_text_printf(out, "    let t%u = u * a[%u] + v * b[%u] + m * P_DIGITS[%u]", i, i, i, i);
        if (i > 0) wz_text_printf(out, " + (t%u >> DIGIT_BITS)", i - 1);
        wz_text_append(out, ";\n");
    }
    wz_text_append(out, "    return Digits(");
    for (unsigned i = 1; i < count; i++) wz_text_printf(out, "t%u & DIGIT_MASK, ", i);
    wz_text_printf(out, "t%u >> DIGIT_BITS);\n}\n", count - 1);
}

static void write_conversions(wz_text *out, unsigned count, unsigned words)
{
    wz_text_append(out, "\nfn digits_of(a: Packed) -> Digits {\n    return Digits(\n");
    for (unsigned i = 0; i < count; i++) {
        unsigned word = i * DIGIT_BITS / 32, shift = i * DIGIT_BITS % 32;
        wz_text_printf(out, "        i32((a[%u][%u] >> %uu)", word / 4, word % 4, shift);
        if (shift + DIGIT_BITS > 32 && ++word < words)
            wz_text_printf(out, " | (a[%u][%u] << %uu)", word / 4, word % 4, 32 - shift);
        wz_text_append(out, ") & DIGIT_MASK,\n");
    }
    wz_text_append(out, "    );\n}\n\nfn pack_digits(a: Digits) -> Packed {\n    var b: Packed;\n");
    for (unsigned i = 0; i < count; i++) {
        unsigned word = i * DIGIT_BITS / 32, shift = i * DIGIT_BITS % 32;
        wz_text_printf(out, "    b[%u][%u] |= u32(a[%u]) << %uu;\n", word / 4, word % 4, i, shift);
        if (shift + DIGIT_BITS > 32 && ++word < words)
            wz_text_printf(out, "    b[%u][%u] |= u32(a[%u]) >> %uu;\n", word / 4, word % 4, i,
                           32 - shift);
    }
    wz_text_append(out, "    return b;\n}\n\nfn digits_are_zero(a: Digits) -> bool {\n    return ");
    for (unsigned i = 0; i < count; i++) wz_text_printf(out, "%sa[%u]", i ? " | " : "(", i);
    wz_text_append(out, ") == 0;\n}\n\n");
}

void wz_write_inversion(wz_text *out, const wz_target *target, const wz_field *f)
{
    unsigned count = digit_count(f);
    wz_text_printf(out,
                   "%s\nalias Digits = array<i32, %u>;\nconst TOP_DIGIT = %uu;\n"
                   "const P_INVERSE = %u;\nconst PACKED_VECTORS = %uu;\n",
                   wz_wgsl_msm_gpu_invert, count, count - 1,
                   (unsigned)(-f->minus_inverse & DIGIT_MASK), f->limbs / 2);
    wz_fe radix_squared;
    wz_device_radix(target, f, radix_squared.limb);
    wz_to_device(target, f, radix_squared.limb, radix_squared.limb);
    write_constant(out, f, "P_DIGITS", f->modulus);
    write_constant(out, f, "RADIX_SQUARED_DIGITS", radix_squared.limb);
    write_combine(out, count);
    write_conversions(out, count, 2 * f->limbs);
}
