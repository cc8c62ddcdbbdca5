// Inversion in Fp by Bernstein and Yang's division steps, in about a tenth of the time of fp_invert.
//
// The steps take (f, g) from (p, a) to (1 or -1, 0), and keep d a = f and e a = g modulo p, up to
// a factor that is e's first value. DIGIT_BITS of them depend only on the lowest digits of f and g,
// and amount to one matrix, by which the long numbers are then multiplied. The generated part has
//     Digits, an integer in digits of DIGIT_BITS, of which only the last may be negative
//     P_DIGITS, RADIX_SQUARED_DIGITS, P_INVERSE (modulo 2^DIGIT_BITS) and TOP_DIGIT
//     combine(u, a, v, b, m) -> (u a + v b + m p) / 2^DIGIT_BITS, for |u| + |v| + |m| < 2^17
//     digits_of(Packed), pack_digits(Digits), digits_are_zero

const DIGIT_BITS = 14u;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

// The matrix has the rows (u, v) and (q, r). Each row's magnitudes add up to at most 2^DIGIT_BITS.
struct Steps {
    f_row: vec2<i32>,
    g_row: vec2<i32>,
    zeta: i32, // -(delta + 1/2) of the paper, after these steps
}

// A row is worked on as one word, its first entry plus 2^16 times its second.
fn split_row(row: i32) -> vec2<i32> {
    let first = extractBits(row, 0u, 16u);
    return vec2(first, (row - first) >> 16u);
}

fn division_steps(zeta_before: i32, f_low: i32, g_low: i32) -> Steps {
    var zeta = zeta_before;
    var f = vec2(f_low, 1); // each number beside its row
    var g = vec2(g_low, 1 << 16u);
    for (var step = 0u; step < DIGIT_BITS; step++) {
        let odd = (g.x & 1) == 1;
        let swap = odd && zeta < 0;
        let sum = select(g, g + select(f, -f, swap), odd);
        f = select(f, g, swap);
        zeta = select(zeta, ~zeta, swap) - 1;
        f.y <<= 1u;
        g = vec2(sum.x >> 1u, sum.y);
    }
    return Steps(split_row(f.y), split_row(g.y), zeta);
}

// (u d + v e) / 2^DIGIT_BITS modulo p. In and out: above -2 p and below p. A negative d or e first
// gains p, and then a multiple of p below 2^DIGIT_BITS p is taken away to clear the lowest digit.
fn combine_modulo_p(row: vec2<i32>, d: Digits, e: Digits) -> Digits {
    let m = select(0, row.x, d[TOP_DIGIT] < 0) + select(0, row.y, e[TOP_DIGIT] < 0);
    let excess = ((row.x * d[0] + row.y * e[0]) * P_INVERSE + m) & DIGIT_MASK;
    return combine(row.x, d, row.y, e, m - excess);
}

// 1 / a, and 0 for 0. In and out: < 2.
fn fp_invert_by_steps(a: Fp) -> Fp {
    var f = P_DIGITS;
    var g = digits_of(fp_pack(fp_canonical(a)));
    var d = Digits();
    var e = RADIX_SQUARED_DIGITS;
    var zeta = -1;
    while !digits_are_zero(g) {
        let steps = division_steps(zeta, f[0], g[0]);
        zeta = steps.zeta;
        let next_f = combine(steps.f_row.x, f, steps.f_row.y, g, 0);
        g = combine(steps.g_row.x, f, steps.g_row.y, g, 0);
        f = next_f;
        let next_d = combine_modulo_p(steps.f_row, d, e);
        e = combine_modulo_p(steps.g_row, d, e);
        d = next_d;
    }
    // The inverse is d with the sign of f. Adding 0, 1 or 2 times p brings it between 0 and 2 p.
    let sign = select(1, -1, f[TOP_DIGIT] < 0);
    let multiple = 1 + select(0, sign, d[TOP_DIGIT] < 0);
    return fp_unpack(pack_digits(combine(sign << DIGIT_BITS, d, 0, d, multiple << DIGIT_BITS)));
}
