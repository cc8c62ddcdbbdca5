// The operations that field.wgsl needs, in standard WGSL, whose widest product is that of two
// 16-bit halves.

// In: b <= p. A sum that wraps is left below p, so adding back B - 1 cannot wrap again.
fn add(a: Lane, b: Lane) -> Lane {
    let low = a.x + b.x;
    let carry = low < b.x;
    let high = a.y + b.y + u32(carry);
    let wraps = (high < b.y) | ((high == b.y) & carry);
    return Lane(low - u32(wraps), high + u32(wraps & (low != 0u)));
}

fn halves(a: Lane) -> vec4<u32> {
    return vec4<u32>(a.x & 0xffffu, a.x >> 16u, a.y & 0xffffu, a.y >> 16u);
}

// Both words of a * b + c. No partial sum exceeds (2^16 - 1)^2 + 2 (2^16 - 1) = B - 1.
fn word_product(a: u32, b: u32, c: u32) -> vec2<u32> {
    let h = halves(Lane(a, b));
    let left = h.y * h.z + ((h.x * h.z) >> 16u);
    let right = h.x * h.w + (left & 0xffffu);
    let low = a * b + c;
    return vec2<u32>(low, h.y * h.w + (left >> 16u) + (right >> 16u) + u32(low < c));
}

// The four words of a * b.
fn product(a: Lane, b: Lane) -> vec4<u32> {
    let low = word_product(a.x, b.x, 0u);
    let left = word_product(a.y, b.x, low.y);
    let right = word_product(a.x, b.y, left.x);
    let high = word_product(a.y, b.y, left.y);
    let third = high.x + right.y;
    return vec4<u32>(low.x, right.x, third, high.y + u32(third < right.y));
}

// A constant d, as d * 2^(13 i) modulo p for each i.
alias Factor = array<Lane, 5>;

// a * d + c. With a multiple of d for each 13-bit limb of a, the sum has only 80 bits to reduce,
// and each of its 16-bit columns stays below 5 * 2^29.
fn scale(a: Lane, d: Factor, c: Lane) -> Lane {
    let columns = halves(c)
        + (a.x & 0x1fffu) * halves(d[0])
        + ((a.x >> 13u) & 0x1fffu) * halves(d[1])
        + (((a.x >> 26u) | (a.y << 6u)) & 0x1fffu) * halves(d[2])
        + ((a.y >> 7u) & 0x1fffu) * halves(d[3])
        + (a.y >> 20u) * halves(d[4]);
    let second = columns.y + (columns.x >> 16u);
    let third = columns.z + (second >> 16u);
    let top = columns.w + (third >> 16u);
    let low = Lane(columns.x + (columns.y << 16u), third + (columns.w << 16u));
    return add(low, wrapped(top >> 16u));
}
