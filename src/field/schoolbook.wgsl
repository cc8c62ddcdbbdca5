// The products of degree2.wgsl, for any field layer and in the least code.

// Four products and two reductions. Each sum is at most 32. The parts share code and registers as in
// pair.wgsl. A dot product cuts its second and fourth operands into digits, so those are the ones
// that stay the same.
fn f_mul(a: F, b: F) -> F {
    var queue = b;
    var other = fp_sub4(Fp(), b.c1);
    for (var part = 0u; part < 2u; part++) {
        let done = fp_dot(queue.c0, a.c0, other, a.c1);
        other = queue.c0;
        queue = F(queue.c1, done);
    }
    return queue;
}

fn f_mul_sub(a: F, b: F, c: F, d: F) -> F {
    let products = f_mul_pair(a, b, c, d);
    return f_reduce(f_sub(products.first, products.second));
}
