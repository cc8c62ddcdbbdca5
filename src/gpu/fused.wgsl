// The known-answer test of shader/f64.wgsl: each pair of integers gives the halves of its product.

struct Params {
    count: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pairs: array<vec2<u64>>;
@group(0) @binding(2) var<storage, read_write> products: array<Halves>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) i: u32) {
    if i < params.count {
        let halves = multiply_exactly(f64(pairs[i].x), f64(pairs[i].y));
        products[i] = Halves(halves.high - HIGH_BIAS, halves.low - LOW_BIAS);
    }
}
