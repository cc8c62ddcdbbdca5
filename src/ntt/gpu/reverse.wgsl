// Swaps elements with those at the bit-reversed index, within a slice or between two.

struct Params {
    count: u32,
    log_n: u32,
    // Invocation k takes the element at start + (k << stride_log), counted from the beginning of a
    // transform. Slices are aligned, so `mask` turns that into a position in one.
    start: u32,
    stride_log: u32,
    mask: u32,
    one_slice: u32, // `theirs` would be `ours`, and is not bound
}
alias Element = array<vec4<u32>, 2>;
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> ours: array<Element>;
@group(0) @binding(2) var<storage, read_write> theirs: array<Element>;

const WORKGROUP = 256u;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let k = group_index(id) * WORKGROUP + lane;
    if k >= params.count {
        return;
    }
    let index = params.start + (k << params.stride_log);
    let reversed = extractBits(reverseBits(index), 32u - params.log_n, params.log_n);
    let i = index & params.mask;
    let j = insertBits(index, reversed, 0u, params.log_n) & params.mask;
    let element = ours[i];
    if params.one_slice == 0u {
        ours[i] = theirs[j];
        theirs[j] = element;
    } else if i < j {
        ours[i] = ours[j];
        ours[j] = element;
    }
}
