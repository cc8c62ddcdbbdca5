// The field F of a curve's coordinates, when it is Fp[u] / (u^2 + 1). The bounds are those of
// degree1.wgsl, for each of the two parts. f_mul and f_mul_sub are in karatsuba.wgsl or
// schoolbook.wgsl.

struct F {
    c0: Fp,
    c1: Fp,
}
struct FPacked {
    c0: Packed,
    c1: Packed,
}
const F_ONE = F(FP_ONE, Fp());

fn f_pack(a: F) -> FPacked {
    return FPacked(fp_pack(a.c0), fp_pack(a.c1));
}

fn f_unpack(a: FPacked) -> F {
    return F(fp_unpack(a.c0), fp_unpack(a.c1));
}

fn f_add(a: F, b: F) -> F {
    return F(fp_add(a.c0, b.c0), fp_add(a.c1, b.c1));
}

fn f_sub(a: F, b: F) -> F {
    return F(fp_sub(a.c0, b.c0), fp_sub(a.c1, b.c1));
}

fn f_reduce(a: F) -> F {
    return F(fp_reduce(a.c0), fp_reduce(a.c1));
}

// (a0 + a1)(a0 - a1) + 2 a0 a1 u. The first product is at most 8 * 8, the largest in any kernel,
// and is why the radix must be over 64 p.
fn f_sqr(a: F) -> F {
    var square: F;
    var x = a.c1;
    var y = fp_sub4(a.c0, a.c1);
    for (var part = 0u; part < 2u; part++) {
        square = F(square.c1, fp_mul(fp_add(a.c0, x), y));
        y = x;
        x = a.c0;
    }
    return square;
}

fn f_scale(a: F, b: Fp) -> F {
    return F(fp_mul(a.c0, b), fp_mul(a.c1, b));
}

// The conjugate over the norm.
fn f_invert(a: F) -> F {
    return f_scale(F(a.c0, fp_sub4(Fp(), a.c1)), fp_invert(fp_dot(a.c0, a.c0, a.c1, a.c1)));
}

fn f_is_zero(a: F) -> bool {
    return fp_is_zero(a.c0) && fp_is_zero(a.c1);
}

fn f_is_blank(a: F) -> bool {
    return fp_is_blank(a.c0) && fp_is_blank(a.c1);
}

fn f_is_canonical(a: F) -> bool {
    return fp_is_canonical(a.c0) && fp_is_canonical(a.c1);
}

fn f_to_host(a: F) -> FPacked {
    return FPacked(fp_to_host(a.c0), fp_to_host(a.c1));
}
