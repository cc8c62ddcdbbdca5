// Takes a piece's points from the host's affine form to the kernels' own, or back.

struct Params {
    count: u32,
    to_host: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> affine: array<PackedAffine>;
@group(0) @binding(2) var<storage, read_write> points: array<PackedPoint>;

fn from_host(given: Affine) -> Point {
    if f_is_blank(given.y) {
        return Point();
    }
    return Point(f_scale(given.x, FROM_HOST), f_scale(given.y, FROM_HOST), F_ONE, F_ONE);
}

// 1 / ZZ = (ZZ / ZZZ)^2. A secret factor shows in ZZZ, so this inverts by a fixed power. That gives
// 0 for 0, and so zeros for infinity.
fn to_host(point: Point) -> PackedAffine {
    let inverse = f_invert(point.zzz);
    let both = f_mul_pair(point.zz, inverse, point.y, inverse);
    return PackedAffine(f_to_host(f_mul(point.x, f_sqr(both.first))), f_to_host(both.second));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    if params.to_host == 1u {
        affine[i] = to_host(point_unpack(points[i]));
    } else {
        points[i] = point_pack(from_host(affine_unpack(affine[i])));
    }
}
