// Makes one row of a table of multiples: each point of the row before, doubled so many times.

struct Params {
    count: u32, // of the points in a row
    row: u32,
    doublings: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> table: array<PackedAffine>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    let given = affine_unpack(table[(params.row - 1u) * params.count + i]);
    if f_is_blank(given.y) {
        return; // The row is zero at first, and no other point doubles to infinity.
    }
    var point = Point(given.x, given.y, F_ONE, F_ONE);
    for (var left = params.doublings; left > 0u; left--) {
        point = point_join(point, Pair(point.x, point.y));
    }
    // 1 / ZZ = (ZZ / ZZZ)^2.
    let inverse = f_invert_with(point.zzz, fp_invert_by_steps(f_norm(point.zzz)));
    let both = f_mul_pair(point.zz, inverse, point.y, inverse);
    table[params.row * params.count + i] =
        PackedAffine(f_pack(f_mul(point.x, f_sqr(both.first))), f_pack(both.second));
}
