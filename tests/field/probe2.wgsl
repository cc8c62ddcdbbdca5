// The products of degree2.wgsl, on the cases of operand.wgsl.

const RESULTS = 6;

fn put(i: u32, at: u32, x: F) {
    results[i][at] = settle(x.c0);
    results[i][at + 1u] = settle(x.c1);
}

// The case's value plus p, which is as large as f_mul_sub's last two operands may be.
fn small_operand(i: u32, which: u32) -> Fp {
    return fp_add(fp_unpack(cases[i][which].value), FP_P);
}

fn probe(i: u32) {
    let a = F(operand(i, 0u), operand(i, 1u));
    let b = F(operand(i, 2u), operand(i, 3u));
    put(i, 0u, f_mul(a, b));
    put(i, 2u, f_sqr(a));
    put(i, 4u, f_mul_sub(a, b, F(small_operand(i, 1u), small_operand(i, 2u)),
                         F(small_operand(i, 3u), small_operand(i, 0u))));
}
