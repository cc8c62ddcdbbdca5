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

/* WebAssembly has no 64 by 64 bit product, and a library call for each is slower than making the
 * same rows of half limbs. There each word of t holds 32 bits. */
#ifdef __wasm__
enum { BY_HALVES = true };
#else
enum { BY_HALVES = false };
#endif

WZ_INLINE uint64_t half(const uint64_t *a, unsigned i)
{
    return (uint32_t)(a[i / 2] >> i % 2 * 32);
}

WZ_INLINE void add_half_row(unsigned n, uint64_t *t, const uint64_t *a, uint64_t b)
{
    uint64_t sum = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < 2 * n; i++) {
        sum = half(a, i) * b + t[i] + (sum >> 32);
        t[i] = (uint32_t)sum;
    }
    t[2 * n] += sum >> 32;
}

WZ_INLINE void montgomery_by_halves(unsigned n, unsigned terms, const wz_field *f, uint64_t *out,
                                    const uint64_t *a, const uint64_t *b, const uint64_t *c,
                                    const uint64_t *d)
{
    uint64_t t[2 * WZ_MAX_LIMBS + 1] = {0};
    WZ_UNROLL
    for (unsigned i = 0; i < 2 * n; i++) {
        add_half_row(n, t, a, half(b, i));
        if (terms == 2) add_half_row(n, t, c, half(d, i));
        add_half_row(n, t, f->modulus, (uint32_t)(t[0] * f->minus_inverse));
        WZ_UNROLL
        for (unsigned j = 0; j < 2 * n; j++) t[j] = t[j + 1];
        t[2 * n] = 0;
    }
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) t[i] = t[2 * i] | t[2 * i + 1] << 32;
    wz_limbs_reduce(n, f, out, t);
}

/* (a * b + c * d) / R, or a * b / R for one term. Between rows t stays below (terms + 1) * p, which
 * must fit the limbs: two terms are for the base fields only. It ends below 2p. */
WZ_INLINE void montgomery(unsigned n, bool native, unsigned terms, const wz_field *f, uint64_t *out,
                          const uint64_t *a, const uint64_t *b, const uint64_t *c,
                          const uint64_t *d)
{
    if (BY_HALVES) {
        montgomery_by_halves(n, terms, f, out, a, b, c, d);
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
