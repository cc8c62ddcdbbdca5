// Two products in F through one copy of the code.
//
// Every call is inlined, and compile time grows faster than the size of a kernel. Only a kernel
// that can afford it has FLAT_PAIRS, which saves moving the operands.

struct Pair {
    first: F,
    second: F,
}

// a b and c d, with the bounds of f_mul.
fn f_mul_pair(a: F, b: F, c: F, d: F) -> Pair {
    if FLAT_PAIRS {
        return Pair(f_mul(a, b), f_mul(c, d));
    }
    var products: Pair;
    var x = a;
    var y = b;
    for (var turn = 0u; turn < 2u; turn++) {
        products = Pair(products.second, f_mul(x, y));
        x = c;
        y = d;
    }
    return products;
}
