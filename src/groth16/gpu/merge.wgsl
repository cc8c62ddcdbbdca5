// One step of merging the leftovers that terms.wgsl leaves.

@group(0) @binding(0) var<uniform> params: Merge;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    perform(merge_addition(params, group_index(id) * WORKGROUP + lane));
}
