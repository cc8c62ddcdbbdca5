// The operations that field.wgsl needs, with 64-bit integers.

fn join(a: Lane) -> u64 {
    return u64(a.x) | (u64(a.y) << 32u);
}

fn split(a: u64) -> Lane {
    return Lane(u32(a), u32(a >> 32u));
}

// In: b <= p. A sum that wraps is left below p, so adding back B - 1 cannot wrap again.
fn add(a: Lane, b: Lane) -> Lane {
    let sum = join(a) + join(b);
    return split(sum + u64(select(0u, 0xffffffffu, sum < join(b))));
}

// The four words of a * b. No partial sum exceeds (B - 1)^2 + 2 (B - 1) = B^2 - 1.
fn product(a: Lane, b: Lane) -> vec4<u32> {
    let low = u64(a.x) * u64(b.x);
    let left = u64(a.y) * u64(b.x) + (low >> 32u);
    let right = u64(a.x) * u64(b.y) + u64(u32(left));
    let high = u64(a.y) * u64(b.y) + (left >> 32u) + (right >> 32u);
    return vec4<u32>(u32(low), u32(right), split(high));
}

// A constant d, as d, d * 2^24 and d * 2^48 modulo p.
alias Factor = array<Lane, 3>;

// a * d + c. With a multiple of d for each limb of a, the sum has only 90 bits to reduce.
fn scale(a: Lane, d: Factor, c: Lane) -> Lane {
    let limbs = vec3<u64>(spread(a));
    let low = u64(c.x) + limbs.x * u64(d[0].x) + limbs.y * u64(d[1].x) + limbs.z * u64(d[2].x);
    let high = u64(c.y) + limbs.x * u64(d[0].y) + limbs.y * u64(d[1].y) + limbs.z * u64(d[2].y);
    let upper = split(high + (low >> 32u));
    return add(Lane(u32(low), upper.x), wrapped(upper.y));
}
