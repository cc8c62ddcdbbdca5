// Replaces the two halves of each row of points by their sum and their difference.

struct Params {
    count: u32, // of the pairs
    first: u32,
    columns: u32, // in half a row
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> points: array<PackedPoint>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    let lower = params.first + 2u * i - i % params.columns;
    let a = point_unpack(points[lower]);
    var b = point_unpack(points[lower + params.columns]);
    for (var half = 0u; half < 2u; half++) {
        points[lower + half * params.columns] = point_pack(point_add(a, b));
        b.y = f_sub(F(), b.y);
    }
}
