// Arithmetic modulo p = B^2 - B + 1, where B = 2^32; so B^2 = B - 1 and B^3 = -1.
// A lane holds any 64-bit value, low word first. The tier's file supplies add, product and scale.
alias Lane = vec2<u32>;

const ZERO = Lane(0u, 0u);
const ONE = Lane(1u, 0u);

fn canonical(a: Lane) -> Lane {
    return select(a, Lane(a.x - 1u, 0u), (a.y == 0xffffffffu) & (a.x != 0u));
}

// k * B^2. Out: from B - 1 to p, which stands for zero.
fn wrapped(k: u32) -> Lane {
    return Lane(max(0u - k, 1u), k - 1u);
}

fn mul(a: Lane, b: Lane) -> Lane {
    let w = product(a, b);
    let high = wrapped(w.z);
    return add(w.xy, Lane(high.x - w.w, high.y - u32(high.x < w.w)));
}

// Limbs of 24, 24 and 16 bits, so that up to 255 lanes can be added with no carries.
alias Sum = vec3<u32>;

fn spread(a: Lane) -> Sum {
    return Sum(a.x & 0xffffffu, ((a.x >> 24u) | (a.y << 8u)) & 0xffffffu, a.y >> 16u);
}

fn settle(sum: Sum) -> Lane {
    let middle = sum.y + (sum.x >> 24u);
    let top = sum.z + (middle >> 24u);
    let low = (sum.x & 0xffffffu) | (middle << 24u);
    let high = ((middle >> 8u) & 0xffffu) | (top << 16u);
    return add(Lane(low, high), wrapped(top >> 16u));
}
