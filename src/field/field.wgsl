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
//     fp_tighten(a)        carries alone, for a loose value
//
// A *loose* value has limbs that are not negative, but have not been carried. Its *weight* is how
// many times too large they may be: 1 for any other Fp, and the sum of the weights after fp_plus. A
// weight below FP_LIMB_ROOM, which is at least 8 in a scalar field and 4 in any, fits a limb. With
// FP_LOOSE_OPERANDS, fp_mul takes operands whose weights multiply to at most 6.
//
// Layers whose products are not loops, and have room to spare, also give them in two steps:
//
//     fp_accumulate(t, a, b)   the FpColumns t, plus a b
//     fp_montgomery(t)         t / R    in: t <= 64, from at most four products    out: < 2
//
// There it is the sum of those products' weights that must be at most 6.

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

// a - b + 3 p, for b <= 2 and not loose. It is loose, and weighs 2 more than a.
fn fp_loose_sub(a: Fp, b: Fp) -> Fp {
    return fp_plus(fp_minus(a, b), FP_LOOSE_3P);
}

// a - b + 5 p, for b <= 4, and otherwise the same.
fn fp_loose_sub4(a: Fp, b: Fp) -> Fp {
    return fp_plus(fp_minus(a, b), FP_LOOSE_5P);
}

// A loose value, made fit for a product.
fn fp_operand(a: Fp) -> Fp {
    if FP_LOOSE_OPERANDS {
        return a;
    }
    return fp_tighten(a);
}

fn fp_is_canonical(a: Fp) -> bool {
    return SignedLimb(fp_carry(fp_minus(a, FP_P))[FP_TOP]) < 0;
}

// In: a < 2. Out: < 1.
fn fp_canonical(a: Fp) -> Fp {
    let less = fp_carry(fp_minus(a, FP_P));
    if SignedLimb(less[FP_TOP]) < 0 {
        return a;
    }
    return less;
}

// Whether p divides a < 8. If a = k p then the lowest digit alone gives k, so most values are told
// from zero by one multiplication.
fn fp_is_zero(a: Fp) -> bool {
    if ((0 - (a[0] & FP_DIGIT_MASK) * FP_MINUS_INVERSE) & FP_DIGIT_MASK) >= 8 {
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
    two[0] = 2;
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
