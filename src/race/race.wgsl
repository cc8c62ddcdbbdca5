// A chain of products in F, each of the two before it.

struct Params {
    steps: u32,
}
const CHAINS = 32u; // different ones; the other invocations repeat them
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> starts: array<FPacked, CHAINS + 1u>;
@group(0) @binding(2) var<storage, read_write> ends: array<FPacked, CHAINS>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    var earlier = f_unpack(starts[i % CHAINS]);
    var latest = f_unpack(starts[i % CHAINS + 1u]);
    for (var step = 0u; step < params.steps; step++) {
        let product = f_mul(earlier, latest);
        earlier = latest;
        latest = product;
    }
    // No product is zero, but a compiler cannot know that, and so every invocation does the work.
    if i < CHAINS || f_is_blank(latest) {
        ends[i % CHAINS] = f_pack(latest);
    }
}
