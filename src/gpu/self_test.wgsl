// The known-answer test. It uses what every other kernel relies on and some drivers get wrong: a
// long loop, the tier's widest product, workgroup memory and atomics.

struct Params {
    steps: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> seeds: array<u32>;
@group(0) @binding(2) var<storage, read_write> results: array<atomic<u32>>;

const WORKGROUP = 32u;
var<workgroup> board: array<u32, WORKGROUP>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    var x = seeds[i];
    for (var step = 0u; step < params.steps; step++) {
        x = x * 0x9e3779b1u + 1u;
    }
    board[lane] = fold_product(x, seeds[i]);
    workgroupBarrier();
    atomicStore(&results[i + 1u], board[WORKGROUP - 1u - lane]);
    atomicAdd(&results[0], x);
}
