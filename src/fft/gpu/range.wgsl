// Scaling rows that are near either end of single precision's range; ../range.h has the scheme.
// A GPU may flush floats below 2^-126 to zero, and WGSL does not define overflow, so samples in
// memory are handled as bits, and those two cases are worked out in integers.

// The bands. A set of them is their sum, and the highest decides. The one above huge, for
// infinities and NaNs, is scaled in the same way.
const range_tiny = 1u;
const range_ordinary = 2u;
const range_huge = 4u;

const range_sign = vec2u(0x80000000u);
const range_infinity = 0x7f800000u;

// The bits of the larger part of a sample, without its sign.
fn range_peak(bits: vec2u) -> u32 {
    let parts = bits & ~range_sign;
    return max(parts.x, parts.y);
}

// The band of a peak, or none for zero. The limits between are the bits of 2^-64 and 2^64.
fn range_band(peak: u32) -> u32 {
    let reached = vec4u(vec4u(peak) >= vec4u(1u, 63u << 23u, 191u << 23u, range_infinity));
    return (1u << (reached.x + reached.y + reached.z + reached.w)) >> 1u;
}

fn range_is_scaled(bands: u32) -> bool {
    return bands == range_tiny || bands >= range_huge;
}

// A sample on its way in, where range_is_scaled(bands). A subnormal's bits count units of 2^-149.
fn range_enter(bits: vec2u, bands: u32) -> vec2f {
    let tiny = bands == range_tiny;
    let parts = bits & ~range_sign;
    let normal = bitcast<vec2f>(parts) * select(0x1p-96f, 0x1p96f, tiny);
    let subnormal = vec2f(parts) * select(0f, 0x1p-53f, tiny);
    let scaled = select(normal, subnormal, parts < vec2u(1u << 23u));
    return bitcast<vec2f>(bitcast<vec2u>(scaled) | (bits & range_sign));
}

// A sample on its way out, where range_is_scaled(bands): the nearest float, or an infinity.
fn range_leave(value: vec2f, bands: u32) -> vec2u {
    let parts = abs(value);
    var bits: vec2u;
    if bands == range_tiny {
        let units = vec2u(round(min(parts, vec2f(0x1p-30f)) * 0x1p53f));
        bits = select(bitcast<vec2u>(parts * 0x1p-96f), units, parts < vec2f(0x1p-30f));
    } else {
        let too_large = parts >= vec2f(0x1p32f);
        bits = select(bitcast<vec2u>(parts * 0x1p96f), vec2u(range_infinity), too_large);
    }
    return bits | (bitcast<vec2u>(value) & range_sign);
}

// What values that were scaled for the bands `own` must be multiplied by, to be scaled for their
// whole row's. Tiny values count for nothing in a huge row.
fn range_match(own: u32, row: u32) -> f32 {
    let limits = vec2u(range_ordinary, range_huge);
    let below = (vec2u(own) < limits) & (vec2u(row) >= limits);
    return select(select(1f, 0x1p-96f, any(below)), 0f, all(below));
}
