// The gauge of a device's arithmetic: a chain of small products of digits, with about as much
// shifting and masking as a field's product has. Sum, DIGIT_BITS and MASK follow from the tier.

struct Params {
    steps: u32,
    never: u32, // no digit has this value, but a compiler cannot know that
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> sink: vec4<u32>;

const WORKGROUP = 64u;

// Sixteen multiplications, in four columns.
fn convolve(x: vec4<u32>, y: vec4<u32>) -> vec4<u32> {
    let columns = vec4<Sum>(x) * Sum(y.x) + vec4<Sum>(x.yzwx) * Sum(y.y) +
        vec4<Sum>(x.zwxy) * Sum(y.z) + vec4<Sum>(x.wxyz) * Sum(y.w);
    return vec4<u32>(columns >> vec4(DIGIT_BITS)) & vec4(MASK);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane + 1u;
    var x = (i * vec4(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu)) & vec4(MASK);
    var y = x.wzyx ^ vec4(MASK);
    for (var step = 0u; step < params.steps; step++) {
        x = convolve(x, y);
        y = convolve(y, x);
        x = convolve(x, y);
        y = convolve(y, x);
    }
    if any(y == vec4(params.never)) {
        sink = x;
    }
}
