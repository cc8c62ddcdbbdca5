// The products of degree2.wgsl, for any field layer and in the least code.

// Four products and two reductions. Each sum is at most 32. The parts share code for the reason in
// pair.wgsl.
fn f_mul(a: F, b: F) -> F {
    var product: F;
    var x = b.c0;
    var y = fp_sub4(Fp(), b.c1);
    for (var part = 0u; part < 2u; part++) {
        product = F(product.c1, fp_dot(a.c0, x, a.c1, y));
        y = x;
        x = b.c1;
    }
    return product;
}

fn f_mul_sub(a: F, b: F, c: F, d: F) -> F {
    let products = f_mul_pair(a, b, c, d);
    return f_reduce(f_sub(products.first, products.second));
}
