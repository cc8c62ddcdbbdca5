/* Generating a field's WGSL: the constants, and every operation but the products. Every index is a
 * literal, since an array indexed by a variable falls out of registers. */
#include "field/wgsl_limbs.h"

#include <inttypes.h>

#include "base/bits.h"

enum { LEADING_BITS = 16 }; /* for estimating a quotient */

static uint64_t bits_of(const wz_field *f, const uint64_t *value, unsigned start, unsigned width)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < width && start + i < 64 * f->limbs; i++)
        bits |= (value[(start + i) / 64] >> (start + i) % 64 & 1) << i;
    return bits;
}

/* ---- Constants ---- */

void wz_write_limbs(wz_text *out, const wz_target *target, const wz_field *f, const uint64_t *value)
{
    wz_limbs limbs = wz_field_limbs(target, f);
    for (unsigned i = 0; i < limbs.count; i++)
        wz_text_printf(out, "%s0x%" PRIx64, i ? ", " : "Fp(",
                       bits_of(f, value, i * limbs.bits, limbs.bits));
    wz_text_append(out, ")");
}

static void write_constant(wz_text *out, const wz_target *target, const wz_field *f,
                           const char *name, const uint64_t *value)
{
    wz_text_printf(out, "const %s = ", name);
    wz_write_limbs(out, target, f, value);
    wz_text_append(out, ";\n");
}

/* A multiple of p may not fit the host's words. In a loose one, each limb but the top has borrowed
 * a unit from the next. */
static void write_multiple_of_p(const wz_limb_writer *w, const char *name, unsigned factor,
                                bool loose)
{
    unsigned count = w->limbs.count, bits = w->limbs.bits;
    uint64_t sum = 0;
    wz_text_printf(w->out, "const %s = ", name);
    for (unsigned i = 0; i < count; i++, sum >>= bits) {
        sum += factor * bits_of(w->field, w->field->modulus, i * bits, bits);
        uint64_t limb = sum % wz_pow2(bits);
        if (loose) limb += (i + 1 < count ? wz_pow2(bits) : 0) - (i > 0);
        wz_text_printf(w->out, "%s0x%" PRIx64, i ? ", " : "Fp(", bits > 32 ? limb : (uint32_t)limb);
    }
    wz_text_append(w->out, ");\n");
}

static void write_types(const wz_limb_writer *w)
{
    wz_limbs limbs = w->limbs;
    unsigned limb_word = limbs.bits > 32 ? 64 : 32;
    wz_text_printf(w->out,
                   "// %s in %u limbs of %u bits.\nalias Limb = u%u;\nalias SignedLimb = i%u;\n"
                   "alias Column = u%u;\nalias SignedColumn = i%u;\n",
                   w->field->name, limbs.count, limbs.bits, limb_word, limb_word, w->column_bits,
                   w->column_bits);
    wz_text_printf(w->out,
                   "alias Fp = array<Limb, %u>;\nalias FpDigits = array<Limb, %u>;\n"
                   "alias FpColumns = array<Column, %u>;\nalias Packed = array<vec4<u32>, %u>;\n",
                   limbs.count, limbs.digits, 2 * limbs.digits, w->field->limbs / 2);
    wz_text_printf(w->out, "const FP_LIMB_ROOM = %" PRIu64 ";\n", wz_pow2(limb_word - limbs.bits));
}

static void write_constants(const wz_limb_writer *w, const wz_target *target)
{
    const wz_field *f = w->field;
    uint64_t mask = wz_pow2(w->limbs.bits) - 1;
    wz_text_printf(
        w->out,
        "const FP_BITS = %uu;\nconst FP_TOP = %uu;\nconst FP_MASK = 0x%" PRIx64 ";\n"
        "const FP_DIGIT_MASK = 0x%" PRIx64 ";\nconst FP_MINUS_INVERSE = 0x%" PRIx64 ";\n",
        f->bits, w->limbs.count - 1, mask, w->digit_mask, f->minus_inverse & w->digit_mask);
    write_multiple_of_p(w, "FP_P", 1, false);
    write_multiple_of_p(w, "FP_2P", 2, false);
    write_multiple_of_p(w, "FP_4P", 4, false);
    write_multiple_of_p(w, "FP_LOOSE_3P", 3, true);
    write_multiple_of_p(w, "FP_LOOSE_5P", 5, true);
    wz_fe one;
    wz_to_device(target, f, one.limb, f->one);
    write_constant(w->out, target, f, "FP_ONE", one.limb);
    write_constant(w->out, target, f, "FP_HOST_ONE", f->one);
}

/* ---- Changes of form ---- */

/* `width` bits from bit `start` of a variable that has `count` items of `size` bits, as Limbs.
 * Items of 32 bits are the words of a Packed. */
static void write_bits(wz_text *out, char name, unsigned count, unsigned size, unsigned start,
                       unsigned width)
{
    unsigned first = start / size;
    wz_text_append(out, first < count ? "(" : "(Limb(0)");
    for (unsigned i = first; i < count && i * size < start + width; i++) {
        wz_text_append(out, i > first ? " | (" : "(");
        if (size == 32)
            wz_text_printf(out, "Limb(%c[%u].%c)", name, i / 4, "xyzw"[i % 4]);
        else
            wz_text_printf(out, "%c[%u]", name, i);
        if (i == first)
            wz_text_printf(out, " >> %uu)", start - i * size);
        else
            wz_text_printf(out, " << %uu)", i * size - start);
    }
    wz_text_append(out, ")");
}

void wz_write_bits(const wz_limb_writer *w, char name, unsigned start, unsigned width)
{
    write_bits(w->out, name, w->limbs.count, w->limbs.bits, start, width);
}

static void write_packing(const wz_limb_writer *w)
{
    unsigned words = 2 * w->field->limbs;
    wz_text_append(w->out, "\nfn fp_unpack(a: Packed) -> Fp {\n    return Fp(\n");
    for (unsigned i = 0; i < w->limbs.count; i++) {
        wz_text_append(w->out, "        ");
        write_bits(w->out, 'a', words, 32, i * w->limbs.bits, w->limbs.bits);
        wz_text_append(w->out, " & FP_MASK,\n");
    }
    wz_text_append(w->out, "    );\n}\n\nfn fp_pack(a: Fp) -> Packed {\n    return Packed(\n");
    for (unsigned i = 0; i < words; i++) {
        wz_text_append(w->out, i % 4 ? "             u32" : "        vec4(u32");
        wz_write_bits(w, 'a', 32 * i, 32);
        wz_text_append(w->out, i % 4 == 3 ? "),\n" : ",\n");
    }
    wz_text_append(w->out, "    );\n}\n");
}

/* fp_split and fp_merge, from limbs to digits and back. */
static void write_splitting(const wz_limb_writer *w)
{
    unsigned digits = w->limbs.digits, bits = w->limbs.digit_bits;
    bool same = digits == w->limbs.count;
    wz_text_append(w->out, "\nfn fp_split(a: Fp) -> FpDigits {\n    return ");
    for (unsigned i = 0; i < digits && !same; i++) {
        wz_text_append(w->out, i ? ", " : "FpDigits(");
        wz_write_bits(w, 'a', i * bits, bits);
        if (i % 2 == 0) wz_text_append(w->out, " & FP_DIGIT_MASK");
    }
    wz_text_printf(w->out, "%s;\n}\n\nfn fp_merge(a: FpDigits) -> Fp {\n    return ",
                   same ? "a" : ")");
    for (unsigned i = 0; i < w->limbs.count && !same; i++) {
        wz_text_append(w->out, i ? ", " : "Fp(");
        write_bits(w->out, 'a', digits, bits, i * w->limbs.bits, w->limbs.bits);
    }
    wz_text_printf(w->out, "%s;\n}\n", same ? "a" : ")");
}

/* ---- Linear operations ---- */

static void write_limbwise(const wz_limb_writer *w, const char *name, char operation)
{
    wz_text_printf(w->out, "\nfn %s(a: Fp, b: Fp) -> Fp {\n    return ", name);
    for (unsigned i = 0; i < w->limbs.count; i++)
        wz_text_printf(w->out, "%sa[%u] %c b[%u]", i ? ", " : "Fp(", i, operation, i);
    wz_text_append(w->out, ");\n}\n");
}

/* Limbs are taken to be of the given type. */
static void write_carry(const wz_limb_writer *w, const char *name, const char *type)
{
    unsigned top = w->limbs.count - 1;
    wz_text_printf(w->out, "\nfn %s(a: Fp) -> Fp {\n    let t0 = a[0];\n", name);
    for (unsigned i = 1; i <= top; i++)
        wz_text_printf(w->out, "    let t%u = a[%u] + Limb(%s(t%u) >> %uu);\n", i, i, type, i - 1,
                       w->limbs.bits);
    wz_text_append(w->out, "    return Fp(");
    for (unsigned i = 0; i < top; i++) wz_text_printf(w->out, "t%u & FP_MASK, ", i);
    wz_text_printf(w->out, "t%u);\n}\n", top);
}

static void write_blank_test(const wz_limb_writer *w)
{
    wz_text_append(w->out, "\nfn fp_is_blank(a: Fp) -> bool {\n    return ");
    for (unsigned i = 0; i < w->limbs.count; i++)
        wz_text_printf(w->out, "%sa[%u]", i ? " | " : "(", i);
    wz_text_append(w->out, ") == 0;\n}\n");
}

/* The quotient is the leading bits of the value times a reciprocal of those of p. Each rounding
 * lowers it, by under 1/100 in all, so it is never too large and at most one too small. Subtracting
 * q * p is adding q * (radix - p) and dropping what overflows. */
static void write_reduce(const wz_limb_writer *w)
{
    const wz_field *f = w->field;
    unsigned start = f->bits - LEADING_BITS, point = 2 * LEADING_BITS - 1;
    uint64_t reciprocal = wz_pow2(point) / (bits_of(f, f->modulus, start, LEADING_BITS) + 1);
    wz_text_append(w->out, "\nfn fp_reduce(a: Fp) -> Fp {\n    let digits = fp_split(a);\n"
                           "    let leading = u32");
    wz_write_bits(w, 'a', start + WZ_SPARE_BITS, LEADING_BITS);
    wz_text_printf(w->out, " & 0x%x;\n    let q = Column((leading * %" PRIu64 "u) >> %uu);\n",
                   (1U << LEADING_BITS) - 1, reciprocal, point - WZ_SPARE_BITS);
    for (unsigned i = 0; i < w->limbs.digits; i++) {
        wz_text_printf(w->out, "    let t%u = Column(digits[%u]) + q * 0x%" PRIx64, i, i,
                       w->digit_mask - w->p[i] + (i == 0));
        if (i > 0) wz_text_printf(w->out, " + (t%u >> %uu)", i - 1, w->limbs.digit_bits);
        wz_text_append(w->out, ";\n");
    }
    for (unsigned i = 0; i < w->limbs.digits; i++)
        wz_text_printf(w->out, "%sLimb(t%u) & FP_DIGIT_MASK",
                       i ? ", " : "    return fp_merge(FpDigits(", i);
    wz_text_append(w->out, "));\n}\n");
}

wz_limb_writer wz_limb_writer_for(wz_text *out, const wz_target *target, const wz_field *f)
{
    wz_limbs limbs = wz_field_limbs(target, f);
    wz_limb_writer w = {.out = out,
                        .field = f,
                        .limbs = limbs,
                        .column_bits = target->wide ? 64 : 32,
                        .narrow = !target->wide && !target->full_multiplier,
                        .digit_mask = wz_pow2(limbs.digit_bits) - 1};
    for (unsigned i = 0; i < limbs.digits; i++)
        w.p[i] = bits_of(f, f->modulus, i * limbs.digit_bits, limbs.digit_bits);
    return w;
}

void wz_write_linear_part(const wz_limb_writer *w, const wz_target *target)
{
    write_types(w);
    write_constants(w, target);
    write_packing(w);
    write_splitting(w);
    write_limbwise(w, "fp_plus", '+');
    write_limbwise(w, "fp_minus", '-');
    write_carry(w, "fp_carry", "SignedLimb");
    write_carry(w, "fp_tighten", "Limb");
    write_blank_test(w);
    write_reduce(w);
}
