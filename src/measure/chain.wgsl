// Chains of products or of mixed additions, with next to no memory traffic: the most that the
// arithmetic can give any other kernel.

struct Params {
    chains: u32,
    steps: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<PackedAffine, 32>;
@group(0) @binding(2) var<storage, read_write> ends: array<PackedPoint>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.chains {
        return;
    }
    let start = affine_unpack(points[i & 31u]);
    var end = Point(start.x, start.y, F_ONE, F_ONE);
    for (var step = 1u; step <= params.steps; step++) {
        if ADDITIONS {
            end = point_add_affine(end, affine_unpack(points[(i + step) & 31u]), false);
        } else {
            end.x = f_mul(end.x, start.y);
        }
    }
    ends[i] = point_pack(end);
}
