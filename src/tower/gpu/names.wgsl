// What a caller's text may use. These are the names of kuro's shader, with the products of a field.

@group(0) @binding(1) var<storage, read_write> out: array<u32>;

alias F2_64 = array<u32, 2>;
alias F2_128 = array<u32, 4>;
alias Packed128 = array<u32, 4>;

fn tower_vector(a: F2_128) -> vec4u { return vec4u(a[0], a[1], a[2], a[3]); }
fn tower_array(a: vec4u) -> F2_128 { return F2_128(a.x, a.y, a.z, a.w); }

fn f2_add(a: u32, b: u32) -> u32 { return (a ^ b) & 1u; }
fn f2_2_add(a: u32, b: u32) -> u32 { return (a ^ b) & 3u; }
fn f2_4_add(a: u32, b: u32) -> u32 { return (a ^ b) & 0xfu; }
fn f2_8_add(a: u32, b: u32) -> u32 { return (a ^ b) & 0xffu; }
fn f2_16_add(a: u32, b: u32) -> u32 { return (a ^ b) & 0xffffu; }
fn f2_32_add(a: u32, b: u32) -> u32 { return a ^ b; }
fn f2_64_add(a: F2_64, b: F2_64) -> F2_64 { return F2_64(a[0] ^ b[0], a[1] ^ b[1]); }
fn f2_128_add(a: F2_128, b: F2_128) -> F2_128 { return packed128_add(a, b); }

fn f2_mul(a: u32, b: u32) -> u32 { return a & b & 1u; }
fn f2_2_mul(a: u32, b: u32) -> u32 { return tower_scale2(a & 3u, b, 1u); }
fn f2_4_mul(a: u32, b: u32) -> u32 { return tower_scale4(a & 0xfu, b, 1u); }
fn f2_8_mul(a: u32, b: u32) -> u32 { return tower_scale8(a & 0xffu, b, 1u); }
fn f2_16_mul(a: u32, b: u32) -> u32 { return tower_scale16(a & 0xffffu, b, 1u); }
fn f2_32_mul(a: u32, b: u32) -> u32 { return tower_mul32(a, b); }

fn f2_64_mul(a: F2_64, b: F2_64) -> F2_64 {
    let product = tower_mul64(vec2u(a[0], a[1]), vec2u(b[0], b[1]));
    return F2_64(product.x, product.y);
}

fn f2_128_mul(a: F2_128, b: F2_128) -> F2_128 {
    return tower_array(tower_mul128(tower_vector(a), tower_vector(b)));
}

fn packed128_add(a: Packed128, b: Packed128) -> Packed128 {
    return tower_array(tower_vector(a) ^ tower_vector(b));
}

fn packed128_mul(a: Packed128, b: Packed128) -> Packed128 {
    return tower_array(tower_vector(a) & tower_vector(b));
}

fn packed128_not(a: Packed128) -> Packed128 {
    return tower_array(~tower_vector(a));
}

fn popcount_u32(a: u32) -> u32 {
    return countOneBits(a);
}

fn packed128_popcount(a: Packed128) -> u32 {
    return dot(countOneBits(tower_vector(a)), vec4u(1u));
}

fn packed128_inner_product(a: Packed128, b: Packed128) -> u32 {
    return packed128_popcount(packed128_mul(a, b));
}
