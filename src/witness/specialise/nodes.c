/* Adding nodes, with the identities that remove most of what circuits compute only to check it.
 * Each holds for every element of the field. */
#include "witness/specialise/builder.h"
#include "witness/values/wide.h"

#define ONE ((wz_value)2)
#define MINUS_ONE ((wz_value) - 2)

enum { NOT_A_POWER = -1 };

static bool is_bit(const wz_builder *b, wz_value value)
{
    return wz_is_node(value) ? wz_named_node(b, value)->is_bit : value == 0 || value == ONE;
}

static bool gives_bit(const wz_builder *b, const wz_graph_node *node)
{
    switch (node->kind) {
    case WZ_MULTIPLY:
    case WZ_STEP_SELECT: return is_bit(b, node->a) && is_bit(b, node->b);
    case WZ_STEP_BITS:
    case WZ_AND:
    case WZ_OR:
    case WZ_NOT: return true;
    default: return node->kind >= WZ_LESS && node->kind <= WZ_NOT_EQUAL;
    }
}

wz_value wz_add_node(wz_builder *b, unsigned kind, wz_value x, wz_value y, wz_value z)
{
    wz_graph_node node = {
        .kind = (uint8_t)kind, .a = wz_keep(b, x), .b = wz_keep(b, y), .c = wz_keep(b, z)};
    node.is_bit = gives_bit(b, &node);
    if (!wz_afford(b, 1) || !wz_allocated(b, wz_list_push(&b->nodes, node)))
        return WZ_UNKNOWN_VALUE;
    return (wz_value)(b->nodes.count - 1) << WZ_TAG_BITS | WZ_TAG_NODE;
}

/* The k for which value + offset is the integer 2^k, if the value is a constant. */
static int power_of_two(const wz_builder *b, wz_value value, uint64_t offset)
{
    if (wz_is_node(value) || value == WZ_UNKNOWN_VALUE) return NOT_A_POWER;
    wz_scalar number = wz_plain_of(b->arithmetic.field, value), addend = {{offset}};
    wz_words_add(WZ_WIDE_LIMBS, number.limb, number.limb, addend.limb);
    unsigned bits = wz_wide_bits(&number);
    if (bits == 0) return NOT_A_POWER;
    number = wz_wide_low_bits(&number, bits - 1);
    return wz_wide_length(&number) == 0 ? (int)bits - 1 : NOT_A_POWER;
}

wz_value wz_build_bit(wz_builder *b, wz_value x, unsigned position)
{
    if (!wz_is_node(x))
        return wz_low_bits(&b->arithmetic,
                           wz_operate(&b->arithmetic, WZ_SHIFT_RIGHT, x, wz_small(position)), 1);
    if (is_bit(b, x)) return position == 0 ? x : 0;
    return wz_add_node(b, WZ_STEP_BITS, x, wz_small(position), 0);
}

wz_value wz_build_low_bits(wz_builder *b, wz_value x, unsigned count)
{
    if (!wz_is_node(x)) return wz_low_bits(&b->arithmetic, x, count);
    if (count == 0) return 0;
    if (count > 1) return wz_add_node(b, WZ_STEP_LOW_BITS, x, wz_small(count), 0);
    const wz_graph_node *shift = wz_node_if(b, x, WZ_SHIFT_RIGHT);
    if (shift && wz_is_small(shift->b) && shift->b < wz_small(b->arithmetic.field->bits))
        return wz_build_bit(b, shift->a, (unsigned)wz_integer_of(shift->b));
    return wz_build_bit(b, x, 0);
}

/* Whether x is the low k bits of a number and y its next bit times 2^k, as in a sum that checks a
 * number's bits. If so it gives that bit. */
static const wz_graph_node *next_bit(const wz_builder *b, wz_value x, wz_value y)
{
    const wz_graph_node *term = wz_node_if(b, y, WZ_MULTIPLY);
    const wz_graph_node *bit = term ? wz_node_if(b, term->a, WZ_STEP_BITS) : NULL;
    if (!bit || !wz_is_node(x) || wz_named_node(b, x)->a != bit->a) return NULL;
    const wz_graph_node *low = wz_named_node(b, x);
    bool follows = low->kind == WZ_STEP_LOW_BITS
                       ? low->b == bit->b
                       : low->kind == WZ_STEP_BITS && low->b == 0 && bit->b == ONE;
    return follows && wz_small(power_of_two(b, term->b, 0)) == bit->b ? bit : NULL;
}

static wz_value add(wz_builder *b, wz_value x, wz_value y)
{
    if (y == 0) return x;
    const wz_graph_node *bit = next_bit(b, x, y);
    if (!bit) bit = next_bit(b, y, x);
    if (bit) return wz_build_low_bits(b, bit->a, (unsigned)wz_integer_of(bit->b) + 1);
    return wz_add_node(b, WZ_ADD, x, y, 0);
}

static bool is_node_of(const wz_builder *b, wz_value value, wz_operator kind, wz_value x,
                       wz_value y)
{
    const wz_graph_node *node = wz_node_if(b, value, kind);
    return node && node->a == x && node->b == y;
}

/* Whether x is a bit, and y is x - 1 or 1 - x. */
static bool checks_bit(const wz_builder *b, wz_value x, wz_value y)
{
    return is_bit(b, x) &&
           (is_node_of(b, y, WZ_ADD, x, MINUS_ONE) || is_node_of(b, y, WZ_SUBTRACT, ONE, x));
}

static wz_value multiply(wz_builder *b, wz_value x, wz_value y)
{
    if (y == ONE) return x;
    if (y == 0 || checks_bit(b, x, y) || checks_bit(b, y, x)) return 0;
    /* A number times its inverse is how circuits test for zero. */
    const wz_graph_node *inverse = wz_node_if(b, y, WZ_DIVIDE);
    if (inverse && inverse->a == ONE) {
        wz_value number = inverse->b;
        if (x == number) return wz_build(b, WZ_NOT_EQUAL, number, 0);
        if (is_node_of(b, x, WZ_SUBTRACT, 0, number))
            return wz_build(b, WZ_NEGATE, wz_build(b, WZ_NOT_EQUAL, number, 0), 0);
    }
    return wz_add_node(b, WZ_MULTIPLY, x, y, 0);
}

static bool commutes(wz_operator operation)
{
    return operation == WZ_ADD || operation == WZ_MULTIPLY || operation == WZ_EQUAL ||
           operation == WZ_NOT_EQUAL || (operation >= WZ_BIT_AND && operation <= WZ_OR);
}

wz_value wz_build(wz_builder *b, wz_operator operation, wz_value x, wz_value y)
{
    if (x == WZ_UNKNOWN_VALUE || y == WZ_UNKNOWN_VALUE) return WZ_UNKNOWN_VALUE;
    if (!wz_is_node(x)) {
        if (!wz_is_node(y)) return wz_operate(&b->arithmetic, operation, x, y);
        if (commutes(operation)) return wz_build(b, operation, y, x);
    }
    int power;
    switch (operation) {
    case WZ_ADD: return add(b, x, y);
    case WZ_MULTIPLY: return multiply(b, x, y);
    case WZ_NEGATE: return wz_build(b, WZ_SUBTRACT, 0, x);
    case WZ_SUBTRACT:
        if (!wz_is_node(y)) return wz_build(b, WZ_ADD, x, wz_subtract(&b->arithmetic, 0, y));
        break;
    case WZ_DIVIDE:
        if (!wz_is_node(y)) return wz_build(b, WZ_MULTIPLY, x, wz_build(b, WZ_DIVIDE, ONE, y));
        break;
    case WZ_QUOTIENT:
    case WZ_REMAINDER:
        power = power_of_two(b, y, 0);
        if (power == NOT_A_POWER) break;
        if (operation == WZ_REMAINDER) return wz_build_low_bits(b, x, (unsigned)power);
        return wz_build(b, WZ_SHIFT_RIGHT, x, wz_small(power));
    case WZ_BIT_AND:
        power = power_of_two(b, y, 1);
        if (power != NOT_A_POWER) return wz_build_low_bits(b, x, (unsigned)power);
        break;
    case WZ_SHIFT_LEFT:
    case WZ_SHIFT_RIGHT:
        if (y == 0) return x;
        break;
    case WZ_AND:
        if (y == 0) return 0;
        if (y == ONE && is_bit(b, x)) return x;
        break;
    default: break;
    }
    return wz_add_node(b, operation, x, y, 0);
}

wz_value wz_build_select(wz_builder *b, wz_value condition, wz_value x, wz_value y)
{
    if (condition == WZ_UNKNOWN_VALUE) return condition;
    if (x == y || !wz_is_node(condition)) return condition != 0 ? x : y;
    /* Division by zero gives zero anyway. */
    const wz_graph_node *quotient = wz_node_if(b, x, WZ_DIVIDE);
    if (quotient && y == 0 && is_node_of(b, condition, WZ_NOT_EQUAL, quotient->b, 0)) return x;
    return wz_add_node(b, WZ_STEP_SELECT, x, y, condition);
}

void wz_require_equal(wz_builder *b, wz_value x, wz_value y)
{
    if (!wz_is_node(x) && !wz_is_node(y) && wz_build(b, WZ_EQUAL, x, y) == ONE) return;
    wz_add_node(b, WZ_STEP_REQUIRE_EQUAL, x, y, 0);
}
