#include "tower/arithmetic.h"

#include "base/bits.h"

enum { ORDER = 255, LOG_OF_ZERO = 2 * ORDER + 1 };

/* A product straight from the definition, for making the tables. */
static unsigned slow_mul(bool kuro, unsigned a, unsigned b, unsigned bits)
{
    if (bits == 1) return a & b;
    unsigned h = bits / 2, mask = (1U << h) - 1;
    unsigned low = slow_mul(kuro, a & mask, b & mask, h), top = slow_mul(kuro, a >> h, b >> h, h);
    unsigned cross = slow_mul(kuro, (a ^ a >> h) & mask, (b ^ b >> h) & mask, h) ^ low ^ top;
    unsigned scaled = slow_mul(kuro, top, 1U << (kuro ? h - 1 : h / 2), h);
    return (low ^ (kuro ? scaled : top)) | (cross ^ (kuro ? top : scaled)) << h;
}

static inline uint64_t mul8(const wz_tower_field *f, uint64_t a, uint64_t b)
{
    return f->exp[f->log[a] + f->log[b]];
}

static inline uint64_t times_constant8(const wz_tower_field *f, uint64_t a)
{
    return f->times_constant[a];
}

static inline uint64_t invert8(const wz_tower_field *f, uint64_t a)
{
    return a ? f->exp[ORDER - f->log[a]] : 0;
}

void wz_tower_field_init(wz_tower_field *field, wezk_tower tower)
{
    bool kuro = tower.basis == WEZK_TOWER_KURO;
    *field = (wz_tower_field){.kuro = kuro, .bits = tower.bits, .log = {LOG_OF_ZERO}};

    uint8_t times_generator[256] = {0};
    for (unsigned bit = 1; bit < 256; bit *= 2) {
        unsigned column = slow_mul(kuro, bit, kuro ? 0x12 : 0x2d, 8);
        for (unsigned a = 0; a < bit; a++)
            times_generator[bit + a] = (uint8_t)(times_generator[a] ^ column);
    }
    for (unsigned i = 0, power = 1; i < ORDER; i++, power = times_generator[power]) {
        field->exp[i] = field->exp[i + ORDER] = (uint8_t)power;
        field->log[power] = (uint16_t)i;
    }
    for (unsigned a = 0; a < 256; a++)
        field->times_constant[a] = (uint8_t)mul8(field, a, kuro ? 0x80 : 0x10);
}

/* ---- One step up the tower, from the operations on the halves ---- */

/* These take the narrower operations as pointers, and inlining makes those calls direct. */
#define STEP static inline __attribute__((always_inline)) wz_tower_value

typedef wz_tower_value halves;
typedef uint64_t binary(const wz_tower_field *f, uint64_t a, uint64_t b);
typedef uint64_t unary(const wz_tower_field *f, uint64_t a);

STEP step_mul(const wz_tower_field *f, halves a, halves b, binary *mul, unary *times_constant)
{
    uint64_t low = mul(f, a.low, b.low), top = mul(f, a.high, b.high);
    uint64_t cross = mul(f, a.low ^ a.high, b.low ^ b.high) ^ low ^ top;
    uint64_t scaled = times_constant(f, top);
    return f->kuro ? (halves){low ^ scaled, cross ^ top} : (halves){low ^ top, cross ^ scaled};
}

STEP step_constant(const wz_tower_field *f, halves a, unary *times_constant)
{
    uint64_t scaled = times_constant(f, a.high);
    if (!f->kuro) return (halves){a.high, a.low ^ scaled};
    return (halves){times_constant(f, scaled), times_constant(f, a.low ^ a.high)};
}

/* The conjugate (low + u high) + high X, over the norm low (low + u high) + v high^2. */
STEP step_invert(const wz_tower_field *f, halves a, binary *mul, unary *times_constant,
                 unary *invert)
{
    uint64_t low = a.low ^ (f->kuro ? a.high : times_constant(f, a.high));
    uint64_t square = mul(f, a.high, a.high);
    uint64_t scale = invert(f, mul(f, a.low, low) ^ (f->kuro ? times_constant(f, square) : square));
    return (halves){mul(f, low, scale), mul(f, a.high, scale)};
}

static inline halves split(uint64_t a, unsigned h)
{
    return (halves){a & (wz_pow2(h) - 1), a >> h};
}

static inline uint64_t join(halves a, unsigned h)
{
    return a.low | a.high << h;
}

#define DEFINE_WIDTH(w, h)                                                                         \
    static inline uint64_t mul##w(const wz_tower_field *f, uint64_t a, uint64_t b)                 \
    {                                                                                              \
        return join(step_mul(f, split(a, h), split(b, h), mul##h, times_constant##h), h);          \
    }                                                                                              \
    static inline uint64_t times_constant##w(const wz_tower_field *f, uint64_t a)                  \
    {                                                                                              \
        return join(step_constant(f, split(a, h), times_constant##h), h);                          \
    }                                                                                              \
    static uint64_t invert##w(const wz_tower_field *f, uint64_t a)                                 \
    {                                                                                              \
        return join(step_invert(f, split(a, h), mul##h, times_constant##h, invert##h), h);         \
    }

DEFINE_WIDTH(16, 8)
DEFINE_WIDTH(32, 16)
DEFINE_WIDTH(64, 32)

/* Narrow elements keep their products at every greater width, so 8 bits serve for 1, 2 and 4. */
wz_tower_value wz_tower_mul(const wz_tower_field *field, wz_tower_value a, wz_tower_value b)
{
    switch (field->bits) {
    case 128: return step_mul(field, a, b, mul64, times_constant64);
    case 64: return (wz_tower_value){mul64(field, a.low, b.low)};
    case 32: return (wz_tower_value){mul32(field, a.low, b.low)};
    case 16: return (wz_tower_value){mul16(field, a.low, b.low)};
    default: return (wz_tower_value){mul8(field, a.low, b.low)};
    }
}

wz_tower_value wz_tower_invert(const wz_tower_field *field, wz_tower_value a)
{
    switch (field->bits) {
    case 128: return step_invert(field, a, mul64, times_constant64, invert64);
    case 64: return (wz_tower_value){invert64(field, a.low)};
    case 32: return (wz_tower_value){invert32(field, a.low)};
    case 16: return (wz_tower_value){invert16(field, a.low)};
    default: return (wz_tower_value){invert8(field, a.low)};
    }
}

unsigned wz_tower_bit_length(wz_tower_value a)
{
    return a.high ? 65 + wz_log2_floor(a.high) : a.low ? 1 + wz_log2_floor(a.low) : 0;
}

wz_tower_value wz_tower_pow(const wz_tower_field *field, wz_tower_value a, wz_tower_value exponent)
{
    wz_tower_value result = {1};
    for (unsigned bit = wz_tower_bit_length(exponent); bit-- > 0;) {
        result = wz_tower_mul(field, result, result);
        if ((bit < 64 ? exponent.low : exponent.high) >> bit % 64 & 1)
            result = wz_tower_mul(field, result, a);
    }
    return result;
}

wz_tower_value wz_tower_frobenius(const wz_tower_field *field, wz_tower_value a, unsigned times)
{
    for (; times > 0; times--) a = wz_tower_mul(field, a, a);
    return a;
}
