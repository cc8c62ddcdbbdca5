// One level of merging the leftovers of terms.wgsl.

@group(0) @binding(0) var<uniform> params: Merge;

@compute @workgroup_size(BLOCK)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let mine = plan_merge(params, group_index(id), lane);
    for (var step = 0u; ; step++) {
        let additions = list_step(mine, step, lane);
        if additions == 0u {
            break;
        }
        if lane < additions {
            let sum = fp_unpack(load_place(listed[lane].sum));
            let term = fp_unpack(load_place(listed[lane].term));
            store_place(listed[lane].sum, fp_pack(add_sums(sum, term)));
        }
        storageBarrier();
    }
}
