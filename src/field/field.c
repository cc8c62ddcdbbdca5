#include "field/field.h"

#include "base/bits.h"
#include "field/limbs.h"

void wz_fe_add(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    WZ_WITH_LIMBS(f, wz_limbs_add, f, out, a, b);
}

void wz_fe_sub(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    WZ_WITH_LIMBS(f, wz_limbs_sub, f, out, a, b);
}

void wz_fe_neg(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    WZ_WITH_LIMBS(f, wz_limbs_neg, f, out, a);
}

void wz_fe_copy(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    WZ_WITH_LIMBS(f, wz_words_copy, out, a);
}

void wz_fe_pow(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *exponent,
               unsigned words)
{
    wz_fe powers[16], result;
    wz_fe_copy(f, powers[0].limb, f->one);
    for (unsigned i = 1; i < 16; i++) wz_fe_mul(f, powers[i].limb, powers[i - 1].limb, a);

    result = powers[0];
    bool started = false;
    for (unsigned i = 16 * words; i-- > 0;) {
        unsigned digit = exponent[i / 16] >> 4 * (i % 16) & 15;
        for (unsigned j = 0; started && j < 4; j++)
            wz_fe_mul(f, result.limb, result.limb, result.limb);
        if (digit != 0) wz_fe_mul(f, result.limb, result.limb, powers[digit].limb);
        started |= digit != 0;
    }
    wz_fe_copy(f, out, result.limb);
}

/* p / 2^shift, rounded down, for shift < 64. */
static wz_fe shifted_modulus(const wz_field *f, unsigned shift)
{
    wz_fe out = {0};
    for (unsigned i = 0; i < f->limbs; i++) {
        uint64_t above = i + 1 < f->limbs ? f->modulus[i + 1] : 0;
        out.limb[i] = (uint64_t)(((wz_u128)above << 64 | f->modulus[i]) >> shift);
    }
    return out;
}

bool wz_fe_sqrt(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    /* a^((p + 1) / 4) squares to a or to -a. */
    wz_fe root, square, exponent = shifted_modulus(f, 2);
    wz_fe_pow(f, root.limb, a, exponent.limb, f->limbs);
    wz_fe_mul(f, root.limb, root.limb, a);
    wz_fe_mul(f, square.limb, root.limb, root.limb);
    bool found = wz_fe_equal(f, square.limb, a);
    wz_fe_copy(f, out, root.limb);
    return found;
}

void wz_fe_from_u64(const wz_field *f, uint64_t *out, uint64_t value)
{
    const uint64_t plain[WZ_MAX_LIMBS] = {value};
    wz_fe_from_plain(f, out, plain);
}

void wz_fe_from_plain(const wz_field *f, uint64_t *out, const uint64_t *plain)
{
    wz_fe_mul(f, out, f->r_squared, plain);
}

void wz_fe_to_plain(const wz_field *f, uint64_t *plain, const uint64_t *a)
{
    static const uint64_t one[WZ_MAX_LIMBS] = {1};
    wz_fe_mul(f, plain, one, a);
}

bool wz_fe_is_zero(const wz_field *f, const uint64_t *a)
{
    return WZ_WITH_LIMBS(f, wz_words_zero, a);
}

bool wz_fe_equal(const wz_field *f, const uint64_t *a, const uint64_t *b)
{
    uint64_t difference = 0;
    for (unsigned i = 0; i < f->limbs; i++) difference |= a[i] ^ b[i];
    return difference == 0;
}

WZ_INLINE size_t find_unreduced(unsigned n, const wz_field *f, const uint8_t *bytes, size_t count)
{
    uint64_t top = f->modulus[n - 1];
    for (size_t i = 0; i < count; i++, bytes += 8 * n) {
        if (wz_load64(bytes + 8 * (n - 1)) < top) continue;
        uint64_t value[WZ_MAX_LIMBS];
        memcpy(value, bytes, 8 * n);
        if (!wz_words_sub(n, value, value, f->modulus)) return i;
    }
    return count;
}

size_t wz_fe_find_unreduced(const wz_field *f, const void *values, size_t count)
{
    return WZ_WITH_LIMBS(f, find_unreduced, f, values, count);
}

void wz_fe_root_of_unity(const wz_field *f, uint64_t *out, uint64_t generator, unsigned log_n)
{
    wz_fe base, exponent = shifted_modulus(f, log_n);
    if (log_n == 0) exponent.limb[0]--; /* Any other shift has dropped the 1 already. */
    wz_fe_from_u64(f, base.limb, generator);
    wz_fe_pow(f, out, base.limb, exponent.limb, f->limbs);
}
