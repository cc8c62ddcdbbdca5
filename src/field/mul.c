/* Montgomery multiplication. It is written once, over a step that adds one row of a product, and
 * only that step differs between processors. Its *native* form is for x86 with ADX, or aarch64. */
#include "field/limbs.h"

/* t[0..n] += a * b. The sum fits. */
WZ_INLINE void add_row_portable(unsigned n, uint64_t *t, const uint64_t *a, uint64_t b)
{
    uint64_t carry = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) {
        wz_u128 sum = (wz_u128)a[i] * b + t[i] + carry;
        t[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    t[n] += carry;
}

/* Older compilers have no __builtin_cpu_supports("adx"). */
#if defined(__x86_64__) && (__GNUC__ >= 11 || __clang_major__ >= 19)

static bool use_native(const wz_field *f)
{
    return !f->portable && __builtin_cpu_supports("adx") && __builtin_cpu_supports("bmi2");
}

/* The products' low halves carry through the overflow flag and their high halves through the carry
 * flag, so the two chains of additions overlap. */
#define ROW_BEGIN "xor %k[low], %k[low]\n\t"
#define ROW_STEP(i, next)                                                                          \
    "mulx 8*" #i "(%[a]), %[low], %[high]\n\t"                                                     \
    "adox %[low], %[t" #i "]\n\t"                                                                  \
    "adcx %[high], %[t" #next "]\n\t"
#define ROW_END(top) "mov $0, %k[low]\n\tadox %[low], %[t" #top "]"
#define ROW_4 ROW_BEGIN ROW_STEP(0, 1) ROW_STEP(1, 2) ROW_STEP(2, 3) ROW_STEP(3, 4)
#define ROW_OUTPUTS                                                                                \
    [low] "=&r"(low), [high] "=&r"(high), [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]),    \
        [t3] "+&r"(t[3]), [t4] "+&r"(t[4])

WZ_INLINE void add_row_native(unsigned n, bool clears, uint64_t *t, const uint64_t *a, uint64_t b)
{
    (void)clears;
    uint64_t low, high;
    if (n == 4)
        __asm__(ROW_4 ROW_END(4)
                : ROW_OUTPUTS
                : [a] "r"(a), "d"(b), "m"(*(const struct { uint64_t limb[4]; } *)a)
                : "cc");
    else
        __asm__(ROW_4 ROW_STEP(4, 5) ROW_STEP(5, 6) ROW_END(6)
                : ROW_OUTPUTS, [t5] "+&r"(t[5]), [t6] "+&r"(t[6])
                : [a] "r"(a), "d"(b), "m"(*(const struct { uint64_t limb[6]; } *)a)
                : "cc");
}

#elif defined(WZ_CHAINS)

static bool use_native(const wz_field *f)
{
    return !f->portable;
}

/* aarch64 multiplies without touching its one carry flag, so a row is two plain sums: of the
 * products' low halves, and of their high halves. */
WZ_INLINE void add_row_native(unsigned n, bool clears, uint64_t *t, const uint64_t *a, uint64_t b)
{
    uint64_t halves[WZ_MAX_LIMBS];
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) halves[i] = a[i] * b;
    if (clears) halves[0] = -t[0];
    t[n] += wz_words_add(n, t, t, halves);
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) halves[i] = (uint64_t)((wz_u128)a[i] * b >> 64);
    wz_words_add(n, t + 1, t + 1, halves);
}

#else
#define use_native(f) false
#define add_row_native(n, clears, t, a, b) ((void)(clears), add_row_portable(n, t, a, b))
#endif

/* `clears` promises that the row makes t[0] zero, which spares a product. */
WZ_INLINE void add_row(unsigned n, bool native, bool clears, uint64_t *t, const uint64_t *a,
                       uint64_t b)
{
    if (native)
        add_row_native(n, clears, t, a, b);
    else
        add_row_portable(n, t, a, b);
}

/* WebAssembly has no 64 by 64 bit product and no carry flag. So there a number is cut into digits
 * so narrow that a word holds a whole column of products, at most 42 of them, with no carry. */
#ifdef __wasm__
enum { BY_DIGITS = true };
#else
enum { BY_DIGITS = false };
#endif

enum {
    DIGIT_BITS = 29,
    DIGIT_MASK = (1 << DIGIT_BITS) - 1,
    MAX_DIGITS = 64 * WZ_MAX_LIMBS / DIGIT_BITS + 1
};

/* The digits of a * 2^shift, where the shift is less than a digit. */
WZ_INLINE void cut(unsigned n, uint64_t *digits, const uint64_t *a, unsigned shift)
{
    digits[0] = a[0] << shift & DIGIT_MASK;
    WZ_UNROLL
    for (unsigned i = 1; i <= 64 * n / DIGIT_BITS; i++) {
        unsigned word = (DIGIT_BITS * i - shift) / 64, bit = (DIGIT_BITS * i - shift) % 64;
        bool straddles = bit + DIGIT_BITS > 64 && word + 1 < n;
        digits[i] = (a[word] >> bit | (straddles ? a[word + 1] << (64 - bit) : 0)) & DIGIT_MASK;
    }
}

/* The products in a column of a * b, for a's digits from `first` up to `end`. */
WZ_INLINE uint64_t column_of(const uint64_t *a, const uint64_t *b, unsigned column, unsigned first,
                             unsigned end)
{
    uint64_t sum = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < MAX_DIGITS; i++)
        if (i >= first && i < end) sum += a[i] * b[column - i];
    return sum;
}

/* The digits span more bits than R has, and shifting one factor makes up the difference. */
WZ_INLINE void montgomery_by_digits(unsigned n, unsigned terms, const wz_field *f, uint64_t *out,
                                    const uint64_t *const factors[4])
{
    const unsigned count = 64 * n / DIGIT_BITS + 1, excess = DIGIT_BITS * count - 64 * n;
    uint64_t x[4][MAX_DIGITS] = {{0}}, p[MAX_DIGITS] = {0}, quotient[MAX_DIGITS] = {0};
    WZ_UNROLL
    for (unsigned i = 0; i < 2 * terms; i++) cut(n, x[i], factors[i], i % 2 ? 0 : excess);
    cut(n, p, f->modulus, 0);

    uint64_t sum = 0, result[WZ_MAX_LIMBS] = {0};
    WZ_UNROLL
    for (unsigned column = 0; column < count; column++) {
        sum += column_of(x[0], x[1], column, 0, column + 1) +
               column_of(quotient, p, column, 0, column);
        if (terms == 2) sum += column_of(x[2], x[3], column, 0, column + 1);
        quotient[column] = sum * f->minus_inverse & DIGIT_MASK;
        sum = (sum + quotient[column] * p[0]) >> DIGIT_BITS;
    }
    WZ_UNROLL
    for (unsigned digit = 0; digit < count; digit++, sum >>= DIGIT_BITS) {
        unsigned column = count + digit;
        sum += column_of(x[0], x[1], column, digit + 1, count) +
               column_of(quotient, p, column, digit + 1, count);
        if (terms == 2) sum += column_of(x[2], x[3], column, digit + 1, count);
        unsigned word = DIGIT_BITS * digit / 64, bit = DIGIT_BITS * digit % 64;
        result[word] |= (sum & DIGIT_MASK) << bit;
        if (bit + DIGIT_BITS > 64 && word + 1 < n)
            result[word + 1] |= (sum & DIGIT_MASK) >> (64 - bit);
    }
    wz_limbs_reduce(n, f, out, result);
}

/* (a * b + c * d) / R, or a * b / R for one term. Between rows t stays below (terms + 1) * p, which
 * must fit the limbs: two terms are for the base fields only. It ends below 2p. */
WZ_INLINE void montgomery(unsigned n, bool native, unsigned terms, const wz_field *f, uint64_t *out,
                          const uint64_t *a, const uint64_t *b, const uint64_t *c,
                          const uint64_t *d)
{
    if (BY_DIGITS) {
        montgomery_by_digits(n, terms, f, out, (const uint64_t *const[]){a, b, c, d});
        return;
    }
    /* Each turn clears one word, and the next starts a word higher. Moving the words down instead
     * would make Clang keep them in memory. */
    uint64_t words[2 * WZ_MAX_LIMBS] = {0};
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) {
        uint64_t *t = words + i;
        add_row(n, native, false, t, a, b[i]);
        if (terms == 2) add_row(n, native, false, t, c, d[i]);
        add_row(n, native, true, t, f->modulus, t[0] * f->minus_inverse);
    }
    wz_limbs_reduce(n, f, out, words + n);
}

/* Each variant is a function of its own, so that it saves only the registers that it needs. */
#define VARIANT(name, n, native)                                                                   \
    __attribute__((noinline)) static void mul_##name(const wz_field *f, uint64_t *out,             \
                                                     const uint64_t *a, const uint64_t *b)         \
    {                                                                                              \
        montgomery(n, native, 1, f, out, a, b, NULL, NULL);                                        \
    }                                                                                              \
    __attribute__((noinline)) static void dot_##name(const wz_field *f, uint64_t *out,             \
                                                     const uint64_t *a, const uint64_t *b,         \
                                                     const uint64_t *c, const uint64_t *d)         \
    {                                                                                              \
        montgomery(n, native, 2, f, out, a, b, c, d);                                              \
    }

VARIANT(portable_4, 4, false)
VARIANT(portable_6, 6, false)
VARIANT(native_4, 4, true)
VARIANT(native_6, 6, true)

void wz_fe_mul(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    if (use_native(f))
        f->limbs == 4 ? mul_native_4(f, out, a, b) : mul_native_6(f, out, a, b);
    else
        f->limbs == 4 ? mul_portable_4(f, out, a, b) : mul_portable_6(f, out, a, b);
}

void wz_fe_dot(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b,
               const uint64_t *c, const uint64_t *d)
{
    if (use_native(f))
        f->limbs == 4 ? dot_native_4(f, out, a, b, c, d) : dot_native_6(f, out, a, b, c, d);
    else
        f->limbs == 4 ? dot_portable_4(f, out, a, b, c, d) : dot_portable_6(f, out, a, b, c, d);
}
