// F by its parts in Fp, when it is the prime field itself. norm2.wgsl has the same functions.

const DEGREE = 1u;

fn f_from_parts(first: Fp, last: Fp) -> F {
    return first;
}

fn f_first_part(a: F) -> Fp {
    return a;
}

fn f_last_part(a: F) -> Fp {
    return a;
}

// In: a <= 4. Out: < 2, and a multiple of p only if a is.
fn f_norm(a: F) -> Fp {
    return fp_reduce(a);
}

// 1 / a, given 1 / f_norm(a). In: a <= 4, inverse < 2. Out: < 2.
fn f_invert_with(a: F, inverse: Fp) -> F {
    return inverse;
}
