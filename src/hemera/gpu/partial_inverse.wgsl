// Partial rounds whose S-box is the inverse, with 0 mapped to 0.

// x^(p - 2). The exponent grows through 3, 7, 15 and 31 ones to 31 ones, a zero and 32 ones.
fn invert(x: Lane) -> Lane {
    var power = x;
    for (var ones = 1u; ones < 32u; ones = 2u * ones + 1u) {
        var shifted = power;
        for (var i = 0u; i < ones + u32(ones == 31u); i++) {
            shifted = mul(shifted, shifted);
        }
        power = mul(shifted, power);
        power = mul(mul(power, power), x);
    }
    return power;
}

fn mul_state(state: State, k: Lane) -> State {
    var s = state;
    for (var i = 0u; i < 4u; i++) {
        let q = s[0];
        s = State(s[1], s[2], s[3], Quad(mul(q[0], k), mul(q[1], k), mul(q[2], k), mul(q[3], k)));
    }
    return s;
}

// The lanes are kept as numerators over one denominator d, so that all the rounds share one
// inversion. With u = s[0] + c d, the S-box gives d / u = d^2 / (d u), or 0 if u is 0.
fn partial_rounds(state: State) -> State {
    var s = state;
    var denominator = ONE;
    for (var round = 0u; round < PARTIAL_ROUNDS; round++) {
        let u = canonical(add(s[0][0], canonical(mul(denominator, partial_constant(round)))));
        let is_zero = all(u == ZERO);
        // Lane 0 is about to be replaced, so the denominator can take its place in the product.
        s[0][0] = denominator;
        s = mul_state(s, select(u, ONE, is_zero));
        let numerator = select(mul(denominator, denominator), ZERO, is_zero);
        denominator = s[0][0];
        s[0][0] = numerator;
        s = inner_layer(s);
    }
    return mul_state(s, invert(denominator));
}
