// The products of degree2.wgsl, for a field layer that has FpColumns. The two parts of a product
// start from the same columns, so it takes three products and two reductions:
//
//     a0 b0 - a1 b1 = a0 (b0 + b1) + (a0 + a1) (-b1)
//     a0 b1 + a1 b0 = a0 (b0 + b1) + (a1 - a0) b0

// With the 5 p of a loose difference, the sums are a0 b0 + a1 (5 - b1) + 5 a0 <= 56, and
// a0 b1 + a1 b0 + 5 b0 <= 52. Their weights are 1 * 2 + 2 * 2 and 1 * 2 + 3 * 1.
fn f_mul(a: F, b: F) -> F {
    let both = fp_accumulate(FpColumns(), a.c0, fp_operand(fp_plus(b.c0, b.c1)));
    let c0 = fp_montgomery(fp_accumulate(both, fp_operand(fp_plus(a.c0, a.c1)),
                                         fp_operand(fp_loose_sub4(Fp(), b.c1))));
    return F(c0, fp_montgomery(fp_accumulate(both, fp_operand(fp_loose_sub4(a.c1, a.c0)), b.c0)));
}

// a b + (-c) d, with two reductions in all. The first product adds at most 48 to each sum, and the
// second 12.
fn f_mul_sub(a: F, b: F, c: F, d: F) -> F {
    let e = f_sub(F(), c);
    var both = fp_accumulate(FpColumns(), a.c0, fp_add(b.c0, b.c1));
    both = fp_accumulate(both, e.c0, fp_add(d.c0, d.c1));
    var part = fp_accumulate(both, fp_add(a.c0, a.c1), fp_sub4(Fp(), b.c1));
    let c0 = fp_montgomery(fp_accumulate(part, fp_add(e.c0, e.c1), fp_sub(Fp(), d.c1)));
    part = fp_accumulate(both, fp_sub4(a.c1, a.c0), b.c0);
    return F(c0, fp_montgomery(fp_accumulate(part, fp_sub(e.c1, e.c0), d.c0)));
}
