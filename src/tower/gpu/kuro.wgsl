// kuro's tower: u is 1, and v is the product of all the earlier X's, which is the top bit.

fn tower_u2(a: u32) -> u32 { return a; }
fn tower_u4(a: u32) -> u32 { return a; }
fn tower_u8(a: u32) -> u32 { return a; }
fn tower_u16(a: u32) -> u32 { return a; }
fn tower_u32(a: u32) -> u32 { return a; }
fn tower_u64(a: vec2u) -> vec2u { return a; }

fn tower_v2(a: u32) -> u32 { return tower_x2(a); }
fn tower_v4(a: u32) -> u32 { return tower_x4(tower_v2(a)); }
fn tower_v8(a: u32) -> u32 { return tower_x8(tower_v4(a)); }

// That rule doubles the work at each width. From here it is cheaper to multiply each byte of `a` by
// a constant, whose multiples the compiler works out: v times 1, 2^8, 2^16 and 2^24.
// tower_v16 takes a single element, in the low half of the word.
fn tower_v16(a: u32) -> u32 {
    return tower_scale8(0x8000u, a, 1u) ^ tower_scale8(0x80deu, a >> 8u, 1u);
}

fn tower_v32(a: u32) -> u32 {
    return tower_scale8(0x80000000u, a, 1u) ^ tower_scale8(0x80de0000u, a >> 8u, 1u) ^
           tower_scale8(0x8000de4au, a >> 16u, 1u) ^ tower_scale8(0x80de944au, a >> 24u, 1u);
}

fn tower_v64(a: vec2u) -> vec2u {
    return vec2u(tower_v32(tower_v32(a.y)), tower_v32(a.x ^ a.y));
}
