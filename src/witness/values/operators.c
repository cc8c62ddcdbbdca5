/* circom's operators. Each must give exactly what its field library gives. */
#include "base/bits.h"
#include "witness/values/value.h"
#include "witness/values/wide.h"

enum { LIMBS = WZ_WIDE_LIMBS, SMALL_BITS = 62 };

/* What slow operations count for, in steps of the interpreter. */
enum { PRODUCT_STEPS = 8, INVERSE_STEPS = 400 };

/* ---- Between values and plain numbers ---- */

/* Whether the element is small, and if so its value. */
WZ_INLINE bool fits(const wz_field *field, wz_value *small, const wz_scalar *plain)
{
    const uint64_t *limb = plain->limb;
    *small = wz_small((int64_t)limb[0]);
    if (limb[3] == 0) return (limb[2] | limb[1] | limb[0] >> SMALL_BITS) == 0;
    if (WZ_LIKELY(limb[3] != field->modulus[3])) return false;
    /* Neither modulus has a zero limb to pass a borrow on to the top one. */
    uint64_t below[LIMBS];
    wz_words_sub(LIMBS, below, field->modulus, limb);
    *small = 0 - wz_small((int64_t)below[0]);
    return (below[2] | below[1]) == 0 && below[0] <= wz_pow2(SMALL_BITS);
}

WZ_INLINE wz_value value_from(wz_arithmetic *arithmetic, const wz_scalar *plain)
{
    wz_value small;
    if (fits(arithmetic->field, &small, plain)) return small;
    wz_heap *heap = &arithmetic->heap;
    if (heap->next == heap->end && !wz_heap_extend(heap)) return WZ_UNKNOWN_VALUE;
    wz_scalar *box = heap->next++;
    wz_words_copy(LIMBS, box->limb, plain->limb);
    return wz_boxed(box, WZ_TAG_HEAP);
}

wz_value wz_value_from(wz_arithmetic *arithmetic, const wz_scalar *plain)
{
    return value_from(arithmetic, plain);
}

wz_value wz_constant_from(const wz_field *field, wz_constant *room, const wz_scalar *plain)
{
    wz_value small;
    if (fits(field, &small, plain)) return small;
    room->plain = *plain;
    wz_fe_from_plain(field, room->montgomery.limb, plain->limb);
    return wz_boxed(&room->plain, WZ_TAG_CONSTANT);
}

wz_scalar wz_negative_to_plain(const wz_field *field, wz_value small)
{
    wz_scalar plain = {{(uint64_t)-wz_integer_of(small)}};
    wz_words_sub(LIMBS, plain.limb, field->modulus, plain.limb);
    return plain;
}

/* The value's box, or else `room` with its plain number. */
WZ_INLINE const wz_scalar *unbox(const wz_field *field, wz_scalar *room, wz_value value)
{
    if (!wz_is_small(value)) return wz_box_of(value);
    *room = wz_plain_of(field, value);
    return room;
}

static bool either_is_unknown(wz_value a, wz_value b)
{
    return a == WZ_UNKNOWN_VALUE || b == WZ_UNKNOWN_VALUE;
}

static bool is_negative(const wz_field *field, wz_value value)
{
    if (wz_is_small(value)) return (int64_t)value < 0;
    const uint64_t *limb = wz_box_of(value)->limb;
    uint64_t twice[LIMBS];
    wz_words_add(LIMBS, twice, limb, limb);
    return wz_wide_less(field->modulus, twice);
}

uint32_t wz_index_of(const wz_field *field, wz_value value)
{
    if (wz_is_small(value)) return (uint32_t)wz_integer_of(value);
    uint64_t low = wz_box_of(value)->limb[0];
    return (uint32_t)(is_negative(field, value) ? low - field->modulus[0] : low);
}

/* ---- The field's operators ---- */

wz_value wz_add_large(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    if (either_is_unknown(a, b)) return WZ_UNKNOWN_VALUE;
    if (a == 0 || b == 0) return a | b;
    const wz_field *field = arithmetic->field;
    wz_scalar x, y, sum;
    wz_limbs_add(LIMBS, field, sum.limb, unbox(field, &x, a)->limb, unbox(field, &y, b)->limb);
    return value_from(arithmetic, &sum);
}

wz_value wz_subtract_large(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    if (either_is_unknown(a, b)) return WZ_UNKNOWN_VALUE;
    if (b == 0) return a;
    const wz_field *field = arithmetic->field;
    wz_scalar x, y, rest;
    wz_limbs_sub(LIMBS, field, rest.limb, unbox(field, &x, a)->limb, unbox(field, &y, b)->limb);
    return value_from(arithmetic, &rest);
}

static bool is_constant(wz_value value)
{
    return (value & WZ_TAG_MASK) == WZ_TAG_CONSTANT;
}

wz_value wz_multiply_large(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    if (either_is_unknown(a, b)) return WZ_UNKNOWN_VALUE;
    if (a == 0 || b == wz_small(1)) return a;
    if (b == 0 || a == wz_small(1)) return b;
    const wz_field *field = arithmetic->field;
    wz_scalar room_x, room_y, product;
    const wz_scalar *x = unbox(field, &room_x, a), *y = unbox(field, &room_y, b);
    arithmetic->fuel -= PRODUCT_STEPS;
    if (wz_wide_bits(x) + wz_wide_bits(y) < field->bits) {
        product = wz_wide_multiply(x, y);
    } else if (is_constant(a)) {
        wz_fe_mul(field, product.limb, ((const wz_constant *)x)->montgomery.limb, y->limb);
    } else if (is_constant(b)) {
        wz_fe_mul(field, product.limb, ((const wz_constant *)y)->montgomery.limb, x->limb);
    } else {
        wz_fe_mul(field, product.limb, x->limb, y->limb);
        wz_fe_mul(field, product.limb, product.limb, field->r_squared);
    }
    return value_from(arithmetic, &product);
}

/* In Montgomery form. */
static void invert(wz_arithmetic *arithmetic, wz_scalar *inverse, wz_value value)
{
    const wz_field *field = arithmetic->field;
    wz_scalar room;
    *inverse = wz_wide_invert(field, unbox(field, &room, value));
    arithmetic->fuel -= INVERSE_STEPS;
}

static wz_value divide(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    if (a == 0 || b == 0) return 0;
    wz_scalar room, quotient, *inverse = &quotient;
    if (wz_is_small(b)) {
        size_t slot = (b >> 1) % WZ_KEPT_INVERSES;
        inverse = &arithmetic->inverses[slot];
        if (arithmetic->inverted[slot] != b) invert(arithmetic, inverse, b);
        arithmetic->inverted[slot] = b;
    } else {
        invert(arithmetic, inverse, b);
    }
    const wz_field *field = arithmetic->field;
    wz_fe_mul(field, quotient.limb, inverse->limb, unbox(field, &room, a)->limb);
    return value_from(arithmetic, &quotient);
}

/* `base` is in Montgomery form. */
static wz_value long_power(wz_arithmetic *arithmetic, wz_scalar base, wz_value b)
{
    const wz_field *field = arithmetic->field;
    wz_scalar exponent = wz_plain_of(field, b);
    wz_fe_pow(field, base.limb, base.limb, exponent.limb, LIMBS);
    wz_fe_to_plain(field, base.limb, base.limb);
    arithmetic->fuel -= (int64_t)(wz_wide_bits(&exponent) + 16) * PRODUCT_STEPS;
    return value_from(arithmetic, &base);
}

static wz_value power(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    const wz_field *field = arithmetic->field;
    if (b >= wz_small(field->bits) || !wz_is_small(b)) {
        wz_scalar base = wz_plain_of(field, a);
        wz_fe_from_plain(field, base.limb, base.limb);
        return long_power(arithmetic, base, b);
    }
    /* With a short exponent the result is often short too, and then the products are cheap. */
    wz_value result = wz_small(1);
    for (uint64_t exponent = b >> 1, bit = wz_pow2(wz_log2_floor(exponent)); bit; bit >>= 1) {
        result = wz_multiply(arithmetic, result, result);
        if (exponent & bit) result = wz_multiply(arithmetic, result, a);
    }
    return result;
}

/* ---- The operators of integers ---- */

/* Below, at or above zero as a is below, at or above b. */
static int compare(const wz_field *field, wz_value a, wz_value b)
{
    if (wz_is_small(a | b)) return ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b);
    int by_sign = is_negative(field, b) - is_negative(field, a);
    if (by_sign) return by_sign;
    wz_scalar room_x, room_y;
    const wz_scalar *x = unbox(field, &room_x, a), *y = unbox(field, &room_y, b);
    return wz_wide_less(y->limb, x->limb) - wz_wide_less(x->limb, y->limb);
}

static bool equal(wz_value a, wz_value b)
{
    if (a == b || wz_is_small(a) || wz_is_small(b)) return a == b;
    return memcmp(wz_box_of(a), wz_box_of(b), sizeof(wz_scalar)) == 0;
}

/* Whether both are small and not negative, so that a machine word's operators apply. */
static bool are_words(wz_value a, wz_value b)
{
    return wz_is_small(a | b) && (int64_t)(a | b) >= 0;
}

static wz_value divide_integers(wz_arithmetic *arithmetic, wz_value a, wz_value b, bool remainder)
{
    if (b == 0) return 0;
    if (are_words(a, b)) return remainder ? a % b : wz_small((int64_t)(a / b));
    const wz_field *field = arithmetic->field;
    wz_scalar x, y, quotient, rest;
    wz_wide_divide(&quotient, &rest, unbox(field, &x, a), unbox(field, &y, b));
    arithmetic->fuel -= PRODUCT_STEPS;
    return value_from(arithmetic, remainder ? &rest : &quotient);
}

static wz_value from_bits(wz_arithmetic *arithmetic, const wz_scalar *bits)
{
    wz_scalar cut = wz_wide_low_bits(bits, arithmetic->field->bits);
    wz_limbs_reduce(LIMBS, arithmetic->field, cut.limb, cut.limb);
    return value_from(arithmetic, &cut);
}

static wz_value shift(wz_arithmetic *arithmetic, wz_value a, wz_value b, bool left)
{
    const wz_field *field = arithmetic->field;
    if (!wz_is_small(b)) return 0;
    int64_t amount = wz_integer_of(b);
    if (amount < 0) {
        amount = -amount;
        left = !left;
    }
    if (amount >= field->bits) return 0;
    if (are_words(a, 0) && amount < SMALL_BITS) {
        if (!left) return a >> amount & ~(wz_value)1;
        if (a >> (63 - amount) == 0) return a << amount;
    }
    wz_scalar room;
    const wz_scalar *x = unbox(field, &room, a);
    wz_scalar moved = (left ? wz_wide_shift_left : wz_wide_shift_right)(x, (unsigned)amount);
    return left ? from_bits(arithmetic, &moved) : value_from(arithmetic, &moved);
}

wz_value wz_low_bits(wz_arithmetic *arithmetic, wz_value value, unsigned count)
{
    if (value == WZ_UNKNOWN_VALUE) return value;
    if (are_words(value, 0)) return count < SMALL_BITS ? value & (wz_pow2(count + 1) - 1) : value;
    wz_scalar room, low = wz_wide_low_bits(unbox(arithmetic->field, &room, value), count);
    return value_from(arithmetic, &low);
}

static uint64_t combine_words(wz_operator operation, uint64_t a, uint64_t b)
{
    switch (operation) {
    case WZ_BIT_AND: return a & b;
    case WZ_BIT_OR: return a | b;
    case WZ_BIT_XOR: return a ^ b;
    default: return ~a;
    }
}

static wz_value combine_bits(wz_arithmetic *arithmetic, wz_operator operation, wz_value a,
                             wz_value b)
{
    if (operation != WZ_BIT_NOT && are_words(a, b)) return combine_words(operation, a, b);
    wz_scalar x = wz_plain_of(arithmetic->field, a), y = wz_plain_of(arithmetic->field, b);
    for (unsigned i = 0; i < LIMBS; i++) x.limb[i] = combine_words(operation, x.limb[i], y.limb[i]);
    return from_bits(arithmetic, &x);
}

wz_value wz_operate(wz_arithmetic *arithmetic, wz_operator operation, wz_value a, wz_value b)
{
    if (either_is_unknown(a, b)) return WZ_UNKNOWN_VALUE;
    const wz_field *field = arithmetic->field;
    switch (operation) {
    case WZ_ADD: return wz_add(arithmetic, a, b);
    case WZ_SUBTRACT: return wz_subtract(arithmetic, a, b);
    case WZ_MULTIPLY: return wz_multiply(arithmetic, a, b);
    case WZ_LESS: return wz_small(compare(field, a, b) < 0);
    case WZ_LESS_OR_EQUAL: return wz_small(compare(field, a, b) <= 0);
    case WZ_GREATER: return wz_small(compare(field, a, b) > 0);
    case WZ_GREATER_OR_EQUAL: return wz_small(compare(field, a, b) >= 0);
    case WZ_EQUAL: return wz_small(equal(a, b));
    case WZ_NOT_EQUAL: return wz_small(!equal(a, b));
    case WZ_DIVIDE: return divide(arithmetic, a, b);
    case WZ_QUOTIENT: return divide_integers(arithmetic, a, b, false);
    case WZ_REMAINDER: return divide_integers(arithmetic, a, b, true);
    case WZ_POWER: return power(arithmetic, a, b);
    case WZ_POWER_OF_ITSELF: return long_power(arithmetic, wz_plain_of(field, a), a);
    case WZ_SHIFT_LEFT: return shift(arithmetic, a, b, true);
    case WZ_SHIFT_RIGHT: return shift(arithmetic, a, b, false);
    case WZ_AND: return wz_small(a != 0 && b != 0);
    case WZ_OR: return wz_small(a != 0 || b != 0);
    case WZ_NEGATE: return wz_subtract(arithmetic, 0, a);
    case WZ_NOT: return wz_small(a == 0);
    default: return combine_bits(arithmetic, operation, a, b);
    }
}
