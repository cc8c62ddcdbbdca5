// Tower arithmetic from shifts and masks, with no tables and no branches on data.
//
// An element of width 2h is low + high * X, with X^2 = u X + v. The basis's own file supplies
// tower_uH and tower_vH, which multiply by those two constants of width H. Unless it says
// otherwise, a function of a narrow width works on all the elements in a word at once.

// ---- Multiplying by X: tower_xW takes elements of width W to (v high) + (low + u high) X ----

fn tower_x2(a: u32) -> u32 {
    let high = (a >> 1u) & 0x55555555u;
    return high | (((a << 1u) ^ a) & 0xaaaaaaaau);
}

fn tower_x4(a: u32) -> u32 {
    let high = (a >> 2u) & 0x33333333u;
    return tower_v2(high) | (((a & 0x33333333u) ^ tower_u2(high)) << 2u);
}

fn tower_x8(a: u32) -> u32 {
    let high = (a >> 4u) & 0x0f0f0f0fu;
    return tower_v4(high) | (((a & 0x0f0f0f0fu) ^ tower_u4(high)) << 4u);
}

fn tower_x16(a: u32) -> u32 {
    let high = (a >> 8u) & 0x00ff00ffu;
    return tower_v8(high) | (((a & 0x00ff00ffu) ^ tower_u8(high)) << 8u);
}

fn tower_x32(a: u32) -> u32 {
    let high = a >> 16u;
    return tower_v16(high) | ((a ^ tower_u16(high)) << 16u);
}

// ---- tower_scaleN multiplies each element of a by the low N bits of the same element of b.
// `ones` has the lowest bit of each element set. ----

const TOWER_BYTES = 0x01010101u;
const TOWER_HALVES = 0x00010001u;

fn tower_scale1(a: u32, b: u32, ones: u32) -> u32 {
    if ones == 1u {
        return select(0u, a, (b & 1u) != 0u);
    }
    return a & ((b & ones) * (0xffffffffu / ones));
}

fn tower_scale2(a: u32, b: u32, ones: u32) -> u32 {
    return tower_scale1(a, b, ones) ^ tower_scale1(tower_x2(a), b >> 1u, ones);
}

fn tower_scale4(a: u32, b: u32, ones: u32) -> u32 {
    return tower_scale2(a, b, ones) ^ tower_scale2(tower_x4(a), b >> 2u, ones);
}

fn tower_scale8(a: u32, b: u32, ones: u32) -> u32 {
    return tower_scale4(a, b, ones) ^ tower_scale4(tower_x8(a), b >> 4u, ones);
}

// From here on the product by X comes last, so that the same eight multiples of `a` serve every
// byte of `b`.
fn tower_scale16(a: u32, b: u32, ones: u32) -> u32 {
    return tower_scale8(a, b, ones) ^ tower_x16(tower_scale8(a, b >> 8u, ones));
}

// ---- Products. Above a word, Karatsuba makes each of three of half the width. ----

fn tower_mul8(a: u32, b: u32) -> u32 {
    return tower_scale8(a, b, TOWER_BYTES);
}

fn tower_mul16(a: u32, b: u32) -> u32 {
    return tower_scale16(a, b, TOWER_HALVES);
}

fn tower_mul32(a: u32, b: u32) -> u32 {
    return tower_scale16(a, b, 1u) ^ tower_x32(tower_scale16(a, b >> 16u, 1u));
}

fn tower_mul64(a: vec2u, b: vec2u) -> vec2u {
    let low = tower_mul32(a.x, b.x);
    let top = tower_mul32(a.y, b.y);
    let cross = tower_mul32(a.x ^ a.y, b.x ^ b.y) ^ low ^ top;
    return vec2u(low ^ tower_v32(top), cross ^ tower_u32(top));
}

fn tower_mul128(a: vec4u, b: vec4u) -> vec4u {
    let low = tower_mul64(a.xy, b.xy);
    let top = tower_mul64(a.zw, b.zw);
    let cross = tower_mul64(a.xy ^ a.zw, b.xy ^ b.zw) ^ low ^ top;
    return vec4u(low ^ tower_v64(top), cross ^ tower_u64(top));
}

// ---- Inverses: the conjugate, a + u high, over the norm, which has half the width. Zero gives
// zero. ----

// With each element in a byte. At 2 bits the norm is 1, so the conjugate is the inverse.
fn tower_invert4(a: u32) -> u32 {
    let conjugate = a ^ tower_u2((a >> 2u) & 0x33333333u);
    let norm = tower_scale4(a, conjugate, TOWER_BYTES);
    return tower_scale2(conjugate, norm ^ ((norm >> 1u) & TOWER_BYTES), TOWER_BYTES);
}

fn tower_invert8(a: u32) -> u32 {
    let conjugate = a ^ tower_u4((a >> 4u) & 0x0f0f0f0fu);
    return tower_scale4(conjugate, tower_invert4(tower_mul8(a, conjugate)), TOWER_BYTES);
}

fn tower_invert16(a: u32) -> u32 {
    let conjugate = a ^ tower_u8((a >> 8u) & 0x00ff00ffu);
    return tower_scale8(conjugate, tower_invert8(tower_mul16(a, conjugate)), TOWER_HALVES);
}

fn tower_invert32(a: u32) -> u32 {
    let conjugate = a ^ tower_u16(a >> 16u);
    return tower_scale16(conjugate, tower_invert16(tower_mul32(a, conjugate)), 1u);
}

fn tower_invert64(a: vec2u) -> vec2u {
    let low = a.x ^ tower_u32(a.y);
    let scale = tower_invert32(tower_mul32(a.x, low) ^ tower_v32(tower_mul32(a.y, a.y)));
    return vec2u(tower_mul32(scale, low), tower_mul32(scale, a.y));
}

fn tower_invert128(a: vec4u) -> vec4u {
    let low = a.xy ^ tower_u64(a.zw);
    let scale = tower_invert64(tower_mul64(a.xy, low) ^ tower_v64(tower_mul64(a.zw, a.zw)));
    return vec4u(tower_mul64(scale, low), tower_mul64(scale, a.zw));
}
