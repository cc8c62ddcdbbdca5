// Checks affine points as they arrive and puts them in the kernels' Montgomery form, in place.

struct Params {
    count: u32,
    factor: Packed, // that takes a coordinate from the form it came in to ours
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> points: array<PackedAffine>;
// Zero at first. Word 0 becomes the complement of the first bad point's index, and from word 1 on
// there is a bit for each point, set if it is finite.
@group(0) @binding(2) var<storage, read_write> report: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    let given = affine_unpack(points[i]);
    if f_is_blank(given.x) && f_is_blank(given.y) {
        return;
    }
    let x = f_scale(given.x, fp_unpack(params.factor));
    let y = f_scale(given.y, fp_unpack(params.factor));
    let on_curve = f_is_zero(f_sub(f_mul_sub(y, y, f_sqr(x), x), CURVE_B));
    if !(on_curve && f_is_canonical(given.x) && f_is_canonical(given.y)) {
        atomicMax(&report[0], ~i);
    }
    atomicOr(&report[1u + (i >> 5u)], 1u << (i & 31u));
    points[i] = PackedAffine(f_pack(x), f_pack(y));
}
