// Arithmetic modulo a prime p, in Montgomery form with a radix R > 64 p.
//
// An Fp holds an integer below 64 p in limbs narrower than a word. It is reduced only where a bound
// demands it: "a < 4" below means that a is less than 4 p. A Packed holds one in whole words, and
// has room for any value < 2. The generated part provides
//
//     fp_mul(a, b)         a b / R            in: a b <= 64                       out: < 2
//     fp_sqr(a)            a a / R            in: a <= 8                          out: < 2
//     fp_dot(a, b, c, d)   (a b + c d) / R    in: a b + c d <= 64, b + d <= 32    out: < 2
//     fp_reduce(a)         a                  in: a < 64                          out: < 2
//     fp_pack, fp_unpack
//     fp_is_blank(a)       whether the integer itself is 0
//     fp_plus, fp_minus    limb by limb; fp_carry must follow, after at most one of each
//     fp_carry(a)          carries and borrows; the top limb is negative if the integer is

fn fp_add(a: Fp, b: Fp) -> Fp {
    return fp_carry(fp_plus(a, b));
}

// a - b + 2 p, for b <= 2.
fn fp_sub(a: Fp, b: Fp) -> Fp {
    return fp_carry(fp_plus(fp_minus(a, b), FP_2P));
}

// a - b + 4 p, for b <= 4.
fn fp_sub4(a: Fp, b: Fp) -> Fp {
    return fp_carry(fp_plus(fp_minus(a, b), FP_4P));
}

fn fp_is_canonical(a: Fp) -> bool {
    return i32(fp_carry(fp_minus(a, FP_P))[FP_TOP]) < 0;
}

// In: a < 2. Out: < 1.
fn fp_canonical(a: Fp) -> Fp {
    let less = fp_carry(fp_minus(a, FP_P));
    if i32(less[FP_TOP]) < 0 {
        return a;
    }
    return less;
}

// Whether p divides a < 8. If a = k p then the lowest limb alone gives k, so most values are told
// from zero by one multiplication.
fn fp_is_zero(a: Fp) -> bool {
    if ((0u - a[0] * FP_MINUS_INVERSE) & FP_MASK) >= 8u {
        return false;
    }
    return fp_is_blank(fp_canonical(fp_reduce(a)));
}

// The element in the host's Montgomery form. Out: < 1.
fn fp_to_host(a: Fp) -> Packed {
    return fp_pack(fp_canonical(fp_mul(a, FP_HOST_ONE)));
}

// a^(p - 2), which is 1/a, and 0 for 0. In: a < 8. Out: < 2.
fn fp_invert(a: Fp) -> Fp {
    var two = Fp();
    two[0] = 2u;
    var exponent = fp_pack(fp_carry(fp_minus(FP_P, two)));
    var power = FP_ONE;
    for (var left = FP_BITS; left > 0u; left--) {
        let bit = left - 1u;
        power = fp_sqr(power);
        if ((exponent[bit >> 7u][(bit >> 5u) & 3u] >> (bit & 31u)) & 1u) == 1u {
            power = fp_mul(power, a);
        }
    }
    return power;
}
