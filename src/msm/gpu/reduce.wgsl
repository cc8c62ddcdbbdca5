// Takes a caller's 256-bit integers modulo the group's order.

struct Params {
    count: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> given: array<Packed>;
@group(0) @binding(2) var<storage, read_write> reduced: array<Packed>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i < params.count {
        reduced[i] = fp_pack(fp_canonical(fp_reduce(fp_unpack(given[i]))));
    }
}
