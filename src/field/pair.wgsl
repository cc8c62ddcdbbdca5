// Two products in F through one copy of the code.
//
// Every call is inlined, and compile time grows faster than the size of a kernel. Only a kernel
// that can afford it has FLAT_PAIRS, which saves moving the operands. The portable tier's
// products are the longest, so it has LONG_QUEUES, where even more of them share a copy.

struct Pair {
    first: F,
    second: F,
}

// a b and c d, with the bounds of f_mul.
fn f_mul_pair(a: F, b: F, c: F, d: F) -> Pair {
    if FLAT_PAIRS {
        return Pair(f_mul(a, b), f_mul(c, d));
    }
    // A product joins the queue as its operand leaves, so the two can have the same registers.
    var queue = Pair(a, c);
    var factor = b;
    for (var turn = 0u; turn < 2u; turn++) {
        queue = Pair(queue.second, f_mul(queue.first, factor));
        factor = d;
    }
    return queue;
}
