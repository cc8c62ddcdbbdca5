/* Generating a field's WGSL: the choice of limbs, the constants, and every operation but the
 * products. Every index is a literal, since an array indexed by a variable falls out of registers.
 */
#include "field/wgsl_limbs.h"

#include "base/bits.h"
#include "wgsl.h"

const wz_knob wz_knob_limb_bits = {.name = "limb-bits", .least = 11, .most = 30};
const wz_knob wz_knob_unroll = {.name = "unroll", .least = 1, .most = 64};

enum {
    SPARE_BITS = 6,    /* above the modulus, for lazy reduction */
    LEADING_BITS = 16, /* of the modulus, for estimating a quotient */
    /* A column holds 16 products of such limbs. Fewer would need a carry after every row. */
    WIDEST_IN_U64 = 30,
    WIDEST_IN_U32 = 14,
    /* Instructions of products in a kernel that NVIDIA's compiler gets through in 2-3 s. */
    CODE_BUDGET = 6200
};

wz_limbs wz_field_limbs(const wz_target *target, const wz_field *f)
{
    unsigned needed = f->bits + SPARE_BITS, widest = target->wide ? WIDEST_IN_U64 : WIDEST_IN_U32;
    widest = (unsigned)wz_min(widest, wz_tuned(target->tuning, &wz_knob_limb_bits, widest));
    /* As few limbs as possible, and then as narrow as possible. */
    unsigned count = (unsigned)wz_div_up(needed, widest);
    return (wz_limbs){.count = count, .bits = (unsigned)wz_div_up(needed, count)};
}

void wz_device_radix(const wz_target *target, const wz_field *f, uint64_t *out)
{
    wz_limbs limbs = wz_field_limbs(target, f);
    uint64_t exponent = (uint64_t)limbs.count * limbs.bits;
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

static uint32_t bits_of(const wz_field *f, const uint64_t *value, unsigned start, unsigned width)
{
    uint32_t bits = 0;
    for (unsigned i = 0; i < width && start + i < 64 * f->limbs; i++)
        bits |= (uint32_t)(value[(start + i) / 64] >> (start + i) % 64 & 1) << i;
    return bits;
}

void wz_write_limbs(wz_text *out, const wz_target *target, const wz_field *f, const uint64_t *value)
{
    wz_limbs limbs = wz_field_limbs(target, f);
    for (unsigned i = 0; i < limbs.count; i++)
        wz_text_printf(out, "%s0x%xu", i ? ", " : "Fp(",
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

/* FP_P, FP_2P and FP_4P. The last may not fit the host's words. */
static void write_multiples_of_p(const wz_limb_writer *w)
{
    static const char *const names[] = {"FP_P", "FP_2P", "FP_4P"};
    for (unsigned shift = 0; shift < WZ_COUNT(names); shift++) {
        wz_text_printf(w->out, "const %s = ", names[shift]);
        for (unsigned i = 0; i < w->count; i++) {
            uint32_t carry = i ? w->p[i - 1] >> (w->bits - shift) : 0;
            wz_text_printf(w->out, "%s0x%xu", i ? ", " : "Fp(",
                           (w->p[i] << shift & w->mask) | carry);
        }
        wz_text_append(w->out, ");\n");
    }
}

static void write_constants(const wz_limb_writer *w, const wz_target *target, const wz_field *f)
{
    wz_text_printf(w->out,
                   "// %s in %u limbs of %u bits.\nalias Fp = array<u32, %u>;\n"
                   "alias Packed = array<vec4<u32>, %u>;\nconst FP_BITS = %uu;\n"
                   "const FP_TOP = %uu;\nconst FP_MASK = 0x%xu;\nconst FP_MINUS_INVERSE = 0x%xu;\n",
                   f->name, w->count, w->bits, w->count, f->limbs / 2, f->bits, w->count - 1,
                   w->mask, (uint32_t)f->minus_inverse & w->mask);
    wz_fe one;
    wz_to_device(target, f, one.limb, f->one);
    write_multiples_of_p(w);
    write_constant(w->out, target, f, "FP_ONE", one.limb);
    write_constant(w->out, target, f, "FP_HOST_ONE", f->one);
}

/* An expression for `width` bits from bit `start` of `a`, which has `count` items of `size` bits.
 * Items of 32 bits are the words of a Packed. Bits above the width may be set. */
static void write_bits(wz_text *out, unsigned count, unsigned size, unsigned start, unsigned width)
{
    unsigned first = start / size;
    wz_text_append(out, first < count ? "(" : "(0u");
    for (unsigned i = first; i < count && i * size < start + width; i++) {
        wz_text_append(out, i > first ? " | (" : "(");
        if (size == 32)
            wz_text_printf(out, "a[%u].%c", i / 4, "xyzw"[i % 4]);
        else
            wz_text_printf(out, "a[%u]", i);
        if (i == first)
            wz_text_printf(out, " >> %uu)", start - i * size);
        else
            wz_text_printf(out, " << %uu)", i * size - start);
    }
    wz_text_append(out, ")");
}

static void write_packing(const wz_limb_writer *w, unsigned words)
{
    wz_text_append(w->out, "\nfn fp_unpack(a: Packed) -> Fp {\n    return Fp(\n");
    for (unsigned i = 0; i < w->count; i++) {
        wz_text_append(w->out, "        ");
        write_bits(w->out, words, 32, i * w->bits, w->bits);
        wz_text_append(w->out, " & FP_MASK,\n");
    }
    wz_text_append(w->out, "    );\n}\n\nfn fp_pack(a: Fp) -> Packed {\n    return Packed(\n");
    for (unsigned i = 0; i < words; i++) {
        wz_text_append(w->out, i % 4 ? "             " : "        vec4(");
        write_bits(w->out, w->count, w->bits, 32 * i, 32);
        wz_text_append(w->out, i % 4 == 3 ? "),\n" : ",\n");
    }
    wz_text_append(w->out, "    );\n}\n");
}

static void write_limbwise(const wz_limb_writer *w, const char *name, char operation)
{
    wz_text_printf(w->out, "\nfn %s(a: Fp, b: Fp) -> Fp {\n    return ", name);
    for (unsigned i = 0; i < w->count; i++)
        wz_text_printf(w->out, "%sa[%u] %c b[%u]", i ? ", " : "Fp(", i, operation, i);
    wz_text_append(w->out, ");\n}\n");
}

static void write_carry(const wz_limb_writer *w)
{
    wz_text_append(w->out, "\nfn fp_carry(a: Fp) -> Fp {\n    let t0 = a[0];\n");
    for (unsigned i = 1; i < w->count; i++)
        wz_text_printf(w->out, "    let t%u = a[%u] + u32(i32(t%u) >> %uu);\n", i, i, i - 1,
                       w->bits);
    wz_text_append(w->out, "    return Fp(");
    for (unsigned i = 0; i + 1 < w->count; i++) wz_text_printf(w->out, "t%u & FP_MASK, ", i);
    wz_text_printf(w->out, "t%u);\n}\n\nfn fp_is_blank(a: Fp) -> bool {\n    return ",
                   w->count - 1);
    for (unsigned i = 0; i < w->count; i++) wz_text_printf(w->out, "%sa[%u]", i ? " | " : "(", i);
    wz_text_append(w->out, ") == 0u;\n}\n");
}

/* The quotient is estimated from the leading bits, and is never too large and at most one too
 * small. Subtracting q * p is adding q * (radix - p) and dropping what overflows. */
static void write_reduce(const wz_limb_writer *w, const wz_field *f)
{
    unsigned start = f->bits - LEADING_BITS;
    wz_text_append(w->out, "\nfn fp_reduce(a: Fp) -> Fp {\n    let q = ");
    write_bits(w->out, w->count, w->bits, start, LEADING_BITS + SPARE_BITS);
    wz_text_printf(w->out, " / %uu;\n", bits_of(f, f->modulus, start, LEADING_BITS) + 1);
    for (unsigned i = 0; i < w->count; i++) {
        wz_text_printf(w->out, "    let t%u = %s(a[%u]) + %s(q) * %s(0x%xu)", i, w->cast, i,
                       w->cast, w->cast, w->mask - w->p[i] + (i == 0));
        if (i > 0) wz_text_printf(w->out, " + (t%u >> %uu)", i - 1, w->bits);
        wz_text_append(w->out, ";\n");
    }
    for (unsigned i = 0; i < w->count; i++)
        wz_text_printf(w->out, "%su32(t%u) & FP_MASK", i ? ", " : "    return Fp(", i);
    wz_text_append(w->out, ");\n}\n");
}

static unsigned choose_unroll(const wz_target *target, unsigned count, wz_code_size size)
{
    unsigned forced = wz_tuned(target->tuning, &wz_knob_unroll, 0);
    if (forced) return forced;
    if (target->software || size.products == 0) return 1;
    /* Two of the portable tier's rows get most of the speed, in half the time to compile. */
    if (!target->wide && !size.hot) return 2;
    /* A row has two multiplications for each limb, and its part of the carries and sums. */
    unsigned per_row = target->wide ? 4 * count : 13 * count / 5;
    unsigned rows = CODE_BUDGET / (size.products * per_row), unroll = count;
    /* Rows that do not fill a turn are written out after the loop. */
    while (unroll > 1 && unroll + count % unroll > rows) unroll--;
    return unroll;
}

void wz_write_field(wz_text *out, const wz_target *target, const wz_field *f, wz_code_size size)
{
    wz_limbs limbs = wz_field_limbs(target, f);
    wz_limb_writer w = {.out = out,
                        .count = limbs.count,
                        .bits = limbs.bits,
                        .mask = (1U << limbs.bits) - 1,
                        .wide = target->wide,
                        .cast = target->wide ? "u64" : ""};
    for (unsigned i = 0; i < w.count; i++) w.p[i] = bits_of(f, f->modulus, i * w.bits, w.bits);

    wz_text_printf(out, "%s\n", wz_wgsl_field_field);
    write_constants(&w, target, f);
    write_packing(&w, 2 * f->limbs);
    write_limbwise(&w, "fp_plus", '+');
    write_limbwise(&w, "fp_minus", '-');
    write_carry(&w);
    write_reduce(&w, f);
    wz_write_products(&w, choose_unroll(target, w.count, size));
}
