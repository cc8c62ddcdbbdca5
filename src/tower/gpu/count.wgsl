// Adds the set bits of an operation's results to a 64-bit total. After this file come operands.wgsl
// and the operation, operate().

@group(0) @binding(3) var<storage, read_write> total: array<atomic<u32>, 2>;

var<workgroup> subtotal: atomic<u32>;

fn count(group: u32, lane: u32) -> vec4u {
    return countOneBits(results(places(group, lane)));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        atomicStore(&subtotal, 0u);
    }
    workgroupBarrier();

    // Sixteen words each, so that many loads are under way at once.
    let group = 4u * group_index(id);
    let counts = count(group, lane) + count(group + 1u, lane) + count(group + 2u, lane) +
                 count(group + 3u, lane);
    atomicAdd(&subtotal, counts.x + counts.y + counts.z + counts.w);
    workgroupBarrier();

    if lane == 0u {
        let sum = atomicLoad(&subtotal);
        if atomicAdd(&total[0], sum) > ~sum {
            atomicAdd(&total[1], 1u);
        }
    }
}
