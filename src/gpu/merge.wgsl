// Adds the heads that the previous level of runs.wgsl left, and leaves fewer.

struct Params {
    runs: Runs,
}
@group(0) @binding(0) var<uniform> params: Params;

fn item_key(i: u32) -> u32 {
    return head_keys[params.runs.first_item + i];
}

fn add_item(sum: Sum, i: u32) -> Sum {
    return add_sums(sum, unpack_sum(heads[params.runs.first_item + i]));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    sum_runs(group_index(id), lane, params.runs.items, 1u);
}
