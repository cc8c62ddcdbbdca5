// The exact product of two integers below 2^52, from a fused multiply-add that rounds to nearest.
// WGSL promises neither, so gpu/fused.wgsl tests each device for them.

// x y = (high - HIGH_BIAS) 2^52 - (low - LOW_BIAS), where the last term is within 2^51 of zero.
// The biases stay in, so that a sum of many halves has to lose them only once.
struct Halves {
    high: u64,
    low: u64,
}
const ANCHOR = 0x1p104lf;
const HIGH_BIAS = 0x4670000000000000lu; // the bits of ANCHOR
const LOW_BIAS = 0x4338000000000000lu; // the bits of 3 * 2^51

// Since x y is at most 2^104 - 2^53 + 1, its sum with ANCHOR is below 2^105, where doubles are
// 2^52 apart. It rounds to 2^104 + h 2^52, with h < 2^52 - 1, and with h even after a tie. The
// subtraction leaves h 2^52 + 3 * 2^51, a multiple of 2^51 below 2^104, and so is exact. Taking x y
// from that leaves an integer from 2^52 to 2^53, which is exact too. Within each of these two
// ranges, consecutive doubles have consecutive bit patterns.
fn multiply_exactly(x: f64, y: f64) -> Halves {
    let high = fma(x, y, ANCHOR);
    let low = fma(-x, y, high - (ANCHOR - 0x3p51lf));
    return Halves(bitcast<u64>(high), bitcast<u64>(low));
}
