// The field F of a curve's coordinates, when it is the prime field itself. degree2.wgsl has the
// same functions, and point.wgsl may rely only on the bounds given here, in multiples of p.

alias F = Fp;
alias FPacked = Packed;
const F_ONE = FP_ONE;

fn f_pack(a: F) -> FPacked {
    return fp_pack(a);
}

fn f_unpack(a: FPacked) -> F {
    return fp_unpack(a);
}

fn f_add(a: F, b: F) -> F {
    return fp_add(a, b);
}

// In: b <= 2. Out: at most a + 2.
fn f_sub(a: F, b: F) -> F {
    return fp_sub(a, b);
}

// In: a < 64. Out: < 2.
fn f_reduce(a: F) -> F {
    return fp_reduce(a);
}

// In: a, b <= 4. Out: < 2.
fn f_mul(a: F, b: F) -> F {
    return fp_mul(a, b);
}

// In: a <= 4. Out: < 2.
fn f_sqr(a: F) -> F {
    return fp_sqr(a);
}

// a b - c d. In: a, b <= 4; c, d <= 2. Out: < 2.
fn f_mul_sub(a: F, b: F, c: F, d: F) -> F {
    return fp_dot(a, b, fp_sub(Fp(), c), d);
}

// In: a b <= 64. Out: < 2.
fn f_scale(a: F, b: Fp) -> F {
    return fp_mul(a, b);
}

// In: a <= 4. Out: < 2.
fn f_invert(a: F) -> F {
    return fp_invert(a);
}

// In: a < 8.
fn f_is_zero(a: F) -> bool {
    return fp_is_zero(a);
}

fn f_is_blank(a: F) -> bool {
    return fp_is_blank(a);
}

fn f_is_canonical(a: F) -> bool {
    return fp_is_canonical(a);
}

fn f_to_host(a: F) -> FPacked {
    return fp_to_host(a);
}
