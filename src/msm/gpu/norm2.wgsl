// The functions of norm1.wgsl, when F is Fp[u] / (u^2 + 1).

const DEGREE = 2u;

fn f_from_parts(first: Fp, last: Fp) -> F {
    return F(first, last);
}

fn f_first_part(a: F) -> Fp {
    return a.c0;
}

fn f_last_part(a: F) -> Fp {
    return a.c1;
}

fn f_norm(a: F) -> Fp {
    return fp_dot(a.c0, a.c0, a.c1, a.c1);
}

fn f_invert_with(a: F, inverse: Fp) -> F {
    return f_scale(F(a.c0, fp_sub4(Fp(), a.c1)), inverse);
}
