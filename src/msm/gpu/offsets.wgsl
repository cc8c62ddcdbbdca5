// Replaces each bucket's count with where its entries start, and leaves the total in word 0.
// Buckets need only be contiguous, not in order, so they take room as they come and no scan is
// needed.

struct Params {
    buckets: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> counters: array<atomic<u32>>;

const WORKGROUP = 256u;
var<workgroup> needed: atomic<u32>;
var<workgroup> start: u32;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let bucket = group_index(id) * WORKGROUP + lane;
    if lane == 0u {
        atomicStore(&needed, 0u);
    }
    workgroupBarrier();

    var offset = 0u;
    if bucket < params.buckets {
        offset = atomicAdd(&needed, atomicLoad(&counters[1u + bucket]));
    }
    workgroupBarrier();

    if lane == 0u {
        start = atomicAdd(&counters[0], atomicLoad(&needed));
    }
    workgroupBarrier();

    if bucket < params.buckets {
        atomicStore(&counters[1u + bucket], start + offset);
    }
}
