/* Elements of a scalar field as single words, and circom's operators on them.
 *
 * Most values in a circuit are bits, counters and short sums. So an element within 2^62 of zero, on
 * either side, is always *small*: the word holds twice that integer. Any other is *boxed*: the word
 * points to a plain number below r, which never changes. Copying a value copies only the word. */
#ifndef WZ_WITNESS_VALUES_VALUE_H
#define WZ_WITNESS_VALUES_VALUE_H

#include <string.h>

#include "field/field.h"

typedef uint64_t wz_value;

/* The low three bits of a value that is not small. */
enum {
    WZ_TAG_BITS = 3,
    WZ_TAG_MASK = 7,
    WZ_TAG_HEAP = 1,     /* a box on the heap, which moves when garbage is collected */
    WZ_TAG_CONSTANT = 3, /* a box that is a wz_constant, and stays where it is */
    WZ_TAG_NODE = 5,     /* the specialiser's name for a value that depends on the inputs */
    WZ_TAG_MARK = 7
};

/* Stands for a value that we have not kept track of. It may be copied, and an operator on it gives
 * it again, but whatever would depend on it has to be done again by a slower method. */
#define WZ_UNKNOWN_VALUE ((wz_value)WZ_TAG_MARK)

/* A product with a constant takes one Montgomery multiplication, where others take two. */
typedef struct {
    wz_scalar plain, montgomery;
} wz_constant;

static inline wz_value wz_small(int64_t integer)
{
    return (uint64_t)integer << 1;
}

static inline bool wz_is_small(wz_value value)
{
    return (value & 1) == 0;
}

static inline int64_t wz_integer_of(wz_value small)
{
    return (int64_t)small >> 1;
}

static inline wz_value wz_boxed(const wz_scalar *box, unsigned tag)
{
    return (uintptr_t)box | tag;
}

static inline wz_scalar *wz_box_of(wz_value boxed)
{
    return (wz_scalar *)(uintptr_t)(boxed & ~(wz_value)WZ_TAG_MASK); /* NOLINT(*-int-to-ptr) */
}

/* ---- The heap of boxes, in heap.c ---- */

typedef struct wz_chunk wz_chunk;

/* Zeroed, it is empty. Once memory has run out, new values are unknown and `failed` is set. */
typedef struct {
    wz_scalar *next, *end;
    wz_chunk *used, *spare;
    size_t chunks, crowded_at; /* how many are in use, and how many call for a collection */
    bool failed;
} wz_heap;

/* Values that a collection must keep. */
typedef struct {
    wz_value *values;
    size_t count;
} wz_roots;

bool wz_heap_extend(wz_heap *heap);
bool wz_heap_is_crowded(const wz_heap *heap);

/* Move the boxes that the roots point to, and reuse all the rest. No two roots may overlap. */
void wz_heap_collect(wz_heap *heap, const wz_roots *roots, size_t count);

/* Wipes it too. */
void wz_heap_free(wz_heap *heap);

/* ---- Operators, in operators.c ---- */

/* Comparisons take elements above r/2 as negative, and a shift by such an amount goes the other
 * way. Bitwise results are cut to the length of r and then reduced. Division by zero gives zero. */
typedef enum {
    WZ_ADD,
    WZ_SUBTRACT,
    WZ_MULTIPLY,
    WZ_LESS,
    WZ_LESS_OR_EQUAL,
    WZ_GREATER,
    WZ_GREATER_OR_EQUAL,
    WZ_EQUAL,
    WZ_NOT_EQUAL,
    WZ_DIVIDE,
    WZ_QUOTIENT,  /* circom stops at a divisor of zero, which callers check for */
    WZ_REMAINDER, /* the same */
    WZ_POWER,
    /* What circom's library makes of x ** x when both are the same variable. It converts that to
     * Montgomery form as the base and back as the exponent, and so computes (x / 2^256)^x. */
    WZ_POWER_OF_ITSELF,
    WZ_SHIFT_LEFT,
    WZ_SHIFT_RIGHT,
    WZ_BIT_AND,
    WZ_BIT_OR,
    WZ_BIT_XOR,
    WZ_AND,
    WZ_OR,
    /* These ignore their second operand. */
    WZ_NEGATE,
    WZ_BIT_NOT,
    WZ_NOT,
    WZ_OPERATORS
} wz_operator;

enum { WZ_KEPT_INVERSES = 512 };

/* What one thread computes with. Start it zeroed but for `field`. */
typedef struct {
    const wz_field *field;
    wz_heap heap;
    int64_t fuel; /* steps left before the next pause; slow operators take theirs from it */
    /* Inverses of small values in Montgomery form, by their low bits. Testing small numbers for
     * equality asks for the same few again and again. */
    wz_value inverted[WZ_KEPT_INVERSES];
    wz_scalar inverses[WZ_KEPT_INVERSES];
} wz_arithmetic;

/* `plain` is below r. */
wz_value wz_value_from(wz_arithmetic *arithmetic, const wz_scalar *plain);

/* The same, in `room` if it needs a box. */
wz_value wz_constant_from(const wz_field *field, wz_constant *room, const wz_scalar *plain);

wz_scalar wz_negative_to_plain(const wz_field *field, wz_value small);

/* For any value but the unknown one. */
static inline wz_scalar wz_plain_of(const wz_field *field, wz_value value)
{
    if (!wz_is_small(value)) return *wz_box_of(value);
    if ((int64_t)value < 0) return wz_negative_to_plain(field, value);
    return (wz_scalar){{value >> 1}};
}

/* Write its 32 bytes, unless it is unknown. */
static inline bool wz_store_plain(const wz_field *field, void *out, wz_value value)
{
    if (wz_is_small(value) && (int64_t)value >= 0) {
        /* In two parts, because loading a whole number that was just stored in words would stall.
         */
        uint64_t word = value >> 1;
        memset(out, 0, sizeof(wz_scalar));
        memcpy(out, &word, sizeof word);
    } else if (value != WZ_UNKNOWN_VALUE) {
        wz_scalar plain = wz_plain_of(field, value);
        memcpy(out, &plain, sizeof plain);
    }
    return value != WZ_UNKNOWN_VALUE;
}

/* The low 32 bits of the value as a signed integer, which is how circom makes an index of it. */
uint32_t wz_index_of(const wz_field *field, wz_value value);

wz_value wz_operate(wz_arithmetic *arithmetic, wz_operator operation, wz_value a, wz_value b);

/* The plain number mod 2^count, for count < 256. */
wz_value wz_low_bits(wz_arithmetic *arithmetic, wz_value value, unsigned count);

/* The commonest operators, for the interpreters' loops. */

wz_value wz_add_large(wz_arithmetic *arithmetic, wz_value a, wz_value b);
wz_value wz_subtract_large(wz_arithmetic *arithmetic, wz_value a, wz_value b);
wz_value wz_multiply_large(wz_arithmetic *arithmetic, wz_value a, wz_value b);

#define WZ_LIKELY(condition) __builtin_expect(!!(condition), 1)

static inline wz_value wz_add(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    int64_t sum;
    if (WZ_LIKELY(wz_is_small(a | b) && !__builtin_add_overflow((int64_t)a, (int64_t)b, &sum)))
        return sum;
    return wz_add_large(arithmetic, a, b);
}

static inline wz_value wz_subtract(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    int64_t rest;
    if (WZ_LIKELY(wz_is_small(a | b) && !__builtin_sub_overflow((int64_t)a, (int64_t)b, &rest)))
        return rest;
    return wz_subtract_large(arithmetic, a, b);
}

static inline wz_value wz_multiply(wz_arithmetic *arithmetic, wz_value a, wz_value b)
{
    int64_t product;
    if (WZ_LIKELY(wz_is_small(a | b) &&
                  !__builtin_mul_overflow(wz_integer_of(a), (int64_t)b, &product)))
        return product;
    return wz_multiply_large(arithmetic, a, b);
}

#endif
